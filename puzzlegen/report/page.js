"use strict";
// Everything was drawn and judged beforehand. This only chooses which pieces and words are shown.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const cards = byId("cards").content.children;
const pieces = [...document.querySelectorAll(".piece")].map((node) => [Number(node.classList[1].slice(1)), node]);
const now = { line: -1, number: 0 };

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function listMoves(index) {
  const line = data.lines[index];
  byId("moves-title").textContent = index ? `The win, from move ${line.first + 1} on` : "The moves of the game";
  byId("moves").replaceChildren(
    ...line.steps.map((step, offset) => {
      const button = element("button", step.title);
      Object.assign(button.dataset, { line: index, number: line.first + offset });
      return button;
    }),
  );
}

function showHands(step) {
  const hands = step.hands.map((hand, seat) => {
    const box = element("div", "");
    const moving = seat === step.mover;
    box.append(element("span", `Player ${seat + 1}${moving ? ", to move" : ""}`, moving ? "mover" : ""));
    box.append(...hand.map((card) => cards[card].cloneNode(true)));
    return box;
  });
  byId("hands").replaceChildren(...hands, element("div", step.pile));
}

function show(index, wanted) {
  const line = data.lines[index];
  const last = line.first + line.steps.length - 1;
  const number = Math.max(line.first, Math.min(last, wanted));
  const step = line.steps[number - line.first];
  if (index !== now.line) listMoves(index);
  Object.assign(now, { line: index, number });

  const shown = new Set(step.pieces);
  for (const [piece, node] of pieces) node.classList.toggle("shown", shown.has(piece));
  byId("board").firstElementChild.setAttribute("viewBox", step.view.join(" "));
  byId("title").textContent = step.title;
  byId("note").textContent = step.note;
  showHands(step);

  Object.assign(byId("slider"), { min: line.first, max: last, value: number });
  byId("back").disabled = number === line.first;
  byId("next").disabled = number === last;
  byId("tab-game")?.setAttribute("aria-pressed", index === 0);
  byId("tab-win")?.setAttribute("aria-pressed", index !== 0);
  const x = data.left + data.step * (index ? line.first : number);
  document.querySelector(".cursor").setAttribute("transform", `translate(${x} 0)`);
  const moves = byId("moves");
  [...moves.children].forEach((button, offset) => button.setAttribute("aria-current", offset === number - line.first));
  moves.scrollTop = moves.children[number - line.first].offsetTop - moves.clientHeight / 2;
}

byId("back").addEventListener("click", () => show(now.line, now.number - 1));
byId("next").addEventListener("click", () => show(now.line, now.number + 1));
byId("slider").addEventListener("input", (event) => show(now.line, Number(event.target.value)));
byId("tab-game")?.addEventListener("click", () => now.line && show(0, data.lines[now.line].first + 1));
byId("tab-win")?.addEventListener("click", () => show(1, data.lines[1].first + 1));
byId("chart").addEventListener("click", (event) => {
  const toChart = byId("chart").querySelector("svg").getScreenCTM().inverse();
  const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toChart);
  show(0, Math.round((x - data.left) / data.step));
});
document.addEventListener("click", ({ target }) => {
  if (!target.dataset?.line) return;
  show(Number(target.dataset.line), Number(target.dataset.number));
  if (target.matches(".link")) byId("stage").scrollIntoView({ block: "nearest" });
});
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && event.target !== byId("slider") && !event.altKey && !event.metaKey) show(now.line, now.number + by);
});
show(0, data.start);
