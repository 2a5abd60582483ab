// A game in progress, as the browser keeps it. Every change starts from what is stored, so tabs share one game.

import { RulesError, load } from "../bandida-rules.js";
import * as browserStorage from "../common/storage.js";

/** @import {Game} from "../bandida-rules.js" */
/** @import {Puzzle} from "../app/catalogue.js" */
/** @typedef {{hints: number, peeked: boolean}} Help `peeked`: the solution or an analysis was seen. */
/**
 * @typedef {object} Attempts
 * @property {string[]} moves
 * @property {string[][]} undone What Redo plays again, the last first: one move, or all that a restart took back.
 * @property {{moves: string[]}[]} abandoned Earlier attempts, the latest last.
 * @property {Help & {moves: string[]} | null} win The last win, with the help that had been used by then.
 * @property {string[]} asked The questions that have been counted as hints, each with its position.
 */
/** @typedef {Help & Attempts} Saved */

const ATTEMPTS_KEPT = 20;

/** @param {any} stored @param {string[]} moves @returns {Saved} What is missing or damaged counts as not begun. */
function asSaved(stored, moves = []) {
  const fresh = { moves, hints: 0, peeked: false, undone: [], abandoned: [], win: null, asked: [] };
  const saved = { ...fresh, ...stored };
  const lists = [saved.moves, saved.undone, saved.abandoned, saved.asked];
  return lists.every(Array.isArray) && saved.abandoned.every((/** @type {any} */ old) => old?.moves) ? saved : fresh;
}

/**
 * One game from two devices. A win stays on the table, or else the own moves; the others become earlier attempts.
 * @param {unknown} own @param {unknown} other @returns {Saved}
 */
export function mergedGame(own, other) {
  const both = [asSaved(own), asSaved(other)];
  const [first, second] = (both[1].win && !both[0].win) || !both[0].moves.length ? both.reverse() : both;
  const attempts = [...second.abandoned, ...first.abandoned, { moves: second.moves }];
  return {
    ...first,
    hints: Math.max(first.hints, second.hints),
    peeked: first.peeked || second.peeked,
    win: first.win ?? second.win,
    abandoned: eachOnce(attempts).filter(({ moves }) => !same(moves, first.moves)),
    asked: [...new Set([...first.asked, ...second.asked])],
  };
}

export class Progress {
  /** @type {string[]} The moves on show. */
  moves = [];
  /** @type {Game[]} The game after 0, 1, ... all of them. */
  #games;
  #key;
  #storage;
  /** @type {string[]} Those that the game's file holds. */
  #given;

  /** @param {Puzzle} puzzle */
  constructor({ file, key, storage = browserStorage }) {
    this.#key = `game/${key}`;
    this.#storage = storage;
    this.#given = file.moves ?? [];
    this.#games = [load({ ...file, moves: [] })];
    this.catchUp();
  }

  get opening() {
    return this.#games[0];
  }

  get game() {
    return this.#games[this.moves.length];
  }

  /** The game before the last move, if there is one. */
  get before() {
    return this.#games.at(-2);
  }

  get saved() {
    return asSaved(this.#storage.recall(this.#key), this.#given);
  }

  /** Those that differ from the moves on show. */
  get earlierAttempts() {
    return this.saved.abandoned.filter(({ moves }) => !same(moves, this.moves));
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
    this.#storage.watch(this.#key, () => this.catchUp() && listener(), signal);
  }

  /** @param {string} move */
  play(move) {
    this.#change(() => ({ moves: [...this.moves, move], undone: [] }));
    if (this.game.status === "won") this.#change(() => ({ win: { ...this.helpForWin, moves: this.moves } }));
  }

  undo() {
    this.#change(({ undone }) => ({ moves: this.moves.slice(0, -1), undone: [...undone, this.moves.slice(-1)] }));
  }

  redo() {
    this.#change(({ undone }) => ({ moves: [...this.moves, ...undone.at(-1) ?? []], undone: undone.slice(0, -1) }));
  }

  /** To the position in the game's file, if there is one to play on from, or else to the first move. */
  restart() {
    const goesOn = this.moves.length > this.#given.length && same(this.moves.slice(0, this.#given.length), this.#given);
    this.goBackTo(goesOn ? this.#given.length : 0);
  }

  /** @param {number} count Keeps so many moves. One Redo brings the others back, and they stay as an attempt. */
  goBackTo(count) {
    if (count >= this.moves.length) return;
    this.#change(({ undone, abandoned }) => ({
      moves: this.moves.slice(0, count),
      undone: [...undone, this.moves.slice(count)],
      abandoned: eachOnce([...abandoned, { moves: this.moves }]).slice(-ATTEMPTS_KEPT),
    }));
  }

  /** The moves on show become the oldest attempt, so that asking again and again goes through them all. */
  resumeEarlierAttempt() {
    const attempts = this.earlierAttempts;
    const latest = attempts.pop();
    const abandoned = eachOnce([{ moves: this.moves }, ...attempts]);
    if (latest) this.#change(() => ({ moves: latest.moves, undone: [], abandoned }));
  }

  /** @param {"hint" | "verdict"} question It counts once in a position, however often it is asked there. */
  countHint(question) {
    const asking = [question, ...this.moves].join(";");
    this.#change(({ hints, asked }) => (asked.includes(asking) ? {} : { hints: hints + 1, asked: [...asked, asking] }));
  }

  peek() {
    const won = this.game.status === "won" && { win: { ...this.helpForWin, moves: this.moves } };
    this.#change(() => ({ ...won, peeked: true }));
  }

  /** @param {(saved: Saved) => Partial<Saved>} changes */
  #change(changes) {
    const { saved } = this;
    const changed = changes(saved);
    this.#storage.keep(this.#key, { ...saved, ...changed });
    if (changed.moves) this.catchUp();
  }
}

/** @type {(one: string[], other: string[]) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @type {(attempts: {moves: string[]}[]) => {moves: string[]}[]} Those with a move, each where it stands last. */
const eachOnce = (attempts) => attempts.filter(({ moves }, at) => (
  moves.length && !attempts.slice(at + 1).some((later) => same(later.moves, moves))
));
