// The review of a game, in a frame over the page.

import { ask, reportTo } from "../api.js";
import { button, dialog, el, fill, useKeys, useStyle } from "../dom.js";

/**
 * @param {string} text A game file with its moves, or a final table.
 * @param {{pile?: "shown" | "hidden", rescue?: boolean}} about `pile` is whether the players saw its order.
 */
export async function showReview(text, { pile, rescue = false } = {}) {
  await useStyle(new URL("recorder.css", import.meta.url));
  const status = el("p", { role: "status" });
  const modal = dialog(rescue ? "Rescue" : "Review", status);
  const open = new AbortController();
  modal.classList.add("rec-review");
  modal.addEventListener("close", () => open.abort());

  /** @param {string} words */
  const wait = (words) => fill(status, el("span", { class: "waiting" }, words));
  const load = async () => {
    wait(rescue ? "Looking for the fewest cards to take back…" : "Rating every move. It may take 20 seconds…");
    const found = await ask("analyse", { text, pile }, { signal: open.signal, onWait: wait }).catch(reportTo((why) => (
      fill(status, el("span", { class: "rec-fault" }, why), button("Try again", load))
    )));
    if (!found) return;
    const save = el("a", { class: "button", href: found.url, download: "bandida-review.html" }, "Save");
    modal.querySelector("h2")?.after(save);
    status.replaceWith(frameOf(found.url, modal, open.signal));
  };
  await load();
}

/**
 * The report is a page of its own, so keys cross the frame as messages.
 * @param {string} src @param {HTMLDialogElement} modal @param {AbortSignal} signal
 */
function frameOf(src, modal, signal) {
  const frame = el("iframe", { src, title: "The review", sandbox: "allow-scripts", onload: () => frame.focus() });
  const tell = (/** @type {string} */ way) => () => frame.contentWindow?.postMessage(`bandida-review-${way}`, "*");
  useKeys({ arrowleft: tell("back"), arrowright: tell("next") }, signal, modal);
  addEventListener("message", ({ source, data }) => {
    if (source === frame.contentWindow && data === "bandida-review-close") modal.close();
  }, { signal });
  return frame;
}
