"""`yinyi.transliterate`: spellings for names, from a lexicon and the established names, and then from the models."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from yinyi.errors import InputError
from yinyi.established.name import REGIONS
from yinyi.established.table import EstablishedNames, established_names
from yinyi.generation.pool import Ranking, Revision
from yinyi.generation.speller_file import load_speller
from yinyi.generation.to_chinese import to_chinese
from yinyi.generation.to_latin import romanised, to_latin
from yinyi.lexicons.query.ranking import ESTABLISHED, PROPOSED
from yinyi.lexicons.query.renderings import Renderings
from yinyi.text.characters import HAN_RUN, is_latin
from yinyi.text.cleaning import mend
from yinyi.text.folding import latin_form, native_form

if TYPE_CHECKING:
    from yinyi.lexicons.lexicon import Lexicon

TARGETS = ("zh", "latin", "ko")
MAX_TOP = 100
MAX_NAME_LENGTH = 200
_SURE, _SURE_IF_KNOWN, _KNOWN = 0.35, 0.05, 20
"""An established spelling with a smaller share competes with the proposals. Those of known names need less."""


class Transliteration(NamedTuple):
    input: str
    candidates: list[str]
    """Best first. None if the input is not a name in the script expected."""
    scores: list[float]
    sources: list[str]
    """For each candidate: `verified` or `mined` if the lexicon has it, else `established` or `proposed`."""
    adopted: list[str]
    """The candidates that are Chinese names which the bearer has taken, as 賀錦麗 is Kamala Harris's."""


class _Candidate(NamedTuple):
    text: str
    score: float
    source: str
    is_adopted: bool = False


def transliterate(
    names: str | Iterable[str],
    to: str = "zh",
    *,
    region: str | None = None,
    top: int = 5,
    fast: bool = False,
    scheme: str | None = None,
    db: "str | Path | Lexicon | None" = None,
    model: str | Path | None = None,
) -> list[Transliteration]:
    """Ranked spellings in Chinese (`zh`), Latin letters (`latin`) or Hangul (`ko`): one result for each name."""
    _check(to, region, top, scheme, model)
    inputs = [names] if isinstance(names, str) else list(names)
    if not all(isinstance(name, str) for name in inputs):
        raise InputError("names must be strings")
    cleaned = [mend(name) if len(name) <= MAX_NAME_LENGTH else "" for name in inputs]
    # A model of one's own, like a scheme, is a wish for its spellings.
    table = EstablishedNames([]) if model or scheme else established_names()
    judge = _Judge(_renderings(cleaned, to, region, db, table, model), to)
    # Spare candidates take the place of any that are known or rejected.
    rankings = _propose(cleaned, to, region, top if db is None else 2 * top, fast, scheme, model, judge.revise_word)
    results = []
    for name, key, ranking in zip(inputs, cleaned, rankings, strict=True):
        best = judge.candidates(key, ranking)[:top]
        texts, scores, sources = ([each[column] for each in best] for column in range(3))
        results.append(Transliteration(name, texts, scores, sources, [each.text for each in best if each.is_adopted]))
    return results


def _renderings(
    names: Sequence[str],
    to: str,
    region: str | None,
    db: "str | Path | Lexicon | None",
    table: EstablishedNames,
    model: str | Path | None,
) -> Renderings:
    language = "ko" if to == "ko" else "zh"
    readers = region or (REGIONS[0] if to == "zh" and not model else None)
    renderings = partial(Renderings, language, readers, table=table, by_script=bool(region))
    if db is None:
        return renderings()
    from yinyi.lexicons.query.attestation import attestations

    with attestations(db, language) as lexicon:
        entries = lexicon.of_words(names)
        return renderings(entries, marks=lexicon.personal_marks(chain.from_iterable(entries.values())))


