// The set-up of a record.

import { dialog } from "../common/dialogs.js";
import { el, fill } from "../common/dom.js";
import { extras } from "../host/api.js";
import { closesOnBack } from "../host/common.js";
import { BOX_NAME, sameDeck } from "./record.js";

/** @import {Children} from "../common/dom.js" */
/** @import {Counts} from "./record.js" */
/** @import {Recorder} from "./recorder.js" */

/**
 * A dialog that follows the recorder's state, also when Undo or another tab changes it.
 * @param {Recorder} recorder @param {string} title @param {() => Children} content
 */
export function liveDialog(recorder, title, content) {
  const body = el("div", { class: "scrolls rec-dialog" });
  const [modal, open] = [closesOnBack(dialog(title, body)), new AbortController()];
  const draw = () => keepingFocus(body, () => fill(body, ...content()));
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
 * @param {Recorder} recorder @param {string} label @param {"mode" | "players" | "start"} name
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
  menu(recorder, "Mode", "mode", Object.keys(extras().modes).map((mode) => [mode, mode])),
  recorder.record.kind === "game" && menu(recorder, "Players", "players", [1, 2, 3, 4].map((count) => [count, count])),
  menu(recorder, "Start card", "start", [5, 6].map((exits) => [exits, `${exits} exits`])),
];

/** @param {Recorder} recorder */
export function deckField(recorder) {
  const [{ deck, ownDeck }, box] = [recorder.record, recorder.box.value];
  const own = typeof deck === "string" || sameDeck(deck, box) ? ownDeck : deck;
  /** @type {[string, string | Counts | null | undefined][]} */
  const all = [["that of this record", own], [BOX_NAME, box]];
  const decks = [...all.filter(([, cards]) => cards), ...Object.keys(extras().decks).map((name) => [name, name])];
  const choose = () => recorder.edit((record) => {
    Object.assign(record, { deck: decks[select.selectedIndex][1], ownDeck: own });
  });
  const select = el("select", { name: "deck", onchange: choose }, decks.map(([name, cards]) => (
    el("option", { selected: sameDeck(cards ?? null, deck) }, name)
  )));
  return el("label", {}, "Deck", select);
}

/** @param {Recorder} recorder */
export function showSetup(recorder) {
  liveDialog(recorder, "Set-up", () => [
    el("div", { class: "fields" }, mainFields(recorder), deckField(recorder)),
    el("p", {}, extras().modes[recorder.record.mode]),
    el("h3", {}, "House rules"),
    Object.entries(extras().rules).map(([name, words]) => el("label", { class: "check" }, el("input", {
      type: "checkbox",
      name,
      checked: Boolean(recorder.record.rules[name]),
      onchange: () => recorder.edit(({ rules }) => void (rules[name] = !rules[name])),
    }), words)),
    el("small", {}, "No change here deletes anything: change it back, and all is as it was."),
  ]);
}
