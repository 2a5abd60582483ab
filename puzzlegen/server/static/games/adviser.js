// Advice from the solver of `bandida play`.

import { fileText } from "../app/catalogue.js";
import { Refusal } from "../common/requests.js";
import { adviceAfterLoss, adviceAlong } from "../game/advice.js";
import { ask } from "../host/api.js";

/** @import {Puzzle} from "../app/catalogue.js" */
/** @import {Adviser} from "../game/advice.js" */

/** @param {Puzzle} puzzle @returns {Adviser} */
export function solverAdviser(puzzle) {
  /** @type {string[]} The last hint's win, from the opening. Hints along different wins might lead in circles. */
  let lastWin = [];
  return {
    async advise(moves, fair, patience) {
      const found = await ask("hint", { text: fileText(puzzle, moves), fair, line: lastWin }, patience);
      const { answer, verdict, win, hint, winnable_after: count, cause } = found;
      if (answer) return found;
      if (verdict === "solvable") {
        lastWin = [...moves, ...win];
        return { ...adviceAlong(win), hint };
      }
      if (cause) return adviceAfterLoss(count, moves.length, cause);
      return { verdict, answer: "No, this cannot be won any more.", winnableAfter: count ?? undefined };
    },

    solution(moves, patience) {
      const sought = () => ask("solution", { text: fileText(puzzle, moves) }, patience);
      if (puzzle.file.par === undefined) return sought();
      // A file may claim a par that it cannot keep, and then there is nothing to explain.
      return ask("explain", { text: fileText(puzzle, []) }, patience).catch((error) => {
        if (error instanceof Refusal) return sought();
        throw error;
      });
    },
  };
}
