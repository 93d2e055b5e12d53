"""Personal names, cut into their words. What is known of Putin then serves every form of Vladimir Putin."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from yinyi.mining.api import judge
from yinyi.text.characters import NAME_DOT, is_han
from yinyi.text.folding import latin_form
from yinyi.training.established.bearers import Bearer, Bearers, Evidence, every, folded, word_bearer
from yinyi.training.established.listing import PRESS, WORD, generic_ending, latin_words
from yinyi.training.established.press import is_chinese_name

Sounds = Callable[[str, str], tuple[float, str]]
"""The miner's score and origin for a Latin word and some characters."""
OF_BEARERS = "bearers'"
"""Marks the evidence that a word has from full names."""
_ALIKE, _SURELY_ALIKE = 0.25, 0.6
_LONGEST_NAME = 5
_FAMOUS = 15
"""From this fame on, a name's words are believed whatever they sound like."""
_FAME_OF_SURNAME, _FAME_OF_GIVEN_NAME = 0.9, 0.5


@dataclass(slots=True)
class Person:
    bearer: Bearer
    words: list[str]
    """A particle goes with the word after it: van Gogh."""
    slots: list[defaultdict[str, Evidence]]
    """The spellings of each word."""
    full: dict[str, str] = field(default_factory=dict)
    """The bearer's forms that have a spelling of the surname, each with that spelling."""

    @property
    def uncut(self) -> list[str]:
        """The forms that stand by themselves: a Chinese or Japanese name, an adopted one, a nickname."""
        return [form for form in self.bearer.spellings if form not in self.full]


def cut_names(bearers: Bearers) -> dict[Bearer, Person]:
    """The people whose names are written word by word. Their words become names of their own."""
    named = [
        (each, words) for each in every(bearers) if each.type in ("person", None) and (words := _words(each.latin))
    ]
    # A first pass only gathers the questions, so that the miner answers them in one batch.
    asked: dict[tuple[str, str], None] = {}
    for bearer, words in named:
        _cut(bearer, words, lambda *pair: asked.setdefault(pair) or (0.0, ""), bearers)
    answers = dict(zip(asked, _judged(list(asked)), strict=True))
    cut = (_cut(bearer, words, lambda *pair: answers.get(pair, (0.0, "")), bearers) for bearer, words in named)
    people = {person.bearer: person for person in cut if person.full}
    for bearer in people:
        bearer.type = "person"
    _add_words(people.values(), bearers, answers)
    _add_east_asian_words([each for each in named if each[0] not in people and each[0].fame >= 4], bearers)
    _mark_whole_names([each for each, _ in named if each not in people and each.fame >= 3])
    return people


def _judged(pairs: list[tuple[str, str]]) -> Iterator[tuple[float, str]]:
    latins, natives = [latin for latin, _ in pairs], [native for _, native in pairs]
    scores, origins = judge(latins, natives, language="zh", model=None, jobs=1)
    return zip(scores.tolist(), origins.tolist(), strict=True)


def _words(latin: str) -> list[str]:
    """The words of a name, if there are several and they could be a given name and a surname."""
    words: list[str] = []
    for word in latin.replace(",", "").split():
        if words and words[-1].rpartition(" ")[2].lower() in latin_words("particle") and len(words) > 1:
            words[-1] += f" {word}"
        elif word not in latin_words("generation"):
            words.append(word)
    is_titled = len(words) == 2 and words[0] in latin_words("title")
    is_plain = all(not word.islower() and not any(map(str.isdigit, word)) for word in words)
    return words if is_plain and 2 <= len(words) <= _LONGEST_NAME and not words[-1].isupper() and not is_titled else []


def _cut(bearer: Bearer, words: list[str], sounds: Sounds, bearers: Bearers) -> Person:
    person = Person(bearer, words, [defaultdict(Evidence) for _ in words])

    def likeness(place: int, native: str) -> float:
        form = folded(native)
        known = (each for each in bearers.get(latin_form(words[place]), ()) if each.type == WORD)
        score, origin = sounds(words[place], native)
        if form in person.slots[place] or (len(form) > 1 and any(form in each.spellings for each in known)):
            return 1.0 if origin in ("foreign", "") or person.full else 0.0
        return score if origin == "foreign" or person.full else 0.0

    def dotted(native: str) -> dict[int, str]:
        parts = native.split(NAME_DOT)
        # 冯·德莱恩 is the surname alone. Both questions are always put, since the first pass gathers them.
        given, alone = sounds(words[0], parts[0])[0], sounds(words[-1], native)[0] if " " in words[-1] else 0
        if len(parts) <= words[-1].count(" ") + 1 and given < _ALIKE < alone:
            return {-1: native}
        particles = min(words[-1].count(" "), max(len(parts) - len(words), 0))
        parts[-1 - particles :] = [NAME_DOT.join(parts[-1 - particles :])]
        last, first = sounds(words[-1], parts[-1])[0], sounds(words[0], parts[0])[0]
        if sounds(words[-1], parts[0])[0] > _SURELY_ALIKE > last:  # Hungarian order
            return {-1: parts[0], 0: parts[-1]}
        if len(parts) == len(words) and (bearer.type == "person" or last > _ALIKE):
            return dict(enumerate(parts, -len(parts)))
        return {-1: parts[-1], **({0: parts[0]} if first > _SURELY_ALIKE else {})} if last > _ALIKE else {}

    def undotted(native: str) -> dict[int, str]:
        if not is_han(native) or (bearer.type != "person" and not person.full):
            return {}
        # 彭定康 echoes Patten, but a list that gives it for the full name, and never after a dot, means it whole.
        is_listed_whole = not {"wikipedia", "wikipedia-regions"}.isdisjoint(
            bearer.spellings[form := folded(native)].listed
        )
        if is_listed_whole and is_chinese_name(form) and form not in person.slots[-1]:
            return {}
        cuts = range(1, len(native) - 1) if len(native) > 3 else ()
        fits = {at: min(likeness(0, native[:at]), likeness(-1, native[at:])) for at in cuts}
        whole, at = likeness(-1, native), max(fits, key=fits.__getitem__, default=0)
        if at and fits[at] > max(whole, _SURELY_ALIKE):
            return {0: native[:at], -1: native[at:]}
        return {-1: native} if whole > _ALIKE else {}

    by_dots = sorted(bearer.spellings.items(), key=lambda each: not any(NAME_DOT in text for text in each[1].written))
    for form, evidence in by_dots:
        native = max(evidence.written, key=lambda text: NAME_DOT in text)
        if "jmnedict" in evidence.listed or not (parts := dotted(native) if NAME_DOT in native else undotted(native)):
            continue
        person.full[form] = folded(parts[-1])
        for place, part in parts.items():
            start = form.rfind(folded(part)) if place == -1 else form.find(folded(part))
            written = [_piece(text, start, part) for text in evidence.written]
            person.slots[place][folded(part)].absorb(Evidence(written, evidence.listed, evidence.glosses))
    return person


