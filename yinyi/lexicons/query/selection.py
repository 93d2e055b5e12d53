"""The filters on entries. Exports, job files, the review page and bulk verdicts share them."""

import datetime
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Annotated, Self

from sqlalchemy import ColumnElement, FromClause, Text, and_, exists, false, func, or_, select, true

from yinyi.db.identity import storable
from yinyi.db.lexicon.provenance import url_provenance
from yinyi.db.lexicon.verdicts import not_undone
from yinyi.db.schema import documents, entries, mentions, verdicts
from yinyi.lexicons.entry import DOUBTFUL, MINED, STATUSES, TRUSTED, VERIFIED
from yinyi.lexicons.query.options import Option, Options
from yinyi.mining.mention import KINDS, ORIGINS, TYPES, UNMATCHED
from yinyi.text.characters import LATIN_RANGES, is_latin
from yinyi.text.folding import latin_form, native_form
from yinyi.text.scripts import language_code, script_in_tag

NAMES = ("both", "whole", "words")
TERM = "term"

_LATIN_OR_NOT = re.compile(f"[{LATIN_RANGES}]+|[^ {LATIN_RANGES}]+")

Several = tuple[str, ...]
Test = ColumnElement[bool]


@dataclass(frozen=True, slots=True)
class Selection(Options):
    """An entry must pass every filter that is set, and any one value of each."""

    statuses: Annotated[Several, Option(key="status", choices=STATUSES)] = TRUSTED
    language: Annotated[str | None, Option("The language of the native side: zh, ko, ja, ru...", "CODE")] = None
    min_score: Annotated[float | None, Option("Verified entries pass whatever their score.", most=1)] = None
    max_score: Annotated[float | None, Option(most=1)] = None
    min_count: Annotated[int | None, Option("Seen in at least N distinct passages.")] = None
    origins: Annotated[Several, Option(key="origin", choices=(*ORIGINS, UNMATCHED))] = ()
    regions: Annotated[Several, Option("Seen in this region: cn, tw, hk...", "CODE", "region")] = ()
    sites: Annotated[Several, Option("Seen on this host, or in this source.", "SITE", "site")] = ()
    seen_from: Annotated[datetime.date | None, Option("Seen in a document of this day or later.")] = None
    seen_until: Annotated[datetime.date | None, Option("Seen in a document of this day or earlier.")] = None
    names: Annotated[str, Option("Whole names, single words, or both.", choices=NAMES)] = "both"
    run: Annotated[int | None, Option("Added by this run.")] = None
    min_uses: Annotated[int | None, Option("Used in at least N documents, glossed or not.")] = None
    kinds: Annotated[Several, Option("How much of the name is by sound.", key="kind", choices=KINDS)] = ()
    types: Annotated[Several, Option("What it is the name of.", key="type", choices=TYPES)] = ()
    all_names: Annotated[
        bool | None, Option("Add the names that are not wholly by sound. The default for tbx, tmx, omegat and deepl.")
    ] = None
    """If set either way, unverified ordinary words are left out too, unless `types` asks for them."""
    script: Annotated[str | None, Option("The script of a Chinese glossary.", choices=("hans", "hant"))] = None
    search: Annotated[str | None, Option("Holds this text, on either side.", "TEXT")] = None

    def __post_init__(self) -> None:
        Options.__post_init__(self)
        object.__setattr__(self, "regions", tuple(map(str.lower, self.regions)))
        if tag := self.language:
            object.__setattr__(self, "language", language_code(tag))
            if self.language == "zh" and (script := script_in_tag(tag)):
                object.__setattr__(self, "script", self.script or script.lower())

    def defaulting(self, *, all_names: bool) -> Self:
        """These filters, with the names that an export has if they do not say."""
        return replace(self, all_names=all_names) if self.all_names is None else self

    def condition(self, state: FromClause = entries) -> Test:
        """The test on `entries`. Columns that change with time are taken from `state`, which may be `former_states`."""
        # SQLite tests in this order, and most entries pass the status. A test of types costs the most.
        tests = [*self._column_tests(state), state.c.status.in_(self.statuses), *self._name_tests(state)]
        if self.search:
            tests += [column.contains(form, autoescape=True) for column, form in search_terms(self.search)] or [false()]
        for test in self._document_tests():
            # Former documents are not recorded, so an entry that has lost evidence may have passed.
            tests.append(test if state is entries else test | (state.c["count"] > entries.c["count"]))
        return and_(*tests)

    def _column_tests(self, state: FromClause) -> Iterator[Test]:
        if self.language:
            yield entries.c.language == self.language
        if self.min_score is not None:
            yield (state.c.score >= self.min_score) | (state.c.status == VERIFIED)
        if self.max_score is not None:
            yield state.c.score <= self.max_score
        if self.min_count is not None:
            yield state.c["count"] >= self.min_count
        if self.origins:
            yield state.c.origin.in_(self.origins)
        if self.regions:
            listed = " " + state.c.regions + " " + state.c.use_regions + " " + func.coalesce(state.c.for_regions, "")
            yield _lists_any(func.replace(listed, ":", " ", type_=Text), self.regions)
        if self.seen_from:
            yield state.c.last_seen >= self.seen_from.isoformat()
        if self.seen_until:
            yield state.c.first_seen <= self.seen_until.isoformat()
        if self.names != "both":
            yield state.c.whole == true() if self.names == "whole" else ~entries.c.latin.contains(" ")
        if self.run is not None:
            yield entries.c.run_id == self.run

    def _name_tests(self, state: FromClause) -> Iterator[Test]:
        if self.min_uses is not None:
            yield state.c.uses >= self.min_uses
        if self.kinds:
            yield state.c.kind.in_(self.kinds)
        if self.types and set(self.types) != set(TYPES):
            yield or_(*(state.c.types.like(f"%{each}%") for each in self.types))  # No type is a part of another.
        # A person's word goes before the miner's.
        is_exempt = state.c.status.not_in((MINED, DOUBTFUL))
        if self.all_names is False and not self.kinds:
            yield is_exempt | (state.c.by_sound == true())
        if self.all_names is not None and not self.types:
            yield is_exempt | ~state.c.types.startswith(TERM)

    def _document_tests(self) -> Iterator[Test]:
        if self.sites:
            yield seen_on(self.sites)
        if self.seen_from and self.seen_until:
            yield _seen_in(documents.c.date.between(self.seen_from.isoformat(), self.seen_until.isoformat()))


