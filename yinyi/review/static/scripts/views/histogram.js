// The histogram of scores, each bar stacked by status. A click on a bar lists its pairs.
// Most scores are near 1, so heights go by the square root: the other bars would be too flat to see.

import { el } from "../parts/dom.js";
import { counted, number } from "../parts/wording.js";

export function histogram(bins, statuses, review) {
  const totals = bins.map((bin) => Object.values(bin).reduce((sum, count) => sum + count, 0));
  const tallest = Math.max(1, ...totals);
  const bars = bins.map((bin, at) => {
    const [low, high] = [at, at + 1].map((edge) => edge / bins.length);
    const present = statuses.filter((status) => bin[status]);
    const detail = present.map((status) => `${number(bin[status])} ${status}`).join(", ");
    const title = `${low.toFixed(2)} to ${high.toFixed(2)}: ${detail || counted(0, "pair")}`;
    // Scores have four decimals, and one that is on an edge belongs to the bar above.
    const filter = {
      status: "all",
      min_score: String(low),
      max_score: String(high < 1 ? (high - 1e-4).toFixed(4) : 1),
    };
    const layers = present.map((status) => el(`i.${status}`, { style: { flexGrow: bin[status] } }));
    const stack = el("span", { style: { height: `${88 * Math.sqrt(totals[at] / tallest)}%` } }, layers);
    const figure = el("small", totals[at] > 0 && totals[at].toLocaleString("en", { notation: "compact" }));
    return el("button", { type: "button", title, "aria-label": title, onclick: () => review(filter) }, figure, stack);
  });
  const ticks = ["0", "0.25", "0.5", "0.75", "1"].map((tick) => el("span", tick));
  return [el("div.histogram", bars), el("div.axis", ticks)];
}
