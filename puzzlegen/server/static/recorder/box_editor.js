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

/** @import {Counts, View} from "./record.js" */
/** @import {Recorder} from "./recorder.js" */
/** @typedef {{kind: string, old?: string}} Choice The object for which a shape is being chosen, and its card so far. */

/** @param {Recorder} recorder */
export function showBoxEditor(recorder) {
  const editor = new BoxEditor(recorder);
  editor.redraw = liveDialog(recorder, BOX_NAME, () => editor.content());
}

class BoxEditor {
  redraw = () => {};
  #recorder;
  /** @type {Choice | null} */
  #choice = null;
  #fault = "";

  /** @param {Recorder} recorder */
  constructor(recorder) {
    this.#recorder = recorder;
  }

  /** The box, or until there is one, the real deck. */
  get #cards() {
    return this.#recorder.box.value ?? this.#recorder.view?.decks.bandida ?? {};
  }

  content() {
    const { view, trouble } = this.#recorder;
    if (!view) return [el("p", { class: "fault" }, trouble), button("Try again", () => this.#recorder.refresh())];
    if (this.#choice) return this.#shapes(this.#choice);
    const cards = this.#cards;
    const size = Object.entries(cards).reduce((sum, [card, each]) => sum + (isGoal(card) ? 0 : each), 0);
    const room = GOALS.lovers.reduce((rest, goal) => rest - (count(cards, goal) || 1), view.limits.cards - size);
    return [
      el("p", {}, el("b", {}, `${counted(size, "card")} and the ladder. `), "Where your box differs, correct it "
      + "once. It is kept for every later record and free game."),
      buttons(
        button("Undo", () => this.#change((box) => box.retrace("undo")), { disabled: !this.#recorder.box.undo }),
        button("Save as a deck file", () => download("my-box.json", `${JSON.stringify({ cards }, null, 2)}\n`)),
        opener("Load a file", async (text) => this.#keep((await ask("deck", { text })).cards), (fault) => {
          this.#fault = fault;
          this.redraw();
        }),
      ),
      this.#fault && el("p", { class: "fault", role: "alert" }, this.#fault),
      el("h3", {}, "Objects and alarms ", el("small", {}, "Choose a card to give it another shape.")),
      el("div", { class: "rec-objects" }, objects().map((kind) => this.#objectRow(kind, room > 0, view))),
      el("h3", {}, "Plain cards"),
      el("div", { class: "rec-counts" }, shapes().map((card) => this.#counter(card, size > 1, room > 0))),
      el("h3", {}, "Start again from"),
      buttons(
        Object.entries(view.decks).map(([name, deck]) => button(name, () => this.#keep(deck))),
        button("this record’s deck", () => this.#keep(view.deck)),
      ),
    ];
  }

  /** @param {string} kind @param {boolean} room For one more card. @param {View} view */
  #objectRow(kind, room, { limits }) {
    const { name, card: usual } = WORDS.kinds[kind];
    const goal = isGoal(usual);
    const cards = goal && !count(this.#cards, kind) ? { [usual]: 1 } : this.#cards; // the mode adds the usual one
    const own = inDeckOrder(Object.keys(cards)).filter((card) => kindOf(card) === kind);
    return el(
      "div", { "data-kind": kind },
      el("span", {}, name),
      own.flatMap((old) => Array.from({ length: cards[old] }, () => (
        button(cardFace(old), () => this.#choose({ kind, old }), { class: "rec-card", "data-card": old })
      ))),
      !goal && button("+", () => this.#choose({ kind }), {
        "aria-label": `One more ${name.toLowerCase()}`, disabled: !room || count(cards, kind) >= limits.of[kind],
      }),
    );
  }

  /** @param {string} card @param {boolean} mayShrink @param {boolean} mayGrow */
  #counter(card, mayShrink, mayGrow) {
    const held = this.#cards[card] ?? 0;
    /** @type {(sign: string, by: number, label: string, allowed: boolean) => Element} */
    const step = (sign, by, label, allowed) => button(sign, () => this.#keep(changed(this.#cards, [card, by])), {
      "aria-label": `${label} ${card}`, disabled: !allowed,
    });
    return el(
      "div", { class: !held && "rec-used" }, cardFace(card),
      step("−", -1, "One fewer", held > 0 && mayShrink), el("b", {}, held), step("+", 1, "One more", mayGrow),
    );
  }

  /** @param {Choice} choice */
  #shapes({ kind, old }) {
    const name = WORDS.kinds[kind].name.toLowerCase();
    /** @param {string | undefined} card */
    const take = (card) => {
      swallowEcho();
      this.#keep(moved(this.#cards, old, card));
    };
    const removable = old && !isGoal(old);
    return [
      el("p", {}, el("b", {}, `Which card of your box shows this ${name}? `), "A card upside down is the same card."),
      el("div", { class: "rec-deck" }, shapesWith(kind).map((card) => (
        button(cardFace(card), () => take(card), { "data-card": card, "aria-pressed": String(card === old) })
      ))),
      buttons(
        removable && button(`Remove this ${name}`, () => take(undefined)),
        button("Cancel", () => this.#choose(null)),
      ),
    ];
  }

  /** @param {Choice | null} choice */
  #choose(choice) {
    this.#choice = choice;
    swallowEcho();
    this.redraw();
  }

  /** @param {Counts} cards */
  #keep(cards) {
    this.#change((box) => box.write(cards));
  }

  /** @param {(box: Recorder["box"]) => void} change The record on the screen follows, if it was using the box. */
  async #change(change) {
    const recorder = this.#recorder;
    const { box, usesBox } = recorder;
    [this.#choice, this.#fault] = [null, ""];
    if (!box.value) box.write(this.#cards); // for Undo to come back to
    change(box);
    this.redraw();
    await box.saved().catch(() => {}); // a banner says why not, and it is sent later
    if (usesBox) recorder.edit((each) => void (each.deck = box.value ?? each.deck));
    else recorder.announce();
  }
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
