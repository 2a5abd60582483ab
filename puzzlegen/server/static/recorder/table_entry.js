// Copying a final table. The recorder goes from one open tunnel to the next, but any place can be pointed at.

import { poses } from "../bandida-rules.js";
import { button, el } from "../common/dom.js";
import { counted, sentence } from "../host/common.js";
import { badge } from "../table/board.js";
import { correctCard, enterLeftovers } from "./card_entry.js";
import { showEnding } from "./move_entry.js";
import { STEPS, beside, byLook, cellAt, directionFrom, distance, offerGroup, sameCell } from "./offers.js";
import { inline } from "./panel.js";
import { placement, tableOf } from "./record.js";
import { objectMenu, shapesWith } from "./shapes.js";

/** @import {Cell, Placement, Table} from "../bandida-rules.js" */
/** @import {Entry} from "./card_entry.js" */
/** @import {Panel} from "./panel.js" */
/** @import {GameRecord, View} from "./record.js" */
/** @import {Recorder} from "./recorder.js" */

const ARROWS = ["↑", "→", "↓", "←"];
const WAYS = ["above", "to the right", "below", "to the left"];
export const ARROW_KEYS = ["arrowup", "arrowright", "arrowdown", "arrowleft"];

/** @type {Entry} */
export function enterTable(recorder, panel, view) {
  const { record, task } = recorder;
  const laid = record.table[task.laid ?? -1];
  const table = tableOf(record.start, record.table.filter((_, index) => !task.moving || index !== task.laid));
  const cell = task.cell ?? (task.pile || task.card || laid ? null : nextCell(record, table));
  const stranded = table.cutOff();
  const marks = stranded.map(({ cells }) => badge(cells, "rec-stranded"));
  const fresh = recorder.touched?.[0] === "table" ? record.table[Number(recorder.touched[1])] : record.table.at(-1);
  panel.board.show(table, { fresh: fresh ? placement(fresh) : null });
  panel.overlay(marks);
  panel.onTap = (point) => pointAt(recorder, table, cellAt(point));

  if (cell) return offerCards(recorder, panel, view, { table, cell, marks });
  if (task.card) return correctCard(recorder, panel, view);
  if (laid) return offerChanges(recorder, panel, placement(laid), marks);
  panel.board.view.fit();
  if (view.position?.status === "won") return showEnding(panel, view.position);
  enterLeftovers(recorder, panel, view);
  if (stranded.length) {
    const which = `${counted(stranded.length, "card")}, marked in red`;
    panel.complain(`No tunnel leads from the start card to ${which}. Add the cards between, or move them.`);
  } else if (view.fault) {
    panel.complain(sentence(view.fault));
  } else if (view.position?.ending) showEnding(panel, view.position);
}

/** Whether the recorder has a place to ask about. @param {GameRecord} record */
export const asksForMore = (record) => Boolean(nextCell(record, tableOf(record.start, record.table)));

/**
 * The open cell nearest to the card laid last, so that one tunnel is followed to its end.
 * @param {GameRecord} record @param {Table} table
 */
function nextCell(record, table) {
  const [first, second] = table.cards[table.cards.length - 1].cells;
  const middle = [0, 1].map((axis) => (first[axis] + second[axis] + 1) / 2);
  const cells = table.openCells.map(({ cell }) => cell)
    .filter((cell) => !record.open.includes(String(cell)) && freeSides(table, cell).length);
  return cells.sort((one, other) => distance(middle, one) - distance(middle, other))[0] ?? null;
}

/** @type {(table: Table, cell: Cell) => number[]} */
const freeSides = (table, cell) => [...STEPS.keys()].filter((side) => !table.cardAt(beside(cell, side)));

/** @param {Recorder} recorder @param {Table} table @param {Cell} cell */
function pointAt(recorder, table, cell) {
  const { task: { moving, laid, object }, record } = recorder;
  const card = table.cardAt(cell);
  if (!card) recorder.begin(moving ? { cell, moving, laid } : { cell, object });
  else if (!moving && card !== table.cards[0]) recorder.begin({ laid: record.table.indexOf(card.text) });
}

