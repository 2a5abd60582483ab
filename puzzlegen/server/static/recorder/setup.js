// The set-up of a record, and the list of those that were put aside.

import { button, counted, dialog, el, fill, swallowEcho } from "../dom.js";
import { WORDS } from "../words.js";
import { BOX_NAME } from "./decks.js";
import { FILE_DECK, OWN_BOX } from "./record.js";

/** @import {Children} from "../dom.js" */
/** @import {GameRecord} from "./record.js" */
/** @import {Recorder} from "./recorder.js" */

/**
 * A dialog that follows the recorder's state, also when Undo or another tab changes it.
 * @param {Recorder} recorder @param {string} title @param {(close: () => void) => Children} content
 */
export function liveDialog(recorder, title, content) {
  const body = el("div", { class: "scrolls rec-dialog" });
  const [modal, open] = [dialog(title, body), new AbortController()];
  const draw = () => keepingFocus(body, () => fill(body, ...content(() => modal.close())));
  modal.addEventListener("close", () => open.abort());
  recorder.listen(draw, open.signal);
  draw();
  return draw;
}

/**
 * Rebuilds an element's inside, and gives the keyboard's focus back to the like of what had it.
 * @param {HTMLElement} element @param {() => void} rebuild
 */
export function keepingFocus(element, rebuild) {
  const focused = document.activeElement;
  const inside = focused?.matches(":focus-visible") && element.contains(focused) ? focused : null;
  rebuild();
  if (!inside || inside.isConnected) return;
  const selectors = ["name", "data-card", "data-path", "aria-label"].filter((name) => inside.hasAttribute(name))
    .map((name) => `${inside.localName}[${name}="${CSS.escape(inside.getAttribute(name) ?? "")}"]`);
  /** @type {HTMLElement | null} */
  const like = element.querySelector(selectors[0] ?? ":not(*)") ?? element.querySelector(".rec-picker button");
  like?.focus({ preventScroll: true });
}

/**
 * @param {Recorder} recorder @param {string} label @param {"mode" | "players" | "start" | "deck"} name
 * @param {(string | number)[][]} options Each a value and its words.
 */
function menu(recorder, label, name, options) {
  const choose = () => recorder.edit((record) => {
    Object.assign(record, { [name]: options[select.selectedIndex][0] });
  });
  const select = el("select", { name, onchange: choose }, options.map(([each, words]) => (
    el("option", { value: each, selected: each === recorder.record[name] }, words)
  )));
  return el("label", {}, label, select);
}

/** What every record must say. @param {Recorder} recorder */
export const mainFields = (recorder) => [
  menu(recorder, "Mode", "mode", Object.keys(WORDS.modes).map((mode) => [mode, mode])),
  recorder.record.kind === "game" && menu(recorder, "Players", "players", [1, 2, 3, 4].map((count) => [count, count])),
  menu(recorder, "Start card", "start", [5, 6].map((exits) => [exits, `${exits} exits`])),
];

/** @param {Recorder} recorder */
export function deckField(recorder) {
  const options = [
    ...recorder.record.fileDeck ? [[FILE_DECK, "the file’s"]] : [],
    ...recorder.journal.desk.box ? [[OWN_BOX, BOX_NAME]] : [],
    ...Object.keys(recorder.view?.decks ?? {}).map((name) => [name, name]),
  ];
  return menu(recorder, "Deck", "deck", options);
}

/** @param {Recorder} recorder */
export function showSetup(recorder) {
  liveDialog(recorder, "Set-up", () => [
    el("div", { class: "fields" }, mainFields(recorder), deckField(recorder)),
    el("p", {}, `${recorder.record.mode}: ${WORDS.modes[recorder.record.mode]}.`),
    el("h3", {}, "House rules"),
    Object.entries(WORDS.rules).map(([name, words]) => el("label", { class: "check" }, el("input", {
      type: "checkbox",
      name,
      checked: Boolean(recorder.record.rules[name]),
      onchange: () => recorder.edit(({ rules }) => void (rules[name] = !rules[name])),
    }), words)),
    el("small", {}, "No change here deletes anything: change it back, and all is as it was."),
  ]);
}

/** @param {Recorder} recorder */
export function showEarlier(recorder) {
  liveDialog(recorder, "Earlier records", (close) => [
    recorder.journal.desk.earlier.map((record, index) => el(
      "div", { class: "rec-earlier" },
      el("span", {}, el("b", {}, `${index + 1}. `), summary(record)),
      button("Open", () => {
        recorder.turnTo(({ earlier }) => earlier[index]);
        swallowEcho();
        close();
      }),
      button("Delete", () => {
        swallowEcho();
        recorder.editDesk(({ earlier }) => void earlier.splice(index, 1));
      }),
    )).reverse(),
    el("small", {}, "A record comes here when you start or open another. Undo brings back one that you delete."),
  ]);
}

/** @param {GameRecord} record */
function summary({ kind, mode, players, table, steps }) {
  if (kind === "table") return `Final table, ${mode}, ${counted(table.length, "card")}`;
  return `Whole game, ${mode}, ${counted(players, "player")}, ${counted(steps.length, "move")}`;
}
