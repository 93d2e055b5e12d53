"""Names as lists write them: with titles, initials, "SURNAME, Given", and words that the other side leaves out.

A name and its rendering may differ in what they leave out, but never in what they hold.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

from yinyi.alignment.unit_table import NEVER
from yinyi.confusion_matrices.rescoring import FOREIGN
from yinyi.phonology.sound_symbols import latin_letters
from yinyi.phonology.spellings import spellings, surnames
from yinyi.text.characters import HYPHENS, is_han
from yinyi.text.facts import fact_rows
from yinyi.text.folding import fold_script
from yinyi.text.splitting import name_words

Pair = tuple[str, str]
Words = Sequence[str]
Heard = tuple[float, int]
"""Log-odds, and the sound system that gives them."""

LEAVING_OUT = 0.5
"""What a pair loses, in log-odds, for a word that only one side has."""
WEAKEST_WORD_LEEWAY = 3.5
"""How far the other words of a name can make up for its weakest."""
_MOST_WORDS = 9
_MOST_JOINED = 3
_HOPELESS = -2 * WEAKEST_WORD_LEEWAY
_LEAST_SPELLING = 0.003
_SYLLABLE = re.compile("[^aeiouy]{0,3}[aeiouy]{1,3}(?:ng|[hkmnpt])?|ng", re.IGNORECASE)
_LATIN_WORD = re.compile(rf"[^\W\d_](?:[^\W\d_]|['’{re.escape(HYPHENS)}])*")
_ASIDE = re.compile(r"(?<=\w) ?[(（][^)）]*[)）]?")
_QUOTES = re.compile('[()"“”]')
_INITIALS = re.compile(r"[B-DF-HJ-NP-TV-Z]{2}(?<!NG)")
_HANGUL_NAME = re.compile("[가-힣]{2,4}")


def listed_name(latin: str, native: str) -> "Undivided | WordByWord":
    if native.isalpha():  # Most are one word, and need no cutting.
        return Undivided(latin, _han_title().sub("", native))
    sides = [name_words(_QUOTES.sub(" ", _in_order(side))) for side in (latin, native)]
    if 1 < len(sides[1]) <= _MOST_WORDS >= len(sides[0]) > 0 and not is_han(native.replace(" ", "")):
        return WordByWord(*sides)
    return Undivided(latin, _han_title().sub("", native.replace(" ", "")))


class Undivided(NamedTuple):
    """A pair whose native side is one word, as a Chinese or a Korean name is."""

    latin: str
    native: str

    def pieces(self) -> Iterator[Pair]:
        return (pair for pair, _, _ in _shortened(*self))

    def judged(self, heard: Mapping[Pair, Heard], whole: Heard) -> Heard:
        """The best of the `whole` pair and of what remains of it without titles and English given names."""
        found = (
            (heard[pair][0] - cost, heard[pair][1])
            for pair, cost, is_romanised in _shortened(*self)
            if not (is_romanised and heard[pair][1] == FOREIGN)
        )
        return max(whole, *found)


@lru_cache(1 << 15)
def _shortened(latin: str, native: str) -> set[tuple[Pair, float, bool]]:
    """Pairs with fewer words, each with its cost, and with whether only a romanisation may explain it.

    謝偉俊 has no Paul, but 奧巴馬 should have had its Barack.
    """
    bare = _without_titles(_LATIN_WORD.findall(_in_order(_ASIDE.sub("", latin))))
    plain = [
        word for word in name_words(" ".join(bare)) if word.lower() not in _listed("particle") or word[0].isupper()
    ]
    found = {((" ".join(own), native), 0.0, False) for own in (bare, plain)}
    if not (is_han(native) or _HANGUL_NAME.fullmatch(native)) or len(bare) > _MOST_WORDS:
        return found
    natives = [native]
    if len(native) == 4 and all(each in surnames("cantonese") for each in fold_script(native[:2])):
        natives += [native[1:], native[0] + native[2:]]  # A married woman's two surnames
    for own in natives:
        # A syllable that 劉德 lacks is a part of the name, and no English one. Nor is a half of Tak-wah.
        spare = [
            k
            for k, word in enumerate(bare)
            if len(name_words(word)) == 1 < len(word) and (own[2:] or not _SYLLABLE.fullmatch(word))
        ]
        # Where a surname has gone from one side, none may go from the other: they would differ.
        spare = [k for k in spare if own == native or not _SYLLABLE.fullmatch(bare[k])]
        for left_out in (each for size in range(3) for each in combinations(spare, size)):
            if len(rest := name_words(" ".join(word for k, word in enumerate(bare) if k not in left_out))) > 1:
                cost = LEAVING_OUT * (len(left_out) + (own != native))
                found |= {(pair, cost, True) for pair in _with_initials(rest, own)}
    return found


def _with_initials(words: Words, native: str) -> Iterator[Pair]:
    """The pair itself or, where its initials are those of the given name (T.D. Lee, 李政道), its surname."""
    spelt = [word for word in words if len(word) > 1 and not _INITIALS.fullmatch(word)]
    initials = "".join(word for word in words if word not in spelt).lower()
    if not initials or len(spelt) == len(native) or initials in ("a", "e", "i", "o", "u"):
        yield " ".join(words), native
    # Journals give one initial for a given name of two syllables.
    for given in {len(initials), 2} if spelt and 0 < len(initials) < len(native) > len(spelt) else ():
        if all(letter in _first_letters(each) for letter, each in zip(initials, native[-given:], strict=False)):
            yield " ".join(spelt), native[:-given]


@cache
def _first_letters(character: str) -> frozenset[str]:
    tables = [spellings("korean").sounds, *map(spellings, ("mandarin", "cantonese", "hokkien"))]
    rows = (table[character].items() for table in tables if character in table)
    return frozenset(spelling[0] for row in rows for spelling, share in row if share >= _LEAST_SPELLING)


class WordByWord(NamedTuple):
    """A pair with several words on its native side. Its first and last names must match, and no word may differ."""

    latin: Words
    native: Words

    def pieces(self) -> Iterator[Pair]:
        """The words, and the short runs of words, that `judged` needs."""
        yield from product(self.latin, _runs(self.native))
        yield from product(_runs(self.latin)[len(self.latin) :], self.native)

    def judged(self, heard: Mapping[Pair, Heard], whole: Heard) -> Heard:
        """The best way to match the words in order. Either side may have its surname first.

        The odds of the `whole` do not count, since its many syllables that match would hide one that does not.
        """
        latin, native = self
        orders = ((latin, native), ([*latin[1:], *latin[:1]], native), (latin, [*native[1:], *native[:1]]))
        found = (odds for sides in orders for odds in _matchings(sides, (0, 0), heard, (), 0.0, None))
        return max(found, default=NEVER), whole[1]


def _runs(words: Words) -> list[str]:
    sizes = range(1, _MOST_JOINED + 1)
    runs = (words[start : start + size] for size in sizes for start in range(len(words) + 1 - size))
    return [" ".join(run) for run in runs if len(run) == 1 or not any(map(_is_initial, run))]


def _matchings(
    sides: tuple[Words, Words],
    at: tuple[int, int],
    of: Mapping[Pair, Heard],
    matches: tuple[float, ...],
    cost: float,
    longer: int | None,
) -> Iterator[float]:
    """The odds of each way to go on from the words `at`. Only the `longer` side may leave out more."""
    rests = [side[start:] for side, start in zip(sides, at, strict=True)]
    if matches and not any(rests):
        yield min(sum(matches), min(matches) + WEAKEST_WORD_LEEWAY) - cost
    for sizes in ((1, 1), *((1, k)[::turn] for k in range(2, _MOST_JOINED + 1) for turn in (1, -1))):
        if all(len(rest) >= size for rest, size in zip(rests, sizes, strict=True)):
            pair, after = (
                (" ".join(rests[0][: sizes[0]]), " ".join(rests[1][: sizes[1]])),
                (at[0] + sizes[0], at[1] + sizes[1]),
            )
            if sizes == (1, 1) and _agree(*pair):
                yield from _matchings(sides, after, of, matches, cost, longer)
            if of.get(pair, (NEVER,))[0] > _HOPELESS:
                yield from _matchings(sides, after, of, (*matches, of[pair][0]), cost, longer)
    for side, (word, *later) in ((side, rest) for side, rest in enumerate(rests) if rest):
        after, word = (at[0] + 1 - side, at[1] + side), word.lower()
        is_middle = bool(matches and later and rests[1 - side])
        is_patronymic = min(at) > 1 and word.endswith(_listed("patronymic"))
        if word in _listed("title") or (word in _listed("particle") and later):
            yield from _matchings(sides, after, of, matches, cost + LEAVING_OUT, longer)
        elif longer in (None, side) and (is_middle or is_patronymic or _is_initial(word)):
            yield from _matchings(sides, after, of, matches, cost + LEAVING_OUT, side)


def _agree(latin: str, native: str) -> bool:
    """Whether two words are the same number, or one is the other's initial."""
    if not (_is_initial(latin) or _is_initial(native)):
        return latin == native and latin.isdigit()
    first, second = (letters[:1] for letters in latin_letters([latin, native]))
    return any(first in group and second in group for group in _listed("alike")) and bool(first and second)


def _is_initial(word: str) -> bool:
    return len(word) == 1 and word.lower() != word.upper()


def _in_order(name: str) -> str:
    """With the given name first, and without the honours that follow it: "TSE, Paul, JP" is Paul TSE."""
    pieces = [
        each for each in re.split("[,，،]", name) if each.replace(".", "").strip().lower() not in _listed("title")
    ]
    return " ".join([*pieces[1:], *pieces[:1]])


def _without_titles(words: Words) -> Words:
    is_name = [word.lower() not in _listed("title") for word in words]
    return words[is_name.index(True) : len(words) - is_name[::-1].index(True)] if any(is_name) else words


@cache
def _han_title() -> re.Pattern[str]:
    return re.compile(f"(?<=..)(?:{'|'.join(title for title in _listed('title') if is_han(title))})$")


@cache
def _listed(kind: str) -> tuple[str, ...]:
    rows = fact_rows("listed_words", Path(__file__).with_name("data"))
    return tuple(word for own, words in rows if own == kind for word in words.split())
