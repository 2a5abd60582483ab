// The screen on which one game is played.

import { cellsNamed, hintSteps } from "./advice.js";
import { HAS_SERVER, ask, reportTo } from "./api.js";
import {
  button, confirmed, download, el, fill, setTitle, showBanner, showProblem, swallowEcho, useKeys,
} from "./dom.js";
import { noteFreeGame } from "./free_game.js";
import { GameView, cardNumbers } from "./game_view.js";
import { Progress } from "./progress.js";
import { ProvenAdviser } from "./proven_adviser.js";
import { lossCard, winCard } from "./result.js";
import { openInRecorder, showPrint, showReview } from "./server_parts.js";
import { dateInWords, fileText } from "./catalogue.js";
import { showWin } from "./solution.js";
import { SolverAdviser } from "./solver_adviser.js";
import { noteBegun, noteWon } from "./statistics.js";

/** @import {Advice, Adviser} from "./advice.js" */
/** @import {Patience} from "./api.js" */
/** @import {Puzzle} from "./catalogue.js" */

/** @param {HTMLElement} root @param {Puzzle} puzzle @param {AbortSignal} signal Aborts when the screen is left. */
export function openGame(root, puzzle, signal) {
  const { name, file, address } = puzzle;
  const date = address.startsWith("daily/") && file.date && dateInWords(file.date, { day: "numeric", month: "short" });
  const grade = !address.startsWith("pack/") && file.difficulty;
  const details = [file.title !== name && file.title, date, grade].filter(Boolean);
  setTitle(puzzle.number ? `#${puzzle.number}` : name, details.join(" · "));
  if (puzzle.warnings.length) showProblem(puzzle.warnings.join(" "));
  new Play(root, puzzle, signal).draw();
}

class Play {
  #undoButton = button("Undo", () => this.#undo(), { title: "Undo (U)" });
  #hintButton = button("Hint", () => this.#hint(), { title: "Hint (H)" });
  #canWinButton = button("Can I still win?", () => this.#canWin(), { title: "Can I still win? (C)" });
  #restartButton = button("Restart", () => this.#restart());
  #recorderButton = button("Open in recorder", () => openInRecorder(this.#text));

  #puzzle;
  #progress;
  #view;
  #setting;
  /** @type {Adviser} */
  #adviser;
  /** Aborts when the game moves on, so that no answer arrives for a position that is gone. */
  #position = new AbortController();
  #consulting = false;
  #ideaShown = false;
  /** @type {{advice: Advice, shown: number} | null} The hint for this position, and its steps shown. */
  #hinted = null;