/**
 * @param {Recorder} recorder @param {Panel} panel @param {View} view
 * @param {{table: Table, cell: Cell, marks: Element[]}} where
 */
function offerCards(recorder, panel, view, { table, cell, marks }) {
  const { task, record } = recorder;
  const moved = task.moving ? placement(record.table[task.laid ?? 0]) : null;
  const inDeck = Object.keys(view.left).filter((card) => view.left[card]);
  const cards = moved ? [moved.card] : task.object ? shapesWith(task.object) : inDeck;
  const fitting = byLook(cards.flatMap((card) => poses(card, cell)).filter((card) => !table.clash(card)), cell);
  const sides = freeSides(table, cell);
  const shown = sides.filter((side) => (task.direction ?? side) === side);
  const isOpen = (/** @type {Cell} */ at) => table.openCells.some((open) => sameCell(open.cell, at));
  /** @param {number} side */
  const narrow = (side) => recorder.begin({ ...task, cell, direction: side === task.direction ? undefined : side });

  const halves = task.direction === undefined
    ? sides.filter((side) => !isOpen(beside(cell, side)))
        .map((side) => badge([beside(cell, side)], "rec-way", ARROWS[side]))
    : [badge([cell, beside(cell, task.direction)], "rec-slot")];
  panel.overlay([...marks, ...halves, badge([cell], "rec-here", "?")]);
  /** @param {Placement} card */
  const take = (card) => recorder.edit((edited) => {
    const index = moved ? task.laid ?? 0 : edited.table.length;
    edited.table[index] = card.text;
    recorder.admit(edited, card.card);
    return ["table", index];
  });
  const taker = { panel, table, take };
  const groups = shown.map((side) => ({ side, cards: fitting.filter((card) => directionFrom(card, cell) === side) }))
    .filter((group) => group.cards.length)
    .map((group) => offerGroup(`${ARROWS[group.side]} other half ${WAYS[group.side]}`, group.cards, taker));
  const none = el("p", {}, moved ? "It does not fit here. Point at another place." : "No card that is left fits here.");

  if (moved) panel.say("Where does ", inline([moved.card]), " lie? Point at the place, then pick how it is turned.");
  else panel.say(el("b", {}, "Which card lies on the “?”"), " Or point elsewhere.");
  panel.offer(
    sides.length > 1 && sides.map((side) => button(ARROWS[side], () => narrow(side), {
      class: "rec-arrow", "aria-label": `Other half ${WAYS[side]}`, "aria-pressed": String(side === task.direction),
    })),
    moved ? button("Cancel", () => recorder.begin({})) : button("None lies here", () => recorder.edit(({ open }) => {
      if (!open.includes(String(cell))) open.push(String(cell));
    })),
  );
  panel.pick("many", groups.length ? groups : none, !moved && objectMenu(recorder));
  panel.leadTo([cell]);

  // An arrow on the table says where the other half lies. An open cell is always a place of its own.
  panel.onTap = (point) => {
    const tapped = cellAt(point);
    const side = sides.find((each) => sameCell(beside(cell, each), tapped));
    if (side !== undefined && side !== task.direction && !isOpen(tapped)) narrow(side);
    else pointAt(recorder, table, tapped);
  };
  ARROW_KEYS.forEach((key, side) => (panel.keys[key] = () => {
    let next = beside(cell, side);
    while (table.cardAt(next)) next = beside(next, side);
    pointAt(recorder, table, next);
  }));
}

/** @param {Recorder} recorder @param {Panel} panel @param {Placement} card @param {Element[]} marks */
function offerChanges(recorder, panel, card, marks) {
  const { laid = 0 } = recorder.task;
  const [cell] = card.cells;
  panel.overlay([...marks, badge(card.cells, "rec-here")]);
  panel.say("What about ", inline([card.card]), "?");
  panel.offer(
    button("Move or turn it", () => recorder.begin({ laid, moving: true, cell })),
    button("Take it off", () => recorder.edit(({ table }) => void table.splice(laid, 1), { cell })),
    button("Cancel", () => recorder.begin({})),
  );
  panel.leadTo(card.cells);
}
