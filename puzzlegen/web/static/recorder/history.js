// The list of all that was entered. Each card and each move in it is a button that begins its correction.

import { cardFace } from "../art.js";
import { parseMove } from "../bandida-rules.js";
import { button, counted, el, fill } from "../dom.js";
import { inline } from "./panel.js";
import { placement } from "./record.js";

/** @import {Child} from "../dom.js" */
/** @import {Path, Step} from "./record.js" */
/** @import {Recorder} from "./recorder.js" */

const DEEDS = { place: "", remove: "map", discard: "discards", exchange: "exchanges", pass: "passes" };

export class History {
  element = el("ol", { class: "rec-history", "aria-label": "The record. Choose an entry to correct it." });
  #recorder;
  /** @type {Map<string, Element>} The rows by all that they show, since most stay as they are from click to click. */
  #rows = new Map();

  /** @param {Recorder} recorder */
  constructor(recorder) {
    this.#recorder = recorder;
  }

  show() {
    const { record, view, task, touched } = this.#recorder;
    const old = this.#rows;
    const rows = this.#rows = new Map();
    /** @type {(shows: unknown[], build: () => Element) => unknown} */
    const row = (shows, build) => rows.set(JSON.stringify(shows), old.get(JSON.stringify(shows)) ?? build());
    const final = record.kind === "table";
    if (record.table.length) row([record.table, final], () => this.#table(record.table, final));
    for (const [seat, hand] of record.hands.slice(0, record.players).entries()) {
      if (hand.length) row([seat, hand], () => this.#hand(hand, seat));
    }
    for (const [index, step] of final ? [] : record.steps.entries()) {
      row([index, step, view?.played[index]], () => this.#step(step, index));
    }
    if (record.pile.length) row([record.pile, final, record.whole], () => this.#pile(record.pile, final, record.whole));
    fill(this.element, [...rows.values()]);

    const stopped = view && !final && view.played.length < record.steps.length && view.stage !== "deal";
    const chosen = task.card ?? (task.laid === undefined ? null : ["table", task.laid]);
    this.#point(chosen ?? (stopped ? ["steps", view.played.length] : touched) ?? this.#latest());
  }

  /** @returns {Path} */
  #latest() {
    const { record: { kind, table, steps, pile }, task } = this.#recorder;
    if (task.pile) return ["pile", pile.length - 1];
    return kind === "table" ? ["table", table.length - 1] : ["steps", steps.length - 1];
  }

  /** Marks an entry and scrolls to it. @param {Path} path */
  #point(path) {
    for (const marked of this.element.querySelectorAll("[aria-current]")) marked.removeAttribute("aria-current");
    const entry = this.element.querySelector(`[data-path="${path.join("/")}"]`);
    entry?.setAttribute("aria-current", "true");
    if (path[0] === "steps") entry?.closest("li")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    entry?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {string} card @param {Path} path @param {Child} label */
  #card(card, path, label = null) {
    const correct = () => this.#recorder.begin({ card: path, pile: this.#recorder.task.pile });
    return button([cardFace(card), label && el("small", {}, label)], correct, { "data-path": path.join("/") });
  }

  /** @param {string[]} hand @param {number} seat */
  #hand(hand, seat) {
    const cards = hand.map((card, index) => this.#card(card, ["hands", seat, index]));
    return el("li", {}, el("span", {}, `Player ${seat + 1}`), cards);
  }

  /** @param {string[]} table @param {boolean} final */
  #table(table, final) {
    const heading = el("span", {}, `On the table: ${table.length}`);
    const edit = () => this.#recorder.edit((record) => void (record.kind = "table"));
    if (!final) return el("li", {}, heading, button("Change", edit, { class: "rec-move" }));
    return el("li", { class: "rec-run" }, heading, table.map((text, laid) => button(
      cardFace(placement(text).face),
      () => this.#recorder.begin({ laid }),
      { "data-path": `table/${laid}` },
    )));
  }

  /** @param {Step} step @param {number} index */
  #step({ move: text, draws }, index) {
    const played = this.#recorder.view?.played[index];
    const move = parseMove(text);
    const cards = move.kind === "place" ? [move.face] : move.kind === "remove" ? [] : move.cards;
    const label = [
      el("b", {}, `${index + 1}.`), played && el("span", {}, `P${played.player + 1}`), DEEDS[move.kind],
      move.kind === "remove" && ` removes ${counted(move.cells.length, "card")}`, inline(cards),
    ];
    const drawn = played?.places.length
      ? played.places.map((place, at) => this.#card(played.draws[at], ["pile", place]))
      : (draws ?? []).map((card, at) => (
          this.#card(card, ["steps", index, "draws", at], played && at >= played.draws.length && "not needed")
        ));
    const correct = () => this.#recorder.begin({ step: index });
    const entry = button(label, correct, { class: "rec-move", title: text, "data-path": `steps/${index}` });
    return el("li", {}, entry, drawn.length > 0 && el("small", {}, "drew"), drawn);
  }

  /** @param {string[]} pile @param {boolean} final @param {boolean} whole */
  #pile(pile, final, whole) {
    const heading = final ? `Left over: ${pile.length}` : whole ? "The pile at the start" : "The pile, top first";
    const cards = pile.map((card, index) => this.#card(card, ["pile", index], !final && index + 1));
    return el("li", { class: "rec-run" }, el("span", {}, heading), cards);
  }
}
