// Advice with no server, from what was proven when the site was built. See puzzlegen/website/winning_moves.py.

import { load, parseMove } from "../bandida-rules.js";
import { Refusal, getSoon } from "../common/requests.js";
import { WORDS, say } from "../common/words.js";
import { adviceAfterLoss, adviceAlong } from "./advice.js";

/** @import {Puzzle} from "../app/catalogue.js" */
/** @import {Game} from "../bandida-rules.js" */
/** @import {Advice, Adviser, Explanation, Hint} from "./advice.js" */
/**
 * @typedef {object} Node A position that can still be won.
 * @property {Record<string, number>} wins For each move that keeps it so, the node that it leads to. The best is first.
 * @property {string[]} [undecided] All other moves lose. Without this list, nothing is known of any other.
 * @property {number} [hint] For the best move. Like a cause, it is a place in `told`.
 * @property {Record<string, number>} [causes] Why a move loses.
 */
/** @typedef {{explanation: Explanation, graph: Node[], told: Hint[]}} Answers */

const MASK = 3; // see puzzlegen/website/answers.py

/** @param {Puzzle} puzzle @returns {Adviser} */
export function builtAdviser(puzzle) {
  /** @type {Answers | undefined} Fetched when first needed. */
  let answers;
  const known = async () => (answers ??= await fetchAnswers(puzzle));
  return {
    advise: async (moves) => adviceFrom(await known(), load({ ...puzzle.file, moves: [] }), moves),
    async solution() {
      const { explanation } = await known();
      return { line: explanation.steps.map(({ move }) => move), first: 0, answer: "", explanation };
    },
  };
}

/** @param {Puzzle} puzzle @returns {Promise<Answers>} */
async function fetchAnswers({ address, key }) {
  const file = await getSoon(`answers/${address}.json`);
  if (file.key !== key || file.edition !== WORDS.edition) {
    throw new Refusal(say("The site has changed since this page was opened. Please reload it."));
  }
  return JSON.parse([...file.masked].map((each) => String.fromCodePoint(each.codePointAt(0) ^ MASK)).join(""));
}

/** @type {(answers: Answers, opening: Game, moves: string[]) => Advice} */
function adviceFrom({ graph, told }, opening, moves) {
  let [node, game] = [graph[0], opening];
  for (const [count, text] of moves.entries()) {
    const [move, after] = [label(game, text), game.play(text)];
    if (after.orderMadeUp || !(move in node.wins)) {
      const proven = after.status === "lost" || (node.undecided && !node.undecided.includes(move));
      if (!proven || after.orderMadeUp) return beyondProof(count);
      return adviceAfterLoss(count, moves.length, told[node.causes?.[move] ?? -1]);
    }
    [node, game] = [graph[node.wins[move]], after];
  }
  /** @type {(from: Node) => string[]} */
  const line = ({ wins }) => Object.keys(wins).slice(0, 1).flatMap((best) => [best, ...line(graph[wins[best]])]);
  return { ...adviceAlong(line(node)), hint: told[node.hint ?? -1] };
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
