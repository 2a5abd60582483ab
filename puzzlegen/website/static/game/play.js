// The screen on which one game is played.

import { dateOf, fileText, today } from "../app/catalogue.js";
import { noteMove, noteWon, stillCounts } from "../app/streak.js";
import { confirmed } from "../common/dialogs.js";
import { button, download, el, enable, fill, setTitle, shape, showBanner } from "../common/dom.js";
import { swallowEcho, useKeys } from "../common/keys.js";
import { reportTo } from "../common/requests.js";
import { WORDS, dateWords, say } from "../common/words.js";
import { pictured } from "../table/art.js";
import { moveWords } from "../table/spoken.js";
import { cellsNamed, instruction } from "./advice.js";
import { Progress } from "./progress.js";
import { lossCard, winCard } from "./result.js";
import { showWin } from "./solution.js";
import { GameView, cardNumbers } from "./view.js";

/** @import {Puzzle} from "../app/catalogue.js" */
/** @import {Host} from "../app/start.js" */
/** @import {Child} from "../common/dom.js" */
/** @import {Advice} from "./advice.js" */
/**
 * @typedef {object} Playing What a host gets of a game's screen, to add its own parts.
 * @property {Puzzle} puzzle
 * @property {Progress} progress
 * @property {GameView} view
 * @property {AbortSignal} signal Aborts when the screen is left.
 * @property {() => string} text Of the game file, with the moves so far.
 * @property {(advice: Advice) => void} tell
 * @property {() => void} redraw
 * @property {() => boolean} streakAtStake Seeing a win now would end the streak.
 */
/**
 * @typedef {object} Extension
 * @property {Child[]} [tools] More buttons under the pile.
 * @property {() => void} [onDraw]
 * @property {() => void} [onLoss] For "See what went wrong".
 * @property {(advice: Advice) => Child[]} [offers] More buttons under an answer.
 */

/** @param {HTMLElement} root @param {Puzzle} puzzle @param {Host} host @param {AbortSignal} signal */
export function openGame(root, puzzle, host, signal) {
  const { name, file, address } = puzzle;
  const date = dateOf(address);
  const details = [
    file.title !== name && file.title,
    date && dateWords(date, { day: "numeric", month: "short" }),
    !address.startsWith("pack/") && WORDS.grades[String(file.difficulty)],
  ];
  setTitle(puzzle.number ? `#${puzzle.number}` : name, details.filter(Boolean).join(" · "));
  new Play(root, puzzle, host, signal).draw();
}

/** @param {"undo" | "redo"} name @param {string} label @param {() => void} onClick No word for them fits a phone. */
function arrowButton(name, label, onClick) {
  const arrow = shape("svg", { viewBox: "0 0 20 20" }, shape("path", { d: "M7 3 2 8l5 5M2 8h11a4.5 4.5 0 0 1 0 9H9" }));
  return button([arrow, el("span", { class: "unseen" }, label)], onClick, { name, title: label });
}

class Play {
  #undoButton = arrowButton("undo", say("Undo"), () => this.#undo());
  #redoButton = arrowButton("redo", say("Redo"), () => this.#redo());
  #hintButton = button(say("Hint"), () => this.#hint(), { "aria-keyshortcuts": "H", name: "hint" });
  #canWinButton = button(say("Can I still win?"), () => this.#canWin(), { "aria-keyshortcuts": "C", name: "verdict" });
  #restartButton = button(say("Restart"), () => this.#restart(), { name: "restart" });
  #earlierButton = button(say("Earlier attempt"), () => this.#change(() => this.#progress.resumeEarlierAttempt()));

  #puzzle;
  #host;
  #progress;
  #view;
  #setting;
  #adviser;
  /** @type {Extension} */
  #extension;
  #openedOn = today();
  /** Aborts when the game moves on, so that no answer arrives for a position that is gone. */
  #position = new AbortController();
  #consulting = false;
  /** @type {{advice: Advice, shown: number} | null} The hint for this position, and its steps shown. */
  #hinted = null;

