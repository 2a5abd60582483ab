// The recorder's list of all that was entered. Each card and each move in it is a button that begins its correction.

import { $, card, el, fill } from "./dom.js";

export function showHistory(recording, state, task, begin) {
  const cardButtons = (names, ...path) => names.map((name, index) => el("button", {
    "data-card": name,
    "aria-label": `Correct ${name}`,
    "aria-pressed": String(String(task.card) === String([...path, index])),
    onclick: () => correct({ card: [...path, index] }),
  }, card(name, state.cards)));
  const correct = (newTask) => begin(newTask).then(() => [window, $("panel")].forEach((part) => part.scrollTo(0, 0)));

  const hands = recording.hands.map((hand, seat) => (
    hand.length > 0 && el("li", { "data-hand": seat + 1 }, `Player ${seat + 1} was dealt`, cardButtons(hand, "hands", seat))
  ));
  const steps = state.history.map(({ player, deed, cards }, step) => {
    const draws = recording.steps[step].draws;
    const move = el(
      "button", { class: "move", "aria-pressed": String(step === state.step), onclick: () => correct({ step }) },
      el("b", {}, `${step + 1}.`), `${player === null ? "" : `Player ${player + 1}`} ${deed[0]}`,
      cards.map((name) => card(name, state.cards)), deed[1],
    );
    return el("li", { "data-step": step + 1 }, move, draws.length > 0 && "drew", cardButtons(draws, "steps", step, "draws"));
  });
  const rest = recording.rest.length > 0 && el("li", {}, "The pile, top first", cardButtons(recording.rest, "rest"));
  const rows = [...hands, ...steps, rest].filter(Boolean);
  fill($("history"), rows.reverse()); // the latest is the likeliest to need mending
  $("history-box").hidden = !rows.length;
  $("surprises").hidden = !state.surprises.length;
  $("surprises").textContent = `The deck has no (further) ${state.surprises.join(", ")}. If that was a slip, correct it below. `
    + "If your box differs, carry on: the saved file lists your deck.";
}
