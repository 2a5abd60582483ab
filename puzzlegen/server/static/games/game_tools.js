// What `bandida play` adds to the screen of a game: moves that the server keeps, the review, and giving up.

import { fileText } from "../app/catalogue.js";
import { confirmed } from "../common/dialogs.js";
import { button, buttons, el, fill, showProblem } from "../common/dom.js";
import { reportTo } from "../common/requests.js";
import { ask, goTo } from "../host/api.js";
import { Stored } from "../host/stored.js";
import { showPrint } from "./print.js";
import { showReview } from "./report.js";

/** @import {Puzzle} from "../app/catalogue.js" */
/** @import {Extension, Playing} from "../game/play.js" */
/** @typedef {Stored<{saved?: unknown, givenUp?: string[]}>} Moves `givenUp` are those after which the players did. */

/** @type {WeakMap<Puzzle, Moves>} */
const storedMoves = new WeakMap();

/** @param {Puzzle} puzzle The server keeps the moves of the player's own games, and the browser those of the others. */
export async function withStoredMoves(puzzle) {
  const [series, key] = puzzle.address.split("/");
  if (series !== "game") return puzzle;
  /** @type {Moves} */
  const stored = await new Stored(`progress/${key}`).sync();
  storedMoves.set(puzzle, stored);
  puzzle.storage = {
    recall: () => stored.value?.saved,
    keep: (_, saved) => stored.write({ ...stored.value, saved }),
    watch: (_, listener, signal) => [stored.follow(signal), stored.addEventListener("change", listener, { signal })],
  };
  return puzzle;
}

/** @param {Playing} playing @returns {Extension} */
export function extendGame({ puzzle, progress, view, signal, text, tell, redraw, streakAtStake }) {
  const { file, name, address } = puzzle;
  const stored = storedMoves.get(puzzle);
  const givenUp = () => String(stored?.value?.givenUp) === String(progress.moves);
  /** While a free game runs, nothing may show the order of its pile. */
  const secret = () => Boolean(file.face_down) && progress.game.status === "playing" && !givenUp();
  /** @param {string[] | undefined} moves */
  const giveUpAfter = (moves) => [stored?.write({ ...stored.value, givenUp: moves }), redraw()];

  const review = async () => {
    const warning = "The review shows how to win, so it ends your streak.";
    if (streakAtStake() && !await confirmed("Review", warning, "Show the review")) return;
    progress.peek();
    showReview(fileText(puzzle, progress.moves, { title: name }), file.face_down ? "hidden" : "shown");
  };
  const reviewButton = () => button("See what went wrong", review, { class: givenUp() && "primary" });
  const giveUp = async () => {
    if (!await confirmed("Give up?", "The game ends here, and the review shows what decided it.", "Give up")) return;
    giveUpAfter(progress.moves);
    review();
  };
  const giveUpButton = button("Give up", giveUp);

  /** It is only an offer, so a failed request needs no word. */
  async function offerCause() {
    const { moves } = progress;
    const advice = (await ask("cause", { text: text() }, { signal }).catch(reportTo(() => {})))?.advice;
    if (!advice || moves !== progress.moves || !secret()) return;
    view.tell(advice.answer, { offers: [button("Why not?", () => tell(advice)), button("Give up", giveUp)] });
  }

  return {
    tools: [
      giveUpButton,
      file.par !== undefined && button("Print", () => showPrint(address)),
      button("Open in recorder", () => goTo("record/open", { text: text() }).catch(reportTo(showProblem))),
    ],
    onDraw() {
      if (stored?.overtaken) view.tell("This game went on in another tab or on another device. This is how it stands.");
      if (stored) stored.overtaken = false; // it has been said
      giveUpButton.hidden = !secret() || !progress.moves.length;
      if (!giveUpButton.hidden) offerCause();
      if (!givenUp()) return;
      view.show(progress.game);
      const playOn = button("Play on", () => giveUpAfter(undefined));
      fill(view.result, el("h2", { class: "lost" }, "Given up"), buttons(reviewButton(), playOn));
    },
    onLoss: review,
    offers: ({ verdict }) => [
      verdict === "unsolvable" && progress.moves.length > 0 && (secret() ? button("Give up", giveUp) : reviewButton()),
    ],
  };
}
