// Free games: a whole deck with the pile face down. The form that deals one, and the list of those in progress.

import { ask, fetchModule, reportTo } from "./api.js";
import { counted, el, fill, showProblem } from "./dom.js";
import { catalogue, shelve } from "./catalogue.js";
import { recall, update } from "./storage.js";
import { WORDS, sentence } from "./words.js";

/** @import {Game} from "./bandida-rules.js" */
/** @import {Puzzle} from "./catalogue.js" */
/** @typedef {{name: string, cards: Record<string, number>}} OwnDeck */
/** @typedef {Record<string, string>} Unfinished A line about each game, by its address, the latest first. */

const LARGEST_RANDOM_SEED = 1e6;
const WHOLE_NUMBER = { inputmode: "numeric", pattern: "\\s*[0-9]{1,20}\\s*", title: "A whole number" };
const OWN = "own-"; // and the deck's place in the list

/** @param {Puzzle} puzzle @param {Game} game @param {number} moves Keeps the list of games in progress. */
export function noteFreeGame({ address, name }, game, moves) {
  if (address === "file" || address.startsWith("given/")) return; // those addresses may come to mean another game
  const line = `${name}: ${game.mode}, ${counted(game.players.length, "player")}, ${game.placed} placed`;
  update("unfinished", (/** @type {Unfinished} */ old) => {
    const others = Object.entries(old).filter(([other]) => other !== address);
    return Object.fromEntries(moves && game.status === "playing" ? [[address, line], ...others] : others);
  }, {});
}

export async function freeGameSection() {
  /** @type {OwnDeck[]} */
  const ownDecks = (await fetchModule("./recorder/decks.js")).ownDecks();
  const builtIn = Object.entries(catalogue.decks ?? {});
  const unfinished = Object.entries(/** @type {Unfinished} */ (recall("unfinished", {})));
  const form = el(
    "form", { class: "free" },
    choice("Mode", "mode", Object.entries(WORDS.modes).map(([mode, goal]) => [mode, mode, sentence(goal)])),
    choice("Deck", "deck", [
      ...ownDecks.map(({ name }, index) => [OWN + index, name, "Your own deck, from the deck editor."]),
      ...builtIn.map(([name, about]) => [name, name, about]),
    ]),
    el(
      "div", { class: "fields" },
      choice("Players", "players", ["1", "2", "3", "4"].map((count) => [count, count])),
      choice("Start card", "start", [["5", "5 exits"], ["6", "6 exits (harder)"]]),
      el("label", {}, "Seed", el("input", { name: "seed", placeholder: "any", size: 7, ...WHOLE_NUMBER })),
    ),
    el("details", {}, el("summary", {}, "House rules"), Object.entries(WORDS.rules).map(([rule, effect]) => (
      el("label", { class: "check" }, el("input", { type: "checkbox", name: "rule", value: rule }), sentence(effect))
    ))),
    el("button", { class: "primary" }, "Deal"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    deal(new FormData(form), ownDecks).catch(reportTo(showProblem));
  });
  return el(
    "section", {},
    el("h2", {}, "Free game"),
    el("p", {}, "A whole shuffled deck with the pile face down, as at the table. The same seed gives the same deal."),
    unfinished.length > 0 && [
      el("h3", {}, "In progress"),
      el("div", { class: "tiles lines" }, unfinished.map(([address, line]) => el("a", { href: `#/${address}` }, line))),
    ],
    form,
  );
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

/** @param {FormData} form @param {OwnDeck[]} ownDecks */
async function deal(form, ownDecks) {
  const [mode, players, start, deck] = ["mode", "players", "start", "deck"].map((name) => String(form.get(name)));
  const seed = String(form.get("seed")).trim() || String(Math.floor(Math.random() * LARGEST_RANDOM_SEED));
  const rules = form.getAll("rule");
  const own = deck.startsWith(OWN) && ownDecks[Number(deck.slice(OWN.length))];
  const address = own
    ? shelve(await ask("deal", { seed, mode, players, start, rules, deck: { cards: own.cards } }))
    : ["free", seed, mode, players, start, deck, ...rules].join("/");
  location.hash = `#/${address}`;
}
