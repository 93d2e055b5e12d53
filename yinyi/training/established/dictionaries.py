"""The listings of each dictionary, gazetteer and encyclopedia. A weight says how far its spellings are trusted."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from babel import Locale
from opencc import OpenCC

from yinyi.established.name import REGIONS
from yinyi.text.characters import NAME_DOT, is_han
from yinyi.text.cleaning import mend
from yinyi.text.facts import fact_rows
from yinyi.text.folding import fold_script
from yinyi.training.established.listing import (
    ATLAS,
    FACTS,
    FAINT,
    JAPANESE_WORD,
    LIKELY,
    SURE,
    TERM,
    WORD,
    Listing,
    Spelling,
    english_words,
    generic_ending,
    is_capitalised,
    is_usable,
    plain_name,
    spelt,
    split_qualifier,
    type_in,
)
from yinyi.training.shared_data import Row, shared_rows

_TITLE = 1.5
"""The weight of a title. Its first editor chose it, in any region's way."""
_SURE_CLASSES = ("cities", "provinces", "rivers", "universities", "actors", "writers", "footballers", "musicians")
_FIRMS = ("companies", "magazines", "newspapers")
_LEFT_BEHIND = re.compile(r"old|alternate|Bible|Catholic|written|\?|short")
_NOT_AN_ARTICLE = re.compile(r"(Lists?|History|Flag|Coat of arms|Geography|Economy) of |\w+:\S|\d")


def listings(*, share_alike: bool) -> list[Listing]:
    """Those that tell namesakes apart come first, so that the others can join them."""
    readers = [reader for reader, is_open in _READERS if is_open or share_alike]
    return [listing for reader in readers for listing in _read(reader)]


@cache
def _read(reader: Callable[[], Iterable[Listing]]) -> list[Listing]:
    kept = []
    for listing in reader():
        listing.latin = mend(listing.latin)
        if listing.spellings and is_usable(listing.latin):
            listing.latin, longer = plain_name(listing.latin, listing.type)
            listing.aliases += longer
            kept.append(listing)
    return kept


def _article(source: str, title: str, spellings: list[Spelling], kind: str | None, fame: float) -> Listing:
    latin, qualifier = split_qualifier(title)
    town, _, where = latin.rpartition(", ")
    is_town = town and kind in (None, "place") and where in _regions_of_the_world()
    if is_town:
        latin, qualifier = town, where
    aliases = (title,) if is_town and fame >= 15 else ()
    is_region = title in _continents()
    kind = kind or ("place" if is_town or is_region else type_in(qualifier))
    if not kind and spellings and (ending := generic_ending(fold_script(spellings[0].native)))[1]:
        kind = ending[0] if len(spellings[0].native) > ending[1] + 1 and NAME_DOT not in spellings[0].native else None
    # Nothing but its capitals shows that an untyped title is a name, and every title has the first.
    is_doubtful = not kind and (bool(qualifier) or not is_capitalised(latin) or latin.lower() in english_words())
    is_doubtful |= not kind and any(generic_ending(fold_script(each.native))[0] == TERM for each in spellings)
    return Listing(source, latin, spellings, kind, fame, title, qualifier, aliases, only_adds=is_doubtful)


def _is_about_a_name(row: Row) -> bool:
    return not _NOT_AN_ARTICLE.match(row["latin"]) and not re.search("消歧|姓$", row["native"])


def _titles() -> Iterator[Listing]:
    fame = {}
    for row in shared_rows("names/open/wikititles.fame"):
        fame[title := row["title"] or row["latin"]] = int(row["fame"])
        if row["held"] == "0":
            yield _article("wikipedia", title, spelt(row["native"], _TITLE), None, fame[title])
    for row in sorted(shared_rows("pairs/open/wikititles.en-zh"), key=lambda row: -fame.get(row["latin"], 0)):
        if _is_about_a_name(row):
            yield _article("wikipedia", row["latin"], spelt(row["native"], _TITLE), None, fame.get(row["latin"], 1))


def _cantonese_titles() -> Iterator[Listing]:
    for row in shared_rows("pairs/open/wikititles.en-yue"):
        if _is_about_a_name(row):
            yield _article("wikipedia-yue", row["latin"], spelt(row["native"], 2, "hk"), None, 3)


def _typed_titles() -> Iterator[Listing]:
    for row in shared_rows("names/share-alike/pantheon.persons"):
        yield _article("wikipedia", row["latin"], spelt(row["native"], _TITLE), "person", min(int(row["fame"]) / 2, 50))
    for row in sorted(shared_rows("names/share-alike/wikidata.typed"), key=lambda row: row["type"] != "place"):
        kind = "other" if row["type"] == "event" else "organisation" if row["class"] == "websites" else row["type"]
        listing = _article("wikipedia", row["latin"], spelt(row["native"], _TITLE), kind, 0)
        # These are labels, which namesakes share, and a fame that is borrowed from a title of the same words.
        listing.title, listing.vote = None, _label_vote(row)
        is_minor_word = " " not in listing.latin and kind in ("work", "product", "person") and not row["fame"]
        listing.only_adds = is_minor_word or (listing.latin.lower() in english_words() and kind != "organisation")
        yield listing
    for row in shared_rows("names/share-alike/dbp15k"):
        title = row["title"] or row["latin"]
        if not _NOT_AN_ARTICLE.match(title):
            yield _article("wikipedia", title, spelt(row["native"], _TITLE), None, min(int(row["fame"]) / 4, 8))


