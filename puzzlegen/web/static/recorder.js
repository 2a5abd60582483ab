// Entering a game that was played with real cards. The server replays the record, and says what to ask for next.

import { showAnalysis } from "./analysis.js";
import { Refusal, ask, busy, inTurn, newQuestion, reportTo, sendFile } from "./api.js";
import * as board from "./board.js";
import * as controls from "./controls.js";
import { $, button, card, counted, download, el, fill, onFile, setTitle } from "./dom.js";
import { showHistory } from "./history.js";
import { setKeys } from "./keyboard.js";
import { complain, offer, say, setGoal, setMode, showResult } from "./panel.js";
import { showSolution } from "./solution.js";
import { keep, recall } from "./storage.js";

const EMPTY = { mode: "catch", start: 5, deck: "bandida", rules: {}, hands: [[], []], steps: [], rest: [] };
const UNDOS_KEPT = 40;
const OWN_DECK = "your own";

let recording; // { mode, start, deck, rules, hands, steps: [{ move, draws }], rest, file }
let earlier; // what Undo goes back to
let state; // the server's answer
let decks;
let setupOpen = false;

/**
 * What is being corrected, if anything: { card: [list's path..., index] }, { step, insert } or { pile: true }.
 * Without one, the recorder asks for whatever comes next.
 */
let task = {};

/** `opened` is the recording of a file. It replaces the one in hand, which Undo brings back. */
export async function openRecorder(opened = null) {
  ({ decks } = await ask("catalogue"));
  [recording, earlier, setupOpen] = [recall("recording", EMPTY), recall("recording/earlier", []), false];
  setTitle("Record a game");
  board.fit();
  if (opened && opened.file !== recording.file) return load(opened, {}, [...earlier, recording]);
  await load(recording).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return load(EMPTY, {}, [...earlier, recording]).then(() => complain(error.message));
  });
}

/** A change that the server refuses leaves everything as it was. */
async function load(changed, newTask = {}, undos = earlier, kind = "") {
  state = await ask("record", { recording: changed, stop: newTask.step, kind });
  newQuestion();
  [recording, task, earlier] = [{ ...changed, ...state.recording }, newTask, undos.slice(-UNDOS_KEPT)];
  keep("recording", recording);
  keep("recording/earlier", earlier);
  draw(kind);
}

const attempt = (work) => inTurn(work).catch(reportTo(complain));
const begin = (newTask, kind = "") => attempt(() => load(recording, newTask, earlier, kind));

function edit(change, newTask = {}) {
  return attempt(() => {
    const changed = structuredClone(recording);
    change(changed);
    return load(changed, newTask, [...earlier, recording]);
  });
}

function undo() {
  attempt(() => earlier.length && load(earlier.at(-1), task.pile ? task : {}, earlier.slice(0, -1)));
}

const listAt = (record, path) => path.slice(0, -1).reduce((part, key) => part[key], record);

function takeCard(name) {
  if (busy()) return;
  if (task.card) edit((record) => (listAt(record, task.card)[task.card.at(-1)] = name));
  else if (task.pile) edit((record) => record.rest.push(name), state.unknown > 1 ? task : {});
  else if (state.stage === "deal") edit((record) => record.hands[state.view.mover].push(name));
  else edit((record) => record.steps[state.step].draws.push(name));
}

/** At the end of the record the move is added. Before it, it replaces the step there, or goes in front of it. */
function takeMove(move) {
  edit(({ steps }) => {
    if (task.insert || state.step === steps.length) steps.splice(state.step, 0, { move, draws: [] });
    else steps[state.step].move = move;
  });
}

function draw(kind = "") {
  const { stage, view } = state;
  const picking = Boolean(task.card || task.pile) || stage === "deal" || stage === "draw";
  setMode("record");
  setKeys({ ...controls.keys, u: undo, escape: () => (Object.keys(task).length ? begin({}) : controls.keys.escape()) });
  setGoal("Enter the game as it was played.", "Lay each card as it lay on your table, then click the card that was drawn.");
  $("game").classList.toggle("picking", picking);
  controls.show(view, picking ? null : takeMove);
  if (!picking) scrollTo(0, 0); // on a phone the table is above the deck and the record
  $("undo").disabled = !earlier.length;
  $("setup").hidden = stage !== "deal" && !setupOpen;
  $("deck-box").hidden = !picking;
  for (const id of ["record-solve", "record-analyse", "record-save"]) $(id).disabled = !state.file;
  $("record-pile").disabled = !state.file || !state.unknown;
  showSetup();
  if (picking) showDeck(kind);
  showHistory(recording, state, task, begin);
  explain();
}

