// The editor of one's own box: which shapes carry the objects, and how many there are of each card.

import { GOALS, kindOf } from "../bandida-rules.js";
import { button, buttons, download, el } from "../common/dom.js";
import { swallowEcho } from "../common/keys.js";
import { WORDS } from "../common/words.js";
import { ask, opener } from "../host/api.js";
import { counted } from "../host/common.js";
import { cardFace } from "../table/art.js";
import { BOX_NAME } from "./record.js";
import { liveDialog } from "./setup.js";
import { inDeckOrder, isGoal, objects, shapeOf, shapes, shapesWith } from "./shapes.js";

/** @import {Counts} from "./record.js" */
/** @import {Recorder} from "./recorder.js" */
/** @typedef {{kind: string, old?: string}} Choice The object for which a shape is being chosen, and its card so far. */
/** @typedef {{cards: Counts, keep: (cards: Counts) => void, choose: (choice: Choice | null) => void}} Editing */

/** @param {Recorder} recorder @param {boolean} forThisRecord If that was using the box, it follows each change. */
export function showBoxEditor(recorder, forThisRecord = true) {
  const { box } = recorder;
  /** @type {Choice | null} */
  let choice = null;
  let fault = "";

  /** @param {() => void} edit */
  async function change(edit) {
    const { usesBox, view } = recorder;
    [choice, fault] = [null, ""];
    if (view && !box.value) box.write(view.decks.bandida); // for Undo to come back to
    edit();
    redraw();
    await box.saved().catch(() => {}); // a banner says why not, and it is sent later
    if (usesBox && forThisRecord) recorder.edit((each) => void (each.deck = box.value ?? each.deck));
    else recorder.announce();
  }
  /** @param {Counts} cards */
  const keep = (cards) => change(() => box.write(cards));
  /** @type {Editing["choose"]} */
  const choose = (chosen) => {
    choice = chosen;
    swallowEcho();
    redraw();
  };
  /** @param {string} why */
  const complain = (why) => {
    fault = why;
    redraw();
  };

  const redraw = liveDialog(recorder, BOX_NAME, () => {
    const { view, trouble } = recorder;
    if (!view) return [el("p", { class: "fault" }, trouble), button("Try again", () => recorder.refresh())];
    const cards = box.value ?? view.decks.bandida; // until there is a box, the real deck stands for it
    const editing = { cards, keep, choose };
    if (choice) return shapeChoices(editing, choice);
    const size = Object.entries(cards).reduce((sum, [card, each]) => sum + (isGoal(card) ? 0 : each), 0);
    const room = GOALS.lovers.reduce((rest, goal) => rest - (count(cards, goal) || 1), view.limits.cards - size) > 0;
    /** @param {string} kind */
    const row = (kind) => objectRow(editing, kind, room && count(cards, kind) < view.limits.of[kind]);
    return [
      el("p", {}, el("b", {}, `${counted(size, "card")} and the ladder. `), "Where your box differs, correct it "
      + "once. It is kept for every later record and free game."),
      buttons(
        button("Undo", () => change(() => box.retrace("undo")), { disabled: !box.undo }),
        button("Save as a deck file", () => download("my-box.json", `${JSON.stringify({ cards }, null, 2)}\n`)),
        opener("Load a file", async (text) => keep((await ask("deck", { text })).cards), complain),
      ),
      fault && el("p", { class: "fault", role: "alert" }, fault),
      el("h3", {}, "Objects and alarms ", el("small", {}, "Choose a card to give it another shape.")),
      el("div", { class: "rec-objects" }, objects().map(row)),
      el("h3", {}, "Plain cards"),
      el("div", { class: "rec-counts" }, shapes().map((card) => counter(editing, card, size > 1, room))),
      el("h3", {}, "Start again from"),
      buttons(
        Object.entries(view.decks).map(([name, deck]) => button(name, () => keep(deck))),
        button("this record’s deck", () => keep(view.deck)),
      ),
    ];
  });
}

/** @param {Editing} editing @param {string} kind @param {boolean} mayGrow */
function objectRow({ cards, choose }, kind, mayGrow) {
  const { name, card: usual } = WORDS.kinds[kind];
  const held = isGoal(usual) && !count(cards, kind) ? { [usual]: 1 } : cards; // the mode adds the usual one
  const own = inDeckOrder(Object.keys(held)).filter((card) => kindOf(card) === kind);
  const more = { "aria-label": `One more ${name.toLowerCase()}`, disabled: !mayGrow };
  return el(
    "div", { "data-kind": kind },
    el("span", {}, name),
    own.flatMap((old) => Array.from({ length: held[old] }, () => (
      button(cardFace(old), () => choose({ kind, old }), { class: "rec-card", "data-card": old })
    ))),
    !isGoal(usual) && button("+", () => choose({ kind }), more),
  );
}

/** @param {Editing} editing @param {string} card @param {boolean} mayShrink @param {boolean} mayGrow */
function counter({ cards, keep }, card, mayShrink, mayGrow) {
  const held = cards[card] ?? 0;
  /** @type {(sign: string, by: number, label: string, allowed: boolean) => Element} */
  const step = (sign, by, label, allowed) => button(sign, () => keep(changed(cards, [card, by])), {
    "aria-label": `${label} ${card}`, disabled: !allowed,
  });
  return el(
    "div", { class: !held && "rec-used" }, cardFace(card),
    step("−", -1, "One fewer", held > 0 && mayShrink), el("b", {}, held), step("+", 1, "One more", mayGrow),
  );
}

/** @param {Editing} editing @param {Choice} choice */
function shapeChoices({ cards, keep, choose }, { kind, old }) {
  const name = WORDS.kinds[kind].name.toLowerCase();
  /** @param {string} [card] */
  const take = (card) => [swallowEcho(), keep(moved(cards, old, card))];
  return [
    el("p", {}, el("b", {}, `Which card of your box shows this ${name}? `), "A card upside down is the same card."),
    el("div", { class: "rec-deck" }, shapesWith(kind).map((card) => (
      button(cardFace(card), () => take(card), { "data-card": card, "aria-pressed": String(card === old) })
    ))),
    buttons(old && !isGoal(old) && button(`Remove this ${name}`, () => take()), button("Cancel", () => choose(null))),
  ];
}

/** @type {(cards: Counts, kind: string) => number} */
const count = (cards, kind) => Object.keys(cards).filter((card) => kindOf(card) === kind)
  .reduce((sum, card) => sum + cards[card], 0);

/** @param {Counts} cards @param {[string, number][]} changes */
function changed(cards, ...changes) {
  const sum = { ...cards };
  for (const [card, by] of changes) sum[card] = (sum[card] ?? 0) + by;
  return Object.fromEntries(Object.entries(sum).filter(([, each]) => each > 0));
}

/**
 * An object goes from one card to another, or comes, or goes. The box keeps its shapes if it can: the card that had
 * the object is plain again, and the one that gets it was plain. A goal card is one of its own.
 * @param {Counts} cards @param {string | undefined} from @param {string | undefined} to
 */
function moved(cards, from, to) {
  const bare = from ? changed(cards, [from, -1], [shapeOf(from), isGoal(from) ? 0 : 1]) : cards;
  return to ? changed(bare, [to, 1], [shapeOf(to), isGoal(to) ? 0 : -1]) : bare;
}
