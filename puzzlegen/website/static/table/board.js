// The table's picture, with what is held over it or marked on it.

import { button, el, fill, fillByKey, shape } from "../common/dom.js";
import { say } from "../common/words.js";
import { CELL, cardShape, openShape } from "./art.js";
import { PanZoom } from "./pan_zoom.js";

/** @import {Cell, Placement, Table} from "../bandida-rules.js" */
/** @import {Child} from "../common/dom.js" */
/** @import {Box, Point} from "./pan_zoom.js" */
/** @import {Squares} from "./spoken.js" */

const ZOOM_STEP = 1.3;
const RULER_CELLS = 0.4; // the room that the rulers take above the table and left of it
const RULER_PIXELS = 12; // the size of their letters

export class Board {
  /** @type {(point: Point, byMouse: boolean) => void} */
  onTap = () => {};
  /** @type {(point: Point | null) => void} */
  onPoint = () => {};
  /** @type {() => void} A right-click. */
  onTurn = () => {};

  #squares;
  #open = shape("g");
  #cards = shape("g");
  #overlay = shape("g");
  #marks = shape("g");
  #rulers = shape("g", { class: "rulers" });
  #surface = shape(
    "svg", { class: "surface art", "aria-hidden": "true" },
    this.#open, this.#cards, this.#overlay, this.#marks, this.#rulers,
  );

  view = new PanZoom(this.#surface, {
    cell: CELL,
    onTap: (point, byMouse) => this.onTap(point, byMouse),
    onPoint: (point) => this.onPoint(point),
    onChange: (visible) => this.#followView(visible),
  });

  keys = {
    "+": () => this.view.zoom(ZOOM_STEP),
    "=": () => this.view.zoom(ZOOM_STEP),
    "-": () => this.view.zoom(1 / ZOOM_STEP),
    0: () => this.view.fit(),
    "shift+arrowleft": () => this.view.pan(-1, 0),
    "shift+arrowright": () => this.view.pan(1, 0),
    "shift+arrowup": () => this.view.pan(0, -1),
    "shift+arrowdown": () => this.view.pan(0, 1),
  };

  #fitButton = button("⛶", this.keys[0], { "aria-label": say("Show the whole table"), name: "fit" });
  element = el(
    "div", { class: "board", tabindex: 0, role: "application", "aria-label": say("The table") },
    this.#surface,
    el(
      "div", { class: "zoom" },
      button("+", this.keys["+"], { "aria-label": say("Zoom in") }),
      button("−", this.keys["-"], { "aria-label": say("Zoom out") }),
      this.#fitButton,
    ),
  );

  /** @param {Squares} [squares] With them, rulers name the columns and rows. */
  constructor(squares) {
    this.#squares = squares;
    this.#surface.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      this.onTurn();
    });
  }

  /**
   * @param {Table} table Its cards need not be joined.
   * @param {{fresh?: Placement | null, numbers?: Map<string, number> | null, pencilled?: Placement[]}} how
   * Numbers go by a card's `text`. Pencilled cards are deduced, and not yet played.
   */
  show(table, { fresh, numbers, pencilled = [] } = {}) {
    fillByKey(this.#open, table.openCells.map((open) => [`${open.cell} ${open.needed}`, () => openShape(open)]));
    fillByKey(this.#cards, table.cards.map((card, index) => {
      const look = index === 0 ? "start" : card.text === fresh?.text ? "fresh" : "plain";
      const number = numbers?.get(card.text);
      if (pencilled.includes(card)) return [card.text, () => shape("g", { class: "pencilled" }, cardShape(card))];
      return [`${card.text} ${look} ${number}`, () => cardShape(card, { look, number })];
    }));
    fill(this.#marks);
    const covered = table.cards.flatMap(({ cells }) => cells);
    this.view.setBounds(this.#withRulers([...covered, ...table.openCells.map(({ cell }) => cell)]));
  }

  /** @param {Child[]} shapes They lie over the cards until the next call. */
  overlay(shapes) {
    fill(this.#overlay, shapes);
  }

  /**
   * Marks lie on top of everything, so that no card hides them.
   * @param {Cell[]} cells Those that a sentence speaks of. @param {"culprit" | "noted"} kind A fault, or none.
   */
  mark(cells, kind = "culprit") {
    fill(this.#marks, cells.map((cell) => badge([cell], kind, this.#squares?.name(cell))));
    if (cells.length) this.reveal(cells);
  }

  /** @param {Cell[]} cells Brings them into view. */
  reveal(cells) {
    this.view.reveal(this.#withRulers(cells));
  }

  /** @param {Cell[]} cells */
  #withRulers(cells) {
    return around(cells).map((edge, side) => (side < 2 && this.#squares ? edge - RULER_CELLS : edge));
  }

  /** @param {Box} visible The rulers run beside the table, or along the edge of the view if the table goes on. */
  #followView(visible) {
    const [{ bounds, scale, steered }, squares] = [this.view, this.#squares];
    this.#fitButton.hidden = !steered;
    if (!squares) return;
    const size = RULER_PIXELS / scale;
    const [x, y] = [0, 1].map((axis) => Math.max(bounds[axis] + RULER_CELLS - size, visible[axis] + size * 0.7));
    /** @param {number} axis On a small picture only every second or third has room for its name. */
    const lines = (axis) => Array.from({ length: bounds[axis + 2] - bounds[axis] }, (_, n) => bounds[axis + 2] - n - 1)
      .filter((at) => at % Math.ceil(size * 1.4) === 0);
    this.#rulers.setAttribute("font-size", String(size * CELL));
    fill(
      this.#rulers,
      lines(0).map((at) => shape("text", { x: (at + 0.5) * CELL, y: y * CELL }, squares.column(at))),
      lines(1).map((at) => shape("text", { x: x * CELL, y: (at + 0.5) * CELL }, squares.row(at))),
    );
  }
}

/** @param {Cell} cell Shows that a card fits there. */
export function ring([x, y]) {
  const [cx, cy] = [(x + 0.5) * CELL, (y + 0.5) * CELL];
  return shape("circle", { class: "ring", cx, cy, r: CELL / 4, "data-cell": `${x},${y}` });
}

/** @param {Cell[]} cells An outline around them. @param {string} kind Its class. @param {string} sign */
export function badge(cells, kind, sign = "") {
  const [left, top, right, bottom] = around(cells).map((edge) => edge * CELL);
  const outline = shape("rect", { x: left + 2, y: top + 2, width: right - left - 4, height: bottom - top - 4, rx: 8 });
  const text = sign && shape("text", { x: (left + right) / 2, y: (top + bottom) / 2 }, sign);
  return shape("g", { class: `badge ${kind}` }, outline, text);
}

/** @param {Placement} placement A card that is held over the table, not yet placed. */
export const ghost = (placement) => shape("g", { class: "ghost", "data-move": placement.text }, cardShape(placement));

/** @param {Cell[]} cells @returns {Box} */
export function around(cells) {
  const [xs, ys] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
}
