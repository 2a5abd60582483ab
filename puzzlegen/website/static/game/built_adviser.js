// Advice with no server, from what was proven when the site was built. See puzzlegen/website/winning_moves.py.

import { load, parseMove } from "../bandida-rules.js";
import { Refusal, getSoon } from "../common/requests.js";
import { WORDS, say } from "../common/words.js";
import { adviceAfterLoss, adviceAlong } from "./advice.js";

/** @import {Puzzle} from "../app/catalogue.js" */
/** @import {Game} from "../bandida-rules.js" */
/** @import {Sentence} from "../table/art.js" */
/** @import {Advice, Adviser, Explanation} from "./advice.js" */
/**
 * @typedef {object} Node A position that can still be won.
 * @property {Record<string, number>} wins For each move that keeps it so, the node that it leads to.
 * @property {string} [best] None where the game is won.
 * @property {boolean} [unexamined] If not, all other moves lose but those that are `undecided`.
 * @property {string[]} [undecided]
 * @property {{look: number, why: number, cells: string[], pencilled: string[]}} [hint] For the `best` move.
 * @property {Record<string, [number, string[]]>} [causes] For a move that loses, why, and the cells to mark.
 */
/** @typedef {{explanation: Explanation, graph: Node[], texts: Sentence[]}} Answers Nodes number their texts. */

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
function adviceFrom({ graph, texts }, opening, moves) {
  let [node, game] = [graph[0], opening];
  for (const [count, text] of moves.entries()) {
    const [move, after] = [label(game, text), game.play(text)];
    if (after.orderMadeUp || !(move in node.wins)) {
      const proven = after.status === "lost" || (!node.unexamined && !node.undecided?.includes(move));
      if (!proven || after.orderMadeUp) return beyondProof(count);
      const cause = node.causes?.[move];
      return adviceAfterLoss(count, moves.length, cause && { why: texts[cause[0]], cells: cause[1] });
    }
    [node, game] = [graph[node.wins[move]], after];
  }
  const [{ hint }, line] = [node, /** @type {string[]} */ ([])];
  for (; node.best; node = graph[node.wins[node.best]]) line.push(node.best);
  return { ...adviceAlong(line), hint: hint && { ...hint, look: texts[hint.look], why: texts[hint.why] } };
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
