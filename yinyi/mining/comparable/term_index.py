"""One side of a corpus as arrays: its distinct forms, and every place where each stands."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.ranges import Floats, Integers, expand, ranks_within, run_starts, sums_by
from yinyi.alignment.symbols import code_points, offsets_of
from yinyi.errors import InputError
from yinyi.mining.comparable.extractors import LONGEST_TERM, Extractor
from yinyi.mining.comparable.grouping import Passage
from yinyi.mining.comparable.morphology import Morphology, common_words
from yinyi.text.folding import fold_script

GAP = "\n\n\n"
"""Between passages, so that no term of one is the neighbour of a term of the next."""
_COMMON_WORD_USES = 20
"""A short text cannot show that "The" is an ordinary word, so each listed one is taken as met this often."""
_LETTERS = re.compile(r"[^\W\d_]+")


class Places(NamedTuple):
    """Each place where a form stands, sorted by form and then by start."""

    form: Integers
    start: Integers
    end: Integers
    passage: Integers
    group: Integers
    doubt: Floats
    weight: Floats


class Postings(NamedTuple):
    """How often each form occurs in each group, sorted by form and then by group."""

    form: Integers
    group: Integers
    times: Floats


@dataclass(frozen=True)
class TermIndex:
    passages: Sequence[Passage]
    """In the order of their groups."""
    text: str
    passage_starts: Integers
    forms: list[str]
    """Each in its commonest letter case and Han script."""
    places: Places

    @cached_property
    def codes(self) -> NDArray[np.int32]:
        return code_points(self.text)

    @cached_property
    def folded_codes(self) -> NDArray[np.int32]:
        return code_points(fold_script(self.text))

    @cached_property
    def first_place(self) -> Integers:
        return np.searchsorted(self.places.form, np.arange(len(self.forms) + 1))

    @cached_property
    def counts(self) -> Floats:
        return sums_by(self.places.form, self.places.weight, len(self.forms))

    @cached_property
    def postings(self) -> Postings:
        first = run_starts(self.places.form, self.places.group)
        counts = sums_by(first.cumsum() - 1, self.places.weight, int(first.sum()))
        return Postings(self.places.form[first], self.places.group[first], counts)

    @cached_property
    def lower_case_shares(self) -> Floats:
        """How much of each capitalised form's use is in lower case, as an ordinary word."""
        capitalised = np.array([form[0].isupper() for form in self.forms], np.bool_)
        if not capitalised.any():
            return np.zeros(len(self.forms))
        written = Counter(_LETTERS.findall(self.text) + common_words() * _COMMON_WORD_USES)
        lower = np.array([written[form.lower()] for form in self.forms]) * capitalised
        return np.asarray(lower / (lower + self.counts))

    def places_of(self, forms: Integers) -> tuple[Integers, Integers]:
        """The index in `forms` and the index in `places` of each place of these forms."""
        return expand(self.first_place[forms], self.first_place[forms + 1])


def index_terms(passages: Sequence[Passage], extractors: Sequence[Extractor], morphology: Morphology) -> TermIndex:
    passages = sorted(passages, key=lambda passage: passage.group)
    text = GAP + "".join(passage.document.text + GAP for passage in passages)
    passage_starts = offsets_of(len(passage.document.text) + len(GAP) for passage in passages) + len(GAP)
    starts, ends = _spans(passages, passage_starts, extractors)
    terms, term_at = _numbered(text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True))

    analyses = [tuple(morphology.forms(term)) for term in terms]
    first_analysis = offsets_of(map(len, analyses))
    written, written_in = _numbered(form.text for form in chain.from_iterable(analyses))
    details = np.fromiter(chain.from_iterable(form[1:] for form in chain.from_iterable(analyses)), np.float64)
    inner_start, inner_end, doubts = details.reshape(-1, 3).T
    span, analysis = expand(first_analysis[term_at], first_analysis[term_at + 1])
    forms, form_of = _folded(written, sums_by(written_in[analysis], None, len(written)))

    form, doubt = form_of[written_in[analysis]], doubts[analysis]
    start, end = (starts[span] + inner[analysis].astype(np.int64) for inner in (inner_start, inner_end))
    order = np.lexsort((doubt, form * len(text) + start))
    order = order[run_starts(form[order], start[order])]
    form, start, end, doubt = form[order], start[order], end[order], doubt[order]
    passage = np.searchsorted(passage_starts, start, "right") - 1
    groups = np.array([passage.group for passage in passages], np.int64)
    weight = _listed_counts(passages, passage_starts, start)
    return TermIndex(
        passages, text, passage_starts, forms, Places(form, start, end, passage, groups[passage], doubt, weight)
    )


def _spans(
    passages: Sequence[Passage], passage_starts: Integers, extractors: Sequence[Extractor]
) -> tuple[Integers, Integers]:
    """The distinct spans that the extractors propose, in the joined text."""
    flat: list[int] = []
    sizes = []
    for passage in passages:
        before = len(flat)
        for extractor in extractors:
            flat.extend(chain.from_iterable(extractor.spans(passage.document.text)))
        sizes.append((len(flat) - before) // 2)
    starts, ends = np.array(flat, np.int64).reshape(-1, 2).T
    lengths = (np.diff(passage_starts) - len(GAP)).repeat(sizes)
    if ((starts < 0) | (ends < starts) | (ends > lengths)).any():
        raise InputError("an extractor gave a span that is not within its text")
    usable = (ends > starts) & (ends - starts <= LONGEST_TERM)
    keys = np.sort(((starts + passage_starts[:-1].repeat(sizes)) * (LONGEST_TERM + 1) + ends - starts)[usable])
    starts, lengths = np.divmod(keys[run_starts(keys)], LONGEST_TERM + 1)
    return starts, starts + lengths


def _numbered(texts: Iterable[str]) -> tuple[list[str], Integers]:
    numbers: dict[str, int] = {}
    numbered = np.fromiter((numbers.setdefault(text, len(numbers)) for text in texts), np.int64)
    return list(numbers), numbered


def _folded(written: list[str], counts: Floats) -> tuple[list[str], Integers]:
    """Bring TRUMP and Trump together, and 蘇納克 and 苏纳克, under the commonest writing that is not all capitals."""
    folded, form_of = _numbered(map(fold_script, map(str.lower, written)))
    if len(folded) == len(written):
        return written, form_of
    shouted = np.fromiter(map(str.isupper, written), np.bool_)
    chosen = np.flatnonzero(ranks_within(form_of, np.where(shouted, -1 / counts, counts)) == 0)
    return [written[index] for index in chosen[form_of[chosen].argsort()].tolist()], form_of


def _listed_counts(passages: Sequence[Passage], passage_starts: Integers, starts: Integers) -> Floats:
    if not any(passage.counts for passage in passages):
        return np.ones(len(starts))
    line_starts: list[int] = []
    counts: list[int] = []
    for passage, offset in zip(passages, passage_starts.tolist(), strict=False):
        lines = passage.document.text.split("\n")
        line_starts.extend((offset + offsets_of(len(line) + 1 for line in lines[:-1])).tolist())
        counts.extend(passage.counts or [1] * len(lines))
    return np.array(counts, np.float64)[np.searchsorted(line_starts, starts, "right") - 1]
