// The list of all that was entered. Each card and each move in it is a button that begins its correction.

import { parseMove } from "../bandida-rules.js";
import { button, el, fillByKey } from "../common/dom.js";
import { counted } from "../host/common.js";
import { cardFace } from "../table/art.js";
import { inline } from "./panel.js";
import { placement } from "./record.js";

/** @import {Child} from "../common/dom.js" */
/** @import {Path, Step} from "./record.js" */
/** @import {Recorder} from "./recorder.js" */
/** @typedef {[shows: unknown[], build: () => HTMLElement]} Row A row is built anew when what it shows has changed. */

const DEEDS = { discard: "discards", exchange: "exchanges", pass: "passes" };

/** @param {HTMLElement} list @param {Recorder} recorder */
export function showHistory(list, recorder) {
  const { record, view } = recorder;
  const final = record.kind === "table";
  const pile = final || (view && !view.faceDown) ? record.pile : [];
  const laid = final ? record.table.map((text, index) => laidRow(recorder, text, index)) : [changeRow(recorder)];
  const rows = [
    ...record.table.length ? [heading(`On the table: ${record.table.length}`), ...laid] : [],
    ...record.hands.slice(0, record.players).flatMap((hand, seat) => (hand.length ? [handRow(recorder, seat)] : [])),
    ...final ? [] : record.steps.map((step, index) => stepRow(recorder, step, index)),
    ...pile.length ? [heading(final ? `Left over: ${pile.length}` : "The pile from the start")] : [],
    ...pile.map((card, index) => (card ? pileRow(recorder, card, index) : heading("On top after alarm 5", index))),
  ];
  // Most rows stay from click to click, and laying out their pictures again is slow.
  fillByKey(list, rows.map(([shows, build]) => [JSON.stringify(shows), build]));
  for (const entry of list.querySelectorAll("[data-card]")) {
    entry.classList.toggle("rec-suspect", entry.getAttribute("data-card") === view?.surprises.at(-1));
  }
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const current = list.querySelector(`[data-path="${currentPath(recorder).join("/")}"]`);
  current?.setAttribute("aria-current", "true");
  for (const each of [current?.closest("li"), current]) each?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {Recorder} recorder @returns {Path} The entry that is being corrected, or stops the replay, or came last. */
function currentPath({ record: { kind, table, steps, pile }, view, task, touched }) {
  if (task.card) return task.card;
  if (task.laid !== undefined) return ["table", task.laid];
  const stopped = view && kind === "game" && view.played.length < steps.length && view.stage !== "deal";
  if (stopped) return ["steps", view.played.length];
  if (touched) return touched;
  if (task.pile) return ["pile", pile.length - 1];
  return kind === "table" ? ["table", table.length - 1] : ["steps", steps.length - 1];
}

/** @param {Recorder} recorder @param {string} card @param {Path} path @param {Child} label */
function cardButton(recorder, card, path, label = null) {
  const correct = () => recorder.begin({ card: path, pile: recorder.task.pile });
  const attributes = { "data-path": path.join("/"), "data-card": card };
  return button([cardFace(card), label && el("small", {}, label)], correct, attributes);
}

/** @param {Recorder} recorder @param {number} seat @returns {Row} */
function handRow(recorder, seat) {
  const hand = recorder.record.hands[seat];
  const cards = () => hand.map((card, index) => cardButton(recorder, card, ["hands", seat, index]));
  return [["hand", seat, hand], () => el("li", {}, el("span", {}, `Player ${seat + 1}`), cards())];
}

/** @param {Recorder} recorder @param {string} text @param {number} laid @returns {Row} */
function laidRow(recorder, text, laid) {
  return [[laid, text], () => {
    const { card, face } = placement(text);
    const attributes = { "data-path": `table/${laid}`, "data-card": card, title: text };
    return el("li", { class: "rec-one" }, button(cardFace(face), () => recorder.begin({ laid }), attributes));
  }];
}

/** @param {Recorder} recorder @returns {Row} The way to the cards that lay there before a game's first move. */
function changeRow(recorder) {
  const edit = () => recorder.edit((record) => void (record.kind = "table"));
  return [["change"], () => el("li", {}, button("Change them", edit, { class: "rec-move" }))];
}

/** @param {Recorder} recorder @param {string} card @param {number} index @returns {Row} */
function pileRow(recorder, card, index) {
  const { kind, pile } = recorder.record;
  const number = kind === "game" && pile.slice(0, index + 1).filter(Boolean).length;
  const build = () => el("li", { class: "rec-one" }, cardButton(recorder, card, ["pile", index], number));
  return [["pile", index, card, number], build];
}

/** @param {Recorder} recorder @param {Step} step @param {number} index @returns {Row} */
function stepRow(recorder, step, index) {
  const played = recorder.view?.played[index];
  return [[index, step, played], () => {
    const label = [el("b", {}, `${index + 1}.`), played && `P${played.player + 1} `, ...deed(step.move)];
    const attributes = { class: "rec-move", title: step.move, "data-path": `steps/${index}` };
    const move = button(label, () => recorder.begin({ step: index }), attributes);
    const needed = played?.draws.length ?? Infinity;
    const cards = played?.places.length
      ? played.places.map((place, at) => cardButton(recorder, played.draws[at], ["pile", place]))
      : step.draws.map((card, at) => (
          cardButton(recorder, card, ["steps", index, "draws", at], at >= needed && "not needed")
        ));
    return el("li", {}, move, cards.length > 0 && el("small", {}, "drew"), cards);
  }];
}

/** @type {(words: string, place?: number) => Row} */
const heading = (words, place) => [[words, place], () => el("li", {}, el("span", {}, words))];

/** @param {string} text A move. @returns {Child[]} */
function deed(text) {
  const move = parseMove(text);
  if (move.kind === "place") return [inline([move.face])];
  if (move.kind === "remove") return [`removes ${counted(move.cells.length, "card")}`];
  return [DEEDS[move.kind], inline(move.cards)];
}
