// Starts the page with what `bandida play` adds to a static site: the solver, the player's own games and the recorder.

import { loadCatalogue, puzzleOf } from "../app/catalogue.js";
import { start } from "../app/start.js";
import { el, showBanner } from "../common/dom.js";
import { get, reportTo } from "../common/requests.js";
import { keep, keptKeys, recall } from "../common/storage.js";
import { solverAdviser } from "../games/adviser.js";
import { extendGame, withStoredMoves } from "../games/game_tools.js";
import { ownGamesScreen, sections } from "../games/lists.js";
import { printButton } from "../games/print.js";
import { recorderScreen } from "../recorder/screen.js";
import { ask, extras } from "./api.js";
import { counted } from "./common.js";
import { sendUnsent } from "./stored.js";

/** @import {Screen} from "../app/start.js" */

/** Hands the server what releases 1.0 and 1.1 kept in this browser, once. See puzzlegen/server/takeover.py. */
async function handOver() {
  const done = `taken-over/${extras().store}`;
  if (recall(done)) return;
  const held = Object.fromEntries(keptKeys().map((key) => [key, recall(key) ?? undefined]));
  const { unread } = await ask("take-over", { ...held, recorder: { desk: held.recorder?.desk } });
  if (unread) showBanner("old", `${counted(unread, "item")} that this browser kept could not be read.`);
  keep(done, true);
}

/** @param {string} address One that only leads to a game. The page goes on to where the server keeps that. */
async function forward(address) {
  const [series, key] = address.split("/");
  const kept = series === "dealt" ? `game/${key}` : (await ask("open", { address })).address;
  return () => location.replace(`#/${kept}`);
}

/** @type {Record<string, (address: string) => Promise<Screen>>} By an address's first part. */
const SCREENS = { record: recorderScreen, games: ownGamesScreen, given: forward, free: forward, dealt: forward };

document.querySelector("#top nav")?.prepend(el("a", { href: "#/record" }, "Record"));
const caughtUp = loadCatalogue().then(handOver).then(sendUnsent).catch(reportTo((why) => showBanner("old", why)));
caughtUp.then(() => start({
  silence: "The server does not answer. Start “bandida play” again; what you have entered is kept.",
  home: () => (extras().given.length ? "given/1" : undefined),
  screenAt: async (address) => SCREENS[address.split("/")[0]]?.(address),
  fetchPuzzle: async (address) => withStoredMoves(puzzleOf(address, await get(`games/${address}.json`))),
  following(address) {
    const number = extras().given.findIndex(({ key }) => address === `game/${key}`) + 1;
    return number && number < extras().given.length ? `given/${number + 1}` : undefined;
  },
  adviser: solverAdviser,
  extend: extendGame,
  sections,
  printButton,
}));
