// The selected name or flag: its spellings with their evidence, of which one key chooses one.

import { sentences } from "../card/sentences.js";
import { ask } from "../parts/dialog.js";
import { button, el, redraw } from "../parts/dom.js";
import { badge, capitalised, counted } from "../parts/wording.js";
import { pairForm } from "../review/forms.js";
import { record } from "../review/judging.js";
import { cardOf, lookupOf } from "../server/cards.js";
import { isCorrected, mayBeCorrected, question, selected, story, toggleCorrection } from "./story.js";

const OFFERED = 9;

export const hanTag = () => ({ cn: "zh-Hans", tw: "zh-Hant", hk: "zh-Hant-HK" })[story.region] ?? "zh";

/** The finding's own come first, so that no number changes when the look-up adds its evidence and the others. */
function choicesOf(finding) {
  const { latin, native, written, source, evidence, side, alternatives = [] } = finding;
  if (!latin) return [];
  const otherSide = side === "native" ? "latin" : "native";
  const own = [
    { latin, native, source, evidence },
    written && { latin, native, [otherSide]: written },
    ...alternatives.map(({ spelling, ...rest }) => ({ latin, native, [otherSide]: spelling, ...rest })),
  ];
  const known = (lookupOf(question({ term: latin })).value ?? []).filter(({ match }) => match === "term");
  const choices = new Map();
  for (const each of [...own, ...known].filter((each) => each?.latin && each.native)) {
    const key = `${each.latin.toLowerCase()} ${each.native}`;
    const listed = choices.get(key);
    choices.set(key, { ...each, ...(listed && { ...listed, ...each, latin: listed.latin }) });
  }
  return [...choices.values()].slice(0, OFFERED);
}

function choose({ latin, native }) {
  record({ kind: "add", latin, native, preferred: true, region: story.region }, `Prefer ${native} for ${latin}`);
}

export function chooseByDigit(digit) {
  const choice = selected() && !story.reading && choicesOf(selected())[digit - 1];
  if (choice) choose(choice);
}

export async function typeSpelling() {
  if (!selected()) return;
  const { latin, native, side } = selected();
  const form = pairForm({ latin, native, lang: hanTag() }, "Prefer", side === "native");
  const answer = await ask({ title: "Another spelling", hint: "It is added as verified and preferred.", ...form });
  if (answer) choose(answer);
}

export function drawFinding() {
  const finding = selected();
  const choices = finding ? choicesOf(finding) : [];
  const cited = choices.find((each) => each.count > 0);
  const card = cited && cardOf(cited).value;
  redraw("finding", [finding, choices, card, story.overruled, story.region], () => {
    if (!finding) return el("p.hint", "No name was found in this text.");
    const other = button(".variant", typeSpelling, el("kbd", "M"), "Another spelling…");
    const turn = isCorrected(finding) ? "Leave it as it is" : "Correct it";
    const toggle = mayBeCorrected(finding) && button(".variant", toggleCorrection, el("kbd", "S"), turn);
    const lines = [...choices.map(line(finding)), other, toggle].filter(Boolean).map((each) => el("li", each));
    const evidence = card && sentences({ ...card, sentences: card.sentences.slice(0, 2) }, card.row);
    return [heading(finding), el("ul", lines), evidence];
  });
}

function heading({ latin, native, written, side, type, count, reason }) {
  const title = el("h2", { lang: hanTag() }, written || (side === "native" ? native : latin));
  const about = reason
    ? capitalised(reason)
    : [type && capitalised(type), counted(count, "mention")].filter(Boolean).join(", ");
  return [title, el(reason ? "p.problem" : "p.hint", about)];
}

const line = (finding) => (choice, place) => {
  const { latin, native, source, usage, count, uses, region, listed_by = [], note, evidence } = choice;
  const sides = [
    finding.side === "native" && native === finding.native ? null : el("bdi.native", { lang: hanTag() }, native),
    finding.side === "latin" ? null : el("bdi.latin", latin),
  ];
  const seen = uses > 0 ? `used in ${counted(uses, "document")}` : count > 0 && `in ${counted(count, "passage")}`;
  const used = [seen, region?.toUpperCase(), listed_by.join(", ")];
  const facts = [...(evidence ? [evidence] : used), note];
  const label = el("span.pair", sides[0], " ", sides[1], el("small", facts.filter(Boolean).join(" · ")));
  return button(".variant", () => choose(choice), el("kbd", place + 1), label, badge(usage ?? source));
};
