// The player's statistics, and the file that carries all progress to another device.

import { dialog } from "../common/dialogs.js";
import { button, buttons, download, el, fileButton, fill } from "../common/dom.js";
import { keep, keptKeys, recall } from "../common/storage.js";
import { say } from "../common/words.js";
import { mergedGame } from "../game/progress.js";
import { dateOf, today } from "./catalogue.js";
import { days, mergedDay, streaks, ticks } from "./streak.js";

const FORMAT = "bandida-progress/1";

/** @param {() => void} onMerged Hears when a file has changed the progress. */
export function showStatistics(onMerged) {
  const [figures, outcome] = [el("div", { class: "statistics" }, ...figuresAndBars()), el("p", { role: "status" })];
  /** @param {File} file */
  const take = async (file) => {
    const merged = merge(await file.text().then(JSON.parse).catch(() => null));
    fill(outcome, merged ? say("The progress in that file has been added.") : say("That is not a file of progress."));
    fill(figures, ...figuresAndBars());
    if (merged) box.addEventListener("close", onMerged);
  };
  const box = dialog(say("Your daily puzzles"), el(
    "div", { class: "scrolls" },
    figures,
    el("small", {}, say("A streak counts the puzzles that you begin on their day and win without the solution.")),
    el("h3", {}, say("Another device")),
    el("p", {}, say("Only this browser keeps your progress. Save it, and add the file on another device.")),
    buttons(button(say("Save progress"), saveProgress), fileButton(say("Add progress"), take)),
    outcome,
  ));
}

function figuresAndBars() {
  const [record, won, { current, best }] = [days(), ticks(), streaks()];
  const wins = Object.keys(won).flatMap((name) => dateOf(name) ?? []);
  const played = new Set([...Object.keys(record), ...wins]).size;
  const inPacks = Object.keys(won).filter((name) => name.startsWith("pack/")).length;
  /** @type {(number: number, label: string) => HTMLElement} */
  const figure = (number, label) => el("li", {}, el("b", {}, number), " ", label);
  /** @type {(label: string, counts: (date: string) => unknown) => HTMLElement} */
  const bar = (label, counts) => {
    const value = wins.filter(counts).length;
    const picture = el("progress", { max: wins.length || 1, value, "aria-hidden": "true" });
    return el("li", {}, el("span", {}, label), picture, el("b", {}, value));
  };
  return [
    el(
      "ul", { class: "figures" },
      figure(played, say("Played")), figure(wins.length, say("Won")),
      figure(current, say("Streak")), figure(best, say("Best streak")),
    ),
    el(
      "ul", { class: "bars" },
      bar(say("On par"), (date) => won[`daily/${date}`] === "par"),
      bar(say("With no help"), (date) => record[date]?.hints === 0 && !record[date].peeked),
      bar(say("With hints"), (date) => record[date]?.hints && !record[date].peeked),
      bar(say("After the solution"), (date) => record[date]?.peeked),
    ),
    inPacks > 0 && el("p", {}, say("Puzzles won in the packs: {count}", { count: inPacks })),
  ];
}

// Another device

/** @type {(merged: (own: any, other: any) => unknown) => (own: any, other: any) => object} */
const byName = (merged) => (own, other) => ({
  ...own,
  ...Object.fromEntries(Object.entries(other).filter(([, value]) => value).map(([name, value]) => (
    [name, own?.[name] ? merged(own[name], value) : value]
  ))),
});

/** @type {[RegExp, (own: any, other: any) => unknown][]} The keys that are carried, and how two values become one. */
const CARRIED = [
  [/^solved$/, byName((own, other) => (other === "par" ? other : own))],
  [/^days$/, byName(mergedDay)],
  [/^excused$/, (own, other) => [...new Set([own ?? [], other].flat())]],
  [/^game\/\w+$/, mergedGame],
];

function saveProgress() {
  const keys = keptKeys().filter((key) => CARRIED.some(([pattern]) => pattern.test(key)));
  const kept = Object.fromEntries(keys.map((key) => [key, recall(key)]));
  download(`bandida-progress-${today()}.json`, JSON.stringify({ format: FORMAT, kept }));
}

/** @param {any} file Gives whether it is a file of progress. Adding one twice changes nothing. */
function merge(file) {
  if (file?.format !== FORMAT || !file.kept) return false;
  for (const [key, value] of Object.entries(file.kept)) {
    const merged = CARRIED.find(([pattern]) => pattern.test(key))?.[1];
    if (merged && value && typeof value === "object") keep(key, merged(recall(key), value));
  }
  return true;
}
