// The rules of Bandida, as one ES module with no imports, for browsers and Node. MIT licence.
//
//   const game = load(file);               // a parsed game file; its moves are replayed
//   game.legalMoves();                     // ["W-x 2,0 E", ...]
//   const next = game.play("W-x 2,0 E");   // a new game; throws with the reason if the move is illegal
//
// Cards and moves are written as in a game file. Nothing here ever changes: a move gives a new object.

/** @typedef {[number, number]} Cell x grows to the east, y to the south. */
/** @typedef {number} Direction 0 to 3, clockwise from north. */
/** @typedef {number} Mouths Bit d is set where the edge in direction d is a tunnel mouth. */
/** @typedef {{first: Mouths, second: Mouths, kind: string}} Face A card with its first half on the left. */
/**
 * @typedef {object} Placement
 * @property {"place"} kind
 * @property {string} text The same for all ways to write this placement.
 * @property {string} card As it is named in a hand.
 * @property {string} face The side that shows. Only Bandido's card has two.
 * @property {[Cell, Cell]} cells Of the first half and the second.
 * @property {[Mouths, Mouths]} mouths Of those cells, as they point on the table.
 * @property {Direction} direction From the first half to the second.
 */
/**
 * @typedef {Placement | {kind: "remove", text: string, cells: Cell[]}
 *   | {kind: "discard" | "exchange" | "pass", text: string, cards: string[]}} Move
 */
/**
 * @typedef {object} Player
 * @property {string[]} hand
 * @property {number} limit
 * @property {boolean} shovelling
 * @property {string[]} waiting Backpacks and shovels that are placed but have not taken hold.
 */
/** @typedef {{play_out_hands?: boolean, objects_at_once?: boolean, exchange_whole_hand?: boolean}} HouseRules */
/**
 * @typedef {object} GameFile
 * @property {string[][]} hands
 * @property {string[]} pile Top first.
 * @property {string} [format]
 * @property {string} [mode]
 * @property {number} [start]
 * @property {number | string | bigint} [reshuffle_seed] From 2^53 on, a string or a BigInt.
 * @property {number | null} [max_cards]
 * @property {HouseRules} [rules]
 * @property {string[]} [table]
 * @property {string[]} [moves]
 * @property {unknown} [rest_unknown]
 */

export const HAND_LIMIT = 3;
const MAP_REMOVES = 3;
const ALARM5_CARDS = 5;
/** @type {Record<string, string[]>} The cards that must lie on the closed table, by mode. */
export const GOALS = { catch: [], escape: ["ladder"], lovers: ["ladder", "bandido"] };
export const ALARMS = ["alarm1", "alarm5"];
const KINDS = ["backpack", "dynamite", "shovel", "map", "bottle", ...ALARMS, ...GOALS.lovers];
const HOUSE_RULES = ["play_out_hands", "objects_at_once", "exchange_whole_hand"];
/** @type {Record<number, string>} By the number of exits. */
const START_SIDES = { 5: "NS-NES", 6: "NSW-NES" };
const BANDIDO_FACES = [`${START_SIDES[6]}:bandido`, `${START_SIDES[5]}:bandido`];

/** A move that the rules forbid, or text that is no card, move or game. */
export class RulesError extends Error {}

// The grid

const LETTERS = "NESW";
const DIRECTIONS = [0, 1, 2, 3];
const [NORTH, EAST, , WEST] = DIRECTIONS;
const STEPS = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/** @type {(cell: Cell, direction: Direction) => Cell} */
const neighbour = (cell, direction) => [cell[0] + STEPS[direction][0], cell[1] + STEPS[direction][1]];
/** @type {(direction: Direction) => Direction} */
const opposite = (direction) => direction ^ 2;
/** For each Mouths, its directions, and its name as the half of a card. */
const SIDES = Array.from({ length: 16 }, (_, mouths) => DIRECTIONS.filter((side) => mouths >> side & 1));
const HALF_NAMES = SIDES.map((sides) => sides.map((side) => LETTERS[side]).join("") || "x");
/** @type {(mouths: Mouths, quarters: number) => Mouths} After so many quarter turns clockwise. */
const turned = (mouths, quarters) => (mouths << quarters % 4 | mouths >> 4 - quarters % 4) & 15;
/** @type {(cell: Cell) => string} */
const cellName = (cell) => `${cell[0]},${cell[1]}`;
/** @type {(cell: Cell) => number} Quicker to look up than its name, and unique: a coordinate has at most 6 digits. */
const cellKey = (cell) => cell[0] * 2 ** 21 + cell[1];

