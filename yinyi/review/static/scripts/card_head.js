// The top of a card: the pair, its sounds, and its figures.

import { el } from "./dom.js";
import { badge, capitalised, counted, pairText } from "./wording.js";

const SCHEMES = {
  hanyu: "Hanyu Pinyin",
  tongyong: "Tongyong Pinyin",
  "wade-giles": "Wade-Giles",
  yale: "Yale",
  mps2: "MPS II",
  postal: "postal spelling",
  mixed: "mixed schemes",
};

export function cardHead({ row, done, taken }, pair, card, sounds) {
  const corrected = pair.latin !== row.latin || pair.native !== row.native;
  const pinyin = pair.native === row.native ? card?.pinyin : sounds.value?.pinyin;
  const native = el("bdi.native", { lang: row.lang }, withPinyin(pair, pinyin));
  const badges = el("div.badges", badge(row.status), badge(row.usage), done === "skipped" && badge(done));
  return [
    el("div.title", el("h2", native, " ", el("bdi.latin", pair.latin)), badges),
    el("div.summary", alignment(sounds, row.lang), facts(row, sounds.value)),
    row.note && el("p.note", row.note),
    taken && el("p.callout", "Another reviewer has taken this pair meanwhile. ↓ moves on."),
    (corrected || pair.side === "latin") && correction(row, corrected, pair.side),
  ];
}

function withPinyin({ native, language }, pinyin) {
  if (language !== "zh") return native;
  return [...native].map((character, at) => {
    const syllable = pinyin?.[at] === character ? "" : (pinyin?.[at] ?? "");
    return el("ruby", character, el("rt", { lang: "zh-Latn-pinyin" }, syllable.replace("v", "ü") || "\u00a0"));
  });
}

function alignment({ value, failure }, lang) {
  const unit = ([letters, characters]) =>
    el(letters && characters ? "li" : "li.unpaired", el("b", { lang }, characters || "–"), el("span", letters || "–"));
  if (value?.units.length) return el("ol.alignment", { "aria-label": "Alignment by syllable" }, value.units.map(unit));
  return el("p.alignment.hint", failure ?? (value ? "The sounds do not line up." : "Lining up the sounds…"));
}

function facts(row, sounds) {
  const fact = (name, ...value) => el("div", el("dt", name), el("dd", value));
  if (!row.count) return el("dl.facts", fact("Evidence", "None: it was added or imported"));
  const scheme = row.origin === "mandarin" && sounds?.scheme;
  const dates = [...new Set([row.first_seen, row.last_seen])].join(" – ");
  return el(
    "dl.facts",
    fact("Score", row.score.toFixed(2)),
    fact("Origin", capitalised(row.origin), scheme && `, ${SCHEMES[scheme] ?? scheme}`),
    fact("Evidence", `${counted(row.count, "passage")}, ${counted(row.sites, "site")}`),
    row.regions.length > 0 && fact("Regions", row.regions.map(([code, count]) => `${code.toUpperCase()} ${count}`).join(", ")),
    row.first_seen && fact("Seen", dates),
  );
}

function correction(row, corrected, side) {
  const moving = side === "latin" && ["The arrows move the Latin side; ", el("kbd", "X"), " switches back. "];
  const keys = [el("kbd", "A"), " accepts the correction, ", el("kbd", "Esc"), " drops it."];
  return el("p.callout.draft", moving, corrected && [`Was ${pairText(row)}. `, keys]);
}
