// All that stands around the table: the score, the message, the other hands and the pile.

import { showTable } from "./board.js";
import { $, card, counted, el, fill } from "./dom.js";

let seats = 1;
let par = null;
let sticky = false;

/** Shows the parts of the game screen that belong to "play", "record" or "solution". */
export function setMode(mode) {
  $("game").className = mode;
}

export function setGoal(goal, lesson = "", newPar = null) {
  fill($("goal"), el("b", {}, goal), lesson && ` ${lesson}`);
  par = newPar;
}

export function showPosition(view) {
  seats = view.players.length;
  fill($("hand-notes"), !resting(view) && view.players[view.mover].notes.join(" · "));
  sticky = false;
  fill($("message"));
  fill($("offers"));
  $("result").hidden = true;
  showScore(view);
  showOthers(view);
  showPile(view);
  showTable(view.table);
}

/**
 * The one line of talk. `player` says whom it is for. An answer or an error stays until the position changes or
 * something else is said aloud; running commentary is said `quietly`, and gives way to it.
 */
export function say(text, { player = null, tone = "", quietly = false } = {}) {
  if (quietly && sticky) return;
  sticky = Boolean(tone) && tone !== "error";
  const who = player !== null && seats > 1 && `Player ${player + 1}`;
  const whole = (who ? `${who}: ` : "") + text;
  if ($("message").textContent !== whole) fill($("message"), who && el("b", {}, `${who}: `), text);
  $("message").className = tone;
}

/** The player has moved on, so an answer may give way. The sign that the solver is at work stays. */
export function moveOn() {
  sticky = $("message").className === "waiting";
}

export const complain = (text) => say(text, { tone: "error" });

/** Buttons that follow from what was just said. */
export const offer = (...buttons) => fill($("offers"), buttons);

export function showResult(kind, headline, ...rest) {
  fill($("result"), el("h2", {}, headline), ...rest);
  Object.assign($("result"), { className: kind, hidden: false });
}

function showScore(view) {
  const item = (id, number, words) => el("li", { id }, el("b", {}, number), ` ${words}`);
  const left = view.max_cards - view.placed;
  fill(
    $("score"),
    item("open", view.open_tunnels, view.open_tunnels === 1 ? "open tunnel" : "open tunnels"),
    item("placed", view.placed, "placed"),
    view.max_cards && item("left", left, left === 1 ? "card left" : "cards left"),
    par !== null && el("li", { id: "par", title: "The fewest cards that can win" }, "par ", el("b", {}, par)),
  );
}

/** Whether the mover's hand is out of use, so that it is shown among the others. */
const resting = (view) => Boolean(view.alarm) || view.status !== "playing";

/** In the order in which they will play. */
function showOthers(view) {
  const inTurn = view.players.map((_, offset) => (view.mover + offset) % seats);
  fill($("others"), inTurn.slice(resting(view) ? 0 : 1).map((seat) => {
    const { hand, notes } = view.players[seat];
    const next = view.status === "playing" && seats > 2 && seat === inTurn[1] && "next";
    return el(
      "section", { "data-player": seat + 1 },
      el("h2", {}, seats > 1 ? `Player ${seat + 1}` : "Hand", el("small", {}, [next, ...notes].filter(Boolean).join(" · "))),
      el("div", {}, hand.length ? hand.map((name) => card(name, view.cards)) : el("small", {}, "no cards")),
    );
  }));
}

function showPile({ pile, pile_size: size, cards }) {
  const how = size ? `${counted(size, "card")}, ${pile ? "top first" : "face down"}` : "empty";
  fill($("pile-title"), "Pile", el("small", {}, how));
  // Most moves change only the top of the pile, and drawing sixty cards afresh is slow.
  const [top, shown] = [[...(pile ?? [])], [...$("pile").children]];
  while (top.length && top.at(-1) === shown.at(-1)?.dataset.card) [top, shown].forEach((list) => list.pop());
  shown.forEach((item) => item.remove());
  $("pile").prepend(...top.map((name) => el("li", { "data-card": name }, card(name, cards))));
  $("pile").hidden = !pile?.length;
}