// Cards

/** @param {string} text Lower case, with the spaces and dashes of word processors made ordinary. */
const plain = (text) => text.normalize("NFKC").replace(/[\u2010-\u2015\u2212]/g, "-").toLowerCase().trim();

/** @param {string} text @returns {Face} The card exactly as written. */
function parseFace(text) {
  const pattern = /^([nsw]+|x)-([nes]+|x)(?::(.*))?$/;
  const [, first, second, kind] = pattern.exec(plain(text).replace(/\s/g, "")) ?? [];
  if (!first || [first, second].some((half) => /(.).*\1/.test(half)) || (kind !== undefined && !KINDS.includes(kind))) {
    throw new RulesError(`"${text}" is not a card: write two halves, as in NW-S, W-x or N-S:dynamite`);
  }
  /** @param {string} half */
  const mouths = (half) => DIRECTIONS.reduce((sum, side) => sum | Number(half.includes("nesw"[side])) << side, 0);
  const face = { first: mouths(first), second: mouths(second), kind: kind ?? "plain" };
  if (kind === "bandido" && !BANDIDO_FACES.includes(nameOf(upright(face)))) {
    throw new RulesError(`"${text}" is not a card: Bandido's card is ${BANDIDO_FACES.join(" or ")}`);
  }
  return face;
}

/** @type {(face: Face) => string} */
const nameOf = ({ first, second, kind }) => (
  `${HALF_NAMES[first]}-${HALF_NAMES[second]}${kind === "plain" ? "" : `:${kind}`}`
);

/** @type {(face: Face) => Face} */
const halfTurned = ({ first, second, kind }) => ({ first: turned(second, 2), second: turned(first, 2), kind });

/** @param {Face} face The usual one of a card's two spellings: the half with more mouths first, then by name. */
function upright(face) {
  const other = halfTurned(face);
  if (face.kind === "bandido") return BANDIDO_FACES.includes(nameOf(face)) ? face : other;
  const surplus = SIDES[face.first].length - SIDES[face.second].length;
  return surplus > 0 || (surplus === 0 && nameOf(face) <= nameOf(other)) ? face : other;
}

/** @param {Face} face */
const inHand = (face) => (face.kind === "bandido" ? BANDIDO_FACES[0] : nameOf(upright(face)));

/** @param {string} text The one name of a card, whichever way round it is written. */
export const parseCard = (text) => inHand(parseFace(text));

/** @param {string} card Such as "dynamite", or "plain". */
export const kindOf = (card) => card.split(":")[1] ?? "plain";

// Moves

/** @type {(face: Face, cell: Cell, direction: Direction) => Placement} The face as given, not turned upright. */
function lying(face, cell, direction) {
  const quarters = direction - EAST + 4;
  return {
    kind: "place",
    text: `${nameOf(face)} ${cellName(cell)} ${LETTERS[direction]}`,
    card: inHand(face),
    face: nameOf(face),
    cells: [cell, neighbour(cell, direction)],
    mouths: [turned(face.first, quarters), turned(face.second, quarters)],
    direction,
  };
}

/** @type {(face: Face, cell: Cell, direction: Direction) => Placement} Written from the half that comes first. */
function placement(face, cell, direction) {
  const other = halfTurned(face);
  const symmetric = nameOf(other) === nameOf(face);
  const fromOtherHalf = symmetric ? direction === NORTH || direction === WEST : upright(face) !== face;
  return fromOtherHalf ? lying(other, neighbour(cell, direction), opposite(direction)) : lying(face, cell, direction);
}

/** @param {number} exits 5 or 6. */
export const startCard = (exits) => lying(parseFace(START_SIDES[exits]), [0, 0], EAST);

