// Starts the page, and joins its parts.

import { session } from "./server/api.js";
import { drawCard } from "./card/card.js";
import { cards } from "./server/cards.js";
import { COMMANDS, drawToolbar, showHelp } from "./review/commands.js";
import { button, byId, el, fill } from "./parts/dom.js";
import { downloadExport, offerFormats } from "./review/download_form.js";
import { offerChoices, startFilterBar } from "./review/filter_bar.js";
import { drawHistory } from "./views/history.js";
import { startJudging } from "./review/judging.js";
import { listenForKeys } from "./parts/keys.js";
import { drawList } from "./review/list.js";
import { showSaving } from "./parts/notices.js";
import { outbox, resumeSaving } from "./server/outbox.js";
import { drawOverview } from "./views/overview.js";
import { askName, signIn } from "./server/sign_in.js";
import { views } from "./views/views.js";
import { current, load, refresh, release, worklist } from "./review/worklist.js";

const REFRESH_EVERY = 20_000;
const IDLE_AFTER = 5 * 60_000;

async function start() {
  const greeting = await signIn();
  document.title = `${greeting.name} · yinyi review`;
  fill(byId("database"), greeting.name);
  offerFormats(greeting.formats);
  drawTools();
  drawToolbar();
  for (const source of [worklist, cards]) source.addEventListener("change", drawCard);
  worklist.addEventListener("change", drawList); // Last, because its scrolling lays out the page.
  outbox.addEventListener("change", showSaving);
  outbox.addEventListener("saved", () => worklist.failure && refresh());
  views.addEventListener("overview", () => Promise.all([drawOverview(), offerChoices()]));
  views.addEventListener("history", () => drawHistory());
  startJudging();
  await resumeSaving();
  showSaving();
  startFilterBar();
  listenForKeys(COMMANDS);
  keepLeases();
  // A button that was clicked gives the keys back, or Enter would press it again.
  addEventListener("click", (event) => event.detail && event.target.closest("button:not(dialog *), a")?.blur());
}

function drawTools() {
  const rename = async () => {
    const before = session.reviewer;
    await askName();
    if (session.reviewer !== before) load();
    drawTools();
  };
  const name = Object.assign(button(".reviewer", rename, session.reviewer), { title: "Change the reviewer's name" });
  fill(byId("tools"), button("", downloadExport, "Download"), name, button("", showHelp, el("kbd", "?"), "Keys"));
}

/** A tab keeps its pairs while someone is using it. */
function keepLeases() {
  let usedAt = Date.now();
  const idle = () => Date.now() - usedAt > IDLE_AFTER;
  const used = () => {
    if (idle()) refresh();
    usedAt = Date.now();
  };
  for (const name of ["keydown", "pointermove", "focus"]) addEventListener(name, used);
  setInterval(() => (!idle() || (!current() && !document.hidden)) && refresh(), REFRESH_EVERY);
  addEventListener("pagehide", release);
  addEventListener("pageshow", (event) => event.persisted && refresh());
}

start().catch((error) => {
  fill(
    byId("failures"),
    el(
      "div",
      el("p", error.message),
      button("", () => location.reload(), "Try again"),
    ),
  );
});
