"""Measuring `transliterate`, just as a user calls it, on a table of pairs."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

from yinyi.lexicons.query.transliteration import transliterate
from yinyi.training.speller.measures import Measures, measure
from yinyi.training.speller.user_pairs import Pair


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