  /** @param {HTMLElement} root @param {Puzzle} puzzle @param {AbortSignal} signal */
  constructor(root, puzzle, signal) {
    const { file, address } = this.#puzzle = puzzle;
    this.#progress = new Progress(puzzle);
    this.#adviser = HAS_SERVER ? new SolverAdviser(puzzle) : new ProvenAdviser(puzzle);
    this.#setting = { par: file.par, faceDown: file.face_down, reach: puzzle.reach };
    const view = this.#view = new GameView(this.#setting);
    fill(view.goal, el("b", {}, puzzle.goal), [file.lesson, ...puzzle.rules].map((text) => text && ` ${text}`));
    fill(view.actions, this.#undoButton, this.#hintButton, view.controls.buttons);
    const picture = `pictures/${file.date}.png`;
    const printable = HAS_SERVER && file.par !== undefined && address !== "file";
    fill(
      view.tools,
      this.#canWinButton,
      button("Solution", () => this.#solution()),
      this.#restartButton,
      button("Save file", () => this.#save()),
      address.startsWith("daily/") && el("a", { class: "button", href: picture, target: "_blank" }, "Picture"),
      printable && button("Print", () => showPrint(address)),
      HAS_SERVER && this.#recorderButton,
    );
    fill(root, view.element);
    const keys = { u: () => this.#undo(), h: () => this.#hint(), c: () => this.#canWin() };
    useKeys({ ...view.board.keys, ...view.controls.keys, ...keys }, signal);
    this.#progress.follow(() => this.draw(), signal);
    signal.addEventListener("abort", () => this.#position.abort());
  }

  draw() {
    const { game, before, moves, canUndo } = this.#progress;
    const over = game.status !== "playing";
    this.#position.abort();
    [this.#position, this.#hinted, this.#consulting] = [new AbortController(), null, false];
    const numbers = over ? cardNumbers(game, moves) : undefined;
    this.#view.show(game, { before, numbers, onMove: (move) => this.#play(move) });
    this.#undoButton.disabled = !canUndo;
    this.#restartButton.disabled = !moves.length;
    this.#hintButton.hidden = this.#canWinButton.hidden = over;
    this.#recorderButton.hidden = this.#secret;
    if (this.#puzzle.file.face_down) noteFreeGame(this.#puzzle, game, moves.length);
    if (over) this.#showResult();
    else if (this.#secret && moves.length) this.#offerCause();
  }

  /** While a free game runs, nothing may show the order of its pile. */
  get #secret() {
    return Boolean(this.#puzzle.file.face_down) && this.#progress.game.status === "playing";
  }

  get #text() {
    return fileText(this.#puzzle, this.#progress.moves);
  }

  /** @param {() => void} change It is dropped if this tab has missed what another one did. */
  #change(change) {
    const missed = this.#progress.catchUp();
    if (!missed) change();
    this.draw();
    if (missed) this.#view.say("This game went on in another tab. This is how it stands now.");
  }

  /** @param {string} move */
  #play(move) {
    this.#change(() => {
      const progress = this.#progress;
      progress.play(move);
      noteBegun(this.#puzzle);
      if (progress.game.status === "won") noteWon(this.#puzzle, progress.game.placed, progress.helpForWin);
    });
    if (this.#progress.game.status !== "playing") this.#view.result.focus();
  }

  #undo() {
    if (this.#progress.canUndo) this.#change(() => this.#progress.undo());
  }

  #restart() {
    swallowEcho();
    this.#change(() => this.#progress.restart());
    scrollTo(0, 0);
  }

  #showResult() {
    const { game, helpForWin } = this.#progress;
    const { par } = this.#puzzle.file;
    const again = game.status === "lost" ? "Try again" : game.placed > (par ?? Infinity) && "Try for par";
    const retry = again && button(again, () => this.#restart(), { class: game.status === "lost" && "primary" });
    if (game.status === "won") {
      showBanner("welcome"); // no newcomer any more
      const why = par !== undefined && button("Why it works", () => this.#showSolution());
      fill(this.#view.result, winCard(this.#puzzle, game, helpForWin, [why, retry]));
    } else {
      const why = button("See what went wrong", () => (HAS_SERVER ? this.#analyse() : this.#backToTheMistake()));
      fill(this.#view.result, lossCard(game, [why, retry]));
    }
  }

  // Help

  /**
   * @template T @param {(patience: Patience) => Promise<T>} question One at a time.
   * @returns {Promise<T | undefined>} Undefined if it failed, or if the game has moved on.
   */
  async #consult(question) {
    if (this.#consulting) return undefined;
    const { signal } = this.#position;
    /** @param {string} text */
    const onWait = (text) => this.#view.say(text, { tone: "waiting" });
    this.#consulting = true;
    onWait("Thinking…");
    const complain = reportTo((text) => this.#view.say(text, { tone: "error" }));
    const answer = await question({ signal, onWait }).catch(complain);
    if (signal.aborted) return undefined;
    this.#consulting = false;
    return answer;
  }

  /** @param {boolean} fair */
  #advice(fair) {
    const { moves, game } = this.#progress;
    return this.#consult((patience) => this.#adviser.advise(moves, game, fair, patience));
  }

  /** The first hint points at the idea, the next at a card, and the one after it at the place. */
  async #hint() {
    if (this.#progress.game.status !== "playing") return;
    const advice = this.#hinted?.advice ?? await this.#advice(this.#secret);
    if (!advice) return;
    const hinted = this.#hinted ??= { advice, shown: 0 };
    if (advice.verdict === "solvable" && !this.#ideaShown) {
      const explanation = await this.#consult((patience) => this.#adviser.explanation(patience));
      if (explanation === undefined) return;
      this.#ideaShown = true;
      if (explanation) {
        this.#progress.countIdea();
        this.#view.say(`${explanation.hint} Ask again for a card.`);
        return;
      }
    }
    if (!hinted.shown) this.#progress.countHint();
    const steps = advice.move ? hintSteps(advice.move) : [];
    hinted.shown = Math.min(hinted.shown + 1, steps.length) || 1;
    if (!advice.move) {
      this.#tell(advice);
      return;
    }
    this.#view.controls.suggest(advice.move, hinted.shown === steps.length);
    this.#view.say([advice.verdict !== "solvable" && el("b", {}, "Best guess: "), steps[hinted.shown - 1]]);
  }

  async #canWin() {
    const advice = this.#progress.game.status === "playing" && await this.#advice(false);
    if (!advice) return;
    if (advice.verdict !== "unknown") this.#progress.countHint();
    this.#tell(advice);
  }

  /** @param {Advice} advice */
  #tell({ verdict, answer, cells, winnableAfter }) {
    const goBack = winnableAfter !== undefined && (() => this.#change(() => this.#progress.goBackTo(winnableAfter)));
    const analysable = HAS_SERVER && verdict === "unsolvable" && !this.#secret && this.#progress.moves.length > 0;
    const analyse = analysable && button("See what went wrong", () => this.#analyse());
    this.#view.say(answer, { offers: [goBack && button("Go back to before it", goBack), analyse] });
    this.#view.board.mark(cellsNamed(cells));
    scrollTo(0, 0);
  }

  /** With no server to analyse a loss, the table goes back to the move that lost. */
  async #backToTheMistake() {
    const advice = await this.#advice(false);
    if (advice?.winnableAfter === undefined) return;
    const count = advice.winnableAfter + 1;
    this.#progress.countHint();
    if (count < this.#progress.moves.length) this.#change(() => this.#progress.goBackTo(count));
    const there = await this.#advice(false);
    if (!there) return;
    const lost = `This move lost the game. ${there.why ?? "Every way to go on was tried, and none wins."}`;
    const open = "It could still be won before this move. Whether this is the move that lost, the page cannot tell.";
    this.#tell({ ...there, answer: there.verdict === "unsolvable" ? lost : open });
  }

  /** A free game that is plainly hopeless says so. It is only an offer, so a failed request needs no word. */
  async #offerCause() {
    const { signal } = this.#position;
    const found = await ask("cause", { text: this.#text }, { signal }).catch(reportTo(() => {}));
    if (!found?.cause || this.#consulting) return;
    const why = () => this.#tell({ verdict: "unsolvable", answer: found.cause, cells: found.cells });
    this.#view.say("This game cannot be won any more.", { offers: [button("Why not?", why)] });
  }

  async #solution() {
    const warning = this.#secret ? "the whole answer away, and the order of the pile" : "the whole answer away";
    const free = this.#progress.saved.peeked || this.#progress.game.status === "won";
    if (free || await confirmed(`This gives ${warning}. Your own game stays as it is.`, "Show the solution")) {
      this.#showSolution();
    }
  }

  #showSolution() {
    const { file } = this.#puzzle;
    /** @param {Patience} patience */
    const seek = async (patience) => ({ file, ...await this.#adviser.solution(this.#progress.moves, patience) });
    showWin(seek, { ...this.#setting, onShown: () => this.#progress.peek() });
  }

  #analyse() {
    const { file, name } = this.#puzzle;
    const text = fileText(this.#puzzle, this.#progress.moves, { title: name });
    this.#progress.peek(); // the analysis shows a win
    showReview(text, file.face_down ? "hidden" : "shown");
  }

  #save() {
    const name = this.#puzzle.name.toLowerCase().replace(/[^a-z0-9]+/g, "-").slice(0, 60);
    download(`${name}.json`, fileText(this.#puzzle, this.#progress.moves, { solution: undefined }));
  }
}
