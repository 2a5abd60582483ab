// The recorder's screen: which question is asked, the notes above it, and the buttons below.

import { confirmed, dialog } from "../common/dialogs.js";
import { button, buttons, download, el, fill, setTitle, showProblem } from "../common/dom.js";
import { swallowEcho, useKeys } from "../common/keys.js";
import { reportTo } from "../common/requests.js";
import { showReview, showSolution } from "../games/report.js";
import { goTo, opener } from "../host/api.js";
import { counted, sentence } from "../host/common.js";
import { showBoxEditor } from "./box_editor.js";
import { correctCard, enterDeal, enterDraw, enterPile } from "./card_entry.js";
import { History } from "./history.js";
import { enterMove, showEnding } from "./move_entry.js";
import { Panel, inline } from "./panel.js";
import { BOX_NAME, isBlank, lastPathOf, tableOf } from "./record.js";
import { deckField, keepingFocus, mainFields, showSetup } from "./setup.js";
import { ARROW_KEYS, asksForMore, enterTable } from "./table_entry.js";

/** @import {View} from "./record.js" */
/** @import {Recorder} from "./recorder.js" */

const KINDS = /** @type {const} */ ([["table", "We only have the final table"], ["game", "We know the moves"]]);

export class Screen {
  #panel = new Panel();
  #intro = el("div", { class: "rec-intro" });
  #notes = el("div", { class: "rec-notes", "aria-live": "polite" });
  #tools = el("div", { class: "rec-tools" });
  #root;
  #recorder;
  #history;

  /** @param {HTMLElement} root @param {Recorder} recorder @param {AbortSignal} signal */
  constructor(root, recorder, signal) {
    this.#root = root;
    this.#recorder = recorder;
    this.#history = new History(recorder);
    const panel = this.#panel;
    const stage = el("section", { class: "rec-stage" }, this.#intro, panel.board.element, this.#notes);
    root.classList.add("rec");
    fill(root, stage, this.#history.element, panel.element, this.#tools);

    // What is on the screen answers only the view that it was drawn for, and only once.
    const current = (/** @type {() => unknown} */ action) => recorder.request || action();
    for (const part of [panel.element, this.#history.element, this.#notes, this.#intro]) {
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
    recorder.addEventListener("wait", () => root.setAttribute("aria-busy", "true"));
    recorder.listen(() => keepingFocus(root, () => this.#draw()));
  }

  #draw() {
    const { record, view, request, touched, task } = this.#recorder;
    if (request) return;
    setTitle(record.kind === "table" ? "Final table" : "Recorder");
    this.#root.setAttribute("aria-busy", "false");
    this.#root.dataset.kind = record.kind;
    this.#showIntro();
    this.#showNotes();
    this.#showTools();
    this.#history.show();
    if (!touched && !Object.keys(task).length) this.#panel.board.fit(); // it may be another table altogether
    this.#panel.redraw(() => {
      if (!view) this.#showTrouble();
      else if (record.kind === "table") enterTable(this.#recorder, this.#panel, view);
      else this.#enterGame(view);
    });
  }

  #showTrouble() {
    this.#panel.complain(this.#recorder.trouble);
    this.#panel.offer(button("Try again", () => this.#recorder.refresh(), { class: "primary" }));
  }

  /** @param {View} view */
  #enterGame(view) {
    const [recorder, panel] = [this.#recorder, this.#panel];
    const { record, task } = recorder;
    const { position, stage } = view;
    const cards = position?.table ?? record.table;
    const table = tableOf(record.start, cards);
    const fresh = cards.length > record.table.length ? table.cards[cards.length] : null;
    panel.lay(table, fresh);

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

  /** Until the first card lies on the table, the set-up stands above it. */
  #showIntro() {
    const recorder = this.#recorder;
    const { record, view } = recorder;
    const early = !record.table.length && !record.steps.length && !record.file;
    const kinds = KINDS.map(([kind, label]) => button(label, () => kind === record.kind || this.#startAnew(kind), {
      "aria-pressed": String(kind === record.kind), name: kind,
    }));
    this.#intro.hidden = !early || (record.kind === "game" && view?.stage !== "deal");
    fill(this.#intro, !this.#intro.hidden && [
      el("div", { class: "buttons" }, kinds),
      el("div", { class: "fields" }, mainFields(recorder), deckField(recorder)),
      record.kind === "table" && el("small", {}, "Sit so that the start card lies as it does here."),
    ]);
  }

  #showNotes() {
    const recorder = this.#recorder;
    const { view, notice, task } = recorder;
    /** @type {(name: string, ...children: import("../common/dom.js").Children) => Element} */
    const note = (name, ...children) => el("div", { "data-note": name }, ...children);
    const surprise = view?.surprises.at(-1);
    fill(
      this.#notes,
      notice && note("notice", el("span", {}, notice)),
      view && surprise && note(
        "surprise",
        el("span", {}, "The deck has no further ", inline([surprise]), view.missing.length > 0 && [
          ", and the record lacks ", inline(view.missing),
        ]),
        button("A slip", () => this.#correct(surprise)),
        button("Our box has it", () => this.#adopt(view)),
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
    );
  }

  /** @param {string} card */
  #correct(card) {
    const { record, task: { pile } } = this.#recorder;
    const path = lastPathOf(record, card);
    if (path?.[0] !== "table") this.#recorder.begin({ card: path, pile });
    else this.#recorder.edit((each) => void (each.kind = "table"), { laid: Number(path[1]) });
  }

  /** Makes the corrected deck this record's, and one's own box if the person agrees. @param {View} view */
  async #adopt({ deck }) {
    const { usesBox, box, task: { pile } } = this.#recorder;
    const question = `This record has another deck than “${BOX_NAME}”. Keep this one, corrected, in its place?`;
    if (usesBox || await confirmed(BOX_NAME, question, "Replace my box")) box.write(deck);
    this.#recorder.edit((each) => void (each.deck = deck), { pile });
  }

  /** @param {"game" | "table"} kind A record with anything in it stays as it is, under "Your games". */
  #startAnew(kind) {
    const { record } = this.#recorder;
    if (isBlank(record)) this.#recorder.edit((each) => void (each.kind = kind));
    else goTo("record/new", { ...record, kind }).catch(reportTo(showProblem));
  }