def _label_vote(row: Row) -> float:
    """A label has a fame if both its sides are a title's. A firm is better known than the town of its name."""
    vote = SURE if row["class"] in _SURE_CLASSES else SURE + FAINT if row["class"] in _FIRMS else LIKELY
    return vote if row["fame"] else vote * FAINT


def _by_item(rows: Iterable[Row]) -> Iterator[list[Row]]:
    items = defaultdict(list)
    for row in rows:
        items[row["id"], row["latin"]].append(row)
    return iter(items.values())


def _territories() -> Iterator[Listing]:
    for rows in _by_item(shared_rows("names/open/cldr.territories-cities")):
        natives = {row["region"]: row["native"] for row in rows}
        # Hong Kong inherits Taiwan's form where it has been given none.
        weights = {"cn": 4, "tw": 3, "hk": 0.7 if natives["hk"] == natives["tw"] else 3}
        spellings = [each for region in REGIONS for each in spelt(natives[region], weights[region], region)]
        latin, fame = split_qualifier(rows[0]["latin"])[0], 8 if "/" in rows[0]["id"] else 35
        plain = latin.replace(" & ", " and ")
        yield Listing("cldr", plain, spellings, rows[0]["type"], fame, aliases=(latin,), vote=ATLAS)


def _places() -> Iterator[Listing]:
    for rows in _by_item(shared_rows("names/open/naturalearth")):
        spellings = [each for row in rows for each in spelt(row["native"], 1, row["region"])]
        fame = max(4 * math.log10(float(rows[0]["fame"] or 1e5) + 1) - 17, 0)
        yield Listing("natural-earth", split_qualifier(rows[0]["latin"])[0], spellings, "place", fame, vote=ATLAS)
    for rows in _by_item(shared_rows("names/open/cldr.subdivisions")):
        spellings = [each for row in rows for each in spelt(row["native"], 1, "hk" * (row["tag"] == "yue"))]
        is_word = rows[0]["latin"].lower() in english_words()
        yield Listing("cldr", split_qualifier(rows[0]["latin"])[0], spellings, "place", 2, only_adds=is_word)


def _towns() -> Iterator[Listing]:
    for row in shared_rows("pairs/open/geonames.Hani"):
        spellings = spelt(row["native"], 0.4)
        yield Listing("geonames", row["latin"], spellings, "place", only_adds=True, vote=FAINT, country=row["country"])


def _organisations() -> Iterator[Listing]:
    for source, name, fame in (("osm-brands", "nsi.brands", 5), ("ror", "ror.organisations", 1)):
        for rows in _by_item(shared_rows(f"names/open/{name}")):
            spellings = [each for row in rows for each in spelt(row["native"], 2.5, row["region"])]
            yield Listing(source, rows[0]["latin"], spellings, "organisation", fame)


def _wikidata_labels() -> Iterator[Listing]:
    for rows in _by_item(shared_rows("names/share-alike/wikidata.variants")):
        weights = ((0.3 if row["alias"] == "1" else 2.5 if row["region"] else 1, row) for row in rows)
        spellings = [each for weight, row in weights for each in spelt(row["native"], weight, row["region"])]
        kind = "other" if rows[0]["type"] == "event" else rows[0]["type"] or None
        if not _NOT_AN_ARTICLE.match(rows[0]["latin"]):
            listing = _article("wikidata", rows[0]["latin"], spellings, kind, 0)
            listing.title = None
            yield listing


