// Building the page. Text only ever enters as text nodes; the one kind of markup is the server's own SVG.

export const $ = (id) => document.getElementById(id);

/** An element. Attributes that start with "on" are listeners; false and null are left out. */
export function el(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  fill(node, ...children);
  return node;
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat().filter((child) => child || child === 0));
}

export function picture(svg) {
  const holder = document.createElement("template");
  holder.innerHTML = svg;
  return holder.content.firstChild;
}

/** A card by its name. One that the server has no picture of is face down. */
export function card(name, cards) {
  const known = cards[name];
  if (!known) return el("span", { class: "face back", role: "img", "aria-label": "unknown card" }, "?");
  return el("span", { class: "face", title: `${name}\n${known.about}`.trim() }, picture(known.svg));
}

export const button = (label, onclick, attributes = {}) => el("button", { onclick, ...attributes }, label);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function setTitle(text, detail = "") {
  fill($("title"), el("span", {}, text), detail && el("small", {}, detail));
  document.title = `${text} · Bandida`;
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Calls back with each file that is chosen, also the same one twice. */
export function onFile(input, take) {
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (file) await take(file);
    input.value = "";
  });
}

/** A fault that concerns the whole page. No text takes it away. */
export function showProblem(text = "") {
  $("problem").textContent = text;
  $("problem").hidden = !text;
  if (text) $("problem").scrollIntoView({ block: "nearest" });
}
