// Telling the reviewer what happened: passing notices, and the state of saving.

import { button, byId, el, fill } from "./dom.js";
import { discard, flush, outbox, retryRefused } from "../server/outbox.js";
import { counted } from "./wording.js";

const SHOWN_FOR = 4000;
const LISTED = 3;
const SLOW = 300;
let timer;
let savingTimer;

export function notify(text, { warning = false } = {}) {
  const notice = fill(byId("notice"), text);
  notice.classList.toggle("warning", warning);
  clearTimeout(timer);
  timer = setTimeout(() => fill(notice), warning ? 2 * SHOWN_FOR : SHOWN_FOR);
}

export const warn = (text) => notify(text, { warning: true });

/** A quick save is not shown at all, or the header would flicker with every key. */
export function showSaving() {
  const { waiting, refused, failure } = outbox;
  byId("saving").dataset.unsaved = waiting.length + refused.length;
  clearTimeout(savingTimer);
  if (waiting.length && byId("saving").className === "saved" && !failure) savingTimer = setTimeout(drawSaving, SLOW);
  else if (waiting.length || refused.length || byId("saving").className !== "saved") drawSaving();
}

function drawSaving() {
  const { waiting, refused, failure } = outbox;
  const state = failure || refused.length ? "failed" : waiting.length ? "saving" : "saved";
  const unsaved = `${waiting.length + refused.length} not saved`;
  fill(byId("saving"), { failed: unsaved, saving: "Saving", saved: "Saved" }[state]).className = state;
  fill(byId("failures"), failure && stalled(waiting, failure), refused.map(refusal));
}

function stalled(waiting, failure) {
  const labels = waiting.slice(0, LISTED).map((action) => action.label);
  const what = labels.join("; ") + (waiting.length > LISTED ? "; …" : "");
  const text = [el("strong", `${counted(waiting.length, "change")} not saved yet. `), failure];
  const kept = el("small", `Kept in this browser, and tried again every few seconds: ${what}`);
  return el("div", el("p", text, kept), button("", flush, "Try now"));
}

function refusal(action) {
  const text = el("p", el("strong", `Not saved: ${action.label}. `), action.reason);
  return el(
    "div",
    text,
    button("", retryRefused, "Try again"),
    button("", () => discard(action), "Discard"),
  );
}
