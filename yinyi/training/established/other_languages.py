"""Names in Hangul, for `transliterate --to ko`, and in Cyrillic and katakana, by which `lookup` finds them too."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from babel import Locale

from yinyi.established.name import REGIONS, WHOLE, Form
from yinyi.korean.normalise.hanja import hanja_table
from yinyi.mining.api import score
from yinyi.text.folding import latin_form, to_traditional
from yinyi.training.established.bearers import Bearer
from yinyi.training.established.listing import WORD
from yinyi.training.shared_data import shared_rows

_LEAST_FAME = {"ko": 3, "ru": 15, "ja": 15}
_TOWNS = {"ko": "Hang", "ja": "Kana"}
"""Cyrillic is left out, since its list does not tell Russian from Serbian."""
_DOUBT, _MOST_FORMS = 0.3, 3


class Offer(NamedTuple):
    language: str
    native: str
    source: str
    weight: float
    type: str | None
    country: str = ""


def other_forms(bearer: Bearer, fame: int) -> list[Form]:
    weights: defaultdict[str, Counter[str]] = defaultdict(Counter)
    sources = defaultdict(set)
    for offer in _offers().get(latin_form(bearer.latin), ()):
        if fame >= _LEAST_FAME[offer.language] and offer.type in (None, bearer.type or "place"):
            is_elsewhere = offer.country and bearer.country and offer.country != bearer.country
            weights[offer.language][offer.native] += offer.weight * (0.2 if is_elsewhere else 1)  # type: ignore[assignment]
            sources[offer.native].add(offer.source)
    if bearer.hanja and fame >= _LEAST_FAME["ko"]:
        weights["ko"] = Counter({(hangul := hanja_table().read(to_traditional(bearer.hanja))): 5})
        sources[hangul] = {"hanja"}
    return [
        Form(
            language, native, native, WHOLE, (share,) * len(REGIONS), (0, 0, 0), fame // 3, (*sorted(sources[native]),)
        )
        for language, found in weights.items()
        for native, weight in found.most_common(_MOST_FORMS if language == "ko" else 1)
        if (share := weight / (found.total() + _DOUBT)) > 0.1
    ]


@cache
def _offers() -> dict[str, list[Offer]]:
    offers = defaultdict(list)
    for language in _LEAST_FAME:
        for latin, offer in (*_by_sound(language), *_territories(language)):
            offers[latin_form(latin)].append(offer)
    return offers


def _by_sound(language: str) -> Iterator[tuple[str, Offer]]:
    """These lists are misaligned, or hold former names and other languages, so each pair is weighed by its sound."""
    found = [
        (row["latin"], Offer(language, row["native"].title(), "wikidata", int(row["count"]), WORD))
        for row in shared_rows(f"pairs/open/wikidata.en-{language}")
    ]
    for row in shared_rows(f"pairs/open/geonames.{_TOWNS[language]}") if language in _TOWNS else ():
        found.append((row["latin"], Offer(language, row["native"], "geonames", 1, "place", row["country"])))
    for row in shared_rows("pairs/benchmark/en-ko.train") if language == "ko" else ():
        if "korean-go" in row["source"]:
            found.append((row["latin"], Offer(language, row["native"], "korean-institute", 0.6, None)))
    scores = score([latin for latin, _ in found], [offer.native for _, offer in found], language=language, jobs=1)
    for (latin, offer), likeness in zip(found, scores.tolist(), strict=True):
        if likeness > 0.2 or offer.weight > 2 or offer.type == "place":
            yield latin, offer._replace(weight=offer.weight * max(likeness, 0.3))


def _territories(language: str) -> Iterator[tuple[str, Offer]]:
    english, locale = Locale("en"), Locale(language)
    for code, native in locale.territories.items():
        yield english.territories.get(code, "").replace(" & ", " and "), Offer(language, native, "cldr", 8, "place")
    for zone, names in locale.time_zones.items():
        if "city" in names:
            latin = english.time_zones.get(zone, {}).get("city") or zone.rpartition("/")[2].replace("_", " ")
            yield latin, Offer(language, names["city"], "cldr", 4, "place")
