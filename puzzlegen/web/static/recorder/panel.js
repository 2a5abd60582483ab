// The table, and beside it the question of the moment with the cards that may answer it.

import { cardFace } from "../art.js";
import { Board } from "../board.js";
import { el, fill } from "../dom.js";

/** @import {Child, Children} from "../dom.js" */

export class Panel {
  board = new Board();
  #prompt = el("p", { class: "rec-prompt", role: "status" });
  #choices = el("div", { class: "buttons rec-choices" });
  picker = el("div", { class: "rec-picker" });
  element = el("section", { class: "rec-panel" }, this.#prompt, this.#choices, this.picker);
  /** @type {Record<string, () => unknown>} The keys that have a meaning just now. */
  keys = {};
  /** @type {(point: import("../board.js").Point) => unknown} */
  onTap = () => {};

  clear() {
    [this.keys, this.onTap, this.board.onPoint] = [{}, () => {}, () => {}];
    this.board.overlay([]);
    this.say();
    this.offer();
    this.pick("none");
  }

  /** @param {Children} children */
  say(...children) {
    fill(this.#prompt, ...children);
    this.#prompt.classList.remove("rec-fault");
  }

  /** @param {Children} children */
  complain(...children) {
    this.say(...children);
    this.#prompt.classList.add("rec-fault");
  }

  /** @param {Children} buttons */
  offer(...buttons) {
    fill(this.#choices, ...buttons);
  }

  /** @param {"none" | "few" | "many"} room How much a phone must give them. @param {Children} children */
  pick(room, ...children) {
    this.element.dataset.room = room;
    fill(this.picker, ...children);
  }
}

/** @param {string[]} cards @returns {Child} Small pictures, to stand in a sentence. */
export const inline = (cards) => el("span", { class: "rec-inline" }, cards.map((card) => cardFace(card)));
