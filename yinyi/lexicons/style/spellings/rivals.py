"""One name that the texts spell in two ways, and which of them to keep."""

from collections import defaultdict
from itertools import chain

from yinyi.established.name import SHORT, Form, Name
from yinyi.lexicons.style.flags import NEAR_MISS, TWO_SPELLINGS
from yinyi.lexicons.style.spellings.nearness import has_generic, is_part, likeness_keys, nearness
from yinyi.lexicons.style.spellings.spelling import Advice, Spelling
from yinyi.lexicons.style.spellings.support import (
    ESTABLISHED,
    FAMOUS,
    FAR_MORE,
    ITS_OWN,
    NOT_ITS_OWN,
    VOUCHED,
    WELL_KNOWN,
    Support,
    listed_support,
)
from yinyi.recognition.chinese.slips import ALIKE, HALF_ALIKE, SAME_SOUND
from yinyi.recognition.chinese.words import abbreviates, is_by_sound, is_word
from yinyi.recognition.known import PERSON
from yinyi.text.folding import latin_form

_MOST_EXAMPLES = 6


class Rivals:
    def __init__(self, support: Support) -> None:
        self.support = support
        self._by_key = defaultdict[str | bytes, set[str]](set)
        for spelling in chain(*support.by_form.values()):
            for key in (*self._names(spelling), *likeness_keys(spelling.form)):
                self._by_key[key].add(spelling.form)
        self._examples = {form: _unlike(alike) for form, alike in support.by_form.items()}

    def advice(self, spelling: Spelling) -> Advice | None:
        """Another spelling of the same name that the texts have, if that is the one to keep."""
        support = self.support
        forms = {form.simplified for name, _ in spelling.known[:2] for form in name.forms} & support.by_form.keys()
        forms = forms.union(*(self._by_key[key] for key in (*self._names(spelling), *likeness_keys(spelling.form))))
        rivals = [
            other
            for form in sorted(forms - {spelling.form})
            for other in filter(None, [support.in_text.get((form, spelling.text)), *self._examples[form]])
            if self._standing(other, spelling) > self._standing(spelling, other) and self._are_one(spelling, other)
        ]
        if not (best := max(rivals, key=lambda other: self._standing(other, spelling), default=None)):
            return None
        is_slip = support.of(best.form) >= FAMOUS and support.of(spelling.form) < 1
        return support.advice(spelling, best.form, NEAR_MISS if is_slip else TWO_SPELLINGS)

    def _names(self, spelling: Spelling) -> set[str]:
        """The Latin forms that a gloss or the lexicon gives for a spelling."""
        entries = self.support.entries.get(spelling.form, ()) if not spelling.glosses else ()
        return {*map(latin_form, spelling.glosses), *(each.latin_form for each in entries if each.status != "rejected")}

    def _standing(self, spelling: Spelling, beside: Spelling) -> tuple[float, ...]:
        """Sorts the spelling to keep last: the verified one, the region's, the established, the commoner, the first."""
        region, alike = self.support.region, self._examples[spelling.form]
        own, other = self.support.of(spelling.form), self.support.of(beside.form)
        is_regional = bool(region and spelling.known and spelling.known[0][1].share(region) >= ITS_OWN)
        is_established = (own >= 1 and own * FAR_MORE > other) or own >= FAMOUS
        count, is_glossed = self.support.counts[spelling.form], any(each.glosses for each in alike)
        text, start, _ = alike[0].places[0]
        return own >= VOUCHED, is_regional, is_established, count, is_glossed, own, -text, -start

    def _are_one(self, one: Spelling, other: Spelling) -> bool:
        """Whether two spellings are of one name, and not its short form, its other name or a namesake's."""
        is_named_alike = bool(self._names(one) & self._names(other))
        if (one.glosses and other.glosses and not is_named_alike) or _are_two_people(one, other):
            return False
        if is_part(one.form, other.form):
            return False
        near = nearness(one.form, other.form)
        if is_named_alike:
            return near > 0 or _are_whole_and_by_sound(one, other)
        return _have_one_bearer(one, other, near) or self._is_slip(one, other, near)

    def _is_slip(self, one: Spelling, other: Spelling, near: int) -> bool:
        """Whether a spelling that little speaks for is near enough to the other to be a slip for it."""
        own, its = self.support.of(one.form), self.support.of(other.form)
        count, its_count, is_same_text = (
            self.support.counts[one.form],
            self.support.counts[other.form],
            one.text == other.text,
        )
        is_dwarfed = is_same_text and near == SAME_SOUND and its >= 5 * FAR_MORE * own
        if (own >= ESTABLISHED and not is_dwarfed) or (one.glosses and not _may_be(one, other, is_same_text)):
            return False
        if not is_same_text:
            is_common = its_count >= 3 * count and len(one.form) > 2
            return near >= ALIKE and own < 1 and is_common and one.type == other.type and is_by_sound(other.form)
        if is_word(one.form) and not is_by_sound(one.form):
            return False
        if near < ALIKE and count > its_count and (len(one.form) < 4 or its < FAMOUS):
            return False
        if not is_by_sound(other.form) and its < FAMOUS:
            return near >= SAME_SOUND
        is_distinctive = len(other.form) > 2 or (not own and its >= FAMOUS and is_by_sound(other.form))
        return near >= (HALF_ALIKE if is_distinctive else ALIKE)


