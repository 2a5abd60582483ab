// Turns clicks, taps and keys into a legal move.

import { cardFace } from "./art.js";
import { parseMove, removalText } from "./bandida-rules.js";
import { badge, ghost, ring } from "./board.js";
import { button, counted, el, fill, swallowEcho } from "./dom.js";
import { Steering, clockwise, covers } from "./steering.js";
import { aboutCard } from "./words.js";

/** @import {Game, Placement} from "./bandida-rules.js" */
/** @import {Board, Point} from "./board.js" */
/** @typedef {"place" | "exchange" | "discard" | "remove" | "pass" | "nothing"} Task What the mover has to do. */

const DRAG_SLACK = 10; // pixels
const byTouch = () => matchMedia("(pointer: coarse)").matches;

export class Controls {
  /** @type {() => void} Hears when the player picks a card, and so has read what was said before. */
  onPick = () => {};

  #turnButton = button("Turn", () => this.keys.r(), { title: "Turn the card (R, or right-click)", name: "turn" });
  #flipButton = button("Flip", () => this.keys.f(), { title: "Show its other side (F)", name: "flip" });
  #passButton = button("Pass", () => this.keys.p(), { title: "Pass (P)", name: "pass" });
  #confirmButton = button("", () => this.#submit(), { class: "primary", title: "Enter", name: "confirm" });
  #announcer = el("span", { class: "unseen announcer", "aria-live": "polite" });

  hand = el("div", { class: "hand", role: "group", "aria-label": "Your cards" });
  buttons = el(
    "div", { class: "buttons" },
    this.#flipButton, this.#turnButton, this.#passButton, this.#confirmButton, this.#announcer,
  );

