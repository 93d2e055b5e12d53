"""The one ranking of spellings, for `lookup`, `transliterate` and the glossary exports.

Verdicts come first: preferred spellings, then verified ones. The rest go by their use in the region, whether the
lexicon or the table of established names has seen it. This module loads no database.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING, Literal, NamedTuple

from yinyi.established.name import ADOPTED, Form, Name
from yinyi.lexicons.regions import leading_region
from yinyi.text.folding import fold_script, latin_form, native_form, to_traditional
from yinyi.text.scripts import HANS, han_script, script_in_region

if TYPE_CHECKING:
    from yinyi.lexicons.entry import Entry

ESTABLISHED, PROPOSED = "established", "proposed"
Side = Literal["latin", "native"]
_LEXICON_WEIGHT = 0.5
"""Of a lexicon's document against one of the table, whose sources were checked against each other."""
_CLEAR_LEAD, _LEAST_LEAD = 2, 1


class Offer(NamedTuple):
    """An established pair, as an answer to one question."""

    latin: str
    name: Name
    form: Form
    share: float
    """The probability that it is the answer."""
    use: float
    """How many documents of a lexicon its evidence is worth."""


@dataclass(frozen=True, slots=True)
class Variant:
    """One way to write a name. Its entries differ only in script, case, accents, dots or hyphens; the best is first."""

    entries: "tuple[Entry, ...]"
    offer: Offer | None = None

    @property
    def count(self) -> int:
        return sum(entry.count for entry in self.entries)

    @property
    def regions(self) -> dict[str, int]:
        counts = (Counter(entry.use_regions or entry.regions) for entry in self.entries)
        return dict(sum(counts, Counter[str]()).most_common())

    @property
    def region(self) -> str | None:
        return leading_region(self.regions)

    @property
    def source(self) -> str:
        return self.entries[0].status if self.entries and not self.entries[0].is_offered else ESTABLISHED

    @property
    def is_adopted(self) -> bool:
        return bool(self.offer and self.offer.form.role == ADOPTED)

    @property
    def latin(self) -> str:
        return self.offer.latin if self.offer and not self.entries else self.entries[0].latin

    def native(self, region: str | None) -> str:
        """As a region writes it: in the lexicon's own characters, or else in the table's, or else converted."""
        script = script_in_region(region or "")
        for entry in self.entries:
            if not script or entry.language != "zh" or han_script(entry.native) in (None, script):
                return entry.native
        if self.offer:
            return self.offer.form.simplified if script == HANS else self.offer.form.traditional
        return (fold_script if script == HANS else to_traditional)(self.entries[0].native)

    def use_in(self, region: str | None) -> int:
        return sum(entry.use_in(region) for entry in self.entries)

    def is_counted_in(self, region: str | None) -> bool:
        return any(entry.use_regions.get(region) if region else entry.uses for entry in self.entries)

    def rank(self, region: str | None, *, by_script: bool = True, by_glosses: bool = False) -> tuple[float, ...]:
        """Sorts the best first."""
        authority = self.entries[0].authority(region, by_script=by_script) if self.entries else 0
        here, listed = self.count if by_glosses else self.use_in(region), self.offer.use if self.offer else 0
        # The table may have been built from the very documents that a lexicon has, so their uses are not added.
        return authority, -max(_LEXICON_WEIGHT * here, listed), -listed, -self.use_in(None)


def group_variants(
    found: "Iterable[Entry]",
    region: str | None = None,
    offers: Iterable[Offer] = (),
    side: Side | None = None,
    *,
    by_script: bool = True,
) -> list[Variant]:
    """Put Traditional with Simplified, and the best variant first. A `side` alone may tell variants apart."""
    if len(found := list(found)) == 1 and not offers:
        return [Variant((found[0],))]

    def key(language: str, latin: str, native: str) -> tuple[str, str, str]:
        return language, latin * (side != "native"), native * (side != "latin")

    twins = defaultdict(list)
    for entry in sorted(found, key=lambda entry: entry.rank(region, by_script=by_script)):
        twins[key(entry.language, entry.latin_form, entry.native_form)].append(entry)
    offered: dict[tuple[str, str, str], Offer] = {}
    for offer in offers:
        pair = key(offer.form.language, latin_form(offer.latin), native_form(offer.form.simplified))
        held = offered.get(pair)
        offered[pair] = held._replace(share=held.share + offer.share, use=held.use + offer.use) if held else offer
    variants = (Variant(tuple(twins.get(pair, ())), offered.get(pair)) for pair in twins | offered)
    # The uses of a spelling do not say which of its Latin names to give: FBI has them all, and so has the full name.
    ranked = sorted(variants, key=lambda each: each.rank(region, by_script=by_script, by_glosses=side == "latin"))
    # Between spellings whose uses it has counted, a lexicon's own texts decide if they are clear, however few.
    places = [place for place, each in enumerate(ranked) if offered and side != "latin" and each.is_counted_in(region)]
    for earlier, later in combinations(places, 2):
        one, other = ranked[earlier], ranked[later]
        is_clear = other.use_in(region) >= _CLEAR_LEAD * one.use_in(region) + _LEAST_LEAD
        if is_clear and one.rank(region, by_script=by_script)[0] == other.rank(region, by_script=by_script)[0]:
            ranked[earlier], ranked[later] = other, one
    return ranked
