// Every command, with its keys. The keyboard, the toolbar and the help are all made from this table.

import { openVariant } from "../card/relatives.js";
import { ask } from "../parts/dialog.js";
import { button, byId, el, fill } from "../parts/dom.js";
import { downloadExport } from "./download_form.js";
import { dropDraft, isCorrected, moveEdge, shownPair, switchSide } from "./draft.js";
import { clearSearch, focusSearch } from "./filter_bar.js";
import { addPair, classify, editNote, editPair, judgeInBulk, markForPerson } from "./forms.js";
import { accept, mark, reject, skip, undo } from "./judging.js";
import { linkPair } from "./link_form.js";
import { downloadCorrected, downloadGlossary } from "../text/files.js";
import { chooseByDigit, typeSpelling } from "../text/finding.js";
import { editText, isMarked, step, toggleCorrection } from "../text/story.js";
import { show, showing } from "../views/address.js";
import { current, select, worklist } from "./worklist.js";

const DOUBLE_CLICK = 400;

const always = () => true;
const reviewing = () => showing("review");
const onPair = () => reviewing() && Boolean(current());

const command = (keys, help, run, details) => ({ keys, help, run, available: onPair, ...details });
const verdict = (keys, help, run, details) => command(keys, help, run, { movesOn: true, ...details });
const inText = (keys, help, run, details) => command(keys, help, run, { available: isMarked, ...details });
const arrow = (keys, help, run) => command(keys, help, run, { repeats: true });
const way = (key) => (key.endsWith("Left") ? -1 : 1);
const toggle = (view) => () => show(showing(view) ? "review" : view);

const SECTIONS = {
  Judge: [
    verdict(["a", "Enter"], "Accept, with any correction", () => accept(), { label: "Accept", kind: ".accept" }),
    verdict(["r"], "Reject", () => reject(), { label: "Reject", kind: ".reject" }),
    verdict(["Shift+a"], "Accept a whole name and its words", () => accept(true), { label: "Accept name" }),
    verdict(["Shift+r"], "Reject a whole name and its words", () => reject(true), { label: "Reject name" }),
    verdict(["s"], "Skip", skip, { label: "Skip" }),
    command(["u", "Ctrl+z"], "Undo", () => undo(), { label: "Undo", available: reviewing }),
    command(["b"], "One verdict on the whole filter", judgeInBulk, { label: "Bulk", available: reviewing }),
  ],
  Correct: [
    arrow(["ArrowLeft", "ArrowRight"], "Move the start of the name", (key) => moveEdge(0, way(key))),
    arrow(["Shift+ArrowLeft", "Shift+ArrowRight"], "Move its end", (key) => moveEdge(1, way(key))),
    command(["x"], "Switch to the Latin side, by words", switchSide, { label: "Other side" }),
    command(["e"], "Edit either side", editPair, { label: "Edit" }),
    command(["m"], "Add a missing pair", addPair, { label: "Add", available: reviewing }),
  ],
  Describe: [
    command(["p"], "Preferred spelling of this name", () => mark("preferred"), { label: "Prefer" }),
    command(["d"], "Deprecated spelling", () => mark("deprecated"), { label: "Deprecate" }),
    command(["Shift+p"], "Preferred for one person", () => markForPerson("preferred"), { label: "Prefer for…" }),
    command(["Shift+d"], "Deprecated for one person", () => markForPerson("deprecated"), { label: "Deprecate for…" }),
    command(["c"], "Correct the type or the kind", classify, { label: "Type" }),
    command(["n"], "Note", editNote, { label: "Note" }),
    command(["l"], "Link two names of one referent", linkPair, { label: "Link" }),
  ],
  "In a text": [
    inText(["ArrowDown", "j"], "Next name or flag", () => step(1), { repeats: true }),
    inText(["ArrowUp", "k"], "Previous name or flag", () => step(-1), { repeats: true }),
    inText([..."123456789"], "Choose a spelling, which makes it preferred", chooseByDigit, { shown: ["1", "…", "9"] }),
    inText(["m"], "Type another spelling", typeSpelling),
    inText(["s"], "Leave a flagged spelling, or correct it after all", toggleCorrection),
    inText(["u", "Ctrl+z"], "Undo", () => undo()),
    inText(["e"], "Edit the text", editText),
    inText(["g"], "Download the glossary", downloadGlossary),
    inText(["f"], "Download the corrected text", downloadCorrected),
  ],
  "Move around": [
    command(["ArrowDown", "j"], "Next pair", () => select(worklist.at + 1), { label: "Next", repeats: true }),
    command(["ArrowUp", "k"], "Previous pair", () => select(worklist.at - 1), {
      label: "Previous",
      repeats: true,
      available: reviewing,
    }),
    command([..."123456789"], "Open a variant", openVariant, { shown: ["1", "…", "9"] }),
    command(["/"], "Search", search, { available: always }),
    command(["Escape"], "Drop the correction or the search", back, { available: always }),
    command(["t"], "Text", toggle("text"), { available: always }),
    command(["o"], "Overview", toggle("overview"), { available: always }),
    command(["h"], "History", toggle("history"), { available: always }),
    command(["w"], "Download an export", downloadExport, { available: always }),
    command(["?"], "These keys", showHelp, { available: always }),
  ],
};

