// The table, and beside it the question of the moment with the cards that may answer it.

import { el, fill } from "../common/dom.js";
import { cardFace } from "../table/art.js";
import { Board } from "../table/board.js";

/** @import {Child, Children} from "../common/dom.js" */
/** @import {Cell, Placement, Table} from "../bandida-rules.js" */

const LEAST_CELL_PIXELS = matchMedia("(pointer: coarse)").matches ? 38 : 22;

export class Panel {
  board = new Board();
  #prompt = el("p", { class: "rec-prompt", role: "status" });
  #choices = el("div", { class: "buttons rec-choices" });
  picker = el("div", { class: "rec-picker" });
  element = el("section", { class: "rec-panel" }, this.#prompt, this.#choices, this.picker);
  /** @type {Record<string, () => unknown>} The keys that have a meaning just now. */
  keys = {};
  /** @type {(point: import("../table/pan_zoom.js").Point) => void} */
  onTap = () => {};
  #shown = "";
  #leading = false; // the view of the table was chosen by `leadTo`, not by the person

  /** Shows another question. @param {() => void} ask It fills the panel. */
  redraw(ask) {
    [this.keys, this.onTap, this.board.onPoint] = [{}, () => {}, () => {}];
    this.say();
    this.offer();
    fill(this.picker);
    this.board.overlay([]); // last, since an offer that loses the focus puts its own back
    ask();
    // Only now: the board would measure a size that it has only in passing.
    if (!this.picker.hasChildNodes()) this.element.dataset.room = "none";
  }

  /** Draws the table, unless it is there already. @param {Table} table @param {Placement | null} fresh */
  lay(table, fresh) {
    const shown = [fresh, ...table.cards].map((card) => card?.text).join();
    if (shown !== this.#shown) this.board.show(table, { fresh });
    this.board.mark([]);
    this.#shown = shown;
  }

  /**
   * The whole table stays in view while its cells are large enough to point at. After that the view closes in on
   * these cells. Call it after `pick`, which decides how much room the table has.
   * @param {Cell[]} cells
   */
  leadTo(cells) {
    const { board } = this;
    if (this.#leading) board.fit();
    const { x, y, width, height } = board.element.getBoundingClientRect();
    const [left, next] = [1, 2].map((offset) => board.pointAt({ clientX: x + offset, clientY: y + 1 })?.[0] ?? 0);
    const [xs, ys] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
    const [west, east, north, south] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const pixels = Math.min(LEAST_CELL_PIXELS, width / (east - west + 3), height / (south - north + 3));
    this.#leading = 1 / (next - left) < pixels - 1;
    if (this.#leading) board.lookAt([(west + east) / 2, (north + south) / 2], pixels);
    else board.reveal([[west - 1, north - 1], [east + 1, south + 1]]);
  }

  /** @param {Children} children */
  say(...children) {
    fill(this.#prompt, ...children);
    this.#prompt.classList.remove("fault");
  }

  /** @param {Children} children */
  complain(...children) {
    this.say(...children);
    this.#prompt.classList.add("fault");
  }

  /** @param {Children} buttons */
  offer(...buttons) {
    fill(this.#choices, ...buttons);
  }

  /** @param {"few" | "many"} room How much a phone must give them. @param {Children} children */
  pick(room, ...children) {
    this.element.dataset.room = room;
    fill(this.picker, ...children);
  }
}

/** @param {string[]} cards @returns {Child} Small pictures, to stand in a sentence. */
export const inline = (cards) => el("span", { class: "rec-inline" }, cards.map((card) => cardFace(card)));
