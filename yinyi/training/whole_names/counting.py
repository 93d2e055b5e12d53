"""Counting the facts about runs of characters: from lists and plain text first, and then from mined glosses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.symbols import code_points
from yinyi.mining.translations import Translations
from yinyi.mining.whole_names.latin_terms import term_keys
from yinyi.mining.whole_names.ngram_facts import STEPS_PER_NAT, Fact, HashedRows, Keys, pair_keys, weighted
from yinyi.mining.whole_names.shapes import MARGIN, NATIVE, ShapedText, folded_points
from yinyi.phonology.spellings import surnames
from yinyi.text.characters import NAME_DOT
from yinyi.training.whole_names.sources import Listed, dictionary_words

Column = tuple[Keys, NDArray[np.floating]]
Columns = dict[int, Column]

_GRAMMAR = dict.fromkeys(
    ["v", "vd", "d", "p", "c", "u", "uj", "ul", "r", "m", "q", "t", "f", "ad"], 2.0
) | dict.fromkeys(["ns", "nt", "nz", "nrt"], -2.0)
_LEAST_WORD_COUNT = 12


class Gloss(NamedTuple):
    """A mined name, after the rest of its window."""

    latin: str
    before: str
    native: str


class Harvest(NamedTuple):
    """The names that a model found in unlabelled prose."""

    glosses: list[Gloss]
    may_keep: list[bool]
    """Whether each one's source allows its pair to be shipped."""
    name_cues: Keys
    context_cues: Keys

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return [(gloss.latin, gloss.native) for gloss, kept in zip(self.glosses, self.may_keep, strict=True) if kept]


def listed_facts(names: Sequence[Listed], texts: Sequence[str], translations: Translations) -> Columns:
    natives = sorted({name.native for name in names})
    titles, prose = ShapedText.of(natives), ShapedText.of(texts)
    dotted = ShapedText.of([native for native in natives if NAME_DOT in native])
    ordinary, listed, foreign = (
        [_counted(_every_run(text, size)) for size in (1, 2)] for text in (prose, titles, dotted)
    )
    opening = [_counted(titles.run_keys(titles.starts[:-1], size)) for size in (1, 2)]
    closing = [_counted(titles.run_keys(titles.starts[1:] - len(MARGIN) - size, size)) for size in (1, 2)]
    words = [
        (word, count, tag) for word, count, tag in dictionary_words() if len(word) <= 3 and count >= _LEAST_WORD_COUNT
    ]
    shares = {name: share for name, share in surnames("mandarin").items() if len(name) == 1}
    ratios = {Fact.OPENS_TITLE: opening, Fact.CLOSES_TITLE: closing, Fact.IN_TITLE: listed, Fact.FOREIGN: foreign}
    return {
        **{fact: _joined(map(_ratio, counts, ordinary)) for fact, counts in ratios.items()},
        Fact.SURNAME: (_keys(shares), np.log1p(np.array(list(shares.values())) * 3e4)),
        Fact.COHESION: _cohesion(prose, *ordinary),
        Fact.WORD: (_keys(word for word, _, _ in words), np.log([count for _, count, _ in words]) / 2),
        Fact.GRAMMAR: (_keys(word for word, _, _ in words), np.array([_GRAMMAR.get(tag, 0.0) for _, _, tag in words])),
        **_initials(translations),
    }


def gloss_facts(glosses: Sequence[Gloss]) -> Columns:
    """How much likelier a run makes an edge, or a place inside the name, than it is on average."""
    glosses = sorted(set(glosses))
    text = ShapedText.of([gloss.before + gloss.native for gloss in glosses])
    edges = text.starts[:-1] + [len(gloss.before) for gloss in glosses]
    positions = np.flatnonzero(text.classes != ord("\n"))
    edge = edges[text.starts.searchsorted(positions, "right") - 1]
    return {
        Fact.BEFORE: _joined(_odds(text.run_keys(positions - size, size), positions == edge) for size in (1, 2, 3)),
        Fact.FIRST: _joined(_odds(text.run_keys(positions, size), positions == edge) for size in (1, 2, 3)),
        Fact.INSIDE: _joined(_odds(text.run_keys(positions, size), positions >= edge) for size in (1, 2)),
    }


