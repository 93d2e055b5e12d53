// Drawing the current pair. Each part is drawn again only when it has changed, which keeps a selection in a sentence.

import { cardOf, recheck, soundsOf } from "../server/cards.js";
import { cardHead } from "./head.js";
import { relatives } from "./relatives.js";
import { sentences } from "./sentences.js";
import { button, byId, el, redraw } from "../parts/dom.js";
import { shownPair } from "../review/draft.js";
import { setFilter } from "../review/filter_bar.js";
import { counted } from "../parts/wording.js";
import { current, isQueue, refresh, upcoming, worklist } from "../review/worklist.js";

const FETCHED_AHEAD = 4;
const AFTER_PAINTING = 50;

let prefetching = null;

export function drawCard() {
  const item = current();
  if (!item) return drawEnd();
  const [pair, card] = [shownPair(), cardOf(item.row)];
  const sounds = soundsOf(pair);
  const part = partBySound(item.row, pair, card.value);
  const aligned = part && soundsOf(part);
  prefetching ??= setTimeout(prefetch, AFTER_PAINTING);
  if (byId("card").dataset.id !== pair.id) {
    byId("card").scrollTop = 0;
    setTimeout(() => current() === item && recheck(item), AFTER_PAINTING);
  }
  byId("card").dataset.id = pair.id;
  const sides = [pair.latin, pair.native, pair.side];
  const head = () => cardHead(item, pair, card.value, sounds, aligned);
  redraw(
    "card-head",
    [item.row, item.done, item.taken, ...sides, card.value?.pinyin, sounds.value, Boolean(part), aligned?.value, aligned?.failure],
    head,
  );
  const body = () => [sentences(card.value, pair), relatives(card.value)];
  const waiting = () => card.failure && el("p.problem", card.failure);
  redraw("card-body", [card.value, card.failure, ...sides], card.value ? body : waiting);
}

/** What the tiles align, if anything. A whole name has words that no character renders: the Joe of 拜登 Joe Biden. */
function partBySound(row, pair, card) {
  if (row.kind === "meaning") return null;
  if (row.by_sound !== false) return pair;
  const isPart = (each) => each.by_sound && pair.latin.includes(each.latin) && pair.native.includes(each.native);
  const parts = card ? [...card.family, ...card.natives].filter(isPart) : [];
  const [longest] = parts.sort((one, other) => other.native.length - one.native.length);
  return longest ?? (card && row.kind === "sound" ? pair : null);
}

function prefetch() {
  prefetching = null;
  for (const { row } of upcoming(FETCHED_AHEAD)) cardOf(row);
  if (current() && soundsOf(shownPair()).value) for (const { row } of upcoming(2)) soundsOf(row);
}

function drawEnd() {
  delete byId("card").dataset.id;
  const { exhausted, failure, elsewhere, filter, items } = worklist;
  redraw("card-head", [], () => null);
  redraw("card-body", [exhausted, failure, elsewhere, filter, items.length], () => el("div.end", ending()));
}

function ending() {
  const { exhausted, failure, elsewhere, filter, items } = worklist;
  if (failure) return [el("h2", "Cannot list pairs"), el("p", failure), button("", refresh, "Try again")];
  if (!exhausted) return null;
  if (filter.search) return [el("h2", "Nothing found"), el("p", "M adds a missing pair. Esc leaves the search.")];
  if (!isQueue()) return [el("h2", items.length ? "That was the last" : "No pair matches")];
  const others = elsewhere ? `Other reviewers have ${counted(elsewhere, "more pair")} on their screens. ` : "";
  return [
    el("h2", "Nothing left to review here"),
    el("p", `${others}New pairs from a crawl appear by themselves.`),
    button("", () => setFilter({ status: "skipped" }), "Show what I skipped"),
  ];
}