def _unlike(spellings: list[Spelling]) -> list[Spelling]:
    """Of one form in many texts: its first, then a few that are glossed or completed in other ways."""
    kinds: dict[object, Spelling] = {}
    for each in [spellings[0], *sorted(spellings, key=lambda each: not each.glosses)]:
        kinds.setdefault((each.type, frozenset(each.glosses), frozenset(each.fellows)), each)
    return list(kinds.values())[:_MOST_EXAMPLES]


def _are_two_people(one: Spelling, other: Spelling) -> bool:
    """Or two words of one name. Their full names tell."""
    are_in_full = one.type == other.type == PERSON and one.fellows and other.fellows
    return one.form in other.fellows or bool(are_in_full and not one.fellows & other.fellows)


def _are_whole_and_by_sound(one: Spelling, other: Spelling) -> bool:
    short, long = sorted((one.form, other.form), key=len)
    are_whole = not (one.fellows or other.fellows or has_generic(short, long) or abbreviates(short, long))
    return are_whole and is_by_sound(short) and is_by_sound(long)


def _have_one_bearer(one: Spelling, other: Spelling, near: int) -> bool:
    """Whether the table has both for one name. Across texts, a common surname may be two people's."""
    is_same_text = one.text == other.text
    for name, form in one.known[:2]:
        if (rival := name.form_of(other.form)) and (name in dict(other.known[:3]) or not other.known):
            is_one_bearer = is_same_text or not name.is_word
            if _are_regional(form, rival) and (is_one_bearer or name.fame >= WELL_KNOWN):
                return True
            if (near > 0 and is_one_bearer) or (is_same_text and _are_one_surname(name, form, rival)):
                return True
    return False


def _are_regional(one: Form, other: Form) -> bool:
    """Whether each of two spellings has a region to itself."""
    pairs = list(zip(one.shares, other.shares, strict=True))
    leads = [
        any(a >= ITS_OWN and b < 2 * NOT_ITS_OWN * a for a, b in each) for each in (pairs, [p[::-1] for p in pairs])
    ]
    return all(leads) and not abbreviates(*sorted((one.simplified, other.simplified), key=len))


def _may_be(glossed: Spelling, other: Spelling, is_same_text: bool) -> bool:
    """Whether a spelling with a gloss may be a slip for one that has none: that must be no other known name."""
    named = Spelling(other.form, other.text, other.type, glosses=glossed.glosses)
    is_echo = len(other.form) > 2 and nearness(glossed.form, other.form) == SAME_SOUND
    return bool(named.known) or (is_same_text and (is_echo or listed_support(other.form) < FAMOUS))


def _are_one_surname(name: Name, one: Form, other: Form) -> bool:
    """Whether both stand for a well-known person, however unlike they are: one region has 蒲亭 and 普丁 for Putin."""
    is_famous = name.type == PERSON and name.fame >= WELL_KNOWN
    return is_famous and one.role == other.role == SHORT and len(one.simplified) == len(other.simplified)
