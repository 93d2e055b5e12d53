"""A name that was in characters to begin with, in Latin letters as its bearer may write it.

陈伟明 is Chen Weiming, Chan Wai-ming or Tan Wee Beng, by where he lives; 岸田文雄 is Japanese, and 朴智秀 Korean.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from yinyi.errors import InputError
from yinyi.generation.han_names import han_table
from yinyi.generation.pool import Ranking, joined, ranked, reweighed
from yinyi.phonology.readings.characters import mandarin_readings
from yinyi.phonology.readings.name_statistics import RARE_CHARACTER, shares
from yinyi.phonology.romanisation.romanise import romanise, surname_size
from yinyi.phonology.spellings import name_characters, spellings, surnames
from yinyi.text.folding import fold_script

PINYIN, PASSPORT = "pinyin", "passport"
"""Mandarin as the mainland writes it, and as Taiwan's passports do: Wade-Giles without its marks."""
DIALECTS: Mapping[str | None, Mapping[str, float]] = {
    None: {PINYIN: 0.7, "cantonese": 0.12, PASSPORT: 0.11, "hokkien": 0.07},
    "cn": {PINYIN: 0.97, "cantonese": 0.015, PASSPORT: 0.01, "hokkien": 0.005},
    "tw": {PASSPORT: 0.85, PINYIN: 0.13, "cantonese": 0.01, "hokkien": 0.01},
    "hk": {"cantonese": 0.9, PINYIN: 0.08, PASSPORT: 0.01, "hokkien": 0.01},
    "sg": {"hokkien": 0.85, "cantonese": 0.09, PINYIN: 0.05, PASSPORT: 0.01},
}
"""How the Chinese of each region spell their names, roughly."""
NEIGHBOURS = {"jp": "japanese", "kr": "korean", "vn": "vietnamese"}
NEIGHBOUR_ODDS = 1000.0
"""How much likelier a name is to be of a neighbour's origin, once that is the region."""

CHINESE_ODDS = (3.0, 1.0, 1.0, 0.05)
"""That a name of one, two, three or four characters is Chinese and not foreign, before they are seen."""
KOREAN_ODDS, VIETNAMESE_ODDS, JAPANESE_ODDS = 0.04, 0.002, 0.3
VIETNAMESE_MIDDLE_NAMES = {"文": 5.0, "氏": 5000.0}
"""How much commoner they are in Vietnamese names than in Chinese ones."""
LONE_SURNAME, UNLISTED_GIVEN_NAME = 0.3, 0.05
LONGEST_JAPANESE_NAME = 7
LEAST_ORIGIN = 0.1
"""An origin with a smaller share offers nothing: nobody writes 岸田文雄 as Antianwenxiong."""
PASSPORT_SHARE = 0.3
"""The weight of Wade-Giles against a character's customary spellings."""
LEAST_VARIANT = 0.1
"""A syllable's rarer spellings are not offered."""
_KEPT = 4

Origin = tuple[float, Ranking]
"""The likelihood of a name's characters under one origin, times its odds, and its spellings if it is of that origin."""


def check_region(region: str | None) -> None:
    if region not in DIALECTS and region not in NEIGHBOURS:
        choices = ", ".join(filter(None, [*DIALECTS, *NEIGHBOURS]))
        raise InputError(f"no region {region!r} for names in Latin letters: choose from {choices}")


def romanised_variants(name: str, region: str | None) -> Origin:
    """All origins as one, to be weighed against the likelihood of the characters in a foreign name."""
    origins = list(_chinese(name, region if region in DIALECTS else None))
    for origin, read in (("japanese", _japanese), ("korean", _korean), ("vietnamese", _vietnamese)):
        stated = NEIGHBOUR_ODDS if NEIGHBOURS.get(region or "") == origin else 1
        origins += [(stated * odds, ranking) for odds, ranking in read(fold_script(name))]
    total = sum(odds for odds, _ in origins)
    likely = [(odds / total, ranking) for odds, ranking in origins if odds >= LEAST_ORIGIN * total]
    return total, ranked(((text, share * p) for share, ranking in likely for text, p in ranking), None)


def _chinese(name: str, region: str | None) -> Iterator[Origin]:
    if len(name) > len(CHINESE_ODDS):
        return
    folded, dialects = fold_script(name), DIALECTS[region]
    likelihood = _likelihood(folded, name_characters("mandarin"))
    size = surname_size(name) or int(folded in surnames("mandarin")) or _married_surnames(folded)
    if size:
        parts = [folded[:size]] if folded[:size] in surnames("mandarin") else list(folded[:size])
        as_person = _likelihood(parts, surnames("mandarin")) * _likelihood(folded[size:], shares("given"))
        likelihood = max(likelihood, as_person)
    else:
        # Only Hong Kong's maps are not in pinyin.
        dialects = {"cantonese": 0.8, PINYIN: 0.2} if region == "hk" else {PINYIN: 1.0}
    variants = (
        (text, share * p) for dialect, share in dialects.items() for text, p in _in_dialect(name, size, dialect)
    )
    yield CHINESE_ODDS[len(name) - 1] * likelihood, list(variants)


