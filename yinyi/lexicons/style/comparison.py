"""A translation beside its source: the names that it leaves out, and those that it gives as someone else."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import TYPE_CHECKING

from yinyi.lexicons.style.drafts import Draft, Span
from yinyi.lexicons.style.flags import ANOTHER_NAME, MISSING, Doubt
from yinyi.lexicons.style.rendering import Renderer, short_pairs
from yinyi.recognition.chinese import generic_ending
from yinyi.recognition.english_runs import is_a, is_ordinary
from yinyi.recognition.known import ORGANISATION, PERSON, PLACE, generic_words, known_names, word_lists
from yinyi.recognition.referent import Occurrence, Referent
from yinyi.text.characters import HAN_RUN
from yinyi.text.folding import fold_script, latin_form
from yinyi.text.scripts import HAN
from yinyi.text.splitting import name_words

if TYPE_CHECKING:
    from yinyi.lexicons.lexicon import Lexicon

_LINE = re.compile(r"[^\n]*[^\W\d][^\n]*")
_PRONOUN = re.compile(r"[他她其该此]|[两我本]国|当地|\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er|him|[Ii]ts?|[Tt]hey|there)\b")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+")
_NAME_WORD = re.compile(r"\b[A-Z][\w.]*")
_SLACK = 10
_SOUNDS_ALIKE = 0.3
_SURELY_A_NAME = 7
"""The letters that an unknown name needs for its absence to be flagged. Shorter ones are often nicknames."""
_KNOWN, _COUNTRY, _GREAT = 15, 55, 88

Mention = tuple[Occurrence, Referent]


def misrendered(
    draft: Draft,
    own: Sequence[Referent],
    given: Sequence[Referent],
    region: str | None,
    lexicon: "Lexicon | None",
    flagged: Sequence[Doubt],
) -> list[Doubt]:
    """`own` has the names of the draft, and `given` those of its source. What is `flagged` is read as corrected."""
    renderer = Renderer("latin" if draft.side == "native" else "native", region, lexicon)
    comparison = _Comparison(draft, own, given, renderer, flagged)
    found = list(comparison.faults())
    wanted = list(dict.fromkeys(referent for (_, referent), _, _ in found))
    renderings = dict(zip(wanted, renderer.render(wanted), strict=True))
    doubts = []
    for (occurrence, referent), span, reason in found:
        spelling = renderings[referent].best.spelling
        whole = (referent.text, spelling) if renderer.side == "latin" else (spelling, referent.text)
        latin, native = (*short_pairs(*whole, [occurrence.text], renderer.side, referent.type), whole)[0]
        doubts.append(Doubt(*span, native if draft.side == "native" else latin, referent.text, reason))
    return doubts + [Doubt(start, end, None, "", ANOTHER_NAME) for (start, end, _), _ in comparison.added]


class _Comparison:
    def __init__(
        self,
        draft: Draft,
        own: Sequence[Referent],
        given: Sequence[Referent],
        renderer: Renderer,
        flagged: Sequence[Doubt],
    ) -> None:
        self.pairs, self.is_into_chinese = _passages(draft), draft.side == "native"
        self.texts = fold_script(draft.source), fold_script(draft.own)
        self.mentions = [_by_passage(each, [pair[at] for pair in self.pairs]) for at, each in enumerate((given, own))]
        self.entries = renderer.renderings(each.text for each in (*own, *given)).entries
        self.flagged = sorted((each.start, fold_script(each.preferred or "")) for each in flagged)
        self.spellings = cache(self._spellings)
        self.added: list[Mention] = []
        """The names that `faults` finds in the draft alone, in the place of no other."""
        self.links: defaultdict[Referent, set[Referent]] = defaultdict(set)
        """For each name of either text, those of the other that it renders or is rendered by."""
        self._link_by_sound()

    def faults(self) -> Iterator[tuple[Mention, Span, str]]:
        seen: set[Referent] = set()
        for at, (_, (start, _)) in enumerate(self.pairs):
            given = {each[1]: each for each in reversed(self.mentions[0][at])}
            absent = {name for name in given if not self._has(1, name, at, 0)}
            strangers = [each for each in self.mentions[1][at] if not self._has(0, each[1], at, 0)]
            for name in sorted(given, key=lambda each: (each not in absent, given[each][0])):
                # A name that is there, but less often, gives way only to one that the whole source lacks.
                if name in absent:
                    others = [each for each in strangers if self._is_another(name, each[1], at)]
                else:
                    is_short = sum(each is name for _, each in self.mentions[0][at]) > sum(
                        each in self.links[name] for _, each in self.mentions[1][at]
                    )
                    others = [
                        each
                        for each in strangers
                        if is_short
                        and each[1].type == name.type
                        and _is_known(each[1])
                        and not self._has(0, each[1], at, len(self.pairs))
                    ]
                if others:
                    strangers.remove(others[0])
                    yield given[name], others[0][0][:2], ANOTHER_NAME
                elif name in absent and self._is_missing(name, at, strangers, is_new=name not in seen):
                    yield given[name], (start, start), MISSING
            seen.update(given)
            self.added += (each for each in strangers if self._is_added(each[1], at))

    def _is_added(self, stranger: Referent, at: int) -> bool:
        """Whether the whole source lacks a known person or place. A translator may well add the great powers."""
        is_plain = _is_known(stranger) and stranger.type != ORGANISATION and not self.links[stranger]
        is_usual = stranger.bearer and (known_names().is_news_name(stranger.bearer) or stranger.bearer.fame >= _GREAT)
        is_sure = stranger.bearer and not (stranger.bearer.is_word and stranger.bearer.fame < _COUNTRY)
        return (
            is_plain
            and bool(is_sure)
            and not is_usual
            and len(stranger.text) > 1
            and not self._has(0, stranger, at, len(self.pairs))
        )

    def _is_another(self, name: Referent, stranger: Referent, at: int) -> bool:
        """Whether a name that the source lacks here is surely not a way to render one that the draft lacks."""
        is_either = not all(each.bearer and not each.bearer.is_word for each in (name, stranger))
        if name.type != stranger.type and not (is_either and ORGANISATION not in (name.type, stranger.type)):
            return False
        if self._has(1, name, at, 1) and self._has(0, stranger, at, 1) and self._is_out_of_step(at):
            return False
        if name.type == ORGANISATION:
            return _is_known(name) and _is_known(stranger) and not self._has(0, stranger, at, 1)
        is_translated = (
            name.type == PLACE
            and not _is_known(name)
            and generic_ending(fold_script(stranger.text)) not in ("", "市", "州")
        )
        is_someone = (
            _is_known(stranger) or bool(self.links[stranger]) or (bool(self.links[name]) and name.type == PERSON)
        )
        is_described = (
            name.type == PLACE and not _is_known(name) and " " in name.text and any(map(is_ordinary, name.text.split()))
        )
        return is_someone and not is_translated and not is_described

    def _is_out_of_step(self, at: int) -> bool:
        """Whether a passage and its translation differ so in length that a part has moved to the next."""
        sizes = [end - start for start, end in self.pairs[at]]
        latin, native = sizes if self.is_into_chinese else sizes[::-1]
        return not _are_in_step(latin, native)

    def _is_missing(self, name: Referent, at: int, strangers: list[Mention], *, is_new: bool) -> bool:
        """A name that has come before may give way to a pronoun, and an unknown one may be translated."""
        words = name.text.split()
        is_spelt = not any(map(is_ordinary, words[-1:])) and len(name.text) >= _SURELY_A_NAME and name.text.istitle()
        is_plain = (
            _is_known(name)
            or bool(self.links[name])
            or is_spelt
            or (name.type == PERSON and (len(words) > 1 or not name.text.isascii()))
        )
        is_open = not _is_known(name) and any(each.type == name.type and not self.links[each] for _, each in strangers)
        if not is_plain or is_open or (name.type == ORGANISATION and not _is_known(name)):
            return False
        if self._has(1, name, at, 1) and (not is_new or self._is_out_of_step(at)):
            return not _PRONOUN.search(self._passage(1, at, 0)) and not self._is_out_of_step(at) and name.type == PERSON
        return is_new or not _PRONOUN.search(self._passage(1, at, 0))

    def _passage(self, side: int, at: int, reach: int) -> str:
        near = self.pairs[max(at - reach, 0) : at + reach + 1]
        first, last = (bisect_right(self.flagged, (edge,)) for edge in (near[0][1][0], near[-1][1][1]))
        meant = [spelling for _, spelling in self.flagged[first:last]] * side
        return "\n".join([*(self.texts[side][slice(*pair[side])] for pair in near), *meant])

    def _has(self, side: int, name: Referent, at: int, reach: int) -> bool:
        """Whether a passage of one text, or one within reach of it, renders a name of the other text."""
        near = (each for found in self.mentions[side][max(at - reach, 0) : at + reach + 1] for _, each in found)
        if not self.links[name].isdisjoint(near):
            return True
        passage = self._passage(side, at, reach)
        if (side == 1) == self.is_into_chinese:
            return any(spelling in passage for spelling in self.spellings(name))
        peoples = (word for word in _CAPITALISED.findall(passage) if is_a("peoples", word))
        letters, form = latin_form(passage), fold_script(name.text)
        words = {latin_form(word) for word in _NAME_WORD.findall(passage)}
        return any(each in (letters if len(each) > 4 else words) for each in self.spellings(name)) or any(
            form[:2] in _countries(each) for each in peoples
        )

    def _spellings(self, name: Referent) -> set[str]:
        """All the ways in which the other language is known to write a name, or enough of it to know it by."""
        terms = {name.text, name.text.removesuffix("s"), *(each.text for each in name.occurrences)}
        terms |= (
            set(name_words(name.text)[-1:])
            if name.type == PERSON
            else {
                each
                for each in (*name.text.split(), *name.parts[:1])
                if each not in generic_words() and not is_ordinary(each) and name.type != ORGANISATION
            }
        )
        entries = [each for term in terms for each in self.entries.get(term, ()) if each.status != "rejected"]
        if HAN_RUN.search(name.text):
            latins = [
                each
                for term in terms
                for bearer, _ in known_names().by_native(term)[:5]
                for each in (bearer.latin.removeprefix("The "), *bearer.aliases)
            ]
            latins += [name.gloss, *(each.latin for each in entries)]
            return {
                form
                for each in latins
                for word in (each, each.rpartition(" ")[2] * (name.type == PERSON))
                if len(form := latin_form(word)) > 1
            }
        bearers = [bearer for term in terms for bearer in known_names().by_latin(term)[:5]]
        natives = [form.simplified for bearer in bearers for form in bearer.forms] + [
            fold_script(each.native) for each in entries
        ]
        words = {
            word.rstrip("州市省郡县岛") if len(word) > 2 else word
            for each in natives
            for word in HAN_RUN.findall(each)[-1:]
        }
        natives = [
            each.partition("=")[2] for each in word_lists("chinese")["capitals"] if each.startswith(f"{name.text}=")
        ]
        words.update(natives)
        # 美方 and 中美 name a country by one character.
        is_country = name.bearer and name.type == PLACE and name.bearer.fame >= _COUNTRY
        initials = {f"{word[0]}{after}" for word in words for after in "方军中美俄英日欧"} if is_country else set()
        return {word for word in words if len(word) > 1} | terms | initials | {each[::-1] for each in initials}

    def _link_by_sound(self) -> None:
        """Link the names that stand in the same passages and are known to be a pair, or sound like one."""
        from yinyi.mining.api import score

        together = {
            (one, other)
            for given, own in zip(*self.mentions, strict=True)
            for (_, one), (_, other) in product(given, own)
        }
        asked = defaultdict(list)
        for pair in together:
            english, chinese = pair if self.is_into_chinese else pair[::-1]
            natives = [*HAN_RUN.findall(fold_script(chinese.text)), *chinese.parts[:1]]
            is_glossed = chinese.gloss and latin_form(english.text) in latin_form(chinese.gloss)
            if is_glossed or not self.spellings(english).isdisjoint(each.rstrip("州市省郡县岛") for each in natives):
                self._link(*pair)
            elif not (_is_known(english) and _is_known(chinese)):
                latins = [english.text, *(word for word in name_words(english.text) if word not in generic_words())]
                for words in product(latins, {chinese.text, *natives}):
                    asked[words].append(pair)
        if asked:
            latins, natives = map(list, zip(*asked, strict=True))
            for pairs, chance in zip(asked.values(), score(latins, natives, language="zh", jobs=1), strict=True):
                for pair in pairs if chance >= _SOUNDS_ALIKE else ():
                    self._link(*pair)

    def _link(self, one: Referent, other: Referent) -> None:
        self.links[one].add(other)
        self.links[other].add(one)


def _is_known(name: Referent) -> bool:
    return bool(name.bearer and name.bearer.fame >= _KNOWN)


@cache
def _countries(people: str) -> set[str]:
    """How the Chinese for a people starts: German gives 德国."""
    from yinyi.mining.translations import content_words, load_translations

    listed = [form.simplified for name in known_names().by_latin(people) for form in name.forms]
    translations = load_translations().of(next(iter(content_words(people)), ""))
    return {each[:2] for each in (*listed, *translations)} | {each + "国" for each in translations if len(each) == 1}


def _by_passage(referents: Sequence[Referent], spans: list[Span]) -> list[list[Mention]]:
    order = sorted(range(len(spans)), key=spans.__getitem__)
    starts, found = [spans[at][0] for at in order], [list[Mention]() for _ in spans]
    for mention in sorted(((each, one) for one in referents for each in one.occurrences), key=lambda each: each[0]):
        place = bisect_right(starts, mention[0].start) - 1
        if place >= 0 and mention[0].start < spans[order[place]][1]:
            found[order[place]].append(mention)
    return found


def _passages(draft: Draft) -> list[tuple[Span, Span]]:
    """The passages of the source, each with its translation: line for line if there are as many, or else aligned."""
    if len(draft.pairs) > 1:
        return list(draft.pairs)
    source, own = ([line.span() for line in _LINE.finditer(text)] for text in (draft.source, draft.own))
    order = 1 if draft.side == "native" else -1
    sizes = ([end - start for start, end in spans] for spans in (source, own)[::order])
    if len(source) == len(own) and (len(own) < 3 or 2 * sum(map(_are_in_step, *sizes)) >= len(own)):
        return list(zip(source, own, strict=True))
    if draft.side == "native":
        return list(_aligned(draft.source, draft.own))
    return [(native, latin) for latin, native in _aligned(draft.own, draft.source)]


def _are_in_step(latin: int, native: int) -> bool:
    """Whether an English passage and a Chinese one are of lengths that translate each other."""
    return 1.8 * native - _SLACK < latin < 4.5 * native + _SLACK


def _aligned(english: str, chinese: str) -> Iterator[tuple[Span, Span]]:
    from yinyi.mining.bilingual.sentences import align_sentences, split_sentences
    from yinyi.mining.miner import load_miner

    latins, natives = split_sentences(english), split_sentences(chinese)
    first, second = list(_spans(english, latins)), list(_spans(chinese, natives))
    for bead in align_sentences(latins, natives, HAN, "zh", load_miner()):
        if bead.first < bead.last and bead.start < bead.end:
            yield (first[bead.first][0], first[bead.last - 1][1]), (second[bead.start][0], second[bead.end - 1][1])


def _spans(text: str, sentences: list[str]) -> Iterator[Span]:
    end = 0
    for sentence in sentences:
        start = text.index(sentence, end)
        yield start, (end := start + len(sentence))
