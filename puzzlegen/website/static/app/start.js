// Shows the screen that the address names, and follows the date. A static site and `bandida play` both start here.

import { byId, el, fill, setTitle, showBanner, showProblem } from "../common/dom.js";
import { Refusal, Silence, hostIsBack, reportTo, silence } from "../common/requests.js";
import { keep, recall } from "../common/storage.js";
import { dateWords, loadWords, say } from "../common/words.js";
import { openGame } from "../game/play.js";
import { loadArt } from "../table/art.js";
import { dateOf, fetchPuzzle, holdsDay, loadCatalogue, newest, today } from "./catalogue.js";
import { chooser } from "./chooser.js";
import { showHelp } from "./help.js";
import { showStatistics } from "./statistics.js";
import { days, isBeingPlayed, noteVisit, ticks, unfinishedDay } from "./streak.js";

/** @import {Child} from "../common/dom.js" */
/** @import {Adviser} from "../game/advice.js" */
/** @import {Extension, Playing} from "../game/play.js" */
/** @import {Puzzle} from "./catalogue.js" */
/** @typedef {(root: HTMLElement, signal: AbortSignal) => unknown} Screen The signal aborts when it is left. */
/**
 * @typedef {object} Host What serves the page. Where one of its functions gives nothing, the page does as usual.
 * @property {(puzzle: Puzzle) => Adviser} adviser
 * @property {string} [silence] What to say when it does not answer.
 * @property {() => void} [onCatalogue] Hears when the list of puzzles has been fetched.
 * @property {() => string | undefined} [home] The address to open with.
 * @property {(address: string) => Promise<Screen | undefined>} [screenAt]
 * @property {(address: string) => Promise<Puzzle>} [fetchPuzzle]
 * @property {(address: string) => string | undefined} [following]
 * @property {(date: string) => string} [dayPage] The path at which a day is shared.
 * @property {() => Promise<Element[]>} [sections] They stand first in the list of puzzles.
 * @property {(address: string, what: string) => Child} [printButton]
 * @property {(playing: Playing) => Extension} [extend]
 */

const CLOCK_MS = 1000;
const AWAY_MS = 2 * 60 * 1000; // a clock that jumps by this much was asleep
const LATE_SITE_MS = 5 * 60 * 1000; // how often to look for a day that should be out by now
const SLOW_MS = 500;

/** @type {Host} */
let host;
let onShow = new AbortController();
let visits = 0;
/** The address of the screen on show. The URL has none while that is the newest puzzle. */
let shown = "";

