// Saving actions, in order, without making the reviewer wait.
//
// An action stays in the browser's storage until the server has confirmed it, so it outlives a reload, a closed tab and
// a stopped server. Each has a key of its own there, since tabs share the storage. The server counts a key once.

import { call, session } from "./api.js";
import { inBrowser, randomKey } from "../parts/storage.js";

const FIRST_PAUSE = 1000;
const LONGEST_PAUSE = 10_000;

/** Announces `change`, and `saved` or `refused` with the action and its outcome. */
export const outbox = Object.assign(new EventTarget(), { waiting: [], refused: [], failure: null });

let sending = false;
let pause = FIRST_PAUSE;
let timer;
let latest = 0;

const slot = (key) => `outbox ${session.database} ${key}`;
const announce = (name, detail) => outbox.dispatchEvent(new CustomEvent(name, { detail }));

export function resumeSaving() {
  const left = inBrowser.keys().filter((key) => key.startsWith(slot("")));
  outbox.waiting = left.map((key) => inBrowser.get(key)).filter(Boolean);
  outbox.waiting.sort((one, other) => one.order - other.order);
  addEventListener("beforeunload", (event) => outbox.waiting.length && event.preventDefault());
  return flush();
}

/** `label` says what the action was, should it have to be shown as unsaved. */
export function save(details, label) {
  latest = Math.max(latest + 1, Date.now());
  const action = { ...details, label, key: randomKey(), reviewer: session.reviewer, order: latest };
  inBrowser.set(slot(action.key), action);
  outbox.waiting.push(action);
  announce("change");
  if (!outbox.failure) flush();
  return action;
}

export async function flush() {
  if (sending) return;
  sending = true;
  clearTimeout(timer);
  while (outbox.waiting.length && (await send(outbox.waiting[0]))) pause = FIRST_PAUSE;
  sending = false;
  if (!outbox.waiting.length) return;
  timer = setTimeout(flush, pause);
  pause = Math.min(2 * pause, LONGEST_PAUSE);
}

/** Resolves when everything is saved, or saving has failed. */
export async function settled() {
  while (outbox.waiting.length && !outbox.failure) {
    await new Promise((resolve) => outbox.addEventListener("change", resolve, { once: true }));
  }
}

export function retryRefused() {
  outbox.waiting.push(...outbox.refused.splice(0));
  announce("change");
  flush();
}

export function discard(action) {
  inBrowser.remove(slot(action.key));
  outbox.refused = outbox.refused.filter((each) => each !== action);
  announce("change");
}

/** Resolves to whether the next action can follow. One that is refused is set aside, so that it holds up no other. */
async function send(action) {
  try {
    const outcome = await call("act", action, { patient: ["bulk", "undo"].includes(action.kind) });
    inBrowser.remove(slot(action.key));
    finish("saved", { action, outcome });
  } catch (error) {
    if (!error.refused) {
      outbox.failure = error.message;
      announce("change");
      return false;
    }
    outbox.refused.push(Object.assign(action, { reason: error.message }));
    finish("refused", { action });
  }
  return true;
}

function finish(name, detail) {
  outbox.waiting.shift();
  outbox.failure = null;
  announce(name, detail);
  announce("change");
}
