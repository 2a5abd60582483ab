// The shapes that a card can have, and an order in which one is easy to find.

import { GOALS, kindOf, parseCard } from "../bandida-rules.js";
import { el } from "../common/dom.js";
import { WORDS } from "../common/words.js";

/** @param {string} card */
export const shapeOf = (card) => card.split(":")[0];

/** @type {(card: string, kind: string) => string} */
const withKind = (card, kind) => (kind === "plain" ? shapeOf(card) : `${shapeOf(card)}:${kind}`);

/** The kinds that any shape may carry. Bandido's card has its own. */
export const objects = () => Object.keys(WORDS.kinds).filter((kind) => kind !== "bandido");

/** @param {string} card */
export const isGoal = (card) => GOALS.lovers.includes(kindOf(card));

/** @param {string[]} cards Dead ends, then by the number of mouths, and special cards last. */
export function inDeckOrder(cards) {
  const kinds = ["plain", ...Object.keys(WORDS.kinds)];
  /** @param {string} card */
  const key = (card) => [kinds.indexOf(kindOf(card)) + 100, +!shapeOf(card).endsWith("x"), shapeOf(card).length, card];
  return [...cards].sort((one, other) => (String(key(one)) < String(key(other)) ? -1 : 1));
}

const FIRST_HALVES = ["N", "S", "W", "NS", "NW", "SW", "NSW"];
const SECOND_HALVES = ["x", "N", "E", "S", "NE", "NS", "ES", "NES"];
const SPELLINGS = FIRST_HALVES.flatMap((first) => SECOND_HALVES.map((second) => `${first}-${second}`));
export const shapes = () => inDeckOrder([...new Set(SPELLINGS.map(parseCard))]);

/** @param {string} kind Each shape with this object. */
export const shapesWith = (kind) => shapes().map((card) => withKind(card, kind));

/**
 * The way to a card that the deck lacks.
 * @param {import("./recorder.js").Recorder} recorder
 */
export function objectMenu(recorder) {
  const { task } = recorder;
  const names = [["", "the deck’s cards"], ["plain", "every plain shape"]];
  names.push(...objects().map((kind) => [kind, `every shape with ${WORDS.kinds[kind].name.toLowerCase()}`]));
  const menu = el(
    "select", { name: "object", onchange: () => recorder.begin({ ...task, object: menu.value }) },
    names.map(([value, name]) => el("option", { value, selected: value === task.object }, name)),
  );
  return el("label", { class: "rec-object" }, "Your card is not here? Show", menu);
}
