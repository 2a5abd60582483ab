// The page of a review. Everything was drawn and judged beforehand: this only chooses what is shown, and how large.

/**
 * @typedef {[number, number, number, number]} Box Left, top, width and height, in the units of the drawings.
 * @typedef {{caption: string, pieces: number[], whole: Box, focus: Box}} Picture `focus` must be in view.
 * @typedef {{piece: number, box: Box, name: string}} Card
 * @typedef {{name: string, cards: Card[], played: number[]}} Hand `played` counts among its cards.
 * @typedef {"best" | "equal" | "played" | "other"} Verdict
 * @typedef {{card: number, piece: number, cells: [number, number][], verdict: Verdict}} Option A legal placement.
 * @typedef {{note: string, picture: Picture, before: Picture, options: Option[]}} Better
 * @typedef {object} Step
 * @property {string} title Markup, like `note`. Both are the report's own sentences, never a user's text.
 * @property {string} note
 * @property {Picture[]} pictures One, or two to compare.
 * @property {Hand[]} hands As they were before the move, the mover's first.
 * @property {string} [grade]
 * @property {string} [chance]
 * @property {Better} [better]
 * @typedef {{title: string, first: number, steps: Step[]}} Line The game, a win from it, or a rescue.
 */

const READABLE = 0.62; // pixels for each unit of a drawing: at this scale a card's number can be read on a phone
const STILL_READABLE = 0.45; // a table that fits at this scale is shown whole
const LARGEST_FIT = 1.2;
const LARGEST = 3;
const ZOOM_STEP = 1.4;
const MARGIN = 14; // around a picture, in its units
const DRAG = 6; // pixels after which a press is no tap
const GUESSES = {
  best: "Yes, that is the best move that was found.",
  equal: "Good: that is about as strong as the best move that was found.",
  played: "That is the move that was played. Try another.",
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
 * Fills the empty pictures that stand for cards in a sentence.
 * @param {Element} parent
 */
function drawCardsIn(parent) {
  for (const svg of parent.querySelectorAll("svg")) {
    if (!svg.dataset.piece) continue;
    svg.replaceChildren(piece(Number(svg.dataset.piece)));
    svg.classList.toggle("upright", svg.viewBox.baseVal.height > svg.viewBox.baseVal.width);
  }
}

/**
 * @param {HTMLElement} node
 * @param {string} markup
 */
function say(node, markup) {
  node.innerHTML = markup;
  drawCardsIn(node);
  return node;
}

/** One picture of a table, which can be dragged, pinched and tapped. */
class Pane {
  /** @type {Picture | undefined} */
  picture;
  /** The point of the table in the middle of the pane. */
  centre = [0, 0];
  scale = 1;
  /** @type {number | "fit" | undefined} The reader's zoom, which lasts from move to move. */
  chosen;
  /** @type {Map<number, {x: number, y: number}>} */
  fingers = new Map();
  travelled = 0;

  /** @param {Element} figure */
  constructor(figure) {
    this.figure = /** @type {HTMLElement} */ (figure);
    this.svg = /** @type {SVGSVGElement} */ (figure.querySelector("svg"));
    this.svg.addEventListener("pointerdown", (event) => this.press(event));
    this.svg.addEventListener("pointermove", (event) => this.drag(event));
    this.svg.addEventListener("pointerup", (event) => this.release(event));
    this.svg.addEventListener("pointercancel", (event) => this.fingers.delete(event.pointerId));
    this.svg.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return; // a touchpad's pinch comes as this too; the plain wheel scrolls the page
      event.preventDefault();
      this.zoom(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100));
    }, { passive: false });
    new ResizeObserver(() => this.frame()).observe(figure);
  }

  /** @param {Picture} picture */
  show(picture) {
    this.picture = picture;
    this.svg.replaceChildren(...picture.pieces.map(piece));
    this.frame();
  }

  get pixels() {
    const { width, height } = this.svg.getBoundingClientRect();
    return [width, height];
  }

  /** The scale at which the whole picture is in view. */
  get fit() {
    return this.picture ? Math.min(LARGEST_FIT, this.scaleFor(this.picture.whole)) : 1;
  }

  /** @param {Box} box */
  scaleFor([, , width, height]) {
    return Math.min(this.pixels[0] / (width + 2 * MARGIN), this.pixels[1] / (height + 2 * MARGIN));
  }

  /** Chooses a scale, and brings the picture's focus into view unless it is there already. */
  frame() {
    if (!this.picture || this.pixels.includes(0)) return;
    const [left, top, width, height] = this.picture.focus;
    const near = Math.max(this.fit, Math.min(READABLE, this.scaleFor(this.picture.focus)));
    const usual = this.fit >= STILL_READABLE ? this.fit : near;
    this.scale = this.chosen === "fit" ? this.fit : this.chosen ?? usual;
    const room = this.pixels.map((pixels) => pixels / this.scale / 2);
    const middle = [left + width / 2, top + height / 2];
    const far = [width, height].some((size, axis) =>
      Math.abs(middle[axis] - this.centre[axis]) + size / 2 + 1.5 * data.cell > room[axis]);
    if (far) this.centre = middle;
    this.paint();
  }

  /** Sets the view, and keeps it from straying off the table. */
  paint() {
    if (!this.picture || this.figure.hidden) return;
    const { whole } = this.picture;
    const size = this.pixels.map((pixels) => pixels / this.scale);
    this.centre = this.centre.map((wanted, axis) => {
      const middle = whole[axis] + whole[axis + 2] / 2;
      const slack = Math.max(0, (whole[axis + 2] - size[axis]) / 2 + MARGIN);
      return Math.max(middle - slack, Math.min(middle + slack, wanted));
    });
    this.svg.setAttribute("viewBox", [this.centre[0] - size[0] / 2, this.centre[1] - size[1] / 2, ...size].join(" "));
  }

  /** @param {number} factor */
  zoom(factor) {
    this.chosen = this.scale = Math.max(this.fit, Math.min(LARGEST, this.scale * factor));
    this.paint();
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (!this.fingers.size) this.travelled = 0;
    this.fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    this.svg.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  drag({ pointerId, clientX: x, clientY: y }) {
    const was = this.fingers.get(pointerId);
    if (!was) return;
    const other = [...this.fingers.values()].find((finger) => finger !== was);
    this.fingers.set(pointerId, { x, y });
    this.travelled += Math.hypot(x - was.x, y - was.y);
    const units = this.scale * this.fingers.size;
    this.centre = [this.centre[0] - (x - was.x) / units, this.centre[1] - (y - was.y) / units];
    if (other) this.zoom(Math.hypot(x - other.x, y - other.y) / (Math.hypot(was.x - other.x, was.y - other.y) || 1));
    else this.paint();
  }

  /** @param {PointerEvent} event */
  release(event) {
    if (!this.fingers.delete(event.pointerId) || this.fingers.size || this.travelled > DRAG) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    tapped(Math.floor(x / data.cell), Math.floor(y / data.cell));
  }
}

