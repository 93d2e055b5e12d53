"""The model and the language that a job mines with, as a value that can be sent to a worker."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from yinyi.documents.document import Document
from yinyi.errors import YinyiError
from yinyi.jobs.job import Job
from yinyi.mining.mention import Findings
from yinyi.mining.miner import load_miner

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
        try:
            return miner.mine(documents, self.language)
        except YinyiError:
            raise
        except (ArithmeticError, LookupError, ValueError, RecursionError) as error:
            self.warm_up()  # A miner that fails on any text must stop the run; one odd page must not.
            if len(documents) == 1:
                log.warning("Skipped %s: the miner failed on it (%r). Please report this.", documents[0].id, error)
                return Findings([[]], Counter({"documents on which the miner failed": 1}))
        first, second = self.mine(documents[: len(documents) // 2]), self.mine(documents[len(documents) // 2 :])
        return Findings(first.mentions + second.mentions, first.drops + second.drops)
