// What the two advisers share. A static site has the proven one, and `bandida play` asks its solver.

import { parseMove } from "./bandida-rules.js";
import { counted } from "./dom.js";

/** @import {Patience} from "./api.js" */
/** @import {Cell, Game} from "./bandida-rules.js" */
/** @typedef {{move: string, why: string, cells: string[], cause?: string}} Remark `why` calls `cells` marked. */
/** @typedef {{idea: string, hint: string, steps: (Remark & {traps: Remark[]})[]}} Explanation As `bandida explain`. */
/**
 * @typedef {object} Advice
 * @property {"solvable" | "unsolvable" | "unknown"} verdict
 * @property {string} answer To "Can I still win?". It gives no move away.
 * @property {string | null} [move] Unless the verdict is "solvable", it is only a guess.
 * @property {string} [why] The part of the answer that gives the cause of a loss.
 * @property {string[]} [cells] Those that the answer calls marked.
 * @property {number} [winnableAfter] After so many of the moves a win was still proven.
 */
/**
 * @typedef {object} Win
 * @property {string[] | null} line From the first move of the game.
 * @property {number} first How many of those moves are the player's own.
 * @property {string} answer
 * @property {Explanation | null} [explanation]
 * @property {(Partial<Omit<Game, "table">> & {start: number, table: string[]})[]} [positions] Along the line.
 */
/**
 * @typedef {object} Adviser
 * @property {(moves: string[], game: Game, fair: boolean, patience: Patience) => Promise<Advice>} advise
 * With `fair` it does not look at a pile that is face down.
 * @property {(patience: Patience) => Promise<Explanation | null>} explanation
 * @property {(moves: string[], patience: Patience) => Promise<Win>} solution
 */

/** @param {string[]} line A win from where the game stands. @returns {Advice} */
export function adviceAlong(line) {
  const cards = line.filter((move) => parseMove(move).kind === "place").length;
  const answer = `Yes, this can still be won, with ${counted(cards, "more card")}.`;
  return { verdict: "solvable", answer, move: line[0] };
}

/** @param {string[]} names Such as "2,-1". */
export const cellsNamed = (names = []) => names.map((name) => /** @type {Cell} */ (name.split(",").map(Number)));

/** @param {string} text A move. The words for each press of Hint; the last go with the whole move. */
export function hintSteps(text) {
  const move = parseMove(text);
  switch (move.kind) {
    case "place":
      return ["Play the marked card. Ask again to see where.", "Place it where it is shown."];
    case "remove":
      if (move.cells.length === 1) return ["Remove the marked card."];
      return ["Remove the marked card. Ask again for the others.", "Remove the marked cards."];
    case "exchange":
      if (move.cards.length === 1) return ["Exchange only the marked card."];
      return ["Exchange the marked card first. Ask again for the others.", "Exchange these, in this order."];
    case "discard":
      return ["Discard the marked card."];
    default:
      return ["Pass."];
  }
}
