// The latest steps of all reviewers. Any of them can be undone and redone, which is itself kept in the history.

import { button, byId, el, fill } from "../parts/dom.js";
import { badge, counted, eventLabel, pairLabel, time } from "../parts/wording.js";
import { review } from "../review/worklist.js";
import { call } from "../server/api.js";
import { save, settled } from "../server/outbox.js";

const KINDS = { bulk: "in bulk", import: "imported", sample: "sampled" };

/** `pages` are fetched, each from where the one before it ended. */
export async function drawHistory(pages = 1) {
  try {
    await settled();
    const steps = [];
    let page = {};
    for (let fetched = 0; fetched < pages && page.next !== null; fetched++) {
      page = await call("history", { before: page.next });
      steps.push(...page.steps);
    }
    const lines = steps.map((step) => line(step, () => drawHistory(pages)));
    const list = lines.length ? el("ol.steps", lines) : el("p.hint", "No verdicts yet.");
    const more = page.next !== null && button("", () => drawHistory(pages + 1), "Earlier");
    fill(byId("history"), el("section.panel.wide", el("h2", "History"), list, more));
  } catch (error) {
    fill(byId("history"), el("p.problem", error.message));
  }
}

function line({ kind, size, event }, drawAgain) {
  const { row } = event;
  const verb = event.undone_by ? "Redo" : "Undo";
  const turn = ({ detail }) => {
    if (detail > 1) return;
    save({ kind: verb.toLowerCase(), step: event.step }, `${verb} a step by ${event.reviewer}`);
    drawAgain();
  };
  const together = ["bulk", "import"].includes(kind) || event.aspect === "verdict";
  const others = together && size > 1 && ` and ${counted(size - 1, "other pair")}`;
  const said = event.aspect === "verdict" && event.value ? badge(event.value) : eventLabel(event);
  const who = [KINDS[kind], event.reviewer, time(event.at)].filter(Boolean).join(" · ");
  return el(
    event.undone_by ? "li.undone" : "li",
    el("span.what", button(".plain", () => review(row), pairLabel(row)), others),
    el("span.said", said),
    el("span.figure", who, event.undone_by && el("span.undoer", `undone by ${event.undone_by}`)),
    button(".small", turn, verb),
  );
}
