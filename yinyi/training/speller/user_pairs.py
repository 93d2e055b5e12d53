"""A user's table of pairs, as examples to learn from or as names to measure on."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from yinyi.documents.tables.reader import read_table
from yinyi.errors import InputError
from yinyi.training.speller.example import Example, name_examples

log = logging.getLogger(__name__)


class Pair(NamedTuple):
    latin: str
    natives: list[str]
    """The usual spelling, then any others that count as right."""
    region: str | None


def read_pairs(sources: Sequence[str]) -> list[Pair]:
    pairs = []
    for source in sources:
        table = read_table(
            source, required=("latin", "native"), optional=("region", "references", "status"), headerless=True
        )
        for _, row in table.rows():
            natives = [text.strip() for text in f"{row['native']}|{row.get('references', '')}".split("|")]
            if row["latin"] and natives[0] and row.get("status", "").lower() != "rejected":
                region = row.get("region", "").lower() or None
                pairs.append(Pair(row["latin"], list(dict.fromkeys(filter(None, natives))), region))
    if not pairs:
        raise InputError(f"{', '.join(sources)}: no pairs")
    return pairs


def pair_examples(pairs: Sequence[Pair], region: str) -> list[Example]:
    """`region` is for the pairs that name none."""
    found = [name_examples(pair.latin, native, pair.region or region) for pair in pairs for native in pair.natives]
    if skipped := found.count([]):
        pairs_left = f"{skipped:,} pair" + "s" * (skipped > 1)
        log.warning("Left out %s: each Latin word needs its own run of Chinese characters.", pairs_left)
    return [example for examples in found for example in examples]
