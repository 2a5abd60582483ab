// The recorder's screen: which question is asked, the notes above it, and the buttons below. Each record has its
// address, `record/ID`.

import { confirmed, dialog } from "../common/dialogs.js";
import { button, buttons, download, el, fill, setTitle, showProblem } from "../common/dom.js";
import { swallowEcho, useKeys } from "../common/keys.js";
import { Refusal, reportTo } from "../common/requests.js";
import { showReview, showSolution } from "../games/report.js";
import { ask, goTo, opener } from "../host/api.js";
import { closesOnBack, counted, sentence } from "../host/common.js";
import { Stored } from "../host/stored.js";
import { showBoxEditor } from "./box_editor.js";
import { correctCard, enterDeal, enterDraw, enterPile } from "./card_entry.js";
import { showHistory } from "./history.js";
import { enterMove, showEnding } from "./move_entry.js";
import { Panel, inline } from "./panel.js";
import { BOX_NAME, isBlank, lastPathOf, tableOf } from "./record.js";
import { Recorder } from "./recorder.js";
import { deckField, keepingFocus, mainFields, showSetup } from "./setup.js";
import { ARROW_KEYS, asksForMore, enterTable } from "./table_entry.js";

/** @import {View} from "./record.js" */

const KINDS = /** @type {const} */ ([["table", "We only have the final table"], ["game", "We know the moves"]]);

/** @type {Record<string, () => Promise<{address: string}>>} The addresses that lead to a record. */
const WAYS_IN = {
  record: () => ask("record/open"), // the latest
  "record/deck": () => ask("record/open"),
  "record/new": () => ask("record/new"),
  "record/table": () => ask("record/new", { kind: "table" }),
};

/** @param {string} given @returns {Promise<import("../app/start.js").Screen>} */
export async function recorderScreen(given) {
  const { address } = await WAYS_IN[given]?.() ?? { address: given };
  const [stored, box] = await Promise.all([address, "box"].map((key) => new Stored(key).sync()));
  if (!stored.value) throw new Refusal("There is no record at this address.");
  return async (root, signal) => {
    history.replaceState(null, "", `#/${address}`); // a reload goes on with this record, and starts nothing anew
    const recorder = new Recorder(stored, box, signal);
    mount(root, recorder, signal);
    await recorder.refresh();
    if (given === "record/deck" && !signal.aborted) showBoxEditor(recorder, isBlank(recorder.record));
  };
}

/** @param {HTMLElement} root @param {Recorder} recorder @param {AbortSignal} signal */
function mount(root, recorder, signal) {
  const panel = new Panel();
  const [intro, tools] = [el("div", { class: "rec-intro" }), el("div", { class: "rec-tools" })];
  const notes = el("div", { class: "rec-notes", "aria-live": "polite" });
  const list = el("ol", { class: "rec-history", "aria-label": "The record. Choose an entry to correct it." });
  root.classList.add("rec");
  fill(root, el("section", { class: "rec-stage" }, intro, panel.board.element, notes), list, panel.element, tools);

  // What is on the screen answers only the view that it was drawn for, and only once.
  const current = (/** @type {() => unknown} */ action) => recorder.request || action();
  for (const part of [panel.element, list, notes, intro]) {
    part.addEventListener("click", (event) => {
      if (!(event.target instanceof Element && event.target.closest("button"))) return;
      if (recorder.request) event.stopPropagation();
      swallowEcho();
    }, true);
  }
  panel.board.onTap = (point) => current(() => [swallowEcho(), panel.onTap(point)]);
  useKeys({
    ...panel.board.keys,
    ...Object.fromEntries(ARROW_KEYS.map((key) => [key, () => current(() => panel.keys[key]?.())])),
    u: () => recorder.retrace("undo"),
    r: () => recorder.retrace("redo"),
    y: () => recorder.retrace("redo"),
    escape: () => recorder.begin({}),
  }, signal);

  const draw = () => {
    const { record, view, touched, task } = recorder;
    setTitle(record.kind === "table" ? "Final table" : "Recorder");
    root.setAttribute("aria-busy", "false");
    root.dataset.kind = record.kind;
    fill(intro, ...introParts(recorder));
    intro.hidden = !intro.hasChildNodes();
    fill(notes, ...noteParts(recorder));
    fill(tools, toolButtons(recorder));
    showHistory(list, recorder);
    if (!touched && !Object.keys(task).length) panel.board.view.fit(); // it may be another table altogether
    panel.redraw(() => {
      if (view) return (record.kind === "table" ? enterTable : enterGame)(recorder, panel, view);
      panel.complain(recorder.trouble);
      panel.offer(button("Try again", () => recorder.refresh(), { class: "primary" }));
    });
  };
  recorder.addEventListener("wait", () => root.setAttribute("aria-busy", "true"));
  recorder.listen(() => recorder.request || keepingFocus(root, draw));
}

