// Cards as pictures. Every stroke comes from the Python renderer, by way of art.json. This puts them together.

import { kindOf } from "../bandida-rules.js";
import { el, shape } from "../common/dom.js";
import { getInTheEnd } from "../common/requests.js";
import { aboutCard, say } from "../common/words.js";
import { cardWords } from "./spoken.js";

/** @import {Cell, Placement} from "../bandida-rules.js" */
/** @typedef {string | (string | {card: string})[]} Sentence Text, or the parts of one that speaks of cards. */

/**
 * @type {{cell: number, bodies: Record<string, string>, halves: Record<string, string>[],
 *   icons: Record<string, string>, open: Record<string, string>}} See puzzlegen/website/art.py.
 */
let ART;

/** The side of a cell, in the units of the pictures. */
export let CELL = NaN;

/** The page waits for this before anything is drawn. */
export async function loadArt() {
  ART = await getInTheEnd(new URL("../art.json", import.meta.url).href);
  CELL = ART.cell;
}

/** @type {Map<string, Node>} */
const built = new Map();

/** @param {string} name @param {() => Node} build Copying a picture is much quicker than building it again. */
function copyOf(name, build) {
  const known = built.get(name) ?? build();
  built.set(name, known);
  return known.cloneNode(true);
}

/** @param {string} svg One element from art.json: the project's own markup, with nobody's text in it. */
const part = (svg) => copyOf(svg, () => Object.assign(shape("g"), { innerHTML: svg }).children[0]);

/** @type {(x: number, y: number) => string} From the top left corner of cell 0,0 to this point, in cells. */
const moveTo = (x, y) => `translate(${x * CELL} ${y * CELL})`;

/**
 * A card where it lies. Its icon and its number stay upright.
 * @param {Pick<Placement, "face" | "cells" | "direction">} placement
 * @param {{look?: "plain" | "start" | "fresh", number?: number}} how
 */
export function cardShape({ face, cells: [first, second], direction }, { look = "plain", number } = {}) {
  const halves = face.split(":")[0].split("-");
  const turn = `${moveTo(...first)} rotate(${90 * (direction - 1)} ${CELL / 2} ${CELL / 2})`;
  const body = shape("g", { class: "body" }, part(ART.bodies[look]));
  const tunnels = halves.map((name, half) => part(ART.halves[half][name]));
  const icon = ART.icons[look === "start" ? look : kindOf(face)];
  /** @type {(cell: Cell, other?: Cell) => string} */
  const between = (cell, other = cell) => moveTo((cell[0] + other[0] + 1) / 2, (cell[1] + other[1] + 1) / 2);
  return shape(
    "g", { class: "card" },
    shape("g", { transform: turn }, body, tunnels),
    icon && shape("g", { transform: between(second, halves[1] === "x" ? second : first) }, part(icon)),
    number !== undefined && shape(
      "g", { class: "number", transform: between(first, icon ? first : second) },
      shape("circle", { r: CELL / 5 }), shape("text", {}, number),
    ),
  );
}

/** @param {{cell: Cell, needed: number}} open An empty cell, with an arrow for each tunnel that runs into it. */
export const openShape = ({ cell, needed }) => shape("g", { transform: moveTo(...cell) }, part(ART.open[needed]));

/** @param {string} name A card or one side of Bandido's card, lying as it is written; "?" is face down. */
export function cardFace(name) {
  if (name === "?") return el("span", { class: "face back", role: "img", "aria-label": say("Unknown card") }, "?");
  return copyOf(name, () => el(
    "span",
    { class: "face", role: "img", "data-face": name, "aria-label": cardWords(name), title: aboutCard(name) || null },
    shape(
      "svg", { class: "art", "aria-hidden": "true", viewBox: `0 0 ${2 * CELL} ${CELL}` },
      cardShape({ face: name, cells: [[0, 0], [1, 0]], direction: 1 }),
    ),
  ));
}

/** @param {Sentence} sentence Its text, with a picture for each card. */
export function pictured(sentence) {
  return [sentence].flat().map((piece) => (typeof piece === "string" ? piece : cardFace(piece.card)));
}
