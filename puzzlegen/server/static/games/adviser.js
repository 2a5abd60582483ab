// Advice from the solver of `bandida play`.

import { fileText } from "../app/catalogue.js";
import { ask } from "../host/api.js";

/** @import {Puzzle} from "../app/catalogue.js" */
/** @import {Adviser} from "../game/advice.js" */

/** @implements {Adviser} */
export class SolverAdviser {
  #puzzle;
  /** @type {string[]} The win of the last hint. Hints that each followed another win might lead in circles. */
  #lastWin = [];

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.#puzzle = puzzle;
  }

  /** @type {Adviser["advise"]} */
  async advise(moves, _, fair, patience) {
    const line = this.#lastWin.slice(moves.length);
    const found = await ask("hint", { text: fileText(this.#puzzle, moves), fair, line }, patience);
    this.#lastWin = [...moves, ...found.win ?? []];
    return found;
  }

  /** @type {Adviser["solution"]} */
  solution(moves, patience) {
    return ask("solution", { text: fileText(this.#puzzle, moves) }, patience);
  }
}
