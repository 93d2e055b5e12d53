"""`yinyi.transliterate`: spellings for names, from a lexicon and the established names, and then from the models."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from yinyi.errors import InputError
from yinyi.established.name import REGIONS
from yinyi.established.table import EstablishedNames, established_names
from yinyi.generation.pool import Ranking
from yinyi.generation.speller_file import load_speller
from yinyi.generation.to_chinese import to_chinese
from yinyi.generation.to_latin import romanised, to_latin
from yinyi.lexicons.query.ranking import ESTABLISHED, PROPOSED, Variant
from yinyi.lexicons.query.renderings import Renderings
from yinyi.text.characters import HAN_RUN, NAME_DOT, is_latin
from yinyi.text.cleaning import mend
from yinyi.text.folding import latin_form, native_form

if TYPE_CHECKING:
    from yinyi.lexicons.lexicon import Lexicon

TARGETS = ("zh", "latin", "ko")
MAX_TOP = 100
MAX_NAME_LENGTH = 200
_SURE, _SURE_IF_KNOWN, _KNOWN = 0.35, 0.05, 20
"""An established spelling with a smaller share competes with the proposals. Those of known names need less."""
_FAME_THAT_DOUBLES, _WORD_ODDS, _FULL_NAME_ODDS = 10, 1.5, 30
_LEAST_SHARE = 0.01
"""Of the best established spelling's share. Rarer ones are those of obscure namesakes."""
_UNLIKE = 0.25
"""How much of its share a given name's spelling keeps, if the speller would never propose it for this bearer."""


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
    from_language: str | None = None,
    db: "str | Path | Lexicon | None" = None,
    model: str | Path | None = None,
) -> list[Transliteration]:
    """Ranked spellings in Chinese (`zh`), Latin letters (`latin`) or Hangul (`ko`): one result for each name.

    `from_language` says how the names are pronounced, where it is not to be guessed.
    """
    _check(to, region, top, scheme, from_language, model)
    inputs = [names] if isinstance(names, str) else list(names)
    if not all(isinstance(name, str) for name in inputs):
        raise InputError("names must be strings")
    cleaned = [mend(name) if len(name) <= MAX_NAME_LENGTH else "" for name in inputs]
    # A model of one's own, like a scheme, is a wish for its spellings.
    table = EstablishedNames([]) if model or scheme else established_names()
    judge = _Judge(_renderings(cleaned, to, region, db, table, model), to, bool(from_language))
    # Spare candidates take the place of any that the lexicon rejects.
    has_rejections = any(entry.is_unwanted for entry in chain.from_iterable(judge.known.entries.values()))
    wanted = 2 * top if has_rejections else top
    rankings = _propose(cleaned, to, region, wanted, fast, scheme, from_language, model, judge)
    results = []
    for name, key, ranking in zip(inputs, cleaned, rankings, strict=True):
        best = judge.candidates(key, ranking)[:top]
        texts, scores = [each.text for each in best], [each.score for each in best]
        adopted = [each.text for each in best if each.is_adopted]
        results.append(Transliteration(name, texts, scores, [each.source for each in best], adopted))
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
    is_language_stated: bool

    def revise_word(self, word: str, proposed: Ranking, *, is_given_name: bool = False) -> Ranking:
        revised = self.candidates(word, proposed, as_word=True, is_given_name=is_given_name)
        return [(each.text, each.score) for each in revised]

    def odds(self, latin: str) -> float:
        """How much likelier a proposal is for being a known name. A full name is seldom one by chance."""
        bearers = (name for name in self.known.table.by_latin(latin) if (" " in name.latin) == (" " in latin))
        fames = [name.fame for name in bearers if name.type in ("person", "place")]
        return (1 + max(fames) / _FAME_THAT_DOUBLES) * (_FULL_NAME_ODDS if " " in latin else _WORD_ODDS) if fames else 1

    def candidates(
        self, name: str, proposed: Ranking, *, as_word: bool = False, is_given_name: bool = False
    ) -> list[_Candidate]:
        """A verified spelling scores 1 and a mined one its entry's score. No score exceeds one above it."""
        if self.to == "latin":
            variants = self.known.latins(name, as_word=as_word) if HAN_RUN.search(name) else []
        else:
            variants = self.known.natives(name, as_word=as_word) if is_latin(name) else []
        if self.to == "ko" and " " in name and not as_word:
            proposed = self._with_known_words(name, proposed)
        if not variants:
            return [_Candidate(text, p, PROPOSED) for text, p in proposed]

        fold: Callable[[str], str] = latin_form if self.to == "latin" else native_form
        shares = [each.offer.share if each.offer else 0.0 for each in variants]
        left = max(1 - sum(shares), 0.01)
        chances = {fold(text): p for text, p in reversed(proposed)}
        texts = [each.latin if self.to == "latin" else each.native(self.known.region) for each in variants]
        own = [chances.pop(fold(text), 0.0) for text in texts]
        if by_sound := is_given_name or self._is_for_the_speller(name, variants[0], as_word):
            # The table has every Jean together, so the speller, which knows the bearer's language, chooses among them.
            shares = [share * min(_UNLIKE + chance, 1) for share, chance in zip(shares, own, strict=True)]
            left = 1 - sum(shares)
        sure, unsure = list[_Candidate](), list[_Candidate]()
        for variant, text, share, chance in zip(variants, texts, shares, own, strict=True):
            if variant.entries and not variant.entries[0].is_unwanted:
                score = 1.0 if variant.source == "verified" else variant.entries[0].score or share
                if whole := self._with_given_names(variant, text, proposed):
                    sure.append(_Candidate(whole, score, PROPOSED))
                    chances.pop(fold(whole), None)
                sure.append(_Candidate(text, score, variant.source, variant.is_adopted))
            elif variant.offer and not variant.entries and share >= _LEAST_SHARE * max(shares):
                is_sure = not by_sound and share >= (_SURE_IF_KNOWN if variant.offer.name.fame >= _KNOWN else _SURE)
                candidate = _Candidate(text, min(share + left * chance, 1), ESTABLISHED, variant.is_adopted)
                (sure if is_sure else unsure).append(candidate)
        for text, _ in proposed if as_word or not (sure and self._has_one_bearer(name)) else ():
            if fold(text) in chances:
                unsure.append(_Candidate(text, left * chances.pop(fold(text)), PROPOSED))
        ranked = [*sure, *sorted(unsure, key=lambda each: -each.score)]
        ceilings = accumulate((each.score for each in ranked), min)
        return [each._replace(score=ceiling) for each, ceiling in zip(ranked, ceilings, strict=True)]

    def _with_given_names(self, variant: Variant, text: str, proposed: Ranking) -> str | None:
        """The full name, if what was mined for it is its surname alone, as the press writes before a gloss."""
        is_mined = self.to == "zh" and not variant.offer and variant.source != "verified" and NAME_DOT not in text
        ending = (whole for whole, _ in proposed if NAME_DOT in whole and _surname(whole) == native_form(text))
        return next(ending, None) if is_mined else None

    def _has_one_bearer(self, name: str) -> bool:
        """Whether a name is so well known that nobody wants it spelt by sound, as Buckingham Palace is."""
        bearers = self.known.table.bearers(name) if self.to == "zh" and not self.is_language_stated else []
        return bool(bearers) and bearers[0].fame >= _KNOWN and not any(each.is_word for each in bearers)

    def _is_for_the_speller(self, name: str, variant: Variant, as_word: bool) -> bool:
        """Whether a name has too many bearers for the table to settle it. Ray Charles settles no French Charles."""
        if self.to != "zh" or not (as_word or self.is_language_stated):
            return False
        bearers = load_speller().bearers if variant.offer and not as_word else None
        return bool(bearers and bearers.is_given_name(name)) or self._is_common_word(variant)

    def _is_common_word(self, variant: Variant) -> bool:
        """Whether a spelling is of a given name or a common surname, and not that of someone well known."""
        if not (variant.offer and (word := variant.offer.name).is_word):
            return False
        bearers = (name for name, _ in self.known.table.by_native(variant.offer.form.simplified) if not name.is_word)
        return not any(name.fame >= _KNOWN and name.latin.endswith(f" {word.latin}") for name in bearers)

    def _with_known_words(self, name: str, proposed: Ranking) -> Ranking:
        """Korean writes a foreigner's name word by word, with spaces, so the table holds only the words."""
        words = name.split()
        if not proposed or len(spelt := proposed[0][0].split()) != len(words):
            return proposed
        best = [self.candidates(word, [(text, 1.0)], as_word=True)[:1] for word, text in zip(words, spelt, strict=True)]
        text = " ".join(found[0].text for found in best) if all(best) else proposed[0][0]
        return [(text, proposed[0][1]), *(each for each in proposed if each[0] != text)]


