// Each pair as the page shows it: the server's latest word on it, with the unsaved actions laid over that.

import { outbox } from "./outbox.js";

const known = new Map();
const madeIds = new Map();

/** A pair that the page has made goes by the key of its action, until the server gives its id. */
export const realId = (id) => madeIds.get(id) ?? id;

export const isProvisional = (id) => !id.startsWith("y");

export const isJudged = (row) => ["verified", "rejected"].includes(row.status);

export const unsavedIds = () => outbox.waiting.flatMap(({ shows = {} }) => Object.keys(shows).map(realId));

/** Answers can overtake each other, so each row says how late it was read. */
export function learn(rows) {
  for (const row of rows) if (!(known.get(row.id)?.as_of > row.as_of)) known.set(row.id, row);
}

export function rowOf(id) {
  let row = known.get(realId(id));
  for (const { shows = {} } of outbox.waiting) {
    for (const [other, change] of Object.entries(shows)) if (realId(other) === row.id) row = { ...row, ...change };
  }
  return row;
}

outbox.addEventListener("saved", ({ detail: { action, outcome } }) => {
  learn(outcome.rows);
  if (outcome.made) madeIds.set(action.key, outcome.made);
});
