// A game on the screen: the table, and around it the goal, the score, one line of talk, the hands and the pile.

import { ALARMS, HAND_LIMIT, Table, kindOf, parseMove, withoutOne } from "../bandida-rules.js";
import { button, buttons, el, fill, fillByKey } from "../common/dom.js";
import { WORDS, say, sayCount } from "../common/words.js";
import { cardFace } from "../table/art.js";
import { Board } from "../table/board.js";
import { Controls } from "../table/controls.js";
import { Squares, openWords, placementWords } from "../table/spoken.js";

/** @import {Game, Player} from "../bandida-rules.js" */
/** @import {Child} from "../common/dom.js" */
/** @typedef {{par?: number, faceDown?: boolean, reach?: number}} Setting `reach`: the top cards worth showing. */

const FEWEST_FOLDED = 4; // folding away fewer cards of the pile saves no room

export class GameView {
  /** @type {() => void} Hears when the player picks a card. */
  onPick = () => {};
  goal = el("div", { class: "goal", tabindex: 0 });
  /** The row under the hand. */
  actions = el("div", { class: "buttons actions" });
  /** The rows under the pile. */
  tools = el("div", { class: "buttons tools" });
  result = el("section", { class: "result", tabindex: -1, "aria-live": "polite" });

  #score = el("ul", { class: "score" });
  #openInWords = el("ul", { "aria-label": say("Open tunnels") });
  #cardsInWords = el("ul", { "aria-label": say("Cards on the table") });
  #lastMove = el("p", { "aria-live": "polite", class: "last-move" });
  #message = el("div", { class: "message", role: "status" });
  #notes = el("small", { class: "notes" });
  #others = el("div", { class: "others" });
  #pileSize = el("small");
  #pileCards = el("ol");
  #pile = el("section", { class: "pile" }, el("h2", {}, say("Pile"), " ", this.#pileSize), this.#pileCards);
  #setting;
  #mover = "";
  #news = "";
  #answered = false;
  #unfolded = false;

