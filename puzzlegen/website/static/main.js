// The start of a static site: advice comes from its files, and the page is kept for play with no network.

import { catalogue, dateOf, daysAfter, following, holdsDay, newest, today } from "./app/catalogue.js";
import { start } from "./app/start.js";
import { keep, recall } from "./common/storage.js";
import { builtAdviser } from "./game/built_adviser.js";

/** @import {Playing} from "./game/play.js" */

const FOLDER = new URL(".", import.meta.url).href;
const DAYS_AROUND = 7;

/** The bytes of answers that may still be stored before a move is made. So the first view stays under 250 KB. */
let allowance = recall("lastMove") ? Infinity : 65_000;

/** The addresses of the days around today that the site holds, those to come first. */
function nearDays() {
  const dates = Array.from({ length: 2 * DAYS_AROUND + 1 }, (_, index) => daysAfter(today(), DAYS_AROUND - index));
  return dates.filter(holdsDay).map((date) => `daily/${date}`);
}

/** @param {string} address It and those that follow it in its pack. @returns {string[]} */
function restOfPack(address) {
  return address.startsWith("pack/") ? [address, ...restOfPack(following(address) ?? "")] : [];
}

/** @param {string[]} addresses Puts puzzles into the cache of service-worker.js, for play with no network. */
async function storeForLater(addresses) {
  try {
    const cache = await caches.open(FOLDER);
    /** @param {string} path */
    const store = (path) => cache.add(new Request(path, { cache: "no-cache" }));
    await store("catalogue.json");
    for (const address of addresses.filter((each) => each !== "choose")) {
      const [answers, mayBeReplaced] = [`answers/${address}.json`, (dateOf(address) ?? "") >= today()];
      if (!mayBeReplaced && await cache.match(answers)) continue;
      await store(`games/${address}.json`);
      const head = allowance < Infinity ? await fetch(answers, { method: "HEAD" }) : null;
      allowance -= Number(head?.headers.get("content-length") ?? 0);
      if (allowance >= 0) await store(answers);
    }
  } catch {
    // There is no network now, or no cache, as over plain HTTP. The next puzzle that is opened tries again.
  }
}

function onCatalogue() {
  // The site was upgraded under this page. Progress is stored, so a reload loses nothing; it is tried only once.
  if (!FOLDER.endsWith(`/${catalogue.page}/`) && recall("reloadedFor") !== catalogue.page) {
    if (keep("reloadedFor", catalogue.page)) location.reload();
  }
  storeForLater([newest(), ...recall("lastMove") ? nearDays() : []]);
}

/** @param {Playing} playing A passer-by gets a light page. More is stored once there is a move to keep. */
function extend({ puzzle: { address }, progress }) {
  if (address !== newest()) storeForLater([address]);
  let hasMoved = false;
  const onDraw = () => {
    if (hasMoved || !progress.moves.length) return;
    [hasMoved, allowance] = [true, Infinity];
    navigator.storage?.persist?.();
    storeForLater([...new Set([address, ...restOfPack(address), ...nearDays()])]);
  };
  return { onDraw };
}

start({ adviser: builtAdviser, dayPage: (date) => `days/${date}.html`, onCatalogue, extend })
  .then(() => navigator.serviceWorker?.register("service-worker.js").catch(() => {}));
