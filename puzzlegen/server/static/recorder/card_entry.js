// Naming a card that lies on no table: one that was dealt or drawn, or is in the pile.

import { cardFace } from "../art.js";
import { ALARMS, kindOf } from "../bandida-rules.js";
import { button, counted, el } from "../dom.js";
import { inline } from "./panel.js";
import { dealSize, listAt } from "./record.js";
import { inDeckOrder, objectMenu, shapesWith } from "./shapes.js";

/** @import {Panel} from "./panel.js" */
/** @import {Moment, Path, View} from "./record.js" */
/** @import {Recorder} from "./recorder.js" */
/** @typedef {(recorder: Recorder, panel: Panel, view: View) => void} Entry Fills the panel for one question. */

/** @type {(list: string[], card: string, ...path: Path) => Path} */
const added = (list, card, ...path) => [...path, list.push(card) - 1];

/** @type {Entry} */
export function enterDeal(recorder, panel, view) {
  const seat = /** @type {Moment} */ (view.position).mover;
  const held = recorder.record.hands[seat]?.length ?? 0;
  panel.say(el("b", {}, `Player ${seat + 1}`), ` was dealt… card ${held + 1} of ${dealSize(recorder.record, seat)}`);
  // Only a file may begin in the middle of a game, where hands have other sizes.
  panel.offer(recorder.record.file && button("That was the whole hand", () => recorder.edit((record) => {
    record.sizes = Array.from({ length: record.players }, (_, each) => (each === seat ? held : dealSize(record, each)));
  })));
  showDeck(recorder, panel, view, { forHand: true }, (card) => recorder.edit(({ hands }) => {
    while (hands.length <= seat) hands.push([]);
    return added(hands[seat], card, "hands", seat);
  }));
}

/** @type {Entry} */
export function enterDraw(recorder, panel, view) {
  const step = view.played.length;
  const seat = /** @type {Moment} */ (view.position).mover;
  const when = step + 1 < recorder.record.steps.length ? ` after move ${step + 1}` : "";
  panel.say("Which card did ", el("b", {}, `player ${seat + 1}`), ` draw${view.drawn.length ? " next" : ""}${when}?`);
  showDeck(recorder, panel, view, {}, (card) => recorder.edit(({ steps }) => (
    added(steps[step].draws ??= [], card, "steps", step, "draws")
  )));
}

/** @type {Entry} */
export function enterPile(recorder, panel, view) {
  const { whole, pile } = recorder.record;
  const toGo = whole ? "" : ` ${counted(view.unknown, "card")} to go.`;
  panel.say(el("b", {}, `Card ${pile.length + 1} of the pile`), `, from the top.${toGo}`);
  panel.offer(button(whole ? "Done" : "That is all we know", () => recorder.begin({})));
  const next = { pile: whole || view.unknown > 1 };
  showDeck(recorder, panel, view, {}, (card) => recorder.edit((record) => added(record.pile, card, "pile"), next));
}

/** The cards of a final table's deck that do not lie on it. @type {Entry} */
export function enterLeftovers(recorder, panel, view) {
  const { hands, pile, players } = recorder.record;
  const taken = [...hands.slice(0, players).flat(), ...pile];
  const rest = inDeckOrder(Object.keys(view.left)).flatMap((card) => Array(view.left[card]).fill(card));
  panel.say(el("b", {}, "Which cards were left over"), `, in the hands and the pile? ${taken.length} so far.`);
  panel.offer(button(rest.length > 1 ? `All ${rest.length} others` : "All the others", () => recorder.edit((record) => {
    record.pile.push(...rest);
  }, { pile: true }), { disabled: !rest.length }));
  // A card keeps its place in the picker once it is taken, so that nothing moves under the finger.
  const cards = Object.keys(view.left).filter((card) => view.left[card] || taken.includes(card));
  showDeck(recorder, panel, view, { cards }, (card) => (
    recorder.edit((record) => added(record.pile, card, "pile"), { pile: true })
  ));
}

/** @type {Entry} */
export function correctCard(recorder, panel, view) {
  const { card: path = [], insert, pile } = recorder.task;
  const [list, index] = listAt(recorder.record, path);
  const numbered = path[0] === "pile" && recorder.record.kind === "game";
  /** @type {(removed: number, ...cards: string[]) => void} */
  const splice = (removed, ...cards) => recorder.edit((record) => {
    listAt(record, path)[0].splice(index, removed, ...cards);
    return path;
  }, { pile });
  const name = [numbered && `card ${index + 1} `, inline([list[index]])];
  panel.say(insert ? "Which card comes before " : "Which card should ", name, insert ? "?" : " be?");
  panel.offer(
    !insert && button("Delete it", () => splice(1)),
    !insert && (numbered || path[0] === "steps")
    && button("Insert before it", () => recorder.begin({ card: path, insert: true, pile })),
    button("Cancel", () => recorder.begin({ pile })),
  );
  showDeck(recorder, panel, view, { forHand: path[0] === "hands" }, (card) => splice(insert ? 0 : 1, card));
}

/**
 * A card that is used up is pale, but can be chosen: the box may differ from the deck.
 * @param {Recorder} recorder @param {Panel} panel @param {View} view
 * @param {{forHand?: boolean, cards?: string[]}} which @param {(card: string) => void} take
 */
function showDeck(recorder, panel, { left }, { forHand = false, cards = Object.keys(left) }, take) {
  const { object } = recorder.task;
  const tiles = (object ? shapesWith(object) : inDeckOrder(cards)).map((card) => button(
    [cardFace(card), !object && left[card] > 1 && el("small", {}, `×${left[card]}`)],
    () => take(card),
    {
      class: !object && !left[card] && "rec-used",
      disabled: forHand && ALARMS.includes(kindOf(card)),
      "data-card": card,
      "aria-label": `${card}, ${left[card] ?? 0} left`,
    },
  ));
  const hint = el("small", {}, "A card upside down is the same card.");
  const deck = el("div", { class: "rec-deck", role: "group", "aria-label": "The deck" }, tiles);
  panel.pick("many", deck, hint, objectMenu(recorder));
}