  /** @param {Game} opening Before the first move. The squares are named by it. @param {Setting} setting */
  constructor(opening, setting) {
    this.#setting = setting;
    this.squares = new Squares(opening.table);
    this.board = new Board(this.squares);
    const controls = this.controls = new Controls(this.board, this.squares, (prompt) => this.#prompt(prompt));
    controls.onPick = () => {
      this.#answered = this.#message.classList.contains("waiting");
      this.#news = "";
      this.onPick();
    };
    const howToSteer = say("Once a card is picked, the arrow keys choose a place, R turns it and Enter places it.");
    this.board.element.setAttribute("aria-description", howToSteer);
    const inWords = [el("h2", {}, say("The table")), this.#openInWords, this.#cardsInWords, this.#lastMove];
    this.element = el(
      "div", { class: "game" },
      el(
        "div", { class: "stage" },
        el("div", { class: "summary" }, this.goal, this.#score),
        el("section", { class: "unseen" }, inWords),
        this.board.element,
        controls.choices,
      ),
      el(
        "div", { class: "panel" },
        // The message grows and shrinks, so it stands below what is pressed again and again.
        this.result, controls.hand, this.#notes, this.actions, this.#message, this.#others, this.#pile, this.tools,
      ),
    );
  }

  /**
   * @param {Game} game
   * @param {{before?: Game, onMove?: (move: string) => void, numbers?: Map<string, number>}} how
   * `before` is the game one move earlier. Without `onMove` the game is only looked at.
   */
  show(game, { before, onMove, numbers } = {}) {
    const seats = game.players.length;
    this.element.dataset.players = String(seats);
    this.#mover = seats > 1 ? `${playerName(game.mover)} · ` : "";
    this.#news = before ? news(before, game) : "";
    this.tell("", { tone: "" });
    fill(this.result);
    fill(this.#notes, !resting(game) && notes(game.players[game.mover]).join(" · "));
    this.#showScore(game);
    this.#showOthers(game);
    this.#showPile(game);
    const fresh = before && before.placed < game.placed ? game.table.cards.at(-1) : null;
    this.#showTable(game.table, { fresh, numbers });
    this.controls.show(game, onMove);
  }

  /** @param {Table} table @param {Parameters<Board["show"]>[1]} how */
  #showTable(table, how) {
    this.board.show(table, how);
    fill(this.#openInWords, table.openCells.map((open) => el("li", {}, openWords(open, this.squares))));
    fillByKey(this.#cardsInWords, table.cards.map((card) => [card.text, () => (
      el("li", {}, placementWords(card, this.squares))
    )]));
  }

  /**
   * Shows a table with cards that are deduced, and not yet played.
   * @param {Table} table @param {string[]} placements @param {string[]} removed Those that a map will take off.
   */
  pencil(table, placements, removed = []) {
    const pencilled = placements.filter((text) => !removed.includes(text)).map(parseMove)
      .filter((move) => move.kind === "place");
    const covered = table.cardsAt(pencilled.flatMap(({ cells }) => cells)); // so a map takes them off first
    const kept = table.cards.filter((card) => !removed.includes(card.text) && !covered.includes(card));
    this.#showTable(new Table([...kept, ...pencilled]), { pencilled });
  }

  /** @param {string} words What has just happened, for a screen reader. @param {Game} game After it. */
  announce(words, { table }) {
    fill(this.#lastMove, `${words} ${openTunnels(table)}.`);
  }

  focus() {
    (this.result.childElementCount ? this.result : this.board.element).focus({ preventScroll: true });
  }

  /**
   * An answer stays until the player picks a card or the game moves on. `offers` are buttons that follow from it.
   * @param {Child | Child[]} text @param {{tone?: "answer" | "waiting" | "error" | "", offers?: Child[]}} how
   */
  tell(text, { tone = "answer", offers = [] } = {}) {
    this.#answered = Boolean(tone);
    this.#message.className = `message ${tone}`;
    fill(this.#message, text && el("p", {}, text), offers.some(Boolean) && buttons(offers));
  }

  /** @param {string} prompt What to do next. It gives way to an answer. */
  #prompt(prompt) {
    const text = `${this.#news} ${prompt.trim()}`.trim();
    if (this.#answered || this.#message.textContent === this.#mover + text) return;
    this.tell([el("b", {}, this.#mover), text], { tone: "" });
  }

  /** @param {Game} game */
  #showScore({ table, placed, maxCards }) {
    const { par } = this.#setting;
    const cards = maxCards
      ? sayCount("{count} card left", "{count} cards left", maxCards - placed)
      : sayCount("{count} card placed", "{count} cards placed", placed);
    const scores = [openTunnels(table), cards, ...par === undefined ? [] : [say("par {par}", { par })]];
    fill(this.#score, scores.map((score) => el("li", {}, score)));
  }

  /** @param {Game} game In the order in which they will play. */
  #showOthers(game) {
    const seats = game.players.map((_, offset) => (game.mover + offset) % game.players.length);
    const shown = game.status === "won" ? [] : seats.slice(resting(game) ? 0 : 1);
    fill(this.#others, shown.map((seat) => {
      const player = game.players[seat];
      const next = game.status === "playing" && seats.length > 2 && seat === seats[1] && say("plays next");
      const about = [next, ...notes(player)].filter(Boolean).join(" · ");
      return el(
        "section", { "data-player": seat + 1 },
        el("h2", {}, seats.length > 1 ? playerName(seat) : say("Your cards"), " ", el("small", {}, about)),
        el("div", {}, player.hand.length ? player.hand.map(cardFace) : el("small", {}, say("no cards"))),
      );
    }));
  }

  /** @param {Game} game The cards that matter come first, and the rest is folded away. */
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
        this.focus();
      };
      this.#pileCards.append(el("li", {}, button(`+${folded}`, unfold, { "aria-label": say("Show the whole pile") })));
    }
    fill(this.#pileSize, sayCount("{count} card", "{count} cards", pile.length), faceDown && ` · ${say("face down")}`);
    this.#pile.hidden = game.status === "won";
    this.#pile.classList.toggle("bare", !shown.length);
  }
}

/** @param {number} seat From 0. */
const playerName = (seat) => say("Player {player}", { player: seat + 1 });

/** @param {Table} table */
const openTunnels = (table) => sayCount("{count} open tunnel", "{count} open tunnels", table.openTunnels);

/** @param {Game} game Whether the mover's hand is out of use, so that it is shown among the others. */
const resting = (game) => Boolean(game.alarm) || game.status !== "playing";

/** @param {Player} player */
function notes({ limit, shovelling, waiting }) {
  return [
    ...limit === HAND_LIMIT ? [] : [say("hand limit {limit}", { limit })],
    ...shovelling ? [say("shovel: no draws")] : [],
    ...waiting.map((kind) => say("next turn: {kind}", { kind: WORDS.kinds[kind].name })),
  ];
}

/** @param {Game} before @param {Game} after What a move did that the table does not show: what an alarm took. */
function news(before, after) {
  if (after.orderMadeUp && !before.orderMadeUp) return say("The pile was shuffled. Real cards would fall differently.");
  if (before.alarm && kindOf(before.alarm) === "alarm5" && after.status === "playing") {
    return say("The alarm took cards off the top of the pile.");
  }
  const vanished = [...after.cardsLeft, ...before.alarm ? [before.alarm] : []].reduce(withoutOne, before.cardsLeft);
  const drawn = vanished.some((card) => ALARMS.includes(kindOf(card)));
  return drawn ? say("An alarm was drawn. It fits nowhere, but it still sounds.") : "";
}

/** @param {Game} game @param {string[]} moves That led to it. For each card on the table, when it was placed. */
export function cardNumbers(game, moves) {
  const played = moves.map(parseMove).filter(({ kind }) => kind === "place").map(({ text }) => text);
  const onTable = game.table.cards.map(({ text }) => text).filter((text) => played.includes(text));
  return new Map(onTable.map((text) => [text, played.lastIndexOf(text) + 1]));
}