/** @type {import("./card_entry.js").Entry} */
function enterGame(recorder, panel, view) {
  const { record, task } = recorder;
  const { position, stage } = view;
  const cards = position?.table ?? record.table;
  const table = tableOf(record.start, cards);
  const fresh = cards.length > record.table.length ? table.cards[cards.length] : null;
  panel.board.show(table, { fresh });

  if (task.card) correctCard(recorder, panel, view);
  else if (!position || stage === "set-up") panel.complain(sentence(view.fault), " Correct the card or the set-up.");
  else if (stage === "deal") enterDeal(recorder, panel, view);
  else if (stage === "draw") enterDraw(recorder, panel, view);
  else if (task.pile && view.exact) enterPile(recorder, panel, view);
  else if (view.played.length === record.steps.length && position.decision === "over") showEnding(panel, position);
  else enterMove(recorder, panel, view, table);
  if (stage === "draw" && fresh) panel.leadTo(fresh.cells);
  if (task.why && view.hopeless) panel.board.mark(view.hopeless.cells);
}

/** @param {Recorder} recorder Until the first card lies on the table, the set-up stands above it. */
function introParts(recorder) {
  const { record: { kind, table, steps, file }, view } = recorder;
  if (table.length || steps.length || file || (kind === "game" && view?.stage !== "deal")) return [];
  return [
    buttons(KINDS.map(([name, label]) => button(label, () => name === kind || startAnew(recorder, name), {
      "aria-pressed": String(name === kind), name,
    }))),
    el("div", { class: "fields" }, mainFields(recorder), deckField(recorder)),
    kind === "table" && el("small", {}, "Sit so that the start card lies as it does here."),
  ];
}

/** @param {Recorder} recorder */
function noteParts(recorder) {
  const { view, notice, task } = recorder;
  /** @type {(name: string, ...children: import("../common/dom.js").Children) => Element} */
  const note = (name, ...children) => el("div", { "data-note": name }, ...children);
  const surprise = view?.surprises.at(-1);
  return [
    notice && note("notice", el("span", {}, notice)),
    view && surprise && note(
      "surprise",
      el("span", {}, "The deck has no further ", inline(view.surprises), view.missing.length > 0 && [
        ", and the record lacks ", inline(view.missing),
      ]),
      button("A slip", () => correctLast(recorder, surprise)),
      button(`Our box has ${view.surprises.length > 1 ? "them" : "it"}`, () => adopt(recorder, view)),
    ),
    view && view.unknown < 0 && note(
      "surplus",
      el("span", {}, `The pile lists ${counted(-view.unknown, "card")} too many. The file leaves the last out.`),
    ),
    view?.hopeless && !task.pile && !task.card && note(
      "hopeless",
      el("span", {}, "This game can no longer be won", task.why ? `: ${view.hopeless.text}.` : "."),
      button(task.why ? "Hide" : "Why?", () => recorder.begin({ why: !task.why })),
    ),
  ];
}

/** @param {Recorder} recorder @param {string} card */
function correctLast(recorder, card) {
  const { record, task: { pile } } = recorder;
  const path = lastPathOf(record, card);
  if (path?.[0] !== "table") recorder.begin({ card: path, pile });
  else recorder.edit((each) => void (each.kind = "table"), { laid: Number(path[1]) });
}

