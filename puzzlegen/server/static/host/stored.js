// A value that the server keeps: the box, a record or a game's moves. See puzzlegen/server/store.py.

import { showBanner } from "../common/dom.js";
import { Silence } from "../common/requests.js";
import { keep, recall } from "../common/storage.js";
import { ask } from "./api.js";

/** @typedef {{base: string, revision: string, value?: unknown, way?: "undo" | "redo"}} Change */

const LOOK_MS = 2000;
// Changes wait in the browser until the server has them, so that none is lost if the tab is closed while it is away.
const UNSENT = "unsent";

/** Sends what earlier visits have left. */
export const sendUnsent = () => Promise.all(Object.entries(recall(UNSENT, {})).map(([key, changes]) => (
  new Stored(key, changes).sync()
)));

/** @template T It fires "change" when the value has been changed elsewhere. */
export class Stored extends EventTarget {
  /** @type {T | null} */
  value = null;
  undo = false;
  redo = false;
  /** The last changes were not made, because another tab or device had made its own. */
  overtaken = false;
  #key;
  #unsent;
  #revision = "";
  /** @type {Promise<unknown>} One request at a time keeps the changes in their order. */
  #turn = Promise.resolve();

  /** @param {string} key @param {Change[]} unsent */
  constructor(key, unsent = []) {
    super();
    this.#key = key;
    this.#unsent = unsent;
  }

  /** @param {T} value */
  write(value) {
    this.value = value;
    this.#queue({ value });
  }

  /** @param {"undo" | "redo"} way The value follows with the next `sync`. */
  retrace(way) {
    this.#queue({ way });
  }

  /** Sends the changes, or else looks for those of others. @returns {Promise<this>} */
  sync() {
    const synced = this.#turn.then(() => this.#exchange());
    this.#turn = synced.catch((error) => {
      if (this.#unsent.length && !(error instanceof Silence)) showBanner(UNSENT, `Not saved yet. ${error.message}`);
    });
    return synced;
  }

  /** Ends when the server has every change. */
  async saved() {
    await this.#turn;
    if (this.#unsent.length) await this.sync();
  }

  /** @param {AbortSignal} signal Keeps in step with the server until this aborts and all is sent. */
  follow(signal) {
    const look = () => {
      if (signal.aborted && !this.#unsent.length) clearInterval(looking);
      else if (this.#unsent.length || !document.hidden) this.sync();
    };
    const looking = setInterval(look, LOOK_MS);
    addEventListener("focus", look, { signal });
  }

  /** @param {Partial<Change>} change */
  #queue(change) {
    const base = this.#revision;
    this.#revision = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    this.#unsent.push({ ...change, base, revision: this.#revision });
    this.#noteUnsent();
    this.sync();
  }

  async #exchange() {
    let entry;
    do {
      const [change] = this.#unsent;
      entry = await ask(`stored/${this.#key}`, change);
      const made = this.#unsent.map(({ revision }) => revision).indexOf(entry.revision) + 1;
      this.overtaken = Boolean(change) && !made;
      if (change) this.#unsent.splice(0, made || Infinity);
      if (change) this.#noteUnsent();
    } while (this.#unsent.length);
    const foreign = entry.revision !== this.#revision;
    ({ value: this.value, undo: this.undo, redo: this.redo, revision: this.#revision } = entry);
    if (foreign) this.dispatchEvent(new Event("change"));
    return this;
  }

  #noteUnsent() {
    if (!this.#unsent.length) showBanner(UNSENT);
    keep(UNSENT, { ...recall(UNSENT), [this.#key]: this.#unsent.length ? this.#unsent : undefined });
  }
}
