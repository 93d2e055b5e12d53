// The state of saving: a light in the header, and a bar for whatever is not saved.

import { button, byId, el, fill, redraw } from "../parts/dom.js";
import { counted } from "../parts/wording.js";
import { discard, flush, outbox, retryRefused, settleStrays } from "./outbox.js";

const LISTED = 3;
const SLOW = 300;
let timer;

const unsaved = () => outbox.waiting.length + outbox.refused.length + outbox.strays.length;

/** A quick save is not shown at all, or the header would flicker with every key. */
export function showSaving() {
  byId("saving").dataset.unsaved = unsaved();
  if (outbox.waiting.length && byId("saving").className === "saved" && !outbox.failure) {
    timer ??= setTimeout(drawSaving, SLOW);
  } else drawSaving();
}

function drawSaving() {
  timer = void clearTimeout(timer);
  const { waiting, refused, strays, failure } = outbox;
  const state = failure || refused.length || strays.length ? "failed" : waiting.length ? "saving" : "saved";
  fill(byId("saving"), { failed: `${unsaved()} not saved`, saving: "Saving", saved: "Saved" }[state]).className = state;
  redraw("failures", [failure && [failure, waiting.length], refused, strays], () => [
    failure && stalled(waiting, failure),
    refused.map(refusal),
    strays.length > 0 && astray(strays),
  ]);
}

function listed(actions) {
  const labels = actions.slice(0, LISTED).map((action) => action.label);
  return labels.join("; ") + (actions.length > LISTED ? "; …" : "");
}

const bar = (headline, text, ...buttons) => el("div", el("p", el("strong", headline), " ", text), buttons);

function stalled(waiting, failure) {
  const kept = el("small", `Kept in this browser, and tried again every few seconds: ${listed(waiting)}`);
  return bar(`${counted(waiting.length, "change")} not saved yet.`, [failure, kept], button("", flush, "Try now"));
}

function refusal(action) {
  const buttons = [button("", retryRefused, "Try again"), button("", () => discard(action), "Discard")];
  return bar(`Not saved: ${action.label}.`, action.reason, buttons);
}

function astray(strays) {
  const names = [...new Set(strays.map((action) => action.lexicon).filter(Boolean))].join(", ");
  return bar(
    `${counted(strays.length, "change")} not saved, for another database${names && ` (${names})`}.`,
    ["They are sent when it is served here again.", el("small", listed(strays))],
    button("", () => settleStrays(true), "Save in this one"),
    button("", () => settleStrays(false), "Discard"),
  );
}
