// Stepping through a win on the table, with why each move is right and why the tempting ones fail.

import { cellsNamed } from "./advice.js";
import { ask, reportTo } from "./api.js";
import { cardFace } from "./art.js";
import { Game, load, parseMove } from "./bandida-rules.js";
import { button, dialog, el, fill, swallowEcho, useKeys } from "./dom.js";
import { GameView, cardNumbers } from "./game_view.js";

/** @import {Remark, Win} from "./advice.js" */
/** @import {Patience} from "./api.js" */
/** @import {GameFile} from "./bandida-rules.js" */
/** @import {Setting} from "./game_view.js" */

const DEEDS = {
  place: "Place the card where it is shown.",
  remove: "Remove the marked cards.",
  exchange: "Exchange the marked cards.",
  discard: "Discard the marked card.",
  pass: "Pass.",
};

/**
 * Seeks a win, and shows it in a dialog. Closing that ends the search, and the player's own game stays as it is.
 * @param {(patience: Patience) => Promise<Win & {file: GameFile}>} seek
 * @param {Setting & {onShown?: () => void}} setting
 */
export async function showWin(seek, setting = {}) {
  const status = el("p", { class: "notice waiting", role: "status" }, "Looking for a win…");
  const box = dialog("Solution", status);
  box.classList.add("full");
  swallowEcho();
  const closed = new AbortController();
  box.addEventListener("close", () => closed.abort());
  /** @param {string} text */
  const giveUp = (text) => Object.assign(status, { textContent: text, className: "notice" });
  const win = await seek({ signal: closed.signal, onWait: (why) => fill(status, why) }).catch(reportTo(giveUp));
  if (!win || !box.open) return;
  if (!win.line) {
    giveUp(win.answer);
    return;
  }
  setting.onShown?.();
  const walk = new Walk(win, win.line, setting);
  status.replaceWith(walk.view.element);
  useKeys(walk.keys, closed.signal, box);
  walk.go(0);
}

/** @param {string} text Of any game file. Needs `bandida play`. */
export const showSolution = (text) => showWin((patience) => ask("solution", { text }, patience), { faceDown: true });

/** @param {Win & {file: GameFile}} win @param {string[]} line The game after 0, 1, ... all of its moves. */
function gamesAlong({ file, positions }, line) {
  if (positions) {
    return positions.map(({ start, table, ...fields }) => (
      new Game({ ...fields, table: load({ hands: [[]], pile: [], start, table }).table })
    ));
  }
  const games = [load({ ...file, moves: [] })];
  for (const move of line) games.push(games[games.length - 1].play(move));
  return games;
}

class Walk {
  #back = button("Back", () => this.go(-1));
  #next = button("Next move", () => this.go(1), { class: "primary" });
  #win;
  #line;
  #games;
  #at;

  /** @param {Win & {file: GameFile}} win @param {string[]} line @param {Setting} setting */
  constructor(win, line, setting) {
    this.#win = win;
    this.#line = line;
    this.#at = win.first;
    this.#games = gamesAlong(win, line);
    this.view = new GameView(setting);
    fill(this.view.goal, el("b", {}, win.explanation?.idea ?? win.answer));
    fill(this.view.actions, this.#back, this.#next);
    const [next, back] = [() => this.go(1), () => this.go(-1)];
    this.keys = { ...this.view.board.keys, arrowright: next, enter: next, " ": next, arrowleft: back };
  }

  /** @param {number} by */
  go(by) {
    const [{ view }, { first, explanation }, line] = [this, this.#win, this.#line];
    const at = this.#at = Math.min(line.length, Math.max(first, this.#at + by));
    const game = this.#games[at];
    view.show(game, { before: this.#games[at - 1], numbers: cardNumbers(game, line.slice(0, at)) });
    view.board.element.focus({ preventScroll: true }); // the button that was pressed may be about to go
    [this.#back.disabled, this.#next.disabled] = [at === first, at === line.length];
    if (at === line.length) {
      view.say("Every tunnel is closed.");
      return;
    }
    const step = explanation?.steps[at];
    const who = game.players.length > 1 ? `, player ${game.mover + 1}` : "";
    const traps = (step?.traps ?? []).map((trap, index) => this.#trapButton(trap, index));
    const offers = traps.length ? [el("div", { class: "buttons traps" }, el("span", {}, "Why not…"), traps)] : [];
    view.controls.suggest(line[at]);
    view.board.mark(cellsNamed(step?.cells), "noted");
    const heading = el("b", {}, `Move ${at - first + 1} of ${line.length - first}${who}. `);
    view.say([heading, step?.why ?? DEEDS[parseMove(line[at]).kind]], { offers });
  }

  /** @param {Remark} trap @param {number} index */
  #trapButton(trap, index) {
    const move = parseMove(trap.move);
    const label = move.kind === "place" ? cardFace(move.card) : `${move.kind}?`;
    return button(label, () => this.#showTrap(trap), { "aria-label": `Tempting move ${index + 1}` });
  }

  /** @param {Remark} trap The table after a tempting move. */
  #showTrap({ move, why, cells }) {
    const before = this.#games[this.#at];
    this.view.show(before.play(move), { before });
    this.view.board.mark(cellsNamed(cells));
    const back = button("Back to the right move", () => this.go(0));
    this.view.say([el("b", {}, "Tempting, but it loses. "), why], { tone: "error", offers: [back] });
    back.focus();
  }
}
