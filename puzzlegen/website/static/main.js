// Shows the screen that the address names, and turns the page over at midnight UTC.

import { HAS_SERVER, Refusal, Silence, fetchModule, hostIsBack, reportTo } from "./api.js";
import { loadArt } from "./art.js";
import { chooser } from "./chooser.js";
import { byId, el, fill, setTitle, showBanner, showProblem } from "./dom.js";
import { showHelp } from "./help.js";
import { openGame } from "./play.js";
import { dateAt, fetchPuzzle, home, loadCatalogue, today } from "./catalogue.js";
import { showStatistics, ticks } from "./statistics.js";
import { keep, recall } from "./storage.js";
import { loadWords } from "./words.js";

/** @typedef {(root: HTMLElement, signal: AbortSignal) => unknown} Screen The signal aborts when it is left. */

const CLOCK_MS = 1000;
const LATE_SITE_MS = 5 * 60 * 1000; // how often to look for a day that should be out by now
const SLOW_MS = 500;

const addressNow = () => location.hash.replace(/^#\/?/, "");
let onShow = new AbortController();
let visits = 0;
let lastLook = Date.now();
let lastHome = "";

/** The old screen stays until the new one has all that it needs. If the host is away, this waits for it. */
async function route() {
  const [visit, address] = [++visits, addressNow()];
  document.body.setAttribute("aria-busy", "true");
  const slow = setTimeout(showBanner, SLOW_MS, "loading", "Fetching the puzzle…");
  let problem = "";
  const screen = await screenAt(address || home()).catch((error) => {
    if (error instanceof Silence || !(error instanceof Refusal)) throw error;
    problem = error.message;
    return screenAt("choose");
  }).catch(reportTo(async () => {
    await hostIsBack();
    if (visit === visits) route();
  }));
  clearTimeout(slow);
  if (visit !== visits) return;
  showBanner("loading");
  if (screen) {
    showProblem(problem);
    greet(address);
    await mount(screen);
  }
  document.body.setAttribute("aria-busy", "false");
}

/** @param {string} address @returns {Promise<Screen>} */
async function screenAt(address) {
  if (HAS_SERVER && address.split("/")[0] === "record") return recorderAt(address, history.state?.record ?? null);
  if (address === "choose") {
    const lists = await chooser();
    return (root) => {
      setTitle("Puzzles");
      fill(root, lists);
    };
  }
  const puzzle = await fetchPuzzle(address);
  return "record" in puzzle ? recorderAt("record", puzzle.record) : (root, signal) => openGame(root, puzzle, signal);
}

/** @param {string} address @param {string | null} file @returns {Promise<Screen>} */
async function recorderAt(address, file) {
  const recorder = await fetchModule("./recorder/main.js");
  return (root, signal) => {
    history.replaceState(null, "", `#/${address}`); // a reload must go on with the record, not open the file again
    return recorder.open(root, { address, signal, file });
  };
}

/** @param {Screen} screen */
async function mount(screen) {
  onShow.abort();
  onShow = new AbortController();
  for (const box of document.querySelectorAll("dialog")) box.close();
  const root = el("main");
  document.querySelector("main")?.replaceWith(root);
  scrollTo(0, 0);
  await Promise.resolve(screen(root, onShow.signal)).catch(reportTo(showProblem));
}

/** @param {string} address A newcomer is pointed to the tutorial, and a site that is behind says so. */
function greet(address) {
  const atDaily = (address || home()).startsWith("daily/");
  const isNew = atDaily && !recall("welcomed", false) && !Object.keys(ticks()).length;
  showBanner("welcome", isNew && ["New here? ", el("a", { href: "#/pack/tutorial/1" }, "Start with the tutorial")]);
  byId("banners").querySelector("[data-name=welcome] button")?.addEventListener("click", () => keep("welcomed", true));
  const behind = !address && atDaily && home() !== `daily/${today()}`;
  showBanner("day", behind && "Today has no puzzle yet. This is the latest one.");
}

/** Timers stand still while a phone sleeps, so this looks at the clock rather than waiting for midnight. */
async function watchTheDate() {
  const newDate = dateAt(Date.now()) !== dateAt(lastLook);
  const siteIsLate = !HAS_SERVER && home() !== `daily/${today()}` && Date.now() - lastLook > LATE_SITE_MS;
  if (!newDate && (!siteIsLate || document.hidden)) return;
  lastLook = Date.now();
  await loadCatalogue().catch(reportTo(() => {}));
  if (home() === lastHome) return;
  const yesterday = lastHome;
  lastHome = home();
  if (["", "choose"].includes(addressNow())) await route();
  const [href, label] = addressNow() ? ["#/", "Play it"] : [`#/${yesterday}`, "Back to the last one"];
  showBanner("day", "A new puzzle is out. ", el("a", { href }, label));
}

function start() {
  byId("help").addEventListener("click", showHelp);
  byId("statistics").addEventListener("click", showStatistics);
  addEventListener("hashchange", route);
  addEventListener("click", ({ target }) => {
    // A link to the present address changes no hash, but after a failure it must still lead somewhere.
    if (target instanceof Element && target.closest("a")?.href === location.href) route();
  });
  lastHome = home();
  setInterval(watchTheDate, CLOCK_MS);
  route();
}

// Not a top-level await in each of those modules, which Safari does not run reliably.
Promise.all([loadArt(), loadWords(), loadCatalogue()]).then(start);
