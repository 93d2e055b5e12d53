"""The model and the language that a job mines with, as a value that can be sent to a worker."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from yinyi.documents.document import Document
from yinyi.errors import YinyiError
from yinyi.jobs.config.job import Job
from yinyi.mining.mention import Findings
from yinyi.mining.miner import load_miner

_MOST_CHARACTERS = 1_200_000
"""Mined at once. Text that is dense with names takes over 100 bytes a character."""
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Method:
    """How to mine: what a worker needs beyond the shard."""

    model: Path | None
    language: str | None
    miner_version: str

    @classmethod
    def of(cls, job: Job) -> "Method":
        model = job.model and job.model.absolute()
        return cls(model, job.language, load_miner(model).version)

    @property
    def version(self) -> str:
        """Text is mined again when this changes."""
        return f"{self.miner_version}/{self.language}" if self.language else self.miner_version

    def warm_up(self) -> None:
        """Load the compiled code once, and not in each worker."""
        load_miner(self.model).mine([Document("", "美國前總統巴拉克·歐巴馬（Barack Obama）")], self.language)

    def mine(self, documents: Sequence[Document]) -> Findings:
        miner = load_miner(self.model)
        if miner.version != self.miner_version:
            raise YinyiError(f"a worker has model {miner.version} and not {self.miner_version}: install the same yinyi")
        if sum(len(document.text) for document in documents) > _MOST_CHARACTERS:
            return self._in_halves(documents)
        try:
            return miner.mine(documents, self.language)
        except YinyiError:
            raise
        except (ArithmeticError, LookupError, ValueError, RecursionError, MemoryError) as error:
            self.warm_up()  # A miner that fails on any text must stop the run; one odd page must not.
            if len(documents) == 1:
                log.warning("Skipped %s: the miner failed on it (%r). Please report this.", documents[0].id, error)
                return Findings([[]], Counter({"documents on which the miner failed": 1}))
        return self._in_halves(documents)

    def _in_halves(self, documents: Sequence[Document]) -> Findings:
        if middle := len(documents) // 2:
            first, second = self.mine(documents[:middle]), self.mine(documents[middle:])
            return Findings(first.mentions + second.mentions, first.drops + second.drops)
        [document] = documents
        cut = _middle_break(document.text)
        halves = self._in_halves([replace(document, text=text) for text in (document.text[:cut], document.text[cut:])])
        return Findings([halves.mentions[0] + halves.mentions[1]], halves.drops)


def _middle_break(text: str) -> int:
    """The end of a line near the middle, or else of a sentence or a word."""
    middle = len(text) // 2
    ends = (text.rfind(mark, middle // 2, middle) + 1 for mark in ("\n", "。", ". ", " "))
    return next(filter(None, ends), middle)