/** @typedef {{face: Face, direction: Direction, near: Mouths, far: Mouths}} Pose A way to cover a given cell. */
/** @type {Map<string, Pose[]>} */
const posesByCard = new Map();

/** @param {string} card */
function posesOf(card) {
  let known = posesByCard.get(card);
  if (!known) {
    const sides = (kindOf(card) === "bandido" ? BANDIDO_FACES : [card]).map(parseFace);
    const faces = distinct(sides.flatMap((face) => [face, halfTurned(face)]), nameOf);
    known = faces.flatMap((face) => DIRECTIONS.map((direction) => {
      const [near, far] = lying(face, [0, 0], direction).mouths;
      return { face, direction, near, far };
    }));
    posesByCard.set(card, known);
  }
  return known;
}

/** @type {(card: string, cell: Cell) => Placement[]} Each way in which the card can cover the cell, fitting or not. */
export const poses = (card, cell) => posesOf(card).map(({ face, direction }) => placement(face, cell, direction));

/** @param {string} text @returns {Move} Forgives letter case, stray spaces, and the marks of a list. */
export function parseMove(text) {
  const [word, ...rest] = plain(text).replace(/\s+/g, " ")
    .replace(/^((move *)?\d+ *[.):] *|(\d+ +){1,3}|[-*\u2022] +)|[ ;,.?!]+$/g, "") // as in "3. W-x 2,0 E;"
    .replace(/ ?([,:]) ?/g, "$1")
    .replace(/([a-z]) ?- ?(?=[a-z])/g, "$1-")
    .replace(/- (?=\d)/g, "-")
    .replace(/([a-z]|alarm\d|,-?\d+),/g, "$1 ") // a comma after a card or a cell
    .split(" ");
  /** @param {string} name @returns {Cell} */
  const parseCell = (name) => {
    const [, x, y] = /^(-?\d{1,6}),(-?\d{1,6})$/.exec(name) ?? [];
    if (!x) throw new RulesError(`"${text}" is not a move: "${name}" is not a cell such as 2,-1`);
    return [Number(x), Number(y)];
  };
  if (word === "pass" ? !rest.length : word === "discard" ? rest.length === 1 : word === "exchange" && rest.length) {
    const cards = rest.map(parseCard);
    return { kind: /** @type {"pass" | "discard" | "exchange"} */ (word), text: [word, ...cards].join(" "), cards };
  }
  if (word === "remove" && rest.length) {
    const cells = rest.map(parseCell);
    return { kind: word, text: [word, ...cells.map(cellName)].join(" "), cells };
  }
  if (word.includes("-") && rest.length === 2 && /^[nesw]$/.test(rest[1])) {
    return placement(parseFace(word), parseCell(rest[0]), "nesw".indexOf(rest[1]));
  }
  throw new RulesError(
    `"${text}" is not a move: write "NW-E 2,0 S", "remove 2,0 0,-1 1,1", "discard W-x", "exchange N-S W-E" or "pass"`,
  );
}

// The table

export class Table {
  /** @type {Map<number, {mouths: Mouths, card: Placement}>} */
  #covered = new Map();
  /** @type {Map<Placement, Placement[]> | undefined} For each card, those that its tunnels meet. Made when needed. */
  #joints;

