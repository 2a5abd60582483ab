// Opening a game file in the recorder.

import { ask } from "../api.js";
import { showProblem } from "../dom.js";
import { sentence } from "../words.js";
import { blankRecord, deckKeys, tableOf } from "./record.js";

/**
 * It is always the file that is shown, also when the record in hand began as the same one.
 * @param {import("./recorder.js").Recorder} recorder @param {string} text
 */
export async function openText(recorder, text) {
  const { record, warnings } = await ask("record/open", { text });
  const open = tableOf(record.start, record.table).openCells.map(({ cell }) => String(cell));
  showProblem(warnings.map(sentence).join(" "));
  recorder.turnTo(() => ({ ...blankRecord(), ...record, ...deckKeys(record.deck), open }));
}
