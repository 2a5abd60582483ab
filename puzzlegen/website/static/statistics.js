// What the player has won, over all games: the ticks in the lists, the streak and the statistics.

import { dialog, el } from "./dom.js";
import { openDays, today } from "./catalogue.js";
import { recall, update } from "./storage.js";

/** @import {Help} from "./progress.js" */
/** @import {Puzzle} from "./catalogue.js" */
/** @typedef {Record<string, "won" | "par">} Ticks By address. */
/** @typedef {Record<string, {hints?: number, peeked?: boolean, onTheDay?: boolean}>} Days Those begun, by date. */

/** @returns {Ticks} */
export const ticks = () => recall("solved", {});

/** @returns {Days} */
const days = () => recall("days", {});

/** @param {Puzzle} puzzle */
const dateOf = ({ address, file }) => (address.startsWith("daily/") ? file.date : undefined);

/** @param {Puzzle} puzzle */
export function noteBegun(puzzle) {
  const date = dateOf(puzzle);
  if (date && !days()[date]) update("days", (old) => ({ ...old, [date]: {} }), {});
}

/** @param {Puzzle} puzzle @param {number} cards @param {Help} help A day keeps the help of its first win. */
export function noteWon(puzzle, cards, { hints, peeked }) {
  const { address, file } = puzzle;
  const onPar = cards <= (file.par ?? 0) || ticks()[address] === "par";
  update("solved", (old) => ({ ...old, [address]: onPar ? "par" : "won" }), {});
  const date = dateOf(puzzle);
  if (!date) return;
  update("days", (old) => ({ ...old, [date]: { hints, peeked, onTheDay: date === today(), ...days()[date] } }), {});
}

/** Puzzles in a row that were won on their own day, without the solution. Today's breaks no streak until midnight. */
export function streaks() {
  const record = days();
  let [current, best] = [0, 0];
  for (const date of openDays()) {
    if (record[date]?.onTheDay && !record[date].peeked) current += 1;
    else if (date !== today()) current = 0;
    best = Math.max(best, current);
  }
  return { current, best };
}

export function showStatistics() {
  const [record, won] = [days(), ticks()];
  const wins = Object.keys(won).flatMap((address) => /^daily\/(.*)/.exec(address)?.[1] ?? []);
  const played = new Set([...Object.keys(record), ...wins]).size;
  const { current, best } = streaks();
  /** @type {(number: number, words: string) => HTMLElement} */
  const figure = (number, words) => el("li", {}, el("b", {}, number), ` ${words}`);
  /** @type {(words: string, counts: (date: string) => unknown) => HTMLElement} */
  const bar = (words, counts) => {
    const value = wins.filter(counts).length;
    return el("li", {}, el("span", {}, words), el("progress", { max: wins.length || 1, value }), el("b", {}, value));
  };
  dialog("Your daily puzzles", el(
    "div", { class: "scrolls" },
    el(
      "ul", { class: "figures" },
      figure(played, "played"), figure(wins.length, "won"), figure(current, "streak"), figure(best, "best streak"),
    ),
    el("h3", {}, "How you won"),
    el(
      "ul", { class: "bars" },
      bar("On par", (date) => won[`daily/${date}`] === "par"),
      bar("With no help", (date) => record[date]?.hints === 0 && !record[date].peeked),
      bar("With hints", (date) => record[date]?.hints && !record[date].peeked),
      bar("After the solution", (date) => record[date]?.peeked),
    ),
    el("small", {}, "A streak counts puzzles won on their own day (UTC), without the solution."),
  ));
}