def _piece(written: str, start: int, part: str) -> str:
    """A part of a name as another source writes it, perhaps in the other script."""
    piece = written.replace(NAME_DOT, "")[start : start + len(part.replace(NAME_DOT, ""))]
    return piece if folded(piece) == folded(part) and piece in written else part


def _add_words(people: Iterable[Person], bearers: Bearers, sounds: dict[tuple[str, str], tuple[float, str]]) -> None:
    totals: defaultdict[tuple[Bearer, str], list[Evidence]] = defaultdict(list)
    fames: defaultdict[tuple[Bearer, str], float] = defaultdict(float)
    for person in people:
        fame = person.bearer.fame
        for latin, slot in zip(person.words, person.slots, strict=True):
            for form, evidence in slot.items():
                score = max(sounds.get((latin, text), (0.0,))[0] for text in evidence.written)
                if len(latin) > 1 and not latin.endswith(".") and (score > _ALIKE or fame >= _FAMOUS) and is_han(form):
                    word = word_bearer(latin, bearers)
                    share = _FAME_OF_SURNAME if slot is person.slots[-1] else _FAME_OF_GIVEN_NAME
                    word.links = max(word.links, share * fame)
                    totals[word, form].append(evidence)
                    fames[word, form] = max(fames[word, form], share * fame)
    for (word, form), found in totals.items():
        if form not in word.spellings:
            word.spellings[form].fame = fames[word, form] + 3 * math.log2(len(found))
        word.spellings[form].absorb(_pooled(found))


def _pooled(found: list[Evidence]) -> Evidence:
    """Glosses add up. One editor's choice is repeated in many titles, so those count by their root."""
    pooled = Evidence([text for each in found[:20] for text in each.written])
    pooled.glosses = tuple(map(sum, zip(*(each.glosses for each in found), strict=True)))
    for source in dict.fromkeys(source for each in found for source in each.listed):
        by_region = zip(*(each.listed[source] for each in found if source in each.listed), strict=True)
        cn, tw, hk = (sum(weights) if source == PRESS else 0.6 * math.hypot(*weights) for weights in by_region)
        pooled.weigh(f"{OF_BEARERS} {source}", (cn, tw, hk))
    return pooled


def _mark_whole_names(named: list[Bearer]) -> None:
    """A name of three characters that is spelt as a Chinese or Korean one, surname first, is a person's."""
    forms = [(bearer, form) for bearer in named for form in bearer.spellings if is_chinese_name(form)]
    for (bearer, form), (score, origin) in zip(
        forms, _judged([(each.latin, form) for each, form in forms]), strict=True
    ):
        if (
            score > _SURELY_ALIKE
            and origin != "foreign"
            and (bearer.type or "-" in bearer.latin or not generic_ending(form)[0])
        ):
            bearer.type, bearer.hanja = "person", bearer.hanja or form * (origin == "korean")


def _add_east_asian_words(named: list[tuple[Bearer, list[str]]], bearers: Bearers) -> None:
    """Fumio Kishida is also Kishida Fumio, and 岸田 is Kishida."""
    cuts = [
        (bearer, words, form, at)
        for bearer, words in named
        for form in bearer.spellings
        for at in range(1, len(form))
        if len(words) == 2 and len(form) <= 5 and is_han(form)
    ]
    surnames = _judged([(words[-1], form[:at]) for _, words, form, at in cuts])
    given_names = _judged([(words[0], form[at:]) for _, words, form, at in cuts])
    for (bearer, words, form, at), (surname, origin), (given, _) in zip(cuts, surnames, given_names, strict=True):
        # Elaine Chao has an English given name. Many share such a name, so the press must know the bearer.
        is_half_english = at == 1 and is_chinese_name(form) and _is_word(words[0], bearers) and bearer.glosses
        is_personal = bearer.type == "person" or is_half_english
        if origin != "foreign" and surname > _SURELY_ALIKE and (given > _ALIKE or is_personal):
            bearer.type = "person"
            bearer.aliases.add(" ".join(words[::-1]))
            if origin == "japanese" and at > 1:
                word, evidence = word_bearer(words[-1], bearers), bearer.spellings[form]
                word.links = max(word.links, _FAME_OF_SURNAME * bearer.fame)
                word.spellings[form[:at]].absorb(Evidence([text[:at] for text in evidence.written], evidence.listed))


def _is_word(latin: str, bearers: Bearers) -> bool:
    return any(each.type == WORD and each.links >= _FAMOUS / 2 for each in bearers.get(latin_form(latin), ()))