@dataclass(frozen=True, slots=True)
class _Judge:
    """Puts what is known of a name before what the models propose."""

    known: Renderings
    to: str

    def revise_word(self, word: str, proposed: Ranking) -> Ranking:
        return [(each.text, each.score) for each in self.candidates(word, proposed, as_word=True)]

    def candidates(self, name: str, proposed: Ranking, *, as_word: bool = False) -> list[_Candidate]:
        """A verified spelling scores 1 and a mined one its entry's score. No score exceeds one above it."""
        if self.to == "latin":
            variants, fold = self.known.latins(name, as_word=as_word) if HAN_RUN.search(name) else [], latin_form
        else:
            variants, fold = self.known.natives(name, as_word=as_word) if is_latin(name) else [], native_form
        if self.to == "ko" and " " in name and not as_word:
            proposed = self._with_known_words(name, proposed)
        if not variants:
            return [_Candidate(text, p, PROPOSED) for text, p in proposed]

        left = max(1 - sum(each.offer.share for each in variants if each.offer), 0.01)
        chances = {fold(text): left * p for text, p in reversed(proposed)}
        sure, unsure = list[_Candidate](), list[_Candidate]()
        for variant in variants:
            text = variant.latin if self.to == "latin" else variant.native(self.known.region)
            chance, offer = chances.pop(fold(text), 0.0), variant.offer
            if variant.entries and not variant.entries[0].is_unwanted:
                score = (
                    1.0 if variant.source == "verified" else variant.entries[0].score or (offer.share if offer else 0)
                )
                sure.append(_Candidate(text, score, variant.source, variant.is_adopted))
            elif offer and not variant.entries:
                is_sure = offer.share >= (_SURE_IF_KNOWN if offer.name.fame >= _KNOWN else _SURE)
                candidate = _Candidate(text, min(offer.share + chance, 1), ESTABLISHED, variant.is_adopted)
                (sure if is_sure else unsure).append(candidate)
        for text, _ in proposed:
            if fold(text) in chances:
                unsure.append(_Candidate(text, chances.pop(fold(text)), PROPOSED))
        ranked = [*sure, *sorted(unsure, key=lambda each: -each.score)]
        ceilings = accumulate((each.score for each in ranked), min)
        return [each._replace(score=ceiling) for each, ceiling in zip(ranked, ceilings, strict=True)]

    def _with_known_words(self, name: str, proposed: Ranking) -> Ranking:
        """Korean writes a foreigner's name word by word, with spaces, so the table holds only the words."""
        words = name.split()
        if not proposed or len(spelt := proposed[0][0].split()) != len(words):
            return proposed
        best = [self.candidates(word, [(text, 1.0)], as_word=True)[:1] for word, text in zip(words, spelt, strict=True)]
        text = " ".join(found[0].text for found in best) if all(best) else proposed[0][0]
        return [(text, proposed[0][1]), *(each for each in proposed if each[0] != text)]


def _propose(
    names: Sequence[str],
    to: str,
    region: str | None,
    top: int,
    fast: bool,
    scheme: str | None,
    model: str | Path | None,
    revise: Revision,
) -> list[Ranking]:
    if to == "ko":
        from yinyi.korean.normalise.loanwords import propose_hangul

        return propose_hangul(names, top, fast=fast)
    if scheme:
        return romanised(names, scheme)
    speller = load_speller(Path(model) if model else None)
    if to == "latin":
        return to_latin(speller, names, top, fast=fast, revise=revise)
    if region and region not in speller.regions:
        raise InputError(f"the model has no region {region!r}: choose from {', '.join(speller.regions)}")
    return to_chinese(speller, names, region or next(iter(speller.regions)), top, fast=fast, revise=revise)


def _check(to: str, region: str | None, top: int, scheme: str | None, model: str | Path | None) -> None:
    if to not in TARGETS:
        raise InputError(f"cannot transliterate to {to!r}: choose from {', '.join(TARGETS)}")
    if not 1 <= top <= MAX_TOP:
        raise InputError(f"top must be from 1 to {MAX_TOP}, not {top}")
    if region and to == "ko":
        raise InputError("a region applies only to transliterating to zh or latin")
    if region and not model and region not in REGIONS:
        raise InputError(f"the model has no region {region!r}: choose from {', '.join(REGIONS)}")
    if scheme and to != "latin":
        raise InputError("a scheme applies only to transliterating to latin")
    if model and to == "ko":
        raise InputError("a speller model applies only to transliterating to zh or latin")
