"""The passages of a source, each with its translation and with the names that both mention."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from yinyi.lexicons.style.drafts import Draft, Span
from yinyi.lexicons.style.flags import Doubt
from yinyi.recognition.referent import Occurrence, Referent
from yinyi.text.folding import fold_script
from yinyi.text.scripts import HAN

_LINE = re.compile(r"[^\n]*[^\W\d][^\n]*")
_SLACK = 10

Mention = tuple[Occurrence, Referent]


class Passage(NamedTuple):
    """In one of the two languages."""

    span: Span
    text: str
    """Folded. What has been flagged in it follows as it should be spelt."""
    mentions: list[Mention]

    @property
    def names(self) -> dict[Referent, Occurrence]:
        """Each with its first mention."""
        return dict(reversed({name: occurrence for occurrence, name in reversed(self.mentions)}.items()))


def paired_passages(
    draft: Draft, given: Sequence[Referent], own: Sequence[Referent], flagged: Sequence[Doubt]
) -> tuple[list[Passage], list[Passage]]:
    """Those of the source, whose names are `given`, and as many of the draft."""
    pairs = _paired_spans(draft)
    return (
        _passages(draft.source, [pair[0] for pair in pairs], given, ()),
        _passages(draft.own, [pair[1] for pair in pairs], own, flagged),
    )


def _passages(text: str, spans: list[Span], referents: Sequence[Referent], flagged: Sequence[Doubt]) -> list[Passage]:
    order = sorted(range(len(spans)), key=spans.__getitem__)
    starts, texts = [spans[at][0] for at in order], [text[slice(*span)] for span in spans]
    mentions = [list[Mention]() for _ in spans]

    def holding(start: int) -> list[int]:
        place = bisect_right(starts, start)
        return [at for at in order[max(place - 1, 0) : place] if start < spans[at][1]]

    for mention in sorted(((each, one) for one in referents for each in one.occurrences), key=lambda each: each[0]):
        for at in holding(mention[0].start):
            mentions[at].append(mention)
    for doubt in flagged:
        for at in holding(doubt.start):
            texts[at] += f"\n{doubt.preferred or ''}"
    return list(map(Passage, spans, map(fold_script, texts), mentions))


def _paired_spans(draft: Draft) -> list[tuple[Span, Span]]:
    """Line for line if there are as many, or else aligned."""
    if len(draft.pairs) > 1:
        return list(draft.pairs)
    source, own = ([line.span() for line in _LINE.finditer(text)] for text in (draft.source, draft.own))
    order = 1 if draft.side == "native" else -1
    sizes = ([end - start for start, end in spans] for spans in (source, own)[::order])
    if len(source) == len(own) and (len(own) < 3 or 2 * sum(map(are_in_step, *sizes)) >= len(own)):
        return list(zip(source, own, strict=True))
    if draft.side == "native":
        return list(_aligned(draft.source, draft.own))
    return [(native, latin) for latin, native in _aligned(draft.own, draft.source)]


def are_in_step(latin: int, native: int) -> bool:
    """Whether an English passage and a Chinese one are of lengths that translate each other."""
    return 1.8 * native - _SLACK < latin < 4.5 * native + _SLACK


def _aligned(english: str, chinese: str) -> Iterator[tuple[Span, Span]]:
    from yinyi.mining.bilingual.sentences import align_sentences, split_sentences
    from yinyi.mining.miner import load_miner

    latins, natives = split_sentences(english), split_sentences(chinese)
    first, second = list(_spans(english, latins)), list(_spans(chinese, natives))
    for bead in align_sentences(latins, natives, HAN, "zh", load_miner()):
        if bead.first < bead.last and bead.start < bead.end:
            yield (first[bead.first][0], first[bead.last - 1][1]), (second[bead.start][0], second[bead.end - 1][1])


def _spans(text: str, sentences: list[str]) -> Iterator[Span]:
    end = 0
    for sentence in sentences:
        start = text.index(sentence, end)
        yield start, (end := start + len(sentence))
