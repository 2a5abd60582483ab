// Choosing the sheets to print.

import { dialog } from "../common/dialogs.js";
import { button, buttons, el } from "../common/dom.js";

/** @param {string} address @param {string} what For the list of puzzles. */
export function printButton(address, what) {
  return button("Print", () => showPrint(address), { class: "link", "aria-label": `Print: ${what}` });
}

/** @param {string} address Such as "daily/2026-12-01", "pack/easy" or "pack/easy/3". */
export function showPrint(address) {
  const [series, name, number] = address.split("/");
  const choices = {
    daily: [["This day", address], ["Its week, from Monday", `week/${name}`]],
    pack: [...number ? [["This puzzle", address]] : [], ["The whole pack", `pack/${name}`]],
  }[series] ?? [["This puzzle", address]];
  /** @type {(label: string, href: string) => Element} */
  const link = (label, href) => el("a", { class: "button", href, target: "_blank" }, label);
  dialog("Print", el(
    "div", { class: "scrolls" },
    choices.flatMap(([heading, sheets]) => [
      el("h3", {}, heading),
      buttons(link("With the answers", `sheets/${sheets}`), link("Without the answers", `sheets/${sheets}?answers=no`)),
    ]),
    el("small", {}, "The sheets open in a new tab: print them from there. Days that are not out yet are left out."),
  ));
}
