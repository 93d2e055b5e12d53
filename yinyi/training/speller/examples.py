"""A word and one of its spellings, as the speller learns from them, and a user's table of such pairs."""

import logging
import re
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from yinyi.documents.tables.reader import read_table
from yinyi.errors import InputError
from yinyi.generation.letters import sounded_letters
from yinyi.text.characters import is_han
from yinyi.text.folding import fold_script, plain_letters
from yinyi.text.splitting import name_words

LONGEST_WORD = 40
_LATIN_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
log = logging.getLogger(__name__)


class Example(NamedTuple):
    letters: str
    """In a to z."""
    written: str
    style: str = "cn"
    """Whose habits the spelling follows: a region, or a source of mixed ones."""

    @property
    def spelling(self) -> str:
        """In Simplified characters, so that what one region teaches serves the others."""
        return fold_script(self.written)


def name_examples(latin: str, native: str, style: str) -> list[Example]:
    """The words of a name whose two sides divide alike, with their accents and without: users type them both ways."""
    words, runs = name_words(latin), name_words(native)
    if len(words) != len(runs):
        return []
    return [
        Example(letters, run, style)
        for word, run in zip(words, runs, strict=True)
        if _LATIN_WORD.fullmatch(word) and is_han(run)
        for letters in dict.fromkeys((sounded_letters(word), plain_letters(word)))
        if 0 < len(letters) <= LONGEST_WORD
    ]


def set_aside(examples: Iterable[Example], one_in: int) -> tuple[list[Example], list[Example]]:
    """Those to learn from and those held out. A word falls on the same side in every source."""
    sides: tuple[list[Example], list[Example]] = [], []
    for example in examples:
        sides[zlib.crc32(example.letters.encode()) % one_in == 0].append(example)
    return sides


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
