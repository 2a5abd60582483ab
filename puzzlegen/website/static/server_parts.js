// The ways into static/recorder/, which only `bandida play` serves and which is loaded when it is first needed.

import { fetchModule, reportTo } from "./api.js";
import { showProblem } from "./dom.js";

/** @type {(name: string, use: (module: any) => void) => Promise<void>} */
const withModule = (name, use) => fetchModule(`./recorder/${name}.js`).then(use, reportTo(showProblem));

/** @param {string} address Of a puzzle or a pack. */
export const showPrint = (address) => withModule("print", (module) => module.showPrint(address));

/** @type {(text: string, pile: "shown" | "hidden") => Promise<void>} The analysis of a game file. */
export const showReview = (text, pile) => withModule("review", (module) => module.showReview(text, { pile }));

/** @param {string} text Of a game file. main.js hands it to the recorder. */
export function openInRecorder(text) {
  history.pushState({ record: text }, "", "#/record");
  dispatchEvent(new HashChangeEvent("hashchange"));
}