export const COMMANDS = Object.values(SECTIONS).flat();

function search() {
  show("review");
  focusSearch();
}

function back() {
  if (!reviewing()) show("review");
  else if (current() && (isCorrected() || shownPair().side === "latin")) dropDraft();
  else clearSearch();
}

const SIGNS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc" };

function keycap(key) {
  const parts = key.split("+").map((part) => SIGNS[part] ?? (part.length === 1 ? part.toUpperCase() : part));
  return key === "…" ? key : el("kbd", parts.join(" "));
}

export function showHelp() {
  const line = ({ keys, shown, help }) => el("div", el("dt", (shown ?? keys).map(keycap)), el("dd", help));
  const sections = Object.entries(SECTIONS).map(([title, all]) =>
    el("section", el("h3", title), el("dl", all.map(line))),
  );
  const hint = "They work with a Chinese input method switched on.";
  ask({ title: "Keys", hint, body: el("div.help", sections), buttons: {}, size: "large" });
}

let clickedAt = -Infinity;

/** The second half of a double click would judge a pair that nobody has seen. */
function isSecondClick({ detail, timeStamp }) {
  const second = detail > 1 || timeStamp - clickedAt < DOUBLE_CLICK;
  if (!second) clickedAt = timeStamp;
  return second;
}

/** Every command on a pair has a button. More unfolds the rare ones, and on a phone all but the first four. */
export function drawToolbar() {
  const commandOf = (key) => COMMANDS.find((each) => each.keys.includes(key));
  const press = (key, ...label) => {
    const { kind = "", help, run, available, movesOn } = commandOf(key);
    const onclick = (event) => available() && !(movesOn && isSecondClick(event)) && run(key);
    return Object.assign(button(kind, onclick, label), { title: help });
  };
  const named = (keys) => keys.split(" ").map((key) => press(key, keycap(key), commandOf(key).label));
  const edge = (name, shift) =>
    el(
      "span.edge",
      name,
      ["ArrowLeft", "ArrowRight"].map((key) => press(shift + key, SIGNS[key])),
    );
  const more = button(".more", () => (more.ariaExpanded = byId("toolbar").classList.toggle("unfolded")), "More");
  fill(
    byId("toolbar"),
    el("div.main", named("a r s u"), more),
    el("div.usual", edge("Start", ""), edge(["End", el("kbd", "Shift")], "Shift+"), named("e p d n l m b")),
    el("div.rare", named("Shift+a Shift+r x c Shift+p Shift+d k j")),
  );
}
