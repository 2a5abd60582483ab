// Cells, cards and moves in words: squares such as C4, and what a screen reader says in place of a picture.

import { kindOf, parseMove, poses } from "../bandida-rules.js";
import { WORDS, listed, say } from "../common/words.js";

/** @import {Cell, Game, Placement, Table} from "../bandida-rules.js" */

const ROOM = 3; // the grid reaches so many squares beyond each open cell

/** The names of the cells, by the rule of solver/words/squares.py, so that they agree with every sentence. */
export class Squares {
  /** @param {Table} opening The table before the first move. */
  constructor({ cards, openCells }) {
    const cells = [...cards.flatMap((card) => card.cells), ...openCells.map(({ cell }) => cell.map((at) => at - ROOM))];
    this.left = Math.min(...cells.map(([x]) => x));
    this.top = Math.min(...cells.map(([, y]) => y));
  }

  /** @param {Cell} cell */
  name([x, y]) {
    return this.column(x) + this.row(y);
  }

  /** @param {number} x */
  column(x) {
    return x >= this.left ? letters(x - this.left) : `-${letters(this.left - x - 1)}`;
  }

  /** @param {number} y */
  row(y) {
    return String(y - this.top + 1);
  }
}

/** @type {(at: number) => string} A to Z, and then AA, AB and so on. */
export const letters = (at) => (at < 26 ? "" : letters(Math.floor(at / 26) - 1)) + String.fromCharCode(65 + at % 26);

/** @param {number} mouths */
function sides(mouths) {
  const names = [say("north"), say("east"), say("south"), say("west")].filter((_, side) => mouths >> side & 1);
  return names.length ? listed(names) : say("dead end");
}

/** @param {string} card The name of a special card, as a sentence of its own. */
const kindWords = (card) => (WORDS.kinds[kindOf(card)] ? `${WORDS.kinds[kindOf(card)].name}. ` : "");

/** @param {string} face A card, or one side of Bandido's card. */
export function cardWords(face) {
  const lying = poses(face, [0, 0]).filter((pose) => pose.direction === 1);
  const [first, second] = (lying.find((pose) => pose.face === face) ?? lying[0]).mouths.map(sides);
  return kindWords(face) + say("Left half: {first}. Right half: {second}.", { first, second });
}

/** @param {Placement} placement @param {Squares} squares */
export function placementWords({ card, cells, mouths }, squares) {
  const halves = cells.map((cell, half) => `${squares.name(cell)} (${sides(mouths[half])})`);
  return kindWords(card) + say("A card on {squares}.", { squares: listed(halves) });
}

/** @param {Table["openCells"][number]} open @param {Squares} squares */
export function openWords({ cell, needed, touching }, squares) {
  const walls = touching & ~needed ? ` ${say("Walls: {sides}.", { sides: sides(touching & ~needed) })}` : "";
  return say("{square} is open. Tunnels: {sides}.", { square: squares.name(cell), sides: sides(needed) }) + walls;
}

/** @param {Game} before @param {string} text The move that was made there. @param {Squares} squares */
export function moveWords(before, text, squares) {
  const [move, player] = [parseMove(text), before.mover + 1];
  switch (move.kind) {
    case "place":
      return `${say("Player {player} has placed a card.", { player })} ${placementWords(move, squares)}`;
    case "remove": {
      const names = listed(move.cells.map((cell) => squares.name(cell)));
      return say("Player {player} has removed the cards on {squares}.", { player, squares: names });
    }
    case "exchange":
      return say("Player {player} has exchanged.", { player });
    case "discard":
      return say("Player {player} has discarded.", { player });
    default:
      return say("Player {player} has passed.", { player });
  }
}
