// Drawing the list of pairs.

import { byId, el, fill } from "../parts/dom.js";
import { counted, number, pairLabel } from "../parts/wording.js";
import { isJudged } from "../server/rows.js";
import { current, extend, isQueue, isSample, select, worklist } from "./worklist.js";

const SIGNS = { verified: "✓", rejected: "✕", skipped: "→", corrected: "✎", taken: "◦" };

const NEAR_THE_END = 100;

const drawn = new WeakMap();
let scrolledTo = null;

export function startList() {
  const list = byId("list");
  const left = () =>
    list.scrollHeight - list.scrollTop - list.clientHeight + list.scrollWidth - list.scrollLeft - list.clientWidth;
  for (const name of ["scroll", "wheel"])
    list.addEventListener(name, () => left() < NEAR_THE_END && extend(), { passive: true });
  worklist.addEventListener("change", drawList);
}

function drawList() {
  drawTotal();
  const lines = worklist.items.map(lineOf);
  arrange(byId("list"), lines);
  lines.forEach((line, at) => (line.ariaCurrent = at === worklist.at ? "true" : null));
  if (scrolledTo !== current()) lines[worklist.at]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  scrolledTo = current();
}

function drawTotal() {
  const { total, cleared, failure } = worklist;
  const left = () => (isSample() ? `Sampling from ${number(total)}` : `${number(total)} to review`);
  fill(byId("total"), total === null ? (failure ? "" : "…") : isQueue() ? left() : counted(total, "pair"));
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
  const { row, done, taken } = item;
  const corrected = done === "corrected" && row.status === "rejected";
  const state = corrected || done === "skipped" ? done : taken && !isJudged(row) ? "taken" : row.status;
  const shown = [state, row.usage, row.latin, row.native, row.count, row.score].join();
  if (drawn.get(item)?.shown === shown) return drawn.get(item).line;
  const sign = { preferred: "★", deprecated: "↓" }[state === "verified" && row.usage] ?? SIGNS[state];
  const line = el(
    `li.${state}`,
    { title: state === "taken" ? "With another reviewer" : state, onclick: () => select(worklist.items.indexOf(item)) },
    el("span.sign", sign ?? "•"),
    pairLabel(row),
    el("span.figure", { title: "Passages" }, row.count > 1 && `×${number(row.count)}`),
    el("span.figure", { title: "Score" }, row.count > 0 && row.score.toFixed(2)),
  );
  drawn.set(item, { shown, line });
  return line;
}
