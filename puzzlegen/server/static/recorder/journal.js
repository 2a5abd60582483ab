// All that the recorder keeps in the browser, with the steps to undo and redo. It is one stored value, so every tab
// sees it whole, and a change is written before the server hears of it.

import { recall, update, watch } from "../storage.js";
import { OWN_BOX, blankRecord, fromFirstRelease } from "./record.js";

/** @import {Counts, GameRecord} from "./record.js" */
/**
 * @typedef {object} Desk
 * @property {GameRecord[]} earlier The records that were put aside, oldest first.
 * @property {Counts | null} box One's own deck.
 * @property {GameRecord} record The one in hand.
 */
/**
 * Turns one desk's JSON into another's: keep so many characters at the start and at the end, and put this between.
 * Whole copies would fill the browser's storage in a few games.
 * @typedef {[head: number, tail: number, middle: string]} Patch
 */
/** @typedef {{revision: number, desk: Desk, undo: Patch[], redo: Patch[]}} Journal */

const KEY = "recorder";
const MOST_UNDO_CHARACTERS = 600_000; // a browser gives a page about five million

/** @returns {Journal} */
export const readJournal = () => recall(KEY, null) ?? firstJournal();

/** @type {(listener: () => void, signal: AbortSignal) => void} Hears of the changes that other tabs make. */
export const watchJournal = (listener, signal) => watch(KEY, listener, signal);

/**
 * Writes a change, unless the journal has moved on from the revision that the change was meant for.
 * @param {number} revision @param {(journal: Journal) => Journal} change
 */
export function writeJournal(revision, change) {
  let written = false;
  update(KEY, (/** @type {Journal | null} */ stored) => {
    const journal = stored ?? firstJournal();
    written = journal.revision === revision;
    return written ? { ...change(journal), revision: revision + 1 } : journal;
  }, null);
  return written;
}

/** @param {Journal} journal @param {Desk} desk @returns {Journal} */
export function advanced(journal, desk) {
  const back = patchBetween(desk, journal.desk);
  if (!back) return journal;
  const undo = [...journal.undo, back];
  let size = JSON.stringify(undo).length;
  while (size > MOST_UNDO_CHARACTERS && undo.length > 1) size -= JSON.stringify(undo.shift()).length;
  return { ...journal, desk, undo, redo: [] };
}

/** @param {Journal} journal @param {"undo" | "redo"} way @returns {Journal} */
export function retraced(journal, way) {
  const patch = journal[way].at(-1);
  if (!patch) return journal;
  const [head, tail, middle] = patch;
  const text = JSON.stringify(journal.desk);
  const desk = JSON.parse(text.slice(0, head) + middle + text.slice(text.length - tail));
  const other = way === "undo" ? "redo" : "undo";
  const back = [head, tail, text.slice(head, text.length - tail)];
  return { ...journal, desk, [way]: journal[way].slice(0, -1), [other]: [...journal[other], back] };
}

/** @param {Desk} from @param {Desk} to @returns {Patch | null} Null if they are equal. */
function patchBetween(from, to) {
  const [old, wanted] = [JSON.stringify(from), JSON.stringify(to)];
  if (old === wanted) return null;
  const shorter = Math.min(old.length, wanted.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === wanted[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
  return [head, tail, wanted.slice(head, wanted.length - tail)];
}

/** A blank record, or the one that release 1.0 left with its steps to undo. Those keys are never written. */
function firstJournal() {
  const old = [...recall("recording/earlier", []), recall("recording", null)];
  const [first, ...later] = old.flatMap((each) => {
    try {
      return [deskOf(fromFirstRelease(each))];
    } catch {
      return []; // there was none, or it is damaged
    }
  });
  /** @type {Journal} */
  const journal = { revision: 0, desk: first ?? deskOf(blankRecord()), undo: [], redo: [] };
  return later.reduce(advanced, journal);
}

/** @param {GameRecord} record @returns {Desk} A deck file that was loaded into it is the box. */
function deskOf(record) {
  if (!record.fileDeck || record.file) return { earlier: [], box: null, record };
  return { earlier: [], box: record.fileDeck, record: { ...record, deck: OWN_BOX, fileDeck: null } };
}
