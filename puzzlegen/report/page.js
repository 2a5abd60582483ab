// The page of a review. Everything was drawn and judged beforehand: this only chooses what is shown, and how large.

import { PanZoom } from "../website/static/table/pan_zoom.js"; // page.py puts that file in place of this line

/**
 * @typedef {number[]} Bounds Left, top, right and bottom, in cells.
 * @typedef {{caption: string, pieces: number[], whole: Bounds, focus: Bounds}} Picture `focus` must be in view.
 * @typedef {{piece: number, box: number[], name: string}} Card `box` is its viewBox.
 * @typedef {{name: string, cards: Card[], played: number[]}} Hand `played` counts among its cards.
 * @typedef {{card: number, piece: number, cells: [number, number][], verdict: keyof GUESSES}} Option A legal placement.
 * @typedef {{note: string, picture: Picture, before: Picture, options: Option[]}} Better
 * @typedef {object} Step
 * @property {string} title Markup of the report's own, never a user's text.
 * @property {string} note
 * @property {Picture[]} pictures One, or two to compare.
 * @property {Hand[]} hands As they were before the move, the mover's first.
 * @property {string} [grade]
 * @property {string} [chance]
 * @property {Better} [better]
 * @typedef {{title: string, first: number, steps: Step[]}} Line The game, a win from it, or a rescue.
 */

const READABLE = 37; // pixels a cell: at this scale a card's number can be read on a phone
const STILL_READABLE = 27; // a table that fits at this scale is shown whole
const ZOOM_STEP = 1.4;
const GUESSES = {
  best: "Yes, that is the move that was found.",
  equal: "Good: that is about as strong as the best move that was found.",
  wins: "Yes, that keeps the win too.",
  played: "That is the move that was played. Try another.",
  loses: "After that there is no win. Try another, or have it shown.",
  other: "That is not the move that was found. Try another, or have it shown.",
};

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {{lines: Line[], start: [number, number], cell: number, left: number, step: number}} */
const data = JSON.parse(byId("data").textContent ?? "");
const pieces = /** @type {HTMLTemplateElement} */ (byId("pieces")).content.children[0].children;
const slider = /** @type {HTMLInputElement} */ (byId("slider"));

// Drawing

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Node[]} children
 */
function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {number} number */
const piece = (number) => pieces[number].cloneNode(true);

/**
 * @param {string} tag
 * @param {string} [text]
 * @param {string} [className]
 */
const element = (tag, text = "", className = "") =>
  Object.assign(document.createElement(tag), { textContent: text, className });

/**
 * A step's title may hold an empty picture that stands for a card.
 * @param {HTMLElement} node
 * @param {Step} step
 */
function showTitle(node, step) {
  node.innerHTML = step.title;
  for (const svg of node.querySelectorAll("svg")) {
    svg.replaceChildren(piece(Number(svg.dataset.piece)));
    svg.classList.toggle("upright", svg.viewBox.baseVal.height > svg.viewBox.baseVal.width);
  }
  return node;
}

/** Whether the reader has chosen a zoom, which then lasts from move to move. */
let zoomChosen = false;

const panes = [...byId("board").querySelectorAll("figure")].map((figure) => {
  const svg = /** @type {SVGSVGElement} */ (figure.querySelector("svg"));
  const view = new PanZoom(svg, { cell: data.cell, plainWheel: false, onTap: tapped });
  return { figure, svg, view };
});

/**
 * Shows a small table whole, and of a large one the part that matters.
 * @param {PanZoom} view
 * @param {Bounds} whole
 * @param {Bounds} focus
 */
function frame(view, whole, [left, top, right, bottom]) {
  view.setBounds(whole);
  if (!zoomChosen) view.fit();
  const seen = view.visible;
  const closest = view.scale * Math.min((seen[2] - seen[0]) / (right - left), (seen[3] - seen[1]) / (bottom - top));
  if (view.steered) view.reveal([left - 1, top - 1, right + 1, bottom + 1]);
  else if (!zoomChosen && view.scale < STILL_READABLE) {
    view.lookAt([(left + right) / 2, (top + bottom) / 2], Math.min(READABLE, closest));
  }
}

/** @param {Picture[]} pictures */
function showPictures(pictures) {
  panes[1].figure.hidden = !byId("board").classList.toggle("pair", pictures.length > 1); // first: it changes sizes
  const whole = [0, 1, 2, 3].map((side) => // the same for both, so that they are shown alike
    (side < 2 ? Math.min : Math.max)(...pictures.map((picture) => picture.whole[side])));
  pictures.forEach((picture, index) => {
    const { figure, svg, view } = panes[index];
    figure.children[0].textContent = pictures.length > 1 ? picture.caption : "";
    svg.replaceChildren(...picture.pieces.map(piece));
    frame(view, whole, picture.focus);
  });
}

