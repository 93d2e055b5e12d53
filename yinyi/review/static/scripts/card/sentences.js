// A pair's sentences, with both sides marked.

import { el } from "../parts/dom.js";
import { spansIn } from "./spans.js";
import { counted } from "../parts/wording.js";

export function sentences(card, pair) {
  const more = card.row.count - card.sentences.length;
  return el(
    "section.sentences",
    { "aria-label": "Sentences" },
    card.sentences.map((each, at) => sentence(each, pair, at ? {} : pair.spans)),
    !card.sentences.length && el("p.hint", "No mined sentence has this pair."),
    more > 0 && el("p.hint", `and ${counted(more, "more passage")}`),
  );
}

function sentence({ citation, lang, link }, pair, movedSpans) {
  const text = marked({ ...spansIn(citation, pair), ...movedSpans });
  const source = link
    ? el("a", { href: link, target: "_blank", rel: "noopener noreferrer" }, readable(link))
    : el("span", [...new Set([citation.site, citation.url ?? citation.document])].filter(Boolean).join(" · "));
  const caption = el("figcaption", citation.date && el("time", citation.date), source);
  return el("figure", el("blockquote", { lang, dir: "auto" }, text), caption);
}

function marked(spans) {
  const text = (start, end) => spans.characters.slice(start, end).join("");
  const sides = ["latin", "native"].filter((side) => spans[side]).sort((one, other) => spans[one][0] - spans[other][0]);
  const parts = [];
  let reached = 0;
  for (const side of sides) {
    const [start, end] = spans[side].map((place) => Math.max(place, reached));
    parts.push(text(reached, start), el(`mark.${side}`, text(start, end)));
    reached = end;
  }
  return [...parts, text(reached)];
}

/** The host as the browser will visit it, and the path with its characters spelt out. */
function readable(link) {
  try {
    const { host, pathname, search } = new URL(link);
    return host + decodeURI(pathname + search);
  } catch {
    return link;
  }
}
