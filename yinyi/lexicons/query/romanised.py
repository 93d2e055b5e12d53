"""One Chinese name in several romanisation schemes: Chungli, Jhongli and Zhongli."""

import math
import re
from functools import cache, lru_cache
from itertools import islice, product

from yinyi.lexicons.entry import Entry
from yinyi.mining.mention import UNMATCHED
from yinyi.phonology.romanisation.schemes import SCHEMES, established_names, spell, syllable_table
from yinyi.phonology.romanisation.syllables import MIXED, cuts_by, spelling_index
from yinyi.text.folding import latin_form, plain_letters

_MOST_SYLLABLES = 8
_MOST_READINGS = 200
_MOST_MIXTURES = 200


def is_romanised(entry: Entry) -> bool:
    """Whether the native side is the original, so that it is the Latin side which has variant spellings."""
    if entry.origin not in ("", UNMATCHED):
        return entry.origin != "foreign"
    if entry.language != "zh" or len(entry.native) > _MOST_SYLLABLES:
        return False
    from yinyi.lexicons.query.borrowing import is_chinese_name  # This loads NumPy.

    forms = entry.latin_form, entry.native_form
    return forms in _established() or is_chinese_name(*forms)


def are_variants(one: Entry, other: Entry) -> bool:
    """Whether two entries spell one name differently: 川普 and 特朗普 for Trump, or Chungli and Zhongli for 中壢.

    Price and Rice, which are both 萊斯, are two names. So are the 李偉 and the 李威 of Li Wei.
    """
    same_latin, same_native = one.latin_form == other.latin_form, one.native_form == other.native_form
    if one.language != other.language or same_latin == same_native:
        return False
    return same_native == (is_romanised(one) and is_romanised(other))


def spells_mandarin(entry: Entry) -> bool:
    """Whether the Latin side is the native one in some scheme or mixture. Mali is 馬里 by chance."""
    return entry.language == "zh" and _read_together(entry.latin, entry.native) is not None


def established_natives(form: str) -> set[str]:
    """The places that a scheme spells like this against its own table: Amoy is 厦门."""
    return {native for spelling, native in _established() if spelling == form}


def respellings(form: str) -> set[str]:
    """Every Latin form that writes the same syllables as this one, in one scheme or, if it is short, in a mixture."""
    found: set[str] = set()
    index = spelling_index(MIXED)
    cuts = (cut for count in range(1, _MOST_SYLLABLES + 1) for cut in cuts_by([form], [index] * count))
    readings = (syllables for cut in cuts for syllables in product(*(index[spelling] for spelling in cut)))
    for syllables in islice(readings, _MOST_READINGS):
        by_scheme = [[_plain_table(scheme)[syllable] for syllable in syllables] for scheme in SCHEMES]
        mixed = [set().union(*spellings) for spellings in zip(*by_scheme, strict=True)]
        for choices in [mixed] if math.prod(map(len, mixed)) <= _MOST_MIXTURES else by_scheme:
            found.update(map("".join, islice(product(*choices), _MOST_MIXTURES)))
    return found


def in_every_scheme(entry: Entry) -> list[str]:
    """A Chinese name as each scheme spells it, in the shape of its Latin side and by the scheme's own conventions."""
    from yinyi.phonology.readings.characters import name_pinyin  # These load NumPy.
    from yinyi.phonology.romanisation.romanise import romanise

    # A short imported name may be Chinese although it looks foreign: 八里 Bali.
    is_chinese = is_romanised(entry) or (not entry.origin and len(entry.native) <= 3 and spells_mandarin(entry))
    if not is_chinese or entry.origin in ("japanese", "korean"):
        return []
    read = _read_together(entry.latin, entry.native) or []
    by_table = [scheme for scheme in SCHEMES if scheme != "postal"]  # Postal spelling also depends on the character.
    spelt = ("".join(gap + plain_letters(spell(syllable, scheme)) for gap, syllable in read) for scheme in by_table)
    names = [" ".join(map(str.capitalize, name.split())) for name in spelt]
    if not read or [syllable for _, syllable in read] == list(name_pinyin(entry.native)):
        names += [romanise(entry.native, scheme, personal=None if " " in entry.latin else False) for scheme in SCHEMES]
    return list(dict.fromkeys(filter(None, names)))


@lru_cache(1 << 14)
def _read_together(latin: str, native: str) -> list[tuple[str, str]] | None:
    """Each character's syllable with the space or hyphen before it, if `latin` spells the characters in Mandarin."""
    words = " ".join("-".join(map(latin_form, word.split("-"))) for word in latin.split())
    if len(native) > _MOST_SYLLABLES:
        return None
    from yinyi.phonology.readings.characters import mandarin_readings, name_pinyin  # These load NumPy.

    tables = [
        _syllables_by_spelling(usual, *mandarin_readings(each))
        for each, usual in zip(native, name_pinyin(native), strict=True)
    ]
    for cut in cuts_by(re.split("[ -]", words), tables):
        gaps = re.fullmatch("".join(f"([ -]?){spelling}" for spelling in cut), words)
        assert gaps
        return [(gap, table[spelling]) for gap, table, spelling in zip(gaps.groups(), tables, cut, strict=True)]
    return None


@cache
def _syllables_by_spelling(*syllables: str) -> dict[str, str]:
    """Each spelling of these syllables in any scheme, with the first of them that it spells."""
    tables = list(map(_plain_table, SCHEMES))
    return {spelling: each for each in reversed(syllables) for table in tables for spelling in table.get(each, ())}


@cache
def _established() -> set[tuple[str, str]]:
    return {(latin_form(latin), native) for scheme in SCHEMES for native, latin in established_names(scheme).items()}


@cache
def _plain_table(scheme: str) -> dict[str, list[str]]:
    return {syllable: list(map(plain_letters, spellings)) for syllable, spellings in syllable_table(scheme).items()}