  /** @param {View} view */
  async #solve({ file, faceDown }) {
    if (faceDown && !await confirmed("Solve", "A win gives away the order of the pile.", "Show a win")) return;
    showSolution(String(file));
  }

  /** @param {View} view No card is made up, so a gap in the record leaves its first moves, or its table. */
  #review({ file, fileMoves, exact, position, deck }) {
    if (exact) return showReview(String(file));
    const { mode, start } = this.#recorder.record;
    /** @type {(label: string, text: string, disabled: boolean) => Element} */
    const choice = (label, text, disabled) => button(label, () => [question.close(), showReview(text)], { disabled });
    const why = `The record has a gap at move ${fileMoves + 1}: a card that was drawn is missing, or the move does not `
      + "work. The moves can be rated only up to there. The table alone needs no draws.";
    const question = dialog("What to review", el("div", { class: "scrolls" }, el("p", {}, why), buttons(
      choice(`The first ${counted(fileMoves, "move")}`, String(file), !fileMoves),
      choice("The table", JSON.stringify({ mode, start, table: position?.table, box: deck }), !position?.table.length),
    )));
  }

  #showTools() {
    const recorder = this.#recorder;
    const { record, stored, view, task } = recorder;
    const [final, file] = [record.kind === "table", view?.file ?? ""];
    const playable = record.steps.length > 0 || record.hands.some(({ length }) => length);
    const more = el(
      "div", { class: "rec-more", onclick: () => [swallowEcho(), more.classList.remove("rec-open")] },
      button("New record", () => this.#startAnew(record.kind), { disabled: isBlank(record) }),
      button("Set-up", () => showSetup(recorder)),
      button(BOX_NAME, () => showBoxEditor(recorder)),
      !final && button("Enter the pile", () => recorder.begin({ pile: true }), {
        disabled: !view?.exact || view.faceDown || !(view.unknown > 0 || (record.whole && !view.pile.includes(null))),
      }),
      !final && button("Solve", () => view && this.#solve(view), { disabled: !view?.exact }),
      final && playable && button("Enter moves", () => recorder.edit((each) => void (each.kind = "game"))),
      button("Save file", () => download(`bandida-${record.kind}.json`, file), { disabled: !file }),
      opener("Open a file", (text) => goTo("record/open", { text })),
      el("a", { class: "button", href: "#/games" }, "Your games"),
    );
    const leftoversNext = final && !task.pile && (task.cell || asksForMore(record));
    const [label, action] = leftoversNext
      ? ["Table done", () => recorder.begin({ pile: true })]
      : ["Review", () => view && this.#review(view)];
    const ready = leftoversNext ? record.table.length : file && (final ? record.table : record.steps).length;
    fill(
      this.#tools,
      button("Undo", () => recorder.retrace("undo"), { name: "undo", title: "U", disabled: !stored.undo }),
      button("Redo", () => recorder.retrace("redo"), { name: "redo", title: "R", disabled: !stored.redo }),
      button("More", () => more.classList.toggle("rec-open"), { name: "more" }),
      more,
      button(label, () => [swallowEcho(), action()], { class: "primary", name: "next", disabled: !ready }),
    );
  }
}
