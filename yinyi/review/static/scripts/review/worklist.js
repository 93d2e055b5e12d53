// The pairs listed at the side, and which of them is shown.
//
// A filter on unjudged pairs is a queue: the server leases its pairs to this tab, a few ahead of the reviewer. Any other
// filter, and any search, is a plain listing, fetched a page at a time.

import { call, session } from "../server/api.js";
import { outbox, settled } from "../server/outbox.js";
import { isProvisional, learn, realId, rowOf, unsavedIds } from "../server/rows.js";
import { show } from "../views/address.js";

const AHEAD = 20;
const KEPT_BEHIND = 100;
const MOST_HELD = 500;
const QUEUED = ["open", "mined", "doubtful", "suggested"];

class Item {
  /** What this tab did with the pair: verified, rejected, corrected or skipped. */
  done = null;
  /** Whether the filter gave it, as it did not a variant that was opened or a pair that was added. */
  drawn = false;
  /** Whether the queue no longer keeps it for this tab. */
  taken = false;

  constructor(row, details) {
    learn([row]);
    Object.assign(this, { firstId: row.id }, details);
  }

  get id() {
    return realId(this.firstId);
  }

  get row() {
    return rowOf(this.id);
  }
}

/** Announces `change`. */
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
export const itemOf = (id) => worklist.items.find((item) => item.id === realId(id));
export const isSample = () => worklist.filter.order === "sample";
export const isQueue = () => isSample() || (!worklist.filter.search && QUEUED.includes(worklist.filter.status));
const isWaiting = (item) => item.drawn && !item.done;
const heldUnsaved = () => unsavedIds().filter((id) => !isProvisional(id));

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
  return worklist.items
    .filter((item, at) => at > worklist.at && !(isQueue() && (item.done || item.taken)))
    .slice(0, count);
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
  const [item, shown] = [new Item(row, details), current()];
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

/** Shows a row from another view. */
export function review(row) {
  show("review");
  open(row);
}

export function setDone(item, done) {
  const step = isQueue() && item.drawn ? Boolean(done) - Boolean(item.done) : 0;
  worklist.cleared += step;
  if (worklist.total !== null) worklist.total -= step;
  item.done = done;
}

/** The pair that an action made may turn out to be listed already. */
export function mergeMade(key) {
  const made = worklist.items.find((item) => item.madeBy === key);
  const listed = made && worklist.items.find((item) => item !== made && item.id === made.id);
  if (!listed) return;
  setDone(listed, "verified");
  remove(listed);
  Object.assign(made, { madeBy: null, drawn: listed.drawn });
}

/** Renews the leases, and looks for pairs that a crawl has added or another reviewer has given up. */
export async function refresh() {
  if (!worklist.filter) return;
  await fetching;
  if (isQueue() || worklist.failure) await fetchMore();
  if (!outbox.failure && !isSample()) recount();
}

/** For a reviewer who has scrolled to the end of the list. */
export function extend() {
  if (!worklist.exhausted && !worklist.failure && (!isQueue() || waitingAhead() < MOST_HELD)) fetchMore(AHEAD);
}

export function release() {
  const request = { tab: session.tab, held: heldUnsaved(), count: 0 };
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

function fetchMore(count = Math.max(0, AHEAD - waitingAhead())) {
  const { filter } = worklist;
  const finish = (take) => (answer) => {
    if (filter !== worklist.filter) return;
    fetching = worklist.failure = null;
    take(answer);
    settle();
  };
  const fail = finish((error) => (worklist.failure = error.message));
  if (isQueue()) {
    const held = [...worklist.items.filter(isWaiting).map((item) => item.id), ...heldUnsaved()];
    const request = { filter, tab: session.tab, held, count, opening: !worklist.items.length && !worklist.exhausted };
    const take = finish((batch) => takeBatch(batch, count));
    return (fetching ??= call("queue", request).then(take, fail));
  }
  return (fetching ??= call("browse", { filter, after: worklist.next }).then(finish(takePage), fail));
}

function takePage({ rows, next }) {
  Object.assign(worklist, { next, exhausted: !next });
  append(rows);
}

/** A list that has just opened also shows the pairs that others hold, so that a shared address lists the same. */
function takeBatch({ rows, taken, others, elsewhere }, asked) {
  if (asked) Object.assign(worklist, { elsewhere, exhausted: rows.length - others.length < asked });
  learn(taken);
  for (const item of worklist.items.filter(isWaiting)) {
    const row = taken.find(({ id }) => id === item.id);
    item.taken = row?.status === item.row.status && !unsavedIds().includes(item.id);
    // The pair on the screen stays, or a key that is on its way down would judge another.
    if (item.taken && item !== current()) remove(item);
  }
  const opening = !worklist.items.length;
  append(rows, others);
  if (opening && others.length) worklist.at = Math.max(0, worklist.items.findIndex(isWaiting));
}

function append(rows, others = []) {
  learn(rows);
  for (const row of rows) {
    const [listed, taken] = [itemOf(row.id), others.includes(row.id)];
    // A queue gives a pair again if its verdict was undone, or if another reviewer has given it up.
    const again = listed && isQueue() && (listed.taken || listed.done) && !unsavedIds().includes(row.id);
    if (again && listed !== current()) remove(listed);
    if (!itemOf(row.id)) worklist.items.push(new Item(row, { drawn: !taken, taken }));
    else Object.assign(listed, { drawn: true }, again && { done: null, taken });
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
