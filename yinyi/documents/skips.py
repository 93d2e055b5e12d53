"""The account of what could not be read."""

import logging
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from yinyi.documents.document import SkippedError
from yinyi.errors import InputError

_NAMED = 10
log = logging.getLogger(__name__)


@dataclass(slots=True)
class Skips:
    """What was skipped: counts by reason, and the first few places."""

    counts: Counter[str] = field(default_factory=Counter)
    first: list[SkippedError] = field(default_factory=list)

    def add(self, error: SkippedError) -> None:
        self.counts[error.reason] += 1
        self._remember([error])

    def merge(self, other: "Skips") -> None:
        self.counts.update(other.counts)
        self._remember(other.first)

    def report(self, documents_read: int) -> None:
        """Warn of what was skipped. Input of which nothing at all could be read is an error."""
        if self.first and not documents_read:
            others = self.counts.total() - 1
            raise InputError(f"{self.first[0]}" + (f"; {others:,} more could not be read either" if others else ""))
        for error in self.first:
            log.warning("Skipped %s", error)
        if self.counts.total() > len(self.first):
            log.warning("Skipped in all: %s", "; ".join(f"{n:,} {reason}" for reason, n in self.counts.most_common()))

    def _remember(self, errors: Iterable[SkippedError]) -> None:
        self.first = [*self.first, *errors][:_NAMED]
