"""Counts what names look like in Chinese and what stands around them: `python -m yinyi.training.recognition`.

The spellings come from the established names. The neighbours come from the press, cut once without them.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

import numpy as np

from yinyi.documents.sources import read_documents
from yinyi.established.name import SHORT, Name
from yinyi.established.table import OPEN_NAMES, EstablishedNames
from yinyi.established.table_file import TableFile
from yinyi.established.vocabulary import Vocabulary
from yinyi.phonology.readings.characters import mandarin_readings
from yinyi.phonology.spellings import name_characters, surnames
from yinyi.recognition.chinese.bearers import bearers_of_native
from yinyi.recognition.chinese.lattice import LISTED, WORD, Lattice, Tokens
from yinyi.recognition.chinese.name_odds import (
    EDGE,
    PLANE,
    SHIPPED,
    Bigrams,
    NameOdds,
    Neighbours,
    PairTable,
    Points,
    folded_points,
)
from yinyi.recognition.known import ORGANISATION, PERSON, PLACE, generic_words, known_names, word_lists
from yinyi.text.characters import NAME_DOT, is_han
from yinyi.text.folding import fold_script
from yinyi.text.splitting import name_words
from yinyi.training.established.word_counts import dictionary
from yinyi.training.shared_data import DATA

PRESS = ("news-tw-cna", "news-dw", "news-bbc", "news-intl-mixed", "news-hk-rthk", "magazine-hk-stand", "wiki-cmrc2018")
CHARACTERS_OF_EACH = 900_000
_RARE_CHARACTER = 0.02
_SMOOTHING = 4.0
"""How many names' worth of weight the odds of a shorter context have."""
_USED_ONCE = 16.0
"""The cost of a word that one document of the press has."""
_USUAL, _FAMOUS = 125, 50
_TEMPER = 0.8
_LEAST_NEIGHBOURS, _LEAST_BODIES, _LEAST_BODY_ODDS = 6, 3, 0.5


def spellings_by_style(names: Iterable[Name]) -> dict[str, set[str]]:
    foreign, family = set(Vocabulary.shipped().foreign), set(surnames("mandarin"))
    found = defaultdict(set)
    listed = (word for word, (_, tag) in dictionary().items() if tag in ("nr", "nrfg") and 2 <= len(word) <= 3)
    found["chinese"] = {word for word in listed if word[0] in family and not foreign.issuperset(word)}
    for name in names:
        for form in (each for each in name.forms if each.language == "zh" and max(each.shares) >= 0.1):
            native = fold_script(form.simplified)
            is_foreign = sum(map(foreign.__contains__, native)) >= len(native) / 2
            if name.type == PERSON and NAME_DOT in native:
                found["foreign"].update(filter(is_han, name_words(native)))
            elif not is_han(native) or native[-1] in generic_words() or native[-2:] in generic_words():
                continue
            elif name.type == PERSON and not name.is_word and form.role != SHORT and " " in name.latin:
                if len(native) <= 3 and (native[0] in family or native[:2] in family):
                    found["chinese"].add(native)
                elif 3 <= len(native) <= 5 and not is_foreign:
                    found["japanese"].add(native)
            elif is_foreign and " " not in name.latin and name.type in (PERSON, PLACE):
                found["foreign"].add(native)
    return found


def familiar_spellings(names: Iterable[Name]) -> dict[str, float]:
    """The short spellings of known names that the vocabulary leaves out, being compounds or rare in the press."""
    words, costs = set(Vocabulary.shipped().words), dict[str, float]()
    for name in (each for each in names if each.type in (PERSON, PLACE, ORGANISATION) and not each.is_word):
        for form in (each for each in name.forms if each.language == "zh" and max(each.shares) >= 0.25):
            native, support = fold_script(form.simplified), sum(form.documents) + (name.fame / 15) ** 2
            is_new = support >= 2 and 3 <= len(native) <= 6 and is_han(native) and native not in words
            is_compound = (
                native[-2:] in generic_words()
                or native[-1] in "市州省县郡部"
                or ({native[:2], native[2:]} <= words and len(native) == 4)
            )
            if is_new and (name.type == PERSON or not is_compound):
                costs[native] = min(costs.get(native, math.inf), _USED_ONCE - math.log(support))
    return dict(sorted(costs.items()))


def hiding_phrases() -> list[str]:
    """The words that are a famous place and then a word or a name. Real names among them are put together again."""
    vocabulary = Vocabulary.shipped()
    ordinary = {word for word, is_ordinary in zip(vocabulary.words, vocabulary.ordinary, strict=True) if is_ordinary}
    listed = (
        word for word, cost in zip(vocabulary.words, vocabulary.costs, strict=True) if cost < _USUAL and len(word) > 1
    )
    places = {
        word
        for word in listed
        if word not in ordinary
        and any(each.type == PLACE and each.fame >= _FAMOUS for each in bearers_of_native(word)[:1])
    }
    following = ordinary | places | {*known_names().news_natives}

    def is_next(word: str, at: int) -> bool:
        return word[at:] in following or (bool(bearers_of_native(word[at:])) and not bearers_of_native(word))

    return [
        word
        for word in vocabulary.words
        if word not in places
        if any(
            word[:at] in places
            and (word[at:] in "人语文裔籍" or word[at] == "和" or (len(word) > at + 1 and is_next(word, at)))
            for at in range(2, len(word))
        )
    ]


