// A game in progress, as the browser keeps it. Every change starts from what is stored, so tabs share one game.

import { RulesError, load } from "./bandida-rules.js";
import { keep, recall, watch } from "./storage.js";

/** @import {Game} from "./bandida-rules.js" */
/** @import {Puzzle} from "./catalogue.js" */
/** @typedef {{hints: number, peeked: boolean}} Help `peeked`: the solution or an analysis was seen. */
/**
 * @typedef {object} Attempt
 * @property {string[]} moves
 * @property {{moves: string[], at: number}[]} abandoned What each restart threw away, and how many moves it left.
 * @property {Help & {moves: string[]} | null} win The last win, with the help that had been used by then.
 * @property {boolean} ideaSeen
 */
/** @typedef {Help & Attempt} Saved */

const RESTARTS_KEPT = 20;

export class Progress {
  /** @type {string[]} The moves on show. */
  moves = [];
  /** @type {Game[]} The game after 0, 1, ... all of them. */
  #games;
  #key;
  /** @type {string[]} Those that the game's file holds. */
  #given;

  /** @param {Puzzle} puzzle */
  constructor({ file, key }) {
    this.#key = `game/${key}`;
    this.#given = file.moves ?? [];
    this.#games = [load({ ...file, moves: [] })];
    this.catchUp();
  }

  get game() {
    return this.#games[this.moves.length];
  }

  /** The game before the last move, if there is one. */
  get before() {
    return this.#games.at(-2);
  }

  /** @returns {Saved} What is stored. Whatever is missing or damaged there counts as not begun. */
  get saved() {
    const fresh = { moves: this.#given, hints: 0, peeked: false, abandoned: [], win: null, ideaSeen: false };
    const stored = { ...fresh, ...recall(this.#key) };
    return [stored.moves, stored.abandoned].every(Array.isArray) ? stored : fresh;
  }

  get canUndo() {
    return this.moves.length > 0 || this.saved.abandoned.length > 0;
  }

  /** @returns {Help} Looking at the answer after a win does not spoil that win, only the next. */
  get helpForWin() {
    const { win, hints, peeked } = this.saved;
    return win && same(win.moves, this.moves) ? win : { hints, peeked };
  }

  /** Takes over the stored moves, as far as they are legal. Gives whether that changed the game on show. */
  catchUp() {
    const [before, { moves }] = [this.moves, this.saved];
    const differs = before.findIndex((move, index) => move !== moves[index]);
    this.#games.length = 1 + (differs < 0 ? before.length : differs);
    try {
      for (const move of moves.slice(this.#games.length - 1)) {
        this.#games.push(this.#games[this.#games.length - 1].play(String(move)));
      }
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
    }
    this.moves = moves.slice(0, this.#games.length - 1);
    return !same(before, this.moves);
  }

  /** @param {() => void} listener Hears when another tab has moved. @param {AbortSignal} signal */
  follow(listener, signal) {
    watch(this.#key, () => this.catchUp() && listener(), signal);
  }

  /** @param {string} move */
  play(move) {
    this.#change(() => ({ moves: [...this.moves, move] }));
    if (this.game.status === "won") this.#change(() => ({ win: { ...this.helpForWin, moves: this.moves } }));
  }

  /** Where a restart left the game, this brings back the moves that it threw away, once. */
  undo() {
    this.#change(({ abandoned }) => {
      const last = abandoned.at(-1);
      if (last && last.at >= this.moves.length) return { moves: last.moves, abandoned: abandoned.slice(0, -1) };
      return { moves: this.moves.slice(0, -1) };
    });
  }

  /** To the position in the game's file, if there is one to play on from, or else to the first move. */
  restart() {
    const goesOn = this.moves.length > this.#given.length && same(this.moves.slice(0, this.#given.length), this.#given);
    this.goBackTo(goesOn ? this.#given.length : 0);
  }

  /** @param {number} count Keeps so many moves. One Undo brings the others back. */
  goBackTo(count) {
    this.#change(({ abandoned }) => ({
      moves: this.moves.slice(0, count),
      abandoned: [...abandoned, { moves: this.moves, at: count }].slice(-RESTARTS_KEPT),
    }));
  }

  countHint() {
    this.#write(({ hints }) => ({ hints: hints + 1 }));
  }

  /** The hint that points at the idea counts once, however often it is read. */
  countIdea() {
    this.#write(({ hints, ideaSeen }) => ({ hints: hints + Number(!ideaSeen), ideaSeen: true }));
  }

  peek() {
    const won = this.game.status === "won" && { win: { ...this.helpForWin, moves: this.moves } };
    this.#write(() => ({ ...won, peeked: true }));
  }

  /** @param {(saved: Saved) => Partial<Saved>} changes */
  #change(changes) {
    this.#write(changes);
    this.catchUp();
  }

  /** @param {(saved: Saved) => Partial<Saved>} changes */
  #write(changes) {
    const { saved } = this;
    keep(this.#key, { ...saved, ...changes(saved) });
  }
}

/** @type {(one: string[], other: string[]) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
