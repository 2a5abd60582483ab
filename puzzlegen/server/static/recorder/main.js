// The recorder, with which a game of real cards is entered. Each record has its address, `record/ID`.

import { Refusal } from "../common/requests.js";
import { ask } from "../host/api.js";
import { Stored } from "../host/stored.js";
import { showBoxEditor } from "./box_editor.js";
import { Recorder } from "./recorder.js";
import { Screen } from "./screen.js";

/** @type {Record<string, () => Promise<{address: string}>>} The addresses that lead to a record. */
const WAYS_IN = {
  record: () => ask("record/open"), // the latest
  "record/deck": () => ask("record/open"),
  "record/new": () => ask("record/new"),
  "record/table": () => ask("record/new", { kind: "table" }),
};

/** @param {string} given @returns {Promise<import("../app/start.js").Screen>} */
export async function recorderScreen(given) {
  const { address } = await WAYS_IN[given]?.() ?? { address: given };
  const [stored, box] = await Promise.all([address, "box"].map((key) => new Stored(key).sync()));
  if (!stored.value) throw new Refusal("There is no record at this address.");
  return async (root, signal) => {
    history.replaceState(null, "", `#/${address}`); // a reload goes on with this record, and starts nothing anew
    const recorder = new Recorder(stored, box, signal);
    new Screen(root, recorder, signal);
    await recorder.refresh();
    if (given === "record/deck" && !signal.aborted) showBoxEditor(recorder);
  };
}