  /** @param {Placement[]} cards In the order laid, the start card first. */
  constructor(cards) {
    this.cards = cards;
    for (const card of cards) {
      card.cells.forEach((cell, half) => this.#covered.set(cellKey(cell), { mouths: card.mouths[half], card }));
    }
    const beyond = cards.flatMap(cellsBeyondMouths).filter((cell) => !this.cardAt(cell));
    /** Each empty cell that a tunnel runs into, with its edges that touch a card and those that meet a mouth. */
    this.openCells = distinct(beyond, cellKey).map((cell) => ({ cell, ...this.#edges(cell) }));
  }

  get openTunnels() {
    return this.openCells.reduce((sum, { needed }) => sum + SIDES[needed].length, 0);
  }

  /** @param {Cell} cell */
  cardAt(cell) {
    return this.#covered.get(cellKey(cell))?.card;
  }

  /** @param {Cell[]} cells The card on each of them that has one. */
  cardsAt(cells) {
    return cells.flatMap((cell) => this.cardAt(cell) ?? []);
  }

  /** @param {Placement} card It is the caller who checks that it fits. */
  lay(card) {
    return new Table([...this.cards, card]);
  }

  /** @param {Placement[]} gone Some of `cards`. */
  without(gone) {
    return new Table(this.cards.filter((card) => !gone.includes(card)));
  }

  /** @param {string} card Each distinct legal placement of it. */
  placements(card) {
    return distinct([...this.#fitting(card)], ({ text }) => text);
  }

  /** @param {string} card */
  fits(card) {
    return !this.#fitting(card).next().done;
  }

  /** @param {Placement} card Why it cannot be placed so, or null if it can. */
  whyNot(card) {
    const joins = card.cells.some((cell) => this.#edges(cell).needed);
    return this.clash(card) ?? (joins ? null : "none of its mouths meets a mouth on the table");
  }

  /** @param {Placement} card How it overlaps or mismatches the cards on the table, or null if it does neither. */
  clash({ cells, mouths }) {
    const taken = cells.find((cell) => this.cardAt(cell));
    if (taken) return `cell ${cellName(taken)} is already covered`;
    for (const [half, cell] of cells.entries()) {
      const { touching, needed } = this.#edges(cell);
      for (const side of SIDES[mouths[half] & touching ^ needed]) {
        const [ours, theirs] = mouths[half] >> side & 1 ? ["mouth", "wall"] : ["wall", "mouth"];
        const edge = `${["north", "east", "south", "west"][side]} edge of ${cellName(cell)}`;
        return `its ${ours} on the ${edge} meets a ${theirs} at ${cellName(neighbour(cell, side))}`;
      }
    }
    return null;
  }

  /** @param {Placement[]} gone The cards that no tunnel joins to the start card, once these are removed. */
  cutOff(gone = []) {
    this.#joints ??= new Map(this.cards.map((card) => [card, this.cardsAt(cellsBeyondMouths(card))]));
    const joined = new Set([this.cards[0]]);
    for (const card of joined) { // a Set's loop also visits what is added on the way
      for (const next of this.#joints.get(card) ?? []) if (!gone.includes(next)) joined.add(next);
    }
    return this.cards.filter((card) => !joined.has(card) && !gone.includes(card));
  }

  /** How many cards a map removes here. */
  get mapRemoves() {
    return Math.min(MAP_REMOVES, this.cards.length - 1);
  }

  /** Each set of cards that a map may remove. Any such set can be taken off card by card, leaving the rest joined. */
  removals() {
    const numbers = [...this.cards.keys()].slice(1);
    /** @param {number[]} set */
    const cardsOf = (set) => set.map((number) => this.cards[number]);
    /** @type {number[][]} */
    let sets = [[]];
    for (let size = 0; size < this.mapRemoves; size++) {
      const larger = sets.flatMap((set) => numbers.filter((number) => !set.includes(number))
        .map((number) => [...set, number].sort((one, other) => one - other)));
      sets = distinct(larger, String).filter((set) => !this.cutOff(cardsOf(set)).length);
    }
    return sets.map(cardsOf);
  }

  /** @param {Cell} cell */
  #edges(cell) {
    let [touching, needed] = [0, 0];
    for (const side of DIRECTIONS) {
      const beyond = this.#covered.get(cellKey(neighbour(cell, side)));
      if (!beyond) continue;
      touching |= 1 << side;
      needed |= (beyond.mouths >> opposite(side) & 1) << side;
    }
    return { touching, needed };
  }

  /** @param {string} card */
  * #fitting(card) {
    for (const { cell, touching, needed } of this.openCells) {
      for (const { face, direction, near, far } of posesOf(card)) {
        if ((near & touching) !== needed) continue;
        const other = neighbour(cell, direction);
        const edges = this.#edges(other);
        if (!this.cardAt(other) && (far & edges.touching) === edges.needed) yield placement(face, cell, direction);
      }
    }
  }
}

/** @param {Placement} card */
const cellsBeyondMouths = ({ cells, mouths }) => [
  ...SIDES[mouths[0]].map((side) => neighbour(cells[0], side)),
  ...SIDES[mouths[1]].map((side) => neighbour(cells[1], side)),
];

/** @param {Placement[]} gone The move that removes these cards. */
export const removalText = (gone) => ["remove", ...gone.map(({ cells }) => cellName(cells[0]))].join(" ");

// The game

/** A game at a decision, or at its end. Its private methods write only to the copy that is about to be returned. */
export class Game {
  table = new Table([]);
  /** @type {Player[]} */
  players = [];
  /** @type {string[]} Top first. */
  pile = [];
  mode = "catch";
  /** @type {HouseRules} */
  rules = {};
  /** @type {number | string | bigint | null} Null as at a real table, where nobody knows how alarm5 shuffles. */
  reshuffleSeed = null;
  reshuffled = false;
  /** @type {number | null} */
  maxCards = null;
  placed = 0;
  /** Whose turn it is, from 0. */
  turn = 0;
  /** @type {"turn" | "dynamite" | "after-exchange" | "map" | "alarm" | "discard" | "over"} What the game waits for. */
  decision = "turn";
  /** @type {"playing" | "won" | "lost"} */
  status = "playing";
  /** Why the game is over. */
  ending = "";
  /** @type {string | null} An alarm that was drawn and must be placed. */
  alarm = null;
  /** The size of hand that the current draw aims for. */
  drawTo = 0;
  exchanging = false;
  /** @type {number[]} Who must still discard after alarm1. */
  discarders = [];

  /** @param {Partial<Game>} fields Any position. For the start of a game, use `load`. */
  constructor(fields) {
    Object.assign(this, fields);
  }

  get hands() {
    return this.players.map(({ hand }) => hand);
  }

  /** Who decides now. After alarm1 that is not always the player whose turn it is. */
  get mover() {
    return this.discarders[0] ?? this.turn;
  }

  /** The cards that the mover chooses among. */
  get playable() {
    return this.alarm ? [this.alarm] : this.players[this.mover].hand;
  }

  /** Every card that may still be placed. */
  get cardsLeft() {
    return [...this.hands.flat(), ...this.alarm ? [this.alarm] : [], ...this.pile];
  }

  /** Whether the pile was shuffled with no seed. Play goes on as with seed 0, but proves nothing from here. */
  get orderMadeUp() {
    return this.reshuffled && this.reshuffleSeed === null;
  }

  /** The game at the start of its first turn. It may already be over. */
  begun() {
    const first = new Game(this);
    if (first.table.openCells.length) first.#beginTurn();
    else first.#close();
    return first;
  }

  /** @returns {string[]} Each distinct decision once. */
  legalMoves() {
    const cards = [...new Set(this.playable)];
    if (this.decision === "over") return [];
    if (this.decision === "discard") return cards.map((card) => `discard ${card}`);
    if (this.decision === "map") return this.table.removals().map(removalText);
    const placements = cards.flatMap((card) => this.table.placements(card)).map(({ text }) => text);
    if (this.decision === "after-exchange") return [...placements, "pass"];
    if (placements.length) return placements;
    if (!this.pile.length || !cards.length) return ["pass"];
    const allowed = orders(this.playable).filter((order) => !this.#keepsCardsBack(order));
    return allowed.map((order) => ["exchange", ...order].join(" "));
  }

  /** @param {string} text The game after this move. Throws a RulesError with the reason if it is illegal. */
  play(text) {
    const move = parseMove(text);
    const reason = this.#whyNot(move);
    if (reason) throw new RulesError(reason);
    const after = new Game(this);
    if (move.kind === "place") after.#place(move);
    else if (move.kind === "discard") after.#discard(move.cards[0]);
    else if (move.kind === "exchange") after.#exchange(move.cards);
    else {
      if (move.kind === "remove") after.table = this.table.without(this.table.cardsAt(move.cells));
      after.#refill();
    }
    return after;
  }

  // What is legal

  /** @param {string} text Why this move is illegal, or null if it is legal. */
  whyNot(text) {
    return this.#whyNot(parseMove(text));
  }

  /** @param {Move} move @returns {string | null} */
  #whyNot(move) {
    const who = `player ${this.mover + 1}`;
    switch (this.decision) {
      case "over":
        return `the game is already ${this.status}: ${this.ending}`;
      case "map":
        if (move.kind === "remove") return this.#whyNotRemove(move.cells);
        return `${who} placed a map, and must first remove cards from the table`;
      case "discard":
        return move.kind === "discard" ? this.#notHeld(move.cards) : `after alarm1, ${who} must first discard a card`;
      case "alarm":
        if (move.kind === "place" && move.card === this.alarm) return this.table.whyNot(move);
        return `${who} drew ${this.alarm}, and must place it first`;
    }
    if (move.kind === "place") return this.#notHeld([move.card]) ?? this.table.whyNot(move);
    if (move.kind === "remove") return "cards are removed only right after a map is placed";
    if (move.kind === "discard") return "a card is discarded only after alarm1";
    if (this.decision === "after-exchange") {
      return move.kind === "pass" ? null : `${who} has just exchanged, and may only place or pass`;
    }
    const fitting = this.playable.find((card) => this.table.fits(card));
    if (fitting) return `${who} must place a card, because ${this.table.placements(fitting)[0].text} is possible`;
    if (move.kind === "pass") {
      return this.playable.length && this.pile.length ? `no card of ${who} fits, so they must exchange` : null;
    }
    if (!this.pile.length) return "an exchange needs a card from the hand and a pile to draw from";
    const partial = this.#keepsCardsBack(move.cards);
    return this.#notHeld(move.cards) ?? (partial ? `by the house rule, ${who} must exchange the whole hand` : null);
  }

  /** @param {string[]} exchanged */
  #keepsCardsBack(exchanged) {
    return Boolean(this.rules.exchange_whole_hand) && exchanged.length < this.playable.length;
  }

  /** @param {string[]} cards */
  #notHeld(cards) {
    const lacking = cards.find((card) => count(cards, card) > count(this.playable, card));
    if (!lacking) return null;
    const often = this.playable.includes(lacking) ? " that often" : "";
    return `${lacking} is not${often} in the hand of player ${this.mover + 1} (${this.playable.join(", ") || "empty"})`;
  }

  /** @param {Cell[]} cells */
  #whyNotRemove(cells) {
    const { table } = this;
    const empty = cells.find((cell) => !table.cardAt(cell));
    if (empty) return `no card lies on ${cellName(empty)}`;
    const gone = table.cardsAt(cells);
    if (gone.includes(table.cards[0])) return "the start card cannot be removed";
    if (new Set(gone).size < gone.length) return "it names the same card twice";
    if (gone.length !== table.mapRemoves) return `the map removes exactly ${table.mapRemoves} here, not ${gone.length}`;
    const [stranded] = table.cutOff(gone);
    return stranded ? `it would cut ${stranded.text} off from the start card` : null;
  }

  // The steps of a turn

  #beginTurn() {
    this.#takeHold();
    this.decision = "turn";
    if (!this.cardsLeft.some((card) => this.table.fits(card))) {
      this.#end("lost", "no card in any hand or in the pile can be placed");
    }
  }

  #takeHold() {
    for (const kind of this.#player.waiting) {
      const { limit } = this.#player;
      if (kind === "backpack") this.#change(this.turn, { limit: limit + 1, waiting: [] });
      else this.#change(this.turn, { limit: Math.min(limit, HAND_LIMIT), shovelling: true, waiting: [] });
    }
  }

  /** @param {Placement} move */
  #place(move) {
    if (this.alarm) this.alarm = null;
    else this.#giveUp(this.turn, move.card);
    this.table = this.table.lay(move);
    this.placed += 1;
    if (!this.table.openCells.length) this.#close();
    else if (this.maxCards !== null && this.placed >= this.maxCards) {
      this.#end("lost", `the limit of ${this.maxCards} cards was reached with tunnels still open`);
    } else this.#effect(kindOf(move.card));
  }

