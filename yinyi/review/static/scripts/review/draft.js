// The correction that the arrow keys make to the pair on the screen, until it is accepted or dropped.

import { cardOf } from "../server/cards.js";
import { realId } from "../server/rows.js";
import { notify } from "../parts/notices.js";
import { moved, spansIn } from "../card/spans.js";
import { changed, current } from "./worklist.js";

let draft = null;

/** The current pair as corrected so far, and which `side` the arrows move. */
export function shownPair() {
  const { row } = current();
  if (!draft || realId(draft.id) !== row.id) draft = { id: row.id, side: "native" };
  return { ...row, ...draft, id: row.id };
}

export function isCorrected() {
  const [pair, { row }] = [shownPair(), current()];
  return pair.latin !== row.latin || pair.native !== row.native;
}

export function dropDraft() {
  draft = null;
  changed();
}

export function switchSide() {
  const { side } = shownPair();
  draft.side = side === "native" ? "latin" : "native";
  changed();
}

/** Moves an edge in the first sentence. The other sentences follow where they have the same text. */
export function moveEdge(edge, direction) {
  const pair = shownPair();
  const card = cardOf(pair).value;
  if (!card) return;
  const spans = card.sentences[0] && spansIn(card.sentences[0].citation, pair);
  if (!spans?.[pair.side]) return notify("There is no sentence to move in. E edits the pair.");
  spans[pair.side] = draft.spans?.[pair.side] ?? spans[pair.side];
  const span = moved(spans, pair.side, edge, direction);
  if (!span) return;
  draft.spans = { ...draft.spans, [pair.side]: span };
  draft[pair.side] = spans.characters.slice(...span).join("");
  changed();
}
