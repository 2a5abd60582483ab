// What a person has entered, and what the server says about it.

import { HAND_LIMIT, Table, parseMove, startCard } from "../bandida-rules.js";

/** @import {Placement} from "../bandida-rules.js" */

/** @typedef {Record<string, number>} Counts How many there are of each card. */
/**
 * @typedef {object} Step
 * @property {string} move
 * @property {string[] | null} draws The cards drawn after it. Null: they are yet to be taken off the record's pile.
 */
/**
 * Nothing is dropped because the set-up has no use for it, so changing the set-up back brings it back.
 * @typedef {object} GameRecord
 * @property {"game" | "table"} kind Move by move, or only the final table.
 * @property {string} mode
 * @property {number} start
 * @property {Record<string, boolean>} rules
 * @property {string} deck A built-in deck's name, OWN_BOX or FILE_DECK. The server is sent the cards of those two.
 * @property {Counts | null} fileDeck The deck that its file wrote out.
 * @property {number} players
 * @property {number[]} sizes How many cards each player was dealt, where that is not three.
 * @property {string[][]} hands
 * @property {string[]} table The cards that lie there before any step.
 * @property {string[]} open The cells of a final table on which nothing lies, so that they are not asked for again.
 * @property {Step[]} steps
 * @property {string[]} pile Top first. For a final table, the cards left over.
 * @property {boolean} whole True: `pile` is all of it, before the first step. False: it is the top, after the last.
 * @property {string} file The other keys of the file that it came from. As text, since a seed may exceed 2^53.
 */
/** @typedef {(string | number)[]} Path The keys that lead from a record to one of its cards or steps. */
/**
 * @typedef {object} Moment The table and the hands where the replay stopped.
 * @property {string[]} table
 * @property {string[][]} hands
 * @property {number} pile Its size.
 * @property {number} mover
 * @property {string | null} decision As in the rules, or "exchange" if no card fits. Null if no move is due.
 * @property {string | null} alarm
 * @property {string[]} places The legal placements.
 * @property {string} [status]
 * @property {string} [ending]
 */
/**
 * @typedef {object} View
 * @property {"set-up" | "deal" | "move" | "draw" | "mend"} stage What is wrong, or what is to be entered next.
 * @property {string} fault Why the set-up or the next step is refused.
 * @property {{player: number, draws: string[], places: number[]}[]} played `places` index a whole pile.
 * @property {string[]} drawn What the next step has drawn so far.
 * @property {string[]} pile The record's, without what a step has taken off it.
 * @property {number} unknown How many cards of the pile have not been entered; negative if there are too many.
 * @property {Moment | null} position
 * @property {Counts} deck Corrected for the surprises.
 * @property {Counts} left How many of each card of this mode have not been seen.
 * @property {string[]} surprises The cards that turned up although the deck had none left.
 * @property {Record<string, Counts>} decks The built-in ones.
 * @property {{cards: number, of: Record<string, number>}} limits The most cards in a deck, and of each kind.
 * @property {{text: string, cells: [number, number][]} | null} hopeless
 * @property {string | null} file The game file, unless something is missing or wrong.
 */

export const OWN_BOX = "own";
export const FILE_DECK = "file";

/** @param {string | Counts} deck As a game file gives it. */
export const deckKeys = (deck) => (typeof deck === "string" ? { deck } : { deck: FILE_DECK, fileDeck: deck });

/** @param {Partial<GameRecord>} setup @returns {GameRecord} */
export function blankRecord(setup = {}) {
  const { kind = "game", mode = "catch", start = 5, rules = {}, players = 2 } = setup;
  const { deck = "bandida", fileDeck = null } = setup;
  const cards = { sizes: [], hands: [], table: [], open: [], steps: [], pile: [] };
  return { kind, mode, start, rules, deck, fileDeck, players, ...cards, whole: kind === "table", file: "" };
}

/** @param {GameRecord} record */
export const isBlank = ({ hands, table, steps, pile }) => ![...hands, table, steps, pile].some(({ length }) => length);

/** @param {GameRecord} record @param {number} seat */
export const dealSize = (record, seat) => record.sizes[seat] ?? HAND_LIMIT;

/** @param {GameRecord} record @param {Path} path Of a card. @returns {[string[], number]} Its list and its index. */
export function listAt(record, path) {
  const list = path.slice(0, -1).reduce((/** @type {any} */ part, key) => part[key], record);
  return [list, Number(path.at(-1))];
}

/** @param {GameRecord} record @param {string} card @returns {Path | undefined} Where it was entered last. */
export function lastPathOf({ table, hands, steps, pile }, card) {
  /** @type {(cards: string[], ...path: Path) => Path[]} */
  const among = (cards, ...path) => cards.flatMap((each, index) => (each === card ? [[...path, index]] : []));
  return [
    ...among(table.map((text) => placement(text).card), "table"),
    ...hands.flatMap((hand, seat) => among(hand, "hands", seat)),
    ...steps.flatMap(({ draws }, step) => among(draws ?? [], "steps", step, "draws")),
    ...among(pile, "pile"),
  ].at(-1);
}

/** @param {string} text */
export const placement = (text) => /** @type {Placement} */ (parseMove(text));

/** @type {(start: number, cards: string[]) => Table} */
export const tableOf = (start, cards) => new Table([startCard(start), ...cards.map(placement)]);

/**
 * The record with the cards that its last step took off the pile written into that step.
 * @param {GameRecord} record @param {View} view @returns {GameRecord}
 */
export function settled(record, view) {
  const step = record.steps.findIndex(({ draws }) => !draws);
  const draws = view.played[step]?.draws ?? (view.stage === "draw" && view.played.length === step ? view.drawn : null);
  if (!draws) return record;
  const steps = record.steps.map((each, index) => (index === step ? { ...each, draws } : each));
  return { ...record, steps, pile: view.pile };
}

/**
 * A record as release 1.0 kept it. Its `file` was the whole text of an opened game.
 * @param {any} old @returns {GameRecord}
 */
export function fromFirstRelease({ mode, start, rules, deck, hands, steps, rest, file }) {
  const opened = JSON.parse(file || "{}");
  return {
    ...blankRecord({ mode, start: Number(start), rules, ...deckKeys(deck), players: hands.length }),
    sizes: (opened.hands ?? []).map((/** @type {string[]} */ hand) => hand.length),
    hands,
    table: opened.table ?? [],
    steps,
    pile: rest,
    file: file ?? "",
  };
}
