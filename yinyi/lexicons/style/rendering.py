"""The renderings of a text's names: a lexicon's, the text's own gloss, the established ones, and then proposals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product
from typing import TYPE_CHECKING, NamedTuple

from yinyi.established.name import REGIONS
from yinyi.lexicons.query.ranking import ESTABLISHED, PROPOSED, Side, Variant
from yinyi.lexicons.query.renderings import Renderings
from yinyi.recognition.composition import Unknown, chinese_layout, english_layout
from yinyi.recognition.known import NEWS, PERSON, PLACE, OneBearer, known_names
from yinyi.recognition.referent import Referent
from yinyi.text.characters import NAME_DOT
from yinyi.text.folding import latin_form, native_form
from yinyi.text.splitting import name_words

if TYPE_CHECKING:
    from yinyi.lexicons.lexicon import Lexicon

MINED = "mined"
_MOST_ALTERNATIVES = 3
_SURE, _KNOWN = 0.35, 20
"""A smaller share of a less known name is for the speller to weigh, as `transliterate` has it."""
_LEAST_SHARE = 0.05
"""Of the best established spelling's share. Rarer ones are mostly mistakes."""


class Alternative(NamedTuple):
    spelling: str
    source: str
    uses: int
    """Documents that use it: the lexicon's, or else those of the press that the established names were built from."""


class Rendering(NamedTuple):
    best: Alternative
    evidence: str
    others: tuple[Alternative, ...]


@dataclass(frozen=True)
class Renderer:
    side: Side
    """The one that the text has."""
    region: str | None
    lexicon: "Lexicon | None"

    def render(self, referents: Sequence[Referent]) -> list[Rendering]:
        renderings = self.renderings([text for each in referents for text in (each.text, each.gloss) if text])
        known = {referent: self._known(referent, renderings) for referent in referents}
        layouts = {referent: self._layout(referent) for referent, found in known.items() if not found}
        proposals = self._proposals(
            {part for layout in layouts.values() for part in layout if isinstance(part, Unknown)}
        )
        return [known[each] or self._proposed(each, layouts[each], proposals) for each in referents]

    def renderings(self, terms: Iterable[str]) -> Renderings:
        """The one ranking of spellings, with the lexicon's entries for some names."""
        renderings = Renderings("zh", self.region or REGIONS[0], table=known_names(), by_script=bool(self.region))
        if self.lexicon is None:
            return renderings
        from yinyi.lexicons.query.attestation import attestations

        with attestations(self.lexicon, "zh") as lexicon:
            entries = lexicon.of_words(terms)
            return replace(renderings, entries=entries, marks=lexicon.personal_marks(chain(*entries.values())))

    def _known(self, referent: Referent, renderings: Renderings) -> Rendering | None:
        own = replace(renderings, table=OneBearer(referent.bearer))
        variants = own.natives(referent.text) if self.side == "latin" else own.latins(referent.text)
        variants = [each for each in variants if not any(entry.is_unwanted for entry in each.entries[:1])]
        share = max((each.offer.share for each in variants if each.offer), default=0)
        is_doubtful = self.side == "latin" and referent.type == PERSON and share < _SURE and not referent.gloss
        if is_doubtful and not any(
            each.entries or (each.offer and each.offer.name.fame >= _KNOWN) for each in variants
        ):
            return None
        least = _LEAST_SHARE * share
        found = {
            self._alternative(each, own.region): self._evidence(each, own.region)
            for each in variants
            if each.entries or (each.offer and each.offer.share >= least)
        }
        # A county or an island is as a rule named as one: 德文 alone is the German language.
        fuller = [
            each
            for each in found
            if each.spelling[-1] in "郡岛島" and each.source == next(iter(found)).source == ESTABLISHED
        ]
        if (
            fuller
            and referent.type == PLACE
            and fuller[0].spelling[:-1] == next(iter(found)).spelling
            and fuller[0].uses >= next(iter(found)).uses / 10
        ):
            found = {fuller[0]: found[fuller[0]]} | found
        if referent.gloss:
            found = self._with_gloss(found, referent.gloss)
        if not found:
            return None
        best, *others = found
        return Rendering(best, found[best], tuple(others[:_MOST_ALTERNATIVES]))

    def _with_gloss(self, found: dict[Alternative, str], gloss: str) -> dict[Alternative, str]:
        """A gloss says who is meant, so it leads. How to spell the name in Chinese is still for a verdict to say."""
        fold = native_form if self.side == "latin" else latin_form
        same = next((each for each in found if fold(each.spelling) == fold(gloss)), Alternative(gloss, MINED, 1))
        verified = {each: found[each] for each in found if each.source == "verified" and self.side == "latin"}
        evidence = "; ".join(filter(None, ["glossed in the text", found.get(same)]))
        return {**verified, same: evidence} | {each: found[each] for each in found if each != same}

    def _alternative(self, variant: Variant, region: str | None) -> Alternative:
        spelling = variant.native(region) if self.side == "latin" else variant.latin
        return Alternative(spelling, variant.source, self._uses(variant, region))

    def _uses(self, variant: Variant, region: str | None) -> int:
        if variant.entries or not variant.offer:
            return sum(entry.use_in(self.region) for entry in variant.entries)
        documents = variant.offer.form.documents
        return documents[REGIONS.index(region)] if region and self.side == "latin" else sum(documents)

    def _evidence(self, variant: Variant, region: str | None) -> str:
        uses, facts = self._uses(variant, region), []
        if variant.entries:
            facts += [f"{variant.entries[0].usage or variant.source} in the lexicon"]
        if variant.is_adopted:
            facts += ["the bearer's own Chinese name"]
        if uses:
            where = f" of the {region} press" if self.side == "latin" else " of the press"
            facts += [f"in {uses:,} document{'s' * (uses > 1)}{'' if variant.entries else where}"]
        if variant.offer and not facts:
            sources = variant.offer.form.sources
            facts += ["usual in the news" if sources == (NEWS,) else f"listed by {', '.join(sources[:3])}"]
        return "; ".join(facts)

    def _layout(self, referent: Referent) -> list[str | Unknown]:
        if self.side == "latin":
            return chinese_layout(referent, self.region or REGIONS[0])
        return english_layout(referent)

    def _proposals(self, parts: set[Unknown]) -> dict[str, list[Alternative]]:
        if not parts:
            return {}
        from yinyi.lexicons.query.transliteration import transliterate

        to, top = "zh" if self.side == "latin" else "latin", _MOST_ALTERNATIVES + 1
        results = transliterate(sorted(part.text for part in parts), to, region=self.region, top=top, db=self.lexicon)
        return {each.input: list(map(Alternative, each.candidates, each.sources, [0] * top)) for each in results}

    def _proposed(
        self, referent: Referent, layout: list[str | Unknown], proposals: dict[str, list[Alternative]]
    ) -> Rendering:
        choices = [
            [part] if isinstance(part, str) else [each.spelling for each in proposals[part.text]] or [part.text]
            for part in layout
        ]
        joint = "" if self.side == "latin" else " "
        spellings = dict.fromkeys(
            joint.join(each) for each, _ in zip(product(*choices), range(_MOST_ALTERNATIVES + 1), strict=False)
        )
        best, *others = (Alternative(spelling, PROPOSED, 0) for spelling in spellings)
        if layout == [referent.text]:
            return Rendering(best, "no rendering is known, so it is kept as it is", ())
        how = "by sound" if layout == [Unknown(referent.text)] else "word by word"
        return Rendering(best, f"not attested: made {how}", tuple(others))