/** @param {(view: PanZoom) => void} change */
function zoom(change) {
  zoomChosen = true;
  for (const { figure, view } of panes) if (!figure.hidden) change(view);
}

/**
 * @param {Hand[]} hands
 * @param {number[]} pressed Which of the mover's cards stand out.
 * @param {number[]} offered Which of them can be chosen.
 */
function showHands(hands, pressed, offered = []) {
  byId("hands").replaceChildren(...hands.map((hand, seat) => {
    const box = element("div");
    box.append(element("span", hand.name), ...hand.cards.map((card, index) => {
      const button = Object.assign(document.createElement("button"), { ariaLabel: card.name });
      button.disabled = seat > 0 || !offered.includes(index);
      button.setAttribute("aria-pressed", String(seat === 0 && pressed.includes(index)));
      button.append(shape("svg", { viewBox: card.box.join(" ") }, piece(card.piece)));
      button.addEventListener("click", () => guess(index, true));
      return button;
    }));
    return box;
  }));
}

/** @param {string[]} ids The buttons under the note that are wanted. */
function offer(...ids) {
  for (const button of byId("actions").querySelectorAll("button")) {
    if (button === document.activeElement && !ids.includes(button.id)) byId("stage").focus({ preventScroll: true });
    button.hidden = !ids.includes(button.id);
  }
}

// Stepping

/** @type {{line: number, number: number, step: Step, guess?: {card: number, option?: Option}}} */
const now = { line: -1, number: 0, step: data.lines[0].steps[0] };

/** @param {number} index */
function listMoves(index) {
  const line = data.lines[index];
  byId("list").hidden = line.steps.length < 2;
  byId("moves-title").textContent = line.title;
  byId("moves").replaceChildren(...line.steps.map((step, offset) => {
    const button = element("button");
    Object.assign(button.dataset, { line: index, number: line.first + offset });
    button.append(showTitle(element("span"), step));
    if (step.grade) button.append(element("span", step.grade === "fine" ? step.chance : step.grade, step.grade));
    return button;
  }));
}

/**
 * @param {number} index Of the line.
 * @param {number} wanted The number of the move.
 */
function show(index, wanted) {
  const line = data.lines[index];
  const last = line.first + line.steps.length - 1;
  const number = Math.max(line.first, Math.min(last, wanted));
  const step = line.steps[number - line.first];
  if (index !== now.line) listMoves(index);
  Object.assign(now, { line: index, number, step, guess: undefined });

  showTitle(byId("title"), step);
  Object.assign(byId("grade"), { textContent: step.grade ?? "", className: step.grade ?? "" });
  // A card's name that breaks at its hyphen reads as two.
  const parts = step.note.split(/(\S+-\S+)/).map((part, at) => (at % 2 ? element("span", part, "name") : part));
  byId("note").replaceChildren(...parts);
  showHands(step.hands, step.hands[0]?.played ?? []);
  const better = step.better ? [...step.better.options.length ? ["guess"] : [], "reveal"] : [];
  offer(...better, ...index && index !== data.start[0] ? ["to-game"] : []);
  showPictures(step.pictures);

  Object.assign(slider, { min: line.first, max: last, value: number });
  byId("back").setAttribute("aria-disabled", String(number === line.first));
  byId("next").setAttribute("aria-disabled", String(number === last));
  const x = data.left + data.step * (index ? line.first : number);
  document.querySelector(".cursor")?.setAttribute("transform", `translate(${x} 0)`);
  const rows = [...byId("moves").querySelectorAll("button")];
  rows.forEach((row, offset) => row.setAttribute("aria-current", String(offset === number - line.first)));
  byId("moves").scrollTop = rows[number - line.first].offsetTop - byId("moves").clientHeight / 2;
}

/** @param {number} by */
const stepBy = (by) => show(now.line, now.number + by);

/** On a phone the table may be far above the link that was tapped. */
const bringIntoView = () => byId("stage").getBoundingClientRect().top < 0 && byId("stage").scrollIntoView();

// Guessing the better move

/** The placements of the card that is chosen. */
const options = () => now.step.better?.options.filter((option) => option.card === now.guess?.card) ?? [];

/**
 * Shows the table before the move, for the reader to place this card of the hand.
 * @param {number} card
 * @param {boolean} [keepFocus] Whether a card's button was pressed, which is about to be drawn anew.
 */
