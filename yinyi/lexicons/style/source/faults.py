"""The names that a translation leaves out, and those that it gives as someone else."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from yinyi.lexicons.style.drafts import Draft, Span
from yinyi.lexicons.style.flags import ANOTHER_NAME, MISSING, Doubt
from yinyi.lexicons.style.rendering import Renderer, short_pairs
from yinyi.lexicons.style.source.counterparts import Counterparts, is_known
from yinyi.lexicons.style.source.passages import Passage, are_in_step, paired_passages
from yinyi.lexicons.style.source.traces import Traces, is_misglossed, stands_for_its_country
from yinyi.recognition.known import ORGANISATION, PERSON, known_names, peoples
from yinyi.recognition.referent import Referent
from yinyi.text.folding import fold_script

if TYPE_CHECKING:
    from yinyi.lexicons.lexicon import Lexicon

_PRONOUN = re.compile(r"[他她其该此]|[两我本]国|当地|\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er|him|[Ii]ts?|[Tt]hey|there)\b")
_QUOTATION = re.compile('[“”「」"]')
_FAMOUS = 25
_GREAT_POWERS = ("US", "UK", "China", "EU", "Europe", "Russia")


class _Fault(NamedTuple):
    span: Span
    reason: str
    wanted: Referent | None = None
    written: str = ""
    """How the source has the name here."""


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
    traces = Traces(renderer.renderings(each.text for each in (*own, *given)).entries)
    faults = list(_Comparison(*paired_passages(draft, given, own, flagged), traces, draft.side == "native").faults())
    wanted = list(dict.fromkeys(each.wanted for each in faults if each.wanted))
    spellings = {name: each.best.spelling for name, each in zip(wanted, renderer.render(wanted), strict=True)}

    def doubt(span: Span, reason: str, name: Referent | None, written: str) -> Doubt:
        if not name:
            return Doubt(*span, None, "", reason)
        whole = (name.text, spellings[name]) if renderer.side == "latin" else (spellings[name], name.text)
        latin, native = (*short_pairs(*whole, [written], renderer.side, name.type), whole)[0]
        return Doubt(*span, native if draft.side == "native" else latin, name.text, reason)

    return [doubt(*fault) for fault in faults]


class _Comparison:
    """A stranger is a name of the draft that its passage of the source lacks."""

    def __init__(self, source: list[Passage], draft: list[Passage], traces: Traces, is_into_chinese: bool) -> None:
        self.source, self.draft, self.traces = source, draft, traces
        self.english, self.chinese = (source, draft) if is_into_chinese else (draft, source)
        self.counterparts = Counterparts(self.english, self.chinese, traces)
        self._is_anywhere: dict[Referent, bool] = {}

    def faults(self) -> Iterator[_Fault]:
        seen: set[Referent] = set()
        for at, (source, draft) in enumerate(zip(self.source, self.draft, strict=True)):
            texts = self.english[at].text, self.chinese[at].text
            capitals = {name for name in self.english[at].names if stands_for_its_country(name, *texts)}
            own = (each for each in draft.mentions if each[1] not in capitals)
            strangers = [each for each in own if not self._has(self.source, each[1], at)]
            names = [name for name in source.names if name not in capitals]
            absent = [name for name in names if not self._has(self.draft, name, at)]
            fewer = [name for name in names if self._is_rendered_less(name, at)]
            for name in (*absent, *fewer):
                takes_its_place = self._replaces if name in absent else self._replaces_one_mention
                written = source.names[name].text
                if other := next((each for each in strangers if takes_its_place(each[1], name, at)), None):
                    strangers.remove(other)
                    yield _Fault(other[0][:2], ANOTHER_NAME, name, written)
                elif name in absent and self._is_missing(name, at, [each for _, each in strangers], name not in seen):
                    yield _Fault((draft.span[0],) * 2, MISSING, name, written)
            seen.update(source.names)
            yield from (_Fault(each[:2], ANOTHER_NAME) for each, name in strangers if self._is_added(name))

    def _has(self, passages: list[Passage], name: Referent, at: int, reach: int = 0) -> bool:
        """Whether a passage of one text, or one within reach of it, renders a name of the other text."""
        near, counterparts = passages[max(at - reach, 0) : at + reach + 1], self.counterparts.of[name]
        if any(other in counterparts for passage in near for _, other in passage.mentions):
            return True
        text = "\n".join(passage.text for passage in near)
        for other in (other for passage in near for _, other in passage.mentions if is_misglossed(other)):
            text = text.replace(other.gloss, "")
        return self.traces.are_in(text, name) or any(each in text for each in self.counterparts.heard[name])

    def _is_in(self, passages: list[Passage], name: Referent) -> bool:
        """Whether the whole of the other text has a name."""
        if name not in self._is_anywhere:
            self._is_anywhere[name] = self._has(passages, name, 0, len(passages))
        return self._is_anywhere[name]

    def _is_rendered_less(self, name: Referent, at: int) -> bool:
        given = sum(each is name for _, each in self.source[at].mentions)
        return 0 < sum(each in self.counterparts.of[name] for _, each in self.draft[at].mentions) < given

    def _is_sure(self, name: Referent) -> bool:
        """Whether a name is surely one, and its rendering would be recognised."""
        return is_known(name) or bool(self.counterparts.of[name]) or (name.is_plain and name.type != ORGANISATION)

    def _is_out_of_step(self, at: int) -> bool:
        """Whether a passage and its translation differ so in length that a part has moved to the next."""
        return not are_in_step(*(end - start for start, end in (self.english[at].span, self.chinese[at].span)))

    def _has_moved(self, name: Referent, at: int) -> bool:
        """Whether a neighbouring passage of the draft has a name that its own source lacks."""
        near = (each for each in (at - 1, at + 1) if 0 <= each < len(self.draft))
        return any(self._has(self.draft, name, each) and name not in self.source[each].names for each in near)

    def _replaces(self, stranger: Referent, name: Referent, at: int) -> bool:
        """Whether a stranger stands for a name that the draft lacks here, and is surely no way to render it."""
        is_either = not all(each.bearer and not each.bearer.is_word for each in (name, stranger))
        is_alike = name.type == stranger.type or (is_either and ORGANISATION not in (name.type, stranger.type))
        if not is_alike or not self._is_sure(name):
            return False
        if self._is_in(self.source, stranger):
            # A translator repeats the story's country, or moves a name to the next sentence.
            is_moved = self._has(self.source, stranger, at, 1) and self._is_out_of_step(at)
            is_swap = is_known(name) or bool(self.counterparts.of[name])
            return is_swap and name.type == stranger.type and not is_moved and not self._is_implied(stranger, name, at)
        if stranger.type == ORGANISATION and not (stranger.bearer and stranger.bearer.fame >= _FAMOUS):
            return False
        if is_known(stranger):
            return not self._is_implied(stranger, name, at)
        return name.type == stranger.type == PERSON and stranger.is_plain and bool(self.counterparts.of[name])

    def _is_implied(self, stranger: Referent, name: Referent, at: int) -> bool:
        """Whether a stranger is one that translators add, beside a name that may be there in other words."""
        if _is_usual(stranger):
            return not (name.bearer and name.bearer.latin in peoples().values())
        return self.traces.are_faintly_in(self.draft[at].text.replace(fold_script(stranger.text), ""), name)

    def _replaces_one_mention(self, stranger: Referent, name: Referent, at: int) -> bool:
        is_odd = is_known(stranger) and not _is_usual(stranger) and not self._is_in(self.source, stranger)
        return stranger.type == name.type and is_odd

    def _is_added(self, stranger: Referent) -> bool:
        """Whether the whole source lacks a famous person or place. A translator may well add the great powers."""
        bearer = stranger.bearer
        is_famous = bool(bearer and bearer.fame >= _FAMOUS * (2 if bearer.is_word else 1)) or is_misglossed(stranger)
        is_odd = is_famous and stranger.type != ORGANISATION and not _is_usual(stranger)
        is_odd &= not (bearer and known_names().is_news_name(bearer))
        return is_odd and not self._is_in(self.source, stranger)

    def _is_missing(self, name: Referent, at: int, strangers: list[Referent], is_new: bool) -> bool:
        """A name that has come before may give way to a pronoun, and one that is not known may be translated."""
        text = self.draft[at].text
        unexplained = (each for each in strangers if not self.counterparts.of[each] and not is_known(each))
        is_open = not is_known(name) and name.type != PERSON and any(each.type == name.type for each in unexplained)
        if not self._is_sure(name) or is_open or self.traces.are_faintly_in(text, name):
            return False
        if not self._is_in(self.draft, name):
            return True
        if self._has(self.draft, name, at, 1) and (not is_new or self._has_moved(name, at)):
            is_excused = _PRONOUN.search(text) or _QUOTATION.search(text) or self._is_out_of_step(at)
            return name.type == PERSON and not is_excused
        return is_new or not _PRONOUN.search(text)


def _is_usual(name: Referent) -> bool:
    return bool(name.bearer and name.bearer.latin in _GREAT_POWERS)
