// Advice from the solver of `bandida play`.

import { fileText } from "../app/catalogue.js";
import { Refusal } from "../common/requests.js";
import { adviceAfterLoss, adviceAlong } from "../game/advice.js";
import { ask } from "../host/api.js";

/** @import {Puzzle} from "../app/catalogue.js" */
/** @import {Adviser} from "../game/advice.js" */

/** @implements {Adviser} */
export class SolverAdviser {
  #puzzle;
  /** @type {string[]} The last hint's win, from the opening. Hints along different wins might lead in circles. */
  #lastWin = [];

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.#puzzle = puzzle;
  }

  /** @type {Adviser["advise"]} */
  async advise(moves, _, fair, patience) {
    const found = await ask("hint", { text: fileText(this.#puzzle, moves), fair, line: this.#lastWin }, patience);
    const { answer, verdict, win, hint, winnable_after: count, cause } = found;
    if (answer) return found;
    if (verdict === "solvable") {
      this.#lastWin = [...moves, ...win];
      return { ...adviceAlong(win), hint };
    }
    if (cause) return adviceAfterLoss(count, moves.length, cause);
    return { verdict, answer: "No, this cannot be won any more.", winnableAfter: count ?? undefined };
  }

  /** @type {Adviser["solution"]} A file may claim a par that it cannot keep, and then there is nothing to explain. */
  async solution(moves, patience) {
    const sought = () => ask("solution", { text: fileText(this.#puzzle, moves) }, patience);
    if (this.#puzzle.file.par === undefined) return sought();
    return ask("explain", { text: fileText(this.#puzzle, []) }, patience).catch((error) => {
      if (error instanceof Refusal) return sought();
      throw error;
    });
  }
}
