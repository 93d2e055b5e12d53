"""The known spellings that are not the readers' own: another region's, or not the one that a lexicon prefers."""

from yinyi.established.name import REGIONS, SHORT, Form, Name
from yinyi.lexicons.style.flags import NOT_PREFERRED, OTHER_REGION
from yinyi.lexicons.style.spellings.nearness import is_part
from yinyi.lexicons.style.spellings.spelling import Advice, Spelling
from yinyi.lexicons.style.spellings.support import (
    ESTABLISHED,
    ITS_OWN,
    NOT_ITS_OWN,
    WELL_KNOWN,
    Support,
)
from yinyi.recognition.chinese.words import abbreviates, generic_ending
from yinyi.recognition.known import ORGANISATION, PERSON, generic_words
from yinyi.text.characters import HAN_RUN
from yinyi.text.folding import fold_script

_RIVAL_CLAIM = 6
"""A bearer with so much less claim on a spelling may still be meant."""


def not_preferred(spelling: Spelling, support: Support) -> Advice | None:
    """An established spelling of a name for which the lexicon prefers another. Its own entries have their rules."""
    name = spelling.known[0][0] if spelling.known and not support.entries.get(spelling.form) else None
    if not name or not support.entries.get(name.latin):
        return None
    best = support.best_for(name)
    better = best.native(None)
    is_same = spelling.form in HAN_RUN.findall(fold_script(better)) or abbreviates(spelling.form, fold_script(better))
    is_preferred = any(each.usage == "preferred" for each in best.entries[:1])
    return Advice(better, name.latin, NOT_PREFERRED) if is_preferred and not is_same else None


def of_another_region(spelling: Spelling, support: Support) -> Advice | None:
    """A spelling that this region does not use for any likely bearer."""
    if not (region := support.region) or not spelling.known or spelling.is_given_name:
        return None
    (_, first), column = spelling.known[0], REGIONS.index(region)
    likely = [(name, form) for name, form in spelling.known if form.claim >= first.claim - _RIVAL_CLAIM]
    if any(form.share(region) >= ITS_OWN and form.documents[column] > 1 for _, form in likely):
        return None
    # A surname as such may have little evidence, where its famous bearer has much.
    judged = likely[:2] if likely[0][0].is_word else likely[:1]
    if not (name := next((name for name, form in judged if _is_foreign_to(region, name, form)), None)):
        return None
    better = _matching_word(support.best_for(name).native(region), spelling.form, name)
    return None if _is_same_name(fold_script(better), spelling.form, name) else Advice(better, name.latin, OTHER_REGION)


def _is_same_name(better: str, form: str, name: Name) -> bool:
    """Whether two forms differ only as a short name and a long one do, or in a place's generic word."""
    short, long = sorted((better, form), key=len)
    is_shortened = abbreviates(short, long) and len(long) > len(short) + 1 and name.type != PERSON
    is_otherwise_called = form[-2:] in generic_words() and not better.endswith(form[-2:]) and name.type != ORGANISATION
    return short == long or is_part(short, long) or is_shortened or is_otherwise_called


def _is_foreign_to(region: str, name: Name, form: Form) -> bool:
    best, column = next(iter(name.spellings(region)), form), REGIONS.index(region)
    is_attested = best.documents[column] >= ESTABLISHED or name.fame >= WELL_KNOWN
    # Every region's press quotes the others now and then, so a spelling that rules elsewhere may be less rare.
    part = NOT_ITS_OWN * (2.5 if max(form.shares) >= 1 - ITS_OWN else 1)
    is_rare = form.share(region) < part * best.share(region) and form.documents[column] <= part * best.documents[column]
    # A surname shares its region with the full name.
    return is_attested and is_rare and max(form.shares) >= ITS_OWN / (2 if form.role == SHORT else 1)


def _matching_word(better: str, form: str, name: Name) -> str:
    """A surname is replaced by a surname, and a state with no 州 by one with none."""
    better = HAN_RUN.findall(better)[-1] if name.type == PERSON and HAN_RUN.search(better) else better
    generic = generic_ending(fold_script(better))
    is_bare = (
        generic in ("州", "市", "省", "郡", "大学") and not generic_ending(form) and len(better) > len(generic) + 1
    )
    return better[: -len(generic)] if is_bare else better
