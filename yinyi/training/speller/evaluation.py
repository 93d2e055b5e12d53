"""Measuring `transliterate` as a user calls it, by the measures of the NEWS shared task and of He and Cohen."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from rapidfuzz.distance import Indel

from yinyi.lexicons.query.transliteration import transliterate
from yinyi.training.speller.examples import Pair


class Measures(NamedTuple):
    acc: float
    """The first candidate is the first reference."""
    acc_plus: float
    """The first candidate is any reference."""
    acc_act: float
    """The first candidate is a reference, but for one or two characters that alternate with the reference's."""
    top_10: float
    mean_f: float
    """The F-score of the first candidate's longest common subsequence with the nearest reference."""

    def __str__(self) -> str:
        labels = ("ACC", "ACC+", "ACC-ACT", "top-10", "mean F")
        return ", ".join(f"{label} {value:.4f}" for label, value in zip(labels, self, strict=True))


def measure(
    candidates: Sequence[Sequence[str]], references: Sequence[Sequence[str]], alternating: Collection[str] = ()
) -> Measures:
    """Average over names. Each of `alternating` is a set of characters that may stand for one another."""
    rows = []
    for found, right in zip(candidates, references, strict=True):
        first = found[0] if found else ""
        nearest = min(right, key=lambda reference: Indel.distance(first, reference))
        rows.append(
            (
                first == right[0],
                first in right,
                any(_alternates(first, reference, alternating) for reference in right),
                not set(right).isdisjoint(found[:10]),
                Indel.normalized_similarity(first, nearest),
            )
        )
    return Measures(*map(fmean, zip(*rows, strict=True)))


def _alternates(candidate: str, reference: str, alternating: Collection[str]) -> bool:
    if len(candidate) != len(reference):
        return False
    changes = [(ours, theirs) for ours, theirs in zip(candidate, reference, strict=True) if ours != theirs]
    return len(changes) <= 2 and all(
        any(ours in row and theirs in row for row in alternating) for ours, theirs in changes
    )


def evaluate_speller(
    pairs: Sequence[Pair],
    to: str = "zh",
    region: str | None = None,
    *,
    fast: bool = False,
    model: Path | None = None,
    alternating: Collection[str] = (),
) -> tuple[int, Measures]:
    """The number of distinct names, and the measures. Rows that repeat a name give it more right answers."""
    answers: dict[str | None, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for pair in pairs:
        for native in pair.natives:
            if to == "zh":
                answers[pair.region or region][pair.latin].append(native)
            else:
                answers[None][native].append(pair.latin.casefold())
    candidates: list[list[str]] = []
    references: list[list[str]] = []
    for own_region, by_name in answers.items():
        results = transliterate(list(by_name), to, region=own_region, top=10, fast=fast, model=model)
        candidates += [[text.casefold() if to == "latin" else text for text in each.candidates] for each in results]
        references += by_name.values()
    return len(references), measure(candidates, references, alternating)
