"""What a lexicon says about proposed spellings: its own come first, and those that it rejects go."""

import os
import re
from collections.abc import Sequence
from contextlib import nullcontext

from yinyi.generation.pool import Ranking
from yinyi.lexicons.entry import DEPRECATED, REJECTED, TRUSTED, VERIFIED, Entry
from yinyi.lexicons.lexicon import FilePath, Lexicon
from yinyi.lexicons.query.lookup import attested
from yinyi.lexicons.query.selection import Selection

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")


class Attestation:
    """The entries of some names, and of each word in them."""

    def __init__(self, db: FilePath | Lexicon, names: Sequence[str], to: str, region: str | None) -> None:
        terms = {term for name in names for term in (name, *_WORD.findall(name)) if term}
        selection = Selection((*TRUSTED, REJECTED), "ko" if to == "ko" else "zh")
        opened = nullcontext(db) if isinstance(db, Lexicon) else Lexicon(os.fspath(db))
        with opened as lexicon, lexicon.engine.connect() as connection:
            found = attested(connection, terms, selection)
        self._entries: dict[str, dict[str, Entry]] = {term: {} for term in found}
        for term, entries in found.items():
            for entry in sorted(entries, key=lambda entry: entry.rank(region)):
                self._entries[term].setdefault(entry.latin if to == "latin" else entry.native, entry)

    def revise(self, term: str, proposed: Ranking) -> Ranking:
        """A verified spelling scores 1 and a mined one its entry's score. No score exceeds one above it."""
        entries = self._entries.get(term, {})
        known = [
            (text, 1.0 if entry.status == VERIFIED else entry.score)
            for text, entry in entries.items()
            if entry.status != REJECTED and entry.usage != DEPRECATED
        ]
        ranking, ceiling = [], 1.0
        for text, score in (*known, *(candidate for candidate in proposed if candidate[0] not in entries)):
            ceiling = min(ceiling, score)
            ranking.append((text, ceiling))
        return ranking

    def status(self, term: str, spelling: str) -> str | None:
        entry = self._entries.get(term, {}).get(spelling)
        return entry.status if entry else None
