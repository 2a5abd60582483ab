// Advice from the solver of `bandida play`.

import { adviceAlong } from "./advice.js";
import { Refusal, ask } from "./api.js";
import { load } from "./bandida-rules.js";
import { fileText } from "./catalogue.js";

/** @import {Adviser, Explanation} from "./advice.js" */
/** @import {Patience} from "./api.js" */
/** @import {Game} from "./bandida-rules.js" */
/** @import {Puzzle} from "./catalogue.js" */

/** @implements {Adviser} */
export class SolverAdviser {
  #puzzle;
  /** @type {string[]} The challenge's own solution, if it is one. */
  #solution = [];
  /** @type {string[]} The win of the last hint. Hints that each followed another win might lead in circles. */
  #lastWin = [];
  /** @type {Explanation | null} */
  #explanation = null;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    const { file } = puzzle;
    this.#puzzle = puzzle;
    const claimed = (file.par !== undefined && file.solution) || [];
    if (wins(load({ ...file, moves: [] }), claimed)) this.#solution = claimed;
  }

  /** @type {Adviser["advise"]} A player who can still follow a known win does not wait for the solver. */
  async advise(moves, game, fair, patience) {
    const known = [this.#solution, this.#lastWin].map((line) => line.slice(moves.length));
    const line = !this.#puzzle.file.face_down && known.find((rest) => wins(game, rest));
    if (line) return adviceAlong(line);
    const found = await ask("hint", { text: fileText(this.#puzzle, moves), fair }, patience);
    this.#lastWin = [...moves, ...found.win];
    return found;
  }

  /** @param {Patience} patience Null for a game that is no challenge, and while the solver is still compiling. */
  async explanation({ signal }) {
    if (this.#puzzle.file.par === undefined) return null;
    const onWait = () => {
      throw new Refusal();
    };
    const text = fileText(this.#puzzle, []);
    this.#explanation ??= await ask("explain", { text }, { signal, onWait }).catch((error) => {
      if (error instanceof Refusal) return null;
      throw error;
    });
    return this.#explanation;
  }

  /** @type {Adviser["solution"]} */
  async solution(moves, patience) {
    const explanation = await this.explanation(patience);
    if (explanation) return { line: explanation.steps.map(({ move }) => move), first: 0, answer: "", explanation };
    if (this.#solution.length) return { line: this.#solution, first: 0, answer: "The solution, from the start." };
    return ask("solution", { text: fileText(this.#puzzle, moves) }, patience);
  }
}

/** @param {Game} game @param {string[]} line */
function wins(game, line) {
  let now = game;
  for (const move of line) {
    if (now.whyNot(move)) return false;
    now = now.play(move);
  }
  return now.status === "won";
}
