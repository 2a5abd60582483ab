// What there is to play, and fetching it. An address is what follows `#/` in the page's URL.

import { HAS_SERVER, Refusal, ask, get, getInTheEnd } from "./api.js";
import { keep, recall } from "./storage.js";

/** @import {GameFile} from "./bandida-rules.js" */
/**
 * @typedef {object} Catalogue
 * @property {string} title
 * @property {[string, string][]} days The first and the last date of each run of days.
 * @property {{name: string, title: string, about: string, titles: (string | null)[]}[]} packs
 * @property {string} [today] Only from `bandida play`, as are the next two.
 * @property {string[]} [given] The names of the games that the command was given.
 * @property {Record<string, string>} [decks] A sentence about each built-in deck.
 */
/**
 * @typedef {{par?: number, difficulty?: string, date?: string, title?: string, lesson?: string, solution?: string[],
 *   face_down?: boolean}} Claims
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
 * @property {string[]} warnings About keys of its file that were ignored.
 * @property {number} reach How many cards of the pile play without exchanges can draw.
 */

export const DAY_MS = 24 * 60 * 60 * 1000;

/** @type {Catalogue} */
export let catalogue;

/** main.js waits for this before the first screen, and asks again for each new day. */
export async function loadCatalogue() {
  catalogue = await (catalogue ? get : getInTheEnd)("catalogue.json");
}

/** @param {number} time Its date in UTC, as YYYY-MM-DD. */
export const dateAt = (time) => new Date(time).toISOString().slice(0, "YYYY-MM-DD".length);

export const today = () => catalogue.today ?? dateAt(Date.now());

/** @param {string} date @param {Intl.DateTimeFormatOptions} parts */
export function dateInWords(date, parts = { day: "numeric", month: "long", year: "numeric" }) {
  return new Date(date).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
}

/** The dates that are out, oldest first. Those that were built ahead stay closed. */
export function openDays() {
  const days = [];
  for (const [first, last] of catalogue.days) {
    const end = Math.min(Date.parse(last), Date.parse(today()));
    for (let time = Date.parse(first); time <= end; time += DAY_MS) days.push(dateAt(time));
  }
  return days;
}

/** The address that the page opens with: today's puzzle, or else the latest. */
export function home() {
  if (catalogue.given?.length) return "given/1";
  return openDays().length ? `daily/${openDays().at(-1)}` : "choose";
}

/** @param {string} address The next puzzle of its pack or file, if there is one. */
export function following(address) {
  const inPacks = catalogue.packs.flatMap(({ name, titles }) => titles.map((_, index) => `pack/${name}/${index + 1}`));
  const series = address.startsWith("given/") ? catalogue.given?.map((_, index) => `given/${index + 1}`) : inPacks;
  return series?.includes(address) ? series[series.indexOf(address) + 1] : undefined;
}

/** @param {string} address @returns {Promise<Puzzle | {record: string}>} `record` is a file for the recorder. */
export async function fetchPuzzle(address) {
  const { page, record, ...file } = await fetchFile(address);
  return record ? { record } : { ...page, address, file };
}

/** @param {string} address */
function fetchFile(address) {
  const [series, name] = address.split("/");
  const nothing = new Refusal("There is no puzzle at this address.");
  if (!/^[\w/-]+$/.test(address)) throw nothing;
  if (HAS_SERVER && series === "file" && recall("file")) return ask("open", { text: recall("file") });
  if (series === "dealt" && recall(address)) return recall(address);
  if (!HAS_SERVER && series === "daily" && !openDays().includes(name)) {
    if (!(Date.parse(name) > Date.parse(today()))) throw nothing;
    throw new Refusal(`The puzzle of ${dateInWords(name)} is not out yet. Days begin at midnight UTC.`);
  }
  return get(`games/${address}.json`).catch((error) => {
    throw HAS_SERVER || series === "daily" || error.constructor !== Refusal ? error : nothing;
  });
}

/** @param {{page: {key: string}}} dealt A game that no address can name, as the server gave it. Gives it one. */
export function shelve(dealt) {
  keep(`dealt/${dealt.page.key}`, dealt);
  return `dealt/${dealt.page.key}`;
}

/** @param {Puzzle} puzzle @param {string[]} moves @param {object} changes The text of its game file, with the moves. */
export function fileText({ file }, moves, changes = {}) {
  return `${JSON.stringify({ ...file, moves, ...changes }, null, 2)}\n`;
}
