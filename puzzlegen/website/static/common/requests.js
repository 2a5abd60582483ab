// Asking the host for files, and waiting for it while it is away.

import { byId, showBanner } from "./dom.js";
import { say } from "./words.js";

/** A request that failed, with words for the player. */
export class Refusal extends Error {}
/** A request that got no answer at all. */
export class Silence extends Refusal {}

/** @typedef {{signal?: AbortSignal, onWait?: (why: string) => void}} Patience `onWait` hears why it is late. */

const RETRY_MS = 2000;
const FILE_MS = 20_000; // a file that takes longer than this is not coming

/** What to say when the host is away. It stands in index.html, because the words may be what is missing. */
export const silence = { text: byId("banners").dataset.silence ?? "" };

/** @type {(() => void)[] | null} Those who wait for the host to come back, while it is away. */
let waiting = null;

/** Shows a banner, and keeps knocking until the host is back. @returns {Promise<void>} */
export function hostIsBack() {
  if (!waiting) {
    showBanner("silence", silence.text);
    const knocking = setInterval(() => fetch("catalogue.json", { method: "HEAD" }).then(heard, () => {}), RETRY_MS);
    waiting = [() => clearInterval(knocking), () => showBanner("silence")];
  }
  return new Promise((done) => waiting?.push(done));
}

function heard() {
  for (const wake of waiting ?? []) wake();
  waiting = null;
}

/**
 * An answer with an `error` is a refusal, or with `retry` too a request to ask again.
 * @param {string} url @param {RequestInit} init @param {Patience} patience @returns {Promise<any>} Its JSON.
 */
export async function request(url, init, { signal, onWait } = {}) {
  for (;;) {
    const response = await fetch(url, { ...init, signal }).catch(() => {
      signal?.throwIfAborted();
      hostIsBack();
      throw new Silence(silence.text);
    });
    heard();
    const answer = await response.json().catch(() => null);
    signal?.throwIfAborted();
    if (response.ok && answer && !answer.error) return answer;
    if (typeof answer?.error !== "string") throw new Refusal(say("That could not be loaded. Please try again."));
    if (!answer.retry) throw new Refusal(answer.error);
    onWait?.(answer.error);
  }
}

/** @param {string} path A JSON file of the site. @param {Patience} patience */
export const get = (path, patience = {}) => request(path, { cache: "no-cache" }, patience);

/** @param {string} path Like `get`, for a file that is ready at once, so that nobody waits for it for ever. */
export function getSoon(path) {
  const late = new AbortController();
  setTimeout(() => late.abort(new Silence(silence.text)), FILE_MS);
  return get(path, { signal: late.signal });
}

/** @param {string} path A JSON file without which the page can show nothing, so it is asked for until it comes. */
export async function getInTheEnd(path) {
  for (;;) {
    const answer = await get(path).catch(() => hostIsBack());
    if (answer) return answer;
  }
}

/**
 * For `catch`: hands a refusal's text to `show`. A question that was dropped needs no word, and all else is a bug.
 * @type {(show: (text: string) => void) => (error: Error) => undefined}
 */
export const reportTo = (show) => (error) => {
  if (error instanceof Refusal) show(error.message);
  else if (error.name !== "AbortError") throw error;
};
