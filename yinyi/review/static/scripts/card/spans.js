// Places in a sentence. They count code points, as the server does, so that 𠮷 is one character.

const WORD = /[\p{Script=Latin}\p{M}]/u;
const LETTER = /[\p{L}\p{M}\p{N}]/u;
const JOINER = /[\s\p{Pd}.'’·•∙⋅・‧．=゠&]/u;

/** The [start, end] of the occurrence of `text` that starts nearest to `near`, or null. */
function locate(characters, text, near) {
  const wanted = [...text].map((each) => each.toLowerCase());
  let best = null;
  for (let start = 0; wanted.length && start + wanted.length <= characters.length; start++) {
    const matches = wanted.every((each, place) => characters[start + place].toLowerCase() === each);
    if (matches && (best === null || Math.abs(start - near) < Math.abs(best - near))) best = start;
  }
  return best === null ? null : [best, best + wanted.length];
}

/**
 * Where a pair stands in a citation. A corrected side may not be in it; what was mined is then marked instead.
 * A Latin side that has a sentence of its own is placed in that one, on the next line.
 */
export function spansIn(citation, pair) {
  const characters = [...[citation.context, citation.latin_context].filter(Boolean).join("\n")];
  const secondLine = citation.latin_context ? [...citation.context].length + 1 : 0;
  const find = (side, near) => {
    const own = locate(characters, pair[side], near);
    const mined = locate(characters, citation[side], near);
    return own && (!mined || (own[0] <= mined[1] && mined[0] <= own[1])) ? own : mined;
  };
  const [latin, native] = [find("latin", secondLine + citation.latin_start), find("native", citation.native_start)];
  return { characters, latin, native, lineBreak: secondLine - 1 };
}

/**
 * The span with one edge (0 is its start, 1 its end) moved a step to the left (-1) or right (1), or null if it cannot
 * move. A step is a character, or a word on the Latin side. An edge passes over a space or a name dot without resting on
 * it, and stops at a bracket or a comma.
 */
export function moved(spans, side, edge, direction) {
  const { characters } = spans;
  const span = [...spans[side]];
  const other = spans[side === "latin" ? "native" : "latin"] ?? [0, 0];
  const inside = (place) => characters[place - edge] ?? "";
  const outside = (place) => characters[place + edge - 1] ?? "";
  const rests = (place) =>
    side === "latin" ? WORD.test(inside(place)) && !WORD.test(outside(place)) : LETTER.test(inside(place));
  const belongs = (character) => (side === "latin" ? WORD : LETTER).test(character) || JOINER.test(character);
  do {
    span[edge] += direction;
    const overlaps = span[0] < other[1] && other[0] < span[1];
    const growing = direction === (edge ? 1 : -1);
    const crosses = span[0] <= spans.lineBreak && spans.lineBreak < span[1];
    if (span[0] >= span[1] || overlaps || crosses || (growing && !belongs(inside(span[edge])))) return null;
  } while (!rests(span[edge]));
  return span;
}
