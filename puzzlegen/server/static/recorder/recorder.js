// The recorder's state: the record, the server's view of it, the box, and what the person is busy with.

import { GOALS, kindOf } from "../bandida-rules.js";
import { Silence, hostIsBack, reportTo } from "../common/requests.js";
import { ask } from "../host/api.js";
import { sameDeck } from "./record.js";

/** @import {Cell} from "../bandida-rules.js" */
/** @import {Stored} from "../host/stored.js" */
/** @import {Counts, GameRecord, Path, View} from "./record.js" */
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
  /** The record that `view` speaks of. */
  record;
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

  /** @param {Stored<GameRecord>} stored @param {Stored<Counts>} box @param {AbortSignal} signal Aborts on leaving. */
  constructor(stored, box, signal) {
    super();
    this.stored = stored;
    this.box = box;
    this.#signal = signal;
    this.record = /** @type {GameRecord} */ (stored.value);
    for (const each of [stored, box]) each.follow(signal);
    stored.addEventListener("change", () => this.#catchUp(), { signal });
    box.addEventListener("change", () => this.announce(), { signal });
  }

  /** Until there is a box, the real deck stands for it. */
  get usesBox() {
    return sameDeck(this.record.deck, this.box.value ?? "bandida");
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
    else this.announce();
  }

  /** @param {(record: GameRecord) => Path | void} change May say what it entered. @param {Task} task The next one. */
  edit(change, task = {}) {
    const record = structuredClone(this.stored.value ?? this.record);
    [this.task, this.notice] = [task, ""];
    this.touched = change(record) ?? null;
    if (JSON.stringify(record) !== JSON.stringify(this.stored.value)) this.stored.write(record);
    this.refresh();
  }

  /** @param {GameRecord} record @param {string} card Is being entered. A goal card shows what the mode really was. */
  admit(record, card) {
    const mode = Object.keys(GOALS).find((each) => GOALS[each].includes(kindOf(card)));
    if (!mode || GOALS[record.mode].includes(kindOf(card))) return;
    this.notice = `The mode ${record.mode} has no such card, so the mode is now ${mode}.`;
    record.mode = mode;
  }

  /** @param {"undo" | "redo"} way It goes through the changes of this record, and never touches the box. */
  retrace(way) {
    [this.task, this.touched, this.notice] = [{ pile: this.task.pile }, null, ""];
    this.stored.retrace(way);
    this.refresh();
  }

  /** Asks the server about the record, once that is stored. Only the latest answer counts. */
  async refresh() {
    this.request?.abort();
    const request = this.request = new AbortController();
    this.dispatchEvent(new Event("wait"));
    try {
      await this.stored.saved();
      const body = { record: this.stored.value ?? this.record, stop: this.task.step };
      this.view = await ask("record/view", body, request);
      this.record = body.record;
    } catch (error) {
      reportTo((text) => {
        [this.view, this.trouble, this.record] = [null, text, this.stored.value ?? this.record];
      })(/** @type {Error} */ (error));
      if (error instanceof Silence) hostIsBack().then(() => void (this.view || this.request || this.refresh()));
    }
    if (request !== this.request || this.#signal.aborted) return;
    this.request = null;
    this.announce();
  }

  announce() {
    this.dispatchEvent(new Event("change"));
  }

  #catchUp() {
    const { overtaken, value } = this.stored;
    [this.task, this.touched, this.notice] = [{}, null, ""];
    if (overtaken) this.notice = "Another tab or device had changed the record, so that was not entered.";
    if (!value) this.notice = "This record was deleted elsewhere. Your next change stores it again.";
    this.refresh();
  }
}
