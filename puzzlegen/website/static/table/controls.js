// Turns clicks, taps and keys into a legal move.

import { parseMove, removalText } from "../bandida-rules.js";
import { button, el, fill, fillByKey } from "../common/dom.js";
import { swallowEcho } from "../common/keys.js";
import { aboutCard, say, sayCount } from "../common/words.js";
import { cardFace } from "./art.js";
import { badge, ghost, ring } from "./board.js";
import { cardWords, placementWords } from "./spoken.js";
import { Steering, clockwise, covers } from "./steering.js";

/** @import {Game, Placement} from "../bandida-rules.js" */
/** @import {Board} from "./board.js" */
/** @import {Point} from "./pan_zoom.js" */
/** @import {Squares} from "./spoken.js" */
/** @typedef {"place" | "exchange" | "discard" | "remove" | "pass" | "nothing"} Task What the mover has to do. */

const DRAG_SLACK = 10; // pixels
const byTouch = () => matchMedia("(pointer: coarse)").matches;

export class Controls {
  /** @type {() => void} Hears when the player picks a card, and so has read what was said before. */
  onPick = () => {};

  #turnButton = button(say("Turn"), () => this.keys.r(), { "aria-keyshortcuts": "R", name: "turn" });
  #flipButton = button(say("Flip"), () => this.keys.f(), { "aria-keyshortcuts": "F", name: "flip" });
  #passButton = button(say("Pass"), () => this.keys.p(), { "aria-keyshortcuts": "P", name: "pass" });
  #confirmButton = button("", () => this.#submit(), { class: "primary", name: "confirm" });
  #announcer = el("span", { class: "unseen announcer", "aria-live": "polite" });

  hand = el("div", { class: "hand", role: "group", "aria-label": say("Your cards") });
  /** For those who cannot point: a button for each place of the picked card, or for each card that a map may take. */
  choices = el("div", { class: "unseen choices", role: "group", "aria-label": say("Choices on the table") });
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
  #squares;
  #tell;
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

