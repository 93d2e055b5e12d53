"""Joining the tokens of a Chinese text into names. A name is read from its left, and a body from its generic word."""

import re

from yinyi.recognition.chinese.bearers import FAMOUS, bearers_of_native
from yinyi.recognition.chinese.bodies import body_ending_at, endings
from yinyi.recognition.chinese.cut import OFTEN, Cut, Span
from yinyi.recognition.chinese.lattice import FOREIGN, LISTED, WORD
from yinyi.recognition.chinese.words import generic_ending, is_by_sound, is_word
from yinyi.recognition.known import ORGANISATION, PERSON, PLACE, generic_words, known_names, modifier_words, word_lists
from yinyi.text.characters import HYPHENS, NAME_DOTS
from yinyi.text.folding import native_form

_DOT = re.compile(rf" ?[{NAME_DOTS}.] ?(?:[A-Z][{NAME_DOTS}. ]{{1,2}}){{0,3}}")


def name_spans(cut: Cut) -> list[Span]:
    spans: list[Span] = []
    last_characters, done = endings(), 0
    for at, (word, kind) in enumerate(zip(cut.words, cut.kinds, strict=True)):
        may_end = word[-1] in last_characters
        if at < done or (kind == WORD and not may_end and not _is_dotted(cut, at)):
            continue
        if found := (may_end and body_ending_at(cut, at, spans)) or _name_from(cut, at):
            while spans and spans[-1].last > found.first:
                spans.pop()
            spans.append(found)
            done = found.last
    return [span for span in spans if not _is_something_else(cut, span)]


def _is_dotted(cut: Cut, at: int) -> bool:
    """Whether a name dot follows a token."""
    end = cut.ends[at]
    return cut.text[end : end + 1] in NAME_DOTS and bool(_DOT.fullmatch(cut.before(at + 1)))


def _name_from(cut: Cut, first: int) -> Span | None:
    """The name that starts at a token, with the words that dots and hyphens join to it."""
    last, is_personal = first + 1, False
    while last < len(cut.words):
        between, names = cut.before(last), (cut.kinds[last - 1] != WORD) + (cut.kinds[last] != WORD)
        if _DOT.fullmatch(between) and names >= (2 if between.strip() == "." else 1):
            is_personal = True
        elif not (names == 2 and _is_hyphenated(cut, first, last) if between else _runs_on(cut, first, last)):
            break
        last += 1
    if last > first + 1:
        return Span(first, last, PERSON if is_personal else None)
    return Span(first, last, None) if len(cut.words[first]) > 1 and _is_name(cut, first) else None


def _is_name(cut: Cut, at: int) -> bool:
    word, kind, lists = cut.words[at], cut.kinds[at], word_lists("chinese")
    if kind == WORD or word in lists["no names"] or word in generic_words() or word.endswith("政府"):
        return False
    if kind != LISTED or bearers_of_native(word):
        return kind != LISTED or word not in modifier_words()
    if known_names().by_native(word):
        return False
    # The vocabulary marks many ordinary words as names, so one that the table lacks must look like one.
    stem = word.removesuffix(generic := generic_ending(word))
    if len(word) == 3 and cut.personal[at] > 2 and not is_word(word[1:]):
        return True
    if len(stem) > 1 and is_by_sound(stem):
        return bool(generic) or cut.odds(at) > 1
    is_named = len(stem) > 1 and (not is_word(stem) or bool(bearers_of_native(stem)))
    return is_named and bool(generic) and generic not in lists["loose"]


def _is_hyphenated(cut: Cut, first: int, at: int) -> bool:
    """Whether a hyphen joins the words of a name, and not two famous places."""
    are_places = all(each and each.type == PLACE and each.fame >= FAMOUS for each in map(cut.bearer, (first, at)))
    return cut.before(at) in tuple(HYPHENS) and not are_places


def _runs_on(cut: Cut, first: int, at: int) -> bool:
    """Whether a name runs on into the next with no dot, as 老虎伍兹 does, and 德国柏林 does not."""
    words = cut.words[at - 1], cut.words[at]
    if cut.kinds[at] == WORD or (cut.is_country(first) and words[1] in known_names().news_natives):
        return False
    if bearers_of_native("".join(cut.words[first : at + 1])):
        return True
    if max(map(cut.counts.__getitem__, words)) >= 3 * OFTEN:
        return False
    before, after = (bearers_of_native(each) for each in words)
    is_place = (
        before and before[0].type == PLACE and (before[0].fame >= FAMOUS or cut.local[first] > cut.personal[first])
    )
    if any(each.is_word for each in before) and not is_place and all(map(is_by_sound, words)):
        # Taiwan writes 史蒂芬索德柏.
        return not after or any(each.type == PERSON and each.fame >= after[0].fame / 2 for each in after)
    return cut.kinds[at - 1] == cut.kinds[at] == FOREIGN and not before


def _is_something_else(cut: Cut, span: Span) -> bool:
    """Whether a name is that of a prize or a tongue or the start of one, or is the title of a work."""
    heads = word_lists("chinese")["other heads"]
    if cut.touches(span.last) and cut.words[span.last] in heads:
        return not cut.is_country(span.first) and span.type != PERSON
    if cut.words[span.last - 1].endswith("奖"):
        return True
    if not cut.is_enclosed(span.first, span.last - 1, "《", "》") or span.type == ORGANISATION:
        return False
    return not any(each.type == ORGANISATION for each in bearers_of_native(native_form(cut.written(span)))[:1])
