// Entering a move of a whole game, or correcting one. A placement is one choice: the card, already turned and placed.

import { parseMove, removalText } from "../bandida-rules.js";
import { button, el } from "../common/dom.js";
import { counted, sentence } from "../host/common.js";
import { cardFace } from "../table/art.js";
import { badge, ghost } from "../table/board.js";
import { toggled } from "../table/controls.js";
import { letters } from "../table/spoken.js";
import { byLook, cellAt, distance, offerGroup, sameCell } from "./offers.js";
import { inline } from "./panel.js";
import { FORGOTTEN, placement } from "./record.js";

/** @import {Cell, Table} from "../bandida-rules.js" */
/** @import {Panel} from "./panel.js" */
/** @import {Moment, View} from "./record.js" */
/** @import {Recorder} from "./recorder.js" */
/**
 * @typedef {object} Turn A decision that is to be entered.
 * @property {Recorder} recorder
 * @property {Panel} panel
 * @property {Moment} position
 * @property {Table} table
 * @property {Element[]} marks What lies over the table in any case.
 * @property {(move: string) => void} take
 * @property {(...words: import("../common/dom.js").Children) => void} ask
 * @property {(...buttons: import("../common/dom.js").Child[]) => void} offer
 */

const NEAR = 2; // in cells: how far from a place a tap may land
const REST_MS = 150; // the mouse must rest on a place, so that it can cross others on its way to the cards

/** @type {Record<string, (turn: Turn) => void>} */
const ENTRIES = { map: enterRemoval, discard: enterDiscard, exchange: enterExchange };

/** @param {Recorder} recorder @param {Panel} panel @param {View} view @param {Table} table */
export function enterMove(recorder, panel, view, table) {
  const { task, record } = recorder;
  const position = /** @type {Moment} */ (view.position);
  const step = view.played.length;
  const old = task.insert ? null : record.steps[step];
  const who = el("b", {}, `${step + 1}. Player ${position.mover + 1}`);
  const fault = old && view.fault;
  const preface = task.insert ? " (a forgotten move)" : old && !fault && " (as it really was)";
  const forgotten = forgottenDraw(view, position.mover);
  /** @type {Turn} */
  const turn = {
    recorder,
    panel,
    position,
    table,
    marks: old ? whereItWas(table, old.move) : [],
    take: (move) => recorder.edit(({ steps }) => {
      if (old) steps[step].move = move;
      else steps.splice(step, 0, { move, draws: [] });
      return ["steps", step];
    }),
    ask: (...words) => (fault
      ? panel.complain(`Move ${step + 1} no longer works: ${fault}. Correct it, or an earlier entry.`)
      : panel.say(who, preface, ": ", ...words)),
    offer: (...buttons) => panel.offer(
      buttons,
      forgotten && button("Name the forgotten card", () => recorder.begin({ card: forgotten })),
      old ? corrections(recorder, step) : [],
      task.step !== undefined && button("Cancel", () => recorder.begin({})),
    ),
  };
  panel.overlay(turn.marks);
  turn.offer();
  if (position.decision === "over") turn.ask(`The game is over here: ${position.ending}.`);
  else (ENTRIES[position.decision ?? ""] ?? enterPlacement)(turn);
  const was = old && !task.cell && parseMove(old.move);
  if (was && was.kind === "place") panel.leadTo(was.cells);
}

/** @param {View} view @param {number} seat Where the record has the first card of theirs that was not remembered. */
function forgottenDraw({ played }, seat) {
  const step = played.findIndex(({ drawer, draws }) => drawer === seat && draws.includes(FORGOTTEN));
  if (step < 0) return null;
  const { draws, places } = played[step];
  const at = draws.indexOf(FORGOTTEN);
  return places.length ? ["pile", places[at]] : ["steps", step, "draws", at];
}

/** @param {Recorder} recorder @param {number} step */
const corrections = (recorder, step) => [
  button("Insert before", () => recorder.begin({ step, insert: true })),
  button("Delete it", () => recorder.edit(({ steps }) => void steps.splice(step, 1))),
  step + 1 < recorder.record.steps.length
  && button("Delete from here", () => recorder.edit(({ steps }) => void steps.splice(step))),
];

/** @param {Table} table @param {string} text The move as it was entered. */
function whereItWas(table, text) {
  const move = parseMove(text);
  if (move.kind === "remove") return move.cells.map((cell) => badge(table.cardAt(cell)?.cells ?? [cell], "rec-was"));
  if (move.kind !== "place") return [];
  const card = ghost(move);
  card.setAttribute("class", "rec-was");
  return [card, badge(move.cells, "rec-was")];
}

