"""What ties Latin words to native text: sound, the table of translations, established names, and pairs found so far."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from yinyi.established.table import established_names
from yinyi.mining.bilingual.latin_names import UNRENDERED, name_words
from yinyi.mining.miner import Miner
from yinyi.mining.pairs.judging import PRIOR
from yinyi.mining.translations import content_words, load_translations
from yinyi.text.folding import fold_script

Words = tuple[str, ...]

NO_SOUND = -12.0
FAINT_SOUND = -4.0
"""The least log-odds at which a match by sound is looked at."""
_MOST_BY_SOUND = 8
_LEAST_SHARE = 0.04
_FILLERS = frozenset("之的·.- ")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_NUMERALS = dict(zip(_ROMAN, enumerate("一二三四五六七八九十", 1), strict=True))
_NUMERALS |= {str(number): (number, numeral) for number, numeral in _NUMERALS.values()}


class Link(NamedTuple):
    strength: float
    """From 0 to 1."""
    by_sound: bool


class Piece(NamedTuple):
    """Some words of a name, and the characters that render them."""

    first: int
    last: int
    start: int
    end: int
    link: Link


class Reading(NamedTuple):
    """How a native form renders a name, piece by piece."""

    pieces: list[Piece]
    words: float
    """The share of the name's words that the pieces account for, each weighed by its strength."""
    spare: int
    """How many characters they leave over."""
    left_out: int
    """How many words they leave over, apart from initials."""


def sound_odds(miner: Miner, latins: Sequence[str], natives: Sequence[str]) -> list[float]:
    """The log-odds that each whole native side has the sound of its Latin one."""
    if not latins:
        return []
    return list((miner.model.sounds.odds(latins, natives).sound + PRIOR).clip(min=NO_SOUND).tolist())


@lru_cache(1 << 16)
def translations_of(word: str) -> Mapping[str, float]:
    """The Chinese for one word, each with a strength."""
    if word in _NUMERALS:
        number, numeral = _NUMERALS[word]
        return dict.fromkeys((str(number), word.upper(), numeral, f"{numeral}世", f"{numeral}号"), 0.9)
    if word.isdigit():
        return {word: 0.9}
    found: dict[str, float] = {}
    for own in content_words(word)[:1] if word.isalpha() else ():
        listed = load_translations().of(own).items()
        found = {native: min(0.35 + 2 * share, 0.9) for native, share in listed if share >= _LEAST_SHARE}
    for role in ("generic", "title"):
        for own in (word.rstrip("."), *content_words(word)[:1]):
            found |= dict.fromkeys(name_words(role).get(own, ()), 0.9)
    return found


def established_forms(latin: str, language: str) -> set[str]:
    """How a name is usually written, folded."""
    bearers = established_names().by_latin(latin.replace(".", ""))
    return {fold_script(form.simplified) for name in bearers for form in name.forms if form.language == language}


class Links:
    """For each word or run of words, the native forms that may render it in one work."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._links: dict[Words, dict[str, Link]] = defaultdict(dict)

    def of(self, words: Words) -> Mapping[str, Link]:
        if words not in self._links and len(words) == 1 and self._language == "zh":
            self._links[words] = {native: Link(share, False) for native, share in translations_of(words[0]).items()}
        return self._links.get(words, {})

    def add(self, words: Words, native: str, link: Link) -> None:
        known = self.of(words).get(native, link)
        self._links[words][native] = Link(max(known.strength, link.strength), known.by_sound or link.by_sound)

    def add_sounds(self, words: Words, heard: Iterable[tuple[float, str]]) -> None:
        for odds, native in sorted(heard, reverse=True)[:_MOST_BY_SOUND]:
            self.add(words, native, Link(min((odds - FAINT_SOUND) / 9 + 0.1, 1), True))

    def pieces(self, words: Words, text: str) -> list[Piece]:
        """Every piece of a name that a text may hold, the weightiest first."""
        found = []
        for first in range(len(words)):
            for last in range(first + 1, len(words) + 1):
                for native, link in self.of(words[first:last]).items():
                    at = text.find(native)
                    while at >= 0:
                        found.append(Piece(first, last, at, at + len(native), link))
                        at = text.find(native, at + 1)
        return sorted(found, key=lambda piece: -piece.link.strength * (1 + 0.3 * (piece.end - piece.start)))

    def read(self, words: Words, form: str, *, by_sound: bool = False) -> Reading:
        chosen, used_words, used, weight = [], 0, 0, 0.0
        counted = [word not in UNRENDERED for word in words]
        for piece in self.pieces(words, form):
            own_words, own = (1 << piece.last) - (1 << piece.first), (1 << piece.end) - (1 << piece.start)
            if not (used_words & own_words or used & own) and piece.link.by_sound >= by_sound:
                chosen.append(piece)
                used_words, used = used_words | own_words, used | own
                weight += piece.link.strength * sum(counted[piece.first : piece.last])
        spare = sum(not used >> at & 1 and character not in _FILLERS for at, character in enumerate(form))
        left_out = sum(counted[at] and not (used_words >> at & 1 or word[-1] == ".") for at, word in enumerate(words))
        return Reading(sorted(chosen), weight / max(sum(counted), 1), spare, left_out)
