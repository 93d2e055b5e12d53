"""The names of a Chinese text: the lattice's words and names, put together into whole names."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from yinyi.established.name import Name
from yinyi.recognition.english_runs import OTHER, bearers_of, is_a, is_ordinary, pieces
from yinyi.recognition.known import ORGANISATION, PERSON, PLACE, TYPES, generic_words, known_names, word_lists
from yinyi.recognition.lattice import CHINESE, FOREIGN, GIVEN, LISTED, LONGEST, WORD, Lattice, Tokens
from yinyi.recognition.name_odds import NameOdds
from yinyi.recognition.referent import Occurrence, Referent, with_short_forms_joined
from yinyi.recognition.slips import is_bound, is_by_sound, is_word, sound_alikes
from yinyi.text.characters import HYPHENS, LATIN_RANGES, NAME_DOTS, is_han
from yinyi.text.folding import fold_script, latin_form, native_form
from yinyi.text.splitting import name_words

_GLOSS = re.compile(
    rf"[」』”\"》]? ?[(（] ?((?:[a-z]{{2,3}}[ -])?[A-ZÀ-Þ][{LATIN_RANGES} .'’&-]{{1,70}}?) ?[)）,，;；]"
)
_DOT = re.compile(rf" ?[{NAME_DOTS}.] ?(?:[A-Z][{NAME_DOTS}. ]{{1,2}}){{0,3}}")
_OPENING, _CLOSING = '“「『"', '”」』"'
_LONGEST_BODY = 6
"""In words."""
_NEWS_COST, _SEEN_ONCE, _WORDS_OF_A_STORY = 10.5, 11.5, 3000
_OFTEN, _LONG_TEXT = 4, 10_000
_KNOWN, _COUNTRY = 5, 60
_RIVAL_CLAIM = 4
"""A spelling is no name if it has this much more claim to be a work or a word."""


class _Span(NamedTuple):
    """The tokens from `first` to before `last`."""

    first: int
    last: int
    type: str | None


def chinese_referents(
    text: str, given: Mapping[str, float] | None = None, *, misspelt: Sequence[str] | None = None
) -> list[Referent]:
    """The people, places and organisations of a text. `given` has the costs of more spellings to look for.

    With `misspelt`, it looks also for slips in those spellings, in familiar names, and in the text's own.
    The text is cut twice: a name that is plain in one place, as before a gloss, is then known in the others.
    """
    lattice, no_names = Lattice(text, NameOdds.shipped()), word_lists("chinese")["no names"]
    given = {each: _NEWS_COST for each in known_names().news_natives if each not in no_names} | dict(given or {})
    first = _Reading(text, lattice.cut(given), given)
    recurring = first.recurring(FOREIGN)
    if misspelt is not None:
        slips = sound_alikes(text, dict.fromkeys(misspelt, _NEWS_COST) | first.recurring(LISTED, 0))
        # The first cut may have taken a piece of a misspelt name for a name.
        broken = {each[at:][: len(each) - 1] for each in slips if len(each) > 2 for at in (0, 1)}
        recurring, given = {word: cost for word, cost in recurring.items() if word not in broken}, slips | given
    return _Reading(text, lattice.cut(recurring | given), given).referents()


def gloss_after(text: str, end: int) -> str:
    """The Latin name in the brackets that follow a place in a text, if there are any."""
    gloss = _GLOSS.match(text, end)
    return gloss[1].strip() if gloss else ""


@lru_cache(1 << 15)
def bearers_of_native(native: str) -> tuple[Name, ...]:
    """The people, places and bodies that a spelling is known for, unless it is mostly something else."""
    found = known_names().by_native(native)
    claims = [(name, form.claim) for name, form in found if _type_of(name, native) and form.language == "zh"]
    is_outdone = claims and claims[0][1] + _RIVAL_CLAIM < found[0][1].claim
    return () if is_outdone else tuple(name for name, _ in claims)


def _type_of(name: Name, native: str) -> str | None:
    if name.latin.endswith(" language") or is_a("no names", name.latin) or is_a("peoples", name.latin):
        return None
    generic = generic_ending(native)
    if name.type in TYPES:
        return name.type
    if name.type is None and generic:
        return generic_words()[generic].type
    if name.type is None and len(native) > 3 and native[-1] in word_lists("chinese")["quoted endings"]:
        return None if native.endswith(("运会", "大会", "峰会", "览会")) else ORGANISATION
    if (
        name.type is None
        and name.fame >= _COUNTRY / 2
        and name.latin.isalpha()
        and is_by_sound(native)
        and not is_ordinary(name.latin)
    ):
        return ORGANISATION  # 塔利班
    is_full_name = " " in name.latin and name.latin.istitle() and not any(map(is_ordinary, name.latin.split()))
    return PERSON if name.type is None and is_full_name else None


def generic_ending(native: str) -> str:
    """The longest generic word that a name ends in and is more than."""
    return next((native[at:] for at in range(1, len(native)) if native[at:] in generic_words()), "")


@cache
def _endings() -> frozenset[str]:
    return word_lists("chinese")["endings"] | {word[-1] for word in generic_words() if is_han(word)}


class _Reading:
    def __init__(self, text: str, tokens: Tokens, given: Container[str]) -> None:
        self.given = given
        self.text, self.tokens, self.lists = text, tokens, word_lists("chinese")
        self.starts, self.ends, self.kinds = tokens.start.tolist(), tokens.end.tolist(), tokens.kind.tolist()
        folded = fold_script(text)
        self.words = [folded[start:end] for start, end in zip(self.starts, self.ends, strict=True)]
        self.counts = Counter(self.words)
        self.modifiers = NameOdds.shipped().modifiers

    def recurring(self, least_kind: int, less: int = 1) -> dict[str, float]:
        """What the names from some kind on cost as words of this text, if each were met `less` times fewer."""
        counts = Counter(word for word, kind in zip(self.words, self.kinds, strict=True) if kind >= least_kind)
        counts.update(self._inseparable_pairs())
        for word, longer in self._cut_short().items():
            counts[longer] += self.counts[word]
            counts.pop(word, None)
        size, usual = (
            len(self.words) + _WORDS_OF_A_STORY,
            [word for word, count in counts.items() if count >= _OFTEN and len(word) > 1],
        )
        # What is a frequent name and a little more has taken in a neighbour.
        return {
            word: min(_SEEN_ONCE, math.log(size / max(count - less, 0.01)))
            for word, count in counts.items()
            if 1 < len(word) <= LONGEST and not any(each in word and counts[each] >= _OFTEN * count for each in usual)
        }

    def _inseparable_pairs(self) -> dict[str, int]:
        """Two rare characters that again and again stand together and hardly ever apart, as 吉英 may in a novel."""
        pairs = Counter(
            before + word
            for at, (before, word) in enumerate(pairwise(self.words), 1)
            if len(before) == len(word) == 1 and self._touch(at)
        )
        often = ((pair, count) for pair, count in pairs.items() if count >= _OFTEN and any(map(is_bound, pair)))
        return {pair: count for pair, count in often if all(2 * count > self.counts[each] for each in pair)}

    def _cut_short(self) -> dict[str, str]:
        """The names that nearly always have one rare character beside them, which must be theirs: 格莱 of 彬格莱."""
        beside = defaultdict[str, Counter[tuple[str, str]]](Counter)
        for at, word in enumerate(self.words):
            if self.kinds[at] != WORD and self.counts[word] >= _OFTEN:
                before, after = (
                    self.words[each] * self._touch(max(at, each)) for each in (at - 1, min(at + 1, len(self.words) - 1))
                )
                beside[word].update([(before * (len(before) == 1), ""), ("", after * (len(after) == 1))])
        longer = {}
        for word, found in beside.items():
            usual = [
                each for each, count in found.items() if count >= 0.85 * self.counts[word] and is_bound("".join(each))
            ]
            if usual and not self._is_famous(word):
                longer[word] = "".join(each[0] for each in usual) + word + "".join(each[1] for each in usual)
        return longer

    def _is_famous(self, word: str) -> bool:
        return (
            any(sum(form.documents) >= 10 * _OFTEN for _, form in known_names().by_native(word)[:1])
            and len(self.words) < _LONG_TEXT
        )

    def referents(self) -> list[Referent]:
        spans = defaultdict(list)
        for span in self._spans():
            spans[native_form(self._written(span))].append(span)
        referents = [each for form, found in spans.items() if (each := self._referent(form, found))]
        fuller = _fuller_names(referents)
        return with_short_forms_joined(referents, lambda short: fuller.get(native_form(short.text), ()))

    def _written(self, span: _Span) -> str:
        return self.text[self.starts[span.first] : self.ends[span.last - 1]]

    def _spans(self) -> list[_Span]:
        """A name is read from its left. A generic word then takes in the names and words before it."""
        spans: list[_Span] = []
        endings, done = _endings(), 0
        for at, (word, kind) in enumerate(zip(self.words, self.kinds, strict=True)):
            if at < done or (kind == WORD and word[-1] not in endings and not self._is_dotted(at)):
                continue
            found = self._body(at, spans) if word[-1] in endings else None
            if found := found or self._name(at):
                while spans and spans[-1].last > found.first:
                    spans.pop()
                spans.append(found)
                done = found.last
        return [span for span in spans if not self._is_something_else(span)]

    def _touch(self, at: int) -> bool:
        """Whether a token follows the one before it with nothing between."""
        return 0 < at < len(self.words) and self.ends[at - 1] == self.starts[at]

    def _between(self, at: int) -> str:
        return self.text[self.ends[at - 1] : self.starts[at]] if 0 < at < len(self.words) else ""

    def _is_dotted(self, at: int) -> bool:
        """Whether a name dot follows a token."""
        end = self.ends[at]
        return self.text[end : end + 1] in NAME_DOTS and bool(_DOT.fullmatch(self._between(at + 1)))

    def _is_name(self, at: int) -> bool:
        word, kind = self.words[at], self.kinds[at]
        if kind == WORD or word in self.lists["no names"] or word in generic_words():
            return False
        if kind != LISTED or bearers_of_native(word):
            return True
        # The vocabulary marks many ordinary words as names, so one that the table lacks must look like one.
        generic, is_placed = generic_ending(word), max(self.tokens.personal[at], self.tokens.local[at]) > 1
        stem = word.removesuffix(generic)
        is_shaped = len(stem) > 1 and (
            is_by_sound(stem) or (bool(generic) and (not is_word(stem) or bool(bearers_of_native(stem))))
        )
        is_personal = len(word) == 3 and self.tokens.personal[at] > 2 and not is_word(word[1:])
        return not known_names().by_native(word) and (is_personal or (is_shaped and (is_placed or bool(generic))))

    def _name(self, first: int) -> _Span | None:
        """The name that starts at a token, with the words that dots and hyphens join to it."""
        last, is_personal = first + 1, False
        while last < len(self.words):
            between, names = self._between(last), (self.kinds[last - 1] != WORD) + (self.kinds[last] != WORD)
            if _DOT.fullmatch(between) and names >= (2 if between.strip() == "." else 1):
                is_personal = True
            elif not (
                self._is_one_name(first, last) if not between else names == 2 and self._is_hyphenated(first, last)
            ):
                break
            last += 1
        if last > first + 1:
            return _Span(first, last, PERSON if is_personal else None)
        return _Span(first, last, None) if self._is_name(first) and len(self.words[first]) > 1 else None

    def _is_hyphenated(self, first: int, at: int) -> bool:
        """Whether a hyphen joins the words of a name, and not two famous places."""
        bearers = (bearers_of_native(self.words[each])[:1] for each in (first, at))
        are_places = all(found and found[0].type == PLACE and found[0].fame >= _COUNTRY / 2 for found in bearers)
        return self._between(at) in tuple(HYPHENS) and not are_places

    def _is_one_name(self, first: int, at: int) -> bool:
        """Whether a name runs on into the next with no dot, as 老虎伍兹 does, and 德国柏林 does not."""
        if self.kinds[at] == WORD or (self._is_country(first) and self.words[at] in known_names().news_natives):
            return False
        if bearers_of_native("".join(self.words[first : at + 1])):
            return True
        if max(self.counts[self.words[at - 1]], self.counts[self.words[at]]) >= 3 * _OFTEN:
            return False
        before, after = (bearers_of_native(self.words[each])[:1] for each in (at - 1, at))
        if before and before[0].is_word and is_by_sound(self.words[at - 1]) and is_by_sound(self.words[at]):
            return all(each.type == PERSON for each in after)  # Taiwan writes 史蒂芬索德柏.
        return self.kinds[at - 1] == self.kinds[at] == FOREIGN and not before

    def _body(self, last: int, spans: list[_Span]) -> _Span | None:
        """The name of a place or a body that ends in this token, and is known or made of a name and generic words."""
        first = last
        while self._touch(first) and last - first < _LONGEST_BODY:
            first -= 1
        for span in reversed(spans[-_LONGEST_BODY:]):
            first = span.last if span.first < first < span.last else first
        known = self._known_body(first, last)
        made = self._made_body(first, last, spans)
        return made if made and (not known or made.first < known.first) else known

    def _known_body(self, first: int, last: int) -> _Span | None:
        for at in range(first, last) if self.words[last] not in self.lists["governments"] else ():
            if len(self.words[at]) > 1 and (self.kinds[at] != WORD or self.words[at] in self.modifiers):
                native = "".join(self.words[at : last + 1])
                rest = known_names().by_native(native.removeprefix(self.words[at]))[:1] if self._is_country(at) else []
                is_two = bool(rest) and known_names().is_news_name(rest[0][0])
                bearers = [] if is_two else bearers_of_native(native)
                if bearers and (self.kinds[at] != WORD or bearers[0].fame >= _KNOWN or len(native) > 4):
                    return _Span(at, last + 1, None)
        return None

    def _is_country(self, at: int) -> bool:
        bearers = bearers_of_native(self.words[at])[:1] if self.kinds[at] != WORD else ()
        return any(each.type != PERSON and each.fame >= _COUNTRY for each in bearers)

    def _made_body(self, first: int, last: int, spans: list[_Span]) -> _Span | None:
        word = self.words[last]
        generic = word if word in generic_words() else generic_ending(word)
        if (
            word[-1] in self.lists["quoted endings"]
            and last > first
            and self._is_set_off(first, last)
            and self.words[first] in self.modifiers
        ):
            return _Span(first, last + 1, ORGANISATION)
        if word == "公司" and len(spans) > 1 and spans[-2].last == spans[-1].first == last - 1 and first < last - 1:
            owner = bearers_of_native(self.words[last - 2])[:1]
            if (
                self._is_country(last - 1)
                and not self._is_country(last - 2)
                and all(each.type != PERSON for each in owner)
            ):
                return _Span(spans[-2].first, last + 1, ORGANISATION)  # 丰田英国公司
        if (
            not generic
            or word in self.lists["no names"] - generic_words().keys()
            or (word != generic and word.removesuffix(generic) not in self.modifiers)
        ):
            return None
        kind, name = generic_words()[generic].type, spans[-1] if spans and spans[-1].last > first else None
        at = last
        while at > (name.last if name else first) and last - at < 4 and self.words[at - 1] in self.modifiers:
            at -= 1
        is_office = generic in self.lists["offices"] and word not in self.lists["no names"]
        if (
            self._is_set_off(first, last)
            and (first < last or word != generic)
            and (at == first or name or self._gloss(last))
        ):
            return _Span(first, last + 1, kind)
        if (
            name
            and name.last == at
            and (word == generic or kind == ORGANISATION)
            and (kind == ORGANISATION or at >= last - 1)
        ):
            is_country = self._is_country(name.first) and name.last == name.first + 1
            is_company = is_country and bearers_of_native(self.words[name.first])[0].type == ORGANISATION
            if is_country and at == last and word == generic:
                is_part = len(word) == 1 and kind == PLACE and word not in self.lists["loose"]
                return _Span(name.first, last + 1, kind) if is_part or (is_company and word == "公司") else None
            if not is_country and (word not in self.lists["loose"] or at < last) and not self._is_person(name, word):
                return _Span(name.first, last + 1, kind)
        opener = next((each for each in range(at, last) if self.words[each] in self.lists["openers"]), None)
        if kind == ORGANISATION and word not in self.lists["loose"] and word not in ("公司", "学校", "医院"):
            if opener is not None and (opener < last - 1 or word != generic or is_office):
                return _Span(opener, last + 1, kind)
            if is_office and (word != generic or at < last):
                return _Span(at if name and name.last == at else last - (word == generic), last + 1, kind)
        return None

    def _is_person(self, name: _Span, generic: str) -> bool:
        """Whether a name is someone's who only owns or runs the thing: 川普集团 is a name, but 川普部队 is not."""
        bearers = bearers_of_native(native_form(self._written(name)))[:1]
        return len(generic) == 1 and generic in "部局党报" and all(each.type == PERSON for each in bearers)

    def _is_set_off(self, first: int, last: int) -> bool:
        start, end = self.starts[first], self.ends[last]
        return self.text[start - 1 : start] in tuple(_OPENING) and self.text[end : end + 1] in tuple(_CLOSING)

    def _gloss(self, at: int) -> str:
        return gloss_after(self.text, self.ends[at])

    def _is_something_else(self, span: _Span) -> bool:
        """Whether a name is only the start of that of a prize or a tongue, or is the title of a work."""
        if self._touch(span.last) and self.words[span.last] in self.lists["other heads"]:
            return not self._is_country(span.first) and span.type != PERSON
        start, end = self.starts[span.first], self.ends[span.last - 1]
        is_title = self.text[start - 1 : start] == "《" and self.text[end : end + 1] == "》"
        bearers = bearers_of_native(native_form(self._written(span)))[:1] if is_title else ()
        return is_title and span.type != ORGANISATION and not any(each.type == ORGANISATION for each in bearers)

    def _is_chance(self, form: str, bearer: Name | None, spans: list[_Span]) -> bool:
        """Whether a spelling needs its neighbours to show that it is a name, and they do not."""
        odds = max(max(self.tokens.personal[span.first], self.tokens.local[span.first]) for span in spans)
        if bearer:
            is_plain = (
                len(form) > 2 or bearer.fame >= _COUNTRY * 3 / 4 or (is_by_sound(form) and bearer.type != ORGANISATION)
            )
            return not is_plain and odds < 1.5 + (bearer.type == ORGANISATION)
        if len(form) == 2 and len(spans) >= _OFTEN and not is_by_sound(form):
            return sum(self.tokens.personal[span.first] for span in spans) < 0
        if len(spans) > 1 or self.kinds[spans[0].first] < FOREIGN:
            return False
        # A long text brings few new names, and many chances to see one.
        return bool(odds < (3 if len(self.words) > _LONG_TEXT else 0 if self.kinds[spans[0].first] >= CHINESE else -3))

    def _referent(self, form: str, spans: list[_Span]) -> Referent | None:
        gloss = next(filter(None, (self._gloss(span.last - 1) for span in spans)), "")
        own, first = next(filter(None, (span.type for span in spans)), None), spans[0]
        words = pieces(tuple(gloss.split()), False) if gloss else ()
        glossed = words[-1].type if words else None
        lean = sum(float(self.tokens.personal[span.first] - self.tokens.local[span.first]) for span in spans)
        bearer = _bearer(form, gloss, own, lean)
        is_chinese = self.kinds[first.first] >= CHINESE
        if not (own or gloss or form in self.given) and self._is_chance(form, bearer, spans):
            return None
        if (
            not bearer
            and form not in self.given
            and (glossed == OTHER or (not own and not gloss and lean < 2 * _OFTEN and _is_known_otherwise(form)))
        ):
            return None
        if bearer and not (bearer.is_word and (own or (lean < -2 and bearer.fame < _COUNTRY / 2))):
            kind = _type_of(bearer, form) or PERSON
        else:
            generic = generic_ending(form) if self.kinds[first.first] <= GIVEN and not bearer else ""
            kind = (
                own
                or glossed
                or (generic_words()[generic].type if generic else PERSON if is_chinese or lean > 0 else PLACE)
            )
        occurrences = [
            Occurrence(self.starts[each.first], self.ends[each.last - 1], self._written(each)) for each in spans
        ]
        text = Counter(each.text for each in occurrences).most_common(1)[0][0]
        parts = tuple(self.words[first.first : first.last]) if is_han(self._written(first)) else ()
        return Referent(text, kind, bearer, occurrences, gloss, parts)


