// The table, and beside it the question of the moment with the cards that may answer it.

import { el, fill } from "../common/dom.js";
import { cardFace } from "../table/art.js";
import { Board, around } from "../table/board.js";

/** @import {Child, Children} from "../common/dom.js" */
/** @import {Cell} from "../bandida-rules.js" */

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
  /** @type {Element[]} */
  #marks = [];
  #leading = false; // the view of the table was chosen by `leadTo`, not by the person

  /** Shows another question. @param {() => void} ask It fills the panel. */
  redraw(ask) {
    [this.keys, this.onTap, this.board.onPoint] = [{}, () => {}, () => {}];
    this.say();
    this.offer();
    fill(this.picker);
    this.overlay([]);
    ask();
    // Only now: the board would measure a size that it has only in passing.
    if (!this.picker.hasChildNodes()) this.element.dataset.room = "none";
  }

  /** @param {Element[]} marks They lie over the table while this question is asked. */
  overlay(marks) {
    this.board.overlay(this.#marks = marks);
  }

  /** @param {() => Element} mark The listeners of a button that adds this to the table while it is pointed at. */
  previewing(mark) {
    const [show, hide] = [() => this.board.overlay([...this.#marks, mark()]), () => this.overlay(this.#marks)];
    return { onpointermove: show, onpointerleave: hide, onfocus: show, onblur: hide };
  }

  /**
   * The whole table stays in view while its cells are large enough to point at. After that the view closes in on
   * these cells. Call it after `pick`, which decides how much room the table has.
   * @param {Cell[]} cells
   */
  leadTo(cells) {
    const { board } = this;
    if (this.#leading) board.view.fit();
    const { width, height } = board.element.getBoundingClientRect();
    const [west, north, east, south] = around(cells);
    const pixels = Math.min(LEAST_CELL_PIXELS, width / (east - west + 2), height / (south - north + 2));
    this.#leading = board.view.scale < pixels - 1;
    if (this.#leading) board.view.lookAt([(west + east) / 2, (north + south) / 2], pixels);
    else board.reveal([[west - 1, north - 1], [east, south]]);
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
