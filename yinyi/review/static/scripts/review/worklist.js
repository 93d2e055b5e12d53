// The pairs listed at the side, and which of them is shown.
//
// A filter on unjudged pairs is a queue: the server leases its pairs to this tab, a few ahead of the reviewer. Any other
// filter, and any search, is a plain listing, fetched a page at a time.

import { call, session } from "../server/api.js";
import { outbox, settled } from "../server/outbox.js";

const AHEAD = 20;
const KEPT_BEHIND = 100;
const RECOUNTED_BELOW = 20_000;
const QUEUED = ["open", "mined", "doubtful", "suggested"];

/**
 * Announces `change`. An item has its `row`, and `done` once it is judged or skipped here. It is `drawn` if the filter
 * gave it, and not if it was opened as a variant or added.
 */
export const worklist = Object.assign(new EventTarget(), emptyList(null));

function emptyList(filter) {
  return {
    filter,
    items: [],
    at: 0,
    total: null,
    cleared: 0,
    next: null,
    exhausted: false,
    elsewhere: 0,
    failure: null,
  };
}

let fetching = null;
let announcing = false;

/** The changes that one key makes are announced, and so drawn, together. */
export function changed() {
  if (announcing) return;
  announcing = true;
  queueMicrotask(() => {
    announcing = false;
    worklist.dispatchEvent(new Event("change"));
  });
}

export const current = () => worklist.items[worklist.at];
export const itemOf = (id) => worklist.items.find((item) => item.row.id === id);
export const isSample = () => worklist.filter.order === "sample";
export const isQueue = () => isSample() || (!worklist.filter.search && QUEUED.includes(worklist.filter.status));
export const unsavedIds = () => outbox.waiting.flatMap(({ id, family = [] }) => [id, ...family]).filter(Boolean);
const isWaiting = (item) => item.drawn && !item.done;

export async function load(filter = worklist.filter) {
  Object.assign(worklist, emptyList({ ...filter }));
  fetching = null;
  changed();
  if (!isQueue()) release();
  await fetchMore();
  recount();
}

export function select(at) {
  worklist.at = Math.max(0, Math.min(at, worklist.items.length - 1));
  settle();
}

/** The next pairs that want a verdict. */
export function upcoming(count) {
  return worklist.items.filter((item, at) => at > worklist.at && !(isQueue() && item.done)).slice(0, count);
}

export function advance() {
  const [next] = upcoming(1);
  if (next) worklist.at = worklist.items.indexOf(next);
  else if (isQueue() || !worklist.exhausted) worklist.at = worklist.items.length;
  settle();
}

/** The item of a row, which is put after the current one if it is not listed. */
export function include(row, details = {}, at = worklist.at + 1) {
  if (itemOf(row.id)) return itemOf(row.id);
  const [item, shown] = [{ row, done: null, drawn: false, ...details }, current()];
  worklist.items.splice(at, 0, item);
  worklist.at = shown ? worklist.items.indexOf(shown) : worklist.items.length;
  return item;
}

/** Shows a row. Unless it is behind, it goes just before the current pair, so that a verdict on it leads back there. */
export function open(row, details) {
  const { items } = worklist;
  const place = items.indexOf(include(row, details, worklist.at));
  if (isQueue() && place > worklist.at) items.splice(worklist.at, 0, ...items.splice(place, 1));
  select(items.indexOf(itemOf(row.id)));
}

export function setDone(item, done) {
  const step = isQueue() && item.drawn ? Boolean(done) - Boolean(item.done) : 0;
  worklist.cleared += step;
  if (worklist.total !== null) worklist.total -= step;
  item.done = done;
}

/** Renews the leases, and looks for pairs that a crawl has added or another reviewer has given up. */
export async function refresh() {
  if (!isQueue() && !worklist.failure) return;
  await fetchMore();
  if (!outbox.failure && worklist.total < RECOUNTED_BELOW) recount();
}

export function release() {
  const request = { tab: session.tab, held: unsavedIds(), count: 0 };
  call("queue", request, { keepalive: true }).catch(() => {}); // Leases also run out.
}

function settle() {
  const { items } = worklist;
  while (isQueue() && worklist.at > KEPT_BEHIND && !isWaiting(items[0])) {
    items.shift();
    worklist.at--;
  }
  const passedOver = isQueue() && worklist.exhausted && !current() ? items.findIndex(isWaiting) : -1;
  if (passedOver >= 0) worklist.at = passedOver;
  changed();
  if (waitingAhead() <= AHEAD / 2 && !worklist.exhausted && !worklist.failure) fetchMore();
}

const waitingAhead = () => worklist.items.slice(worklist.at).filter(isWaiting).length;

function fetchMore() {
  const { filter } = worklist;
  const finish = (take) => (answer) => {
    if (filter !== worklist.filter) return;
    fetching = worklist.failure = null;
    take(answer);
    settle();
  };
  const fail = finish((error) => (worklist.failure = error.message));
  if (isQueue()) {
    const count = Math.max(0, AHEAD - waitingAhead());
    const held = [...worklist.items.filter(isWaiting).map((item) => item.row.id), ...unsavedIds()];
    const take = finish((batch) => takeBatch(batch, count));
    return (fetching ??= call("queue", { filter, tab: session.tab, held, count }).then(take, fail));
  }
  return (fetching ??= call("browse", { filter, after: worklist.next }).then(finish(takePage), fail));
}

function takePage({ rows, next }) {
  Object.assign(worklist, { next, exhausted: !next });
  append(rows);
}

function takeBatch({ rows, taken, elsewhere }, asked) {
  if (asked) Object.assign(worklist, { elsewhere, exhausted: rows.length < asked });
  for (const row of taken) {
    const item = itemOf(row.id);
    if (!item || item.done || item.touched) continue;
    // The pair on the screen stays, or a key that is on its way down would judge another.
    if (item === current()) Object.assign(item, { row, taken: true });
    else remove(item);
  }
  append(rows);
}

function append(rows) {
  for (const row of rows) {
    const listed = itemOf(row.id);
    // The queue gives a pair a second time only if someone has undone its verdict.
    const reopened = listed?.drawn && listed.done && isQueue() && !unsavedIds().includes(row.id);
    if (!listed) worklist.items.push({ row, done: null, drawn: true });
    else Object.assign(listed, { drawn: true }, reopened && { row, done: null, touched: false });
  }
}

export function remove(item) {
  const at = worklist.items.indexOf(item);
  if (at < 0) return;
  worklist.items.splice(at, 1);
  if (at < worklist.at) worklist.at--;
}

async function recount() {
  const { filter } = worklist;
  await settled();
  const { cleared } = worklist;
  const answer = await call("count", { filter }).catch(() => null);
  if (!answer || filter !== worklist.filter) return;
  worklist.total = Math.max(0, answer.count - (worklist.cleared - cleared));
  changed();
}
