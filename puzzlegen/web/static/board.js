// The table's picture, which pans and zooms. Points are in cells: the middle of cell 0,0 is [0.5, 0.5].

import { $, fill, picture, shape } from "./dom.js";

const SMALLEST_CELL = 4; // in pixels, as are the next four
const LARGEST_CELL = 160;
const LARGEST_FITTED_CELL = 84;
const ROOMY_CELL = 44;
const TAP_SLACK = 8;

const surface = $("surface");
const fingers = new Map();
let unit = 60; // a cell, in the picture's own units
let frame = [-1, -1, 3, 2]; // left, top, right, bottom
let centre = [1, 0.5];
let scale = 60;
let steered = false; // the player has panned or zoomed, so the view is theirs
let dragged = false;

/** What the controls want to hear. */
export const listeners = { point() {}, tap() {}, turn() {} };

export function showTable(table) {
  unit = table.cell;
  const [x, y, width, height] = table.frame;
  frame = [x, y, x + width, y + height].map((edge) => edge / unit);
  const svg = picture(table.svg);
  svg.setAttribute("x", x);
  svg.setAttribute("y", y);
  fill($("table"), svg);
  for (const layer of ["table", "marks", "overlay"]) $(layer).setAttribute("transform", `scale(${1 / unit})`);
  markCells([]);
  if (!steered) fit();
}

export function fit() {
  steered = false;
  // Where there is room, leave enough for a card that sticks out of an open cell.
  const roomy = frame.map((edge, side) => edge + (side < 2 ? -0.7 : 0.7));
  lookAt(scaleFor(roomy) >= ROOMY_CELL ? roomy : frame);
}

/** Brings these cells into view, changing it as little as may be. */
export function reveal(cells) {
  const wanted = around(cells);
  const seen = visible();
  if (wanted.every((edge, side) => (side < 2 ? edge >= seen[side] : edge <= seen[side]))) return;
  if (!steered) return lookAt(frame.map((edge, side) => (side < 2 ? Math.min : Math.max)(edge, wanted[side])));
  const shift = (axis) => Math.min(0, wanted[axis] - seen[axis]) || Math.max(0, wanted[axis + 2] - seen[axis + 2]);
  pan(shift(0), shift(1));
}

export function pan(dx, dy) {
  steered = true;
  centre = [centre[0] + dx, centre[1] + dy];
  draw();
}

export function zoom(factor, fixed = centre) {
  const before = scale;
  scale = Math.min(LARGEST_CELL, Math.max(Math.min(SMALLEST_CELL, scale), scale * factor));
  pan(...[0, 1].map((axis) => (fixed[axis] - centre[axis]) * (1 - before / scale)));
}

/** The point of the table under a pointer, or null if it is not over the table. */
export function pointAt({ clientX, clientY }) {
  const box = surface.getBoundingClientRect();
  if (clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom) return null;
  const [left, top] = visible();
  return [left + (clientX - box.left) / scale, top + (clientY - box.top) / scale];
}

export const showOverlay = (shapes) => fill($("overlay"), shapes);

/** Marks the cells that a verdict speaks of. */
export function markCells(cells) {
  fill($("marks"), cells.map((cell) => badge([cell], "culprit", "!")));
  if (cells.length) reveal(cells);
}

export function ring([x, y]) {
  return shape("circle", { class: "ring", cx: (x + 0.5) * unit, cy: (y + 0.5) * unit, r: 0.22 * unit, "data-cell": [x, y] });
}

/** An outline around cells, with a sign in its middle. */
export function badge(cells, kind, sign = "") {
  const [left, top, right, bottom] = around(cells).map((edge) => edge * unit);
  const outline = shape("rect", { x: left + 1, y: top + 1, width: right - left - 2, height: bottom - top - 2, rx: 8 });
  return shape("g", { class: kind }, outline, shape("text", { x: (left + right) / 2, y: (top + bottom) / 2 }, sign));
}

/** A card that is held over the table, not yet placed. */
export function ghost(placement, svg) {
  const [left, top] = around(placement.cells);
  const face = picture(svg);
  face.setAttribute("x", left * unit);
  face.setAttribute("y", top * unit);
  return shape("g", { id: "ghost", "data-move": placement.move }, face);
}

function around(cells) {
  const [xs, ys] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
}

function scaleFor([left, top, right, bottom]) {
  const { width, height } = surface.getBoundingClientRect();
  return Math.min(LARGEST_FITTED_CELL, width / (right - left), height / (bottom - top)) || scale;
}

function lookAt(box) {
  scale = scaleFor(box);
  centre = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
  draw();
}

function visible() {
  const { width, height } = surface.getBoundingClientRect();
  const [dx, dy] = [width / scale / 2, height / scale / 2];
  return [centre[0] - dx, centre[1] - dy, centre[0] + dx, centre[1] + dy];
}

function draw() {
  centre = centre.map((at, axis) => Math.min(frame[axis + 2], Math.max(frame[axis], at))); // never lose the table
  const [left, top, right, bottom] = visible();
  surface.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
  $("zoom-fit").hidden = !steered;
}

const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

surface.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  surface.setPointerCapture(event.pointerId);
  fingers.set(event.pointerId, event);
  dragged = fingers.size > 1;
});

surface.addEventListener("pointermove", (event) => {
  const last = fingers.get(event.pointerId);
  if (!last) return listeners.point(pointAt(event));
  if (!dragged && apart(event, last) < TAP_SLACK) return;
  dragged = true;
  fingers.set(event.pointerId, event);
  const other = [...fingers.values()].find((finger) => finger !== event);
  pan((last.clientX - event.clientX) / scale / fingers.size, (last.clientY - event.clientY) / scale / fingers.size);
  if (other && apart(last, other)) {
    const between = { clientX: (event.clientX + other.clientX) / 2, clientY: (event.clientY + other.clientY) / 2 };
    zoom(apart(event, other) / apart(last, other), pointAt(between) ?? centre);
  }
});

surface.addEventListener("pointerup", (event) => {
  const point = pointAt(event);
  if (fingers.delete(event.pointerId) && !dragged && point) listeners.tap(point, event.pointerType === "mouse");
});

surface.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));

surface.addEventListener("contextmenu", (event) => {
  event.preventDefault();
  listeners.turn();
});

surface.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1); // a touchpad's pinch sets ctrlKey
  zoom(Math.exp(-pixels / 500), pointAt(event) ?? centre);
}, { passive: false });

$("zoom-in").onclick = () => zoom(1.3);
$("zoom-out").onclick = () => zoom(1 / 1.3);
$("zoom-fit").onclick = fit;
new ResizeObserver(() => (steered ? draw() : fit())).observe($("board"));
