// Placements to choose from, each drawn as it would lie.

import { button, el, shape } from "../common/dom.js";
import { CELL, cardShape } from "../table/art.js";
import { ghost } from "../table/board.js";

/** @import {Cell, Placement, Table} from "../bandida-rules.js" */
/** @import {Child} from "../common/dom.js" */
/** @import {Panel} from "./panel.js" */

export const STEPS = [[0, -1], [1, 0], [0, 1], [-1, 0]];
const MARGIN = 0.14; // around a card, in cells: room for the ends of the tunnels that it continues

/** @type {(cell: Cell, side: number) => Cell} */
export const beside = ([x, y], side) => [x + STEPS[side][0], y + STEPS[side][1]];
/** @type {(one: Cell, other: Cell) => boolean} */
export const sameCell = (one, other) => one[0] === other[0] && one[1] === other[1];
/** @type {(point: number[]) => Cell} */
export const cellAt = ([x, y]) => [Math.floor(x), Math.floor(y)];
/** @type {(point: number[], cell: Cell) => number} To the cell's middle. */
export const distance = ([x, y], cell) => Math.hypot(cell[0] + 0.5 - x, cell[1] + 0.5 - y);

/** @type {(card: Placement, cell: Cell) => number} Where the card's other half lies, from this cell of it. */
export const directionFrom = (card, cell) => (sameCell(card.cells[0], cell) ? card.direction : card.direction ^ 2);

/** Cards that look alike from this cell stand together. @param {Placement[]} cards @param {Cell} cell */
export function byLook(cards, cell) {
  /** @param {Placement} card */
  const rank = (card) => {
    const [near, far] = sameCell(card.cells[0], cell) ? card.mouths : [card.mouths[1], card.mouths[0]];
    const count = (/** @type {number} */ mouths) => STEPS.filter((_, side) => mouths >> side & 1).length;
    return [directionFrom(card, cell), count(near), near, count(far), far].reduce((sum, digit) => 16 * sum + digit);
  };
  return [...cards].sort((one, other) => rank(one) - rank(other) || one.card.length - other.card.length);
}

export class Offers {
  /**
   * @param {Panel} panel @param {Table} table
   * @param {Child[]} marks What lies over the table. An offer that is pointed at joins them.
   * @param {(card: Placement) => unknown} take
   */
  constructor(panel, table, marks, take) {
    this.board = panel.board;
    this.table = table;
    this.marks = marks;
    this.take = take;
    this.board.overlay(marks);
  }

  /** @param {Child | Child[]} heading @param {Placement[]} cards */
  group(heading, cards) {
    const tiles = cards.map((card) => this.#tile(card));
    return el("div", { class: "rec-group" }, el("h3", {}, heading), el("div", {}, tiles));
  }

  /** @param {Placement} card */
  #tile(card) {
    const [left, top] = [0, 1].map((axis) => Math.min(card.cells[0][axis], card.cells[1][axis]) - MARGIN);
    const upright = card.direction % 2 === 0;
    const view = [left, top, (upright ? 1 : 2) + 2 * MARGIN, (upright ? 2 : 1) + 2 * MARGIN].map((size) => size * CELL);
    const picture = shape("svg", { class: "art", viewBox: view.join(" ") }, this.#joints(card), cardShape(card));
    const [show, hide] = [() => this.board.overlay([...this.marks, ghost(card)]), () => this.board.overlay(this.marks)];
    return button(picture, () => this.take(card), {
      class: upright ? "rec-upright" : "rec-level",
      "data-move": card.text,
      "aria-label": card.text,
      onpointermove: show,
      onpointerleave: hide,
      onfocus: show,
      onblur: hide,
    });
  }

  /** A dot under each mouth that meets a tunnel, which shows how the card is joined on. @param {Placement} card */
  #joints({ cells, mouths }) {
    return cells.flatMap((cell, half) => STEPS.map(([dx, dy], side) => (
      mouths[half] >> side & 1 && this.table.cardAt(beside(cell, side))
        ? shape("circle", { cx: (cell[0] + (1 + dx) / 2) * CELL, cy: (cell[1] + (1 + dy) / 2) * CELL, r: CELL / 4 })
        : null
    )));
  }
}
