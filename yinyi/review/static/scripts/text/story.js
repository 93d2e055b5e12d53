// The text in the Text view, and what the server finds in it.
//
// A choice of spelling is a verdict like any other. Once it is saved the text is read again, so that the marks, the
// glossary and the corrected text all follow from the lexicon.

import { inBrowser, inTab } from "../parts/storage.js";
import { call } from "../server/api.js";
import { settled } from "../server/outbox.js";
import { showing } from "../views/address.js";

const LATIN = /^[\p{Script=Latin}\P{L}]+$/u;

/**
 * Announces `change`. `findings` is null while the text is being edited. A finding is a name, or a doubtful spelling
 * with its `reason`, with the `spans` at which it stands.
 */
export const story = Object.assign(new EventTarget(), {
  ...{ text: "", source: "", name: "text.txt", overruled: [], ...inTab.get("story") },
  region: inBrowser.get("region"),
  findings: null,
  pieces: [],
  selected: null,
  reading: null,
  failure: null,
});

export const isMarked = () => showing("text") && story.findings !== null;
export const selected = () => story.findings?.find(({ key }) => key === story.selected) ?? story.findings?.[0];

/** The interface for programs refuses a field that it does not know, such as the reviewer. */
export const question = (fields) => ({ ...fields, region: story.region, reviewer: undefined });

export function change(values) {
  const { text, source, name, overruled, region } = Object.assign(story, values);
  if (["text", "source", "overruled"].some((key) => key in values))
    inTab.set("story", { text, source, name, overruled });
  if ("region" in values) inBrowser.set("region", region);
  story.dispatchEvent(new Event("change"));
}

export const editText = () => change({ findings: null, reading: null });

export async function readStory() {
  if (!story.text.trim()) return editText();
  const reading = Symbol();
  change({ reading, failure: null });
  await settled();
  const { text, source } = story;
  const ask = (name, fields) => call(name, question({ ...fields, markup: story.name }), { patient: true });
  const answers = Promise.all([ask("names", { text }), ask("check", { text, source: source.trim() ? source : null })]);
  const outcome = await answers.then(
    ([names, flags]) => marked(text, findingsOf(names, flags)),
    (error) => ({ failure: error.message }),
  );
  if (story.reading !== reading) return;
  const was = selected();
  change({ ...outcome, reading: null, selected: outcome.findings ? successor(was, outcome.findings)?.key : null });
}

export function step(by) {
  const { findings } = story;
  const next = findings[findings.indexOf(selected()) + by];
  if (next) change({ selected: next.key });
}

/** A flag that is sure of its correction is corrected, and any other left as it is, until the reviewer says otherwise. */
export const isCorrected = (finding) => Boolean(finding?.fixable) !== story.overruled.includes(finding?.key);

export const mayBeCorrected = (finding) => Boolean(finding?.spans[0][2]);

export function toggleCorrection() {
  if (!mayBeCorrected(selected())) return;
  const { key } = selected();
  const others = story.overruled.filter((each) => each !== key);
  change({ overruled: story.overruled.includes(key) ? others : [...others, key] });
}

/** The text cut into `pieces`, of which the marked ones have a `finding`. A flag hides a name that it overlaps. */
function marked(text, findings) {
  const characters = [...text];
  const taken = new Uint8Array(characters.length);
  const marks = findings
    .flatMap((finding) => finding.spans.map(([start, end, replacement]) => ({ start, end, replacement, finding })))
    .sort((one, other) => Boolean(other.finding.reason) - Boolean(one.finding.reason))
    .filter(({ start, end }) => !taken.subarray(start, end).includes(1) && taken.fill(1, start, end))
    .sort((one, other) => one.start - other.start || one.end - other.end);
  const between = (start, end) => characters.slice(start, end).join("");
  const pieces = [];
  let reached = 0;
  for (const { start, end, ...mark } of marks) {
    pieces.push({ text: between(reached, start) }, { text: between(start, end), ...mark });
    reached = Math.max(reached, end);
  }
  pieces.push({ text: between(reached) });
  return { pieces, findings: [...new Set(marks.map(({ finding }) => finding))] };
}

function findingsOf(names, flags) {
  const found = new Map(names.map((name) => [`name ${name.spans[0]}`, name]));
  for (const { start, end, found: written, preferred, name, reason, fixable, replacement } of flags) {
    const key = JSON.stringify([written, preferred, name, reason]);
    const pair = LATIN.test(written || preferred)
      ? { latin: preferred, native: name, side: "native" }
      : { latin: name, native: preferred };
    const flag = { ...pair, written, reason, fixable, spans: [] };
    if (!found.has(key)) found.set(key, flag);
    found.get(key).spans.push([start, end, replacement]);
  }
  return [...found].map(([key, finding]) => ({ ...finding, key }));
}

/** A flag that a choice has settled is gone, and the selection stays at its place in the text. */
function successor(was, findings) {
  if (!was) return findings.find((each) => each.reason);
  const [[place]] = was.spans;
  const covers = (finding) => finding.spans.some(([start, end]) => start <= place && place < end);
  return findings.find(({ key }) => key === was.key) ?? findings.find(covers);
}
