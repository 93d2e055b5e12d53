// What surrounds a pair: its variants, the whole names that it stood beside, its links and its history.

import { cardOf } from "../server/cards.js";
import { button, el } from "../parts/dom.js";
import { usesChart } from "./uses_chart.js";
import { accept } from "../review/judging.js";
import { unlink } from "../review/link_form.js";
import { badge, counted, eventLabel, number, pairLabel, markOrStatus, time } from "../parts/wording.js";
import { current, open } from "../review/worklist.js";

const twins = (card) => card.family.filter(({ id }) => card.twins.includes(id));
const kin = (card) => card.family.filter(({ id }) => !card.twins.includes(id));
const numbered = (card) => [...twins(card), ...kin(card), ...card.natives, ...card.latins, ...card.linked].slice(0, 9);

export function openVariant(digit) {
  const card = cardOf(current().row).value;
  const row = card && numbered(card)[digit - 1];
  if (row) open(row);
}

export function relatives(card) {
  const { row } = card;
  const variant = (other, extra) => {
    const digit = numbered(card).indexOf(other) + 1;
    const label = [digit > 0 && el("kbd", digit), pairLabel(other), evidence(other.count, other.regions, other.uses)];
    const opener = button(".variant", () => open(other), label, badge(markOrStatus(other)));
    return el("li", opener, extra);
  };
  const variants = (rows) => rows.map((other) => variant(other));
  const unlinker = (other) => button(".small", () => unlink(other), "Unlink");
  const linked = (other) => variant(other, unlinker(other));
  const bearers = card.bearers.filter((each) => each.usage || each.name !== row.latin || card.bearers.length > 1);
  return el(
    "div.relatives",
    section("Accepted with this pair", variants(twins(card))),
    section(familyTitle(), variants(kin(card))),
    section(`Other spellings of ${row.latin}`, variants(card.natives)),
    section(["Other names written ", el("bdi", { lang: row.lang }, row.native)], variants(card.latins)),
    usesChart(card.uses, row.uses),
    section("Same referent", card.linked.map(linked)),
    section("Stood beside", bearers.map(bearer)),
    section("History", card.history.map(event)),
  );
}

const familyTitle = () => [
  "From the same name",
  button(".plain.aside", () => accept(true), el("kbd", "Shift A"), "Accept all"),
];

const section = (title, lines) => lines.length > 0 && el("section", el("h3", title), el("ul", lines));

function evidence(count, regions = [], uses = 0) {
  const where = regions.slice(0, 2).map(([code]) => code.toUpperCase());
  const figures = [...where, count > 0 && `×${number(count)}`, uses > 0 && `· ${counted(uses, "use")}`];
  return el("span.figure", figures.filter(Boolean).join(" "));
}

const bearer = ({ name, count, usage }) => el("li.bearer", el("bdi", name), evidence(count), badge(usage));

function event(each) {
  const what = el(each.undone_by ? "s" : "span", el("b", each.reviewer), " ", eventLabel(each));
  return el("li.event", what, el("time", time(each.at), each.undone_by && `, undone by ${each.undone_by}`));
}
