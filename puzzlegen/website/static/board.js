// The table's picture, which pans and zooms. Points are in cells: the middle of cell 0,0 is [0.5, 0.5].

import { CELL, cardShape, openShape } from "./art.js";
import { button, el, fill, fillByKey, shape } from "./dom.js";

/** @import {Cell, Placement, Table} from "./bandida-rules.js" */
/** @import {Child} from "./dom.js" */
/** @typedef {[number, number]} Point */
/** @typedef {number[]} Box Left, top, right and bottom, in cells. */
/** @typedef {{clientX: number, clientY: number}} Pointer */

const SMALLEST_CELL = 4; // in pixels, as are the next four
const LARGEST_CELL = 160;
const LARGEST_FITTED_CELL = 84;
const ROOMY_CELL = 40;
const TAP_SLACK = 8;
const ELBOW_ROOM = 0.7; // in cells: for a card that sticks out of an open cell
const MARGIN = 0.1;
const ZOOM_STEP = 1.3;
const PIXELS_TO_DOUBLE = 350; // of the mouse wheel
const PIXELS_A_LINE = 30;
const TOUCHPAD_GAIN = 4; // a pinch on a touchpad comes as a wheel with Ctrl held, in small steps

export class Board {
  /** @type {(point: Point, byMouse: boolean) => void} */
  onTap = () => {};
  /** @type {(point: Point | null) => void} */
  onPoint = () => {};
  /** @type {() => void} A right-click. */
  onTurn = () => {};

  #open = shape("g");
  #cards = shape("g");
  #marks = shape("g");
  #overlay = shape("g");
  #layers = shape("g", { transform: `scale(${1 / CELL})` }, this.#open, this.#cards, this.#marks, this.#overlay);
  #surface = shape("svg", { class: "surface art" }, this.#layers);
  #fitButton = button("Fit", () => this.fit(), { "aria-label": "Show the whole table", title: "Show it all (0)" });
  /** @type {Box} */
  #frame = [-1, -1, 3, 2];
  #centre = [1, 0.5];
  #scale = CELL;
  #steered = false; // the player has panned or zoomed, so the view is theirs
  #dragged = false;
  /** @type {Map<number, PointerEvent>} */
  #fingers = new Map();

