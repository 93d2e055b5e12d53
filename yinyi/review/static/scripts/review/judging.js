// Verdicts and their undoing. The list shows each at once, and takes the server's word when it is saved.

import { session } from "../server/api.js";
import { cardOf, outdate } from "../server/cards.js";
import { dropDraft, isCorrected, shownPair } from "./draft.js";
import { notify, warn } from "../parts/notices.js";
import { outbox, save } from "../server/outbox.js";
import { inTab } from "../parts/storage.js";
import { counted, pairText } from "../parts/wording.js";
import * as list from "./worklist.js";

const UNDOABLE = 200;

/** This tab's actions, the latest last, each with its items as they were before. */
let undoable = [];
const undoSlot = () => `undo ${session.database}`;

export function startJudging() {
  undoable = inTab.get(undoSlot(), []);
  addEventListener("pagehide", () => inTab.set(undoSlot(), undoable));
  outbox.addEventListener("saved", ({ detail }) => takeOutcome(detail.action, detail.outcome));
  outbox.addEventListener("refused", ({ detail }) => takeBack(detail.action));
}

export function accept(family = []) {
  if (isCorrected()) return correct(shownPair());
  decide("verified", "Accept", family);
}

export const reject = (family = []) => decide("rejected", "Reject", family);

/** The rest of the name on the screen, as far as it has no verdict yet. */
export function openFamily() {
  const family = cardOf(list.current().row).value?.family ?? [];
  return family.map((row) => list.itemOf(row.id)?.row ?? row).filter((row) => !isJudged(row));
}

const isJudged = (row) => ["verified", "rejected"].includes(row.status);

export function skip() {
  act({ kind: "skip" }, "Skip", {}, "skipped");
  moveOn();
}

export function correct({ latin, native }) {
  act({ kind: "edit", latin, native }, `Correct to ${native} ${latin}:`, { status: "rejected" }, "corrected");
  moveOn();
}

/** Marking a spelling accepts it, and leaves it on the screen. The same mark again takes it off. */
export function mark(usage, person = null, held = list.current().row.usage) {
  if (isCorrected()) return warn("Accept the correction first; ↑ then goes back to mark it.");
  const whom = person ? ` for ${person}` : "";
  if (held === usage) return act({ kind: "usage", person }, `Unmark${whom}:`, person ? {} : { usage: null });
  const change = { status: "verified", ...(person ? {} : { usage }) };
  act({ kind: "usage", usage, person }, `Mark ${usage}${whom}:`, change, "verified");
}

/** An action on the current pair and any `details.family`, with the `change` that it makes to their rows. */
export function act(details, verb, change = {}, done = null) {
  const { row, drawn } = list.current();
  const items = [list.current(), ...(details.family ?? []).map(list.itemOf).filter(Boolean)];
  const before = items.map((item) => ({ row: item.row, drawn: item.drawn, done: item.done }));
  record({ ...details, id: row.id, sample: drawn && list.isSample() }, `${verb} ${pairText(row)}`, before);
  for (const item of items) {
    Object.assign(item, { row: { ...item.row, ...change }, touched: true, taken: false });
    if (done) list.setDone(item, done);
  }
  list.changed();
}

export function record(details, label, before = []) {
  const { key } = save(details, label);
  undoable = [...undoable.slice(1 - UNDOABLE), { key, kind: details.kind, label, before }];
}

export function undo() {
  const last = undoable.pop();
  if (!last) return notify("Nothing to undo in this tab. History can undo any earlier step.");
  const { key, kind, label, before } = last;
  const details = kind === "skip" ? { kind: "unskip" } : { kind: "undo", of: key, undoes: kind };
  save({ ...details, id: before[0]?.row.id, family: before.slice(1).map(({ row }) => row.id) }, `Undo: ${label}`);
  for (const item of list.worklist.items.filter((each) => each.madeBy === key)) list.remove(item);
  before.toReversed().forEach(restore);
  list.changed();
  notify(`Undone: ${label}`);
}

function decide(verdict, verb, family) {
  const details = { kind: "verdict", verdict, family: family.map((row) => row.id) };
  if (list.current().done !== verdict || family.length) act(details, verb, { status: verdict }, verdict);
  if (family.length) notify(`Also ${verdict}: ${family.map(pairText).join(", ")}`);
  moveOn();
}

function moveOn() {
  dropDraft();
  list.advance();
}

function restore({ row, drawn, done }) {
  list.open(row, { drawn, done: "verified" });
  list.setDone(Object.assign(list.current(), { row, touched: true }), done);
  dropDraft();
}

function takeBack({ key }) {
  for (const { row, done } of undoable.find((each) => each.key === key)?.before ?? []) {
    const item = list.itemOf(row.id);
    if (item) list.setDone(Object.assign(item, { row }), done);
  }
  undoable = undoable.filter((each) => each.key !== key);
  list.changed();
}

function takeOutcome(action, { rows, size, overruled }) {
  const sweeping = action.kind === "bulk" || action.undoes === "bulk" || action.step;
  const makes = ["add", "edit"].includes(action.kind);
  outdate(sweeping || makes ? null : rows.map((row) => row.id));
  if (action.kind === "bulk") notify(`${counted(size, "pair")} ${action.verdict}. U undoes it.`);
  if (sweeping) return list.worklist.filter && list.load();
  for (const row of rows) {
    const item = list.itemOf(row.id);
    if (item && !list.unsavedIds().includes(row.id)) item.row = row;
  }
  if (makes && undoable.some((each) => each.key === action.key)) showMade(action, rows[0]);
  if (action.kind === "undo") reopen(rows);
  if (overruled && (overruled !== action.reviewer || makes)) {
    const theirs = rows[0].status === "rejected" ? "accepted" : "rejected";
    warn(`${overruled} had ${theirs} ${pairText(rows[0])}. Your verdict replaces that; U undoes it.`);
  }
  list.changed();
}

/** Lists the pair that an edit or an addition made, just behind the reviewer. It needs no second verdict. */
function showMade(action, row) {
  const { items, at } = list.worklist;
  const listed = list.itemOf(row.id);
  const place = list.itemOf(action.id) ? items.indexOf(list.itemOf(action.id)) + 1 : at;
  list.setDone(listed ?? list.include(row, { madeBy: action.key }, place), "verified");
  notify(`${action.kind === "add" ? "Added" : "Corrected to"} ${pairText(row)}`);
}

/** An undone edit may give a listed pair back to the queue. */
function reopen(rows) {
  for (const row of rows) {
    const item = list.itemOf(row.id);
    if (item?.done === "verified" && !isJudged(row) && !list.unsavedIds().includes(row.id)) list.setDone(item, null);
  }
}
