// The start of a static site: advice comes from its files, and the page is kept for play with no network.

import { catalogue, daysAfter, following, holdsDay, newest, today } from "./app/catalogue.js";
import { start } from "./app/start.js";
import { keep, recall } from "./common/storage.js";
import { BuiltAdviser } from "./game/built_adviser.js";

const DAYS_AHEAD = 2;
const FOLDER = new URL(".", import.meta.url).href;

/** @type {Set<string>} The puzzles that this visit has stored for play with no network. */
const stored = new Set();
let askedToPersist = false;

/** @param {(string | undefined)[]} addresses The cache is that of service-worker.js. Plain HTTP has none. */
async function storeForLater(addresses) {
  const wanted = [...new Set(addresses)].filter((address) => address && address !== "choose" && !stored.has(address));
  const paths = wanted.flatMap((address) => [`games/${address}.json`, `answers/${address}.json`]);
  try {
    const cache = await caches.open(FOLDER);
    await cache.addAll(["catalogue.json", ...paths].map((path) => new Request(path, { cache: "no-cache" })));
    for (const address of wanted) stored.add(String(address));
  } catch {
    // There is no network now, or the browser keeps nothing. The next puzzle that is opened tries again.
  }
}

function onCatalogue() {
  // The site was upgraded under this page. Progress is stored, so a reload loses nothing; it is tried only once.
  if (!FOLDER.endsWith(`/${catalogue.page}/`) && recall("reloadedFor") !== catalogue.page) {
    if (keep("reloadedFor", catalogue.page)) location.reload();
  }
  const ahead = Array.from({ length: DAYS_AHEAD }, (_, days) => daysAfter(today(), days + 1)).filter(holdsDay);
  storeForLater([newest(), ...ahead.map((date) => `daily/${date}`)]);
}

start({
  adviser: (puzzle) => new BuiltAdviser(puzzle),
  dayPage: (date) => `days/${date}.html`,
  onCatalogue,
  extend({ puzzle: { address }, progress }) {
    if (address !== newest()) storeForLater([address, following(address)]);
    return {
      onDraw() {
        // Firefox asks the player, so this waits until there is a win to keep.
        if (progress.game.status === "won" && !askedToPersist) navigator.storage?.persist?.();
        askedToPersist ||= progress.game.status === "won";
      },
    };
  },
}).then(() => navigator.serviceWorker?.register("service-worker.js").catch(() => {}));