function guess(card, keepFocus = false) {
  const { better, hands } = now.step;
  if (!better) return;
  if (!now.guess) {
    const whole = better.before.whole.map((edge, side) => edge + (side < 2 ? -1 : 1)); // room for the card
    showPictures([{ ...better.before, whole, focus: now.step.pictures[0].focus }]);
  }
  now.guess = { card };
  byId("title").textContent = `Your move ${now.number}`;
  Object.assign(byId("grade"), { textContent: "", className: "" });
  showHands(hands.slice(0, 1), [card], better.options.map((option) => option.card));
  if (keepFocus) byId("hands").querySelectorAll("button")[card].focus();
  tryOut(undefined);
  byId("stage").scrollIntoView();
}

/** @param {Option | undefined} option */
function tryOut(option) {
  if (!now.guess) return;
  now.guess.option = option;
  const { cell } = data;
  const cells = new Map(options().flatMap((each) => each.cells).map((each) => [String(each), each]));
  const targets = [...cells.values()].map(([x, y]) =>
    shape("rect", { class: "target", x: x * cell + 4, y: y * cell + 4, width: cell - 8, height: cell - 8, rx: 7 }));
  const [pane] = panes;
  pane.svg.querySelector(".trial")?.remove();
  const trial = pane.svg.appendChild(shape("g", { class: "trial" }, ...targets));
  if (option) {
    const [x, y] = option.cells[0];
    trial.append(shape("g", { class: "ghost", transform: `translate(${x * cell} ${y * cell})` }, piece(option.piece)));
    pane.view.reveal([x - 1, y - 1, x + 2, y + 2]);
  }
  byId("note").textContent = "Choose a card, then tap a blue square. Tap it again for another way to lay the card.";
  offer("another", ...option ? ["check"] : [], "reveal");
}

/** @param {Option[]} among */
function tryNext(among) {
  const tried = now.guess?.option;
  if (among.length) tryOut(among[(tried ? among.indexOf(tried) + 1 : 0) % among.length]);
}

/** @param {number[]} point */
function tapped(point) {
  const [x, y] = point.map(Math.floor);
  tryNext(options().filter((option) => option.cells.some((cell) => cell[0] === x && cell[1] === y)));
}

function check() {
  const verdict = now.guess?.option?.verdict;
  if (verdict === "best" || verdict === "equal" || verdict === "wins") reveal(GUESSES[verdict]);
  else if (verdict) byId("note").textContent = GUESSES[verdict];
}

function reveal(preface = "") {
  const { better, pictures, note } = now.step;
  if (!better) return;
  stepBy(0);
  byId("note").replaceChildren(`${preface || note} `, element("strong", better.note));
  offer(...now.line ? ["to-game"] : []);
  showPictures([pictures[0], better.picture]);
  bringIntoView();
}

// Controls

const actions = {
  back: () => stepBy(-1),
  next: () => stepBy(1),
  "zoom-in": () => zoom((view) => view.zoom(ZOOM_STEP)),
  "zoom-out": () => zoom((view) => view.zoom(1 / ZOOM_STEP)),
  "zoom-fit": () => zoom((view) => view.fit()),
  guess: () => guess(now.step.better?.options[0].card ?? 0),
  another: () => tryNext(options()),
  check,
  reveal: () => reveal(),
  "to-game": () => show(0, data.lines[now.line].first + 1),
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
slider.addEventListener("input", () => show(now.line, Number(slider.value)));

document.querySelector("#chart svg")?.addEventListener("click", (event) => {
  const { clientX, clientY, currentTarget } = /** @type {MouseEvent} */ (event);
  const toChart = /** @type {SVGSVGElement} */ (currentTarget).getScreenCTM()?.inverse();
  show(0, Math.round((new DOMPoint(clientX, clientY).matrixTransform(toChart).x - data.left) / data.step));
  bringIntoView();
});
document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element ? target.closest("[data-line]") : null;
  if (!(link instanceof HTMLElement)) return;
  show(Number(link.dataset.line), Number(link.dataset.number));
  bringIntoView();
});

// Inside the play page the report is a frame, whose keys the page around it cannot hear, nor it the page's.
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.metaKey || event.ctrlKey) return;
  if (event.key === "Escape") parent.postMessage("bandida-review-close", "*");
  if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
  event.preventDefault();
  stepBy(event.key === "ArrowLeft" ? -1 : 1);
});
addEventListener("message", (event) => {
  if (event.source === parent && event.data === "bandida-review-back") stepBy(-1);
  if (event.source === parent && event.data === "bandida-review-next") stepBy(1);
});

show(...data.start);
byId("stage").focus({ preventScroll: true });