def _conversion_tables() -> Iterator[Listing]:
    patterns = [(kind or None, re.compile(pattern)) for kind, pattern in fact_rows("conversion_groups", FACTS)]
    for row in shared_rows("pairs/share-alike/wikipedia-cgroup"):
        groups = row["group"].split("|")
        kinds = [kind for kind, pattern in patterns if any(map(pattern.fullmatch, groups))]
        kind = kinds[0] if kinds else None
        if (
            kind == "person"
            and " " in row["latin"]
            and "," not in row["latin"]
            and NAME_DOT not in row["cn"] + row["tw"]
        ):
            kind = None  # These groups list offices and parties too.
        kind = "organisation" if "organisation" in kinds else kind  # ASEAN is listed with the places too.
        weight = 3 + math.log2(len(groups)) if kinds else 1.5
        spellings = [each for region in REGIONS for each in spelt(row[region], weight, region)]
        latin, qualifier = split_qualifier(row["latin"])
        for latin in re.split(r"\s*[/;]\s*", latin) if kind != "work" else [latin]:  # noqa: B020
            is_inverted = kind in ("person", "place") or NAME_DOT in row["cn"] + row["tw"] or latin.endswith(", The")
            if latin.count(", ") == 1 and is_inverted:
                latin = " ".join(reversed(latin.split(", ")))
            if latin and (kind == "work" or is_capitalised(latin)):
                is_word = " " not in latin and not latin.isupper() and kinds and kind in ("person", None)
                fame = 3 * bool(kinds)
                listed = WORD if is_word else kind
                yield Listing(
                    "wikipedia-regions",
                    latin,
                    spellings,
                    listed,
                    fame,
                    None,
                    qualifier,
                    only_adds=not kinds,
                    vote=FAINT if kind == "work" else SURE,
                )


def _cedict() -> Iterator[Listing]:
    for name in ("pairs/share-alike/cc-cedict.names", "names/share-alike/cc-cedict.additions"):
        for row in shared_rows(name):
            gloss, latin = row["gloss"], row["latin"].removeprefix("Sir ")
            region = "tw" if "(Tw)" in gloss else "hk" if "(HK)" in gloss else "either"
            weight = (
                0.5 if re.search(r"\b(old|former|abbr|variant|slang)", gloss) else 2.2 if region == "either" else 3.5
            )
            kind = type_in(gloss.replace(latin, "", 1)) or row.get("type") or None
            # A revolution has its years too.
            is_worded = set(latin.lower().split()[-1:]) <= english_words() and " " in latin
            kind = None if kind == "person" and is_worded and NAME_DOT not in row["native"] else kind
            spellings = spelt(row["traditional"], weight, region) + spelt(row["native"], weight, region)
            if is_capitalised(latin):
                yield Listing("cc-cedict", latin, spellings, kind, 2 if kind == WORD else 6)


def _cedpane() -> Iterator[Listing]:
    for name in ("names/open/cedpane.whole", "pairs/open/cedpane.foreign", "pairs/open/cedpane.pinyin-names"):
        for row in shared_rows(name):
            weight, region = 0.4 if _LEFT_BEHIND.search(row["note"]) else 1.5, row.get("region") or "simplified"
            spellings = spelt(row["native"], weight, region) + spelt(row["traditional"], weight, region)
            kind = row.get("type") or type_in(row["note"]) or (WORD if name.endswith("foreign") else None)
            if row["latin"] and is_capitalised(row["latin"]):
                yield Listing("cedpane", row["latin"], spellings, kind, 1)
    for row in shared_rows("names/open/cedpane.glosses"):
        if row["latin"] and is_capitalised(row["latin"]):
            yield Listing("cedpane", row["latin"], spelt(row["native"], 1, "either"), None, 5)


def _japanese_people() -> Iterator[Listing]:
    to_chinese = OpenCC("jp2t").convert
    for row in shared_rows("names/share-alike/jmnedict.whole"):
        words = row["latin"].split()
        if row["type"] == "person" and len(words) == 2 and is_han(row["native"]):
            is_japanese = all(JAPANESE_WORD.fullmatch(word.lower()) for word in words)
            given_first = re.sub("ou(?![aeiou])", "o", " ".join(words[::-1])).replace("uu", "u")
            latin = given_first.replace("Oo", "O") if is_japanese else row["latin"]
            aliases = (given_first.replace("Oo", "Oh"),) if "Oo" in given_first else ()
            yield Listing("jmnedict", latin, spelt(to_chinese(row["native"]), 0.8, "either"), "person", aliases=aliases)


def _name_tokens() -> Iterator[Listing]:
    for row in shared_rows("pairs/open/wikidata.en-zh"):
        # A pair that one name gives is often misaligned.
        if (count := int(row["count"])) > 1:
            yield Listing("wikidata", row["latin"].title(), spelt(row["native"], 0.5 * math.sqrt(count)), WORD)


@cache
def _continents() -> set[str]:
    return {name for code, name in Locale("en").territories.items() if code.isdigit()}


@cache
def _regions_of_the_world() -> set[str]:
    tables = ("cldr.territories-cities", "cldr.subdivisions")
    return {"D.C.", *(row["latin"] for table in tables for row in shared_rows(f"names/open/{table}"))}


_READERS: tuple[tuple[Callable[[], Iterable[Listing]], bool], ...] = (
    (_titles, True),
    (_cantonese_titles, True),
    (_typed_titles, False),
    (_territories, True),
    (_places, True),
    (_organisations, True),
    (_wikidata_labels, False),
    (_conversion_tables, False),
    (_cedict, False),
    (_cedpane, True),
    (_japanese_people, False),
    (_name_tokens, True),
    (_towns, True),
)
"""Each reader, and whether its sources are free of share-alike terms."""
