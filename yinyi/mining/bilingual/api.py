"""`yinyi.align`: the names of a text and its translation. Corpora that are only comparable go on to `comparable`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from yinyi.documents.archived_twins import is_archive
from yinyi.documents.document import Document
from yinyi.documents.editions import SUBTITLES, TEXTS, twin_files
from yinyi.documents.readers.markup import suffix_of
from yinyi.documents.sources import read_documents
from yinyi.documents.streams.files import list_files
from yinyi.documents.streams.opening import STANDARD_INPUT, public_name
from yinyi.errors import InputError
from yinyi.mining.bilingual.latin_names import word_key
from yinyi.mining.bilingual.naming import bitext_mentions
from yinyi.mining.bilingual.sides import archive_bitexts, inner_bitext, read_twins
from yinyi.mining.comparable.api import Settings, run_alignment
from yinyi.mining.comparable.inputs import Source, is_xml, source_name
from yinyi.mining.comparable.results import AlignedPair, Alignment
from yinyi.mining.mention import Mention
from yinyi.mining.miner import Miner, load_miner
from yinyi.text.cleaning import mend


class NamedPair(NamedTuple):
    latin: str
    native: str
    score: float
    count: int  # type: ignore[assignment]
    kind: str
    type: str


@dataclass(frozen=True)
class Glossary:
    """The names of some bitexts."""

    bitexts: Sequence[Document]
    found: Sequence[Sequence[Mention]]
    min_score: float

    @cached_property
    def pairs(self) -> list[AlignedPair]:
        return [AlignedPair(*pair[:4]) for pair in self._listed(all_names=False)]

    @cached_property
    def names(self) -> list[NamedPair]:
        """The pairs by sound, and the whole names."""
        return self._listed(all_names=True)

    def name(self, corpora: Sequence[str]) -> str:
        """What the lexicon files these pairs under: a later alignment of the same name replaces them."""
        language = next((mentions[0].language for mentions in self.found if mentions), "zh")
        return f"{' + '.join(sorted(corpora))} ({language})"

    def mentions(self) -> Iterator[tuple[Document, Sequence[Mention]]]:
        return zip(self.bitexts, self.found, strict=True)

    def _listed(self, *, all_names: bool) -> list[NamedPair]:
        """The most frequent name first, with its renderings together."""
        by_pair: dict[tuple[str, str], dict[tuple[int, str, int], Mention]] = defaultdict(dict)
        for number, mentions in enumerate(self.found):
            for each in mentions:
                if each.score >= self.min_score and (all_names or not each.whole_name):
                    place = number, each.latin_context, each.latin_start
                    by_pair[word_key(mend(each.latin)), mend(each.bare_native or each.native)][place] = each
        totals, pairs = Counter[str](), []
        for (key, native), places in by_pair.items():
            spellings = Counter(mend(each.latin) for each in places.values())
            best = max(places.values(), key=lambda each: (each.score, each.whole_name))
            latin = max(spellings, key=lambda latin: (not latin.isupper(), spellings[latin]))
            pairs.append(NamedPair(latin, native, best.score, len(places), best.kind, best.type))
            totals[key] += len(places)
        return sorted(pairs, key=lambda p: (-totals[word_key(p.latin)], word_key(p.latin), -p.count, -p.score))


def align(a: Source, b: Source | None = None, *, all_names: bool = False, **settings: Any) -> Sequence[tuple[Any, ...]]:
    """The pairs of a text and its translation, of one bilingual file, or of two comparable corpora. See `Settings`."""
    alignment = align_sources(a, b, Settings(**settings))
    return named_pairs(alignment) if all_names else alignment.pairs


def named_pairs(alignment: Glossary | Alignment) -> list[NamedPair]:
    """Comparable corpora give only pairs by sound."""
    if isinstance(alignment, Glossary):
        return alignment.names
    return [NamedPair(*pair, "sound", "") for pair in alignment.pairs]


def align_sources(a: Source, b: Source | None, settings: Settings) -> Glossary | Alignment:
    """As parallel text where it is that, unless a setting of comparable corpora was chosen."""
    first, second = source_name(a), source_name(b)
    usual = Settings(language=settings.language, model=settings.model, min_score=settings.min_score)
    is_alone = b is None and first not in ("", STANDARD_INPUT) and not is_xml(first)
    if 0 <= settings.min_score <= 1 and (is_alone or (settings == usual and (twins := _twins(first, second)))):
        miner = load_miner(Path(settings.model) if settings.model else None)
        language = settings.language
        bitexts = _bitexts_in(first, miner, language) if is_alone else [read_twins(*t, miner, language) for t in twins]
        found = bitext_mentions(bitexts, miner, language)
        if any(found) or is_alone:
            return Glossary(bitexts, found, settings.min_score)
    return run_alignment(a, b, settings)


def _twins(first: str, second: str) -> list[tuple[str, str]]:
    """Two texts, or the episodes in two folders of subtitles."""
    if all(Path(name).is_file() and suffix_of(name) in TEXTS for name in (first, second)):
        return [(first, second)]
    if not all(name and Path(name).is_dir() for name in (first, second)):
        return []
    own, other = (sorted(file.source for file in list_files([folder])) for folder in (first, second))
    are_episodes = len(own) == len(other) and all(suffix_of(name) in SUBTITLES for name in (*own, *other))
    return list(zip(own, other, strict=True)) if are_episodes else []


def _bitexts_in(source: str, miner: Miner, language: str | None) -> list[Document]:
    found = [inner_bitext(document, miner, language) for document in read_documents([source])]
    paths = [file.source for file in list_files([source])]
    found += [read_twins(*pair, miner, language) for pair in twin_files(paths)]
    found += [each for path in filter(is_archive, paths) for each in archive_bitexts(path, miner, language)]
    if not (bitexts := [each for each in found if each and each.text]):
        raise InputError(
            f"{public_name(source)}: no text beside its translation; give two corpora, one bilingual file or folder,"
            " or one .xml file in ScriptTranscriber's format"
        )
    return bitexts