def _married_surnames(folded: str) -> int:
    """A husband's surname may stand before a woman's own: 林郑月娥."""
    return 2 * (len(folded) == 4 and all(surnames("mandarin").get(each, 0) > 0.001 for each in folded[:2]))


def _in_dialect(name: str, size: int, dialect: str) -> Ranking:
    """`size` characters of the name are its surname."""
    is_compound = size == 2 and fold_script(name[:2]) in surnames("mandarin")
    if dialect == PINYIN:
        if size == 2 and not is_compound:
            return [(f"{romanise(name[0])} {romanise(name[1:], personal=True)}", 1.0)]
        return [(romanise(name, personal=bool(size)), 1.0)]
    if dialect == PASSPORT:
        syllables = re.split(
            "[ -]", romanise(name, "wade-giles", personal=True).lower().replace("'", "").replace("ü", "u")
        )
        options = [_in_passports(*each) for each in zip(name, syllables, strict=False)]
        return _arranged(options, size, "-", is_compound)
    return _arranged(_syllables(name, dialect), size, "-" if dialect == "cantonese" and size else " ", is_compound)


def _korean(folded: str) -> Iterator[Origin]:
    """Korean people are told from Chinese ones by their surnames alone."""
    if len(folded) == 3 and (share := surnames("korean").get(folded[0])):
        yield (
            KOREAN_ODDS * share * _likelihood(folded[1:], shares("given")),
            _arranged(_syllables(folded, "korean"), 1, "-"),
        )


def _vietnamese(folded: str) -> Iterator[Origin]:
    if len(folded) in (3, 4) and (share := surnames("vietnamese").get(folded[0])):
        odds = VIETNAMESE_ODDS * VIETNAMESE_MIDDLE_NAMES.get(folded[1], 1) * _likelihood(folded[1:], shares("given"))
        yield odds * share, _arranged(_syllables(folded, "vietnamese"), 1, " ")


def _japanese(folded: str) -> Iterator[Origin]:
    """Given name first, as the press in English has it."""
    for size in range(1, len(folded) + 1) if len(folded) <= LONGEST_JAPANESE_NAME else ():
        if not (surname := han_table("japanese surname spellings").get(folded[:size])):
            continue
        parts, odds = [ranked(surname.items(), _KEPT)], JAPANESE_ODDS
        if size == len(folded):
            odds *= LONE_SURNAME
        elif given := han_table("japanese given spellings").get(folded[size:]):
            parts.insert(0, [(f"{text} ", p) for text, p in ranked(given.items(), _KEPT)])
        elif size > 1 and len(folded) - size <= 3:
            odds *= UNLISTED_GIVEN_NAME * _likelihood(folded[size:], name_characters("japanese"))
            parts.insert(0, [(f"{text} ", p) for text, p in joined(_syllables(folded[size:], "japanese"), _KEPT)])
        else:
            continue
        spelt = joined(parts, _KEPT)
        if total := sum(p for _, p in spelt):
            yield odds * total, [(text.title(), p / total) for text, p in spelt]


def _syllables(name: str, origin: str) -> list[Ranking]:
    return [_usual_spellings(character, origin) for character in name]


@cache
def _usual_spellings(character: str, origin: str) -> Ranking:
    known = list(spellings(origin).get(character, {}).items())
    return reweighed(known, known[:1] + [each for each in known[1:] if each[1] >= LEAST_VARIANT])


def _in_passports(character: str, wade_giles: str) -> Ranking:
    """Wade-Giles, or a spelling that is customary beside it and beside pinyin: Lee, Hwang."""
    others = spellings("mandarin").get(character, {}).items()
    regular = {wade_giles, *mandarin_readings(character)}
    customary = [(text, p) for text, p in others if text not in regular and p >= LEAST_VARIANT]
    return reweighed([(wade_giles, 1.0)], [(wade_giles, PASSPORT_SHARE), *customary])


def _arranged(syllables: Sequence[Ranking], size: int, joint: str, is_compound: bool = False) -> Ranking:
    """The first `size` syllables are surnames, or one compound surname. `joint` stands inside a name of two."""
    parts = []
    for place, options in enumerate(syllables):
        is_joined = joint == "-" and (place > size or (is_compound and place == 1))
        parts.append([(f"-{text}" if is_joined else f" {text.title()}", p) for text, p in options])
    return [(text.lstrip(), p) for text, p in joined(parts, _KEPT)]


def _likelihood(parts: Sequence[str], known: Mapping[str, float]) -> float:
    return math.prod(known.get(part, 0) + RARE_CHARACTER for part in parts)
