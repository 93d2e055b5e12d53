"""What an alignment found: as records, as mentions for the lexicon, and as ScriptTranscriber's tokens."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from yinyi.alignment.ranges import ranks_within, run_starts
from yinyi.documents.document import Document
from yinyi.documents.streams.files import hash_of
from yinyi.documents.streams.opening import is_url
from yinyi.mining.comparable.aligner import Aligner
from yinyi.mining.comparable.combiner import probabilities
from yinyi.mining.comparable.competition import Winner
from yinyi.mining.comparable.corpus import Candidates
from yinyi.mining.comparable.script_transcriber import Doc, Token
from yinyi.mining.comparable.term_index import TermIndex
from yinyi.mining.mention import Mention
from yinyi.phonology.pronouncers import Pronouncer
from yinyi.text.scripts import LATIN, language_of

_CONTEXT = 120


class AlignedPair(NamedTuple):
    latin: str
    native: str
    score: float
    count: int  # type: ignore[assignment]
    """How often the native term stands, in any of its forms, in a group within reach of the Latin word."""


@dataclass(frozen=True)
class Alignment:
    aligner: Aligner
    candidates: Candidates
    winners: Sequence[Winner]

    @cached_property
    def pairs(self) -> list[AlignedPair]:
        scores = probabilities(np.array([winner.log_odds for winner in self.winners])).tolist()
        weights = self.aligner.corpus.native.places.weight
        return [
            AlignedPair(self.candidates.latins[k], self.candidates.natives[k], score, int(weights[places].sum()))
            for (k, _, places), score in zip(self.winners, scores, strict=True)
        ]

    def name(self, corpora: Sequence[str]) -> str:
        """What the lexicon files these pairs under: a later alignment of the same name replaces them."""
        texts = self.aligner.corpus.latin.text, self.aligner.corpus.native.text
        # Two runs from pipes share a path and nothing else.
        lasting = all(is_url(name) or Path(name).is_file() or Path(name).is_dir() for name in corpora)
        names = sorted(corpora) if lasting else [hash_of(text.encode("utf-8", "replace") for text in texts)]
        return f"{' + '.join(names)} ({self.aligner.language})"

    def mentions(self) -> Iterator[tuple[Document, list[Mention]]]:
        """Each native document that has pairs, with one mention for each."""
        corpus, model = self.aligner.corpus, self.aligner.model
        native, candidates = corpus.native, self.candidates
        origins = self.aligner.origins(candidates)
        by_passage = defaultdict(list)
        for pair, (candidate, _, places) in zip(self.pairs, self.winners, strict=True):
            for place in places[run_starts(native.places.passage[places])].tolist():
                passage, start = int(native.places.passage[place]), int(native.places.start[place])
                before = native.text[max(start - _CONTEXT, 0) : start].rpartition("\n")[2]
                context = before + native.text[start : start + _CONTEXT].partition("\n")[0]
                by_passage[passage].append(
                    Mention(
                        doc=native.passages[passage].document.id,
                        latin=pair.latin,
                        native=pair.native,
                        score=pair.score,
                        origin=model.systems[origins[candidate]],
                        context=context,
                        latin_start=context.find(pair.latin),
                        native_start=context.find(pair.native, len(before)),
                        term=pair.latin,
                        language=self.aligner.language,
                    )
                )
        return ((native.passages[passage].document, mentions) for passage, mentions in sorted(by_passage.items()))

    def doclist(self) -> list[Doc]:
        """The terms of each group. Words that are one term stand under their bare form, as its `morphs`."""
        aligner, corpus = self.aligner, self.aligner.corpus
        won = [int(self.candidates.forms[winner.candidate]) for winner in self.winners]
        latin_id = "en" if aligner.latin_script == LATIN else language_of(aligner.latin_script)
        latin = _tokens(corpus.latin, aligner.pronouncers[0], [])
        native = _tokens(corpus.native, aligner.pronouncers[1], won)
        native_id = aligner.language if aligner.language != latin_id else "und"
        return [{latin_id: latin.get(g, []), native_id: native.get(g, [])} for g in sorted({*latin, *native})]


def _tokens(side: TermIndex, pronouncer: Pronouncer, won: Sequence[int]) -> Mapping[int, list[Token]]:
    places = side.places
    lengths = np.array([len(form) for form in side.forms], np.int64)[places.form]
    is_won, is_written = np.isin(places.form, won), np.isin(places.form, places.form[places.doubt == 0])
    spans = places.start * len(side.text) + places.end
    # Of the forms of one written term: that which found its pair, or else the shortest that is also written alone.
    chosen = (ranks_within(spans, 1000 * is_won + 100 * is_written - lengths) == 0) & (
        is_won | np.isin(spans, spans[places.doubt == 0])
    )
    counts: Counter[tuple[int, int]] = Counter()
    morphs: dict[tuple[int, int], set[str]] = defaultdict(set)
    columns = (places.group, places.form, places.start, places.end, places.weight)
    for group, form, start, end, weight in zip(*(column[chosen].tolist() for column in columns), strict=True):
        counts[group, form] += int(weight)
        morphs[group, form].add(side.text[start:end])
    forms = sorted({form for _, form in counts})
    readings = dict(zip(forms, pronouncer.pronounce([side.forms[form] for form in forms]), strict=True))
    tokens = defaultdict(list)
    for (group, form), count in counts.items():
        prons = tuple(" ".join(phones) for phones in readings[form] if phones)
        tokens[group].append(Token(side.forms[form], count, tuple(sorted(morphs[group, form])), prons))
    return tokens
