// Small things that the recorder and the other screens of `bandida play` share. Their words are English only.

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text With a capital and a full stop. */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");

/** @param {HTMLDialogElement} modal It fills a phone's screen, so Back closes it and leaves the screen behind alone. */
export function closesOnBack(modal) {
  const open = new AbortController();
  history.pushState({ dialog: true }, "");
  addEventListener("popstate", () => [open.abort(), modal.close()], open);
  modal.addEventListener("close", () => [open.abort(), history.back()], open);
  return modal;
}
