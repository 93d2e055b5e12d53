"""`yinyi.lookup`: a name's spellings from either side, in a lexicon and among the established names."""

import math
import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from yinyi.errors import InputError
from yinyi.established.name import REGIONS
from yinyi.established.near import reorderings
from yinyi.established.table import established_names
from yinyi.lexicons.query.ranking import ESTABLISHED, Variant, group_variants
from yinyi.lexicons.query.renderings import Renderings
from yinyi.text.characters import HAN_RUN, is_latin
from yinyi.text.cleaning import mend
from yinyi.text.folding import latin_form
from yinyi.text.scripts import script_in_region

if TYPE_CHECKING:
    from yinyi.lexicons.entry import Entry
    from yinyi.lexicons.lexicon import Lexicon
    from yinyi.lexicons.query.attestation import Attestations

DEFAULT_LEXICON = "yinyi.db"
NEAR = "near"
_LEAST_SHARE = 0.06
"""Of the best established spelling's share. Rarer ones are mostly other people's, or mistakes."""
_MOST_NEAR_NAMES = 3
_LONGEST_TERM = 200


class Found(NamedTuple):
    latin: str
    native: str
    language: str
    source: str
    """The entry's status, or `established`."""
    match: str
    """`term`; the same name in another `scheme`; a `variant` of those; `linked` to one by a reviewer; or `near`."""
    score: float
    """The entry's, or else the established spelling's share of the evidence."""
    uses: int
    """Documents that use the spelling: the lexicon's, or else those of the press that the table was built from."""
    region: str | None
    type: str | None
    adopted: bool
    listed_by: tuple[str, ...]
    """The sources of an established spelling."""
    entry: "Entry | None"


def lookup(
    term: str,
    *,
    region: str | None = None,
    db: "str | Path | Lexicon | None" = None,
    language: str | None = None,
    statuses: Collection[str] = (),
) -> list[Found]:
    """A name's spellings and their variants, the best first. `db` defaults to yinyi.db, if that is there."""
    with Finder(db, region, language, statuses) as finder:
        return finder.find(term)


