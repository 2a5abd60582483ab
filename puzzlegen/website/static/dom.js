// Building the page. Text only ever enters it as text nodes.

/** @typedef {Node | string | number | false | null | undefined} Child All but nodes, text and numbers is left out. */
/** @typedef {(Child | Child[])[]} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/** @param {string} id An element of index.html. */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * An element. An attribute that is a function listens, as in `onclick`; false, null and undefined are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Children} children
 */
export function el(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * Like `el`, for SVG.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Children} children
 */
export function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @template {Element} T @param {T} node @param {Attributes} attributes @param {Children} children */
function filled(node, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice("on".length), value);
    else if (value !== false && value !== null && value !== undefined) node.setAttribute(name, String(value));
  }
  if (children.length) fill(node, ...children);
  return node;
}

/** @param {Element} node @param {Children} children They replace what it held. */
export function fill(node, ...children) {
  const kept = children.flat().filter((child) => child || child === 0);
  node.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * Like `fill` for a long list, most of which stays the same: a child whose key is still wanted is left where it is.
 * @param {Element} node @param {[string, () => Element][]} wanted For each child its key, and how to make it.
 */
export function fillByKey(node, wanted) {
  const keys = new Set(wanted.map(([key]) => key));
  const kept = new Map([...node.children].map((child) => [child.getAttribute("data-key") ?? "", child]));
  for (const [key, child] of kept) if (!keys.has(key)) child.remove();
  wanted.forEach(([key, make], index) => {
    const child = kept.get(key) ?? filled(make(), { "data-key": key });
    if (child !== node.children[index]) node.insertBefore(child, node.children[index] ?? null);
  });
}

/** @type {(label: Child | Child[], onclick: (event: MouseEvent) => void, more?: Attributes) => HTMLButtonElement} */
export const button = (label, onclick, more = {}) => el("button", { type: "button", onclick, ...more }, label);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

const SITE_TITLE = document.title;

/** @param {string} text What the screen shows. @param {string} detail */
export function setTitle(text, detail = "") {
  fill(byId("title"), text, detail && el("small", {}, ` · ${detail}`));
  document.title = `${text} · ${SITE_TITLE}`;
}

/** @param {string} name @param {string} text Saves it as a JSON file. */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} label @param {(file: File) => void} onFile Hears of each file chosen, also the same one twice. */
export function fileButton(label, onFile) {
  const input = el("input", { type: "file", accept: ".json,application/json", class: "unseen" });
  input.addEventListener("change", async () => {
    if (input.files?.length) await onFile(input.files[0]);
    input.value = "";
  });
  return el("label", { class: "button" }, label, input);
}

/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();

/** @param {URL} url Adds a style sheet, once. One that fails to load is tried again the next time. */
export function useStyle({ href }) {
  const loading = styles.get(href) ?? new Promise((done) => {
    const link = el("link", { rel: "stylesheet", href, onload: done });
    link.addEventListener("error", () => done([styles.delete(href), link.remove()]));
    document.head.append(link);
  });
  styles.set(href, loading);
  return loading;
}

/**
 * A line across the top of the page. It replaces the last one of that name; without children it only takes that away.
 * @param {string} name @param {Children} children
 */
export function showBanner(name, ...children) {
  byId("banners").querySelector(`[data-name=${name}]`)?.remove();
  if (!children.some(Boolean)) return;
  const close = button("×", () => showBanner(name), { "aria-label": "Dismiss" });
  byId("banners").append(el("p", { class: "banner", "data-name": name }, el("span", {}, ...children), close));
}

/** @param {string} text A fault that concerns the whole screen. No text takes it away. */
export const showProblem = (text = "") => showBanner("problem", text);

/** @param {string} title @param {Children} children Opens a dialog, which leaves the page when it is closed. */
export function dialog(title, ...children) {
  const bar = el("header", {}, el("h2", {}, title), button("Close", () => box.close()));
  const box = el("dialog", { "aria-label": title }, bar, ...children);
  box.addEventListener("close", () => box.remove());
  document.body.append(box);
  box.showModal();
  return box;
}

/** @param {string} question @param {string} yesLabel @returns {Promise<boolean>} */
export function confirmed(question, yesLabel) {
  const no = button("Not yet", () => box.close());
  const yes = button(yesLabel, () => box.close("yes"), { class: "primary" });
  const box = dialog(`${yesLabel}?`, el("div", { class: "scrolls" }, el("p", {}, question), buttons(no, yes)));
  box.classList.add("question");
  no.focus();
  swallowEcho();
  return new Promise((done) => box.addEventListener("close", () => done(box.returnValue === "yes")));
}

/** @param {Children} children A row of buttons. */
export const buttons = (...children) => el("div", { class: "buttons" }, ...children);

/**
 * Listens for keys until the signal aborts. They are named as `event.key` in lower case, or like "shift+arrowup".
 * Ctrl+Z counts as "u". While a dialog is open, only the keys that were given `within` it are heard.
 * @param {Record<string, () => void>} keys @param {AbortSignal} signal @param {HTMLDialogElement | null} within
 */
export function useKeys(keys, signal, within = null) {
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? null;
    if (front !== within || target.matches("input, select, textarea")) return;
    let key = event.key.toLowerCase();
    const presses = key === "enter" || key === " ";
    if (presses && target.matches("button, a, summary")) return;
    if (event.ctrlKey || event.metaKey || event.altKey) key = key === "z" && !event.shiftKey ? "u" : "";
    const action = (event.shiftKey && keys[`shift+${key}`]) || keys[key];
    if (!action) return;
    event.preventDefault();
    if (!(presses && event.repeat)) action(); // a key that is held down must not play card after card
  }, { signal });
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