/** @param {Turn} turn Every legal placement is listed under the letter of its place. */
function enterPlacement({ recorder, panel, position, table, marks, take, ask, offer }) {
  const { task } = recorder;
  const [hand, legal] = [position.hands[position.mover], position.places.map(placement)];
  const spots = table.openCells.map(({ cell }) => cell)
    .sort((one, other) => one[1] - other[1] || one[0] - other[0])
    .map((cell) => ({ cell, cards: legal.filter(({ cells }) => cells.some((each) => sameCell(each, cell))) }))
    .filter(({ cards }) => cards.length)
    .map((spot, index) => ({ ...spot, name: letters(index), chosen: task.cell && sameCell(task.cell, spot.cell) }));
  const signs = spots.map(({ cell, name, chosen }) => badge([cell], chosen ? "rec-here" : "rec-spot", name));
  panel.overlay([...marks, ...signs]);
  const shown = spots.some(({ chosen }) => chosen) ? spots.filter(({ chosen }) => chosen) : spots;
  const groups = shown.map(({ cell, name, cards, chosen }) => offerGroup(
    button(chosen ? "All" : name, () => recorder.begin({ ...task, cell: chosen ? undefined : cell })),
    byLook(cards, cell),
    { panel, table, take: (card) => take(card.text) },
  ));
  const mayPass = !legal.length || position.decision === "after-exchange";

  if (position.alarm) ask("where did the alarm ", inline([position.alarm]), " go?");
  else if (!legal.length) ask("nothing can be played.");
  else ask(position.decision === "dynamite" && "after the dynamite, ", "pick the move. ", inline(hand));
  offer(mayPass && button("Pass", () => take("pass")));
  panel.pick("few", el("div", { class: "rec-spots" }, groups));
  if (shown.length && !task.why) panel.leadTo(shown.map(({ cell }) => cell));

  /** @param {number[]} point */
  const nearest = (point) => spots.filter(({ cell }) => distance(point, cell) < NEAR)
    .sort((one, other) => distance(point, one.cell) - distance(point, other.cell))[0];
  panel.onTap = (point) => recorder.begin({ ...task, cell: nearest(point)?.cell });
  let resting = 0;
  panel.board.onPoint = (point) => {
    clearTimeout(resting);
    const pointed = point && spots.find(({ cell }) => sameCell(cell, cellAt(point)));
    const group = pointed && groups[shown.indexOf(pointed)];
    if (!group) return;
    resting = setTimeout(() => {
      for (const each of groups) each.classList.toggle("rec-pointed", each === group);
      group.scrollIntoView({ block: "nearest" });
    }, REST_MS);
  };
}

/** @param {Turn} turn The last of the cards ends the move. */
function enterRemoval({ recorder, panel, table, marks, take, ask }) {
  const { picks = [] } = recorder.task;
  const gone = picks.map((index) => table.cards[index]);
  const stranded = picks.length === table.mapRemoves ? table.cutOff(gone) : [];
  /** @param {number} index */
  const pick = (index) => {
    const next = toggled(picks, index);
    const cards = next.map((each) => table.cards[each]);
    if (next.length === table.mapRemoves && !table.cutOff(cards).length) take(removalText(cards));
    else if (next.length <= table.mapRemoves) recorder.begin({ ...recorder.task, picks: next });
  };
  panel.overlay([
    ...marks,
    ...gone.map(({ cells }) => badge(cells, "rec-gone", "×")),
    ...stranded.map(({ cells }) => badge(cells, "rec-stranded")),
  ]);
  ask(`point at the ${counted(table.mapRemoves, "card")} that the map removed.`);
  if (stranded.length) panel.complain("That cuts the cards in red off. Point at a crossed one to put it back.");
  // The same cards as buttons, for the keyboard and for a table too small to tap.
  const tiles = table.cards.map((card, index) => index > 0 && button(cardFace(card.face), () => pick(index), {
    "data-move": card.text,
    "aria-label": card.text,
    "aria-pressed": String(picks.includes(index)),
    ...panel.previewing(() => badge(card.cells, "rec-slot")),
  }));
  panel.pick("few", el("div", { class: "rec-deck" }, tiles.reverse()));
  if (!picks.length) panel.board.view.fit();
  panel.onTap = (point) => {
    const index = table.cards.findIndex((card) => card === table.cardAt(cellAt(point)));
    if (index > 0) pick(index);
  };
}

/** @param {Turn} turn */
function enterDiscard({ panel, position, take, ask }) {
  const hand = position.hands[position.mover];
  ask("which card was set aside for the alarm?");
  panel.pick("few", handButtons(hand, [], (index) => take(`discard ${hand[index]}`)));
}

/** @param {Turn} turn Picking the last card of the hand ends the move. */
function enterExchange({ recorder, panel, position, take, ask, offer }) {
  const { task, record } = recorder;
  const [hand, picks] = [position.hands[position.mover], task.picks ?? []];
  const wholeHand = record.rules.exchange_whole_hand;
  /** @param {number[]} order */
  const exchange = (order) => take(["exchange", ...order.map((index) => hand[index])].join(" "));
  ask(`no card fits. Pick ${wholeHand ? "them all" : "those put under the pile"}, in the order they went there.`);
  offer(!wholeHand && button("Exchange these", () => exchange(picks), { class: "primary", disabled: !picks.length }));
  panel.pick("few", handButtons(hand, picks, (index) => {
    const next = toggled(picks, index);
    if (next.length === hand.length) exchange(next);
    else recorder.begin({ ...task, picks: next });
  }));
}

/** @param {string[]} hand @param {number[]} picks @param {(index: number) => void} pick */
function handButtons(hand, picks, pick) {
  return el("div", { class: "rec-hand" }, hand.map((card, index) => button(
    [cardFace(card), picks.includes(index) && el("b", {}, picks.indexOf(index) + 1)],
    () => pick(index),
    { disabled: card === FORGOTTEN, "data-card": card, "aria-pressed": String(picks.includes(index)) },
  )));
}

/** @param {Panel} panel @param {Moment} position */
export function showEnding(panel, { status, ending = "" }) {
  panel.board.view.fit();
  panel.say(el("b", {}, status === "won" ? "Won. " : "Lost. "), sentence(ending), " The review shows what decided it.");
}
