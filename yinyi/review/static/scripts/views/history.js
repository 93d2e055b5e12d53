// The latest steps of all reviewers. Any of them can be undone, which is itself kept in the history.

import { call } from "../server/api.js";
import { button, byId, el, fill } from "../parts/dom.js";
import { save, settled } from "../server/outbox.js";
import { show } from "./views.js";
import { badge, counted, eventLabel, pairLabel, time } from "../parts/wording.js";
import { open } from "../review/worklist.js";

const KINDS = { bulk: "in bulk", import: "imported", sample: "sampled" };

export async function drawHistory(earlier = []) {
  try {
    await settled();
    const page = await call("history", { before: earlier.at(-1)?.event.step });
    const steps = [...earlier, ...page];
    const more = page.length > 0 && page.at(-1).event.step > 1 && button("", () => drawHistory(steps), "Earlier");
    const list = steps.length ? el("ol.steps", steps.map(line)) : el("p.hint", "No verdicts yet.");
    fill(byId("history"), el("section.panel.wide", el("h2", "History"), list, more));
  } catch (error) {
    fill(byId("history"), el("p.problem", error.message));
  }
}

function line({ kind, size, row, event }) {
  const look = () => {
    show("review");
    open(row);
  };
  const undo = () => {
    save({ kind: "undo", step: event.step }, `Undo a step by ${event.reviewer}`);
    drawHistory();
  };
  const together = ["bulk", "import"].includes(kind) || event.aspect === "verdict";
  const others = together && size > 1 && ` and ${counted(size - 1, "other pair")}`;
  const said = event.aspect === "verdict" && event.value ? badge(event.value) : eventLabel(event);
  return el(
    event.undone ? "li.undone" : "li",
    el("span.what", button(".plain", look, pairLabel(row)), others),
    el("span.said", said),
    el("span.figure", [KINDS[kind], event.reviewer, time(event.at)].filter(Boolean).join(" · ")),
    event.undone ? el("span.figure", "undone") : button(".small", undo, "Undo"),
  );
}
