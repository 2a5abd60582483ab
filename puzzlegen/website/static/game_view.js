// A game on the screen: the table, and around it the goal, the score, one line of talk, the hands and the pile.

import { cardFace } from "./art.js";
import { ALARMS, HAND_LIMIT, kindOf, withoutOne } from "./bandida-rules.js";
import { Board } from "./board.js";
import { Controls } from "./controls.js";
import { button, buttons, counted, el, fill, fillByKey } from "./dom.js";
import { WORDS } from "./words.js";

/** @import {Game, Player} from "./bandida-rules.js" */
/** @import {Child} from "./dom.js" */
/** @typedef {{par?: number, faceDown?: boolean, reach?: number}} Setting `reach`: the top cards worth showing. */

const FEWEST_FOLDED = 4; // folding away fewer cards of the pile saves no room

export class GameView {
  board = new Board();
  controls = new Controls(this.board, (prompt) => this.#prompt(prompt));
  goal = el("div", { class: "goal" });
  /** The row under the hand. */
  actions = el("div", { class: "buttons actions" });
  /** The rows under the pile. */
  tools = el("div", { class: "buttons tools" });
  result = el("section", { class: "result", tabindex: -1, "aria-live": "polite" });

  #score = el("ul", { class: "score" });
  #message = el("div", { class: "message", role: "status" });
  #notes = el("small", { class: "notes" });
  #others = el("div", { class: "others" });
  #pileSize = el("small");
  #pileCards = el("ol");
  #pile = el("section", { class: "pile" }, el("h2", {}, "Pile", this.#pileSize), this.#pileCards);
  #setting;
  #mover = "";
  #news = "";
  #answered = false;
  #unfolded = false;

  element = el(
    "div", { class: "game" },
    el("div", { class: "stage" }, el("div", { class: "summary" }, this.goal, this.#score), this.board.element),
    el(
      "div", { class: "panel" },
      this.result, this.#message, this.controls.hand, this.#notes, this.actions, this.#others, this.#pile, this.tools,
    ),
  );

  /** @param {Setting} setting */
  constructor(setting) {
    this.#setting = setting;
    this.controls.onPick = () => {
      this.#answered = this.#message.classList.contains("waiting");
      this.#news = "";
    };
  }

  /**
   * @param {Game} game
   * @param {{before?: Game, onMove?: (move: string) => void, numbers?: Map<string, number>}} how
   * `before` is the game one move earlier. Without `onMove` the game is only looked at.
   */
  show(game, { before, onMove, numbers } = {}) {
    const seats = game.players.length;
    this.element.dataset.players = String(seats);
    this.#mover = seats > 1 ? `Player ${game.mover + 1}: ` : "";
    this.#news = before ? news(before, game) : "";
    this.say("", { tone: "" });
    fill(this.result);
    fill(this.#notes, !resting(game) && notes(game.players[game.mover]).join(" · "));
    this.#showScore(game);
    this.#showOthers(game);
    this.#showPile(game);
    const laid = game.table.cards.at(-1);
    this.board.show(game.table, { fresh: before && before.placed < game.placed ? laid : null, numbers });
    this.controls.show(game, onMove);
  }

  /**
   * An answer stays until the player picks a card or the game moves on. `offers` are buttons that follow from it.
   * @param {Child | Child[]} text @param {{tone?: "answer" | "waiting" | "error" | "", offers?: Child[]}} how
   */
  say(text, { tone = "answer", offers = [] } = {}) {
    this.#answered = Boolean(tone);
    this.#message.className = `message ${tone}`;
    fill(this.#message, text && el("p", {}, text), offers.some(Boolean) && buttons(offers));
  }

  /** @param {string} prompt What to do next. It gives way to an answer. */
  #prompt(prompt) {
    const text = `${this.#news} ${prompt}`.trim();
    if (this.#answered || this.#message.textContent === this.#mover + text) return;
    this.say([el("b", {}, this.#mover), text], { tone: "" });
  }

  /** @param {Game} game */
  #showScore({ table, placed, maxCards }) {
    /** @type {(count: number, one: string, many: string) => HTMLElement} */
    const item = (count, one, many) => el("li", {}, el("b", {}, count), ` ${count === 1 ? one : many}`);
    const { par } = this.#setting;
    fill(
      this.#score,
      item(table.openTunnels, "open tunnel", "open tunnels"),
      maxCards ? item(maxCards - placed, "card left", "cards left") : item(placed, "placed", "placed"),
      par !== undefined && el("li", { title: "The fewest cards that can win" }, "par ", el("b", {}, par)),
    );
  }

  /** @param {Game} game In the order in which they will play. */
  #showOthers(game) {
    const seats = game.players.map((_, offset) => (game.mover + offset) % game.players.length);
    const shown = game.status === "won" ? [] : seats.slice(resting(game) ? 0 : 1);
    fill(this.#others, shown.map((seat) => {
      const player = game.players[seat];
      const next = game.status === "playing" && seats.length > 2 && seat === seats[1] && "next";
      const about = [next, ...notes(player)].filter(Boolean).join(" · ");
      return el(
        "section", { "data-player": seat + 1 },
        el("h2", {}, seats.length > 1 ? `Player ${seat + 1}` : "Hand", el("small", {}, about)),
        el("div", {}, player.hand.length ? player.hand.map(cardFace) : el("small", {}, "no cards")),
      );
    }));
  }

  /** @param {Game} game The cards within reach come first, and the rest is folded away. */
  #showPile(game) {
    const [{ pile, placed }, { faceDown, reach = Infinity }] = [game, this.#setting];
    const inReach = Math.max(1, reach - placed);
    const folded = faceDown || this.#unfolded || pile.length - inReach < FEWEST_FOLDED ? 0 : pile.length - inReach;
    const shown = faceDown ? [] : pile.slice(0, pile.length - folded);
    // A card is keyed by its height in the pile, which a draw does not change.
    fillByKey(this.#pileCards, shown.map((card, depth) => [
      `${pile.length - depth} ${card}`, () => el("li", { "data-card": card }, cardFace(card), el("small")),
    ]));
    this.#pileCards.querySelectorAll("small").forEach((label, depth) => fill(label, depth + 1));
    if (folded) {
      const unfold = () => {
        this.#unfolded = true;
        this.#showPile(game);
      };
      const title = "Only an exchange digs this deep. Show them.";
      this.#pileCards.append(el("li", {}, button(`+${folded}`, unfold, { title })));
    }
    fill(this.#pileSize, pile.length ? `${counted(pile.length, "card")}${faceDown ? ", face down" : ""}` : "empty");
    this.#pile.hidden = game.status === "won";
    this.#pile.classList.toggle("bare", !shown.length);
  }
}

/** @param {Game} game Whether the mover's hand is out of use, so that it is shown among the others. */
const resting = (game) => Boolean(game.alarm) || game.status !== "playing";

/** @param {Player} player */
function notes({ limit, shovelling, waiting }) {
  return [
    ...limit === HAND_LIMIT ? [] : [`holds ${limit}`],
    ...shovelling ? ["shovel: no draws"] : [],
    ...waiting.map((kind) => `${kind} next turn`),
  ];
}

/** @param {Game} before @param {Game} after What a move did that the table does not show: cards that an alarm took. */
function news(before, after) {
  if (before.alarm && kindOf(before.alarm) === "alarm5" && after.status === "playing") {
    return "The alarm took cards off the top of the pile.";
  }
  const vanished = [...after.cardsLeft, ...before.alarm ? [before.alarm] : []].reduce(withoutOne, before.cardsLeft);
  const alarm = vanished.map(kindOf).find((kind) => ALARMS.includes(kind));
  return alarm ? `${WORDS.kinds[alarm].name} was drawn. It fits nowhere, but it still sounds.` : "";
}

/** @param {Game} game @param {string[]} moves That led to it. For each card on the table, when it was placed. */
export function cardNumbers(game, moves) {
  const placements = moves.filter((move) => /^\S+-/.test(move));
  const onTable = game.table.cards.map(({ text }) => text).filter((text) => placements.includes(text));
  return new Map(onTable.map((text) => [text, placements.lastIndexOf(text) + 1]));
}
