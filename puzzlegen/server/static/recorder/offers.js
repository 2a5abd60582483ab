// Placements to choose from, each drawn as it would lie.

import { button, el, shape } from "../common/dom.js";
import { CELL, cardShape } from "../table/art.js";
import { around, ghost } from "../table/board.js";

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

/** @typedef {{panel: Panel, table: Table, take: (card: Placement) => unknown}} Taker */

/** @param {Child | Child[]} heading @param {Placement[]} cards @param {Taker} taker */
export function offerGroup(heading, cards, taker) {
  const tiles = cards.map((card) => tile(card, taker));
  return el("div", { class: "rec-group" }, el("h3", {}, heading), el("div", {}, tiles));
}

/** @param {Placement} card @param {Taker} taker */
function tile(card, { panel, table, take }) {
  const box = around(card.cells);
  const view = [box[0] - MARGIN, box[1] - MARGIN, box[2] - box[0] + 2 * MARGIN, box[3] - box[1] + 2 * MARGIN];
  const viewBox = view.map((size) => size * CELL).join(" ");
  return button(shape("svg", { class: "art", viewBox }, joints(card, table), cardShape(card)), () => take(card), {
    class: card.direction % 2 ? "rec-level" : "rec-upright",
    "data-move": card.text,
    "aria-label": card.text,
    ...panel.previewing(() => ghost(card)),
  });
}

/** @param {Placement} card @param {Table} table A dot under each mouth that meets a tunnel shows how it joins on. */
function joints({ cells, mouths }, table) {
  return cells.flatMap((cell, half) => STEPS.map(([dx, dy], side) => (
    mouths[half] >> side & 1 && table.cardAt(beside(cell, side))
      ? shape("circle", { cx: (cell[0] + (1 + dx) / 2) * CELL, cy: (cell[1] + (1 + dy) / 2) * CELL, r: CELL / 4 })
      : null
  )));
}
