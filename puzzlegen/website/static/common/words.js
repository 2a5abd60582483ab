// The player's language. As in solver/words/language.py, a sentence is one whole template, written as a literal in a
// call of `say` or `sayCount`. Their translations, and the words that the sheets share, come by way of words.json.

import { kindOf } from "../bandida-rules.js";
import { getInTheEnd } from "./requests.js";

/**
 * See `words_json` in puzzlegen/website/page.py.
 * @type {{kinds: Record<string, {name: string, about: string, card: string}>, grades: Record<string, string>,
 *   lang: string, locale: string | null, messages: Record<string, string[]>, plural: number[], edition: string}}
 */
export let WORDS;

/** @typedef {Record<string, string | number>} Values */

/** The page waits for this before anything is said. */
export async function loadWords() {
  WORDS = await getInTheEnd(new URL("../words.json", import.meta.url).href);
}

/** @type {(template: string, values: Values) => string} */
const filled = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** @type {(template: string, values?: Values) => string} */
export const say = (template, values = {}) => filled(WORDS?.messages[template]?.[0] ?? template, values);

/** @type {(one: string, several: string, count: number, values?: Values) => string} Both may name `{count}`. */
export function sayCount(one, several, count, values = {}) {
  const form = WORDS.plural[count < 200 ? count : 100 + count % 100];
  return filled(WORDS.messages[one]?.[form] ?? (count === 1 ? one : several), { count, ...values });
}

/** For a language that nobody has rules for, a browser would use those of its own. */
const locale = () => WORDS.locale?.replaceAll("_", "-");

/** @type {Intl.ListFormat | undefined} */
let lists;

/** @param {string[]} names As in "A1, B2 and C3". */
export function listed(names) {
  return locale() ? (lists ??= new Intl.ListFormat(locale())).format(names) : names.join(", ");
}

/** @param {string} date As YYYY-MM-DD. @param {Intl.DateTimeFormatOptions} parts */
export function dateWords(date, parts = { day: "numeric", month: "long", year: "numeric" }) {
  return new Date(date).toLocaleDateString(locale(), { ...parts, timeZone: "UTC" });
}

/** @param {string} card What it does; nothing for a plain one. */
export const aboutCard = (card) => WORDS.kinds[kindOf(card)]?.about ?? "";
