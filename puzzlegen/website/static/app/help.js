// The rules, the special cards and the controls.

import { load } from "../bandida-rules.js";
import { dialog } from "../common/dialogs.js";
import { el, shape } from "../common/dom.js";
import { WORDS, say } from "../common/words.js";
import { CELL, cardFace, cardShape, openShape } from "../table/art.js";

export function showHelp() {
  const rules = [
    say("A card must continue a tunnel, and match each card that it touches: tunnel to tunnel, wall to wall."),
    say("You play every hand in turn. After placing a card, a player draws the top card of the pile."),
    say("If a card fits, you must place one. If none does, you put one or more under the pile and draw as many."),
    say("Par is the fewest cards that can win. Any win within the puzzle’s limit counts, and Undo is free."),
    say("You lose at the limit, when a turn ends with the pile empty, or by closing all without a goal card."),
  ];
  const shortcuts = [
    [say("Pick a card"), "1 2 3"],
    [say("Choose a ring, or a card on the table"), "← →"],
    [say("Turn"), "R"],
    [say("Flip"), "F"],
    [say("Mark a card to remove"), say("Space")],
    [say("Place"), "↵"],
    [say("Pass"), "P"],
    [`${say("Undo")}, ${say("Redo")}`, "U Y"],
    [say("Hint"), "H"],
    [say("Can I still win?"), "C"],
    [say("Move and zoom the table"), "⇧← ⇧→ + - 0"],
  ];
  const legend = Object.values(WORDS.kinds).map(({ card, about }) => el("li", {}, cardFace(card), about));
  dialog(say("How to play"), el(
    "div", { class: "scrolls help" },
    el("p", {}, say("A prisoner digs from the grey start card. Close every tunnel. Arrows mark the open ones.")),
    el(
      "div", { class: "examples" },
      example([], say("Five tunnels are open.")),
      example(["W-x 2,0 E"], say("A dead end closes one.")),
      example(["W-x 2,0 E", "S-S 0,-1 E"], say("A loop closes two.")),
    ),
    rules.map((rule) => el("p", {}, rule)),
    el("a", { class: "button primary", href: "#/pack/tutorial/1" }, say("New here? Start with the tutorial")),
    el("h3", {}, say("Special cards")),
    el("ul", { class: "legend" }, legend),
    el("h3", {}, say("Keyboard")),
    el("table", {}, shortcuts.map(([action, keys]) => (
      el("tr", {}, el("th", { scope: "row" }, action), el("td", {}, keys.split(" ").map((key) => el("kbd", {}, key))))
    ))),
    el("small", {}, say("Bandida is a game by Helvetiq. This page is unofficial and uses none of its art.")),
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
