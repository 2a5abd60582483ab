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

/** @type {(node: Element, on: unknown) => void} Unlike `disabled`, this leaves a button the keyboard's focus. */
export const enable = (node, on) => node.setAttribute("aria-disabled", String(!on));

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

/**
 * A line across the top of the page. It replaces the last one of that name; without children it only takes that away.
 * @param {string} name @param {Children} children
 */
export function showBanner(name, ...children) {
  byId("banners").querySelector(`[data-name=${name}]`)?.remove();
  if (!children.some(Boolean)) return;
  const close = button("×", () => showBanner(name), { "aria-label": byId("banners").dataset.close });
  byId("banners").append(el("p", { class: "banner", "data-name": name }, el("span", {}, ...children), close));
}

/** @param {string} text A fault that concerns the whole screen. No text takes it away. */
export const showProblem = (text = "") => showBanner("problem", text);

/** @param {Children} children A row of buttons. */
export const buttons = (...children) => el("div", { class: "buttons" }, ...children);
