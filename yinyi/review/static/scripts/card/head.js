// The top of a card: the pair, its sounds, and its figures.

import { el } from "../parts/dom.js";
import { badge, capitalised, counted, markOrStatus, pairLabel, percent, shortened } from "../parts/wording.js";
import { isJudged } from "../server/rows.js";

const LONG_NOTE = 120;
const KINDS = { sound: "by sound", mixed: "partly by sound", meaning: "by meaning" };
const SCHEMES = {
  hanyu: "Hanyu Pinyin",
  tongyong: "Tongyong Pinyin",
  "wade-giles": "Wade-Giles",
  yale: "Yale",
  mps2: "MPS II",
  postal: "postal spelling",
  mixed: "mixed schemes",
};

export function cardHead({ row, done, taken }, pair, card, sounds, aligned) {
  const corrected = pair.latin !== row.latin || pair.native !== row.native;
  const pinyin = pair.native === row.native ? card?.pinyin : sounds.value?.pinyin;
  const native = el("bdi.native", { lang: row.lang }, withPinyin(pair, pinyin));
  const badges = el("div.badges", badge(markOrStatus(row)), done === "skipped" && badge(done));
  // The hint takes the place of the figures, so that the sentence being corrected does not move.
  const aside = corrected || pair.side === "latin" ? correction(row, corrected, pair.side) : facts(row, aligned?.value);
  return [
    el("div.title", el("h2", native, " ", el("bdi.latin", pair.latin)), badges),
    el("div.summary", aligned ? alignment(aligned, row) : unaligned(row), aside),
    row.note && note(row.note),
    taken && el("p.callout", whyTaken(row), " ↓ moves on."),
  ];
}

function note(text) {
  const short = shortened(text, LONG_NOTE);
  return short === text ? el("p.note", text) : el("details.note", el("summary", el("span", short)), text);
}

function whyTaken(row) {
  if (row.status === "absent") return "This pair is no longer mined: its pages, or the model, have changed.";
  return `Another reviewer has ${isJudged(row) ? "judged this pair meanwhile" : "this pair in their queue"}.`;
}

function withPinyin({ native, language }, pinyin) {
  if (language !== "zh") return native;
  const above = (at) => el("rt", { lang: "zh-Latn-pinyin" }, pinyin?.[at] || "\u00a0");
  return [...native].map((character, at) => el("ruby", character, above(at)));
}

function alignment({ value, failure }, { lang, language }) {
  const unit = ([letters, characters]) =>
    el(letters && characters ? "li" : "li.unpaired", el("b", { lang }, characters || "–"), el("span", letters || "–"));
  if (value?.units.length) return el("ol.alignment", { "aria-label": "Alignment by syllable" }, value.units.map(unit));
  if (language !== "zh") return el("p.alignment");
  return el(
    "p.alignment.hint",
    failure ? capitalised(failure) : value ? "The sounds do not line up." : "Lining up the sounds…",
  );
}

const unaligned = ({ kind }) => el("p.alignment.hint", kind === "meaning" && "Not rendered by sound.");

function facts(row, sounds) {
  const fact = (name, ...value) => el("div", el("dt", name), el("dd", value));
  const labels = [row.type, KINDS[row.kind]].filter(Boolean);
  const what = labels.length > 0 && fact("Type", capitalised(labels.join(", ")));
  if (!row.count)
    return el(
      "dl.facts",
      what,
      fact(
        "Evidence",
        row.uses ? `Used in ${counted(row.uses, "document")}, never glossed` : "None in the mined pages",
      ),
    );
  const scheme = row.origin === "mandarin" && sounds?.scheme;
  const reading = row.origin === sounds?.origin && sounds.reading;
  const meter = el(
    `span.meter.${row.score < 0.5 ? "doubtful" : "mined"}`,
    el("i", { style: { width: percent(row.score) } }),
  );
  const dates = [...new Set([row.first_seen, row.last_seen])].join(" – ");
  return el(
    "dl.facts",
    fact("Score", row.score.toFixed(2), meter),
    what,
    row.origin !== "unmatched" &&
      fact(
        "Origin",
        capitalised(row.origin),
        scheme && `, ${SCHEMES[scheme] ?? scheme}`,
        reading && [": ", el("i", reading)],
      ),
    fact("Evidence", `${counted(row.count, "passage")}, ${counted(row.sites, "site")}`),
    row.regions.length > 0 &&
      fact("Regions", row.regions.map(([code, count]) => `${code.toUpperCase()} ${count}`).join(", ")),
    row.first_seen && fact("Seen", dates),
  );
}

function correction(row, corrected, side) {
  const moving = side === "latin" &&
    !corrected && ["The arrows now move the Latin side. ", el("kbd", "X"), " switches back."];
  const keys = [el("kbd", "A"), " replaces it, ", el("kbd", "M"), " adds this too, ", el("kbd", "Esc"), " goes back."];
  return el("p.callout.draft", moving, corrected && ["Was ", pairLabel(row), ". ", keys]);
}
