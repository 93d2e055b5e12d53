"""Tidying the gathered names: which are no names, which are one name, and what they are called for short."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from yinyi.established.near import sound_keys
from yinyi.text.characters import NAME_DOT, is_han
from yinyi.text.folding import latin_form
from yinyi.training.established.bearers import Bearer, Bearers, Evidence, core_of, every
from yinyi.training.established.listing import (
    LIKELY,
    TERM,
    WORD,
    generic_ending,
    generic_words,
    is_club,
    latin_words,
    type_in,
)
from yinyi.training.established.short_bearers import add_short_bearers
from yinyi.training.established.word_counts import is_common_word

_SHORTENED = 0.3
"""The weight of the less usual of a form with and without its generic word, until the press is seen to use it."""
_KNOWN, _FAMOUS, _HOUSEHOLD = 5, 20, 35


def settle(bearers: Bearers) -> None:
    bearers.pop("", None)
    for namesakes in bearers.values():
        namesakes[:] = [bearer for bearer in namesakes if not bearer.is_doubtful]
    for bearer in every(bearers):
        bearer.type = _settled_type(bearer, bearers[latin_form(bearer.latin)])
    _join_synonyms(bearers)
    add_short_bearers(bearers)
    for bearer in every(bearers):
        if (fame := bearer.fame) >= _KNOWN:
            _shorten(bearer)
            bearer.aliases.update(_short_names(bearer, fame, bearers))


def _settled_type(bearer: Bearer, namesakes: list[Bearer]) -> str | None:
    if bearer.latin.rpartition(" ")[2] in ("language", "people", "dynasty"):
        return "other"
    if is_club(bearer.title):
        return "organisation"
    # Crimea is a place, as the 克里米亚自治共和国 of that name is.
    cores = set(map(core_of, bearer.spellings))
    alike = (each for each in namesakes if each.type == "place" and cores & set(map(core_of, each.spellings)))
    is_land = bearer.latin.endswith("ia") and bearer.links >= _FAMOUS and _usual_form(bearer).endswith("亚")
    # A famous word is soon the title of a film.
    faint = None if bearer.links >= _FAMOUS and " " not in bearer.latin else bearer.voted_type(0)
    by_ending = _type_by_ending(bearer)
    sure = bearer.type or (by_ending != "other" and by_ending) or bearer.voted_type(LIKELY) or by_ending
    return sure or ("place" if is_land or any(alike) else faint)


def _type_by_ending(bearer: Bearer) -> str | None:
    """A last character such as 山 or 文 may be there for its sound, unless the Latin name has a word for it."""
    if any(NAME_DOT in each.written[0] for each in bearer.spellings.values()):
        return None
    if type_in(bearer.latin.lower().rpartition(" ")[2]) == "place" and _usual_form(bearer)[-1] in "海河湖":
        return "place"
    kinds = Counter[str]()
    for form in bearer.spellings:
        kind, length = generic_ending(form)
        is_word = length or " " in bearer.latin or form[-2:] in generic_words() or form[:-1] in bearer.spellings
        is_word = is_word or form.endswith("党")
        if kind and kind != TERM and is_word and not (kind == "other" and bearer.latin.endswith("ers")):
            kinds[kind] += 1
    return kinds.most_common(1)[0][0] if kinds else None


def _shorten(bearer: Bearer) -> None:
    """Add each form without its generic word, unless the Latin name has that word too, as Mexico City has."""
    words = bearer.latin.lower().split()
    if words[-1].endswith("shire") or (words[1:] and (words[-1] in latin_words("place word") or "republic" in words)):
        return
    for form in _longest_first(bearer):
        evidence, (kind, length) = bearer.spellings[form], generic_ending(form)
        is_firm = form.endswith(("公司", "汽车")) and len(words) == 1 and bearer.latin.istitle()
        # Uttar Pradesh is 北方邦, but not 北方.
        is_a_name = is_firm or form[:-length] in bearer.spellings or not is_common_word(form[:-length])
        if length and (is_firm or kind == (bearer.type or kind)) and is_han(form[-length - 1]) and is_a_name:
            # 市 is seldom written, and nor is a firm's 公司 once a source has the name without it.
            is_usual = (
                is_firm
                or form.endswith(("市", "足球俱乐部"))
                or (kind != "place" and form[:-length] in bearer.spellings)
            )
            shorter = Evidence([each[:-length] for each in evidence.written], evidence.listed)
            bearer.spellings[form[:-length]].absorb(shorter, 1 if is_usual else _SHORTENED)
            if is_usual:
                bearer.spellings[form] = Evidence()
                bearer.spellings[form].absorb(evidence, _SHORTENED)


def _longest_first(bearer: Bearer) -> Iterator[str]:
    """Its forms, and those that it gets meanwhile: 腾讯控股有限公司 loses one word after another."""
    for size in range(max(map(len, bearer.spellings)), 2, -1):
        yield from [form for form in bearer.spellings if len(form) == size]


def _short_names(bearer: Bearer, fame: float, bearers: Bearers) -> list[str]:
    """Hague for The Hague, Volga for Volga River, John Kennedy for John F. Kennedy, and UK."""
    words, names = bearer.latin.split(), []
    if words[0] == "The" and (bearer.type != "work" or len(words) > 2):
        names.append(" ".join(words[1:]))
    elif len(words) > 1 and bearer.type == "place" and fame >= _FAMOUS:
        names += [" ".join(word for word in words if word not in latin_words("landform"))]
        initials = "".join(filter(str.isupper, bearer.latin))
        names += [initials] * (fame >= _HOUSEHOLD and initials.lower() in bearers and "cldr" in _sources(bearer))
    elif len(words) == 3 and bearer.type == "person" and fame >= _FAMOUS and words[1].endswith("."):
        names += [f"{words[0]} {words[2]}"] * (not words[0].endswith("."))
    return [name for name in names if name]


def _sources(bearer: Bearer) -> set[str]:
    return {source for each in bearer.spellings.values() for source in each.listed}


def _join_synonyms(bearers: Bearers) -> None:
    """Join the bearers that share a spelling and have Latin names of one thing: WHO, World Health Organization."""
    by_form = defaultdict(list)
    for bearer in every(bearers):
        for form in bearer.spellings if bearer.type != WORD else ():
            by_form[form].append(bearer)
    joined: dict[Bearer, Bearer] = {}

    def survivor(bearer: Bearer) -> Bearer:
        return survivor(joined[bearer]) if bearer in joined else bearer

    for sharing in by_form.values():
        ranked = sorted(dict.fromkeys(map(survivor, sharing)), key=_precedence, reverse=True) if sharing[1:] else []
        for place, lesser in enumerate(ranked):
            if greater := next(
                (each for each in ranked[:place] if each not in joined and _are_one(each, lesser)), None
            ):
                joined[lesser] = greater
                bearers[latin_form(lesser.latin)].remove(lesser)
                _join(greater, lesser, bearers)


def _join(greater: Bearer, lesser: Bearer, bearers: Bearers) -> None:
    """Initials stand for many bodies, so the others' spellings stay behind: MIT is Turkey's secret service too."""
    characters, other = set("".join(greater.spellings)), Bearer(lesser.latin, "organisation")
    for form, evidence in lesser.spellings.items():
        is_unlike = len(form) > 4 and 3 * len(characters.intersection(form)) <= len(form)
        (other if lesser.latin.isupper() and is_unlike else greater).spellings[form].absorb(evidence)
    bearers[latin_form(lesser.latin)] += [other] * bool(other.spellings)
    greater.aliases |= {lesser.latin, *(() if other.spellings else lesser.aliases)}
    greater.links = max(greater.links, lesser.links)
    greater.type = greater.type or lesser.type


def _precedence(bearer: Bearer) -> tuple[bool, bool, float]:
    """The Latin name that stays is spelt out, unless a title is not (CNN), and is the one that is used most."""
    is_spelt_out = len(bearer.latin) > 3 and not bearer.latin.partition(" ")[0].isupper()
    is_titled_so = not is_spelt_out and bearer.latin == bearer.title and bearer.links >= _KNOWN
    return is_titled_so, is_spelt_out, bearer.links / 8 + bearer.glosses


def _are_one(greater: Bearer, lesser: Bearer) -> bool:
    kinds = {greater.type, lesser.type} - {None}
    short, full = sorted((greater.latin, lesser.latin), key=len)
    if short.isupper() and "person" not in kinds and _abbreviates(latin_form(short), full):
        return len(kinds) < 2 or "work" not in kinds
    if (len(kinds) > 1 and kinds != {"organisation", "product"}) or short == full:
        return False
    if _usual_form(lesser) not in greater.spellings:
        return False
    one, other = ([latin_form(word) for word in each.latin.split()] for each in (greater, lesser))
    if len(set(sound_keys(["".join(one), "".join(other)]))) == 1 or sorted(one) == sorted(other):
        return len(one) > 1 or bool(kinds)
    shorter, longer = sorted((one, other), key=len)
    if "person" in kinds or any(NAME_DOT in each.written[0] for each in greater.spellings.values()):
        middles = [[word[:1] for word in words[1:-1]] for words in (shorter, longer)]
        return len(shorter) > 1 and (one[0], one[-1]) == (other[0], other[-1]) and middles[0] in ([], middles[1])
    is_within = all(
        any(word == each or (len(word) > 2 and each.startswith(word)) for each in longer) for word in shorter
    )
    return is_within and len(shorter) < len(longer) and "work" not in kinds and _usual_form(greater) in lesser.spellings


def _usual_form(bearer: Bearer) -> str:
    return max(bearer.spellings, key=lambda form: sum(bearer.spellings[form].weights))


def _abbreviates(letters: str, latin: str) -> bool:
    capitals, remaining = latin_form("".join(filter(str.isupper, latin))), iter(latin_form(latin))
    is_within = letters[0] == capitals[:1] and all(letter in remaining for letter in letters)
    return len(capitals) > 1 and not latin.isupper() and (letters.startswith(capitals) or is_within)
