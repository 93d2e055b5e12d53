"""The names of places and bodies that end in a generic word: known ones, and those made of a name and modifiers."""

from functools import cache

from yinyi.recognition.chinese.bearers import KNOWN, bearers_of_native
from yinyi.recognition.chinese.cut import Cut, Span
from yinyi.recognition.chinese.lattice import WORD
from yinyi.recognition.chinese.name_odds import NameOdds
from yinyi.recognition.chinese.words import generic_ending
from yinyi.recognition.known import ORGANISATION, PERSON, PLACE, generic_words, known_names, modifier_words, word_lists
from yinyi.text.characters import is_han
from yinyi.text.folding import native_form

_LONGEST, _MOST_MODIFIERS = 6, 4
"""In words."""
_NO_CHANCE = 5
"""From so many characters on, a known name is not met by chance."""


@cache
def endings() -> frozenset[str]:
    """The characters that such a name may end in."""
    return word_lists("chinese")["endings"] | {word[-1] for word in generic_words() if is_han(word)}


def body_ending_at(cut: Cut, last: int, spans: list[Span]) -> Span | None:
    """The longest one that ends in a token. It may take in the last of the `spans` so far."""
    first = last
    while cut.touches(first) and last - first < _LONGEST:
        first -= 1
    for span in reversed(spans[-_LONGEST:]):
        first = span.last if span.first < first < span.last else first
    known = _known_body(cut, first, last)
    made = _quoted_body(cut, first, last) or _branch(cut, first, last, spans) or _made_body(cut, first, last, spans)
    return made if made and (not known or made.first < known.first) else known


def _known_body(cut: Cut, first: int, last: int) -> Span | None:
    for at in range(first, last) if not _is_a("governments", cut.words[last]) else ():
        word, native = cut.words[at], "".join(cut.words[at : last + 1])
        is_name = cut.kinds[at] != WORD
        may_open = _is_a("directions", word) and cut.kinds[at + 1] != WORD if len(word) == 1 else _is_modifier(word)
        if not (is_name or may_open or (len(word) > 1 and len(native) > _NO_CHANCE)):
            continue
        rest = known_names().by_native(native.removeprefix(word))[:1] if cut.is_country(at) else []
        is_two = any(known_names().is_news_name(name) for name, _ in rest)  # 美国国务院
        bearers = () if is_two else bearers_of_native(native)
        if bearers and (is_name or bearers[0].fame >= KNOWN or len(native) >= _NO_CHANCE):
            return Span(at, last + 1, None)
    return None


def _quoted_body(cut: Cut, first: int, last: int) -> Span | None:
    is_body = cut.words[last][-1] in word_lists("chinese")["quoted endings"] and _is_modifier(cut.words[first])
    return Span(first, last + 1, ORGANISATION) if is_body and first < last and cut.is_enclosed(first, last) else None


def _branch(cut: Cut, first: int, last: int, spans: list[Span]) -> Span | None:
    """A firm's company in a country: 丰田英国公司."""
    if cut.words[last] != "公司" or len(spans) < 2 or not first < spans[-2].last == spans[-1].first == last - 1:
        return None
    owner = cut.bearer(last - 2)
    is_branch = cut.is_country(last - 1) and not cut.is_country(last - 2) and not (owner and owner.type == PERSON)
    return Span(spans[-2].first, last + 1, ORGANISATION) if is_branch else None


def _made_body(cut: Cut, first: int, last: int, spans: list[Span]) -> Span | None:
    word = cut.words[last]
    generic = word if word in generic_words() else generic_ending(word)
    if not generic or (word != generic and (_is_a("no names", word) or not _is_modifier(word.removesuffix(generic)))):
        return None
    kind, name = generic_words()[generic].type, spans[-1] if spans and spans[-1].last > first else None
    start = last  # Of the modifiers.
    while start > (name.last if name else first) and last - start < _MOST_MODIFIERS:
        if not _is_modifier(cut.words[start - 1]):
            break
        start -= 1
    is_whole = start == first or name or cut.gloss(last)
    if is_whole and (first < last or word != generic) and cut.is_enclosed(first, last):
        return Span(first, last + 1, kind)
    name = name if name and name.last == start else None
    if name and (kind == ORGANISATION or (word == generic and start >= last - 1)):
        if cut.is_country(name.first) and name.last == name.first + 1:
            if start == last and word == generic:
                return Span(name.first, last + 1, kind) if _is_part_of_famous(cut, name.first, word) else None
        elif (start < last or not _is_a("loose", word)) and not _only_belongs_to(cut, name, word):
            return Span(name.first, last + 1, kind)
    return _nameless_body(cut, start, last, generic, name) if kind == ORGANISATION else None


def _is_part_of_famous(cut: Cut, name: int, generic: str) -> bool:
    """Whether a generic word makes one name with a famous one, as in 纽约市 and 苏格兰高地, and not in 美国机场."""
    bearer = cut.bearer(name)
    if generic == "公司":
        return bool(bearer and bearer.type == ORGANISATION)
    is_place = generic_words()[generic].type == PLACE and not _is_a("loose", generic)
    return is_place and (len(generic) == 1 or _is_a("landforms", generic))


def _only_belongs_to(cut: Cut, name: Span, generic: str) -> bool:
    """Whether a name is someone's who only owns or runs the thing: 川普集团 is a name, but 川普部队 is not."""
    bearers = bearers_of_native(native_form(cut.written(name)))[:1]
    return generic in ("部", "局", "党", "报") and all(each.type == PERSON for each in bearers)


def _nameless_body(cut: Cut, start: int, last: int, generic: str, country: Span | None) -> Span | None:
    """One of modifiers alone, such as 国家气象局 or 能源部."""
    word = cut.words[last]
    if _is_a("loose", word) or word in ("公司", "学校", "医院"):
        return None
    is_office, modifiers = _is_a("offices", generic) and not _is_a("no names", word), last - start + (word != generic)
    opener = next((at for at in range(start, last) if _is_a("openers", cut.words[at])), None)
    if opener is not None and (is_office or last - opener + (word != generic) > 1):
        return Span(opener, last + 1, ORGANISATION)
    if is_office and modifiers:
        return Span(start if country else last - (word == generic), last + 1, ORGANISATION)
    return Span(start, last + 1, ORGANISATION) if _is_a("institutions", generic) and modifiers > 1 else None


def _is_modifier(word: str) -> bool:
    return word in NameOdds.shipped().modifiers or word in modifier_words()


def _is_a(kind: str, word: str) -> bool:
    return word in word_lists("chinese")[kind]
