// Asking the host for files, and `bandida play` for what only it can do.

import { showBanner } from "./dom.js";

/** A request that failed, with words for the player. */
export class Refusal extends Error {}
/** A request that got no answer at all. */
export class Silence extends Refusal {}

export const HAS_SERVER = document.documentElement.dataset.host === "play";

const SILENCE = HAS_SERVER
  ? "The server does not answer. Start “bandida play” again; your progress is kept."
  : "The site cannot be reached. Your progress is kept.";
const RETRY_MS = 2000;
const LARGEST_FILE = 2 ** 20;

/** @type {(() => void)[] | null} Those who wait for the host to come back, while it is away. */
let waiting = null;

const knock = () => fetch("icon.svg", { cache: "no-store" });

/** Shows a banner, and keeps knocking until the host is back. @returns {Promise<void>} */
export function hostIsBack() {
  if (!waiting) {
    showBanner("silence", SILENCE);
    const knocking = setInterval(() => knock().then(heard, () => {}), RETRY_MS);
    waiting = [() => clearInterval(knocking), () => showBanner("silence")];
  }
  return new Promise((done) => waiting?.push(done));
}

function heard() {
  for (const wake of waiting ?? []) wake();
  waiting = null;
}

/** @param {string} url @param {RequestInit} request @returns {Promise<any>} */
async function fetchJson(url, request) {
  const response = await fetch(url, request).catch(() => {
    request.signal?.throwIfAborted();
    hostIsBack();
    throw new Silence(SILENCE);
  });
  heard();
  const answer = await response.json().catch(() => ({ error: `${url} could not be loaded (${response.status}).` }));
  request.signal?.throwIfAborted();
  return answer;
}

/** @typedef {{signal?: AbortSignal, onWait?: (why: string) => void}} Patience `onWait` hears why it is late. */

/** @param {string} url @param {RequestInit} request @param {Patience} patience @returns {Promise<any>} */
async function answerOf(url, request, { signal, onWait }) {
  for (;;) {
    const answer = await fetchJson(url, { ...request, signal });
    if (!answer.error) return answer;
    if (!answer.retry) throw new Refusal(answer.error);
    onWait?.(answer.error);
  }
}

/** @param {string} path A JSON file of the site. @param {Patience} patience */
export const get = (path, patience = {}) => answerOf(path, { cache: "no-cache" }, patience);

/** @param {string} path A JSON file without which the page can show nothing, so it is asked for until it comes. */
export async function getInTheEnd(path) {
  for (;;) {
    const answer = await get(path).catch(() => hostIsBack());
    if (answer) return answer;
  }
}

/** @param {string} route Under /api/. @param {object} body A file, or else sent as JSON. @param {Patience} patience */
export function ask(route, body = {}, patience = {}) {
  const asJson = { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  return answerOf(`api/${route}`, { method: "POST", ...body instanceof Blob ? { body } : asJson }, patience);
}

/** @type {(route: string, file: Blob) => Promise<any>} Of a huge file, only enough for the server to refuse it. */
export const sendFile = (route, file) => ask(route, file.slice(0, LARGEST_FILE + 1));

/**
 * For `catch`: hands a refusal's text to `show`. A question that was dropped needs no word, and all else is a bug.
 * @type {(show: (text: string) => void) => (error: Error) => undefined}
 */
export const reportTo = (show) => (error) => {
  if (error instanceof Refusal) show(error.message);
  else if (error.name !== "AbortError") throw error;
};

/** @param {string} path A module that is loaded only when it is needed. @returns {Promise<any>} */
export function fetchModule(path) {
  return import(path).catch(async () => {
    // A browser never asks twice for a module that failed to load, so only a reload helps.
    await knock().catch(() => hostIsBack().then(() => location.reload()));
    throw new Refusal("A part of the page could not be loaded. Please reload it; your progress is kept.");
  });
}
