// How numbers, times, pairs and statuses are written.

import { el } from "./dom.js";

export const MEANINGS = {
  verified: "A reviewer accepted it",
  mined: "The miner accepts it; nobody has looked yet",
  doubtful: "Scored under 0.5: left out of exports unless you accept it",
  suggested: "An established spelling that your texts use, but never beside its Latin name",
  established: "A known spelling, from the names that ship with yinyi",
  proposed: "A model's guess: no source has this name",
  absent: "No page has it any more",
  rejected: "A reviewer rejected it; mining never brings it back",
};

export const number = (value) => value.toLocaleString("en");

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export const percent = (share) => `${(100 * share).toFixed(1)}%`;

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function shortened(text, longest = 80) {
  const characters = [...text.replace(/\s+/g, " ")];
  return characters.slice(0, longest).join("") + (characters.length > longest ? "…" : "");
}

export const time = (value) => new Date(value).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const runName = (run) => `run ${run.id}, ${time(1000 * run.started)}`;

export const formatLabels = (formats) =>
  Object.fromEntries(formats.map((each) => [each.name, `${each.description} (${each.extension})`]));

export const pairText = (pair) => `${pair.native} ${pair.latin}`;

export const pairLabel = (row) =>
  el("span.pair", el("bdi.native", { lang: row.lang }, row.native), " ", el("bdi.latin", row.latin));

/** A mark says more than the verdict that goes with it. */
export const markOrStatus = (row) => (row.status === "verified" && row.usage) || row.status;

export const badge = (status) => status && el(`span.badge.${status}`, { title: MEANINGS[status] }, status);

/** What one line of the history says, after the reviewer's name. */
export function eventLabel({ aspect, value, person, other }) {
  switch (aspect) {
    case "verdict":
      return value ?? "cleared the verdict";
    case "usage":
      return (value ? `marked ${value}` : "removed the mark") + (person ? ` for ${person}` : "");
    case "note":
      return value ? `noted “${shortened(value)}”` : "removed the note";
    case "link":
      return [value ? "linked to " : "unlinked from ", pairLabel(other)];
    case "edit":
      return ["corrected from ", pairLabel(other)];
    case "kind":
    case "type":
      return value ? `set the ${aspect} to ${value}` : `cleared the ${aspect}`;
    default:
      return `respelt as ${value}`;
  }
}