const panes = [...byId("board").children].map((figure) => new Pane(figure));

/**
 * @param {Box[]} boxes
 * @returns {Box}
 */
function around(boxes) {
  const [left, top] = [0, 1].map((axis) => Math.min(...boxes.map((box) => box[axis])));
  const [right, bottom] = [0, 1].map((axis) => Math.max(...boxes.map((box) => box[axis] + box[axis + 2])));
  return [left, top, right - left, bottom - top];
}

/** @param {Picture[]} pictures */
function showPictures(pictures) {
  panes[1].figure.hidden = !byId("board").classList.toggle("pair", pictures.length > 1); // first: it changes sizes
  const whole = around(pictures.map((picture) => picture.whole)); // so that both are shown alike
  pictures.forEach((picture, index) => {
    panes[index].figure.children[0].textContent = pictures.length > 1 ? picture.caption : "";
    panes[index].show({ ...picture, whole });
  });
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
  byId("moves-title").textContent = line.title;
  byId("moves").replaceChildren(...line.steps.map((step, offset) => {
    const button = element("button");
    Object.assign(button.dataset, { line: index, number: line.first + offset });
    button.append(say(element("span"), step.title));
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

  say(byId("title"), step.title);
  Object.assign(byId("grade"), { textContent: step.grade ?? "", className: step.grade ?? "" });
  say(byId("note"), step.note);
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
    const [left, top, width, height] = better.before.whole; // a card reaches one square beyond an open tunnel
    /** @type {Box} */
    const whole = [left - data.cell, top - data.cell, width + 2 * data.cell, height + 2 * data.cell];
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
  if (option && pane.picture) {
    const [x, y] = option.cells[0];
    trial.append(shape("g", { class: "ghost", transform: `translate(${x * cell} ${y * cell})` }, piece(option.piece)));
    pane.picture = { ...pane.picture, focus: [x * cell, y * cell, cell, cell] };
    pane.chosen ??= pane.scale;
    pane.frame();
  }
  byId("note").textContent = "Choose a card, then tap a blue square. Tap it again for another way to lay the card.";
  offer("another", ...option ? ["check"] : [], "reveal");
}

/** @param {Option[]} among */
function tryNext(among) {
  const tried = now.guess?.option;
  if (among.length) tryOut(among[(tried ? among.indexOf(tried) + 1 : 0) % among.length]);
}

/**
 * @param {number} x
 * @param {number} y
 */
function tapped(x, y) {
  tryNext(options().filter((option) => option.cells.some((cell) => cell[0] === x && cell[1] === y)));
}

function check() {
  const verdict = now.guess?.option?.verdict;
  if (verdict === "best" || verdict === "equal") reveal(`${GUESSES[verdict]} `);
  else if (verdict) byId("note").textContent = GUESSES[verdict];
}

function reveal(preface = "") {
  const { better, pictures, note } = now.step;
  if (!better) return;
  stepBy(0);
  say(byId("note"), `${preface || `${note} `}<strong>${better.note}</strong>`);
  offer(...now.line ? ["to-game"] : []);
  showPictures([pictures[0], better.picture]);
  bringIntoView();
}

// Controls

const actions = {
  back: () => stepBy(-1),
  next: () => stepBy(1),
  "zoom-in": () => panes.forEach((pane) => pane.zoom(ZOOM_STEP)),
  "zoom-out": () => panes.forEach((pane) => pane.zoom(1 / ZOOM_STEP)),
  "zoom-fit": () => panes.forEach((pane) => Object.assign(pane, { chosen: "fit" }).frame()),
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

drawCardsIn(document.body);
show(...data.start);
byId("stage").focus({ preventScroll: true });
