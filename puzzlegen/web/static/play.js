// Playing one game: its moves, its saved progress, and the help on offer.

import { showAnalysis } from "./analysis.js";
import { Refusal, ask, inTurn, newQuestion, reportTo } from "./api.js";
import * as board from "./board.js";
import * as controls from "./controls.js";
import { $, button, counted, download, el, setTitle } from "./dom.js";
import { setKeys } from "./keyboard.js";
import { complain, offer, say, setGoal, setMode, showResult } from "./panel.js";
import { showSolution } from "./solution.js";
import { keep, recall } from "./storage.js";

let source; // names the game for the server
let puzzle;
let progress; // { moves, hints, peeked }
let view;
let advice = null; // the hint for this position, and how many of its steps are shown
let line = null; // the last win that a hint found
let beforeRestart = null;
let consulting = false;

export async function openGame(newSource, heading) {
  [source, puzzle, line, beforeRestart] = [newSource, heading, null, null];
  progress = { moves: puzzle.moves, hints: 0, peeked: false, ...recall(`game/${puzzle.key}`) };
  setTitle(puzzle.name, puzzle.title ?? puzzle.difficulty);
  Object.assign($("print"), { href: `/sheets/${source.address}`, hidden: puzzle.par === null || !source.address });
  board.fit();
  await goTo(progress.moves).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return goTo(puzzle.moves); // the saved moves are damaged
  });
}

const game = () => ({ ...source, moves: progress.moves });
const save = () => keep(`game/${puzzle.key}`, progress);
const change = (movesAfter) => inTurn(() => goTo(movesAfter(progress.moves))).catch(reportTo(complain));

async function goTo(moves) {
  view = await ask("view", { ...source, moves });
  newQuestion();
  progress.moves = moves;
  advice = null;
  save();
  draw();
}

function draw() {
  setMode("play");
  setKeys({ ...controls.keys, u: undo, h: hint, c: canWin });
  setGoal(puzzle.goal, puzzle.lesson, puzzle.par);
  controls.show(view, play);
  const over = view.status !== "playing";
  $("undo").disabled = !progress.moves.length && !beforeRestart;
  $("restart").disabled = !progress.moves.length;
  $("hint").textContent = "Hint";
  $("hint").hidden = $("can-win").hidden = over;
  if (view.status === "won") showWin();
  if (view.status === "lost") {
    const analyse = button("See what went wrong", () => showAnalysis(game()), { id: "analyse", class: "primary" });
    showResult("lost", "Lost", el("p", {}, view.ending), el("div", { class: "buttons" }, analyse, button("Try again", restart)));
  }
}

function play(move) {
  beforeRestart = null;
  change((moves) => [...moves, move]);
}

function undo() {
  change((moves) => (moves.length ? moves.slice(0, -1) : beforeRestart ?? moves));
}

/** To the position in the game's file, if there is one to play on from. Undo then brings the lost moves back. */
function restart() {
  change((moves) => {
    beforeRestart = moves;
    return puzzle.over || String(moves) === String(puzzle.moves) ? [] : puzzle.moves;
  });
}

function showWin() {
  const over = puzzle.par === null ? null : view.placed - puzzle.par;
  const against = over === null ? "" : over ? `${Math.abs(over)} ${over > 0 ? "over" : "under"} par ${puzzle.par}` : "on par";
  const score = [counted(view.placed, "card"), against].filter(Boolean).join(", ");
  const help = progress.peeked ? "after seeing the solution" : progress.hints ? counted(progress.hints, "hint") : "no hints";
  const text = `Bandida ${puzzle.name}${puzzle.difficulty ? ` (${puzzle.difficulty})` : ""}: won with ${score}, ${help}`;
  const share = el("p", { id: "share" }, text);
  const copy = button("Copy", async () => {
    getSelection().selectAllChildren(share);
    copy.textContent = await navigator.clipboard?.writeText(text).then(() => "Copied", () => null) ?? "Copy it by hand";
  });
  const next = el("a", { class: "button primary", href: `#/${puzzle.following ?? "choose"}` }, puzzle.following ? "Next puzzle" : "More puzzles");
  showResult(
    "won", over === 0 ? "★ Won on par!" : "You won!",
    el("p", { id: "final-score" }, `Every tunnel is closed: ${score}.`),
    el("div", { class: "share" }, share, copy),
    el("div", { class: "buttons" }, next, over > 0 && button("Try for par", restart)),
  );
  if (source.address) {
    const solved = recall("solved", {});
    keep("solved", { ...solved, [source.address]: over === 0 || solved[source.address] === "par" ? "par" : "won" });
  }
}

/** With `fair`, a game whose pile is hidden gets advice that does not look at the pile. */
async function consult(fair) {
  if (consulting) return null;
  consulting = true;
  const onWait = (text) => say(text, { tone: "waiting" });
  onWait("Thinking…");
  const found = await ask("hint", { ...game(), line, fair }, { signal: newQuestion(), onWait }).catch(reportTo(complain));
  consulting = false;
  line = found?.line ?? line;
  return found;
}

function tell({ answer, verdict, culprits }) {
  say(answer, { tone: "answer" });
  board.markCells(culprits);
  offer(verdict === "unsolvable" && progress.moves.length > 0 && button("See what went wrong", () => showAnalysis(game())));
}

function countHint() {
  progress.hints += 1;
  save();
}

async function hint() {
  if (view.status !== "playing") return;
  const found = advice ?? await consult(true);
  if (!found) return;
  advice = { shown: 0, ...found };
  if (!advice.shown) countHint();
  advice.shown = Math.min(advice.shown + 1, Math.max(1, advice.steps.length));
  if (!advice.move) return tell(advice);
  const whole = advice.shown === advice.steps.length;
  controls.suggest(advice.move, whole);
  say(advice.steps[advice.shown - 1], { tone: "answer" });
  $("hint").textContent = whole ? "Hint" : "Hint 2";
}

async function canWin() {
  const found = view.status === "playing" && await consult(false);
  if (!found) return;
  countHint();
  tell(found);
}

function solution() {
  const onShown = () => {
    progress.peeked ||= view.status !== "won";
    save();
  };
  const reveal = () => showSolution(game(), { onClose: draw, onShown });
  if (progress.peeked || view.status === "won") return reveal();
  say("This gives the whole answer away. Your own game stays as it is.", { tone: "answer" });
  offer(button("Show the solution", reveal, { class: "primary" }), button("Not yet", draw));
  $("offers").firstChild.focus();
}

async function saveFile() {
  const saved = await ask("save", game()).catch(reportTo(complain));
  if (saved) download(`${puzzle.name.toLowerCase().replace(/[^a-z0-9]+/g, "-").slice(0, 60)}.json`, saved.file);
}

$("undo").addEventListener("click", () => $("game").className === "play" && undo());
$("restart").onclick = restart;
$("hint").onclick = hint;
$("can-win").onclick = canWin;
$("solution").onclick = solution;
$("save").onclick = saveFile;
