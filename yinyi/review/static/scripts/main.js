// Starts the page, and joins its parts.

import { session } from "./server/api.js";
import { drawCard } from "./card/card.js";
import { cards, recheck } from "./server/cards.js";
import { COMMANDS, drawToolbar, showHelp } from "./review/commands.js";
import { button, byId, el, fill } from "./parts/dom.js";
import { downloadExport, offerFormats } from "./review/download_form.js";
import { drawConflicts, watchConflicts } from "./review/conflicts.js";
import { offerChoices, startFilterBar } from "./review/filter_bar.js";
import { drawHistory } from "./views/history.js";
import { startJudging } from "./review/judging.js";
import { listenForKeys } from "./parts/keys.js";
import { startList } from "./review/list.js";
import { showSaving } from "./server/failures.js";
import { outbox, resumeSaving } from "./server/outbox.js";
import { drawOverview } from "./views/overview.js";
import { askName, signIn, signOut } from "./server/sign_in.js";
import { startText } from "./text/view.js";
import { address, followAddress } from "./views/address.js";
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
  startList(); // Last, because its scrolling lays out the page.
  outbox.addEventListener("change", showSaving);
  outbox.addEventListener("saved", () => worklist.failure && refresh());
  address.addEventListener("overview", () => Promise.all([drawOverview(), offerChoices()]));
  address.addEventListener("history", () => drawHistory());
  startJudging();
  startText(greeting.glossaries);
  await resumeSaving();
  watchConflicts();
  startFilterBar();
  followAddress(greeting.exists ? "review" : "text");
  listenForKeys(COMMANDS);
  keepUp();
  // A button that was clicked gives the keys back, or Enter would press it again.
  addEventListener("click", (event) => event.detail && event.target.closest("button:not(dialog *), a")?.blur());
}

function drawTools() {
  const rename = async () => {
    const before = session.reviewer;
    await askName();
    if (session.reviewer !== before) Promise.all([load(), drawConflicts()]);
    drawTools();
  };
  const name = Object.assign(button(".reviewer", rename, session.reviewer), { title: "Change the reviewer's name" });
  const account = [name, session.token && button("", signOut, "Sign out")];
  fill(
    byId("tools"),
    button("", downloadExport, "Download"),
    account,
    button(".keys", showHelp, el("kbd", "?"), "Keys"),
  );
}

function catchUp() {
  refresh();
  drawConflicts();
  if (current()) recheck(current());
}

/** While someone is using a tab, it keeps its pairs and follows what others do. */
function keepUp() {
  let usedAt = Date.now();
  const idle = () => Date.now() - usedAt > IDLE_AFTER;
  const used = () => {
    if (idle()) catchUp();
    usedAt = Date.now();
  };
  for (const name of ["keydown", "pointermove", "focus"]) addEventListener(name, used);
  setInterval(() => (!idle() || (!current() && !document.hidden)) && catchUp(), REFRESH_EVERY);
  addEventListener("pagehide", release);
  addEventListener("pageshow", (event) => event.persisted && catchUp());
}

start().catch((error) => {
  const retry = button("", () => location.reload(), "Try again");
  fill(byId("failures"), el("div", el("p", error.message), retry));
});
