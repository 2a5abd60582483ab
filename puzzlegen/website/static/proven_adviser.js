// Advice with no server, from what was proven when the site was built. See puzzlegen/website/winning_moves.py.

import { adviceAlong } from "./advice.js";
import { get } from "./api.js";
import { load, parseMove } from "./bandida-rules.js";

/** @import {Advice, Adviser, Explanation} from "./advice.js" */
/** @import {Patience} from "./api.js" */
/** @import {Game} from "./bandida-rules.js" */
/** @import {Puzzle} from "./catalogue.js" */
/**
 * @typedef {object} Node A position that can still be won.
 * @property {Record<string, number>} wins For each move that keeps it so, the node that it leads to.
 * @property {string} [best] None where the game is won.
 * @property {number} [step] Of the solution, if that passes through here.
 * @property {boolean} [unexamined] If not, all other moves lose but those that are `undecided`.
 * @property {string[]} [undecided]
 */
/** @typedef {{explanation: Explanation, graph: Node[]}} Answers */

const NO_PLAIN_CAUSE = "search"; // such a trap is explained by the solution's own move, which would give that away

/** @implements {Adviser} */
export class ProvenAdviser {
  #puzzle;
  /** @type {Answers | null} */
  #answers = null;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.#puzzle = puzzle;
  }

  /** @type {Adviser["advise"]} */
  async advise(moves, game, _fair, patience) {
    return adviceFrom(await this.#fetch(patience), load({ ...this.#puzzle.file, moves: [] }), moves, game);
  }

  /** @param {Patience} patience */
  async explanation(patience) {
    return (await this.#fetch(patience)).explanation;
  }

  /** @type {Adviser["solution"]} */
  async solution(_moves, patience) {
    const explanation = await this.explanation(patience);
    return { line: explanation.steps.map(({ move }) => move), first: 0, answer: "", explanation };
  }

  /** @param {Patience} patience Fetched when first needed, and unsealed as puzzlegen/website/answers.py seals them. */
  async #fetch(patience) {
    if (this.#answers) return this.#answers;
    const { address, key } = this.#puzzle;
    const { sealed } = await get(`answers/${address}.json`, patience);
    const bytes = Uint8Array.from(atob(sealed), (byte, at) => byte.charCodeAt(0) ^ key.charCodeAt(at % key.length));
    return (this.#answers = /** @type {Answers} */ (JSON.parse(new TextDecoder().decode(bytes))));
  }
}

/** @type {(answers: Answers, opening: Game, moves: string[], now: Game) => Advice} */
function adviceFrom({ graph, explanation }, opening, moves, now) {
  let [node, game] = [graph[0], opening];
  for (const [count, text] of moves.entries()) {
    const move = label(game, text);
    if (!(move in node.wins)) {
      const proven = game.play(text).status === "lost" || (!node.unexamined && !node.undecided?.includes(move));
      if (!proven) return beyondProof(count, moves.length);
      // A trap's words and marks belong to the table straight after it.
      const traps = node.step === undefined || count + 1 < moves.length ? [] : explanation.steps[node.step].traps;
      const trap = traps.find((each) => each.cause !== NO_PLAIN_CAUSE && label(game, each.move) === move);
      return lost(count, moves.length, trap ?? visibleCause(now));
    }
    [node, game] = [graph[node.wins[move]], game.play(text)];
  }
  const line = [];
  for (; node.best; node = graph[node.wins[node.best]]) line.push(node.best);
  return adviceAlong(line);
}

/** @type {(count: number, played: number) => string} The move after the first `count`. */
const whichMove = (count, played) => (count + 1 === played ? "your last move" : `move ${count + 1} of your ${played}`);

/** @type {(count: number, played: number, cause: {why: string, cells: string[]} | null) => Advice} */
function lost(count, played, cause) {
  const answer = `No. The game was lost with ${whichMove(count, played)}. ${cause?.why ?? ""}`.trim();
  return { verdict: "unsolvable", answer, why: cause?.why, cells: cause?.cells, winnableAfter: count };
}

/** @param {Game} game Something that a player can see in a game that is proven lost. It is not itself the proof. */
function visibleCause({ table, cardsLeft, status }) {
  const placements = cardsLeft.flatMap((card) => table.placements(card));
  const coverable = new Set(placements.flatMap(({ cells }) => cells.map(String)));
  const cells = table.openCells.map(({ cell }) => String(cell)).filter((cell) => !coverable.has(cell));
  if (status !== "playing" || !cells.length) return null;
  return { why: `No card that is left fits on the marked ${cells.length > 1 ? "cells" : "cell"}.`, cells };
}

/** @type {(count: number, played: number) => Advice} */
function beyondProof(count, played) {
  const answer = `Cannot tell: nothing is proven from here. It could still be won before ${whichMove(count, played)}.`;
  return { verdict: "unknown", answer, winnableAfter: count };
}

/** @param {Game} game @param {string} text A move, spelt as the graph spells it. */
function label(game, text) {
  const move = parseMove(text);
  if (move.kind !== "remove") return move.text;
  return ["remove", ...game.table.cardsAt(move.cells).map(({ cells }) => String(cells[0])).sort()].join(" ");
}
