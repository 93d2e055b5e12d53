// Linking the current pair to another that names the same referent.

import { call } from "../server/api.js";
import { el, fill } from "../parts/dom.js";
import { askAboutPair } from "./forms.js";
import { act } from "./judging.js";
import { composing, whenTyped } from "../parts/keys.js";
import { notify } from "../parts/notices.js";
import { badge, pairLabel, pairText } from "../parts/wording.js";
import { current } from "./worklist.js";

const OFFERED = 8;

export async function linkPair() {
  const { row } = current();
  const search = el("input", { type: "search", placeholder: "Search either side", "aria-label": "Search", onkeydown });
  const results = el("div.results");
  let found = [];
  let searched = "";

  async function look() {
    const text = search.value.trim();
    if (text === searched) return;
    const { rows } = text ? await call("browse", { filter: { search: text, status: "all" } }) : { rows: [] };
    if (text !== search.value.trim()) return;
    searched = text;
    found = rows.filter((each) => each.id !== row.id && each.status !== "rejected").slice(0, OFFERED);
    fill(results, found.map(choice), text && !found.length && el("p.hint", "No such pair. M adds a missing one."));
  }

  const radios = () => [...results.querySelectorAll("input")];
  const chosenPlace = () => radios().findIndex((radio) => radio.checked);

  function onkeydown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || composing(event)) return;
    event.preventDefault();
    radios()[chosenPlace() + step]?.click();
  }

  async function check() {
    const shown = searched === search.value.trim();
    await look();
    if (!shown || !found.length) throw new Error("Choose a pair from the list.");
    found = [found[chosenPlace()]];
  }

  whenTyped(search, () => look().catch((error) => fill(results, el("p.problem", error.message))));
  const hint = "Link two names of one person or place, such as Firenze and Florence.";
  const form = { title: `Link ${pairText(row)} to…`, hint, body: [search, results], buttons: { ok: "Link" }, check };
  if (!(await askAboutPair(form))) return;
  act({ kind: "link", other: found[0].id }, `Link ${pairText(found[0])} to`);
  notify(`Linked to ${pairText(found[0])}`);
}

export const unlink = (other) => act({ kind: "link", other: other.id, remove: true }, `Unlink ${pairText(other)} from`);

function choice(row, place) {
  return el(
    "label.check",
    el("input", { type: "radio", name: "other", checked: !place }),
    pairLabel(row),
    badge(row.status),
  );
}