  #close() {
    const missing = GOALS[this.mode].filter((kind) => !this.table.cards.some(({ card }) => kindOf(card) === kind));
    if (missing.length) this.#end("lost", `every tunnel was closed without the ${missing.join(" and the ")} card`);
    else this.#end("won", "every tunnel is closed");
  }

  /** @param {string} kind */
  #effect(kind) {
    if (kind === "backpack" || kind === "shovel") this.#change(this.turn, { waiting: [...this.#player.waiting, kind] });
    if (kind === "alarm1") this.#alarm1();
    else if (kind === "alarm5") this.#alarm5();
    else if (kind === "map") this.decision = "map";
    else if (kind === "dynamite" && this.#canPlace()) this.decision = "dynamite";
    else this.#refill();
  }

  /** @param {string[]} cards */
  #exchange(cards) {
    this.drawTo = this.#player.hand.length;
    this.exchanging = true;
    for (const card of cards) this.#giveUp(this.turn, card);
    this.pile = [...this.pile, ...cards];
    this.#draw();
  }

  #refill() {
    if (this.rules.objects_at_once) this.#takeHold();
    if (!this.#player.shovelling) this.drawTo = this.#player.limit;
    else if (!this.#player.hand.length) {
      this.#change(this.turn, { shovelling: false });
      this.drawTo = HAND_LIMIT;
    }
    this.#draw();
  }

  /** @returns {void} An alarm interrupts the draw, and its effect takes the draw up again. */
  #draw() {
    while (this.#player.hand.length < this.drawTo && this.pile.length) {
      const [card, ...rest] = this.pile;
      this.pile = rest;
      if (!ALARMS.includes(kindOf(card))) this.#change(this.turn, { hand: [...this.#player.hand, card] });
      else if (!this.table.fits(card)) return this.#effect(kindOf(card));
      else {
        [this.alarm, this.decision] = [card, "alarm"];
        return;
      }
    }
    this.drawTo = 0;
    if (!this.exchanging) return this.#endTurn();
    this.exchanging = false;
    if (this.#canPlace()) this.decision = "after-exchange";
    else this.#refill();
  }

  #alarm1() {
    this.players = this.players.map((player) => ({ ...player, limit: Math.max(1, player.limit - 1) }));
    this.drawTo = Math.max(1, this.drawTo - 1);
    const seats = this.players.map((_, offset) => (this.turn + offset) % this.players.length);
    this.#askToDiscard(seats.filter((seat) => this.players[seat].hand.length));
  }

  /** @param {string} card */
  #discard(card) {
    this.#giveUp(this.mover, card);
    this.#askToDiscard(this.discarders.slice(1));
  }

  /** @param {number[]} seats */
  #askToDiscard(seats) {
    this.discarders = seats;
    if (seats.length) this.decision = "discard";
    else this.#draw();
  }

  /** Five cards are set aside. Goal cards met on the way stay on top, and then the pile is shuffled. */
  #alarm5() {
    const spared = [];
    const rest = [...this.pile];
    for (let gone = 0; gone < ALARM5_CARDS && rest.length;) {
      const [card] = rest.splice(0, 1);
      if (GOALS.lovers.includes(kindOf(card))) spared.push(card);
      else gone += 1;
    }
    this.reshuffled ||= spared.length > 0;
    this.pile = spared.length ? shuffled([...spared, ...rest], this.reshuffleSeed ?? 0) : rest;
    this.#draw();
  }

  #endTurn() {
    if (!this.pile.length && !this.rules.play_out_hands) return this.#end("lost", "a turn ended with the pile empty");
    this.turn = (this.turn + 1) % this.players.length;
    this.#beginTurn();
  }

  /** @param {"won" | "lost"} status @param {string} ending */
  #end(status, ending) {
    [this.status, this.decision, this.ending] = [status, "over", ending];
  }

  get #player() {
    return this.players[this.turn];
  }

  #canPlace() {
    return this.#player.hand.some((card) => this.table.fits(card));
  }

  /** @param {number} seat @param {string} card */
  #giveUp(seat, card) {
    this.#change(seat, { hand: withoutOne(this.players[seat].hand, card) });
  }

  /** @param {number} seat @param {Partial<Player>} changes */
  #change(seat, changes) {
    this.players = this.players.map((player, other) => (other === seat ? { ...player, ...changes } : player));
  }
}