def _surname(native: str) -> str:
    return native_form(native.rpartition(NAME_DOT)[2])


def _propose(
    names: Sequence[str],
    to: str,
    region: str | None,
    top: int,
    fast: bool,
    scheme: str | None,
    from_language: str | None,
    model: str | Path | None,
    judge: _Judge,
) -> list[Ranking]:
    if to == "ko":
        from yinyi.korean.normalise.loanwords import propose_hangul

        return propose_hangul(names, top, fast=fast)
    if scheme:
        return romanised(names, scheme)
    speller = load_speller(Path(model) if model else None)
    if to == "latin":
        return to_latin(
            speller, names, top, fast=fast, revise=judge.revise_word, region=region, odds=None if fast else judge.odds
        )
    if region and region not in speller.regions:
        raise InputError(f"the model has no region {region!r}: choose from {', '.join(speller.regions)}")
    readers = region or next(iter(speller.regions))
    word, given = judge.revise_word, partial(judge.revise_word, is_given_name=True)
    return to_chinese(
        speller, names, readers, top, fast=fast, revise=word, revise_given_name=given, language=from_language
    )


def _check(
    to: str, region: str | None, top: int, scheme: str | None, from_language: str | None, model: str | Path | None
) -> None:
    if to not in TARGETS:
        raise InputError(f"cannot transliterate to {to!r}: choose from {', '.join(TARGETS)}")
    if not 1 <= top <= MAX_TOP:
        raise InputError(f"top must be from 1 to {MAX_TOP}, not {top}")
    if region and to == "ko":
        raise InputError("a region applies only to transliterating to zh or latin")
    if from_language and to != "zh":
        raise InputError("a language to transliterate from applies only to zh")
    if scheme and to != "latin":
        raise InputError("a scheme applies only to transliterating to latin")
    if model and to == "ko":
        raise InputError("a speller model applies only to transliterating to zh or latin")
