// The recorder, with which a game of real cards is entered. It needs `bandida play`, and loads only when it is opened.

import { useStyle } from "../dom.js";
import { showBoxEditor } from "./box_editor.js";
import { openText } from "./files.js";
import { Recorder } from "./recorder.js";
import { Screen } from "./screen.js";

/**
 * @param {HTMLElement} root
 * @param {{address: string, signal: AbortSignal, file?: string | null}} how `file` is the text of a game to open.
 */
export async function open(root, { address, signal, file }) {
  await useStyle(new URL("recorder.css", import.meta.url));
  const recorder = new Recorder(signal);
  const [, part] = address.split("/");
  new Screen(root, recorder, signal);
  if (file) await openText(recorder, file);
  else if (part === "table" && recorder.record.kind !== part) recorder.startAnew(part);
  signal.throwIfAborted();
  history.replaceState(null, "", "#/record"); // a reload shows the record in hand, and starts nothing anew
  await recorder.refresh();
  if (part === "deck") showBoxEditor(recorder);
}
