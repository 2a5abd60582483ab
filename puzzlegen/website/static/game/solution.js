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
  const view = new GameView(opening, setting);
  const steps = stepsOf(view, win, win.line, opening);
  let at = 0;
  /** @param {number} by */
  const go = (by) => {
    at = Math.min(steps.length - 1, Math.max(0, at + by));
    if (view.element.contains(document.activeElement)) next.focus();
    enable(back, at > 0);
    enable(next, at < steps.length - 1);
    steps[at](() => go(0));
  };
  const [onward, backward] = [() => go(1), () => go(-1)];
  const back = button(say("Back"), backward, { name: "back" });
  const next = button(say("Next"), onward, { class: "primary", name: "next" });
  fill(view.goal, el("b", {}, pictured(win.explanation?.idea ?? win.answer)));
  // The buttons stand apart from all that changes, so that a finger finds them in the same place at every step.
  status.replaceWith(view.element, el("div", { class: "buttons steps" }, back, next));
  const keys = { arrowright: onward, enter: onward, " ": onward, arrowleft: backward };
  useKeys({ ...view.board.keys, ...keys }, closed.signal, box);
  go(0);
  next.focus();
  return true;
}

/**
 * @param {GameView} view @param {Win} win @param {string[]} line @param {Game} opening
 * @returns {((again: () => void) => void)[]} Each shows one step. `again` comes back to it from a tempting move.
 */
function stepsOf(view, { explanation, first }, line, opening) {
  const [deductions, games] = [explanation?.deduction?.steps ?? [], [opening]];
  for (const [at, move] of line.entries()) games.push(games[at].play(move));

  /** @param {number} at The opening, with the cards that have been deduced so far pencilled in. */
  function showDeduction(at) {
    const made = deductions.slice(0, at + 1);
    view.show(opening);
    // The map's own step argues from the table as it lies, so its cards go only at the next.
    const gone = deductions.slice(0, at).flatMap(({ removed }) => removed);
    view.pencil(opening.table, made.flatMap(({ place }) => place ?? []), gone);
    view.board.mark(cellsNamed(deductions[at].cells), "noted");
    const heading = say("Reasoning, step {number} of {total}.", { number: at + 1, total: deductions.length });
    view.tell([el("b", {}, heading), " ", ...pictured(deductions[at].why)]);
  }

  /** @param {number} at @param {() => void} again */
  function showMove(at, again) {
    view.show(games[at], { before: games[at - 1], numbers: cardNumbers(games[at], line.slice(0, at)) });
    if (at === line.length) return view.tell(say("Every tunnel is closed."));
    const step = explanation?.steps[at];
    const traps = (step?.traps ?? []).map((trap, index) => (
      trapButton(trap.move, index + 1, () => showTrap(view, games[at], trap, again))
    ));
    const offers = traps.length ? [el("div", { class: "buttons traps" }, el("span", {}, say("Why not…")), traps)] : [];
    view.controls.suggest(line[at]);
    view.board.mark(cellsNamed(step?.cells), "noted");
    const heading = say("Move {number} of {total}.", { number: at - first + 1, total: line.length - first });
    view.tell([el("b", {}, heading), " ", ...pictured(step?.why ?? instruction(line[at]))], { offers });
  }

  return [
    ...deductions.map((_, at) => showDeduction.bind(null, at)),
    ...games.map((_, at) => showMove.bind(null, at)).slice(first),
  ];
}

/** @param {string} text The tempting move. @param {number} number @param {() => void} show */
function trapButton(text, number, show) {
  const move = parseMove(text);
  const label = move.kind === "place" ? cardFace(move.card) : number;
  return button(label, show, { "aria-label": say("Tempting move {number}", { number }) });
}

/** @param {GameView} view @param {Game} before @param {Remark & {move: string}} trap @param {() => void} again */
function showTrap(view, before, { move, why, cells }, again) {
  view.show(before.play(move), { before });
  view.board.mark(cellsNamed(cells));
  const back = button(say("Back to the right move"), again);
  view.tell([el("b", {}, say("Tempting, but it loses.")), " ", ...pictured(why)], { tone: "error", offers: [back] });
  back.focus();
}