const addressNow = () => location.hash.replace(/^#\/?/, "");
/** @param {string} address Writes it into the URL, so that a reload comes back to it. */
const pin = (address) => history.replaceState(history.state, "", `#/${address}`);

/** @param {Host} given */
export async function start(given) {
  if (!byId("too-old").hidden) return;
  host = given;
  silence.text = host.silence ?? silence.text;
  await Promise.all([loadArt(), loadWords(), loadCatalogue()]);
  noteVisit();
  host.onCatalogue?.();
  byId("help").addEventListener("click", showHelp);
  byId("statistics").addEventListener("click", () => showStatistics(route));
  addEventListener("hashchange", route);
  addEventListener("click", ({ target }) => {
    // A link to the present address changes no hash, but after a failure it must still lead somewhere.
    if (target instanceof Element && target.closest("a")?.href === location.href) route();
  });
  const yesterday = unfinishedDay(); // a phone may reload a page at any time, also just after midnight
  if (!addressNow() && yesterday && isBeingPlayed(yesterday)) pin(`daily/${yesterday}`);
  watchTheDate();
  await route();
}

/** The old screen stays until the new one has all that it needs. If the host is away, this waits for it. */
async function route() {
  const visit = ++visits;
  let [address, problem] = [addressNow() || host.home?.() || newest(), ""];
  document.body.setAttribute("aria-busy", "true");
  const slow = setTimeout(showBanner, SLOW_MS, "loading", say("Loading…"));
  const retry = () => hostIsBack().then(() => (visit === visits ? route() : undefined));
  const screen = await screenAt(address).catch((error) => {
    if (!(error instanceof Refusal) || (error instanceof Silence && shown)) throw error;
    if (error instanceof Silence) retry();
    else problem = error.message;
    return screenAt(address = "choose");
  }).catch(reportTo(retry));
  clearTimeout(slow);
  if (visit !== visits) return;
  showBanner("loading");
  if (screen) {
    shown = address;
    showProblem(problem);
    greet();
    await mount(screen, visit > 1);
  }
  document.body.setAttribute("aria-busy", "false");
}

/** @param {string} address @returns {Promise<Screen>} */
async function screenAt(address) {
  const own = await host.screenAt?.(address);
  if (own) return own;
  if (address === "choose") {
    const lists = await chooser(host);
    return (root) => {
      setTitle(say("Puzzles"));
      fill(root, lists);
    };
  }
  const puzzle = await (host.fetchPuzzle ?? fetchPuzzle)(address);
  return (root, signal) => openGame(root, puzzle, host, signal);
}

/** @param {Screen} screen @param {boolean} takesFocus So that a screen reader says where a link has led. */
async function mount(screen, takesFocus) {
  onShow.abort();
  onShow = new AbortController();
  for (const box of document.querySelectorAll("dialog")) box.close();
  const root = el("main", { tabindex: -1, "aria-labelledby": "title" });
  document.querySelector("main")?.replaceWith(root);
  if (takesFocus) root.focus();
  scrollTo(0, 0);
  await Promise.resolve(screen(root, onShow.signal)).catch(reportTo(showProblem));
}

/** On a daily puzzle, a newcomer is pointed to the tutorial, and everyone to the day that they may be looking for. */
function greet() {
  const [date, yesterday] = [dateOf(shown), unfinishedDay()];
  /** @type {(address: string, label: string) => HTMLElement} */
  const link = (address, label) => el("a", { href: `#/${address}` }, label);
  const isNew = date && !recall("welcomed", false) && !Object.keys(ticks()).length;
  showBanner("welcome", isNew && link("pack/tutorial/1", say("New here? Start with the tutorial")));
  byId("banners").querySelector("[data-name=welcome] button")?.addEventListener("click", () => keep("welcomed", true));
  if (!date) showBanner("day");
  else if (shown !== newest()) {
    const which = say("This is the puzzle of {date}.", { date: dateWords(date) });
    showBanner("day", which, " ", link("", say("Today’s puzzle")));
  } else if (date !== today()) showBanner("day", say("Today has no puzzle yet. This is the latest one."));
  else showBanner("day", yesterday && link(`daily/${yesterday}`, say("Finish yesterday’s game to keep your streak")));
}

/** Timers stand still while a phone sleeps, so this looks at the clock rather than waiting for midnight. */
function watchTheDate() {
  let [lastSeen, lastAsked, date] = [Date.now(), Date.now(), today()];
  setInterval(async () => {
    if (document.hidden) return;
    const wasAway = Date.now() - lastSeen > AWAY_MS;
    lastSeen = Date.now();
    if (!wasAway && date === today() && (holdsDay(date) || lastSeen - lastAsked < LATE_SITE_MS)) return;
    const [isNewDay, couldPlay] = [date !== today(), newest()];
    [lastAsked, date] = [lastSeen, today()];
    await loadCatalogue().then(noteVisit, reportTo(() => {}));
    if (isNewDay || newest() !== couldPlay) await turnOver(wasAway);
    host.onCatalogue?.();
  }, CLOCK_MS);
}

/** @param {boolean} wasAway A puzzle is never swapped while the player looks at it, nor once it is begun. */
async function turnOver(wasAway) {
  const date = dateOf(shown);
  if (shown === "choose" && !document.querySelector("dialog")) await route();
  if (!date) return;
  if (!addressNow() && shown !== newest()) {
    if (wasAway && (!days()[date] || ticks()[shown])) return route();
    pin(shown);
  }
  greet();
}
