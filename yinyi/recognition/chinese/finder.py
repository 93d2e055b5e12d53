"""The people, places and organisations of a Chinese text."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from yinyi.established.name import Name
from yinyi.recognition.chinese.bearers import FAMOUS, KNOWN, meant_bearer, type_of
from yinyi.recognition.chinese.cut import OFTEN, Cut, Span, gloss_after
from yinyi.recognition.chinese.lattice import CHINESE, FOREIGN, GIVEN, LISTED, LONGEST, Lattice
from yinyi.recognition.chinese.name_odds import NameOdds
from yinyi.recognition.chinese.recurring import recurring_names
from yinyi.recognition.chinese.slips import sound_alikes
from yinyi.recognition.chinese.spans import name_spans
from yinyi.recognition.chinese.words import abbreviates, generic_ending, is_all_by_sound, is_by_sound, is_phrase
from yinyi.recognition.english.runs import OTHER, pieces
from yinyi.recognition.known import ORGANISATION, PERSON, PLACE, TYPES, generic_words, known_names, word_lists
from yinyi.recognition.referent import Occurrence, Referent, with_short_forms_joined
from yinyi.text.characters import is_han
from yinyi.text.folding import fold_script, native_form
from yinyi.text.splitting import name_words

_NEWS_COST = 10.5
_NOTED = 15
_BRACKET = re.compile(r" ?[(（] ?[A-Z]")


def chinese_referents(
    text: str, given: Mapping[str, float] | None = None, *, misspelt: Sequence[str] | None = None
) -> list[Referent]:
    """The people, places and organisations of a text. `given` has the costs of more spellings to look for.

    With `misspelt`, it looks also for slips in those spellings, in familiar names, and in the text's own.
    The text is cut twice: a name that is plain in one place, as before a gloss, is then known in the others.
    """
    lattice, no_names = Lattice(text, NameOdds.shipped()), word_lists("chinese")["no names"]
    sure = (each for each in (*known_names().news_natives, *_glossed_spellings(text)) if each not in no_names)
    given = dict.fromkeys(sure, _NEWS_COST) | dict(given or {})
    first = Cut(text, lattice.cut(given))
    recurring = recurring_names(first, FOREIGN)
    if misspelt is not None:
        slips = sound_alikes(text, dict.fromkeys(misspelt, _NEWS_COST) | recurring_names(first, LISTED, 0))
        # The first cut may have taken a piece of a misspelt name for a name, or the name with a neighbour.
        broken = {each[at:][: len(each) - 1] for each in slips if len(each) > 2 for at in (0, 1)}
        broken |= {word for word in recurring if first.counts[word] == 1 and slips.keys() & {word[1:], word[:-1]}}
        recurring, given = {word: cost for word, cost in recurring.items() if word not in broken}, slips | given
    cut, spans = Cut(text, lattice.cut(recurring | given)), defaultdict(list)
    for span in name_spans(cut):
        spans[native_form(cut.written(span))].append(span)
    referents = [each for form, found in spans.items() if (each := _referent(cut, form, found, form in given))]
    fuller = _fuller_names(referents)
    return with_short_forms_joined(referents, lambda short: fuller.get(native_form(short.text), ()))


def _glossed_spellings(text: str) -> Iterator[str]:
    """The known spellings that stand before their own Latin names, however like ordinary words they are."""
    for end in (bracket.start() for bracket in _BRACKET.finditer(text)):
        gloss, before = gloss_after(text, end), fold_script(text[max(end - LONGEST, 0) : end])
        for name in known_names().by_latin(gloss)[:3] if gloss else ():
            spellings = (form.simplified for form in name.forms if is_han(form.simplified))
            if name.type in TYPES and (found := [each for each in spellings if before.endswith(each)]):
                yield max(found, key=len)


def _referent(cut: Cut, form: str, spans: list[Span], is_given: bool) -> Referent | None:
    gloss = next(filter(None, (cut.gloss(span.last - 1) for span in spans)), "")
    own, first = next(filter(None, (span.type for span in spans)), None), spans[0]
    glossed = next((piece.type for piece in pieces(tuple(gloss.split()), False)[-1:]), None)
    lean = sum(float(cut.personal[span.first] - cut.local[span.first]) for span in spans)
    bearer, is_bare = meant_bearer(form, gloss, own, lean), not (own or gloss or is_given)
    if is_bare and _is_chance(cut, form, bearer, spans):
        return None
    if not bearer and ((glossed == OTHER and not is_given) or (is_bare and lean < 2 * OFTEN and _is_a_thing(form))):
        return None
    if bearer and not (bearer.is_word and (own or (lean < -2 and bearer.fame < FAMOUS))):
        kind = type_of(bearer, form) or PERSON
    elif own or glossed:
        kind = own or glossed or ""
    elif not bearer and cut.kinds[first.first] <= GIVEN and (generic := generic_ending(form)):
        kind = generic_words()[generic].type
    else:
        kind = PERSON if cut.kinds[first.first] >= CHINESE or lean > 0 else PLACE
    occurrences = [Occurrence(cut.starts[each.first], cut.ends[each.last - 1], cut.written(each)) for each in spans]
    text = Counter(each.text for each in occurrences).most_common(1)[0][0]
    parts = tuple(cut.words[first.first : first.last]) if is_han(cut.written(first)) else ()
    is_plain = bool(own or gloss) or (len(form) > 2 and (is_by_sound(form) or kind == PERSON))
    return Referent(text, kind, bearer, occurrences, gloss, parts, is_plain)


def _is_chance(cut: Cut, form: str, bearer: Name | None, spans: list[Span]) -> bool:
    """Whether a spelling needs its neighbours to show that it is a name, and they do not."""
    odds, kind = max(cut.odds(span.first) for span in spans), cut.kinds[spans[0].first]
    if bearer:
        return odds < _odds_needed(form, bearer)
    is_wordlike = (kind == GIVEN and len(spans) >= OFTEN) or (kind >= GIVEN and len(form) == 2)
    if is_wordlike and not is_all_by_sound(form):
        # News is full of new words such as 网购, and only a person is often followed by 说.
        least = 0 if cut.is_long and len(spans) >= OFTEN else 3 if cut.is_long else 1 + 1 / len(spans)
        return fmean(float(cut.personal[span.first]) for span in spans) < least
    if len(spans) > 1 or kind < FOREIGN:
        return False
    # A long text brings few new names, and many chances to see one.
    return odds < (3 if cut.is_long else 0 if kind >= CHINESE else -3)


def _odds_needed(form: str, bearer: Name) -> float:
    """A little-known name may be spelt as a word or a phrase is: 甘露 is Kamloops, and 我们可以 a party."""
    is_little_known = bearer.fame < _NOTED
    if len(form) > 2:
        return -math.inf if not is_phrase(form) else 3.5 if bearer.fame < FAMOUS else 1
    if is_little_known and not bearer.is_word:
        return 0.5 if is_all_by_sound(form) else 3.5
    if bearer.type == ORGANISATION:
        return -math.inf if bearer.fame >= FAMOUS else 2
    return -math.inf if bearer.fame >= FAMOUS or is_by_sound(form) else 1.5 if is_little_known else 0


def _is_a_thing(form: str) -> bool:
    """Whether a spelling with no bearer is known as a work, a product or a word."""
    return any(name.fame >= 2 * KNOWN and name.type != PERSON for name, _ in known_names().by_native(form)[:1])


def _fuller_names(referents: list[Referent]) -> dict[str, list[Referent]]:
    """For each way to shorten a name, those that are shortened so."""
    fuller, by_bearer = defaultdict(list), defaultdict(list)
    for referent in referents:
        by_bearer[referent.bearer and referent.bearer.latin].append(native_form(referent.text))
    for referent in referents:
        form, words = native_form(referent.text), list(map(native_form, name_words(referent.text)))
        shorts = set[str]()
        if len(referent.parts) == 2 and referent.type == PLACE and len(referent.parts[1]) == 1:
            shorts.add(referent.parts[0])
        if referent.type == PERSON:
            words = words if len(words) > 1 else list(referent.parts)
            shorts |= {*words[:1], *("".join(words[at:]) for at in range(1, len(words)))}
        if referent.bearer:
            shorts |= {each for each in by_bearer[referent.bearer.latin] if abbreviates(each, form)}
        for short in shorts - {form}:
            fuller[short].append(referent)
    return fuller
