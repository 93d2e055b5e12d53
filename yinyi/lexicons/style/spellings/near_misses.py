"""The spellings that nothing supports, one slip away from a name that is much used or is verified."""

from collections.abc import Iterator
from functools import cache

from yinyi.lexicons.style.flags import NEAR_MISS
from yinyi.lexicons.style.spellings.nearness import is_part, near_forms, nearness
from yinyi.lexicons.style.spellings.spelling import Advice, Spelling, sounds
from yinyi.lexicons.style.spellings.support import (
    ESTABLISHED,
    FAMOUS,
    FAR_MORE,
    ITS_OWN,
    WELL_KNOWN,
    Support,
)
from yinyi.recognition.chinese.bearers import bearers_of_native
from yinyi.recognition.chinese.slips import ALIKE, HALF_ALIKE, SAME_SOUND, familiar_names
from yinyi.recognition.chinese.words import is_by_sound, is_word
from yinyi.recognition.known import PERSON, PLACE, known_names
from yinyi.text.characters import HAN_RUN


def near_miss(spelling: Spelling, support: Support) -> Advice | None:
    form, own = spelling.form, support.of(spelling.form)
    if own >= ESTABLISHED or (is_word(form) and (len(form) == 2 or not is_by_sound(form))):
        return None
    found, familiar = [], filter(bearers_of_native, near_forms(form, _familiar_forms()))
    for target in {*familiar, *support.vouched[form], *_glossed_forms(spelling)}:
        near, its = nearness(form, target), support.of(target)
        least = 1 if len(target) > 4 and near >= ALIKE else ESTABLISHED if spelling.glosses else FAMOUS
        if near and its >= max(least, 2 * FAR_MORE * own) and not is_part(form, target):
            meant = Spelling(target, spelling.text, spelling.type, glosses=spelling.glosses)
            if (
                _is_glossed_as(spelling, meant, support)
                if spelling.glosses
                else _is_near_enough(spelling, meant, near, its)
            ):
                found.append((near, its, target))
    return support.advice(spelling, max(found)[2], NEAR_MISS) if found else None


def _is_glossed_as(spelling: Spelling, meant: Spelling, support: Support) -> bool:
    """Whether a gloss names a bearer of the better spelling. Given names and translated ones have many good forms."""
    if spelling.is_given_name or (not is_by_sound(spelling.form) and len(meant.form) > 4):
        return False
    is_foreign = support.region and any(form.share(support.region) < ITS_OWN for _, form in meant.known[:1])
    if is_foreign and support.of(meant.form) < 3 * FAMOUS:
        return False
    is_named = not meant.latins.isdisjoint(sounds(each.latin for each in support.entries.get(meant.form, ())))
    return is_named or any(not name.is_word or name.fame >= WELL_KNOWN for name, _ in meant.known)


def _is_near_enough(spelling: Spelling, meant: Spelling, near: int, support: float) -> bool:
    """The shorter a name is and the less it is used, the more like it a slip must sound."""
    size = len(meant.form)
    is_famous_surname = support >= 5 * FAMOUS and any(name.type == PERSON for name, _ in meant.known[:1])
    if spelling.fellows and spelling.type == PERSON and (spelling.is_given_name or not is_famous_surname):
        forms = (form.simplified for name, _ in meant.known for form in name.forms)
        return any(word in form for form in forms for word in spelling.fellows)
    if size == 2 or not is_by_sound(meant.form):
        return near >= SAME_SOUND and (size > 2 or support >= 3 * FAMOUS)
    is_place = spelling.type == PLACE or any(name.type == PLACE for name, _ in meant.known[:1])
    is_easily_met = (size == 3 and support < 5 * FAMOUS) or (size <= 4 and is_place)
    return near >= (ALIKE if is_easily_met else HALF_ALIKE)


@cache
def _familiar_forms() -> list[str]:
    return list(familiar_names())


def _glossed_forms(spelling: Spelling) -> Iterator[str]:
    for gloss in spelling.glosses:
        for name in known_names().by_latin(gloss)[:2]:
            yield from (
                word for form in name.forms for word in HAN_RUN.findall(form.simplified) if word != spelling.form
            )
