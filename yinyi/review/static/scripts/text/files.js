// Files in and out of the Text view: one that is opened or dropped, the glossary, and the corrected text.

import { ask } from "../parts/dialog.js";
import { saveFile } from "../parts/dom.js";
import { notify, warn } from "../parts/notices.js";
import { inBrowser } from "../parts/storage.js";
import { counted, formatLabels } from "../parts/wording.js";
import { call, post } from "../server/api.js";
import { allSaved } from "../server/outbox.js";
import { change, isCorrected, question, readStory, story } from "./story.js";

const LARGEST_FILE = 10_000_000;

let formats = [];

export function offerGlossaries(offered) {
  formats = offered;
}

/** `field` is the `text` or its `source`. The server reads the file, in any encoding and format that yinyi knows. */
export async function openFile(file, field = "text") {
  try {
    if (file.size > LARGEST_FILE)
      throw new Error(`${file.name} has more than 10 MB. yinyi names and yinyi check take it.`);
    const { text, name } = await call("open_file", { name: file.name, content: await base64(file) }, { patient: true });
    change(
      field === "text"
        ? { text, name, source: story.findings ? "" : story.source, overruled: [], findings: null }
        : { source: text },
    );
    await readStory();
  } catch (error) {
    change({ failure: error.message });
  }
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), {
      onload: () => resolve(reader.result.split(";base64,")[1] ?? ""),
      onerror: () => reject(new Error(`${file.name} cannot be read.`)),
    });
    reader.readAsDataURL(file);
  });
}

const named = (ending) => story.name.replace(/(\.\w+)?$/, ending);

/** Resolves when the marks follow every choice that was made. */
async function upToDate() {
  await allSaved("Some choices are not saved yet, and would be missing from the file.");
  while (story.reading) await new Promise((resolve) => story.addEventListener("change", resolve, { once: true }));
  if (story.failure) throw new Error(story.failure);
}

export function downloadGlossary() {
  ask({
    title: "Download this text's glossary",
    fields: [{ name: "format", label: "Format", options: formatLabels(formats), value: inBrowser.get("glossary") }],
    buttons: { ok: "Download" },
    async check({ format }, signal) {
      await upToDate();
      const response = await post("glossary", question({ text: story.text, markup: story.name, format }), { signal });
      saveFile(await response.blob(), named(`.glossary${formats.find((each) => each.name === format).extension}`));
      inBrowser.set("glossary", format);
    },
  });
}

export async function downloadCorrected() {
  try {
    await upToDate();
  } catch (error) {
    return warn(error.message);
  }
  const parts = story.pieces.map(({ text, finding, replacement }) => (isCorrected(finding) ? replacement : text));
  saveFile(new Blob(parts), named(".corrected$1"));
  notify(`${counted(story.pieces.filter(({ finding }) => isCorrected(finding)).length, "spelling")} corrected.`);
}
