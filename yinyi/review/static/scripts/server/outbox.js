// Saving actions, in order, without making the reviewer wait.
//
// An action stays in the browser's storage until the server has confirmed it, so it outlives a reload, a closed tab and
// a stopped server. Any open tab sends what another has left there. The server counts an action's key once.

import { inBrowser } from "../parts/storage.js";
import { call, session } from "./api.js";

const FIRST_PAUSE = 1000;
const LONGEST_PAUSE = 10_000;
const LEFT_AFTER = 2000;

/**
 * Announces `change`, and `saved` or `refused` with the action and its outcome. `strays` were made on another database
 * that was served at this address.
 */
export const outbox = Object.assign(new EventTarget(), { waiting: [], refused: [], strays: [], failure: null });

let sending = false;
let pause = FIRST_PAUSE;
let timer;
let latest = 0;

const slot = (key) => `outbox ${session.database} ${key}`;
const announce = (name, detail) => outbox.dispatchEvent(new CustomEvent(name, { detail }));

export function resumeSaving() {
  addEventListener("beforeunload", (event) => outbox.waiting.length && event.preventDefault());
  addEventListener("storage", ({ key, newValue }) => newValue === null && dropRefused(key));
  setInterval(() => takeOver(Date.now() - LEFT_AFTER), LEFT_AFTER);
  return takeOver(Infinity);
}

/** `label` says what the action was, should it have to be shown as unsaved. */
export function save(details, label) {
  latest = Math.max(latest + 1, Date.now());
  const { tab, reviewer, name } = session;
  const action = { ...details, label, key: `${tab} ${latest}`, tab, reviewer, lexicon: name, order: latest };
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

/** Resolves when everything is saved. If saving has failed, it throws an error with this message. */
export async function allSaved(message) {
  await settled();
  if (outbox.waiting.length) throw new Error(message);
}

export function retryRefused() {
  outbox.waiting.push(...outbox.refused.splice(0));
  announce("change");
  flush();
}

export function discard(action) {
  inBrowser.remove(slot(action.key));
  dropRefused(slot(action.key));
}

/** Sends the strays to this database, or else discards them. */
export function settleStrays(sendHere) {
  for (const { storedAs, ...action } of outbox.strays) {
    if (Array.isArray(action.family)) action.family = action.family.length > 0; // as release 0.1 stored it
    if (sendHere) inBrowser.set(slot(action.key), action);
    inBrowser.remove(storedAs);
  }
  takeOver(Infinity);
}

function dropRefused(storedAs) {
  outbox.refused = outbox.refused.filter((each) => slot(each.key) !== storedAs);
  announce("change");
}

/** Takes on all that is stored, if any of it has waited since this time: its own tab is closed, or cannot send. */
function takeOver(time) {
  const ours = new Set([...outbox.waiting, ...outbox.refused].map((action) => slot(action.key)));
  const names = inBrowser.keys().filter((name) => name.startsWith("outbox ") && !ours.has(name));
  const stored = names.map((storedAs) => ({ ...inBrowser.get(storedAs), storedAs })).filter((action) => action.key);
  stored.sort((one, other) => one.order - other.order);
  const left = stored.filter((action) => action.storedAs === slot(action.key));
  outbox.strays = stored.filter((action) => !left.includes(action));
  if (left[0]?.order < time) outbox.waiting.push(...left);
  announce("change");
  return outbox.failure ? null : flush();
}

/** Resolves to whether the next action can follow. One that is refused is set aside, so that it holds up no other. */
async function send(action) {
  try {
    const outcome = await call("act", action, { patient: ["bulk", "undo", "redo"].includes(action.kind) });
    for (const later of outbox.waiting.filter((each) => each.id === action.key)) {
      inBrowser.set(slot(later.key), Object.assign(later, { id: outcome.made }));
    }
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
