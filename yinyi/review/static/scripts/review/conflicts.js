// Changes that replaced one which their reviewer had not seen. Both reviewers have them listed, until each has answered.

import { button, el, redraw } from "../parts/dom.js";
import { eventLabel, pairLabel, time } from "../parts/wording.js";
import { call } from "../server/api.js";
import { outbox, save, settled } from "../server/outbox.js";
import { review } from "./worklist.js";

export function watchConflicts() {
  outbox.addEventListener("saved", ({ detail: { action, outcome } }) => {
    if (outcome.replaced.length || ["undo", "redo", "keep"].includes(action.kind)) drawConflicts();
  });
  drawConflicts();
}

export async function drawConflicts() {
  await settled();
  const conflicts = await call("conflicts").catch(() => null);
  if (conflicts) redraw("conflicts", conflicts, () => conflicts.map(line));
}

function line({ later, earlier }) {
  const { row } = later;
  const said = (event) => [
    el("b", event.reviewer),
    " ",
    eventLabel(event),
    event.row.id !== row.id && [" ", pairLabel(event.row)],
  ];
  const answer = (kind, label) =>
    button("", () => save({ kind, step: later.step }, `${label} a change by ${later.reviewer}`), label);
  const what = [": ", said(later), " without having seen that ", said(earlier), ` (${time(earlier.at)}).`];
  return el(
    "div",
    el("p", button(".plain", () => review(row), pairLabel(row)), what),
    answer("undo", "Undo"),
    answer("keep", "Keep"),
  );
}
