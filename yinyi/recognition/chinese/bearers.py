"""Whom or what a Chinese spelling is known to name."""

from functools import lru_cache

from yinyi.established.name import SHORT, Name
from yinyi.recognition.chinese.words import generic_ending, is_by_sound
from yinyi.recognition.english.words import bearers_of, is_a, is_ordinary
from yinyi.recognition.known import ORGANISATION, PERSON, PLACE, TYPES, generic_words, known_names, word_lists
from yinyi.text.folding import latin_form

KNOWN, FAMOUS, COUNTRY = 5, 30, 60
"""Fames. A country has the last."""
_RIVAL_CLAIM = 4
"""A spelling is no name if it has this much more claim to be a work or a word."""


@lru_cache(1 << 15)
def bearers_of_native(native: str) -> tuple[Name, ...]:
    """The people, places and bodies that a spelling is known for, unless it is mostly something else."""
    found = known_names().by_native(native)
    claims = [(name, form.claim) for name, form in found if type_of(name, native) and form.language == "zh"]
    is_outdone = claims and claims[0][1] + _RIVAL_CLAIM < found[0][1].claim
    return () if is_outdone else tuple(name for name, _ in claims)


def type_of(name: Name, native: str) -> str | None:
    """One of `TYPES`: the table's, or else the one that the two sides show."""
    if name.latin.endswith(" language") or is_a("no names", name.latin) or is_a("peoples", name.latin):
        return None
    if name.type:
        return name.type if name.type in TYPES else None
    if generic := generic_ending(native):
        return generic_words()[generic].type
    if len(native) > 3 and native[-1] in word_lists("chinese")["quoted endings"]:
        return None if native.endswith(("运会", "大会", "峰会", "览会")) else ORGANISATION
    if any(map(is_ordinary, name.latin.split())):
        return None
    if name.latin.isalpha():
        return ORGANISATION if name.fame >= FAMOUS and len(native) > 2 and is_by_sound(native) else None  # 塔利班
    return PERSON if " " in name.latin and name.latin.istitle() else None


def meant_bearer(form: str, gloss: str, kind: str | None, lean: float) -> Name | None:
    """The one that the gloss names, or else the likeliest of a `kind`. The neighbours `lean` to a person or a place."""
    bearers = [each for each in bearers_of_native(form) if not kind or type_of(each, form) == kind]
    if gloss:
        named = {name.latin for name in bearers_of(gloss)} | {gloss, gloss.rpartition(" ")[2]}
        return next((each for each in bearers if latin_form(each.latin) in map(latin_form, named)), None)
    bearers = [each for each in bearers if not _is_one_of_many(each, form)]
    wanted = PLACE if lean < -2 else PERSON if lean > 3 else None
    fitting = (each for each in bearers if each.type == wanted and each.fame >= bearers[0].fame / 3)
    return next(fitting, bearers[0] if bearers else None)


def _is_one_of_many(name: Name, native: str) -> bool:
    """Whether a spelling is only the surname of someone too little known to be meant by it."""
    form = name.form_of(native)
    return bool(form and form.role == SHORT and name.fame < FAMOUS and sum(form.documents) < 3 * KNOWN)