def fit_bigrams(spellings: Iterable[str], characters: Mapping[str, float]) -> Bigrams:
    """Witten-Bell smoothing, down to the shares of more `characters`. Few are surnames, so a start hardly backs off."""
    pairs = Counter(pair for each in spellings for pair in pairwise([EDGE, *folded_points(each).tolist(), EDGE]))
    alone, totals, kinds = np.full(PLANE, _RARE_CHARACTER), np.zeros(PLANE), np.zeros(PLANE)
    for (first, second), count in pairs.items():
        alone[second] += count if first != EDGE else count / 10
        totals[first] += count
        kinds[first] += 2 if first != EDGE else 0.3
    np.add.at(alone, folded_points("".join(characters)), (alone.sum() - alone[EDGE]) * np.array([*characters.values()]))
    alone[EDGE] *= 1 + bool(characters)
    alone /= alone.sum()
    left = (kinds + 1) / (totals + kinds + 1)
    costs = {
        (first, second): -math.log((1 - left[first]) * count / totals[first] + left[first] * alone[second])
        for (first, second), count in pairs.items()
    }
    return Bigrams(PairTable.of(costs), (-np.log(alone)).astype(np.float16), (-np.log(left)).astype(np.float16))


def fit_neighbours(nearer: Points, farther: Points, is_name: np.ndarray) -> Neighbours:
    base = is_name.mean()
    hits, seen = np.bincount(nearer[is_name], minlength=PLANE), np.bincount(nearer, minlength=PLANE)
    alone = (hits + _SMOOTHING) / (seen * base + _SMOOTHING)
    keys, rows, counts = np.unique(nearer * PLANE + farther, return_inverse=True, return_counts=True)
    shorter = alone[keys // PLANE]
    ratios = (np.bincount(rows, is_name) + _SMOOTHING / 2) / (counts * base * shorter + _SMOOTHING / 2)
    telling = (counts >= _LEAST_NEIGHBOURS) & (np.abs(np.log(ratios)) > 0.4)
    odds = zip(keys[telling].tolist(), (_TEMPER * np.log(ratios * shorter))[telling].tolist(), strict=True)
    table = PairTable.of({divmod(key, PLANE): value for key, value in odds})
    return Neighbours(table, (_TEMPER * np.log(alone)).astype(np.float16))


def token_types(words: list[str], tokens: Tokens, table: EstablishedNames) -> np.ndarray:
    """The type of each token that is surely a name."""
    is_named = (tokens.kind == LISTED) | ((tokens.kind > LISTED) & (tokens.end - tokens.start > 2))
    named = {words[row]: tokens.kind[row] for row in np.flatnonzero(is_named)}
    types = {}
    for word, kind in named.items():
        found = table.by_native(word)
        types[word] = found[0][0].type or "" if found else PERSON if kind > LISTED else ""
    return np.array([types.get(word, "") for word in words])


def body_modifiers(names: Iterable[Name], odds: NameOdds, press: Counter[str]) -> frozenset[str]:
    """The ordinary words that the names of bodies hold about as often as the press does, or more."""
    text = "\n".join(fold_script(name.forms[0].simplified) for name in names if name.type == ORGANISATION)
    tokens = Lattice(text, odds).cut({})
    counts = Counter(word for word, kind in zip(_words(text, tokens), tokens.kind, strict=True) if kind == WORD)
    scale = _LEAST_BODY_ODDS * counts.total() / press.total()
    kept = (
        word for word, count in counts.items() if len(word) > 1 and count >= max(_LEAST_BODIES, scale * press[word])
    )
    return frozenset(kept) | word_lists("chinese")["openers"]


def syllable_table() -> tuple[list[str], np.ndarray]:
    readings = {point: found[0] for point in range(0x3400, 0xA000) if (found := mandarin_readings(chr(point)))}
    syllables, numbers = ["", *sorted(set(readings.values()))], np.zeros(PLANE, np.uint16)
    numbers[list(readings)] = list(map(syllables.index, readings.values()))
    return syllables, numbers


def _words(text: str, tokens: Tokens) -> list[str]:
    return [text[start:end] for start, end in zip(tokens.start.tolist(), tokens.end.tolist(), strict=True)]


def _press() -> Iterator[str]:
    """The documents that are not kept for measuring."""
    for outlet in PRESS:
        left = CHARACTERS_OF_EACH
        for document in read_documents([str(DATA / "corpus" / f"{outlet}.jsonl.gz")]):
            if document.id[-1] not in "13579":
                yield document.text
                if (left := left - len(document.text)) < 0:
                    break


def main() -> None:
    names = list(TableFile(OPEN_NAMES).names())
    shares = {"foreign": {}, "chinese": name_characters("mandarin"), "japanese": name_characters("japanese")}
    spellings = {style: fit_bigrams(found, shares[style]) for style, found in spellings_by_style(names).items()}
    blind = Neighbours(PairTable.of({(0, 0): 0}), np.zeros(PLANE, np.float16))
    odds = NameOdds(
        spellings,
        defaultdict(lambda: blind),
        frozenset(),
        familiar_spellings(names),
        hiding_phrases(),
        *syllable_table(),
    )

    text = fold_script("\n\n" + "\n".join(_press()) + "\n\n")
    tokens, points = Lattice(text, odds).cut({}), folded_points(text)
    words = _words(text, tokens)
    types = token_types(words, tokens, EstablishedNames([OPEN_NAMES]))
    sides = {"before": (tokens.start - 1, tokens.start - 2), "after": (tokens.end, tokens.end + 1)}
    neighbours = {
        f"{side} {kind}": fit_neighbours(points[nearer], points[farther], types == kind)
        for kind in (PERSON, PLACE)
        for side, (nearer, farther) in sides.items()
    }
    replace(odds, neighbours=neighbours, modifiers=body_modifiers(names, odds, Counter(words))).save(SHIPPED)


if __name__ == "__main__":
    main()
