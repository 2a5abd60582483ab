// The screen on which a game is chosen: the archive, the packs, and with `bandida play` free games and files.

import { HAS_SERVER, ask, reportTo, sendFile } from "./api.js";
import { button, buttons, el, fileButton, fill, showProblem } from "./dom.js";
import { freeGameSection } from "./free_game.js";
import { openInRecorder, showPrint } from "./server_parts.js";
import { catalogue, dateAt, dateInWords, openDays, today } from "./catalogue.js";
import { ticks } from "./statistics.js";
import { keep } from "./storage.js";

/** @import {Attributes} from "./dom.js" */
/** @import {Catalogue} from "./catalogue.js" */

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const SIGNS = { par: ["★", "won on par"], won: ["✓", "won"] };

export async function chooser() {
  const given = catalogue.given ?? [];
  const tiles = given.map((name, index) => el("a", { href: `#/given/${index + 1}` }, name));
  return el(
    "div", { class: "chooser" },
    el(
      "div", {},
      given.length > 0 && el("section", {}, el("h2", {}, "From your file"), el("div", { class: "tiles named" }, tiles)),
      calendarSection(),
      HAS_SERVER && [await freeGameSection(), ownGamesSection()],
    ),
    el("div", {}, catalogue.packs.map(packSection)),
  );
}

/** @param {string} address @param {string | number} label @param {string} name @param {Attributes} attributes */
function tile(address, label, name, attributes = {}) {
  const [sign, words] = SIGNS[ticks()[address]] ?? [];
  const about = [name, words].filter(Boolean).join(", ");
  const all = { href: `#/${address}`, class: sign && "solved", title: about, "aria-label": about, ...attributes };
  return el("a", all, label, sign && el("i", {}, sign));
}

/** @param {string} address @param {string} what */
function printButton(address, what) {
  return HAS_SERVER && button("Print", () => showPrint(address), { class: "link", "aria-label": `Print ${what}` });
}

/** @param {Catalogue["packs"][number]} pack */
function packSection({ name, title, about, titles }) {
  const named = titles.every(Boolean);
  const tiles = titles.map((own, index) => {
    const label = named ? `${index + 1}. ${own}` : index + 1;
    return tile(`pack/${name}/${index + 1}`, label, `${title} ${label}`);
  });
  return el(
    "section", {},
    el("h2", {}, title, printButton(`pack/${name}`, `the pack ${title}`)),
    el("p", {}, about),
    el("div", { class: named ? "tiles named" : "tiles" }, tiles),
  );
}

function calendarSection() {
  const days = openDays();
  const months = [...new Set(days.map((date) => date.slice(0, "YYYY-MM".length)))];
  const [title, grid] = [el("h3", { "aria-live": "polite" }), el("div", { class: "tiles calendar" })];
  const earlier = button("‹", () => show(at - 1), { "aria-label": "Previous month" });
  const later = button("›", () => show(at + 1), { "aria-label": "Next month" });
  let at = 0;
  /** @param {number} index */
  const show = (index) => {
    at = index;
    [earlier.disabled, later.disabled] = [at === 0, at === months.length - 1];
    fill(title, dateInWords(months[at], { month: "long", year: "numeric" }));
    fill(grid, WEEKDAYS.map((name) => el("small", {}, name)), monthTiles(months[at], days));
  };
  if (months.length) show(months.length - 1);
  const awaited = !days.length && catalogue.days[0]?.[0];
  return el(
    "section", {},
    el("h2", {}, "Daily puzzle", printButton(`daily/${today()}`, "today or this week")),
    el("p", {}, awaited ? `The first one comes on ${dateInWords(awaited)}.` : "A new one comes at midnight UTC."),
    days.length > 0 && [el("div", { class: "month" }, earlier, title, later), grid],
  );
}

/** @param {string} month As YYYY-MM. @param {string[]} days Those that are open. */
function monthTiles(month, days) {
  const first = new Date(month);
  /** @param {number} day From 1. Day 0 of the next month is the last of this one. */
  const time = (day, monthsOn = 0) => Date.UTC(first.getUTCFullYear(), first.getUTCMonth() + monthsOn, day);
  const blanks = Array.from({ length: (first.getUTCDay() + 6) % 7 }, () => el("span"));
  return [...blanks, ...Array.from({ length: new Date(time(0, 1)).getUTCDate() }, (_, index) => {
    const date = dateAt(time(index + 1));
    if (!days.includes(date)) return el("span", { class: "closed" }, index + 1);
    return tile(`daily/${date}`, index + 1, dateInWords(date), { "aria-current": date === today() && "date" });
  })];
}

function ownGamesSection() {
  /** @type {(href: string, label: string) => HTMLElement} */
  const link = (href, label) => el("a", { class: "button", href }, label);
  return el(
    "section", {},
    el("h2", {}, "Your own games"),
    el("p", {}, "Enter a game that you played with real cards, to solve or analyse it. Or open a game file."),
    buttons(
      link("#/record", "Record a game"),
      link("#/record/table", "Only the final table"),
      link("#/record/deck", "Your deck"),
      fileButton("Play a file", opener(playFile)),
      fileButton("Open a file in the recorder", opener(openInRecorder)),
    ),
  );
}

/** @param {(text: string) => void} use A broken file is named with its fault, and replaces nothing. */
const opener = (use) => async (/** @type {File} */ file) => {
  const read = async () => {
    const { text } = await sendFile("text", file);
    await ask("open", { text });
    use(text);
  };
  await read().catch(reportTo((fault) => showProblem(`${file.name}: ${fault}`)));
};

/** @param {string} text */
function playFile(text) {
  keep("file", text);
  location.hash = "#/file";
}
