// The rules, the special cards and the controls.

import { CELL, cardFace, cardShape, openShape } from "./art.js";
import { load } from "./bandida-rules.js";
import { dialog, el, shape } from "./dom.js";
import { WORDS, aboutCard } from "./words.js";

const CONTROLS = [
  ["Pick a card", "tap or drag it", "1, 2, 3…"],
  ["Choose a place", "tap a ring, or point at it", "arrows"],
  ["Turn the card", "Turn, or right-click", "R; F flips Bandido"],
  ["Place it", "tap it again, or click", "Enter"],
  ["The map’s cards", "tap them on the table", "arrows, Space"],
  ["Move the table", "drag; pinch or wheel", "Shift+arrows, + - 0"],
  ["Undo, Hint, Pass", "buttons", "U, H, P"],
  ["Can I still win?", "button", "C"],
];

export function showHelp() {
  /** @type {(heading: string, text: string) => HTMLElement} */
  const rule = (heading, text) => el("p", {}, el("b", {}, heading), ` ${text}`);
  const tutorial = el("a", { class: "button primary", href: "#/pack/tutorial/1" }, "Learn it in the tutorial");
  dialog("How to play", el(
    "div", { class: "scrolls help" },
    rule("Close every tunnel.", "A prisoner digs from the grey start card. Arrows mark the open tunnels."),
    el(
      "div", { class: "examples" },
      example([], "Five tunnels are open."),
      example(["W-x 2,0 E"], "A dead end closes one."),
      example(["W-x 2,0 E", "S-S 0,-1 E"], "A loop closes two."),
    ),
    rule("Match.", "A card must continue a tunnel, and match each card it touches: tunnel to tunnel, wall to wall."),
    rule("Take turns.", "You play every hand. After placing a card, a player draws the top card of the pile."),
    rule("If a card fits, you must place one.", "If none does, you put one or more under the pile and draw as many."),
    rule("Par", "is the fewest cards that can win. Any win within the puzzle’s limit counts, and Undo is free."),
    rule("You lose", "at the limit, when a turn ends with the pile empty, or by closing all without a goal card."),
    tutorial,
    el("h3", {}, "Special cards"),
    el("ul", { class: "legend" }, Object.values(WORDS.kinds).map(({ card }) => (
      el("li", {}, cardFace(card), aboutCard(card))
    ))),
    el("h3", {}, "Controls"),
    el("table", {}, [["", "Touch or mouse", "Keys"], ...CONTROLS].map((row, line) => (
      el("tr", {}, row.map((text, column) => el(line && column ? "td" : "th", {}, text)))
    ))),
    el("small", {}, "Bandida is a game by Helvetiq. This page is unofficial and uses none of its art."),
  ));
}

/** @param {string[]} placements Beside the start card. @param {string} caption */
function example(placements, caption) {
  const { table } = load({ hands: [[]], pile: [], table: placements });
  const cards = table.cards.map((card, index) => cardShape(card, { look: index ? "plain" : "start" }));
  const viewBox = [0, -1, 4, 3].map((cells) => cells * CELL).join(" ");
  const picture = shape("svg", { class: "art", viewBox, "aria-hidden": "true" }, table.openCells.map(openShape), cards);
  return el("figure", {}, picture, el("figcaption", {}, caption));
}
