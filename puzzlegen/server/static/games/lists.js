// The player's own games: the list of those that the server keeps, and the ways to a new one.

import { confirmed } from "../common/dialogs.js";
import { button, buttons, el, fill, setTitle, showProblem } from "../common/dom.js";
import { swallowEcho } from "../common/keys.js";
import { reportTo } from "../common/requests.js";
import { ask, extras, goTo, opener } from "../host/api.js";

/** @typedef {{address: string, name: string, about: string, changed: number}} OwnGame */

const LATEST = 3; // so many stand in the list of puzzles
const LARGEST_RANDOM_SEED = 1e6;
const WHOLE_NUMBER = { inputmode: "numeric", pattern: "\\s*[0-9]{1,20}\\s*", title: "A whole number" };

/** @type {(address: string, label: string) => HTMLElement} */
const link = (address, label) => el("a", { class: "button", href: `#/${address}` }, label);

/** @param {OwnGame} game */
function tile({ address, name, about, changed }) {
  const when = new Date(1000 * changed).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return el("a", { href: `#/${address}` }, `${name}: ${about}`, el("small", {}, when));
}

/** For the list of puzzles. */
export async function sections() {
  /** @type {{games: OwnGame[], box: boolean}} */
  const { games, box } = await ask("own");
  const given = extras().given.map(({ name }, index) => el("a", { href: `#/given/${index + 1}` }, name));
  const latest = el("div", { class: "tiles lines" }, games.slice(0, LATEST).map(tile));
  const own = el(
    "section", {},
    el("h2", {}, "Your games"),
    buttons(
      link("record/new", "Record a game"),
      link("record/table", "Only the final table"),
      link("record/deck", "My box"),
      opener("Play a file", (text, name) => goTo("open", { text, name })),
      opener("Open a file in the recorder", (text) => goTo("record/open", { text })),
    ),
    games.length > 0 && [latest, link("games", "See all")],
    el("details", {}, el("summary", {}, "Deal a free game"), dealForm(box)),
  );
  const fromFile = el("section", {}, el("h2", {}, "From your file"), el("div", { class: "tiles named" }, given));
  return given.length ? [fromFile, own] : [own];
}

/** @returns {Promise<import("../app/start.js").Screen>} */
export async function ownGamesScreen() {
  const list = el("section");
  /** @param {{games: OwnGame[]}} own */
  const show = ({ games }) => fill(list, !games.length && el("p", {}, "There are none yet."), games.map((game) => {
    const remove = async () => {
      const sure = await confirmed("Delete it?", `${game.name}: ${game.about}. This cannot be undone.`, "Delete");
      if (sure) ask("own", { delete: game.address }).then(show, reportTo(showProblem));
    };
    return el("div", { class: "tiles lines deletable" }, tile(game), button("Delete", remove));
  }));
  show(await ask("own"));
  return (root) => [setTitle("Your games"), fill(root, el("div", { class: "chooser own-games" }, list))];
}

/** @param {boolean} hasBox */
function dealForm(hasBox) {
  const { modes, decks, rules } = extras();
  const form = el(
    "form", { class: "free" },
    el("p", {}, "A whole shuffled deck with the pile face down, as at the table. The same seed gives the same deal."),
    choice("Mode", "mode", Object.entries(modes).map(([mode, goal]) => [mode, mode, goal])),
    choice("Deck", "deck", [
      ...hasBox ? [["", "My box", "As you have corrected it."]] : [],
      ...Object.entries(decks).map(([name, about]) => [name, name, about]),
    ]),
    el(
      "div", { class: "fields" },
      choice("Players", "players", ["1", "2", "3", "4"].map((count) => [count, count])),
      choice("Start card", "start", [["5", "5 exits"], ["6", "6 exits (harder)"]]),
      el("label", {}, "Seed", el("input", { name: "seed", placeholder: "any", size: 7, ...WHOLE_NUMBER })),
    ),
    el("details", {}, el("summary", {}, "House rules"), Object.entries(rules).map(([rule, effect]) => (
      el("label", { class: "check" }, el("input", { type: "checkbox", name: "rule", value: rule }), effect)
    ))),
    el("button", { class: "primary" }, "Deal"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const chosen = new FormData(form);
    const [mode, players, start, deck] = ["mode", "players", "start", "deck"].map((name) => chosen.get(name));
    const seed = String(chosen.get("seed")).trim() || String(Math.floor(Math.random() * LARGEST_RANDOM_SEED));
    swallowEcho();
    goTo("deal", { seed, mode, players, start, deck, rules: chosen.getAll("rule") }).catch(reportTo(showProblem));
  });
  return form;
}

/** @param {string} label @param {string} name @param {string[][]} options A value, its label, and what it means. */
function choice(label, name, options) {
  const select = el("select", { name }, options.map(([value, text]) => el("option", { value }, text)));
  const meaning = el("small");
  const explain = () => fill(meaning, options[select.selectedIndex][2]);
  select.addEventListener("change", explain);
  explain();
  return el("label", {}, label, select, options[0][2] && meaning);
}
