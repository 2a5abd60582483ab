// The screen on which a puzzle is chosen: the archive and the packs.

import { button, el, enable, fill } from "../common/dom.js";
import { dateWords, say } from "../common/words.js";
import { catalogue, daysAfter, openDays, today } from "./catalogue.js";
import { tickName, ticks } from "./streak.js";

/** @import {Attributes} from "../common/dom.js" */
/** @import {Catalogue} from "./catalogue.js" */
/** @import {Host} from "./start.js" */

const A_MONDAY = "2024-01-01";
const LONGEST_WEEKDAY = 5; // letters that fit above a day on a phone

/** @param {Host} host */
export async function chooser(host) {
  return el(
    "div", { class: "chooser" },
    el("div", {}, await host.sections?.(), calendarSection(host)),
    el("div", {}, catalogue.packs.map((pack) => packSection(pack, host))),
  );
}

/**
 * @param {string} address @param {string | undefined} tick @param {string | number} label
 * @param {string} name For a screen reader. @param {Attributes} attributes
 */
function tile(address, tick, label, name, attributes = {}) {
  const about = tick ? `${name}. ${tick === "par" ? say("Won on par!") : say("Won")}` : name;
  const all = { href: `#/${address}`, class: tick && "solved", title: about, "aria-label": about, ...attributes };
  return el("a", all, label, tick && el("i", {}, tick === "par" ? "★" : "✓"));
}

/** @param {Catalogue["packs"][number]} pack @param {Host} host */
function packSection({ name, title, about, titles, keys }, host) {
  const [named, won] = [titles.every(Boolean), ticks()];
  const tiles = titles.map((own, index) => {
    const [address, label] = [`pack/${name}/${index + 1}`, named ? `${index + 1}. ${own}` : index + 1];
    return tile(address, won[tickName(address, keys[index])], label, `${title} ${label}`);
  });
  return el(
    "section", {},
    el("h2", {}, title, host.printButton?.(`pack/${name}`, title)),
    el("p", {}, about),
    el("div", { class: named ? "tiles named" : "tiles" }, tiles),
  );
}

/** @param {Host} host */
function calendarSection(host) {
  const days = openDays();
  const months = [...new Set(days.map((date) => date.slice(0, "YYYY-MM".length)))];
  /** @param {"short" | "narrow"} weekday */
  const names = (weekday) => [...Array(7).keys()].map((day) => dateWords(daysAfter(A_MONDAY, day), { weekday }));
  const weekdays = names(names("short").every(({ length }) => length <= LONGEST_WEEKDAY) ? "short" : "narrow");
  const [title, grid] = [el("h3", { "aria-live": "polite" }), el("div", { class: "tiles calendar" })];
  const earlier = button("‹", () => show(at - 1), { "aria-label": say("Previous month") });
  const later = button("›", () => show(at + 1), { "aria-label": say("Next month") });
  let at = 0;
  /** @param {number} index */
  const show = (index) => {
    if (!months[index]) return;
    at = index;
    enable(earlier, months[at - 1]);
    enable(later, months[at + 1]);
    fill(title, dateWords(months[at], { month: "long", year: "numeric" }));
    fill(grid, weekdays.map((name) => el("small", { "aria-hidden": "true" }, name)), monthTiles(months[at], days));
  };
  show(months.length - 1);
  const awaited = !days.length && catalogue.days[0]?.[0];
  const when = awaited && say("The first one comes on {date}.", { date: dateWords(awaited) });
  return el(
    "section", {},
    el("h2", {}, say("Daily puzzle"), host.printButton?.(`daily/${today()}`, say("Today’s puzzle"))),
    el("p", {}, when || say("A new one comes at midnight.")),
    days.length > 0 && [el("div", { class: "month" }, earlier, title, later), grid],
  );
}

/** @param {string} month As YYYY-MM. @param {string[]} days Those that are open. */
function monthTiles(month, days) {
  const [first, won] = [`${month}-01`, ticks()];
  const blanks = Array.from({ length: (new Date(first).getUTCDay() + 6) % 7 }, () => el("span"));
  const dates = [...Array(31).keys()].map((index) => daysAfter(first, index)).filter((date) => date.startsWith(month));
  return [...blanks, ...dates.map((date, index) => {
    if (!days.includes(date)) return el("span", { class: "closed", "aria-hidden": "true" }, index + 1);
    const current = { "aria-current": date === today() && "date" };
    return tile(`daily/${date}`, won[`daily/${date}`], index + 1, dateWords(date), current);
  })];
}
