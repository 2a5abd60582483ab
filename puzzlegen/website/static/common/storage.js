// What survives a reload. Nothing is cached, because another tab may have written since.

import { showBanner } from "./dom.js";
import { say } from "./words.js";

// Sites in different folders of one host share the browser's storage, so each has a prefix of its own.
// `bandida play` names its prefix, because its folder may change from run to run.
const PREFIX = `bandida${document.documentElement.dataset.storage ?? new URL(".", location.href).pathname}`;

/** @type {Map<string, string>} What the browser refused to keep. It lasts as long as the page. */
const unsaved = new Map();

/** @param {string} key @param {any} otherwise @returns {any} */
export function recall(key, otherwise = null) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} key @param {unknown} value @returns {boolean} Whether the browser has kept it. */
export function keep(key, value) {
  const text = JSON.stringify(value);
  const warned = unsaved.size > 0;
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
  if (warned !== unsaved.size > 0) {
    const warning = say("Your browser’s storage is full or blocked: a reload will lose your progress.");
    showBanner("storage", !warned && warning);
  }
  return !unsaved.has(key);
}

/** The keys of all that is kept. */
export function keptKeys() {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return [...unsaved.keys(), ...own.map((key) => key.slice(PREFIX.length))];
  } catch {
    return [...unsaved.keys()];
  }
}

/** @param {string} key @param {() => void} listener Hears when another tab writes. @param {AbortSignal} signal */
export function watch(key, listener, signal) {
  addEventListener("storage", (event) => event.key === PREFIX + key && listener(), { signal });
}
