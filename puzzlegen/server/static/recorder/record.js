// What a person has entered, and what the server says about it.

import { HAND_LIMIT, Table, parseMove, startCard } from "../bandida-rules.js";

/** @import {Placement} from "../bandida-rules.js" */

/** @typedef {Record<string, number>} Counts How many there are of each card. */
/**
 * @typedef {object} Step
 * @property {string} move
 * @property {string[]} draws The cards drawn after it, or FORGOTTEN. They count only while the record has no pile.
 */
/**
 * Nothing is dropped because the set-up has no use for it, so changing the set-up back brings it back.
 * @typedef {object} GameRecord
 * @property {"game" | "table"} kind Move by move, or only the final table.
 * @property {string} mode
 * @property {number} start
 * @property {Record<string, boolean>} rules
 * @property {string | Counts} deck A built-in deck's name, or a copy of the cards. So the box may change without it.
 * @property {Counts} [ownDeck] The cards that it had before another deck was chosen.
 * @property {number} players
 * @property {number[]} sizes How many cards each player was dealt, where that is not three.
 * @property {string[][]} hands
 * @property {string[]} table The cards that lie there before any step.
 * @property {string[]} open The cells of a final table on which nothing lies, so that they are not asked for again.
 * @property {Step[]} steps
 * @property {(string | null)[]} pile From its first card on; see recorder/pile.py. For a final table, the cards left.
 * @property {boolean} whole The pile is all there is, even if the deck has more cards.
 * @property {string} file The other keys of the file that it came from. As text, since a seed may exceed 2^53.
 */
/** @typedef {(string | number)[]} Path The keys that lead from a record to one of its cards or steps. */
/**
 * @typedef {object} Moment The table and the hands where the replay stopped.
 * @property {string[]} table
 * @property {string[][]} hands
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
 * @property {{player: number, drawer: number, draws: string[], places: number[]}[]} played `places` are in the pile.
 * @property {string[]} drawn What the next step has drawn so far.
 * @property {(string | null)[]} pile What the pile's next card is added to: the record's pile, or else all its draws.
 * @property {number} unknown How many cards of the pile have not been entered; negative if there are too many.
 * @property {boolean} faceDown The pile came from a file whose players must not see it.
 * @property {Moment | null} position
 * @property {Counts} deck Corrected for the surprises.
 * @property {Counts} left How many of each card have not been seen.
 * @property {string[]} surprises The cards that turned up although the deck had none left.
 * @property {string[]} missing Once the whole deck is entered, the cards whose place those have taken.
 * @property {Record<string, Counts>} decks The built-in ones.
 * @property {{cards: number, of: Record<string, number>}} limits The most cards in a deck, and of each kind.
 * @property {{text: string, cells: [number, number][]} | null} hopeless
 * @property {string | null} file The game file, once the deal is right. It ends before a move or a draw that is not.
 * @property {number} fileMoves How many moves it holds.
 * @property {boolean} exact It holds them all.
 */

export const BOX_NAME = "My box";
export const FORGOTTEN = "?";

/** @type {(one: string | Counts | null, other: string | Counts | null) => boolean} */
export const sameDeck = (one, other) => deckText(one) === deckText(other);

/** @param {string | Counts | null} deck */
const deckText = (deck) => (typeof deck === "string" ? deck : String(Object.entries(deck ?? {}).sort()));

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
  /** @type {(cards: (string | null)[], ...path: Path) => Path[]} */
  const among = (cards, ...path) => cards.flatMap((each, index) => (each === card ? [[...path, index]] : []));
  return [
    ...among(table.map((text) => placement(text).card), "table"),
    ...hands.flatMap((hand, seat) => among(hand, "hands", seat)),
    ...steps.flatMap(({ draws }, step) => among(pile.length ? [] : draws, "steps", step, "draws")),
    ...among(pile, "pile"),
  ].at(-1);
}

/** @param {string} text */
export const placement = (text) => /** @type {Placement} */ (parseMove(text));

/** @type {(start: number, cards: string[]) => Table} */
export const tableOf = (start, cards) => new Table([startCard(start), ...cards.map(placement)]);
