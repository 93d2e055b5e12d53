// Downloading what the filter lists, or the whole lexicon, in any format of `yinyi export`.

import { ask } from "../parts/dialog.js";
import { el, fill, saveFile } from "../parts/dom.js";
import { notify, warn } from "../parts/notices.js";
import { inBrowser, randomKey } from "../parts/storage.js";
import { counted, formatLabels, number } from "../parts/wording.js";
import { call, post } from "../server/api.js";
import { allSaved } from "../server/outbox.js";
import { describeFilter, isNarrowed, shownFilter } from "./filter_bar.js";
import { isSample } from "./worklist.js";

const ASK_EVERY = 400;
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
  const filter = shownFilter();
  const scopes = { lexicon: "The lexicon, as yinyi export writes it" };
  if (!isSample()) scopes.listed = `Those listed (${describeFilter()})`;
  const progress = el("p.working", { role: "status" });
  ask({
    title: "Download",
    fields: [
      { name: "format", label: "Format", options: formatLabels(formats), value: inBrowser.get("format") },
      { name: "scope", label: "Pairs", options: scopes, value: isNarrowed() && "listed" },
      ...Object.entries(FLAGS).map(([name, label]) => ({ name, label, type: "checkbox" })),
    ],
    body: progress,
    buttons: { ok: "Download" },
    size: "medium",
    check(answer, signal) {
      const flags = Object.fromEntries(Object.keys(FLAGS).map((name) => [name, name in answer]));
      const request = { format: answer.format, filter: answer.scope === "listed" ? filter : null, ...flags };
      const show = (text, value, max) => fill(progress, el("progress", max ? { value, max } : {}), text);
      return download({ ...request, key: randomKey() }, signal, show).finally(() => fill(progress));
    },
  });
}

async function download(request, signal, show) {
  show("Starting");
  await allSaved("Some changes are not saved yet, and would be missing from the file.");
  const response = await written(request, signal, show);
  const name = `lexicon${formats.find((each) => each.name === request.format).extension}`;
  saveFile(await received(response, show), name);
  inBrowser.set("format", request.format);
  const holds = `${name} holds ${counted(Number(response.headers.get("Yinyi-Entries")), "pair")}.`;
  const leftOut = response.headers.get("Yinyi-Left-Out");
  if (leftOut) warn(`${holds} ${leftOut}`);
  else notify(holds);
}

/** The server answers when it has written the file. Until then it says how far it is, and stops if it is told to. */
async function written(request, signal, show) {
  let writing = true;
  const askServer = (cancel) => call("export_progress", { key: request.key, cancel }).catch(() => null);
  const timer = setInterval(async () => {
    const { read, total } = (await askServer(false)) ?? {};
    if (total && writing) show(`${number(Math.min(read, total))} of ${counted(total, "pair")}`, read, total);
  }, ASK_EVERY);
  try {
    return await post("export", request, { signal });
  } finally {
    writing = false;
    clearInterval(timer);
    if (signal.aborted) askServer(true);
  }
}

async function received(response, show) {
  const [reader, size] = [response.body.getReader(), Number(response.headers.get("Content-Length"))];
  const parts = [];
  for (let part, bytes = 0; (part = (await reader.read()).value); parts.push(part)) {
    bytes += part.length;
    show(`${(bytes / 1e6).toFixed(1)} MB received`, bytes, size);
  }
  return new Blob(parts);
}
