// Advice with no server, from what was proven when the site was built. See puzzlegen/website/winning_moves.py.

import { load, parseMove } from "../bandida-rules.js";
import { Refusal, getSoon } from "../common/requests.js";
import { WORDS, say } from "../common/words.js";
import { adviceAlong } from "./advice.js";

/** @import {Puzzle} from "../app/catalogue.js" */
/** @import {Game} from "../bandida-rules.js" */
/** @import {Advice, Adviser, Explanation, Hint, Remark} from "./advice.js" */
/**
 * @typedef {object} Node A position that can still be won.
 * @property {Record<string, number>} wins For each move that keeps it so, the node that it leads to.
 * @property {string} [best] None where the game is won.
 * @property {number} [step] Of the solution, if that passes through here.
 * @property {boolean} [unexamined] If not, all other moves lose but those that are `undecided`.
 * @property {string[]} [undecided]
 * @property {Hint} [hint]
 * @property {Record<string, Remark>} [losses]
 */
/** @typedef {{explanation: Explanation, graph: Node[]}} Answers */

/** @implements {Adviser} */
export class BuiltAdviser {
  #puzzle;
  /** @type {Answers | null} */
  #answers = null;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.#puzzle = puzzle;
  }

  /** @type {Adviser["advise"]} */
  async advise(moves) {
    return adviceFrom(await this.#fetch(), load({ ...this.#puzzle.file, moves: [] }), moves);
  }

  /** @type {Adviser["solution"]} */
  async solution() {
    const { explanation } = await this.#fetch();
    return { line: explanation.steps.map(({ move }) => move), first: 0, answer: "", explanation };
  }

  /** Fetched when first needed, and unsealed as puzzlegen/website/answers.py seals them. */
  async #fetch() {
    if (this.#answers) return this.#answers;
    const { address, key } = this.#puzzle;
    const file = await getSoon(`answers/${address}.json`);
    if (file.key !== key || file.edition !== WORDS.edition) {
      throw new Refusal(say("The site has changed since this page was opened. Please reload it."));
    }
    const sealed = atob(file.sealed);
    const bytes = Uint8Array.from(sealed, (byte, at) => byte.charCodeAt(0) ^ key.charCodeAt(at % key.length));
    return (this.#answers = /** @type {Answers} */ (JSON.parse(new TextDecoder().decode(bytes))));
  }
}

/** @type {(answers: Answers, opening: Game, moves: string[]) => Advice} */
function adviceFrom({ graph }, opening, moves) {
  let [node, game] = [graph[0], opening];
  for (const [count, text] of moves.entries()) {
    const [move, after] = [label(game, text), game.play(text)];
    if (after.orderMadeUp || !(move in node.wins)) {
      const proven = after.status === "lost" || (!node.unexamined && !node.undecided?.includes(move));
      return proven && !after.orderMadeUp ? lost(count, moves.length, node.losses?.[move]) : beyondProof(count);
    }
    [node, game] = [graph[node.wins[move]], after];
  }
  const [{ hint }, line] = [node, /** @type {string[]} */ ([])];
  for (; node.best; node = graph[node.wins[node.best]]) line.push(node.best);
  return { ...adviceAlong(line), hint };
}

/** @type {(count: number, played: number, cause?: Remark) => Advice} The move after the first `count` lost. */
function lost(count, played, cause) {
  const answer = count + 1 === played
    ? say("No. Your last move lost the game.")
    : say("No. Move {number} lost the game.", { number: count + 1 });
  return { verdict: "unsolvable", answer, ...cause, winnableAfter: count };
}

/** @type {(count: number) => Advice} */
function beyondProof(count) {
  const answer = say("The page cannot tell. The game could still be won before move {number}.", { number: count + 1 });
  return { verdict: "unknown", answer, winnableAfter: count };
}

/** @param {Game} game @param {string} text A move, spelt as the graph spells it. */
function label(game, text) {
  const move = parseMove(text);
  if (move.kind !== "remove") return move.text;
  return ["remove", ...game.table.cardsAt(move.cells).map(({ cells }) => String(cells[0])).sort()].join(" ");
}
