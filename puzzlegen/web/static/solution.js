// Asking for a win, and stepping through it. The player's own game stays as it is.

import { ask, inTurn, newQuestion, reportTo } from "./api.js";
import * as controls from "./controls.js";
import { $ } from "./dom.js";
import { setKeys } from "./keyboard.js";
import { complain, say, setMode } from "./panel.js";

function inWords({ kind, picks, deed: [verb, where] }) {
  const what = kind !== "remove" && picks.length && (picks.length > 1 ? "the marked cards" : "the marked card");
  return [verb, what, where].filter(Boolean).join(" ");
}

/** `game` names a game and its moves for the server. `onShown` is called if there is a win to show. */
export async function showSolution(game, { onClose, onShown = () => {} }) {
  const signal = newQuestion();
  const onWait = (text) => say(text, { tone: "waiting" });
  onWait("Looking for a win…");
  const found = await ask("solution", game, { signal, onWait }).catch(reportTo(complain));
  if (!found) return;
  const { line, first, answer } = found;
  if (!line) return say(answer, { tone: "answer" });
  let at = first;

  const go = (by) => inTurn(async () => {
    const to = Math.min(line.length, Math.max(first, at + by));
    const view = await ask("view", { ...game, moves: line.slice(0, to), next: line[to], numbered: true }, { signal });
    at = to;
    controls.show(view);
    if (view.next) controls.suggest(view.next, true);
    const who = view.players.length > 1 ? `player ${view.mover + 1}` : "the player";
    const step = view.next ? `Move ${at - first + 1} of ${line.length - first}: ${who} ${inWords(view.next)}.` : view.ending;
    say(`${at === first ? answer : view.news ?? ""} ${step}`.trim(), { tone: "answer" });
    $("solution-back").disabled = at === first;
    $("solution-next").disabled = !view.next;
  }).catch(reportTo(complain));

  const close = () => (newQuestion(), onClose());
  setMode("solution");
  setKeys({ arrowright: () => go(1), enter: () => go(1), " ": () => go(1), arrowleft: () => go(-1), escape: close });
  $("solution-next").onclick = () => go(1);
  $("solution-back").onclick = () => go(-1);
  $("solution-close").onclick = close;
  onShown();
  await go(0);
}
