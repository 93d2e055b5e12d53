"""Tidying the gathered names: which are no names, which are one name, and what they are called for short."""

from collections import Counter, defaultdict

from yinyi.established.near import sound_keys
from yinyi.text.characters import NAME_DOT, is_han
from yinyi.text.folding import latin_form
from yinyi.training.established.bearers import Bearer, Bearers, Evidence, every
from yinyi.training.established.listing import TERM, WORD, generic_ending, latin_words
from yinyi.training.established.word_counts import is_common_word

_SHORTENED = 0.3
"""The weight of the less usual of a form with and without its generic word, until the press is seen to use it."""
_KNOWN, _FAMOUS, _HOUSEHOLD = 5, 20, 35


def settle(bearers: Bearers) -> None:
    bearers.pop("", None)
    for namesakes in bearers.values():
        namesakes[:] = [bearer for bearer in namesakes if not bearer.is_doubtful]
    for bearer in every(bearers):
        is_generic = bearer.latin.rpartition(" ")[2] in ("language", "people", "dynasty")
        bearer.type = "other" if is_generic else bearer.type or bearer.likely_type or _type_by_ending(bearer)
    _join_synonyms(bearers)
    for bearer in every(bearers):
        if (fame := bearer.fame) >= _KNOWN:
            _shorten(bearer)
            bearer.aliases.update(_short_names(bearer, fame, bearers))


def _type_by_ending(bearer: Bearer) -> str | None:
    """A last character such as 山 or 文 may be there for its sound, unless the Latin name has a word for it."""
    if any(NAME_DOT in each.written[0] for each in bearer.spellings.values()):
        return None
    endings = map(generic_ending, bearer.spellings)
    kinds = Counter(kind for kind, length in endings if kind and kind != TERM and (length or " " in bearer.latin))
    return kinds.most_common(1)[0][0] if kinds else None


def _shorten(bearer: Bearer) -> None:
    """Add each form without its generic word, unless the Latin name has that word too, as Mexico City has."""
    words = bearer.latin.lower().split()
    if len(words) > 1 and (words[-1] in latin_words("place word") or "republic" in words):
        return
    for form, evidence in list(bearer.spellings.items()):
        kind, length = generic_ending(form)
        # Uttar Pradesh is 北方邦, but not 北方.
        is_a_name = form[:-length] in bearer.spellings or not is_common_word(form[:-length])
        if length and kind == (bearer.type or kind) and is_han(form[-length - 1]) and is_a_name:
            # 市 is seldom written, and nor is a firm's 公司 once a source has the name without it.
            is_usual = form[-1] == "市" or (kind != "place" and form[:-length] in bearer.spellings)
            shorter = Evidence([each[:-length] for each in evidence.written], evidence.listed)
            bearer.spellings[form[:-length]].absorb(shorter, 1 if is_usual else _SHORTENED)
            if is_usual:
                bearer.spellings[form] = Evidence()
                bearer.spellings[form].absorb(evidence, _SHORTENED)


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
                greater.aliases |= {lesser.latin, *lesser.aliases}
                greater.links, greater.type = max(greater.links, lesser.links), greater.type or lesser.type
                for form, evidence in lesser.spellings.items():
                    greater.spellings[form].absorb(evidence)


def _precedence(bearer: Bearer) -> tuple[bool, bool, float]:
    """The Latin name that stays is spelt out, unless a title is not (CNN), and is the one that is used most."""
    is_spelt_out = len(bearer.latin) > 3 and not bearer.latin.partition(" ")[0].isupper()
    is_titled_so = not is_spelt_out and bearer.latin == bearer.title and bearer.links >= _KNOWN
    return is_titled_so, is_spelt_out, bearer.links / 8 + bearer.glosses


def _are_one(greater: Bearer, lesser: Bearer) -> bool:
    kinds = {greater.type, lesser.type} - {None}
    if (len(kinds) > 1 and kinds != {"organisation", "product"}) or greater.latin == lesser.latin:
        return False
    short, full = sorted((greater.latin, lesser.latin), key=len)
    if short.isupper() and "person" not in kinds and _abbreviates(latin_form(short), full):
        return True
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
