"""`python -m yinyi.training.established` builds the table of established names and the matcher's vocabulary."""

import gc
from collections.abc import Iterable, Mapping
from dataclasses import replace

from yinyi.established.name import Name
from yinyi.established.table import OPEN_NAMES, SHARE_ALIKE_NAMES
from yinyi.established.table_file import packed_table
from yinyi.established.vocabulary import SHIPPED_VOCABULARY, Vocabulary
from yinyi.training.established.bearers import Bearer, Bearers, gather
from yinyi.training.established.dictionaries import listings
from yinyi.training.established.listing import WORD, Listing
from yinyi.training.established.other_languages import other_forms
from yinyi.training.established.people import Person, cut_names
from yinyi.training.established.press import documents_using, glossed_listings
from yinyi.training.established.regional_shares import ranked_name, share_uses, used_forms
from yinyi.training.established.tidying import settle
from yinyi.training.established.unglossed import unglossed_listings
from yinyi.training.established.word_counts import build_vocabulary, dictionary

Table = dict[str, list[Name]]
"""By folded Latin name."""
_NOTED, _KNOWN = 6, 10
_FAR_MORE = 7


def main() -> None:
    gc.disable()  # Millions of small objects, and no cycles among them.
    bearers, people = gathered(listings(share_alike=False))
    vocabulary = build_vocabulary(bearers)
    vocabulary.save(SHIPPED_VOCABULARY)
    # The open file comes from a build that has seen no share-alike source.
    open_names = ranked(bearers, people, vocabulary)
    everything = ranked(*gathered(listings(share_alike=True)), vocabulary)
    changed = {key: names for key, names in everything.items() if _gist(names) != _gist(open_names.get(key, []))}
    for path, table in ((OPEN_NAMES, open_names), (SHARE_ALIKE_NAMES, changed)):
        path.write_bytes(packed_table(name for names in table.values() for name in names))
        print(f"{path.name}: {sum(map(len, table.values())):,} names, {path.stat().st_size / 1e6:.1f} MB")


def gathered(listed: Iterable[Listing]) -> tuple[Bearers, dict[Bearer, Person]]:
    bearers: Bearers = {}
    gather(listed, bearers)
    gather(glossed_listings(bearers, {word: found.count for word, found in dictionary().items()}), bearers)
    gather(list(unglossed_listings(bearers)), bearers)
    settle(bearers)
    return bearers, cut_names(bearers)


def ranked(bearers: Bearers, people: Mapping[Bearer, Person], vocabulary: Vocabulary) -> Table:
    forms = sorted({form for _, form in used_forms(bearers, people)})
    share_uses(bearers, people, *documents_using(forms, vocabulary))
    table: Table = {}
    for key, namesakes in bearers.items():
        # The article that has a bare name as its title is what the name means first: Chanel is the firm.
        primary = [each.fame for each in namesakes if each.title == each.latin and each.links >= _NOTED]
        for bearer in (each for each in namesakes if _is_wanted(each, namesakes)):
            name = ranked_name(bearer, people.get(bearer))
            outshining = primary if name.is_word else _far_more_used(bearer, namesakes)
            fame = min([name.fame, *(round(0.75 * each) for each in outshining)])
            table.setdefault(key, []).append(replace(name, fame=fame, forms=(*name.forms, *other_forms(bearer, fame))))
    return table


def _far_more_used(bearer: Bearer, namesakes: list[Bearer]) -> list[float]:
    """The fames of the places that the press means by the name: Ireland is the country, and not the island."""
    places = (each for each in namesakes if each.type == bearer.type == "place")
    return [each.fame for each in places if each.uses >= _FAR_MORE * (bearer.uses + 1)]


def _is_wanted(bearer: Bearer, namesakes: list[Bearer]) -> bool:
    """Villages and films that one title alone lists are left out, as are words that only echo a place or a firm."""
    sources = {source for each in bearer.spellings.values() for source in each.listed}
    if bearer.type == WORD:
        others = {form for each in namesakes if each is not bearer for form in each.spellings}
        return bearer.links > 3 or not bearer.spellings.keys() <= others
    if sources <= {"wikipedia", "wikidata", "geonames", "jmnedict"}:
        return bearer.fame >= (1 if bearer.type in ("person", "organisation") else _NOTED)
    return True


def _gist(names: list[Name]) -> list[object]:
    """What must differ for a name to be stored twice."""
    return [
        (
            name.fame // _KNOWN,
            name.fame >= _KNOWN and (name.type, name.aliases),
            [(form.simplified, [round(4 * share) for share in form.shares]) for form in name.forms],
        )
        for name in names
    ]


if __name__ == "__main__":
    main()
