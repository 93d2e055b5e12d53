// Drawing the list of pairs.

import { byId, el, fill } from "./dom.js";
import { counted, number, pairLabel } from "./wording.js";
import { current, isQueue, isSample, select, worklist } from "./worklist.js";

const SIGNS = { verified: "✓", rejected: "✕", skipped: "→", corrected: "✎" };

const drawn = new WeakMap();
let scrolledTo = null;

export function drawList() {
  const { items, total } = worklist;
  const lines = items.map(lineOf);
  const list = byId("list");
  if (lines.length !== list.children.length || lines.some((line, at) => line !== list.children[at])) fill(list, lines);
  lines.forEach((line, at) => (line.ariaCurrent = at === worklist.at ? "true" : null));
  if (scrolledTo !== current()) lines[worklist.at]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  scrolledTo = current();
  const left = () => (isSample() ? `Sampling from ${counted(total, "pair")}` : `${number(total)} to review`);
  fill(byId("total"), total === null ? "…" : isQueue() ? left() : counted(total, "pair"));
}

function lineOf(item) {
  const { row, done } = item;
  const known = drawn.get(item);
  if (known?.row === row && known.done === done) return known.line;
  const state = ["skipped", "corrected"].includes(done) ? done : row.status;
  const sign = { preferred: "★", deprecated: "↓" }[state === "verified" && row.usage] ?? SIGNS[state];
  const line = el(
    `li.${state}`,
    { title: state, onclick: () => select(worklist.items.indexOf(item)) },
    el("span.sign", sign ?? "•"),
    pairLabel(row),
    el("span.figure", { title: "Passages" }, row.count > 1 && `×${number(row.count)}`),
    el("span.figure", { title: "Score" }, row.count > 0 && row.score.toFixed(2)),
  );
  drawn.set(item, { row, done, line });
  return line;
}
