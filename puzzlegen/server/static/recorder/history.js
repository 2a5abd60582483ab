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

export class History {
  element = el("ol", { class: "rec-history", "aria-label": "The record. Choose an entry to correct it." });
  #recorder;

  /** @param {Recorder} recorder */
  constructor(recorder) {
    this.#recorder = recorder;
  }

  show() {
    const { record, view, task, touched } = this.#recorder;
    const final = record.kind === "table";
    const hands = record.hands.slice(0, record.players);
    const pile = final || (view && !view.faceDown) ? record.pile : [];
    const laid = final ? record.table.map((text, index) => this.#laid(text, index)) : [this.#change()];
    this.#list([
      ...record.table.length ? [heading(`On the table: ${record.table.length}`), ...laid] : [],
      ...hands.flatMap((hand, seat) => (hand.length ? [this.#hand(hand, seat)] : [])),
      ...final ? [] : record.steps.map((step, index) => this.#step(step, index)),
      ...pile.length ? [heading(final ? `Left over: ${pile.length}` : "The pile from the start")] : [],
      ...pile.map((card, index) => (
        card ? this.#inPile(card, index, !final && pile.slice(0, index + 1).filter(Boolean).length) : afterAlarm(index)
      )),
    ]);
    for (const entry of this.element.querySelectorAll("[data-card]")) {
      entry.classList.toggle("rec-suspect", entry.getAttribute("data-card") === view?.surprises.at(-1));
    }

    const stopped = view && !final && view.played.length < record.steps.length && view.stage !== "deal";
    const chosen = task.card ?? (task.laid === undefined ? null : ["table", task.laid]);
    this.#point(chosen ?? (stopped ? ["steps", view.played.length] : touched) ?? this.#latest());
  }

  /** Most rows stay from click to click, and laying out their pictures again is slow. @param {Row[]} rows */
  #list(rows) {
    fillByKey(this.element, rows.map(([shows, build]) => [JSON.stringify(shows), build]));
  }

  /** @returns {Path} */
  #latest() {
    const { record: { kind, table, steps, pile }, task } = this.#recorder;
    if (task.pile) return ["pile", pile.length - 1];
    return kind === "table" ? ["table", table.length - 1] : ["steps", steps.length - 1];
  }

  /** Marks an entry and scrolls to it. @param {Path} path */
  #point(path) {
    for (const marked of this.element.querySelectorAll("[aria-current]")) marked.removeAttribute("aria-current");
    const entry = this.element.querySelector(`[data-path="${path.join("/")}"]`);
    entry?.setAttribute("aria-current", "true");
    if (path[0] === "steps") entry?.closest("li")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    entry?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {string} card @param {Path} path @param {Child} label */
  #card(card, path, label = null) {
    const correct = () => this.#recorder.begin({ card: path, pile: this.#recorder.task.pile });
    return button([cardFace(card), label && el("small", {}, label)], correct, {
      "data-path": path.join("/"), "data-card": card,
    });
  }

  /** @param {string[]} hand @param {number} seat @returns {Row} */
  #hand(hand, seat) {
    const cards = () => hand.map((card, index) => this.#card(card, ["hands", seat, index]));
    return [["hand", seat, hand], () => el("li", {}, el("span", {}, `Player ${seat + 1}`), cards())];
  }

  /** @param {string} text @param {number} laid @returns {Row} */
  #laid(text, laid) {
    const attributes = { "data-path": `table/${laid}`, "data-card": placement(text).card, title: text };
    const choose = () => this.#recorder.begin({ laid });
    const build = () => el("li", { class: "rec-one" }, button(cardFace(placement(text).face), choose, attributes));
    return [[laid, text], build];
  }

  /** The way to the cards that lay there before a game's first move. @returns {Row} */
  #change() {
    const edit = () => this.#recorder.edit((record) => void (record.kind = "table"));
    return [["change"], () => el("li", {}, button("Change them", edit, { class: "rec-move" }))];
  }

  /** @param {string} card @param {number} index @param {number | false} number @returns {Row} */
  #inPile(card, index, number) {
    const build = () => el("li", { class: "rec-one" }, this.#card(card, ["pile", index], number));
    return [["pile", index, card, number], build];
  }

  /** @param {Step} step @param {number} index @returns {Row} */
  #step(step, index) {
    const played = this.#recorder.view?.played[index];
    const drawn = () => (played?.places.length
      ? played.places.map((place, at) => this.#card(played.draws[at], ["pile", place]))
      : step.draws.map((card, at) => (
          this.#card(card, ["steps", index, "draws", at], played && at >= played.draws.length && "not needed")
        )));
    const correct = () => this.#recorder.begin({ step: index });
    return [[index, step, played], () => {
      const label = [el("b", {}, `${index + 1}.`), played && `P${played.player + 1} `, ...deed(step.move)];
      const move = button(label, correct, { class: "rec-move", title: step.move, "data-path": `steps/${index}` });
      const cards = drawn();
      return el("li", {}, move, cards.length > 0 && el("small", {}, "drew"), cards);
    }];
  }
}

/** @type {(words: string, place?: number) => Row} */
const heading = (words, place) => [[words, place], () => el("li", {}, el("span", {}, words))];

/** @param {number} place Of a break in the pile. */
const afterAlarm = (place) => heading("On top after alarm 5", place);

/** @param {string} text A move. @returns {Child[]} */
function deed(text) {
  const move = parseMove(text);
  if (move.kind === "place") return [inline([move.face])];
  if (move.kind === "remove") return [`removes ${counted(move.cells.length, "card")}`];
  return [DEEDS[move.kind], inline(move.cards)];
}
