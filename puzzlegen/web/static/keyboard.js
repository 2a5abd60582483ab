// The keys of the game screen. Whatever is on show says which it takes.

import * as board from "./board.js";
import { $ } from "./dom.js";

const PANS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
const VIEW_KEYS = {
  "+": () => $("zoom-in").click(),
  "=": () => $("zoom-in").click(),
  "-": () => $("zoom-out").click(),
  0: board.fit,
  "?": () => $("help-open").click(),
};

let keys = {};

export function setKeys(newKeys) {
  keys = { ...VIEW_KEYS, ...newKeys };
}

addEventListener("keydown", (event) => {
  if ($("game").hidden || document.querySelector("dialog[open]") || event.target.matches("input, select")) return;
  let key = event.key.toLowerCase();
  if ((key === "enter" || key === " ") && event.target.matches("button, a, summary")) return;
  if (key in PANS && event.target === $("pile")) return;
  if (event.ctrlKey || event.metaKey || event.altKey) key = key === "z" && !event.shiftKey ? "u" : "";
  const action = event.shiftKey && key in PANS ? () => board.pan(...PANS[key]) : keys[key];
  if (!action) return;
  event.preventDefault();
  action();
});