def _is_known_otherwise(form: str) -> bool:
    return any(name.fame >= 2 * _KNOWN for name, _ in known_names().by_native(form)[:1])


def _bearer(form: str, gloss: str, own: str | None, lean: float) -> Name | None:
    """The one that the gloss names, or else the likeliest of those that the neighbours allow."""
    bearers = [each for each in bearers_of_native(form) if not own or _type_of(each, form) == own]
    if gloss:
        named = {name.latin for name in bearers_of(gloss)} | {gloss, gloss.rpartition(" ")[2]}
        return next((each for each in bearers if latin_form(each.latin) in map(latin_form, named)), None)
    wanted = PLACE if lean < -2 else PERSON if lean > 3 else None
    fitting = (each for each in bearers if each.type == wanted and each.fame >= bearers[0].fame / 3)
    return next(fitting, bearers[0] if bearers else None)


def _fuller_names(referents: list[Referent]) -> dict[str, list[Referent]]:
    """For each way to shorten a name, those that are shortened so."""
    fuller, by_bearer = defaultdict(list), defaultdict(list)
    for referent in referents:
        by_bearer[referent.bearer and referent.bearer.latin].append(native_form(referent.text))
    for referent in referents:
        form, words = native_form(referent.text), list(map(native_form, name_words(referent.text)))
        shorts = (
            {form.removesuffix(generic_ending(form))}
            if len(referent.parts) == 2 and referent.type == PLACE and len(referent.parts[1]) == 1
            else set()
        )
        if referent.type == PERSON and len(words) > 1:
            shorts |= {words[0], *("".join(words[at:]) for at in range(1, len(words)))}
        if referent.bearer:
            shorts |= {each for each in by_bearer[referent.bearer.latin] if abbreviates(each, form)}
        for short in shorts - {form}:
            fuller[short].append(referent)
    return fuller


def abbreviates(short: str, full: str) -> bool:
    """Whether a spelling is some characters of another, in order, as 印尼 is of 印度尼西亚."""
    rest: Iterator[str] = iter(full)
    return len(short) < len(full) and all(character in rest for character in short)
