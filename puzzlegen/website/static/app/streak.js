// What the player has won, over all games: the ticks in the lists, and the record from which the streak is counted.

import { keep, recall } from "../common/storage.js";
import { catalogue, dateOf, daysAfter, holdsDay, openDays, today } from "./catalogue.js";

/** @import {Help} from "../game/progress.js" */
/** @import {Puzzle} from "./catalogue.js" */
/** @typedef {Record<string, "won" | "par">} Ticks By `tickName`. */
/**
 * @typedef {object} Day A daily puzzle that was begun. All but `begunLate` is written at its first win.
 * @property {boolean} [begunLate]
 * @property {number} [hints]
 * @property {boolean} [peeked]
 * @property {boolean} [onTheDay] It was begun on its day, and won by the end of the next.
 */

const SHORT_KEY = 8;
const SITTING_MS = 60 * 60 * 1000; // a player who moved less than this ago is still at the table

/** @returns {Ticks} */
export const ticks = () => recall("solved", {});

/** @returns {Record<string, Day>} By date. */
export const days = () => recall("days", {});

/** @param {string} address @param {string} key A date stays won, but another release may put another puzzle here. */
export const tickName = (address, key) => (dateOf(address) ? address : `${address}@${key.slice(0, SHORT_KEY)}`);

/** A day that is missing when the player comes for it breaks no streak, whenever it appears. */
export function noteVisit() {
  const utcDate = new Date(Date.now()).toISOString().split("T")[0];
  // Storage without this key counted its days in UTC, so east of there one day would end before its time.
  if (!recall("excused")) keep("excused", Object.keys(days()).length && utcDate < today() ? [utcDate] : []);
  if (!holdsDay(today())) keep("excused", [...new Set([...recall("excused"), today()])]);
}

/** @returns {(date: string) => boolean} Whether the publisher put a day up after it had begun for this player. */
function lateness() {
  const excused = new Set(recall("excused", []));
  return (date) => excused.has(date) || (catalogue.late ?? []).some(([first, last, added]) => (
    first <= date && date <= last && Date.parse(added) > Date.parse(`${date}T00:00`)
  ));
}

/**
 * Whether a win would still count for the streak. Thinking is playing, so a game begins when it is opened.
 * @param {string} date @param {string} openedOn
 */
export function stillCounts(date, openedOn) {
  const day = days()[date];
  const begunInTime = day ? !day.begunLate : openedOn <= date || lateness()(date);
  return begunInTime && day?.hints === undefined && today() <= daysAfter(date, 1);
}

/** @param {Puzzle} puzzle @param {string} openedOn */
export function noteMove({ address }, openedOn) {
  const date = dateOf(address);
  if (!date) return;
  keep("lastMove", { date, time: Date.now() });
  if (!days()[date]) keep("days", { ...days(), [date]: { begunLate: !stillCounts(date, openedOn) } });
}

/** @param {Puzzle} puzzle @param {number} cards @param {Help} help A day keeps the help of its first win. */
export function noteWon({ address, key, file }, cards, { hints, peeked }) {
  const [name, date] = [tickName(address, key), dateOf(address)];
  keep("solved", { ...ticks(), [name]: cards <= (file.par ?? 0) || ticks()[name] === "par" ? "par" : "won" });
  if (!date) return;
  keep("days", { ...days(), [date]: { hints, peeked, onTheDay: stillCounts(date, today()), ...days()[date] } });
}

/** Yesterday's date, if its game was begun and can still be finished for the streak. */
export function unfinishedDay() {
  const date = daysAfter(today(), -1);
  return days()[date] && stillCounts(date, date) ? date : undefined;
}

/** @param {string} date */
export function isBeingPlayed(date) {
  const last = recall("lastMove");
  return last?.date === date && Date.now() - last.time < SITTING_MS;
}

/** Days in a row that were won on their day, without the solution. A day that can still be won breaks nothing. */
export function streaks() {
  const [record, wasLate, open] = [days(), lateness(), [today(), unfinishedDay()]];
  let [current, best] = [0, 0];
  for (const date of openDays(daysAfter(today(), 1))) { // tomorrow's may have been won further east
    const { onTheDay, peeked } = record[date] ?? {};
    if (onTheDay) current = peeked ? 0 : current + 1;
    else if (date <= today() && !open.includes(date) && !wasLate(date)) current = 0;
    best = Math.max(best, current);
  }
  return { current, best };
}

/** @param {Day} own @param {Day} other One day from two devices: the better result, and of equal ones the own. */
export function mergedDay(own, other) {
  /** @param {Day} day */
  const worth = ({ onTheDay, peeked, hints, begunLate }) => (
    hints === undefined ? Number(!begunLate) : 3 + 2 * Number(Boolean(onTheDay)) + Number(!peeked) - hints / (hints + 1)
  );
  return worth(other) > worth(own) ? other : own;
}
