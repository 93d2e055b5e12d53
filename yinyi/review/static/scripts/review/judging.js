// Verdicts and their undoing. Every one is sent, whatever the page believes of the pair, and says when it saw the pair.

import { button } from "../parts/dom.js";
import { notify, warn } from "../parts/notices.js";
import { inTab } from "../parts/storage.js";
import { counted, eventLabel, pairText } from "../parts/wording.js";
import { session } from "../server/api.js";
import { cardOf, outdate } from "../server/cards.js";
import { outbox, save } from "../server/outbox.js";
import { isJudged, realId, rowOf, unsavedIds } from "../server/rows.js";
import { dropDraft, isCorrected, shownPair } from "./draft.js";
import * as list from "./worklist.js";

const UNDOABLE = 200;
const NO_EVIDENCE = { usage: null, note: null, count: 0, uses: 0, regions: [], as_of: 0 };

/** This tab's actions, the latest last, each with its items as they were before. */
let undoable = [];
const undoSlot = () => `undo ${session.database}`;

export function startJudging() {
  undoable = inTab.get(undoSlot(), []);
  addEventListener("pagehide", () => {
    for (const each of undoable.flatMap(({ before }) => before)) each.row = { ...each.row, id: realId(each.row.id) };
    inTab.set(undoSlot(), undoable);
  });
  outbox.addEventListener("saved", ({ detail }) => takeOutcome(detail.action, detail.outcome));
  outbox.addEventListener("refused", ({ detail }) => takeBack(detail.action));
}

/** With `family`, the verdict is also on the rest of the same name, which the server finds. */
export function accept(family = false) {
  if (isCorrected()) correct(shownPair(), family);
  else decide("verified", "Accept", family);
}

export const reject = (family = false) => decide("rejected", "Reject", family);

function decide(verdict, verb, family) {
  act({ kind: "verdict", verdict, family }, verb, { status: verdict }, verdict);
  moveOn();
}

export function skip() {
  act({ kind: "skip" }, "Skip", {}, "skipped");
  moveOn();
}

/** The corrected pair is listed after the old one. It is shown if a listing has no next pair. */
export function correct({ latin, native }, family = false) {
  const { row } = list.current();
  const verb = `Correct to ${native} ${latin}:`;
  const { key } = act({ kind: "edit", latin, native, family }, verb, { status: "rejected" }, "corrected");
  const made = list.include({ ...row, id: key, latin, native, status: "verified" }, { done: "verified", madeBy: key });
  list.select(list.worklist.items.indexOf(made));
  moveOn();
}

export function add({ latin, native, language, lang }) {
  const { key } = record({ kind: "add", latin, native, language }, `Add ${native} ${latin}`);
  const row = { ...NO_EVIDENCE, id: key, latin, native, language, lang, status: "verified" };
  list.open(row, { done: "verified", madeBy: key });
  dropDraft();
}

/** Marking a spelling accepts it, and leaves it on the screen. The same mark again takes it off. */
export function mark(usage, person = null, held = list.current().row.usage) {
  if (isCorrected()) return warn("Accept the correction first; ↑ then goes back to mark it.");
  const whom = person ? ` for ${person}` : "";
  if (held === usage) return act({ kind: "usage", person }, `Unmark${whom}:`, person ? {} : { usage: null });
  const change = { status: "verified", ...(person ? {} : { usage }) };
  act({ kind: "usage", usage, person }, `Mark ${usage}${whom}:`, change, "verified");
}

/** An action on the current pair, with the `change` that its row shows until the server has answered. */
export function act(details, verb, change = {}, done = null) {
  const { row, drawn } = list.current();
  const card = cardOf(row).value;
  const isTwin = ({ id }) => details.verdict === "verified" && card.twins.includes(id);
  const family = card?.family.filter((each) => details.family || isTwin(each)) ?? [];
  const items = [
    list.current(),
    ...family.map(({ id }) => list.itemOf(id)).filter((item) => item && !isJudged(item.row)),
  ];
  const before = items.map((item) => ({ row: item.row, drawn: item.drawn, done: item.done }));
  const shows = Object.fromEntries((details.kind === "edit" ? [row] : items).map(({ id }) => [id, change]));
  const about = { id: row.id, seen: row.as_of, sample: drawn && list.isSample(), shows };
  const action = record({ ...details, ...about }, `${verb} ${pairText(row)}`, before);
  for (const item of done ? items : []) list.setDone(Object.assign(item, { taken: false }), done);
  list.changed();
  return action;
}