def known_pairs(pairs: Iterable[tuple[str, str]]) -> HashedRows:
    counts = Counter(pairs)
    keys = pair_keys(term_keys([latin for latin, _ in counts]), _keys(native for _, native in counts))
    distinct, inverse = np.unique(keys, return_inverse=True)
    return HashedRows.of({0: (distinct, np.log1p(np.bincount(inverse, list(counts.values()))).clip(max=2))}, 1)


def _keys(words: Iterable[str]) -> Keys:
    words = [word[-255:] for word in words]
    ends = np.cumsum(list(map(len, words)))
    from_end = ends.repeat(np.diff(ends, prepend=0)) - np.arange(ends[-1]) - 1
    parts = weighted(folded_points(code_points("".join(words))), from_end)
    return np.asarray(np.diff(np.append(np.uint32(0), parts.cumsum(dtype=np.uint32))[np.append(0, ends)]))


def _every_run(text: ShapedText, size: int) -> Keys:
    is_native = text.is_any(NATIVE + "*", np.arange(len(text.classes)))
    return text.run_keys(np.flatnonzero(is_native & np.roll(is_native, 1 - size)), size)


def _counted(keys: Keys) -> Column:
    distinct, counts = np.unique(keys, return_counts=True)
    return distinct, counts.astype(float)


def _values(column: Column, keys: Keys) -> NDArray[np.floating]:
    places = column[0].searchsorted(keys).clip(max=len(column[0]) - 1)
    return np.asarray(column[1][places] * (column[0][places] == keys))


def _joined(columns: Iterable[Column]) -> Column:
    keys, values = zip(*columns, strict=True)
    return np.concatenate(keys), np.concatenate(values)


def _ratio(counts: Column, ordinary: Column) -> Column:
    """The log of how much commoner each run is than in ordinary text, drawn towards 0 where both counts are small."""
    keys = np.union1d(counts[0][counts[1] >= 3], ordinary[0][ordinary[1] >= 20])
    expected = _values(ordinary, keys) * counts[1].sum() / ordinary[1].sum()
    return keys, _coarse(np.log((_values(counts, keys) + 1) / (expected + 1)))


def _cohesion(prose: ShapedText, singles: Column, pairs: Column) -> Column:
    is_native = prose.is_any(NATIVE + "*", np.arange(len(prose.classes)))
    starts = np.flatnonzero(is_native & np.roll(is_native, -1))
    keys, firsts = np.unique(prose.run_keys(starts, 2), return_index=True)
    left, right = (_values(singles, prose.run_keys(starts[firsts] + step, 1)) for step in (0, 1))
    seen = _values(pairs, keys)
    return keys[seen >= 8], _coarse(np.log((seen + 1) / (left * right / singles[1].sum() + 1)))[seen >= 8]


def _odds(keys: Keys, is_so: NDArray[np.bool_]) -> Column:
    distinct, inverse, counts = np.unique(keys, return_inverse=True, return_counts=True)
    usual = is_so.mean()
    share = (np.bincount(inverse, is_so) + 2 * usual) / (counts + 2)
    values = np.log(share / (1 - share) * (1 - usual) / usual)
    kept = (counts >= 2) & (np.abs(values) > 0.75)
    return distinct[kept], _coarse(values[kept])


def _coarse(values: NDArray[np.floating]) -> NDArray[np.floating]:
    """Half a nat is fine enough, and packs far better."""
    return np.asarray(np.round(values * 2) / 2)


def _initials(translations: Translations) -> Columns:
    letters: dict[str, Counter[int]] = defaultdict(Counter)
    for word, commonness in zip(translations.words[1:], translations.commonness[1:].tolist(), strict=True):
        for native, share in translations.of(word).items():
            if 2 <= len(native) <= 3 and (count := round(share * np.expm1(commonness))) >= 2:
                letters[native][ord(word[0]) - ord("a") + 1] += count
    ranked = [[letter for letter, _ in counts.most_common(2)] for counts in letters.values()]
    facts = {Fact.INITIALS: 0, Fact.OTHER_INITIALS: -1}
    return {fact: (_keys(letters), np.array([each[k] for each in ranked]) / STEPS_PER_NAT) for fact, k in facts.items()}
