// The forms behind edit, add, note, a mark for one person, and the bulk verdict.

import { call } from "../server/api.js";
import { cardOf } from "../server/cards.js";
import { ask } from "../parts/dialog.js";
import { el } from "../parts/dom.js";
import { dropDraft, isCorrected, shownPair } from "./draft.js";
import { describeFilter } from "./filter_bar.js";
import { accept, act, correct, mark, record } from "./judging.js";
import { notify, warn } from "../parts/notices.js";
import { settled } from "../server/outbox.js";
import { counted, pairText } from "../parts/wording.js";
import { current, isSample, open, worklist } from "./worklist.js";

const LATIN_ONLY = /^[\p{Script=Latin}\P{L}]*$/u;

/** Asks about the current pair, and makes sure that it is still the current one when the answer comes. */
export async function askAboutPair(form) {
  const { row } = current();
  const answer = await ask(form);
  if (answer) open(row);
  return answer;
}

export async function editPair() {
  const pair = shownPair();
  const hint = "The pair as mined is rejected, and the corrected one is accepted with its evidence.";
  const answer = await askAboutPair({ title: "Edit the pair", hint, ...pairForm(pair, "Accept") });
  if (!answer) return;
  const unchanged = answer.latin === pair.latin && answer.native === pair.native;
  if (unchanged) accept();
  else correct(answer);
}

export async function addPair() {
  const { language = "zh", lang = "zh" } = current()?.row ?? {};
  // A moved boundary may show a second right pair, where the mined one is right too.
  const pair = current() && isCorrected() ? shownPair() : { lang };
  for (const text of pair.id ? [] : [worklist.filter.search, getSelection().toString().trim()]) {
    if (text) pair[LATIN_ONLY.test(text) ? "latin" : "native"] = text;
  }
  const form = pairForm(pair, "Add");
  const code = { name: "language", label: "Language", pattern: "[a-z]{2,3}", required: true, wide: false };
  form.fields.push({ ...code, value: worklist.filter.language || language, title: "A code such as zh or ko" });
  const answer = await ask({ title: "Add a missing pair", hint: "It is added as verified.", ...form });
  if (!answer) return;
  record({ ...answer, kind: "add" }, `Add ${pairText(answer)}`);
  dropDraft();
}

export async function editNote() {
  const { row } = current();
  const answer = await askAboutPair({
    title: `Note on ${pairText(row)}`,
    hint: "Enter saves; Shift+Enter starts a new line.",
    fields: [{ name: "note", label: "Note", value: row.note, lines: 3, maxlength: 10_000 }],
  });
  const note = answer?.note.trim();
  if (answer && note !== (row.note ?? "")) act({ kind: "note", note }, `Note “${note}” on`, { note });
}

export async function markForPerson(usage) {
  if (isCorrected()) return mark(usage);
  const { row } = current();
  const bearers = cardOf(row).value?.bearers ?? [];
  const likeliest = bearers.find((each) => each.name !== row.latin)?.name;
  const answer = await askAboutPair({
    title: `${row.native} is ${usage} for…`,
    hint: `For one bearer of the name ${row.latin}, not for all. Give a name that has this mark to take it off.`,
    fields: [
      { name: "person", label: "Whole name", value: likeliest, list: "bearers", required: true, maxlength: 200 },
    ],
    body: el(
      "datalist",
      { id: "bearers" },
      bearers.map((each) => el("option", { value: each.name })),
    ),
  });
  const person = answer?.person.trim();
  if (person) mark(usage, person, bearers.find((each) => each.name === person)?.usage ?? null);
}

export async function judgeInBulk() {
  if (isSample()) return notify("A sample has to be judged pair by pair.");
  // Verdicts are replaced in bulk only where the filter asks for them by name.
  const sparing = worklist.filter.status === "all";
  const filter = { ...worklist.filter, ...(sparing && { status: "unjudged" }) };
  await settled();
  const { count, as_of } = await call("count", { filter }).catch((error) => warn(error.message) ?? {});
  if (count === 0) notify(sparing ? "No pair without a verdict matches the filter." : "No pair matches the filter.");
  if (!count) return;
  const answer = await ask({
    title: `One verdict on ${counted(count, "pair")}`,
    hint: [
      `All that match the filter (${describeFilter()}), not only those listed. `,
      sparing && "Pairs that have a verdict keep it. ",
      "← and → choose a button. U undoes it as one step.",
    ],
    buttons: { verified: "Accept all", rejected: "Reject all" },
  });
  if (!answer) return;
  const label = `${answer.choice === "verified" ? "Accept" : "Reject"} ${counted(count, "pair")}`;
  record({ kind: "bulk", verdict: answer.choice, filter, as_of }, label);
  notify(`${label}…`);
}

function pairForm({ latin, native, lang, side }, verb) {
  const common = { required: true, maxlength: 200, class: "large" };
  return {
    fields: [
      { name: "native", label: "Native", value: native, lang, dir: "auto", ...common },
      { name: "latin", label: "Latin", value: latin, autofocus: side === "latin" || (native && !latin), ...common },
    ],
    buttons: { ok: verb },
    // With the server away the pair is kept unchecked, like any other unsaved change.
    check: (pair) => call("check", pair).catch((error) => (error.refused ? Promise.reject(error) : null)),
  };
}