  element = el(
    "div", { class: "board", tabindex: 0, role: "application", "aria-label": "The table" },
    this.#surface,
    el(
      "div", { class: "zoom" },
      button("+", () => this.#zoom(ZOOM_STEP), { "aria-label": "Zoom in", title: "Zoom in (+)" }),
      button("−", () => this.#zoom(1 / ZOOM_STEP), { "aria-label": "Zoom out", title: "Zoom out (-)" }),
      this.#fitButton,
    ),
  );

  keys = {
    "+": () => this.#zoom(ZOOM_STEP),
    "=": () => this.#zoom(ZOOM_STEP),
    "-": () => this.#zoom(1 / ZOOM_STEP),
    0: () => this.fit(),
    "shift+arrowleft": () => this.#pan(-1, 0),
    "shift+arrowright": () => this.#pan(1, 0),
    "shift+arrowup": () => this.#pan(0, -1),
    "shift+arrowdown": () => this.#pan(0, 1),
  };

  constructor() {
    const surface = this.#surface;
    surface.addEventListener("pointerdown", (event) => this.#press(event));
    surface.addEventListener("pointermove", (event) => this.#follow(event));
    surface.addEventListener("pointerup", (event) => this.#release(event));
    surface.addEventListener("pointercancel", (event) => this.#fingers.delete(event.pointerId));
    surface.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    surface.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      this.onTurn();
    });
    new ResizeObserver(() => (this.#steered ? this.#draw() : this.fit())).observe(this.element);
  }

  /**
   * @param {Table} table Its cards need not be joined.
   * @param {{fresh?: Placement | null, numbers?: Map<string, number> | null}} how Numbers go by a card's `text`.
   */
  show(table, { fresh, numbers } = {}) {
    fillByKey(this.#open, table.openCells.map((open) => [`${open.cell} ${open.needed}`, () => openShape(open)]));
    fillByKey(this.#cards, table.cards.map((card, index) => {
      const look = index === 0 ? "start" : card.text === fresh?.text ? "fresh" : "plain";
      const number = numbers?.get(card.text);
      return [`${card.text} ${look} ${number}`, () => cardShape(card, { look, number })];
    }));
    fill(this.#marks);
    this.#frame = around([...table.cards.flatMap(({ cells }) => cells), ...table.openCells.map(({ cell }) => cell)]);
    if (!this.#steered) this.fit();
  }

  /** @param {Child[]} shapes They lie over the cards until the next call. */
  overlay(shapes) {
    fill(this.#overlay, shapes);
  }

  /** @param {Cell[]} cells Those that a sentence speaks of. @param {"culprit" | "noted"} kind A fault, or none. */
  mark(cells, kind = "culprit") {
    fill(this.#marks, cells.map((cell) => badge([cell], kind)));
    if (cells.length) this.reveal(cells);
  }

  fit() {
    this.#steered = false;
    const roomy = widened(this.#frame, ELBOW_ROOM);
    this.#frameBox(this.#scaleFor(roomy) >= ROOMY_CELL ? roomy : widened(this.#frame, MARGIN));
  }

  /** @param {Cell[]} cells Brings them into view, changing it as little as may be. */
  reveal(cells) {
    const [wanted, seen] = [around(cells), this.#visible()];
    if (wanted.every((edge, side) => (side < 2 ? edge >= seen[side] : edge <= seen[side]))) return;
    if (!this.#steered) {
      this.#frame = this.#frame.map((edge, side) => (side < 2 ? Math.min : Math.max)(edge, wanted[side]));
      this.#frameBox(widened(this.#frame, MARGIN));
      return;
    }
    /** @param {number} axis */
    const shift = (axis) => Math.min(0, wanted[axis] - seen[axis]) || Math.max(0, wanted[axis + 2] - seen[axis + 2]);
    this.#pan(shift(0), shift(1));
  }

  /** @param {Cell} cell Goes to the middle, and stays there until `fit`. @param {number} leastPixels For a cell. */
  lookAt([x, y], leastPixels) {
    this.#scale = Math.max(this.#scale, leastPixels);
    this.#pan(x + 0.5 - this.#centre[0], y + 0.5 - this.#centre[1]);
  }

  /** @param {Pointer} pointer @returns {Point | null} The point under it, if it is over the table. */
  pointAt({ clientX, clientY }) {
    const box = this.#surface.getBoundingClientRect();
    if (clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom) return null;
    const [left, top] = this.#visible();
    return [left + (clientX - box.left) / this.#scale, top + (clientY - box.top) / this.#scale];
  }

  /** @param {number} dx @param {number} dy */
  #pan(dx, dy) {
    this.#steered = true;
    this.#centre = [this.#centre[0] + dx, this.#centre[1] + dy];
    this.#draw();
  }

  /** @param {number} factor @param {Point | null} fixed The point that stays where it is; by default the middle. */
  #zoom(factor, fixed = null) {
    const before = this.#scale;
    this.#scale = Math.min(LARGEST_CELL, Math.max(Math.min(SMALLEST_CELL, before), before * factor));
    const [dx, dy] = this.#centre.map((at, axis) => ((fixed?.[axis] ?? at) - at) * (1 - before / this.#scale));
    this.#pan(dx, dy);
  }

  /** @param {Box} box */
  #scaleFor([left, top, right, bottom]) {
    const { width, height } = this.#surface.getBoundingClientRect();
    return Math.min(LARGEST_FITTED_CELL, width / (right - left), height / (bottom - top)) || this.#scale;
  }

  /** @param {Box} box */
  #frameBox(box) {
    this.#scale = this.#scaleFor(box);
    this.#centre = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
    this.#draw();
  }

  /** @returns {Box} */
  #visible() {
    const { width, height } = this.#surface.getBoundingClientRect();
    const [[x, y], dx, dy] = [this.#centre, width / this.#scale / 2, height / this.#scale / 2];
    return [x - dx, y - dy, x + dx, y + dy];
  }

  #draw() {
    // The middle of the view stays on the table, so that the table is never lost.
    this.#centre = this.#centre.map((at, axis) => Math.min(this.#frame[axis + 2], Math.max(this.#frame[axis], at)));
    const [left, top, right, bottom] = this.#visible();
    this.#surface.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
    this.#fitButton.hidden = !this.#steered;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button) return;
    this.#surface.setPointerCapture(event.pointerId);
    this.#fingers.set(event.pointerId, event);
    this.#dragged = this.#fingers.size > 1;
  }

  /** @param {PointerEvent} event One finger or the mouse pans, and two fingers pinch. */
  #follow(event) {
    const last = this.#fingers.get(event.pointerId);
    if (!last) this.onPoint(this.pointAt(event));
    if (!last || (!this.#dragged && apart(event, last) < TAP_SLACK)) return;
    this.#dragged = true;
    this.#fingers.set(event.pointerId, event);
    const pixelsACell = this.#scale * this.#fingers.size;
    this.#pan((last.clientX - event.clientX) / pixelsACell, (last.clientY - event.clientY) / pixelsACell);
    const other = [...this.#fingers.values()].find((finger) => finger !== event);
    if (!other || !apart(last, other)) return;
    const between = { clientX: (event.clientX + other.clientX) / 2, clientY: (event.clientY + other.clientY) / 2 };
    this.#zoom(apart(event, other) / apart(last, other), this.pointAt(between));
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const point = this.pointAt(event);
    const tapped = this.#fingers.delete(event.pointerId) && !this.#dragged;
    if (tapped && point) this.onTap(point, event.pointerType === "mouse");
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? PIXELS_A_LINE : 1) * (event.ctrlKey ? TOUCHPAD_GAIN : 1);
    this.#zoom(2 ** (-pixels / PIXELS_TO_DOUBLE), this.pointAt(event));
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
function around(cells) {
  const [xs, ys] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
}

/** @type {(box: Box, by: number) => Box} */
const widened = (box, by) => box.map((edge, side) => edge + (side < 2 ? -by : by));

/** @type {(one: Pointer, other: Pointer) => number} */
const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
