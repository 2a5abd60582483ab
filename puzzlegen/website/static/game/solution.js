// Stepping through a win: first the deductions that find the final table, and then the order of play.

import { parseMove } from "../bandida-rules.js";
import { dialog } from "../common/dialogs.js";
import { button, el, enable, fill } from "../common/dom.js";
import { swallowEcho, useKeys } from "../common/keys.js";
import { reportTo } from "../common/requests.js";
import { say } from "../common/words.js";
import { cardFace, pictured } from "../table/art.js";
import { cellsNamed, instruction } from "./advice.js";
import { GameView, cardNumbers } from "./view.js";

/** @import {Game} from "../bandida-rules.js" */
/** @import {Patience} from "../common/requests.js" */
/** @import {Remark, Win} from "./advice.js" */
/** @import {Setting} from "./view.js" */

/**
 * Seeks a win, and shows it in a dialog. Closing that ends the search, and the player's own game stays as it is.
 * @param {(patience: Patience) => Promise<Win>} seek @param {Game} opening @param {Setting} setting
 * @returns {Promise<boolean>} Whether a win is shown.
 */
export async function showWin(seek, opening, setting) {
  const status = el("p", { class: "notice waiting", role: "status" }, say("Thinking…"));
  const box = dialog(say("Solution"), status);
  box.classList.add("full");
  swallowEcho();
  const closed = new AbortController();
  box.addEventListener("close", () => closed.abort());
  /** @param {string} text */
  const giveUp = (text) => Object.assign(status, { textContent: text, className: "notice" });
  const win = await seek({ signal: closed.signal, onWait: (why) => fill(status, why) }).catch(reportTo(giveUp));
  if (win && !win.line) giveUp(win.answer);
  if (!win?.line || !box.open) return false;
  const walk = new Walk(win, win.line, opening, setting);
  status.replaceWith(walk.view.element, walk.buttons);
  useKeys(walk.keys, closed.signal, box);
  walk.go(0);
  walk.next.focus();
  return true;
}

class Walk {
  #back = button(say("Back"), () => this.go(-1), { name: "back" });
  next = button(say("Next"), () => this.go(1), { class: "primary", name: "next" });
  /** They stand apart from all that changes, so that a finger finds them in the same place at every step. */
  buttons = el("div", { class: "buttons steps" }, this.#back, this.next);
  #win;
  #line;
  #games;
  #deductions;
  /** Counts through the deductions, and then the moves. */
  #at = 0;

  /** @param {Win} win @param {string[]} line @param {Game} opening @param {Setting} setting */
  constructor(win, line, opening, setting) {
    this.#win = win;
    this.#line = line;
    this.#games = [opening];
    for (const [at, move] of line.entries()) this.#games.push(this.#games[at].play(move));
    this.#deductions = win.explanation?.deduction?.steps ?? [];
    this.view = new GameView(opening, setting);
    fill(this.view.goal, el("b", {}, pictured(win.explanation?.idea ?? win.answer)));
    const [next, back] = [() => this.go(1), () => this.go(-1)];
    this.keys = { ...this.view.board.keys, arrowright: next, enter: next, " ": next, arrowleft: back };
  }

  /** @param {number} by */
  go(by) {
    const deductions = this.#deductions.length;
    const last = deductions + this.#line.length - this.#win.first;
    const at = this.#at = Math.min(last, Math.max(0, this.#at + by));
    if (this.view.element.contains(document.activeElement)) this.next.focus();
    enable(this.#back, at > 0);
    enable(this.next, at < last);
    if (at < deductions) this.#showDeduction(at);
    else this.#showMove(at - deductions + this.#win.first);
  }

  /** @param {number} at The opening, with the cards that have been deduced so far pencilled in. */
  #showDeduction(at) {
    const [{ view }, { why, cells }] = [this, this.#deductions[at]];
    view.show(this.#games[0]);
    const made = this.#deductions.slice(0, at + 1);
    view.pencil(this.#games[0].table, made.flatMap(({ place }) => place ?? []), made.flatMap(({ removed }) => removed));
    view.board.mark(cellsNamed(cells), "noted");
    const heading = say("Reasoning, step {number} of {total}.", { number: at + 1, total: this.#deductions.length });
    view.tell([el("b", {}, heading), " ", ...pictured(why)]);
  }

  /** @param {number} at */
  #showMove(at) {
    const [{ view }, { first, explanation }, line, game] = [this, this.#win, this.#line, this.#games[at]];
    view.show(game, { before: this.#games[at - 1], numbers: cardNumbers(game, line.slice(0, at)) });
    if (at === line.length) {
      view.tell(say("Every tunnel is closed."));
      return;
    }
    const step = explanation?.steps[at];
    const traps = (step?.traps ?? []).map((trap, index) => this.#trapButton(at, trap, index));
    const offers = traps.length ? [el("div", { class: "buttons traps" }, el("span", {}, say("Why not…")), traps)] : [];
    view.controls.suggest(line[at]);
    view.board.mark(cellsNamed(step?.cells), "noted");
    const heading = say("Move {number} of {total}.", { number: at - first + 1, total: line.length - first });
    view.tell([el("b", {}, heading), " ", ...pictured(step?.why ?? instruction(line[at]))], { offers });
  }

  /** @param {number} at @param {Remark & {move: string}} trap @param {number} index */
  #trapButton(at, { move, why, cells }, index) {
    const show = () => {
      const before = this.#games[at];
      this.view.show(before.play(move), { before });
      this.view.board.mark(cellsNamed(cells));
      const back = button(say("Back to the right move"), () => this.go(0));
      const heading = el("b", {}, say("Tempting, but it loses."));
      this.view.tell([heading, " ", ...pictured(why)], { tone: "error", offers: [back] });
      back.focus();
    };
    const parsed = parseMove(move);
    const label = parsed.kind === "place" ? cardFace(parsed.card) : index + 1;
    return button(label, show, { "aria-label": say("Tempting move {number}", { number: index + 1 }) });
  }
}