  /** @param {Board} board @param {Squares} squares @param {(prompt: string) => void} tell Hears what to do next. */
  constructor(board, squares, tell) {
    this.#board = board;
    this.#squares = squares;
    this.#tell = tell;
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
    if (document.activeElement?.closest(".hand, .choices")) this.#focusBoard();
    fill(this.hand, this.#cards.map((card, index) => this.#handButton(game, card, index)));
    this.#clear();
    if (game.alarm && onMove) this.#pick(0);
  }

  /** @param {string} text Enters this move, and leaves the last word to the player. */
  suggest(text) {
    const move = parseMove(text);
    this.#clear();
    if (move.kind === "remove") {
      this.#removed = this.#game?.table.cardsAt(move.cells) ?? [];
    } else {
      for (const card of move.kind === "place" ? [move.card] : move.cards) {
        this.#pick(this.#cards.findIndex((held, index) => held === card && !this.#picked.includes(index)));
      }
    }
    this.#steering?.pin(move.text);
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
      "aria-label": `${index + 1}. ${cardWords(card)} ${misfit ? say("That card fits nowhere.") : ""}`,
      onclick: (event) => (event.detail ? this.#pickByPointer(index) : this.#pickByKey(index)),
      onpointerdown: (event) => this.#onMove && fits && !event.button && this.#drag(event, index),
    }, cardFace(card), el("kbd", {}, index + 1), el("b"), misfit && el("small", {}, say("no fit")));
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
        this.#tell(`${say("That card fits nowhere.")} ${aboutCard(this.#cards[index])}`);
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
      const point = this.#board.view.pointAt(event);
      carried.style.translate = `${event.x}px ${event.y}px`;
      this.#board.onPoint(point);
      carried.hidden = Boolean(point && this.#steering?.held);
    }, over);
    addEventListener("pointerup", (event) => {
      const point = carried.isConnected && game === this.#game && this.#board.view.pointAt(event);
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
      else this.#tell(say("Pick a card with a dashed outline. Too many other cards hang on the rest."));
    } else if (this.#steering?.tap(point, byMouse)) this.#submit();
    else if (this.#steering) this.#draw(true);
    else if (this.#task === "place") this.#tell(say("Pick a card from your hand."));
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
    const spoken = held ?? cursor;
    const chosen = cursor && this.#removed.includes(cursor) ? ` ${say("Picked.")}` : "";
    const inChoices = this.choices.contains(document.activeElement); // where the button's own name says it
    fill(this.#announcer, spoken && !inChoices && placementWords(spoken, this.#squares) + chosen);
    this.#drawChoices();
    this.#drawHand();
    this.#drawButtons();
    if (this.#game && this.#onMove && this.#task !== "nothing") this.#tell(this.#prompt(this.#game));
  }

  #drawChoices() {
    const [steering, cards] = [this.#steering, this.#onMove ? this.#steering?.all ?? this.#removable : []];
    /** @param {Placement} card */
    const choice = (card) => button(
      placementWords(card, this.#squares),
      () => (steering ? this.#submit(card.text) : this.#toggleRemoved(card)),
      { onfocus: () => this.#show(card) },
    );
    fillByKey(this.choices, cards.map((card) => [`${this.#task} ${card.text}`, () => choice(card)]));
    this.#removable.forEach((card, index) => {
      this.choices.children[index]?.setAttribute("aria-pressed", String(this.#removed.includes(card)));
    });
  }

  /** @param {Placement} card One of the choices. */
  #show(card) {
    if (this.#steering) this.#steering.pin(card.text);
    else this.#cursor = card;
    this.#draw(true);
  }

  #drawHand() {
    [...this.hand.children].forEach((node, index) => {
      const place = this.#picked.indexOf(index);
      const face = (place >= 0 && this.#steering?.face) || this.#cards[index];
      const [picture, , order] = node.children;
      if (picture.getAttribute("data-face") !== face) picture.replaceWith(cardFace(face));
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
      place: say("Place"), exchange: say("Exchange"), discard: say("Discard"), remove: say("Remove"),
      pass: "", nothing: "",
    }[this.#task];
    const count = this.#task === "remove" && ` ${this.#removed.length}/${this.#toRemove}`;
    set(this.#turnButton, this.#task === "place", steering && steering.ways.length !== 1);
    set(this.#flipButton, steering && steering.faces.length > 1);
    set(this.#passButton, this.#mayPass);
    set(this.#confirmButton, label, this.#move);
    fill(this.#confirmButton, label, count);
  }

  /** @param {Game} game */
  #prompt(game) {
    const steering = this.#steering;
    if (steering?.held) {
      const { length } = steering.ways;
      const ways = length > 1 && sayCount("It fits here in {count} way.", "It fits here in {count} ways.", length);
      const place = byTouch() ? say("Tap it again to place it.") : say("Click or press Enter to place it.");
      return ways ? `${ways} ${place}` : place;
    }
    if (steering) return `${aboutCard(steering.face)} ${say("Choose a ring: the card fits there.")}`;
    if (this.#stranded.length) return say("That would cut what is marked “!” off from the start card.");
    switch (this.#task) {
      case "remove":
        return sayCount("Map! Pick {count} card to remove.", "Map! Pick {count} cards to remove.", this.#toRemove);
      case "discard":
        return say("Alarm! Pick a card to discard.");
      case "exchange":
        return game.rules.exchange_whole_hand
          ? say("No card fits, so your whole hand goes under the pile. Pick the cards in order.")
          : say("No card fits. Pick one or more to put under the pile, in order, and draw as many.");
      case "pass":
        return say("Nothing can be played, so pass.");
    }
    if (game.decision === "dynamite") return say("Dynamite! Place another card at once.");
    return this.#mayPass ? say("Place one of your cards now, or pass.") : say("Pick a card from your hand.");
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
export const toggled = (list, item) => (list.includes(item) ? list.filter((each) => each !== item) : [...list, item]);