  /** @param {HTMLElement} root @param {Puzzle} puzzle @param {Host} host @param {AbortSignal} signal */
  constructor(root, puzzle, host, signal) {
    const { file, address } = puzzle;
    this.#puzzle = puzzle;
    this.#host = host;
    this.#adviser = host.adviser(puzzle);
    const progress = this.#progress = new Progress(puzzle);
    this.#setting = { par: file.par, faceDown: file.face_down, reach: puzzle.reach };
    const view = this.#view = new GameView(progress.opening, this.#setting);
    const [text, redraw] = [() => fileText(puzzle, progress.moves), () => this.draw()];
    const [tell, streakAtStake] = [this.#tell.bind(this), () => this.#streakAtStake];
    this.#extension = host.extend?.({ puzzle, progress, view, signal, text, redraw, tell, streakAtStake }) ?? {};
    fill(view.goal, el("b", {}, puzzle.goal), [file.lesson, ...puzzle.rules].map((note) => note && ` ${note}`));
    fill(view.actions, this.#undoButton, this.#redoButton, this.#hintButton, view.controls.buttons);
    const picture = { class: "button", href: `pictures/${dateOf(address)}.png`, target: "_blank" };
    fill(
      view.tools,
      this.#canWinButton,
      button(say("Solution"), () => this.#askForSolution(), { name: "solution" }),
      this.#restartButton,
      this.#earlierButton,
      button(say("Save file"), () => this.#save()),
      dateOf(address) && el("a", picture, say("Picture")),
      this.#extension.tools,
    );
    fill(root, view.element);
    const keys = { u: () => this.#undo(), y: () => this.#redo(), h: () => this.#hint(), c: () => this.#canWin() };
    useKeys({ ...view.board.keys, ...view.controls.keys, ...keys }, signal);
    view.onPick = () => this.#hinted && view.pencil(progress.game.table, []); // pencilled cards would hide the rings
    progress.follow(redraw, signal);
    signal.addEventListener("abort", () => this.#position.abort());
  }

  draw() {
    const { game, before, moves, saved, earlierAttempts } = this.#progress;
    const over = game.status !== "playing";
    this.#position.abort();
    [this.#position, this.#hinted, this.#consulting] = [new AbortController(), null, false];
    const numbers = over ? cardNumbers(game, moves) : undefined;
    this.#view.show(game, { before, numbers, onMove: (move) => this.#play(move) });
    enable(this.#undoButton, moves.length);
    enable(this.#redoButton, saved.undone.length);
    enable(this.#restartButton, moves.length);
    this.#earlierButton.hidden = !earlierAttempts.length;
    this.#hintButton.hidden = this.#canWinButton.hidden = over;
    if (over) this.#showResult();
    this.#extension.onDraw?.();
  }

  /** While a free game runs, nothing may show the order of its pile. */
  get #secret() {
    return Boolean(this.#puzzle.file.face_down) && this.#progress.game.status === "playing";
  }

  get #streakAtStake() {
    const date = dateOf(this.#puzzle.address);
    return Boolean(date && stillCounts(date, this.#openedOn)) && !this.#progress.saved.peeked;
  }

  /**
   * @param {() => void} change It is dropped if this tab has missed what another one did.
   * @param {() => string} words What a screen reader says of it.
   */
  #change(change, words = () => say("Moves made: {count}.", { count: this.#progress.moves.length })) {
    const [progress, view] = [this.#progress, this.#view];
    const missed = progress.catchUp();
    if (!missed) change();
    if (progress.game.status === "won") noteWon(this.#puzzle, progress.game.placed, progress.helpForWin);
    this.draw();
    if (missed) view.tell(say("This game went on in another tab. This is how it stands now."));
    else view.announce(words(), progress.game);
    if (!(/** @type {HTMLElement} */ (document.activeElement)).offsetParent) view.focus(); // its button has gone
  }

  /** @param {string} move */
  #play(move) {
    const words = moveWords(this.#progress.game, move, this.#view.squares);
    noteMove(this.#puzzle, this.#openedOn);
    this.#change(() => this.#progress.play(move), () => words);
    if (this.#progress.game.status !== "playing") this.#view.result.focus();
  }

  #undo() {
    if (this.#progress.moves.length) this.#change(() => this.#progress.undo());
  }

  #redo() {
    if (this.#progress.saved.undone.length) this.#change(() => this.#progress.redo());
  }

  #restart() {
    swallowEcho();
    this.#change(() => this.#progress.restart());
    scrollTo(0, 0);
  }

  #showResult() {
    const { game, helpForWin } = this.#progress;
    const { par } = this.#puzzle.file;
    if (game.status === "won") {
      showBanner("welcome"); // no newcomer any more
      const why = par !== undefined && button(say("Why it works"), () => this.#showSolution());
      const retry = game.placed > (par ?? Infinity) && button(say("Try for par"), () => this.#restart());
      fill(this.#view.result, winCard(this.#puzzle, this.#host, game, helpForWin, [why, retry]));
    } else {
      const why = button(say("See what went wrong"), this.#extension.onLoss ?? (() => this.#backToTheMistake()));
      const retry = button(say("Try again"), () => this.#restart(), { class: "primary" });
      fill(this.#view.result, lossCard(game, [why, retry]));
    }
  }

  // Help

  /** @param {boolean} fair One question at a time. Gives nothing if it failed, or if the game has moved on. */
  async #advice(fair) {
    if (this.#consulting) return undefined;
    const [{ signal }, { moves }] = [this.#position, this.#progress];
    /** @param {string} text */
    const onWait = (text) => this.#view.tell(text, { tone: "waiting" });
    /** @param {string} text */
    const complain = (text) => signal.aborted || this.#view.tell(text, { tone: "error" });
    this.#consulting = true;
    onWait(say("Thinking…"));
    const advice = await this.#adviser.advise(moves, fair, { signal, onWait }).catch(reportTo(complain));
    if (signal.aborted) return undefined;
    this.#consulting = false;
    return advice;
  }

  /** Each press gives one more step: where to look, then why, then the card. */
  async #hint() {
    if (this.#progress.game.status !== "playing") return;
    swallowEcho();
    const advice = this.#hinted?.advice ?? await this.#advice(this.#secret);
    if (!advice) return;
    const [{ move, hint, verdict }, view] = [advice, this.#view];
    if (move || verdict !== "unknown") this.#progress.countHint(move ? "hint" : "verdict");
    if (!move) return this.#tell(advice);
    const step = (this.#hinted ??= { advice, shown: 0 }).shown++;
    if (hint && step < 2) {
      const again = step ? say("Ask again for the move.") : say("Ask again to hear why.");
      if (step) view.pencil(this.#progress.game.table, hint.pencilled);
      view.tell([...pictured(step ? hint.why : hint.look), " ", el("small", {}, again)]);
      view.board.mark(cellsNamed(hint.cells), "noted");
    } else {
      view.pencil(this.#progress.game.table, []);
      view.tell([verdict !== "solvable" && `${say("This is a guess.")} `, instruction(move)]);
      view.controls.suggest(move);
    }
  }

  async #canWin() {
    const advice = this.#progress.game.status === "playing" && await this.#advice(false);
    if (!advice) return;
    if (advice.verdict !== "unknown") this.#progress.countHint("verdict");
    this.#tell(advice);
  }

  /** @param {Advice} advice */
  #tell(advice) {
    const { answer, why, cells, winnableAfter } = advice;
    const goBack = () => this.#change(() => this.#progress.goBackTo(Number(winnableAfter)));
    const offers = [winnableAfter !== undefined && button(say("Go back to before it"), goBack)];
    this.#view.tell([...pictured(answer), " ", ...pictured(why ?? "")], {
      offers: [...offers, ...this.#extension.offers?.(advice) ?? []],
    });
    this.#view.board.mark(cellsNamed(cells));
    scrollTo(0, 0);
  }

  /** The table goes back to the move that lost. */
  async #backToTheMistake() {
    const advice = await this.#advice(false);
    if (!advice) return;
    if (advice.verdict === "unsolvable" && advice.winnableAfter !== undefined) {
      const count = advice.winnableAfter + 1;
      this.#change(() => this.#progress.goBackTo(count));
      this.#progress.countHint("verdict");
      this.#tell({ ...advice, answer: say("This move lost the game.") });
    } else this.#tell(advice);
  }

  async #askForSolution() {
    const warnings = [
      say("This gives the whole answer away."),
      this.#secret && say("It also shows the order of the pile."),
      this.#streakAtStake && say("It ends your streak."),
    ];
    const free = this.#progress.saved.peeked || this.#progress.game.status === "won";
    if (free || await confirmed(say("Solution"), warnings.filter(Boolean).join(" "), say("Show the solution"))) {
      this.#showSolution();
    }
  }

  async #showSolution() {
    const { moves, opening } = this.#progress;
    if (await showWin((patience) => this.#adviser.solution(moves, patience), opening, this.#setting)) {
      this.#progress.peek();
    }
  }

  #save() {
    const name = this.#puzzle.name.toLowerCase().replace(/[^\p{L}\d]+/gu, "-").slice(0, 60);
    download(`${name}.json`, fileText(this.#puzzle, this.#progress.moves, { solution: undefined }));
  }
}
