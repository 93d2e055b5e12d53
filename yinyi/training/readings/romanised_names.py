"""Finding romanised names, and the origin of each, in tables that also hold translations and foreign names."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import log

import numpy as np
from anyascii import anyascii

from yinyi.alignment.batch import pair_odds
from yinyi.alignment.unit_table import SoundSystem, UnitTable
from yinyi.phonology.spellings import ROMANISED_ORIGINS, Spellings, surnames
from yinyi.text.characters import HAN_RANGES
from yinyi.text.folding import fold_script
from yinyi.training.readings.measured_names import may_learn
from yinyi.training.shared_data import may_train_on, shared_rows, training_rows

# Each table's possible origins, and the weight of one of its names: lists of villages and roads are long and alike.
SOURCES = {
    "open/wikititles.en-zh": (ROMANISED_ORIGINS, 1.0),
    "open/wikititles.en-yue": (ROMANISED_ORIGINS, 1.0),
    "open/cedpane.pinyin-names": (("mandarin",), 0.2),
    "romanised/tw-roads": (("mandarin",), 0.2),
    "romanised/postal": (("mandarin", "cantonese", "hokkien"), 1.0),
    "romanised/historical-places": (("mandarin", "cantonese", "hokkien"), 1.0),
    "romanised/hk-streets": (("cantonese",), 0.5),
    "romanised/hk-constituencies": (("cantonese",), 0.5),
    "romanised/hokkien-poj-titles": (("hokkien",), 0.2),
    "romanised/kr-legislators": (("korean",), 1.0),
}
COUNTRIES = {
    "CN": (("mandarin",), 0.1),
    "TW": (("mandarin",), 1.0),
    "HK": (("cantonese",), 1.0),
    "JP": (("japanese",), 1.0),
    "KR": (("korean",), 1.0),
    "KP": (("korean",), 1.0),
    "VN": (("vietnamese",), 1.0),
}
TITLE_PRIORS = {
    "mandarin": 0.0,
    "japanese": -0.5,
    "korean": -2.0,
    "cantonese": -2.0,
    "vietnamese": -2.0,
    "hokkien": -4.0,
}
LEAST_LOG_PROBABILITY = -4.5
"""For each character. Below this, a match is more likely chance."""

_GENERIC_LATIN = re.compile(
    r"\(.*|, .*|\b(station|district|county|city|prefecture|province|township|road|rd|street|st|lane|ln|vil|village"
    r"|path|terrace|square|circuit|crescent|avenue|drive|estate|river|mount|line|castle|domain|clan|temple|island|university)\b|-(si|shi|gun|gu|up)$"
)
_GENERIC_NATIVE = re.compile("(车站|街道|大学|[站市区县郡町村镇乡省路街道里巷径台坊线城藩氏寺岛])$")
_NAME = re.compile(f"[ヶ{HAN_RANGES}]{{2,6}}")


@dataclass(frozen=True)
class Name:
    letters: str
    native: str
    """Folded."""
    origin: str
    weight: float
    personal: bool
    """Whether it has a surname and a given name."""


@dataclass(frozen=True)
class Candidate:
    """One way to read a row. Those of a row compete."""

    row: int
    name: Name
    prior: float


def candidates() -> list[Candidate]:
    rows = [(row, *SOURCES[source]) for source in SOURCES for row in shared_rows(f"pairs/{source}")]
    places = shared_rows("pairs/open/geonames.Hani")
    rows += [(row, *COUNTRIES[row["country"]]) for row in places if row["country"] in COUNTRIES]
    found = []
    for number, (row, origins, weight) in enumerate(rows):
        forms = list(name_forms(row["latin"], row["native"]))
        # The filter sees the name alone, since "Road" is a test word.
        if all(may_learn(native) and may_train_on(" ".join(words), "zh") for words, native in forms):
            for words, native in forms:
                for origin in origins:
                    if len(origins) == 1 or _has_shape(words, native, origin):
                        prior = TITLE_PRIORS[origin] if len(origins) > 1 else 0.0
                        name = Name("".join(words), native, origin, weight, _is_personal(words, native, origin))
                        found.append(Candidate(number, name, prior))
    return found


def name_forms(latin: str, native: str) -> Iterator[tuple[list[str], str]]:
    """A row's Latin words, surname first or last, against its characters with and without a generic ending."""
    native = fold_script(re.sub(r"\s*[(（].*", "", native))
    if not _NAME.fullmatch(native):
        return
    words = re.findall("[a-z-]+", _GENERIC_LATIN.sub("", anyascii(latin).lower()).replace("'", ""))
    orders = [words, words[-1:] + words[:-1]] if 1 < len(words) <= 3 else [words]
    for characters in dict.fromkeys([native, _GENERIC_NATIVE.sub("", native)]):
        for order in orders:
            if len(characters) > 1 and order:
                yield re.findall("[a-z]+", " ".join(order)), characters


def romanised_names(found: Sequence[Candidate], models: Mapping[str, Spellings]) -> list[Name]:
    """The likeliest reading of each row that some origin explains, once each."""
    best: dict[int, tuple[float, Name]] = {}
    for origin, model in models.items():
        own = [candidate for candidate in found if candidate.name.origin == origin]
        scores = log_probabilities(model, [c.name.letters for c in own], [c.name.native for c in own])
        for candidate, score in zip(own, scores, strict=True):
            name, rank = candidate.name, score + candidate.prior
            if rank > LEAST_LOG_PROBABILITY * len(name.native) and rank > best.get(candidate.row, (-np.inf,))[0]:
                best[candidate.row] = rank, name
    return list({(name.letters, name.native): name for _, name in best.values()}.values())


def log_probabilities(model: Spellings, letters: Sequence[str], natives: Sequence[str]) -> list[float]:
    """Of each spelling, by its best alignment; hugely negative where there is none."""
    characters = sorted({character for native in natives for character in native if character in model})
    shares = {character: model.reading_shares(character) for character in characters}
    units = {
        reading: _logs(model.sounds[reading]) for reading in {reading for row in shares.values() for reading in row}
    }
    # A character's customary spellings are the units of one more reading, which only it has.
    units |= {character: _logs(model.customs.get(fold_script(character), {})) for character in characters}
    readings = {character: _logs(shares[character]) | {character: 0.0} for character in characters}
    scores: list[float] = pair_odds(
        UnitTable.build([SoundSystem(units, readings)]), letters, natives, floor=-40
    ).tolist()
    return scores


def _logs(probabilities: Mapping[str, float]) -> dict[str, float]:
    return {key: log(probability) for key, probability in probabilities.items()}


def _is_personal(words: Sequence[str], native: str, origin: str) -> bool:
    return len(words) > 1 and len(native) <= 3 and native[0] in surnames(origin)


def _has_shape(words: Sequence[str], native: str, origin: str) -> bool:
    """Keeps foreign names, which some reading of the same characters often fits, out of the smaller origins."""
    if origin in ("cantonese", "hokkien", "vietnamese"):
        return len(words) == len(native)
    if origin == "korean":
        return len(native) <= 3 and (len(words) == 1 or native[0] in surnames("korean"))
    if origin == "mandarin" and not _is_personal(words, native, origin) and _looks_foreign(native):
        return False
    return len(words) <= len(native)


def _looks_foreign(native: str) -> bool:
    return all(character in _foreign_characters() for character in native)


@cache
def _foreign_characters() -> frozenset[str]:
    counts = Counter(fold_script("".join(row["native"] for row in training_rows("pairs/open/cedpane.foreign", "zh"))))
    return frozenset(character for character, _ in counts.most_common(350))