function explain() {
  const { stage, step, view } = state;
  const cancel = button("Cancel", () => begin({}));
  if (task.card) {
    say("Click the card that it should be.", { tone: "answer" });
    const remove = () => edit((record) => listAt(record, task.card).splice(task.card.at(-1), 1));
    offer(button("Delete this card", remove), cancel);
  } else if (task.pile) {
    say(`Click card ${recording.rest.length + 1} of the pile, from the top. ${counted(state.unknown, "card")} to go.`, { tone: "answer" });
    offer(button("That is all I know", () => begin({})));
  } else if (stage === "deal" || stage === "draw") {
    say(state.prompt, { player: view.mover });
  } else if (step < recording.steps.length) {
    const what = task.insert ? `Play the move that came before move ${step + 1}.` : `Play move ${step + 1} as it really was.`;
    say(`${task.insert ? "" : state.prompt} ${what}`.trim(), { player: view.mover, tone: "answer" });
    offer(
      !task.insert && button("Insert a move before it", () => begin({ step, insert: true })),
      !task.insert && button("Delete it", () => edit(({ steps }) => steps.splice(step, 1))),
      !task.insert && step + 1 < recording.steps.length && button("Delete from here on", () => edit(({ steps }) => steps.splice(step))),
      "step" in task && cancel,
    );
  } else if (view.status !== "playing") {
    const analyse = button("Analyse the game", () => showAnalysis(game()), { class: "primary" });
    showResult(view.status, view.status === "won" ? "Won" : "Lost", el("p", {}, view.ending), el("div", { class: "buttons" }, analyse));
  }
}

function showDeck(kind) {
  const forHand = task.card ? task.card[0] === "hands" : !task.pile && state.stage === "deal";
  const focused = document.activeElement?.dataset.card;
  fill($("deck"), state.deck.map(({ name, left, alarm }) => el("button", {
    class: !left && !kind && "used",
    disabled: alarm && forHand,
    "data-card": name,
    "aria-label": `${name}, ${left} left`,
    onclick: () => takeCard(name),
  }, card(name, state.cards), !kind && left !== 1 && el("small", {}, `×${left}`))));
  [...$("deck").children].find((node) => node.dataset.card === focused)?.focus({ preventScroll: true });
  fill($("object"), [["", "as shown"], ...state.objects].map(([value, name]) => el("option", { value }, name.toLowerCase())));
  $("object").value = kind;
}

function showSetup() {
  const fields = $("setup").elements;
  const own = typeof recording.deck !== "string";
  fill(fields.deck, [...decks, own && OWN_DECK].map((name) => name && el("option", {}, name)));
  fields.deck.value = own ? OWN_DECK : recording.deck;
  fields.mode.value = recording.mode;
  fields.start.value = recording.start;
  fields.players.value = recording.hands.length;
  for (const box of $("setup").querySelectorAll("[type=checkbox]")) box.checked = Boolean(recording.rules[box.name]);
}

function changeSetup({ target: { name, value, checked, type } }) {
  if (type === "file") return;
  edit((record) => {
    if (type === "checkbox") record.rules[name] = checked;
    else if (name === "players") record.hands = Array.from({ length: value }, (_, seat) => record.hands[seat] ?? []);
    else record[name] = value;
  }).then(showSetup);
}

const game = () => ({ text: state.file, moves: recording.steps.map((step) => step.move) });

async function solve() {
  await showSolution(game(), { onClose: draw });
  if ($("game").classList.contains("record") && state.unknown) offer(button("Enter the rest of the pile", () => begin({ pile: true })));
}

$("undo").addEventListener("click", () => $("game").classList.contains("record") && undo());
$("setup").onchange = changeSetup;
$("object").onchange = () => begin(task, $("object").value);
$("record-solve").onclick = solve;
$("record-analyse").onclick = () => showAnalysis(game());
$("record-save").onclick = () => download("bandida-game.json", state.file);
$("record-pile").onclick = () => begin({ pile: true });
$("record-setup").onclick = () => {
  setupOpen = $("setup").hidden;
  $("setup").hidden = !setupOpen;
  $("setup").scrollIntoView({ block: "nearest" });
};
$("record-new").onclick = () => edit((record) => {
  Object.assign(record, { hands: record.hands.map(() => []), steps: [], rest: [], file: null });
});
onFile($("deck-file"), (file) => sendFile("deck", file).then(
  ({ deck }) => edit((record) => (record.deck = deck)),
  reportTo((text) => complain(`${file.name}: ${text}`)),
));
