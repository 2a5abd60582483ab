// Dialogs.

import { button, buttons, el } from "./dom.js";
import { swallowEcho } from "./keys.js";
import { say } from "./words.js";

/** @import {Children} from "./dom.js" */

/** @param {string} title @param {Children} children Opens a dialog, which leaves the page when it is closed. */
export function dialog(title, ...children) {
  const bar = el("div", { class: "bar" }, el("h2", {}, title), button(say("Close"), () => box.close()));
  const box = el("dialog", { "aria-label": title }, bar, ...children);
  box.addEventListener("close", () => box.remove());
  document.body.append(box);
  box.showModal();
  return box;
}

/** @param {string} title @param {string} question @param {string} yesLabel @returns {Promise<boolean>} */
export function confirmed(title, question, yesLabel) {
  const no = button(say("Not yet"), () => box.close());
  const yes = button(yesLabel, () => box.close("yes"), { class: "primary" });
  const box = dialog(title, el("div", { class: "scrolls" }, el("p", { id: "question" }, question), buttons(no, yes)));
  box.classList.add("question");
  box.setAttribute("aria-describedby", "question");
  no.focus();
  swallowEcho();
  return new Promise((done) => box.addEventListener("close", () => done(box.returnValue === "yes")));
}
