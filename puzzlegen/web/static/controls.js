// Turns clicks, taps and keys into one of the moves that the server offers. It knows no rule.

import { busy } from "./api.js";
import * as board from "./board.js";
import { $, card, counted, el, fill } from "./dom.js";
import { moveOn, say, showPosition } from "./panel.js";
import { Placing, clockwise, covers } from "./placing.js";

const NO_CHOICES = { place: {}, exchange: false, discard: false, pass: false, remove: null };
const DRAG_SLACK = 10;
const byTouch = () => matchMedia("(pointer: coarse)").matches;

let view, choices, send;
let cards = []; // those that the mover chooses among
let picked = []; // indexes into `cards`, in the order picked
let placing = null;
let removable = [];
let removed = [];
let cursor = null; // the keyboard's place among the removable cards

/** Shows a position. Without `onMove` it is only to be looked at. */
export function show(newView, onMove = null) {
  [view, send] = [newView, onMove];
  choices = view.status === "playing" ? view.choices : NO_CHOICES;
  cards = view.alarm ? [view.alarm] : view.players[view.mover].hand;
  removable = clockwise(choices.remove?.cards ?? [], (each) => each.cells);
  const hadFocus = $("hand").contains(document.activeElement);
  showPosition(view);
  fill($("hand"), view.status === "playing" && cards.map(handButton));
  clear();
  if (view.alarm && send) pick(0);
  if (hadFocus) focusBoard();
}

/** Enters a move, or with `whole` false only its first part, and leaves the last word to the player. */
export function suggest({ move, kind, picks }, whole) {
  clear();
  const shown = whole ? picks : picks.slice(0, 1);
  if (kind === "remove") {
    removed = shown.map((name) => removable.find((each) => each.name === name));
  } else {
    for (const name of shown) pick(cards.findIndex((held, index) => held === name && !picked.includes(index)));
  }
  if (kind === "place" && whole) placing.pin(move);
  draw(true);
  focusBoard();
}

export const keys = {
  r: () => steer(() => placing.turn()),
  f: () => steer(() => placing.flip()),
  p: () => choices.pass && submit("pass"),
  enter: () => (placing && !placing.held ? step(1) : submit(chosenMove())),
  " ": () => (cursor ? toggleRemoved(cursor) : keys.enter()),
  escape: () => view.alarm || clear(),
  arrowright: () => step(1),
  arrowdown: () => step(1),
  arrowleft: () => step(-1),
  arrowup: () => step(-1),
};
for (let number = 1; number <= 9; number++) keys[number] = () => number <= cards.length && pickByKey(number - 1);

function handButton(name, index) {
  const usable = choices.exchange || choices.discard || name in choices.place;
  const misfit = !usable && Object.keys(choices.place).length > 0;
  return el("button", {
    class: misfit && "misfit",
    disabled: !send || !(usable || misfit),
    "data-card": name,
    "aria-label": `Card ${index + 1}: ${name}${misfit ? ", fits nowhere" : ""}`,
    onclick: (event) => (event.detail ? pickByPointer(index) : pickByKey(index)),
    onpointerdown: (event) => send && name in choices.place && !event.button && drag(event, index),
  }, card(name, view.cards), el("kbd", {}, index + 1), el("b"), misfit && el("small", {}, "no fit"));
}

function clear() {
  [picked, placing, removed, cursor] = [[], null, [], null];
  draw();
}

function pick(index) {
  if (choices.exchange) picked = toggled(picked, index);
  else if (choices.discard) picked = [index];
  else if (cards[index] in choices.place) [picked, placing] = [[index], new Placing(choices.place[cards[index]])];
  else if (Object.keys(choices.place).length) {
    clear();
    return say(`That card fits nowhere right now. ${view.cards[cards[index]].about}`, { player: view.mover });
  }
  draw();
}

function pickByPointer(index) {
  moveOn();
  if (placing && picked[0] === index) keys.r();
  else pick(index);
  focusBoard();
}

function pickByKey(index) {
  if (!send) return;
  pickByPointer(index);
  if (placing && !placing.held) step(1);
}

/** A card may also be dragged from the hand. A finger hides it, so there the drop only holds it over the table. */
function drag(start, index) {
  const source = start.currentTarget;
  const over = new AbortController();
  let carried = null;
  const on = (name, listener) => addEventListener(name, listener, { signal: over.signal });
  const end = () => (over.abort(), carried?.remove());
  on("pointermove", (event) => {
    if (!carried) {
      if (Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < DRAG_SLACK) return;
      carried = document.body.appendChild(el("div", { id: "carried" }, card(cards[index], view.cards)));
      pick(index);
    }
    const point = board.pointAt(event);
    carried.style.translate = `${event.clientX}px ${event.clientY}px`;
    board.listeners.point(point);
    carried.hidden = Boolean(point && placing?.held);
  });
  on("pointerup", (event) => {
    const point = carried && source.isConnected && board.pointAt(event);
    end();
    if (point && event.pointerType === "mouse") board.listeners.tap(point, true);
    else if (point) draw(true);
  });
  on("pointercancel", end);
}

