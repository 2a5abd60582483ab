// Shows the screen that the address names.

import { Refusal, ask, inTurn, newQuestion, reportTo } from "./api.js";
import { openChooser } from "./choose.js";
import { $, el, fill, picture, setTitle, showProblem } from "./dom.js";
import { openGame } from "./play.js";
import { openRecorder } from "./recorder.js";
import { keep, recall } from "./storage.js";

async function route() {
  const address = location.hash.replace(/^#\/?/, "");
  newQuestion();
  showProblem();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (address) dismissWelcome();
  try {
    await open(address);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await open("choose").catch(reportTo(() => {}));
    showProblem(error.message);
  }
}

async function open(address) {
  if (address === "choose") {
    await openChooser();
    return showScreen("choose");
  }
  if (address === "record") return openRecorder().then(() => showScreen("game"));
  const source = address === "file" && recall("file") ? { text: recall("file") } : { address };
  const late = setTimeout(setTitle, 500, "Making the puzzle…"); // a day outside the calendar takes a search
  const heading = await ask("open", source).finally(() => clearTimeout(late));
  if (heading.recording) {
    await openRecorder(heading.recording);
    history.replaceState(null, "", "#/record");
  } else {
    await openGame(source.text ? source : { address: heading.address }, heading);
  }
  showScreen("game");
}

function showScreen(id) {
  for (const screen of document.querySelectorAll("main")) screen.hidden = screen.id !== id;
  scrollTo(0, 0);
}

function dismissWelcome() {
  $("welcome").hidden = true;
  keep("welcomed", true);
}

$("help-open").onclick = async () => {
  $("help").showModal();
  const legend = await ask("legend").catch(reportTo(showProblem));
  if (legend) fill($("legend"), legend.cards.map(({ svg, about }) => el("li", {}, el("span", { class: "face" }, picture(svg)), about)));
};
$("welcome").hidden = recall("welcomed", false);
$("welcome-close").onclick = dismissWelcome;
addEventListener("hashchange", () => inTurn(route));
inTurn(route);
