// The card that ends a game, with the line to share.

import { catalogue, dateOf, following, newest } from "../app/catalogue.js";
import { days, streaks } from "../app/streak.js";
import { button, buttons, el, fill } from "../common/dom.js";
import { WORDS, say, sayCount } from "../common/words.js";

/** @import {Puzzle} from "../app/catalogue.js" */
/** @import {Host} from "../app/start.js" */
/** @import {Game} from "../bandida-rules.js" */
/** @import {Child} from "../common/dom.js" */
/** @import {Help} from "./progress.js" */

/** @param {Game} game @param {Child[]} offers What the player may do next. */
export function lossCard(game, offers) {
  return [el("h2", { class: "lost" }, say("Lost")), el("p", {}, howItWasLost(game)), buttons(offers)];
}

/** @param {Game} game */
function howItWasLost({ table, placed, maxCards, pile, rules }) {
  if (!table.openCells.length) return say("Every tunnel is closed, but a goal card is missing.");
  if (placed === maxCards) return say("No more cards may be placed, and tunnels are still open.");
  return pile.length || rules.play_out_hands ? say("No card that is left fits.") : say("The pile has run out.");
}

/** @param {Puzzle} puzzle @param {Host} host @param {Game} game @param {Help} help @param {Child[]} offers */
export function winCard(puzzle, host, { placed }, help, offers) {
  const { address, file } = puzzle;
  const date = dateOf(address);
  const next = host.following?.(address) ?? (date && address !== newest() ? newest() : following(address));
  const streak = date && days()[date]?.onTheDay && streaks().current;
  const path = host.dayPage && (date ? host.dayPage(date) : `#/${address}`);
  const link = path ? `\n${new URL(path, location.href.split("?")[0])}` : "";
  const line = el("p", { class: "share" }, shareLine(puzzle, placed, help) + link);
  const share = button(say("Share"), () => passOn(line, share), { class: !next && "primary" });
  const toToday = next === newest() && next !== "choose";
  const onward = el("a", { class: `button ${next ? "primary" : ""}`, href: `#/${toToday ? "" : next ?? "choose"}` });
  fill(onward, toToday ? say("Today’s puzzle") : next && next !== "choose" ? say("Next puzzle") : say("More puzzles"));
  return [
    el("h2", { class: "won" }, placed === file.par ? `★ ${say("Won on par!")}` : say("You won!")),
    Boolean(streak) && el("p", {}, sayCount("Streak: {count} day.", "Streak: {count} days.", Number(streak))),
    line,
    buttons(share, onward),
    buttons(offers),
  ];
}

/** @param {Puzzle} puzzle @param {number} cards @param {Help} help It gives no move away. */
function shareLine({ name, number, file }, cards, { hints, peeked }) {
  const heading = `${catalogue.title} ${number ? `#${number} (${WORDS.grades[String(file.difficulty)]})` : name}`;
  const against = file.par !== undefined && say("par {par}", { par: file.par });
  const withHints = hints ? sayCount("{count} hint", "{count} hints", hints) : say("no hints");
  const parts = [sayCount("{count} card", "{count} cards", cards), against, peeked ? say("solution seen") : withHints];
  return `${heading} ${cards === file.par ? "★" : "✓"} ${parts.filter(Boolean).join(" · ")}`;
}

/** @param {HTMLElement} line By the phone's own way to share, or else the clipboard. @param {HTMLElement} source */
async function passOn(line, source) {
  const text = line.textContent ?? "";
  if (matchMedia("(pointer: coarse)").matches && navigator.share) {
    const done = await navigator.share({ text }).then(() => true, (error) => error.name === "AbortError");
    if (done) return;
  }
  getSelection()?.selectAllChildren(line);
  const copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  fill(source, copied ? say("Copied") : say("Copy it by hand"));
}