function step(by) {
  if (removable.length && send) {
    cursor = removable.at((cursor ? removable.indexOf(cursor) + by : 0) % removable.length);
    draw(true);
  } else steer(() => placing.step(by));
}

function steer(change) {
  if (!placing || !send) return;
  change();
  draw(true);
}

function toggleRemoved(each) {
  removed = toggled(removed, each).slice(-choices.remove.count);
  draw();
}

const toggled = (list, item) => (list.includes(item) ? list.filter((other) => other !== item) : [...list, item]);

function chosenMove() {
  const names = picked.map((index) => cards[index]).join(" ");
  if (choices.remove) return removed.length === choices.remove.count && `remove ${removed.map((each) => each.name).join(" ")}`;
  if (choices.exchange) return names && `exchange ${names}`;
  if (choices.discard) return names && `discard ${names}`;
  return placing?.held?.move;
}

function submit(move) {
  if (move && send && !busy()) send(move);
}

const focusBoard = () => $("board").focus({ preventScroll: true });

function draw(reveal = false) {
  [...$("hand").children].forEach((node, index) => {
    node.setAttribute("aria-pressed", picked.includes(index));
    node.querySelector("b").textContent = choices.exchange && picked.includes(index) ? picked.indexOf(index) + 1 : "";
  });
  const held = placing?.held;
  board.showOverlay([
    ...(placing && send ? placing.spots.filter((spot) => !held || !covers(held.cells, spot)).map(board.ring) : []),
    held && board.ghost(held, choices.poses[held.pose]),
    ...removable.map((each) => (removed.includes(each) ? board.badge(each.cells, "removed", "✕") : board.badge(each.cells, "removable"))),
    cursor && board.badge(cursor.cells, "cursor"),
  ]);
  const shown = held?.cells ?? cursor?.cells ?? removed.flatMap((each) => each.cells);
  if (reveal && shown.length) board.reveal(shown);
  $("announcer").textContent = held?.move ?? (cursor ? `The card on ${cursor.cells.join(" and ")}` : "");
  drawButtons();
  if (send && view.status === "playing") say(prompt(), { player: view.mover, quietly: true });
}

function drawButtons() {
  const set = (id, label, enabled = true) => Object.assign($(id), { hidden: !send || !label, textContent: label || "", disabled: !enabled });
  const places = Object.keys(choices.place).length > 0;
  const ways = placing?.ways ?? [];
  set("turn", places && "Turn", placing && ways.length !== 1);
  set("flip", placing?.sides.length > 1 && `Flip to ${placing.sides.find((side) => side !== placing.side)}`);
  set("pass", choices.pass && "Pass");
  const label = (places && "Place") || (choices.discard && "Discard")
    || (choices.exchange && (picked.length ? `Exchange ${counted(picked.length, "card")}` : "Exchange"))
    || (choices.remove && `Remove (${removed.length}/${choices.remove.count})`);
  set("confirm", label, Boolean(chosenMove()));
}

function prompt() {
  if (!placing) return `${view.news ?? ""} ${view.prompt}`.trim();
  if (!placing.held) {
    const about = view.cards[cards[picked[0]]].about || "The rings show where it fits.";
    return `${about} ${byTouch() ? "Tap" : "Point at"} a ring.`;
  }
  const ways = placing.ways.length;
  const turn = ways > 1 ? `It fits here in ${ways} ways: ${byTouch() ? "use Turn" : "R or a right-click turns it"}. ` : "";
  return turn + (byTouch() ? "Tap there again to place it." : "Click or press Enter to place it.");
}

Object.assign(board.listeners, {
  point: (point) => send && placing?.point(point) && draw(),
  turn: keys.r,
  tap(point, byMouse) {
    if (!send) return;
    if (choices.remove) {
      const hit = removable.find((each) => covers(each.cells, point));
      if (hit) toggleRemoved(hit);
      else say("Pick one of the cards with a dashed outline. Too many others hang on the rest.");
    } else if (!placing) {
      if (Object.keys(choices.place).length) say("First pick a card from your hand.", { player: view.mover });
    } else if (placing.tap(point, byMouse)) submit(chosenMove());
    else draw(true);
  },
});

// A button that is about to be disabled must not take the keyboard's focus with it.
$("turn").onclick = keys.r;
$("flip").onclick = keys.f;
$("pass").onclick = () => (keys.p(), focusBoard());
$("confirm").onclick = () => (submit(chosenMove()), focusBoard());