class Finder(ExitStack):
    """Looks up one name after another."""

    def __init__(
        self, db: "str | Path | Lexicon | None", region: str | None, language: str | None, statuses: Collection[str]
    ) -> None:
        super().__init__()
        if region and not script_in_region(region := region.lower()):
            raise InputError(f"there is no region {region!r}: choose from {', '.join(REGIONS)}")
        self.region, self.language, self.table = region, language or "zh", established_names()
        self.lexicon: Attestations | None = None
        if db is not None or os.path.isfile(DEFAULT_LEXICON):  # noqa: PTH113
            from yinyi.lexicons.query.attestation import attestations  # SQLAlchemy takes most of the time.

            self.lexicon = self.enter_context(attestations(DEFAULT_LEXICON if db is None else db, language, statuses))

    def find(self, term: str, *, near: bool = True) -> list[Found]:
        if not isinstance(term, str):
            raise InputError(f"lookup takes a name as a string, not {type(term).__name__}")
        term = mend(term) if len(term) <= _LONGEST_TERM else ""
        if found := self._exact(term):
            return found
        for names in self._near_names(term, slips=near):
            rows = {(row.latin, row.native): row for name in names[:_MOST_NEAR_NAMES] for row in self._exact(name)}
            if rows:
                return [row._replace(match=NEAR) for row in rows.values()]
        return []

    def _exact(self, term: str) -> list[Found]:
        groups = self.lexicon.matches(term) if self.lexicon else {}
        own, rivals = [*groups.get("term", ()), *groups.get("scheme", ())], groups.get("variant", [])
        if is_latin(term):
            named = self._natives(term, own) if own or self.table.by_latin(term) else []
            variants = group_variants(rivals, self.region)
        else:
            named = self._latins(term, own)
            variants = self._other_spellings(named[0], rivals) if named else []
        linked = group_variants(groups.get("linked", ()), self.region)
        ways = {entry.id: how for how, entries in groups.items() for entry in entries}
        rows: dict[tuple[str, str], Found] = {}
        for how, ranked in {"term": named, "variant": variants, "linked": linked}.items():
            # With no region to choose for, the lexicon comes before the table.
            ordered = ranked if self.region else sorted(ranked, key=_lexicon_first)
            for row in chain.from_iterable(self._rows(variant, how, ways) for variant in ordered):
                rows.setdefault((row.latin, row.native), row)
        # What a reviewer has rejected does not come back as an established spelling.
        rejected = self.lexicon.rejected(rows) if self.lexicon else set()
        return [row for pair, row in rows.items() if row.entry or pair not in rejected]

    def _natives(self, latin: str, own: "Sequence[Entry]") -> list[Variant]:
        words = self.lexicon.of_words([latin]) if self.lexicon and " " in latin else {}
        variants = self._renderings({**words, latin: own}).natives(latin)
        stored = {entry.id: entry for entry in own}
        wanted = (each for each in variants if not any(e.is_unwanted and e.id not in stored for e in each.entries[:1]))
        return _likely(_as_stored(each, stored) for each in wanted)

    def _latins(self, native: str, own: "Sequence[Entry]") -> list[Variant]:
        """One for each bearer, and not one for each of its aliases."""
        variants, bearers = [], set()
        for variant in self._renderings({native: own}).latins(native):
            offer = variant.offer
            if variant.entries or (offer and offer.name not in bearers and offer.form.language == self.language):
                variants.append(variant)
            bearers.add(offer and offer.name)
        return _likely(variants)

    def _other_spellings(self, meant: Variant, rivals: "list[Entry]") -> list[Variant]:
        """Those of the likeliest bearer of a spelling, and then the lexicon's variants of the other bearers."""
        same = [entry for entry in rivals if entry.latin_form == latin_form(meant.latin)]
        offers = (each for each in self._natives(meant.latin, same) if each.entries or _is_rival(each, meant))
        return [*offers, *group_variants([entry for entry in rivals if entry not in same], self.region)]

    def _renderings(self, entries: "dict[str, Sequence[Entry]]") -> Renderings:
        marks = self.lexicon.personal_marks(chain.from_iterable(entries.values())) if self.lexicon else {}
        return Renderings(self.language, self.region, entries, self.table, marks)

    def _near_names(self, term: str, *, slips: bool) -> Iterator[list[str]]:
        """Latin names that the term may mean, in rounds from the surest."""
        yield reorderings(term)
        yield [name.latin for name, _ in self.table.by_native(term)[:1]]
        if slips and latin_form(term) and not HAN_RUN.search(term):
            yield self.table.near(term, self.lexicon.forms_like(term) if self.lexicon else ())

    def _rows(self, variant: Variant, how: str, ways: dict[int, str]) -> Iterator[Found]:
        """With a region, one row in its script. Without, each entry, or the spelling as those who use it write it."""
        offer = variant.offer
        listed_by, kind = (offer.form.sources, offer.name.type) if offer else ((), None)
        for entry in variant.entries[:1] if self.region else variant.entries:
            native = variant.native(self.region) if self.region else entry.native
            source = ESTABLISHED if entry.is_offered else entry.status
            score = offer.share if offer and entry.is_offered else entry.score
            evidence = score, entry.uses, entry.region, entry.type or kind, variant.is_adopted, listed_by
            yield Found(entry.latin, native, entry.language, source, ways.get(entry.id, how), *evidence, entry)
        if offer and not variant.entries:
            form = offer.form
            for native, regions in form.writings(self.region).items():
                uses = sum(form.documents[REGIONS.index(region)] for region in regions)
                score, where = max(map(form.share, regions)), " ".join(regions) if form.language == "zh" else None
                evidence = score, uses, where, kind, variant.is_adopted, listed_by
                yield Found(offer.latin, native, form.language, variant.source, how, *evidence, None)


def _as_stored(variant: Variant, stored: "dict[int, Entry]") -> Variant:
    """A variant with its own figures. Ranking may have set uses aside, or lent a name the evidence of its surname."""
    has_own = any(entry.id in stored for entry in variant.entries)
    kept = (entry for entry in variant.entries if entry.id in stored or entry.authority() or not has_own)
    return Variant(tuple(stored.get(entry.id, entry) for entry in kept), variant.offer)


def _lexicon_first(variant: Variant) -> tuple[float, ...]:
    return Variant(variant.entries).rank(None) if variant.entries else (math.inf,)


def _is_rival(variant: Variant, meant: Variant) -> bool:
    one, other = variant.offer, meant.offer
    return bool(one and other and one.name == other.name and one.form != other.form)


def _likely(variants: Iterable[Variant]) -> list[Variant]:
    found = list(variants)
    best = max((each.offer.share for each in found if each.offer), default=0)
    return [each for each in found if each.entries or (each.offer and each.offer.share >= _LEAST_SHARE * best)]
