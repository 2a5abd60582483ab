// One's own box, for other parts of the page.

import { readJournal } from "./journal.js";

export const BOX_NAME = "My box";

/** @returns {{name: string, cards: import("./record.js").Counts}[]} */
export function ownDecks() {
  const { box } = readJournal().desk;
  return box ? [{ name: BOX_NAME, cards: box }] : [];
}
