// Small things that the recorder and the other screens of `bandida play` share. Their words are English only.

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text With a capital and a full stop. */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");

/** @param {HTMLDialogElement} modal On a phone it is like a page, so Back closes it and leaves the screen behind. */
export function closesOnBack(modal) {
  const open = new AbortController();
  // A dialog that opens as another closes takes over its place in the history.
  if (!history.state?.dialog) history.pushState({ dialog: true }, "");
  addEventListener("popstate", () => [open.abort(), modal.close()], open);
  modal.addEventListener("close", () => [open.abort(), document.querySelector("dialog[open]") || history.back()], open);
  return modal;
}
