"""Reading the small tables of linguistic facts, and the weights in them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

TEXT_FACTS = Path(__file__).with_name("data")


def fact_rows(name: str, folder: Path) -> list[list[str]]:
    """The tab-separated cells of each line of `name`.tsv, less its comments."""
    lines = (folder / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def weighted(cell: str) -> dict[str, float]:
    """The probabilities in a cell such as `ch:6 ts:3 j`. A missing weight is 1, and `-` is the empty string."""
    choices = (choice.partition(":") for choice in cell.split())
    return normalised({"" if text == "-" else text: float(weight or 1) for text, _, weight in choices})


def normalised(weights: Mapping[str, float]) -> dict[str, float]:
    """Weights scaled to sum to 1, the greatest first."""
    total = sum(weights.values())
    return {key: weights[key] / total for key in sorted(weights, key=weights.__getitem__, reverse=True)}


def mixture(parts: Iterable[tuple[Mapping[str, float], float]]) -> dict[str, float]:
    """Blend weights, each set scaled to its share. An empty set leaves its share to the others."""
    blend: dict[str, float] = defaultdict(float)
    for weights, share in parts:
        total = sum(weights.values())
        for key, weight in weights.items():
            blend[key] += share * weight / total
    return normalised(blend)