/**
 * The game after the file's moves. Throws a RulesError if a card or a move is wrong, or if the pile is not whole.
 * @param {GameFile | {game: GameFile}} document
 */
export function load(document) {
  const file = "hands" in document ? document : document.game;
  const wrong = faultOf(file);
  if (wrong) throw new RulesError(wrong);
  let table = new Table([startCard(file.start ?? 5)]);
  for (const text of file.table ?? []) {
    const move = parseMove(text);
    if (move.kind !== "place" || table.clash(move)) throw new RulesError(`"${text}" cannot lie on this table`);
    table = table.lay(move);
  }
  if (table.cutOff().length) throw new RulesError(`no tunnel joins "${table.cutOff()[0].text}" to the start card`);
  const dealt = new Game({
    table,
    players: file.hands.map((hand) => newPlayer(hand.map(parseCard))),
    pile: file.pile.map(parseCard),
    mode: file.mode ?? "catch",
    rules: file.rules ?? {},
    reshuffleSeed: file.reshuffle_seed ?? null,
    maxCards: file.max_cards ?? null,
  });
  const played = (file.moves ?? []).reduce((game, text, index) => {
    const reason = game.whyNot(text);
    if (reason) throw new RulesError(`move ${index + 1}, "${text}", is illegal: ${reason}`);
    return game.play(text);
  }, dealt.begun());
  // The file's own moves hold for one order only, which is that of seed 0.
  return played.orderMadeUp ? new Game({ ...played, reshuffleSeed: 0 }) : played;
}

