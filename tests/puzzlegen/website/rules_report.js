// Answers questions about bandida-rules.js for test_rules.py: one JSON question a line in, one answer a line out.

import { readFileSync } from "node:fs";
import { RulesError, load, parseMove } from "../../../puzzlegen/website/static/bandida-rules.js";

function refusal(attempt) {
  try {
    attempt();
    return null;
  } catch (error) {
    if (error instanceof RulesError) return error.message;
    throw error;
  }
}

function perft(game, depth) {
  const moves = game.legalMoves();
  return depth === 1 ? moves.length : moves.reduce((sum, move) => sum + perft(game.play(move), depth - 1), 0);
}

const QUESTIONS = {
  /** A test vector's steps, as these rules see them. */
  vector({ game: file, steps }) {
    let game = load(file);
    return steps.map(({ move, illegal }) => {
      const { status, decision, mover, placed, hands, pile, table } = game;
      const legal = game.legalMoves().sort();
      const refused = illegal.filter((text) => refusal(() => game.play(text)));
      if (move) game = game.play(move);
      const state = { status, decision, mover, placed, open_tunnels: table.openTunnels, hands, pile };
      return { ...state, legal, illegal: refused, move };
    });
  },

  trace({ game: file, perft3 }) {
    const games = [load({ ...file, moves: [] })];
    for (const move of file.moves) games.push(games.at(-1).play(move));
    const { status, placed, hands, pile } = load(file);
    const choices = games.slice(0, -1).map((game) => game.legalMoves().length);
    return { choices, perft3: perft3 && perft(games[0], 3), status, placed, hands_after: hands, pile_after: pile };
  },

  /** When the moves are played one by one, and when they are the file's own. */
  madeUp: (file) => [file.moves.reduce((game, move) => game.play(move), load({ ...file, moves: [] })), load(file)]
    .map((game) => game.orderMadeUp),
  spelling: (text) => (refusal(() => parseMove(text)) ? null : parseMove(text).text),
  refusal: (file) => refusal(() => load(file)),
};

for (const line of readFileSync(0, "utf8").trim().split("\n")) {
  console.log(JSON.stringify(QUESTIONS[process.argv[2]](JSON.parse(line))));
}
