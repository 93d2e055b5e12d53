// The cards and sounds of the pairs near the reviewer, fetched ahead so that the next pair is there at once.

import { call } from "./api.js";
import { isProvisional, learn } from "./rows.js";

const KEPT = 200;
const ASK_AGAIN = 700;

/** Announces `change` when something has arrived. */
export const cards = new EventTarget();

const cardSlots = new Map();
const soundSlots = new Map();
const lookupSlots = new Map();

/** `{value}`, `{failure}`, or `{}` while it is on its way. A stale card is given until the new one comes. */
export const cardOf = ({ id }) => (isProvisional(id) ? {} : slotOf(cardSlots, id, () => fetchCard(id)));

async function fetchCard(id) {
  const card = await call("card", { id });
  learn(rowsOn(card));
  return card;
}

const rowsOn = (card) => [card.row, ...card.family, ...card.natives, ...card.latins, ...card.linked];

/** Fetches a card again, since someone else may have changed what it shows. */
export function recheck({ id }) {
  const slot = cardSlots.get(id);
  if (slot?.value) slot.stale = true;
  cardOf({ id });
}

export function soundsOf({ latin, native, language }) {
  const key = JSON.stringify([latin, native, language]);
  return slotOf(soundSlots, key, () => call("sounds", { latin, native, language }));
}

export const lookupOf = (question) => slotOf(lookupSlots, JSON.stringify(question), () => call("lookup", question));

export function outdateLookups() {
  for (const slot of lookupSlots.values()) slot.stale = true;
}

/** Marks the cards that show any of these entries, or else all, to be fetched again. */
export function outdate(ids) {
  for (const slot of cardSlots.values()) {
    slot.stale ||= !ids || !slot.value || rowsOn(slot.value).some((row) => ids.includes(row.id));
  }
}

function slotOf(slots, key, fetch) {
  if (!slots.has(key)) slots.set(key, { stale: true });
  if (slots.size > KEPT) slots.delete(slots.keys().next().value);
  const slot = slots.get(key);
  if (slot.stale && !slot.fetching) renew(slot, fetch);
  return slot;
}

async function renew(slot, fetch) {
  Object.assign(slot, { stale: false, fetching: true });
  let pause = 0;
  try {
    const value = await fetch();
    Object.assign(slot, { value, failure: null });
    if (!value) pause = ASK_AGAIN; // The miner is still loading.
  } catch (error) {
    slot.failure = error.message;
    if (!error.refused) pause = 5 * ASK_AGAIN;
  }
  cards.dispatchEvent(new Event("change"));
  if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
  slot.fetching = false;
  slot.stale ||= pause > 0;
  if (slot.stale) cards.dispatchEvent(new Event("change"));
}
