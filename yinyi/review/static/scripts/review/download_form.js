// Downloading an export, with the options of `yinyi export`.

import { post } from "../server/api.js";
import { ask } from "../parts/dialog.js";
import { el } from "../parts/dom.js";
import { choicesOf } from "./filter_bar.js";
import { notify } from "../parts/notices.js";
import { outbox, settled } from "../server/outbox.js";
import { inBrowser } from "../parts/storage.js";
import { counted } from "../parts/wording.js";

const STATUSES = {
  "verified,mined": "Verified and mined",
  verified: "Verified only",
  "mined,doubtful,suggested": "Still to review",
  rejected: "Rejected",
  "verified,mined,doubtful,suggested,rejected": "All",
};
const NAMES = { both: "Whole names and single words", whole: "Whole names", words: "Single words" };
const FLAGS = {
  reverse: "From the native side to the Latin one",
  evidence: "With each entry's best sentence (tables)",
  expand: "In both scripts and every scheme (synonyms and word lists)",
};

let formats = [];

export function offerFormats(offered) {
  formats = offered;
}

export function downloadExport() {
  const half = (name, label, details) => ({ name, label, wide: false, ...details });
  const options = Object.fromEntries(formats.map((each) => [each.name, `${each.description} (${each.extension})`]));
  const languages = choicesOf("language");
  const fields = [
    { name: "format", label: "Format", options, value: inBrowser.get("format") },
    half("statuses", "Entries", { options: STATUSES }),
    half("names", "Names", { options: NAMES }),
    half("min_score", "Lowest score", { type: "number", min: 0, max: 1, step: "any", placeholder: "0" }),
    half("min_count", "Fewest passages", { type: "number", min: 0, placeholder: "0" }),
    half("site", "Site", { list: "sites", placeholder: "Any" }),
    half("region", "Region", { placeholder: "Any, or cn, tw, hk…" }),
    half("seen_from", "Seen from", { type: "date" }),
    half("seen_until", "Seen until", { type: "date" }),
    half("origin", "Origin", { options: choicesOf("origin") }),
    Object.keys(languages).length > 2 && half("language", "Language", { options: languages }),
    ...Object.entries(FLAGS).map(([name, label]) => ({ name, label, type: "checkbox" })),
  ];
  ask({
    title: "Download the lexicon",
    fields: fields.filter(Boolean),
    buttons: { ok: "Download" },
    check: fetchFile,
    size: "medium",
  });
}

async function fetchFile(answer) {
  await settled();
  if (outbox.waiting.length) throw new Error("Some changes are not saved yet, and would be missing from the file.");
  const flags = Object.fromEntries(Object.keys(FLAGS).map((name) => [name, name in answer]));
  const given = Object.fromEntries(Object.entries(answer).filter(([, value]) => value));
  const response = await post("export", { ...given, ...flags }, { patient: true });
  const name = `lexicon${formats.find((each) => each.name === answer.format).extension}`;
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  inBrowser.set("format", answer.format);
  notify(`${name} holds ${counted(Number(response.headers.get("Yinyi-Entries")), "pair")}.`);
}
