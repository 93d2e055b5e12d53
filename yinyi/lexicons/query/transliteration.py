"""`yinyi.transliterate`: spellings for names, from the models and, first, from a lexicon."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from yinyi.errors import InputError
from yinyi.generation.pool import Ranking, Revision
from yinyi.generation.speller_file import load_speller
from yinyi.generation.to_chinese import to_chinese
from yinyi.generation.to_latin import romanised, to_latin

if TYPE_CHECKING:
    from yinyi.lexicons.lexicon import Lexicon

TARGETS = ("zh", "latin", "ko")
MAX_TOP = 100
MAX_NAME_LENGTH = 200
PROPOSED = "proposed"


class Transliteration(NamedTuple):
    input: str
    candidates: list[str]
    """Best first. None if the input is not a name in the script expected."""
    scores: list[float]
    sources: list[str]
    """For each candidate: `verified` or `mined` if the lexicon has it, else `proposed`."""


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
    cleaned = [name.strip() if len(name) <= MAX_NAME_LENGTH else "" for name in inputs]
    if db is None:
        return [
            Transliteration(name, [text for text, _ in ranking], [p for _, p in ranking], [PROPOSED] * len(ranking))
            for name, ranking in zip(inputs, _propose(cleaned, to, region, top, fast, scheme, model), strict=True)
        ]

    from yinyi.lexicons.query.attestation import Attestation

    known = Attestation(db, cleaned, to, region)
    # Spare candidates take the place of any that the lexicon rejects.
    rankings = _propose(cleaned, to, region, 2 * top, fast, scheme, model, known.revise)
    results = []
    for name, key, ranking in zip(inputs, cleaned, rankings, strict=True):
        best = known.revise(key, ranking)[:top]
        texts = [text for text, _ in best]
        sources = [known.status(key, text) or PROPOSED for text in texts]
        results.append(Transliteration(name, texts, [p for _, p in best], sources))
    return results


def _propose(
    names: Sequence[str],
    to: str,
    region: str | None,
    top: int,
    fast: bool,
    scheme: str | None,
    model: str | Path | None,
    revise: Revision | None = None,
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
    if region and to != "zh":
        raise InputError("a region applies only to transliterating to zh")
    if scheme and to != "latin":
        raise InputError("a scheme applies only to transliterating to latin")
    if model and to == "ko":
        raise InputError("a speller model applies only to transliterating to zh or latin")
