// Shortcuts, and telling a press that was meant from the second half of a double tap.

/**
 * Listens for keys until the signal aborts. They are named as `event.key` in lower case, or like "shift+arrowup".
 * Ctrl+Z counts as "u", and Ctrl+Y or Ctrl+Shift+Z as "y". While a dialog is open, only the keys that were given
 * `within` it are heard.
 * @param {Record<string, () => void>} keys @param {AbortSignal} signal @param {HTMLDialogElement | null} within
 */
export function useKeys(keys, signal, within = null) {
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? null;
    if (front !== within || target.matches("input, select, textarea")) return;
    let key = nameOf(event, keys);
    const presses = key === "enter" || key === " ";
    if (presses && target.matches("button, a, summary")) return;
    if (event.altKey) return;
    if (event.ctrlKey || event.metaKey) key = { z: event.shiftKey ? "y" : "u", y: "y" }[key] ?? "";
    const action = (event.shiftKey && keys[`shift+${key}`]) || keys[key];
    if (!action) return;
    event.preventDefault();
    if (!(presses && event.repeat)) action(); // a key that is held down must not play card after card
  }, { signal });
}

/**
 * A Russian keyboard has no Latin letters, and a French one types digits only with Shift. So a key that types neither
 * a Latin letter nor a shortcut stands for the letter or digit in its place on an English keyboard.
 * @param {KeyboardEvent} event @param {object} keys
 */
function nameOf({ key, code }, keys) {
  const typed = key.toLowerCase();
  return /^[a-z]$/.test(typed) || typed in keys ? typed : /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase() ?? typed;
}

// A double click or a double tap

const ECHO_MS = 450;
const ECHO_PIXELS = 24;
/** @type {PointerEvent | null} */
let lastPress = null;
let echoing = false;
let swallowing = false;

/** @param {MouseEvent} event Whether it is the second half of a double click or a double tap. */
const isEcho = (event) => echoing && !(event.type === "click" && !event.detail);

/** Call it when a press has changed what lies under the pointer: if an echo follows, nothing hears of it. */
export function swallowEcho() {
  [echoing, swallowing] = [false, true];
}

addEventListener("pointerdown", (event) => {
  const near = lastPress && Math.hypot(event.x - lastPress.x, event.y - lastPress.y) < ECHO_PIXELS;
  echoing = Boolean(lastPress && near && event.timeStamp - lastPress.timeStamp < ECHO_MS && !event.button);
  swallowing &&= echoing;
  if (!swallowing) lastPress = event;
}, true);

for (const name of /** @type {const} */ (["pointerdown", "pointerup", "click"])) {
  addEventListener(name, (event) => {
    if (!swallowing || !isEcho(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);
}
