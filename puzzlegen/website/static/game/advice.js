// What the two advisers share. A static site reads what its build has proven, and `bandida play` asks its solver.

import { parseMove } from "../bandida-rules.js";
import { say, sayCount } from "../common/words.js";

/** @import {Cell} from "../bandida-rules.js" */
/** @import {Patience} from "../common/requests.js" */
/** @import {Sentence} from "../table/art.js" */
/** @typedef {{why: Sentence, cells: string[]}} Remark A sentence, and the cells to mark while it is read. */
/** @typedef {Remark & {place: string | null, removed: string[]}} Deduction A card that it lays, or takes off. */
/**
 * @typedef {object} Explanation As `bandida explain` gives it.
 * @property {Sentence} idea
 * @property {{complete: boolean, steps: Deduction[]}} [deduction] How to find the final table.
 * @property {(Remark & {move: string, traps: (Remark & {move: string})[]})[]} steps The order of play.
 */
/** @typedef {Remark & {look: Sentence, pencilled: string[]}} Hint `pencilled`: deduced, but not to be played yet. */
/**
 * @typedef {object} Advice
 * @property {"solvable" | "unsolvable" | "unknown"} verdict
 * @property {Sentence} answer To "Can I still win?". It gives no move away.
 * @property {string | null} [move] Unless the verdict is "solvable", it is only a guess.
 * @property {Hint | null} [hint] The reasoning that leads to the move.
 * @property {Sentence} [why] The cause of a loss, on the table as it was straight after the move that lost.
 * @property {string[]} [cells] Those that the answer or the cause speaks of.
 * @property {number} [winnableAfter] After so many of the moves a win was still proven.
 */
/**
 * @typedef {object} Win
 * @property {string[] | null} line From the first move of the game.
 * @property {number} first How many of those moves are the player's own.
 * @property {string} answer
 * @property {Explanation | null} [explanation]
 */
/**
 * @typedef {object} Adviser
 * @property {(moves: string[], fair: boolean, patience: Patience) => Promise<Advice>} advise
 * With `fair` it does not look at a pile that is face down.
 * @property {(moves: string[], patience: Patience) => Promise<Win>} solution
 */

/** @param {string[]} line A win from where the game stands. @returns {Advice} */
export function adviceAlong(line) {
  const cards = line.filter((move) => parseMove(move).kind === "place").length;
  const answer = sayCount("Yes, with {count} more card.", "Yes, with {count} more cards.", cards);
  return { verdict: "solvable", answer, move: line[0] };
}

/** @type {(count: number, played: number, cause?: Remark | null) => Advice} The move after the first `count` lost. */
export function adviceAfterLoss(count, played, cause) {
  const earlier = [
    say("No. Move {number} lost the game.", { number: count + 1 }),
    cause ? say("Here is why, as the table stood then.") : "",
  ];
  const answer = count + 1 === played ? say("No. Your last move lost the game.") : earlier.join(" ").trim();
  return { verdict: "unsolvable", answer, ...cause, winnableAfter: count };
}

/** @param {string[]} names Such as "2,-1". */
export const cellsNamed = (names = []) => names.map((name) => /** @type {Cell} */ (name.split(",").map(Number)));

/** @param {string} move What to do, once the move has been entered for the player. */
export const instruction = (move) => ({
  place: say("Place the card where it is shown."),
  remove: say("Remove what is marked on the table."),
  exchange: say("Exchange what is marked in the hand."),
  discard: say("Discard the marked card."),
  pass: say("Pass this turn."),
})[parseMove(move).kind];
