"""The bare forms that a written term may have: Трампом may be Трамп, and 런던에서 may be 런던."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, Protocol

from yinyi.mining.comparable.extractors import DATA, UNSPACED
from yinyi.text.characters import is_han
from yinyi.text.facts import fact_rows
from yinyi.text.scripts import HAN, usual_language

_AFFIX, _NEW_ENDING, _UNKNOWN_ENDING, _CUT = 0.5, 1.0, 1.0, 2.0
_LONGEST_AFFIX = 10
_LONGEST_PIECE = 12
_BOUND_KANA = "ァィゥェォャュョッンー\u3099\u309aｧｨｩｪｫｬｭｮｯﾝｰﾞﾟ"


class Form(NamedTuple):
    text: str
    start: int
    """Where the part of the term that the form accounts for starts: its affixes included, another word not."""
    end: int
    doubt: float = 0.0
    """How unlikely the analysis is, in nats."""


class Morphology(Protocol):
    def forms(self, term: str) -> Iterable[Form]:
        """Every form that the term may be an instance of, itself included. The alignment chooses among them."""
        ...


class AsWritten:
    def forms(self, term: str) -> Iterable[Form]:
        return (Form(term, 0, len(term)),)


@dataclass(frozen=True)
class Affixes:
    prefixes: Sequence[str] = ()
    suffixes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Each ending, and the bare endings that it may have replaced."""
    shortest: int = 2

    def forms(self, term: str) -> Iterator[Form]:
        stems = [(term, 0.0), *((term[len(prefix) :], _AFFIX) for prefix in self.prefixes if term.startswith(prefix))]
        for stem, doubt in stems:
            if stem == term or len(stem) >= self.shortest:
                yield Form(stem, 0, len(term), doubt)
            for size in range(1, min(_LONGEST_AFFIX, len(stem) - self.shortest) + 1):
                for ending in self.suffixes.get(stem[-size:].lower(), ()):
                    bare = stem[:-size] + (ending.upper() if stem.isupper() else ending)
                    yield Form(bare, 0, len(term), doubt + (_NEW_ENDING if ending else _AFFIX))


@dataclass(frozen=True)
class UnknownEndings:
    """For a language whose endings are not listed: the last three letters may be one."""

    known: Morphology = field(default_factory=AsWritten)

    def forms(self, term: str) -> Iterator[Form]:
        yield from self.known.forms(term)
        for size in range(max(len(term) - 3, 3), len(term)):
            yield Form(term[:size], 0, len(term), _UNKNOWN_ENDING)


@dataclass(frozen=True)
class Compounds:
    """Korean and katakana write several words as one (솔트레이크시티), so any part of a term may be a name."""

    inner: Morphology

    def forms(self, term: str) -> Iterator[Form]:
        whole = list(self.inner.forms(term))
        yield from whole
        if is_han(term[0]):
            return
        stem_ends = {len(form.text): form.doubt for form in whole}
        cuts = [at for at in range(len(term)) if at == 0 or term[at] not in _BOUND_KANA]
        for start in cuts:
            for end in (*cuts, len(term)):
                if not 0 < end - start <= _LONGEST_PIECE:
                    continue
                # The last syllable of a Korean name may look like a particle: 김정은.
                if end not in stem_ends or (start, end, len(term)) == (1, 2, 3):
                    yield Form(term[start:end], start, end, _CUT + _CUT * bool(start))
                if end in stem_ends and start:
                    yield Form(term[start:end], start, len(term), _CUT + stem_ends[end])


def morphology_for(script: str, language: str) -> Morphology:
    """A language with no rules of its own takes those of its script's usual one, and may have other endings too."""
    usual = usual_language(script, language)
    listed = _affix_lists().get(usual, {})
    choices = (suffix.partition(">") for suffix in listed.get("suffix", ()))
    suffixes = {suffix: replaced.split(",") for suffix, _, replaced in choices}
    if usual == "ko":
        return Compounds(Affixes((), suffixes, shortest=1))
    if usual == "ja":
        return Compounds(AsWritten())
    if script == HAN or script in UNSPACED:
        return AsWritten()
    affixes = Affixes(listed.get("prefix", ()), suffixes)
    return affixes if listed and language == usual else UnknownEndings(affixes)


def common_words() -> list[str]:
    """English words whose capital is nearly always that of a sentence."""
    return _affix_lists()["en"]["common"]


def derives_from(word: str, base: str) -> bool:
    """Whether an English word may be made from another: Kuwaiti from Kuwait, or Italian from Italy."""
    word, base = word.lower(), base.lower()
    stems = {base, base.rstrip("aeoy")}
    endings = _affix_lists()["en"]["derived"]
    return len(word) > len(base) > 3 and any(word == stem + ending for stem in stems for ending in endings)


@cache
def _affix_lists() -> dict[str, dict[str, list[str]]]:
    lists: dict[str, dict[str, list[str]]] = {}
    for language, where, affixes in fact_rows("affixes", DATA):
        lists.setdefault(language, {})[where] = affixes.split()
    return lists
