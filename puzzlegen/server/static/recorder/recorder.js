// The recorder's state: the journal, the server's view of the record in hand, and what the person is busy with.

import { Silence, ask, hostIsBack, reportTo } from "../api.js";
import { advanced, readJournal, retraced, watchJournal, writeJournal } from "./journal.js";
import { FILE_DECK, OWN_BOX, blankRecord, isBlank, settled } from "./record.js";

/** @import {Cell} from "../bandida-rules.js" */
/** @import {Desk, Journal} from "./journal.js" */
/** @import {GameRecord, Path, View} from "./record.js" */
/**
 * Without a task, the recorder asks for whatever comes next.
 * @typedef {object} Task
 * @property {Path} [card] The card that is being corrected.
 * @property {number} [step] The step that is being corrected.
 * @property {boolean} [insert] A forgotten card or step goes in front of that one.
 * @property {boolean} [pile] The pile is being entered, or the cards left over.
 * @property {number} [laid] The index of the card that is chosen on a final table.
 * @property {boolean} [moving] That card is being moved.
 * @property {Cell} [cell] The place that is pointed at.
 * @property {number} [direction] Where the card's other half lies, from there.
 * @property {number[]} [picks] The indices of the cards picked for an exchange or a map.
 * @property {string} [object] Every shape is offered with this object, in place of the deck's cards.
 * @property {boolean} [why] The cause of a hopeless game is shown.
 */

export class Recorder extends EventTarget {
  journal = readJournal();
  /** The record that `view` speaks of. */
  record = this.journal.desk.record;
  /** @type {View | null} Null if the server gave none. */
  view = null;
  /** Why it gave none. */
  trouble = "";
  /** What happened to the record other than by a click on this screen. */
  notice = "";
  /** @type {Task} */
  task = {};
  /** @type {Path | null} What was entered last. */
  touched = null;
  /** @type {AbortController | null} The request for a view, while the one on the screen is out of date. */
  request = null;
  #signal;

  /** @param {AbortSignal} signal It aborts when the screen is left. */
  constructor(signal) {
    super();
    this.#signal = signal;
    watchJournal(() => this.#catchUp(), signal);
  }

  /** @param {() => unknown} listener Hears of each change. @param {AbortSignal} signal */
  listen(listener, signal = this.#signal) {
    this.addEventListener("change", listener, { signal });
  }

  /** @param {Task} task */
  begin(task) {
    const elsewhere = task.step !== this.task.step;
    [this.task, this.notice] = [task, ""];
    if (elsewhere) this.refresh();
    else this.#announce();
  }

  /** @param {(record: GameRecord) => Path | void} change May say what it entered. @param {Task} task The next one. */
  edit(change, task = {}) {
    this.editDesk((desk) => {
      this.touched = change(desk.record) ?? null;
    }, task);
  }

  /** @param {(desk: Desk) => void} change It gets a copy to write to. @param {Task} task */
  editDesk(change, task = {}) {
    const desk = structuredClone({ ...this.journal.desk, record: this.record });
    this.touched = null;
    change(desk);
    this.#write((journal) => advanced(journal, desk), task);
  }

  /** @param {"undo" | "redo"} way */
  retrace(way) {
    this.touched = null;
    this.#write((journal) => retraced(journal, way), { pile: this.task.pile });
  }

  /** Takes this record in hand, and puts the one in hand aside. @param {(desk: Desk) => GameRecord} next */
  turnTo(next) {
    const { view, request } = this;
    let putAside = false;
    this.editDesk((desk) => {
      const old = desk.record;
      // Cards that turned up in one's own box are there in the next game too.
      if (view?.surprises.length && !request && (old.deck === OWN_BOX || !desk.box)) {
        [desk.box, old.deck] = [view.deck, OWN_BOX];
      }
      desk.record = next(desk);
      const kept = [...desk.earlier, old].filter((each) => !isBlank(each));
      desk.earlier = kept.filter((each) => JSON.stringify(each) !== JSON.stringify(desk.record));
      putAside = desk.earlier.includes(old);
    });
    if (putAside) this.notice ||= "The record that you had is under “Earlier records”.";
  }

  /** A blank record with the set-up of the one in hand. @param {GameRecord["kind"]} kind */
  startAnew(kind = this.record.kind) {
    this.turnTo(({ record, box }) => (
      blankRecord({ ...record, kind, deck: box && record.file ? OWN_BOX : record.deck })
    ));
  }

  /** Asks the server about the record in hand. Only the latest answer counts. */
  async refresh() {
    const { record, box } = this.journal.desk;
    this.request?.abort();
    const request = this.request = new AbortController();
    this.record = record;
    this.dispatchEvent(new Event("wait"));
    const deck = { [OWN_BOX]: box, [FILE_DECK]: record.fileDeck }[record.deck] ?? record.deck;
    const body = { record: { ...record, deck }, stop: this.task.step };
    try {
      const view = await ask("record/view", body, { signal: AbortSignal.any([request.signal, this.#signal]) });
      [this.view, this.record] = [view, settled(record, view)];
    } catch (error) {
      reportTo((text) => ([this.view, this.trouble] = [null, text]))(/** @type {Error} */ (error));
      if (error instanceof Silence) hostIsBack().then(() => void (this.view || this.request || this.refresh()));
    }
    if (request !== this.request || this.#signal.aborted) return;
    this.request = null;
    this.#announce();
  }

  /** @param {(journal: Journal) => Journal} change @param {Task} task */
  #write(change, task) {
    if (!writeJournal(this.journal.revision, change)) {
      return this.#catchUp("Another tab had changed the record, so that was not entered. Here is the newer one.");
    }
    [this.journal, this.task, this.notice] = [readJournal(), task, ""];
    this.refresh();
  }

  #catchUp(notice = "") {
    [this.journal, this.task, this.touched, this.notice] = [readJournal(), {}, null, notice];
    this.refresh();
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}