export function record(details, label, before = []) {
  const action = save(details, label);
  undoable = [...undoable.slice(1 - UNDOABLE), { key: action.key, kind: details.kind, label, before }];
  return action;
}

/** Undoes one of this tab's actions: the latest, unless a key is given. */
export function undo(key = undoable.at(-1)?.key) {
  const { kind, label, before } = undoable.find((each) => each.key === key) ?? {};
  if (!kind) return notify("Nothing to undo in this tab. History can undo any earlier step.");
  const shown = before.map(({ row: { id, status, usage, note } }) => [id, { status, usage, note }]);
  const details = { kind: kind === "skip" ? "unskip" : "undo", of: key, undoes: kind, undone: label };
  save({ ...details, id: before[0] && realId(before[0].row.id), shows: Object.fromEntries(shown) }, `Undo: ${label}`);
  forget(key);
  for (const { row, drawn, done } of before.toReversed()) {
    list.open(row, { drawn, done: "verified" });
    list.setDone(list.current(), done);
  }
  dropDraft();
}

function moveOn() {
  dropDraft();
  list.advance();
}

function forget(key) {
  undoable = undoable.filter((each) => each.key !== key);
  for (const item of list.worklist.items.filter((each) => each.madeBy === key)) list.remove(item);
}

function takeBack({ key }) {
  for (const { row, done } of undoable.find((each) => each.key === key)?.before ?? []) {
    if (list.itemOf(row.id)) list.setDone(list.itemOf(row.id), done);
  }
  forget(key);
  list.changed();
}

/** A plain Accept takes the pair's twins. */
const judgesFamily = ({ family, kind }) => family || kind === "verdict";

function takeOutcome(action, outcome) {
  const sweeping = [action.kind, action.undoes].includes("bulk") || outcome.size > outcome.rows.length;
  const undoing = ["undo", "unskip", "redo"].includes(action.kind);
  outdate(sweeping || undoing || outcome.made ? null : outcome.rows.map((row) => row.id));
  tell(action, outcome);
  if (outcome.made) list.mergeMade(action.key);
  if (sweeping) return list.worklist.filter && list.load();
  for (const { id } of outcome.rows) {
    const item = list.itemOf(id);
    if (!item || unsavedIds().includes(id) || (undoing && list.isSample())) continue;
    if (!isJudged(item.row) && item.done !== "skipped") list.setDone(item, null);
    else if (judgesFamily(action) && !item.done) {
      list.setDone(item, item.row.status);
      if (item === list.current() && list.isQueue()) moveOn();
    }
  }
  if (undoing) list.refresh();
  list.changed();
}

/** What the server did. A notice has an Undo of its own, since U may mean a later action by the time it is read. */
function tell(action, { rows, size, made, replaced, refusal }) {
  const undoButton = undoable.some(({ key }) => key === action.key) && button("", () => undo(action.key), "Undo");
  const others = replaced.filter((event) => event.reviewer !== action.reviewer);
  const theirs = (event) => [
    `${pairText(event.row)}: you replace what ${event.reviewer} said (`,
    eventLabel(event),
    "). ",
  ];
  if (refusal) warn(`${action.undone ?? "That step"}: ${refusal}.`);
  else if (others.length) warn([others.slice(0, 3).map(theirs), undoButton]);
  else if (action.undone) notify(`Undone: ${action.undone}`);
  else if (action.kind === "bulk") notify([`${counted(size, "pair")} ${action.verdict}. `, undoButton]);
  else if (action.preferred) notify([`${action.native} is now preferred for ${action.latin}. `, undoButton]);
  else if (made) notify(`${action.kind === "add" ? "Added" : "Corrected to"} ${pairText(rowOf(made))}`);
  else if (judgesFamily(action) && size > 1)
    notify(`Also ${action.verdict}: ${rows.slice(1).map(pairText).join(", ")}`);
}