/** @type {(hand: string[]) => Player} */
const newPlayer = (hand) => ({ hand, limit: HAND_LIMIT, shovelling: false, waiting: [] });

/** @param {GameFile | undefined} file What would make these rules play another game than the file means. */
function faultOf(file) {
  if (!Array.isArray(file?.hands) || !file.hands.length || !Array.isArray(file.pile)) return "hands or pile is missing";
  if ((file.format ?? "bandida/1") !== "bandida/1") return `the format "${file.format}" is unknown`;
  if (file.rest_unknown) return "the rest of this game's pile is unknown";
  if (!Object.hasOwn(GOALS, file.mode ?? "catch")) return `the mode "${file.mode}" is unknown`;
  if (!Object.hasOwn(START_SIDES, file.start ?? 5)) return "start must be 5 or 6";
  const unknown = Object.keys(file.rules ?? {}).find((name) => !HOUSE_RULES.includes(name));
  return unknown ? `the house rule "${unknown}" is unknown` : null;
}

// Helpers

/** @param {string[]} cards @param {number | string | bigint} seed Fisher-Yates, by SplitMix64. */
function shuffled(cards, seed) {
  if (typeof seed === "number" && !Number.isSafeInteger(seed)) {
    throw new RulesError("a JavaScript number cannot hold this reshuffle_seed exactly; give it as a string");
  }
  const [result, wrap] = [[...cards], (/** @type {bigint} */ value) => BigInt.asUintN(64, value)];
  let state = BigInt(seed);
  for (let i = result.length - 1; i > 0; i--) {
    state = wrap(state + 0x9e3779b97f4a7c15n);
    let z = wrap((state ^ state >> 30n) * 0xbf58476d1ce4e5b9n);
    z = wrap((z ^ z >> 27n) * 0x94d049bb133111ebn);
    const j = Number((z ^ z >> 31n) % BigInt(i + 1));
    [result[i], result[j]] = [result[j], result[i]];
  }
  return result;
}

/** @param {string[]} cards @returns {string[][]} Each distinct order of one or more of them. */
function orders(cards) {
  return [...new Set(cards)].flatMap((card) => [[], ...orders(withoutOne(cards, card))].map((rest) => [card, ...rest]));
}

/** @type {(cards: string[], card: string) => string[]} */
export const withoutOne = (cards, card) => cards.filter((_, index) => index !== cards.indexOf(card));

/** @type {(cards: string[], card: string) => number} */
const count = (cards, card) => cards.filter((other) => other === card).length;

/** @type {<T>(things: T[], key: (thing: T) => string | number) => T[]} */
const distinct = (things, key) => [...new Map(things.map((thing) => [key(thing), thing])).values()];
