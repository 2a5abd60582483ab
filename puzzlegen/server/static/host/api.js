// Asking `bandida play` for what only it can do.

import { catalogue } from "../app/catalogue.js";
import { fileButton, showProblem } from "../common/dom.js";
import { reportTo, request } from "../common/requests.js";

/** @import {Patience} from "../common/requests.js" */
/**
 * @typedef {object} Extras What the server adds to the catalogue.
 * @property {string} store Its name.
 * @property {{name: string, key: string}[]} given The games that the command was given.
 * @property {Record<string, string>} decks A sentence about each built-in deck.
 * @property {Record<string, string>} modes And about each mode.
 * @property {Record<string, string>} rules And about each house rule.
 */

const LARGEST_FILE = 2 ** 20;

export const extras = () => /** @type {Extras} */ (/** @type {unknown} */ (catalogue));

/** @param {string} route Under /api/. @param {object} body A file, or else sent as JSON. @param {Patience} patience */
export function ask(route, body = {}, patience = {}) {
  const asJson = { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  return request(`api/${route}`, { method: "POST", ...body instanceof Blob ? { body } : asJson }, patience);
}

/** @param {string} route It answers with an address, to which the page then goes. @param {object} body */
export const goTo = (route, body = {}) => ask(route, body).then(({ address }) => (location.hash = `#/${address}`));

/**
 * A button that opens a file. A broken one is named with its fault.
 * @param {string} label @param {(text: string, name: string) => unknown} use
 * @param {(fault: string) => void} complain
 */
export const opener = (label, use, complain = showProblem) => fileButton(label, (file) => (
  ask("text", file.slice(0, LARGEST_FILE + 1)) // of a huge file, only enough for the server to refuse it
    .then(({ text }) => use(text, file.name))
    .catch(reportTo((fault) => complain(`${file.name}: ${fault}`)))
));
