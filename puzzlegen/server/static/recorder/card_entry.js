// Naming a card that lies on no table: one that was dealt or drawn, or is in the pile.

import { ALARMS, GOALS, kindOf } from "../bandida-rules.js";
import { button, el } from "../common/dom.js";
import { counted } from "../host/common.js";
import { cardFace } from "../table/art.js";
import { cardWords } from "../table/spoken.js";
import { inline } from "./panel.js";
import { FORGOTTEN, dealSize, listAt } from "./record.js";
import { inDeckOrder, isGoal, objectMenu, shapesWith } from "./shapes.js";

/** @import {Panel} from "./panel.js" */
/** @import {GameRecord, Moment, Path, View} from "./record.js" */
/** @import {Recorder, Task} from "./recorder.js" */
/** @typedef {(record: GameRecord, card: string) => Path} Entering Writes a card into a record, and says where. */
/** @typedef {(recorder: Recorder, panel: Panel, view: View) => void} Entry Fills the panel for one question. */

/** @type {(list: unknown[], card: string, ...path: Path) => Path} */
const added = (list, card, ...path) => [...path, list.push(card) - 1];

/** @type {(record: GameRecord, view: View, card: string) => Path} From its first card on, the pile holds the draws. */
function addedToPile(record, view, card) {
  for (const step of record.steps) step.draws = [];
  return added(record.pile = [...view.pile], card, "pile");
}

/** @type {Entry} */
export function enterDeal(recorder, panel, view) {
  const seat = /** @type {Moment} */ (view.position).mover;
  const held = recorder.record.hands[seat]?.length ?? 0;
  panel.say(el("b", {}, `Player ${seat + 1}`), ` was dealt… card ${held + 1} of ${dealSize(recorder.record, seat)}`);
  // Only a file may begin in the middle of a game, where hands have other sizes.
  panel.offer(recorder.record.file && button("That was the whole hand", () => recorder.edit((record) => {
    record.sizes = Array.from({ length: record.players }, (_, each) => (each === seat ? held : dealSize(record, each)));
  })));
  showDeck(recorder, panel, view, { forHand: true }, ({ hands }, card) => {
    while (hands.length <= seat) hands.push([]);
    return added(hands[seat], card, "hands", seat);
  });
}

/** @type {Entry} */
export function enterDraw(recorder, panel, view) {
  const step = view.played.length;
  const seat = /** @type {Moment} */ (view.position).mover;
  const when = step + 1 < recorder.record.steps.length ? ` after move ${step + 1}` : "";
  panel.say("Which card did ", el("b", {}, `player ${seat + 1}`), ` draw${view.drawn.length ? " next" : ""}${when}?`);
  /** @type {Entering} */
  const drew = (record, card) => (
    record.pile.length ? addedToPile(record, view, card) : added(record.steps[step].draws, card, "steps", step, "draws")
  );
  panel.offer(button("We don't remember", () => recorder.edit((record) => drew(record, FORGOTTEN))));
  showDeck(recorder, panel, view, {}, drew);
}

/** @type {Entry} */
export function enterPile(recorder, panel, view) {
  const { whole } = recorder.record;
  const toGo = whole ? "" : ` ${counted(view.unknown, "card")} to go.`;
  panel.say(el("b", {}, "The next card of the pile"), `, from the top down.${toGo}`);
  panel.offer(button(whole ? "Done" : "That is all we know", () => recorder.begin({})));
  const next = { pile: whole || view.unknown > 1 };
  showDeck(recorder, panel, view, { next }, (record, card) => addedToPile(record, view, card));
}

/** The cards of a final table's deck that do not lie on it. @type {Entry} */
export function enterLeftovers(recorder, panel, view) {
  const { hands, pile, players, mode } = recorder.record;
  const taken = [...hands.slice(0, players).flat(), ...pile];
  const rest = inDeckOrder(Object.keys(view.left)).filter((card) => !isGoal(card) || GOALS[mode].includes(kindOf(card)))
    .flatMap((card) => Array(view.left[card]).fill(card));
  if (taken.length) panel.say(el("b", {}, "Which cards were left over"), `? Only these ${taken.length} count so far.`);
  else panel.say(el("b", {}, "The rest of the box counts as left over"), ", unless you pick the cards that were.");
  const pickAll = () => recorder.edit((record) => void record.pile.push(...rest), { pile: true });
  panel.offer(button(taken.length ? "Pick all the others" : "Pick all, to delete a few", pickAll, {
    disabled: !rest.length,
  }));
  // A card keeps its place in the picker once it is taken, so that nothing moves under the finger.
  const cards = Object.keys(view.left).filter((card) => view.left[card] || taken.includes(card));
  showDeck(recorder, panel, view, { cards, next: { pile: true } }, (record, card) => added(record.pile, card, "pile"));
}

/** @type {Entry} */
export function correctCard(recorder, panel, view) {
  const { card: path = [], insert, pile } = recorder.task;
  const [list, index] = listAt(recorder.record, path);
  const numbered = path[0] === "pile" && recorder.record.kind === "game";
  /** @type {(record: GameRecord, ...cards: string[]) => Path} */
  const splice = (record, ...cards) => {
    listAt(record, path)[0].splice(index, insert ? 0 : 1, ...cards);
    return path;
  };
  panel.say(insert ? "Which card comes before " : "Which card should ", inline([list[index]]), insert ? "?" : " be?");
  panel.offer(
    !insert && button("Delete it", () => recorder.edit(splice, { pile })),
    !insert && (numbered || path[0] === "steps")
    && button("Insert before it", () => recorder.begin({ card: path, insert: true, pile })),
    button("Cancel", () => recorder.begin({ pile })),
  );
  showDeck(recorder, panel, view, { forHand: path[0] === "hands", next: { pile } }, splice);
}

/**
 * A card that is used up is pale, but can be chosen: the box may differ from the deck.
 * @param {Recorder} recorder @param {Panel} panel @param {View} view
 * @param {{forHand?: boolean, cards?: string[], next?: Task}} how @param {Entering} enter
 */
function showDeck(recorder, panel, { left }, { forHand = false, cards = Object.keys(left), next }, enter) {
  /** @param {string} card */
  const take = (card) => recorder.edit((record) => {
    recorder.admit(record, card);
    return enter(record, card);
  }, next);
  const { object } = recorder.task;
  const tiles = (object ? shapesWith(object) : inDeckOrder(cards)).map((card) => button(
    [cardFace(card), !object && left[card] > 1 && el("small", {}, `×${left[card]}`)],
    () => take(card),
    {
      class: !object && !left[card] && "rec-used",
      disabled: forHand && ALARMS.includes(kindOf(card)),
      "data-card": card,
      "aria-label": `${cardWords(card)}, ${left[card] ?? 0} left`,
    },
  ));
  const hint = el("small", {}, "A card upside down is the same card.");
  const deck = el("div", { class: "rec-deck", role: "group", "aria-label": "The deck" }, tiles);
  panel.pick("many", deck, hint, objectMenu(recorder));
}
