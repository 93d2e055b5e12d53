// The forms behind edit, add, note, kind and type, a mark for one person, and the bulk verdict.

import { call } from "../server/api.js";
import { cardOf } from "../server/cards.js";
import { ask } from "../parts/dialog.js";
import { el, fill } from "../parts/dom.js";
import { isCorrected, shownPair } from "./draft.js";
import { choicesOf, describeFilter, shownFilter } from "./filter_bar.js";
import { accept, act, add, correct, mark, record } from "./judging.js";
import { notify } from "../parts/notices.js";
import { allSaved } from "../server/outbox.js";
import { counted, pairText, shortened } from "../parts/wording.js";
import { current, isSample, open, worklist } from "./worklist.js";

/** From the first letter of a side to its last, which leaves out the brackets and the other side of 「拜登」(Biden). */
const SIDES = {
  latin: /\p{Script=Latin}(?:[\p{Script=Latin}\P{L}]*[\p{Script=Latin}\p{M}.])?/u,
  native: /[^\p{Script=Latin}\P{L}](?:\P{Script=Latin}*[^\p{Script=Latin}\P{L}])?\p{M}*/u,
};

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
  const { lang = "zh" } = current()?.row ?? {};
  // A moved boundary may show a second right pair, where the mined one is right too.
  const pair = current() && isCorrected() ? shownPair() : { lang };
  for (const text of pair.id ? [] : [worklist.filter.search ?? "", getSelection().toString()]) {
    for (const [side, pattern] of Object.entries(SIDES)) pair[side] = text.match(pattern)?.[0] ?? pair[side];
  }
  const form = pairForm(pair, "Add");
  const code = {
    name: "language",
    label: "Language",
    pattern: "[a-z]{2,3}",
    placeholder: "By its script",
    wide: false,
  };
  form.fields.push({ ...code, value: worklist.filter.language, title: "A code such as zh or ko" });
  const answer = await ask({ title: "Add a missing pair", hint: "It is added as verified.", ...form });
  if (answer) add({ ...answer, language: answer.language || null, lang });
}

export async function classify() {
  const { row } = current();
  const choice = (name, label) => ({ name, label, options: choicesOf(name), value: row[name], wide: false });
  const answer = await askAboutPair({
    title: `What is ${pairText(row)}?`,
    hint: "The kind says how it is rendered: by sound, by meaning, or some of each.",
    fields: [choice("type", "Type"), choice("kind", "Kind")],
  });
  if (!answer) return;
  const change = Object.fromEntries(
    ["kind", "type"].filter((name) => answer[name] !== row[name]).map((name) => [name, answer[name]]),
  );
  if (Object.keys(change).length)
    act({ kind: "classify", to: change }, `Call it ${Object.values(change).join(", ")}:`, change);
}

export async function editNote() {
  const { row } = current();
  const answer = await askAboutPair({
    title: `Note on ${pairText(row)}`,
    hint: "Enter saves; Shift+Enter starts a new line.",
    fields: [{ name: "note", label: "Note", value: row.note, lines: 3, maxlength: 10_000 }],
  });
  const note = answer?.note.trim();
  if (answer && note !== (row.note ?? "")) act({ kind: "note", note }, `Note “${shortened(note, 30)}” on`, { note });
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
  const shown = shownFilter();
  if (isSample()) return notify("A sample has to be judged pair by pair.");
  // Verdicts are replaced in bulk only where the filter asks for them by name.
  const unjudged = { all: "unjudged", trusted: "mined" }[shown.status];
  const filter = { ...shown, status: unjudged ?? shown.status };
  const replacing = ["verified", "rejected"].includes(filter.status);
  let counting;
  const answer = await ask({
    title: "Counting…",
    hint: [
      `All that match the filter (${describeFilter()}), not only those listed. `,
      unjudged && "Pairs that have a verdict keep it. ",
      replacing && "It replaces their verdicts, whoever gave them. ",
      "← and → choose a button. It can be undone as one step.",
    ],
    buttons: { verified: "Accept all", rejected: "Reject all" },
    async prepare(form) {
      await allSaved("Some changes are not saved yet, and the count would miss them.");
      counting = await call("count", { filter });
      fill(form.querySelector("h2"), `One verdict on ${counted(counting.count, "pair")}`);
      if (!counting.count) throw new Error(unjudged ? "Each pair that matches has a verdict." : "No pair matches.");
    },
  });
  if (!answer) return;
  const label = `${answer.choice === "verified" ? "Accept" : "Reject"} ${counted(counting.count, "pair")}`;
  record({ kind: "bulk", verdict: answer.choice, filter, as_of: counting.as_of }, label);
  notify(`${label}…`);
}

export function pairForm({ latin, native, lang, side }, verb, latinFirst = side === "latin" || (native && !latin)) {
  const common = { required: true, maxlength: 200, class: "large" };
  return {
    fields: [
      { name: "native", label: "Native", value: native, lang, dir: "auto", ...common },
      { name: "latin", label: "Latin", value: latin, autofocus: latinFirst, ...common },
    ],
    buttons: { ok: verb },
    check: checkPair,
  };
}

/** With the server away the pair is kept unchecked, like any other unsaved change. */
const checkPair = ({ latin, native, language }) =>
  call("check_pair", { latin, native, language: language || null }).catch(
    (error) => error.refused && Promise.reject(error),
  );