/** @param {Recorder} recorder @param {View} view Its corrected deck becomes the record's, and if agreed the box. */
async function adopt(recorder, { deck }) {
  const { usesBox, box, task: { pile } } = recorder;
  const question = `This record has another deck than “${BOX_NAME}”. Keep this one, corrected, in its place?`;
  if (usesBox || await confirmed(BOX_NAME, question, "Replace my box")) box.write(deck);
  recorder.edit((each) => void (each.deck = deck), { pile });
}

/** @param {Recorder} recorder @param {"game" | "table"} kind A record with anything in it stays as it is. */
function startAnew(recorder, kind) {
  const { record } = recorder;
  if (isBlank(record)) recorder.edit((each) => void (each.kind = kind));
  else goTo("record/new", { ...record, kind }).catch(reportTo(showProblem));
}

/** @param {View} view */
async function solve({ file, faceDown }) {
  if (faceDown && !await confirmed("Solve", "A win gives away the order of the pile.", "Show a win")) return;
  showSolution(String(file));
}

/** @param {Recorder} recorder @param {View} view No card is made up, so a gap leaves the first moves, or the table. */
function review(recorder, { file, fileMoves, exact, position, deck }) {
  if (exact) return showReview(String(file));
  const { mode, start } = recorder.record;
  /** @type {(label: string, text: string, disabled: boolean) => Element} */
  const choice = (label, text, disabled) => button(label, () => [question.close(), showReview(text)], { disabled });
  const why = `The record has a gap at move ${fileMoves + 1}: a card that was drawn is missing, or the move does not `
    + "work. The moves can be rated only up to there. The table alone needs no draws.";
  const question = closesOnBack(dialog("What to review", el("div", { class: "scrolls" }, el("p", {}, why), buttons(
    fileMoves > 0 && choice(`The first ${counted(fileMoves, "move")}`, String(file), false),
    choice("The table", JSON.stringify({ mode, start, table: position?.table, box: deck }), !position?.table.length),
  ))));
}

/** @param {Recorder} recorder */
function toolButtons(recorder) {
  const { record, stored, view, task } = recorder;
  const [final, file] = [record.kind === "table", view?.file ?? ""];
  const playable = record.steps.length > 0 || record.hands.some(({ length }) => length);
  const more = el(
    "div", { class: "rec-more", onclick: () => [swallowEcho(), more.classList.remove("rec-open")] },
    button("New record", () => startAnew(recorder, record.kind), { disabled: isBlank(record) }),
    button("Set-up", () => showSetup(recorder)),
    button(BOX_NAME, () => showBoxEditor(recorder)),
    !final && button("Enter the pile", () => recorder.begin({ pile: true }), {
      disabled: !view?.exact || view.faceDown || !(view.unknown > 0 || (record.whole && !view.pile.includes(null))),
    }),
    !final && button("Solve", () => view && solve(view), { disabled: !view?.exact }),
    final && playable && button("Enter moves", () => recorder.edit((each) => void (each.kind = "game"))),
    button("Save file", () => download(`bandida-${record.kind}.json`, file), { disabled: !file }),
    opener("Open a file", (text) => goTo("record/open", { text })),
    el("a", { class: "button", href: "#/games" }, "Your games"),
  );
  const leftoversNext = final && !task.pile && (task.cell || asksForMore(record));
  const [label, action] = leftoversNext
    ? ["Table done", () => recorder.begin({ pile: true })]
    : ["Review", () => view && review(recorder, view)];
  const ready = leftoversNext ? record.table.length : file && (final ? record.table : record.steps).length;
  return [
    button("Undo", () => recorder.retrace("undo"), { name: "undo", title: "U", disabled: !stored.undo }),
    button("Redo", () => recorder.retrace("redo"), { name: "redo", title: "R", disabled: !stored.redo }),
    button("More", () => more.classList.toggle("rec-open"), { name: "more" }),
    more,
    button(label, () => [swallowEcho(), action()], { class: "primary", name: "next", disabled: !ready }),
  ];
}
