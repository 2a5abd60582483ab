// The card that ends a game, with the line to share.

import { HAS_SERVER } from "./api.js";
import { button, buttons, counted, el, fill } from "./dom.js";
import { DAY_MS, catalogue, following, today } from "./catalogue.js";
import { streaks } from "./statistics.js";
import { sentence } from "./words.js";

/** @import {Game} from "./bandida-rules.js" */
/** @import {Child} from "./dom.js" */
/** @import {Help} from "./progress.js" */
/** @import {Puzzle} from "./catalogue.js" */

/** @param {Game} game @param {Child[]} offers What the player may do next. */
export function lossCard(game, offers) {
  return [el("h2", { class: "lost" }, "Lost"), el("p", {}, sentence(game.ending)), buttons(offers)];
}

/** @param {Puzzle} puzzle @param {Game} game @param {Help} help @param {Child[]} offers */
export function winCard(puzzle, { placed }, help, offers) {
  const { address, file } = puzzle;
  const next = following(address);
  const isTodays = address === `daily/${today()}`;
  const { current } = streaks();
  const line = el("p", { class: "share" }, shareLine(puzzle, placed, help));
  const share = button("Share", () => passOn(line, share), { class: !next && "primary" });
  const onward = el("a", { class: `button ${next ? "primary" : ""}`, href: `#/${next ?? "choose"}` });
  fill(onward, next ? "Next puzzle" : "More puzzles");
  return [
    el("h2", { class: "won" }, placed === file.par ? "★ Won on par!" : "You won!"),
    isTodays && el("p", {}, current > 0 && el("b", {}, `Streak: ${counted(current, "day")}. `), untilTomorrow()),
    line,
    buttons(share, onward),
    buttons(offers),
  ];
}

/** @param {Puzzle} puzzle @param {number} cards @param {Help} help It gives no move away. */
function shareLine({ address, name, number, file }, cards, { hints, peeked }) {
  const over = cards - (file.par ?? cards);
  const against = over ? `${Math.abs(over)} ${over > 0 ? "over" : "under"} par` : file.par !== undefined && "on par";
  const help = peeked ? "after seeing the solution" : hints ? counted(hints, "hint") : "no hints";
  const heading = `${catalogue.title} ${number ? `#${number}` : name}${number ? ` (${file.difficulty})` : ""}`;
  const link = HAS_SERVER ? "" : `\n${new URL(`#/${address}`, location.href.split("?")[0])}`;
  return `${heading}: won with ${[counted(cards, "card"), against, help].filter(Boolean).join(", ")}${link}`;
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
  fill(source, copied ? "Copied" : "Copy it by hand");
}

function untilTomorrow() {
  const midnight = new Date((Math.floor(Date.now() / DAY_MS) + 1) * DAY_MS);
  return `Next puzzle at ${midnight.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" })}.`;
}
