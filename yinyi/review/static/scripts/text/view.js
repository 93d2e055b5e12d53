// Drawing the Text view: a form for the text, and then the text with its names and flags marked in place.

import { button, byId, el, optionsOf, redraw } from "../parts/dom.js";
import { badge, counted } from "../parts/wording.js";
import { cards, outdateLookups } from "../server/cards.js";
import { outbox } from "../server/outbox.js";
import { address, showing } from "../views/address.js";
import { downloadCorrected, downloadGlossary, offerGlossaries, openFile } from "./files.js";
import { drawFinding, hanTag } from "./finding.js";
import { change, editText, isCorrected, readStory, selected, story } from "./story.js";

const REGIONS = { "": "Any region", cn: "Mainland", tw: "Taiwan", hk: "Hong Kong" };

const form = byId("text-form");
let drawnFrom = [];
let shownKey = null;

export function startText(glossaries) {
  offerGlossaries(glossaries);
  story.addEventListener("change", draw);
  cards.addEventListener("change", () => showing("text") && story.findings && drawFinding());
  outbox.addEventListener("saved", () => showing("text") && story.findings && readAgain());
  address.addEventListener("text", readAgain);
  form.addEventListener("input", takeForm);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    readStory();
  });
  addEventListener("paste", takePasted);
  byId("text").addEventListener(
    "dragover",
    (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
  );
  byId("text").addEventListener("drop", takeDropped);
}

function readAgain() {
  outdateLookups();
  readStory();
}

function takeForm({ target, inputType }) {
  const isNew = target.name === "text" && !story.text.trim();
  change({ [target.name]: target.value, failure: null, ...(isNew && { name: "text.txt", overruled: [] }) });
  if (isNew && inputType === "insertFromPaste") readStory();
}

/** Outside a field, what is pasted is a new text. */
function takePasted({ target, clipboardData }) {
  const text = clipboardData.getData("text").replaceAll("\r\n", "\n");
  if (!showing("text") || target.closest("dialog, textarea") || !text.trim()) return;
  change({ text, source: "", name: "text.txt", overruled: [], findings: null });
  readStory();
}

function takeDropped(event) {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  openFile(file, event.target.name === "source" ? "source" : "text");
}

function draw() {
  const { findings, reading, failure, region, overruled } = story;
  const wasEditing = !form.hidden;
  form.hidden = Boolean(findings);
  byId("marked").hidden = byId("findings").hidden = !findings;
  redraw(
    "text-tools",
    [findings?.length, Boolean(reading), failure, region, overruled, findings?.map((each) => each.reason)],
    tools,
  );
  if (!findings) {
    for (const field of form.querySelectorAll("textarea")) {
      if (field.value !== story[field.name]) field.value = story[field.name];
    }
    if (!wasEditing) form.elements.text.focus();
    return;
  }
  if (wasEditing) document.activeElement.blur();
  if (drawnFrom[0] !== findings || drawnFrom[1] !== overruled) drawMarks();
  drawnFrom = [findings, overruled];
  drawSelection();
  drawFinding();
}

function tools() {
  const { findings, reading, failure } = story;
  const region = el("select", { onchange: ({ target }) => setRegion(target.value || null) }, optionsOf(REGIONS));
  region.value = story.region ?? "";
  const picker = el("input", { type: "file", hidden: true, onchange: () => openFile(picker.files[0]) });
  const flags = findings?.filter((each) => each.reason).length;
  const summary = findings && `${counted(findings.length - flags, "name")}, ${counted(flags, "flag")}`;
  const keyed = (key, label, run) => button("", run, el("kbd", key), label);
  return [
    el("label", "Readers in", region),
    [picker, button("", () => picker.click(), "Open a file…")],
    findings && keyed("E", "Edit", editText),
    el(failure ? "span.problem" : "span.hint", { role: "status" }, failure ?? (reading ? "Reading…" : summary)),
    findings && [keyed("G", "Glossary", downloadGlossary), keyed("F", "Corrected text", downloadCorrected)],
  ];
}

function setRegion(region) {
  change({ region });
  if (story.findings) readStory();
}

const tone = (finding) => (finding.reason ? "flagged" : finding.source);

function drawMarks() {
  const pick = ({ key }) => ({ "data-key": key, onclick: () => change({ selected: key }) });
  const glossed = new Set();
  const mark = ({ text, finding, replacement }) => {
    if (!finding) return text;
    // A name's rendering stands beside its first mention.
    const isFirst = !finding.reason && !glossed.has(finding) && glossed.add(finding);
    const gloss = text ? isFirst && renderingOf(finding) : `missing: ${renderingOf(finding) || finding.latin}`;
    const shown = isCorrected(finding)
      ? [el("del", text), el("ins", replacement)]
      : [text, gloss && el("small", gloss)];
    return el(`mark.${tone(finding)}`, pick(finding), shown);
  };
  byId("marked").lang = hanTag();
  const text = new DocumentFragment();
  for (const piece of story.pieces) text.append(mark(piece));
  byId("marked").replaceChildren(text);
  const line = (finding) => {
    const own = finding.written || finding[finding.side ?? "latin"];
    const label = el("span.pair", { lang: hanTag() }, own, el("span.hint", " → ", renderingOf(finding) || "?"));
    return el("li", pick(finding), label, badge(tone(finding)));
  };
  byId("finding-list").replaceChildren(...story.findings.map(line));
}

const renderingOf = (finding) => (finding.side === "native" ? finding.latin : finding.native);

function drawSelection() {
  const key = selected()?.key;
  for (const list of [byId("marked"), byId("finding-list")]) {
    const marks = [...list.children];
    for (const each of marks) each.ariaCurrent = each.dataset.key === key ? "true" : null;
    const inView = ({ top, bottom }, frame = list.getBoundingClientRect()) =>
      top >= frame.top && bottom <= frame.bottom;
    const current = marks.filter((each) => each.ariaCurrent);
    if (key !== shownKey && !current.some((each) => inView(each.getBoundingClientRect())))
      current[0]?.scrollIntoView({ block: "nearest" });
  }
  shownKey = key;
}
