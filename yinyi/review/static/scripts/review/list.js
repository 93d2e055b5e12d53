// Drawing the list of pairs.

import { byId, el, fill } from "../parts/dom.js";
import { counted, number, pairLabel } from "../parts/wording.js";
import { current, isQueue, isSample, select, worklist } from "./worklist.js";

const SIGNS = { verified: "✓", rejected: "✕", skipped: "→", corrected: "✎" };

const drawn = new WeakMap();
let scrolledTo = null;

export function drawList() {
  drawTotal();
  const lines = worklist.items.map(lineOf);
  arrange(byId("list"), lines);
  lines.forEach((line, at) => (line.ariaCurrent = at === worklist.at ? "true" : null));
  if (scrolledTo !== current()) lines[worklist.at]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  scrolledTo = current();
}

function drawTotal() {
  const { total, cleared } = worklist;
  const left = () => (isSample() ? `Sampling from ${number(total)}` : `${number(total)} to review`);
  fill(byId("total"), total === null ? "…" : isQueue() ? left() : counted(total, "pair"));
  fill(byId("cleared"), cleared > 0 && `${number(cleared)} done`);
  byId("progress").value = total === null ? 0 : cleared / (cleared + total || 1);
}

/** Lines that stay are not touched, so the browser lays out only the new ones. */
function arrange(list, lines) {
  const kept = new Set(lines);
  for (const line of [...list.children]) if (!kept.has(line)) line.remove();
  let next = list.firstChild;
  for (const line of lines) {
    if (line === next) next = line.nextSibling;
    else list.insertBefore(line, next);
  }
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
