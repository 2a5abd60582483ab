// The game in a newcomer's words. Those that the printed sheets share come from Python, by way of words.json.

import { getInTheEnd } from "./api.js";
import { kindOf } from "./bandida-rules.js";

/**
 * `kinds` are the special cards, each with one `card` to show it by. `modes` gives each mode's goal.
 * @type {{kinds: Record<string, {name: string, effect: string, card: string}>, modes: Record<string, string>,
 *   rules: Record<string, string>}}
 */
export let WORDS;

/** main.js waits for this before anything is said. */
export async function loadWords() {
  WORDS = await getInTheEnd("words.json");
}

/** @param {string} card What it does; nothing for a plain one. */
export function aboutCard(card) {
  const kind = WORDS.kinds[kindOf(card)];
  return kind ? `${kind.name}: ${kind.effect}` : "";
}

/** @param {string} text With a capital and a full stop. */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
