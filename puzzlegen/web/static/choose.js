// Choosing a game: the packs, the calendar, a free game or a file.

import { ask, reportTo, sendFile } from "./api.js";
import { $, el, fill, onFile, setTitle, showProblem } from "./dom.js";
import { keep, recall } from "./storage.js";

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const SIGNS = { par: ["★", "won on par"], won: ["✓", "won"] };

let catalogue;
let solved;

export async function openChooser() {
  catalogue = await ask("catalogue");
  solved = recall("solved", {});
  setTitle("Puzzles");
  $("given-box").hidden = !catalogue.given.length;
  fill($("given"), catalogue.given.map((name, index) => el("a", { href: `#/given/${index + 1}` }, name)));
  fill($("packs"), catalogue.packs.map(packSection));
  fill($("free").elements.deck, catalogue.decks.map((name) => el("option", {}, name)));
  const today = new Date(catalogue.today);
  showMonth(today.getUTCFullYear(), today.getUTCMonth());
}

function tile(address, label, name, attributes = {}) {
  const [sign, words] = SIGNS[solved[address]] ?? [];
  const about = [name, words].filter(Boolean).join(", ");
  const all = { href: `#/${address}`, class: sign && "solved", title: about, "aria-label": about, ...attributes };
  return el("a", all, label, sign && el("i", {}, sign));
}

function packSection({ name, title, about, titles }) {
  const named = titles.every(Boolean);
  const tiles = titles.map((own, index) => {
    const label = named ? `${index + 1}. ${own}` : index + 1;
    return tile(`pack/${name}/${index + 1}`, label, `${title} ${label}`);
  });
  const print = el("a", { href: `/sheets/pack/${name}`, target: "_blank", "aria-label": `Print the pack ${title}` }, "Print");
  return el("section", {}, el("h2", {}, title, print), el("p", {}, about), el("div", { class: named ? "tiles named" : "tiles" }, tiles));
}

function showMonth(year, month) {
  const date = (day) => new Date(Date.UTC(year, month, day));
  const iso = (day) => date(day).toISOString().slice(0, 10);
  const length = new Date(Date.UTC(year, month + 1, 0)).getUTCDate();
  const days = Array.from({ length }, (_, index) => index + 1).map((day) => {
    if (iso(day) < catalogue.first_day || iso(day) > catalogue.today) return el("span", { class: "closed" }, day);
    return tile(`daily/${iso(day)}`, day, iso(day), { "aria-current": iso(day) === catalogue.today && "date" });
  });
  const blanks = Array.from({ length: (date(1).getUTCDay() + 6) % 7 }, () => el("span"));
  fill($("calendar"), WEEKDAYS.map((name) => el("small", {}, name)), blanks, days);
  $("month").textContent = date(1).toLocaleDateString("en", { month: "long", year: "numeric", timeZone: "UTC" });
  Object.assign($("month-back"), { disabled: iso(1) <= catalogue.first_day, onclick: () => showMonth(year, month - 1) });
  Object.assign($("month-next"), { disabled: iso(length) >= catalogue.today, onclick: () => showMonth(year, month + 1) });
}

$("free").onsubmit = (event) => {
  event.preventDefault();
  const { seed, mode, players, start, deck } = Object.fromEntries(new FormData($("free")));
  location.hash = `#/free/${seed.trim() || Math.floor(Math.random() * 1e6)}/${mode}/${players}/${start}/${deck}`;
};

onFile($("game-file"), (file) => openFile(file).catch(reportTo((text) => showProblem(`${file.name}: ${text}`))));

async function openFile(file) {
  const { text } = await sendFile("text", file);
  await ask("open", { text }); // a broken file must not take the place of the last good one
  keep("file", text);
  location.hash = "#/file";
}