def short_pairs(latin: str, native: str, shorts: Iterable[str], side: Side, type: str) -> tuple[tuple[str, str], ...]:
    """The shorter mentions of a name, each with its part of the rendering: Obama is 歐巴馬 of 巴拉克·歐巴馬."""
    fold, full = (latin_form, latin) if side == "latin" else (native_form, native)
    distinct = {fold(short): short for short in shorts if fold(short) != fold(full)}.values()
    if side == "latin":
        return tuple((short, _native_part(short, latin, native) if type == PERSON else native) for short in distinct)
    return tuple(
        (" ".join(_matching(name_words(short), name_words(native), latin.split())) if type == PERSON else latin, short)
        for short in distinct
    )


def _native_part(short: str, latin: str, native: str) -> str:
    if NAME_DOT in native:
        return NAME_DOT.join(_matching(short.split(), latin.split(), native.split(NAME_DOT)))
    # 岸田文雄 and 魔術強森 have no dot to go by. A Chinese name is not shortened to its one character.
    forms = {form.simplified for name in known_names().by_latin(short) for form in name.forms}
    ends = (part for size in range(len(native) - 1, 1, -1) for part in (native[-size:], native[:size]))
    return next((part for part in ends if native_form(part) in forms), native)


def _matching(short: list[str], full: list[str], rendering: list[str]) -> list[str]:
    """The words of a rendering that stand for a first name, a first and a last one, or the last ones."""
    if short[0].casefold() == full[0].casefold():
        return rendering[:1] + rendering[1:][-1:] * (len(short) > 1)
    return rendering[-max(min(len(short), len(rendering) - len(full) + len(short)), 1) :]
