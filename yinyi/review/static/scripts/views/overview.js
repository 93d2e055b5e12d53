// The overview: progress, precision, scores, and what the last run added.

import { call } from "../server/api.js";
import { button, byId, el, fill } from "../parts/dom.js";
import { setFilter } from "../review/filter_bar.js";
import { histogram } from "./histogram.js";
import { settled } from "../server/outbox.js";
import { MEANINGS, counted, number, pairLabel, percent, runName } from "../parts/wording.js";
import { review } from "../review/worklist.js";

const ORDER = ["verified", "rejected", "mined", "doubtful", "suggested"];

export async function drawOverview() {
  const view = byId("overview");
  if (!view.children.length) fill(view, el("p.hint", "Counting…"));
  try {
    await settled();
    const overview = await call("overview");
    const scores = panel(
      ".wide",
      ["Scores", el("small", "square-root scale; a bar opens its pairs")],
      histogram(overview.histogram, ORDER, setFilter),
    );
    fill(view, progress(overview.statuses), precision(overview.precision), scores, lastRun(overview.last_run));
  } catch (error) {
    fill(view, el("p.problem", error.message));
  }
}

const panel = (kind, title, ...parts) => el(`section.panel${kind}`, el("h2", title), parts);

function progress(statuses) {
  const total = ORDER.reduce((sum, status) => sum + statuses[status], 0);
  const judged = statuses.verified + statuses.rejected;
  if (!total)
    return panel(".progress", "Progress", el("p.hint", "The lexicon is empty. yinyi run or yinyi mine fills it."));
  const bar = ORDER.map((status) => el(`i.${status}`, { style: { flexGrow: statuses[status] } }));
  const line = (status) =>
    button(
      `.${status}`,
      () => setFilter({ status }),
      el("i"),
      el("b", number(statuses[status])),
      status,
      el("small", MEANINGS[status]),
    );
  const headline = el(
    "p.headline",
    el("b", percent(judged / total)),
    ` ${number(judged)} of ${counted(total, "pair")} judged`,
  );
  return panel(".progress", "Progress", headline, el("div.bar", bar), el("div.legend", ORDER.map(line)));
}

function precision(sample) {
  const start = button(
    ".primary",
    () => setFilter({ order: "sample" }),
    sample ? "Enlarge the sample" : "Review a sample",
  );
  const method = "The share of the pairs that the miner accepts which are right as mined, from a random sample.";
  if (!sample)
    return panel(".precision", "Precision", el("p.hint", method, " 100 verdicts give it to within 10 points."), start);
  const { right, judged, waiting, low, high } = sample;
  const range = el("i", { style: { left: percent(low), width: percent(high - low) } });
  const gaps =
    waiting > 0 && ` ${counted(waiting, "more pair")} of the sample, skipped or mined since, still to judge.`;
  return panel(
    ".precision",
    "Precision",
    el("p.headline", el("b", percent(right / judged)), ` 95% interval: ${percent(low)} to ${percent(high)}`),
    el("div.bar.interval", range, el("b", { style: { left: percent(right / judged) } })),
    el("p", `${number(right)} right of ${number(judged)} judged.`, gaps),
    el("p.hint", method, " A corrected pair counts as wrong, and bulk verdicts do not count."),
    start,
  );
}

function lastRun(last) {
  if (!last) return null;
  const { run, entry_count, variant_count } = last;
  const chip = (row) => button("", () => review(row), pairLabel(row));
  const chips = (title, rows) => rows.length > 0 && [el("h3", title), el("div.chips", rows.map(chip))];
  return panel(
    ".wide.last-run",
    "Last run",
    el(
      "p.headline",
      el("b", number(entry_count)),
      ` added by ${runName(run)}`,
      run.state !== "finished" && ` (${run.state})`,
    ),
    chips("The most frequent", last.entries),
    chips(`${counted(variant_count, "new spelling")} of known names`, last.variants),
    entry_count > 0 && button("", () => setFilter({ run: String(run.id) }), "Review this run"),
  );
}
