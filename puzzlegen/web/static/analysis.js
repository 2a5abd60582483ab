// The analysis report, shown over the game.

import { ask, newQuestion, reportTo } from "./api.js";
import { $, el } from "./dom.js";

function status(text, className = "waiting") {
  Object.assign($("analysis-status"), { textContent: text, className, hidden: !text });
}

export async function showAnalysis(game) {
  const signal = newQuestion();
  $("analysis").querySelector("iframe")?.remove();
  $("analysis-save").hidden = true;
  status("Looking for the move that decided the game. A long game takes about 15 seconds…");
  $("analysis").showModal();
  const found = await ask("analyse", game, { signal, onWait: status }).catch(reportTo((text) => status(text, "error")));
  if (!found) return;
  status("");
  Object.assign($("analysis-save"), { href: found.url, hidden: false });
  $("analysis").append(el("iframe", { src: found.url, title: "The analysis", sandbox: "allow-scripts" }));
}

$("analysis").addEventListener("close", () => $("analysis").open || newQuestion());
