// The documents that use a spelling: a bar for each month, stacked by region. A long span goes by years.

import { el } from "../parts/dom.js";
import { counted, number } from "../parts/wording.js";

const MOST_MONTHS = 60;
const MOST_YEARS = 40;

const total = (uses) => uses.reduce((sum, each) => sum + each.documents, 0);
const regionName = (region) => region.toUpperCase() || "region unknown";

export function usesChart(uses, documents) {
  if (!uses.length) return null;
  const regions = byRegion(uses).map(([region, count]) =>
    el("li", swatch(region), `${regionName(region)} ${number(count)}`),
  );
  const title = el("h3", `Used in ${counted(documents, "document")}`);
  return el("section.uses", title, overTime(uses.filter((each) => each.month)), el("ul", regions));
}

function byRegion(uses) {
  const regions = [...new Set(uses.map((each) => each.region))];
  const totals = regions.map((region) => [region, total(uses.filter((each) => each.region === region))]);
  return totals.sort((one, other) => other[1] - one[1]);
}

const swatch = (region, details = {}) => el(`i.in-${region.replace(/\W/g, "")}`, details);

function overTime(dated) {
  if (!dated.length) return null;
  const periods = periodsBetween(dated[0].month, dated.at(-1).month);
  if (periods.length < 2) return null;
  const groups = periods.map((period) => dated.filter((each) => each.month.startsWith(period)));
  const tallest = Math.max(...groups.map(total));
  const bars = groups.map((group, at) => {
    const regions = byRegion(group).sort();
    const title = `${periods[at]}: ${regions.map(([region, count]) => `${regionName(region)} ${count}`).join(", ") || 0}`;
    const layers = regions.map(([region, count]) => swatch(region, { style: { flexGrow: count } }));
    return el("span", { title, style: { height: `${(100 * total(group)) / tallest}%` } }, layers);
  });
  const ends = [periods[0], periods.at(-1)].map((period) => el("span", period));
  return [el("div.bars", { role: "img", "aria-label": "Uses over time" }, bars), el("div.axis", ends)];
}

function periodsBetween(...months) {
  const [first, last] = months.map((month) => 12 * month.slice(0, 4) + Number(month.slice(5, 7)) - 1);
  const range = (from, to) => Array.from({ length: to - from + 1 }, (_, step) => from + step);
  const year = (month) => Math.floor(month / 12);
  if (last - first >= MOST_MONTHS) return range(year(first), year(last)).slice(-MOST_YEARS).map(String);
  return range(first, last).map((month) => `${year(month)}-${String((month % 12) + 1).padStart(2, "0")}`);
}
