// A review or a win, in a frame over the page. Until it is ready, the table shows how the game ended.

import { load } from "../bandida-rules.js";
import { dialog } from "../common/dialogs.js";
import { button, el, fill } from "../common/dom.js";
import { swallowEcho, useKeys } from "../common/keys.js";
import { reportTo } from "../common/requests.js";
import { ask } from "../host/api.js";
import { closesOnBack } from "../host/common.js";
import { Board } from "../table/board.js";

/**
 * @param {string} text A game file with its moves, or a final table.
 * @param {"shown" | "hidden"} [pile] Whether the players saw its order, if the file does not tell.
 */
export const showReview = (text, pile) => showReport("Review", "analyse", { text, pile });

/** @param {string} text A game file. */
export const showSolution = (text) => showReport("Solution", "win", { text });

/** @param {string} title @param {string} route @param {object} question */
function showReport(title, route, question) {
  if (document.querySelector("dialog.review[open]")) return;
  const [ending, status, board] = [el("h3"), el("p", { role: "status" }), new Board()];
  const meanwhile = el("div", { class: "meanwhile" }, ending, board.element, status);
  const [modal, open] = [closesOnBack(dialog(title, meanwhile)), new AbortController()];
  modal.classList.add("review");
  modal.addEventListener("close", () => open.abort());
  swallowEcho();

  ask("ending", question, open).then(({ start, table, text: words, cells }) => {
    fill(ending, words);
    board.show(load({ hands: [[]], pile: [], start, table }).table);
    board.mark(cells);
  }, reportTo(() => {})); // the report itself says what is wrong

  /** @param {string} words */
  const wait = (words) => fill(status, el("span", { class: "waiting" }, words));
  const seek = async () => {
    wait("Working it out…");
    const found = await ask(route, question, { signal: open.signal, onWait: wait }).catch(reportTo((why) => (
      fill(status, el("span", { class: "fault" }, why), " ", button("Try again", seek))
    )));
    if (!found) return;
    const save = el("a", { class: "button", href: found.url, download: `bandida-${route}.html` }, "Save");
    modal.querySelector("h2")?.after(save);
    meanwhile.replaceWith(frameOf(found.url, modal, open.signal));
  };
  seek();
}

/**
 * The report is a page of its own, so keys cross the frame as messages.
 * @param {string} src @param {HTMLDialogElement} modal @param {AbortSignal} signal
 */
function frameOf(src, modal, signal) {
  const frame = el("iframe", { src, title: "The report", sandbox: "allow-scripts", onload: () => frame.focus() });
  const tell = (/** @type {string} */ way) => () => frame.contentWindow?.postMessage(`bandida-review-${way}`, "*");
  useKeys({ arrowleft: tell("back"), arrowright: tell("next") }, signal, modal);
  addEventListener("message", ({ source, data }) => {
    if (source === frame.contentWindow && data === "bandida-review-close") modal.close();
  }, { signal });
  return frame;
}