DEFAULT_SELECTION = Selection()


def seen_on(sites: tuple[str, ...]) -> Test:
    return _seen_in(is_on(sites))


def is_on(sites: tuple[str, ...]) -> Test:
    """The test on `documents` for some sites, each a source's name in any case, a host or a URL."""
    hosts = (url_provenance(site if "://" in site else f"https://{site}")[0] for site in sites)
    names = sorted({*sites, *map(str.lower, sites), *filter(None, hosts)})
    # SQLite lowers only ASCII, so a name in another script is also tried as it was typed.
    return func.lower(documents.c.site).in_([func.lower(storable(name)) for name in names])


def _seen_in(wanted: Test) -> Test:
    """The test for entries with a mention in such a document. A corrected pair has those of the pair before it."""
    in_one = (mentions.c.document_id == documents.c.id) & wanted
    own = exists().where(mentions.c.entry_id == entries.c.id, in_one).correlate(entries)
    inherited = exists().where(mentions.c.entry_id == verdicts.c.other_id, in_one).correlate(verdicts)
    is_edit = (verdicts.c.other_id >= 0) & (verdicts.c.aspect == "edit") & not_undone(verdicts.c.step_id)
    return own | entries.c.id.in_(select(verdicts.c.entry_id).where(is_edit, inherited).correlate(None))


def _lists_any(words: ColumnElement[str], wanted: Several) -> Test:
    return or_(*((" " + words + " ").contains(f" {word} ", autoescape=True) for word in wanted))


def side_of(text: str) -> tuple[ColumnElement[str], str]:
    """The column in which to look for what someone typed, and the form to look for."""
    if is_latin(text):
        return entries.c.latin_form, latin_form(text)
    return entries.c.native_form, native_form(storable(text))


def search_terms(text: str) -> list[tuple[ColumnElement[str], str]]:
    """Each column with a form that it must hold, for a search such as 「拜登」 or 拜登 (Biden)."""
    spaced = "".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in text)
    runs = ("".join(run) for _, run in groupby(_LATIN_OR_NOT.findall(spaced), is_latin))
    return [(column, form) for column, form in map(side_of, runs) if form]