  /** @type {Record<string, () => void>} */
  keys = {
    r: () => this.#steer((steering) => steering.turn()),
    f: () => this.#steer((steering) => steering.flip()),
    p: () => this.#mayPass && this.#submit("pass"),
    enter: () => (this.#steering && !this.#steering.held ? this.#step(1) : this.#submit()),
    " ": () => (this.#cursor ? this.#toggleRemoved(this.#cursor) : this.keys.enter()),
    escape: () => this.#game?.alarm || this.#clear(),
    arrowright: () => this.#step(1),
    arrowdown: () => this.#step(1),
    arrowleft: () => this.#step(-1),
    arrowup: () => this.#step(-1),
  };

  #board;
  #say;
  /** @type {Game | null} */
  #game = null;
  /** @type {((move: string) => void) | null} */
  #onMove = null;
  /** @type {Task} */
  #task = "nothing";
  #mayPass = false;
  /** @type {string[]} Those that the mover chooses among. */
  #cards = [];
  /** @type {number[]} Indexes into #cards, in the order picked. */
  #picked = [];
  /** @type {Steering | null} */
  #steering = null;
  /** @type {Placement[]} */
  #removable = [];
  /** @type {Placement[]} */
  #removed = [];
  /** @type {Placement | null} The keyboard's place among the removable cards. */
  #cursor = null;

  /** @param {Board} board @param {(prompt: string) => void} say Hears what the player should do next. */
  constructor(board, say) {
    this.#board = board;
    this.#say = say;
    for (let number = 1; number <= 9; number++) this.keys[number] = () => this.#pickByKey(number - 1);
    board.onPoint = (point) => this.#onMove && this.#steering?.point(point) && this.#draw();
    board.onTurn = this.keys.r;
    board.onTap = (point, byMouse) => this.#onMove && this.#tap(point, byMouse);
  }

  /** @param {Game} game @param {((move: string) => void) | null} onMove Without it the game is only looked at. */
  show(game, onMove = null) {
    [this.#game, this.#onMove, this.#task] = [game, onMove, taskOf(game)];
    this.#mayPass = this.#task === "pass" || game.decision === "after-exchange";
    this.#cards = this.#task === "nothing" ? [] : game.playable;
    this.#removable = this.#task === "remove" ? clockwise(removable(game), ({ cells }) => cells) : [];
    // The hand's buttons are about to go, and must not take the keyboard's focus with them.
    if ([this.hand, this.buttons].some((part) => part.contains(document.activeElement))) this.#focusBoard();
    fill(this.hand, this.#cards.map((card, index) => this.#handButton(game, card, index)));
    this.#clear();
    if (game.alarm && onMove) this.#pick(0);
  }

  /**
   * Enters a move, and leaves the last word to the player.
   * @param {string} text @param {boolean} whole If false, only its first card.
   */
  suggest(text, whole = true) {
    const move = parseMove(text);
    const count = whole ? Infinity : 1;
    this.#clear();
    if (move.kind === "remove") {
      this.#removed = this.#game?.table.cardsAt(move.cells).slice(0, count) ?? [];
    } else {
      for (const card of move.kind === "place" ? [move.card] : move.cards.slice(0, count)) {
        this.#pick(this.#cards.findIndex((held, index) => held === card && !this.#picked.includes(index)));
      }
    }
    if (whole) this.#steering?.pin(move.text);
    this.#draw(true);
    if (this.#onMove) this.#focusBoard();
  }

  /** @param {Game} game @param {string} card @param {number} index */
  #handButton(game, card, index) {
    const fits = this.#task === "place" && game.table.fits(card);
    const misfit = this.#task === "place" && !fits;
    return el("button", {
      class: misfit && "misfit",
      disabled: !this.#onMove || this.#task === "remove" || this.#task === "pass",
      "data-card": card,
      "aria-label": `Card ${index + 1}: ${card}${misfit ? ", fits nowhere" : ""}`,
      onclick: (event) => (event.detail ? this.#pickByPointer(index) : this.#pickByKey(index)),
      onpointerdown: (event) => this.#onMove && fits && !event.button && this.#drag(event, index),
    }, cardFace(card), el("kbd", {}, index + 1), el("b"), misfit && el("small", {}, "no fit"));
  }

  #clear() {
    [this.#picked, this.#steering, this.#removed, this.#cursor] = [[], null, [], null];
    this.#draw();
  }

  /** @param {number} index */
  #pick(index) {
    if (this.#task === "exchange") this.#picked = toggled(this.#picked, index);
    if (this.#task === "discard") this.#picked = [index];
    if (this.#task === "place" && this.#game) {
      const { table } = this.#game;
      const placements = table.placements(this.#cards[index]);
      if (!placements.length) {
        this.#clear();
        this.#say(`That card fits nowhere right now. ${aboutCard(this.#cards[index])}`);
        return;
      }
      [this.#picked, this.#steering] = [[index], new Steering(placements, table.openCells.map(({ cell }) => cell))];
    }
    this.#draw();
  }

  /** @param {number} index */
  #pickByPointer(index) {
    this.onPick();
    if (this.#steering && this.#picked[0] === index) this.keys.r();
    else this.#pick(index);
    this.#focusBoard();
  }

  /** @param {number} index */
  #pickByKey(index) {
    if (!this.#onMove || index >= this.#cards.length) return;
    this.#pickByPointer(index);
    if (this.#steering && !this.#steering.held) this.#step(1);
  }

  /**
   * A card may also be dragged from the hand. A finger hides it, so there the drop only holds it over the table.
   * @param {PointerEvent} start @param {number} index
   */
  #drag(start, index) {
    const game = this.#game;
    const carried = el("div", { class: "carried" }, cardFace(this.#cards[index]));
    const over = new AbortController();
    over.signal.addEventListener("abort", () => carried.remove());
    addEventListener("pointermove", (event) => {
      if (!carried.isConnected) {
        if (Math.hypot(event.x - start.x, event.y - start.y) < DRAG_SLACK) return;
        document.body.append(carried);
        this.onPick();
        this.#pick(index);
      }
      const point = this.#board.pointAt(event);
      carried.style.translate = `${event.x}px ${event.y}px`;
      this.#board.onPoint(point);
      carried.hidden = Boolean(point && this.#steering?.held);
    }, over);
    addEventListener("pointerup", (event) => {
      const point = carried.isConnected && game === this.#game && this.#board.pointAt(event);
      over.abort();
      if (point && event.pointerType === "mouse") this.#tap(point, true);
      else if (point) this.#draw(true);
    }, over);
    addEventListener("pointercancel", () => over.abort(), over);
  }

  /** @param {Point} point @param {boolean} byMouse */
  #tap(point, byMouse) {
    if (this.#task === "remove") {
      this.onPick();
      const hit = this.#removable.find(({ cells }) => covers(cells, point));
      if (hit) this.#toggleRemoved(hit);
      else this.#say("Pick a card with a dashed outline. Too many other cards hang on the rest.");
    } else if (this.#steering?.tap(point, byMouse)) this.#submit();
    else if (this.#steering) this.#draw(true);
    else if (this.#task === "place") this.#say("First pick a card from your hand.");
  }

  /** @param {number} by */
  #step(by) {
    if (this.#task === "remove" && this.#onMove) {
      const at = this.#cursor ? this.#removable.indexOf(this.#cursor) + by : 0;
      this.#cursor = this.#removable.at(at % this.#removable.length) ?? null;
      this.#draw(true);
    } else this.#steer((steering) => steering.step(by));
  }

  /** @param {(steering: Steering) => void} change */
  #steer(change) {
    if (!this.#steering || !this.#onMove) return;
    change(this.#steering);
    this.#draw(true);
  }

  /** @param {Placement} card */
  #toggleRemoved(card) {
    this.#removed = toggled(this.#removed, card).slice(-this.#toRemove);
    this.#draw();
  }

  get #toRemove() {
    return this.#game?.table.mapRemoves ?? 0;
  }

  /** The cards that the map's choice would cut off from the start card, once the choice is whole. */
  get #stranded() {
    const whole = this.#task === "remove" && this.#removed.length === this.#toRemove;
    return (whole && this.#game?.table.cutOff(this.#removed)) || [];
  }

  /** The move as it has been entered, if it is whole and legal. */
  get #move() {
    const picked = this.#picked.map((index) => this.#cards[index]);
    let move = this.#steering?.held?.text;
    if (this.#removed.length) move = removalText(this.#removed);
    else if (picked.length && this.#task !== "place") move = [this.#task, ...picked].join(" ");
    return move && !this.#game?.whyNot(move) ? move : null;
  }

  #submit(move = this.#move) {
    if (!move || !this.#onMove) return;
    swallowEcho();
    this.#onMove(move);
  }

  #focusBoard() {
    this.#board.element.focus({ preventScroll: true });
  }

  #draw(reveal = false) {
    const [steering, cursor] = [this.#steering, this.#cursor];
    const held = steering?.held;
    const spots = this.#onMove ? steering?.spots ?? [] : [];
    this.#board.overlay([
      ...spots.filter((spot) => !held || !covers(held.cells, spot)).map(ring),
      held && ghost(held),
      ...this.#removable.filter((card) => this.#onMove && !this.#removed.includes(card))
        .map(({ cells }) => badge(cells, "removable")),
      ...this.#removed.map(({ cells }) => badge(cells, "removed", "✕")),
      ...this.#stranded.map(({ cells }) => badge(cells, "stranded", "!")),
      cursor && badge(cursor.cells, "cursor"),
    ]);
    const shown = held?.cells ?? cursor?.cells ?? this.#removed.flatMap(({ cells }) => cells);
    if (reveal && shown.length) this.#board.reveal(shown);
    this.#announcer.textContent = held?.text ?? (cursor ? `The card on ${cursor.cells.join(" and ")}` : "");
    this.#drawHand();
    this.#drawButtons();
    if (this.#game && this.#onMove && this.#task !== "nothing") this.#say(this.#prompt(this.#game));
  }

  #drawHand() {
    [...this.hand.children].forEach((node, index) => {
      const place = this.#picked.indexOf(index);
      const face = (place >= 0 && this.#steering?.face) || this.#cards[index];
      const [picture, , order] = node.children;
      if (picture.getAttribute("aria-label") !== face) picture.replaceWith(cardFace(face));
      node.setAttribute("aria-pressed", String(place >= 0));
      fill(order, this.#task === "exchange" && place >= 0 && place + 1);
    });
  }

  #drawButtons() {
    const steering = this.#steering;
    /** @type {(node: HTMLButtonElement, shown: unknown, enabled?: unknown) => void} */
    const set = (node, shown, enabled = true) => {
      if (node === document.activeElement && !(shown && enabled)) this.#focusBoard();
      Object.assign(node, { hidden: !this.#onMove || !shown, disabled: !enabled });
    };
    const label = {
      place: "Place",
      exchange: this.#picked.length ? `Exchange ${this.#picked.length}` : "Exchange",
      discard: "Discard",
      remove: `Remove (${this.#removed.length}/${this.#toRemove})`,
      pass: "",
      nothing: "",
    }[this.#task];
    set(this.#turnButton, this.#task === "place", steering && steering.ways.length !== 1);
    set(this.#flipButton, steering && steering.faces.length > 1);
    set(this.#passButton, this.#mayPass);
    set(this.#confirmButton, label, this.#move);
    fill(this.#confirmButton, label);
  }

  /** @param {Game} game */
  #prompt(game) {
    const steering = this.#steering;
    if (steering?.held) {
      const ways = steering.ways.length;
      const turn = ways > 1 ? `It fits here in ${ways} ways: ${byTouch() ? "use Turn" : "R turns it"}. ` : "";
      return turn + (byTouch() ? "Tap it again to place it." : "Click or press Enter to place it.");
    }
    if (steering) {
      const about = aboutCard(steering.face) || "The rings show where it fits.";
      return `${about} ${byTouch() ? "Tap" : "Point at"} a ring.`;
    }
    if (this.#stranded.length) {
      const marked = this.#stranded.length > 1 ? "cards" : "card";
      return `That would cut the ${marked} marked “!” off from the start card. Change your choice.`;
    }
    switch (this.#task) {
      case "remove":
        return `Map! Pick ${counted(this.#toRemove, "card")} to remove. The rest must stay joined to the start card.`;
      case "discard":
        return "Alarm! Pick a card to discard.";
      case "exchange":
        return game.rules.exchange_whole_hand
          ? "No card fits, so your whole hand goes under the pile. Pick the cards in order."
          : "No card fits. Pick one or more to put under the pile, in order, and draw as many.";
      case "pass":
        return "Nothing can be played, so pass.";
    }
    if (game.decision === "dynamite") return "Dynamite! Place another card at once.";
    return this.#mayPass ? "Place one of your cards now, or pass." : "Pick a card from your hand.";
  }
}

/** @param {Game} game @returns {Task} */
function taskOf(game) {
  if (game.decision === "over") return "nothing";
  if (game.decision === "map") return "remove";
  if (game.decision === "discard") return "discard";
  if (game.playable.some((card) => game.table.fits(card))) return "place";
  return game.whyNot("pass") ? "exchange" : "pass";
}

/** @param {Game} game The cards that are in some legal choice for a map: few enough others hang on them. */
const removable = ({ table }) => table.cards.slice(1).filter((card) => table.cutOff([card]).length < table.mapRemoves);

/** @type {<T>(list: T[], item: T) => T[]} */
const toggled = (list, item) => (list.includes(item) ? list.filter((other) => other !== item) : [...list, item]);
