// Pans and zooms an SVG picture of a table, by setting its viewBox. The review page inlines this file, so it has no
// imports. Points are in cells: the middle of cell 0,0 is [0.5, 0.5].

/** @typedef {[number, number]} Point */
/** @typedef {number[]} Box Left, top, right and bottom, in cells. */
/** @typedef {{clientX: number, clientY: number}} Pointer */
/**
 * @typedef {object} PanZoomOptions
 * @property {number} cell The side of a cell, in the units of the picture.
 * @property {boolean} [plainWheel] False leaves the wheel to the page, unless Ctrl is held.
 * @property {(point: Point, byMouse: boolean) => void} [onTap]
 * @property {(point: Point | null) => void} [onPoint] Hears where the mouse hovers.
 * @property {(visible: Box) => void} [onChange]
 */

const CELL_PIXELS = { least: 4, roomy: 40, mostFitted: 84, most: 160 };
const TAP_SLACK = 8; // in pixels
const ELBOW_ROOM = 0.7; // in cells: for a card that sticks out of an open cell
const LEAST_ROOM = 0.1;
const PIXELS_TO_DOUBLE = 350; // of the mouse wheel
const PIXELS_A_LINE = 30;
const TOUCHPAD_GAIN = 4; // a pinch on a touchpad comes as a wheel with Ctrl held, in small steps

export class PanZoom {
  /** Whether the reader has panned or zoomed. Until `fit`, the view is then theirs. */
  steered = false;
  /** Pixels a cell. */
  scale = CELL_PIXELS.roomy;
  /** @type {Box} What `fit` shows. */
  bounds = [-1, -1, 3, 2];

  #svg;
  #options;
  #centre = [1, 0.5];
  #dragged = false;
  /** @type {Map<number, PointerEvent>} */
  #fingers = new Map();

  /** @param {SVGSVGElement} svg @param {PanZoomOptions} options */
  constructor(svg, options) {
    this.#svg = svg;
    this.#options = options;
    svg.addEventListener("pointerdown", (event) => this.#press(event));
    svg.addEventListener("pointermove", (event) => this.#follow(event));
    svg.addEventListener("pointerup", (event) => this.#release(event));
    svg.addEventListener("pointercancel", (event) => this.#fingers.delete(event.pointerId));
    svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    new ResizeObserver(() => (this.steered ? this.#draw() : this.fit())).observe(svg);
  }

  /** @returns {Box} */
  get visible() {
    const { width, height } = this.#svg.getBoundingClientRect();
    const [[x, y], dx, dy] = [this.#centre, width / this.scale / 2, height / this.scale / 2];
    return [x - dx, y - dy, x + dx, y + dy];
  }

  /** @param {Box} box */
  setBounds(box) {
    this.bounds = box;
    if (this.steered) this.#draw();
    else this.fit();
  }

  fit() {
    this.steered = false;
    const roomy = widened(this.bounds, ELBOW_ROOM);
    this.#showAll(this.#scaleFor(roomy) >= CELL_PIXELS.roomy ? roomy : widened(this.bounds, LEAST_ROOM));
  }

  /** @param {Box} box Brings it into view, changing the view as little as may be. */
  reveal(box) {
    const seen = this.visible;
    this.bounds = this.bounds.map((edge, side) => (side < 2 ? Math.min : Math.max)(edge, box[side]));
    /** @param {number} axis */
    const shift = (axis) => Math.min(0, box[axis] - seen[axis]) || Math.max(0, box[axis + 2] - seen[axis + 2]);
    if (!shift(0) && !shift(1)) this.#draw();
    else if (this.steered) this.pan(shift(0), shift(1));
    else this.#showAll(widened(this.bounds, LEAST_ROOM));
  }

  /** @param {Point} point Goes to the middle, and stays there until `fit`. @param {number} leastPixels For a cell. */
  lookAt([x, y], leastPixels) {
    this.scale = Math.max(this.scale, leastPixels);
    this.pan(x - this.#centre[0], y - this.#centre[1]);
  }

  /** @param {Pointer} pointer @returns {Point | null} The point under it, if it is over the picture. */
  pointAt({ clientX, clientY }) {
    const box = this.#svg.getBoundingClientRect();
    if (clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom) return null;
    const [left, top] = this.visible;
    return [left + (clientX - box.left) / this.scale, top + (clientY - box.top) / this.scale];
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.steered = true;
    this.#centre = [this.#centre[0] + dx, this.#centre[1] + dy];
    this.#draw();
  }

  /** @param {number} factor @param {Point | null} fixed The point that stays where it is; by default the middle. */
  zoom(factor, fixed = null) {
    const before = this.scale;
    this.scale = Math.min(CELL_PIXELS.most, Math.max(Math.min(CELL_PIXELS.least, before), before * factor));
    const [dx, dy] = this.#centre.map((at, axis) => ((fixed?.[axis] ?? at) - at) * (1 - before / this.scale));
    this.pan(dx, dy);
  }

  /** @param {Box} box */
  #scaleFor([left, top, right, bottom]) {
    const { width, height } = this.#svg.getBoundingClientRect();
    return Math.min(CELL_PIXELS.mostFitted, width / (right - left), height / (bottom - top)) || this.scale;
  }

  /** @param {Box} box */
  #showAll(box) {
    this.scale = this.#scaleFor(box);
    this.#centre = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
    this.#draw();
  }

  #draw() {
    // The middle of the view stays on the table, so that the table is never lost.
    this.#centre = this.#centre.map((at, axis) => Math.min(this.bounds[axis + 2], Math.max(this.bounds[axis], at)));
    const { visible } = this; // measured first, or the browser would lay out the picture once more
    const [left, top, right, bottom] = visible.map((edge) => edge * this.#options.cell);
    this.#svg.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
    this.#options.onChange?.(visible);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button) return;
    this.#svg.setPointerCapture(event.pointerId);
    this.#fingers.set(event.pointerId, event);
    this.#dragged = this.#fingers.size > 1;
  }

  /** @param {PointerEvent} event One finger or the mouse pans, and two fingers pinch. */
  #follow(event) {
    const last = this.#fingers.get(event.pointerId);
    if (!last) this.#options.onPoint?.(this.pointAt(event));
    if (!last || (!this.#dragged && pixelsApart(event, last) < TAP_SLACK)) return;
    this.#dragged = true;
    this.#fingers.set(event.pointerId, event);
    const pixelsACell = this.scale * this.#fingers.size;
    this.pan((last.clientX - event.clientX) / pixelsACell, (last.clientY - event.clientY) / pixelsACell);
    const other = [...this.#fingers.values()].find((finger) => finger !== event);
    if (!other || !pixelsApart(last, other)) return;
    const between = { clientX: (event.clientX + other.clientX) / 2, clientY: (event.clientY + other.clientY) / 2 };
    this.zoom(pixelsApart(event, other) / pixelsApart(last, other), this.pointAt(between));
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const point = this.pointAt(event);
    const isTap = this.#fingers.delete(event.pointerId) && !this.#dragged;
    if (isTap && point) this.#options.onTap?.(point, event.pointerType === "mouse");
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (this.#options.plainWheel === false && !event.ctrlKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? PIXELS_A_LINE : 1) * (event.ctrlKey ? TOUCHPAD_GAIN : 1);
    this.zoom(2 ** (-pixels / PIXELS_TO_DOUBLE), this.pointAt(event));
  }
}

/** @type {(box: Box, by: number) => Box} */
const widened = (box, by) => box.map((edge, side) => edge + (side < 2 ? -by : by));

/** @type {(one: Pointer, other: Pointer) => number} */
const pixelsApart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
