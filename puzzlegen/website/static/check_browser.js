// Tells a browser that is too old for the page so. This is no module, and is written so that any browser can run it.
// Together these four came with Chrome and Edge 104, Firefox 104 and Safari 15.4, as did all else that the page uses.

if (!(window.HTMLDialogElement && "findLast" in [] && "throwIfAborted" in AbortSignal.prototype
  && CSS.supports("translate", "0"))) {
  /** @type {HTMLElement} */ (document.getElementById("too-old")).removeAttribute("hidden");
}
