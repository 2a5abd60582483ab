// What there is to play, and fetching it. An address is what follows `#/` in the page's URL.

import { Refusal, get, getInTheEnd } from "../common/requests.js";
import { recall } from "../common/storage.js";
import { dateWords, say } from "../common/words.js";

/** @import {GameFile} from "../bandida-rules.js" */
/**
 * @typedef {object} Catalogue See `catalogue_json` in puzzlegen/website/page.py.
 * @property {string} title
 * @property {[string, string][]} days The first and the last date of each run of days.
 * @property {[string, string, string][]} [late] Runs of days that were added after they had begun somewhere, and when.
 * @property {{name: string, title: string, about: string, titles: (string | null)[], keys: string[]}[]} packs
 * @property {string} [page] The folder of a static site's scripts, whose name changes whenever they do.
 */
/**
 * @typedef {{par?: number, difficulty?: string, date?: string, title?: string, lesson?: string, solution?: string[],
 *   face_down?: boolean}} Claims
 */
/**
 * @typedef {object} Storage
 * @property {(key: string) => any} recall
 * @property {(key: string, value: unknown) => unknown} keep
 * @property {(key: string, listener: () => void, signal: AbortSignal) => void} watch
 */
/**
 * @typedef {object} Puzzle See puzzlegen/website/puzzle.py.
 * @property {string} address
 * @property {GameFile & Claims} file
 * @property {string} key Under which its progress is kept.
 * @property {string} name
 * @property {number | null} number Of a daily challenge.
 * @property {string} goal
 * @property {string[]} rules Sentences on the house rules that are on, and the rules that it depends on.
 * @property {number} reach How many cards from the top of the pile are shown before the rest is folded away.
 * @property {Storage} [storage] Where its progress is kept, if not in the browser.
 */

const DAY_MS = 24 * 60 * 60 * 1000;

/** @type {Catalogue} */
export let catalogue;

/** The page waits for this before the first screen, and asks again for each new day. */
export async function loadCatalogue() {
  catalogue = await (catalogue ? get : getInTheEnd)("catalogue.json");
}

/** @param {string} date As YYYY-MM-DD, like every date here. @param {number} days */
export const daysAfter = (date, days) => new Date(Date.parse(date) + days * DAY_MS).toISOString().split("T")[0];

/** The player's own calendar day. */
export function today() {
  const now = new Date(Date.now());
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().split("T")[0];
}

/** @param {string} until The dates that the site holds, oldest first. Those that were built ahead stay closed. */
export function openDays(until = today()) {
  const days = [];
  for (const [first, last] of catalogue.days) {
    for (let date = first; date <= last && date <= until; date = daysAfter(date, 1)) days.push(date);
  }
  return days;
}

/** @param {string} date */
export const holdsDay = (date) => catalogue.days.some(([first, last]) => first <= date && date <= last);

/** The address of today's puzzle, or else of the latest. */
export function newest() {
  const last = catalogue.days.findLast(([first]) => first <= today())?.[1];
  return last ? `daily/${last < today() ? last : today()}` : "choose";
}

/** @param {string} address The date of a daily puzzle. */
export const dateOf = (address) => /^daily\/(\d{4}-\d\d-\d\d)$/.exec(address)?.[1];

/** @param {string} address The next puzzle of its pack. The tutorial, like every pack, ends at today's puzzle. */
export function following(address) {
  const [series, name, number] = address.split("/");
  const pack = catalogue.packs.find((each) => series === "pack" && each.name === name);
  return pack && (Number(number) < pack.keys.length ? `pack/${name}/${Number(number) + 1}` : newest());
}

/** @param {string} address @param {any} document Of games/ADDRESS.json. @returns {Puzzle} */
export const puzzleOf = (address, { page, ...file }) => ({ ...page, address, file });

/** @param {string} address */
export async function fetchPuzzle(address) {
  const [date, nothing] = [dateOf(address), new Refusal(say("There is no puzzle at this address."))];
  // A day that was begun further east stays open after the journey.
  if (date && Date.parse(date) > Date.parse(today()) && !recall("days")?.[date]) {
    throw new Refusal(say("The puzzle of {date} is not out yet.", { date: dateWords(date) }));
  }
  const [, name, number] = /^pack\/([\w-]+)\/(\d+)$/.exec(address) ?? [];
  const listed = date ? holdsDay(date) : catalogue.packs.find((pack) => pack.name === name)?.keys[Number(number) - 1];
  if (!listed) throw nothing;
  return puzzleOf(address, await get(`games/${address}.json`));
}

/** @param {Puzzle} puzzle @param {string[]} moves @param {object} changes The text of its game file, with the moves. */
export function fileText({ file }, moves, changes = {}) {
  return `${JSON.stringify({ ...file, moves, ...changes }, null, 2)}\n`;
}
