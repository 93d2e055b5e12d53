"""The miner: one cascade for running text, for given pairs and for explanations."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yinyi.confusion_matrices.character_kinds import HAN
from yinyi.documents.document import Document
from yinyi.mining.glosses.acceptance import choose
from yinyi.mining.glosses.build_mentions import chain_mentions
from yinyi.mining.glosses.candidates import Candidates, find_candidates
from yinyi.mining.glosses.features import describe_chains
from yinyi.mining.glosses.noise import find_noise
from yinyi.mining.mention import Findings
from yinyi.mining.model import SHIPPED, MinerModel, model_version
from yinyi.mining.pairs.explanation import Explanation, explain_pair
from yinyi.mining.pairs.judging import judge_pairs


@dataclass(frozen=True)
class Miner:
    model: MinerModel
    version: str

    def mine(self, documents: Sequence[Document], language: str | None = None) -> Findings:
        """Accepted and doubtful mentions. Fastest on batches of about a million characters."""
        findings = Findings([[] for _ in documents], Counter())
        found = find_candidates([document.text for document in documents], self.model.sounds)
        scores = self.score_chains(found)
        findings.drops.update(_drops(found, chosen := np.flatnonzero(scores)))
        for reason, is_noise in find_noise(found, found.chains[chosen], self.model.chinese, self.model.facts).items():
            findings.drops.update(+Counter({reason: int(np.count_nonzero(scores[chosen[is_noise]]))}))
            scores[chosen[is_noise]] = 0
        chosen = np.flatnonzero(scores)
        chosen = chosen[found.windows["first_word"][found.chains["window"][chosen]].argsort(kind="stable")]
        for number, mention in chain_mentions(found, [each.id for each in documents], chosen, scores[chosen], language):
            findings.mentions[number].append(mention)
        return findings

    def judge(
        self, latins: Sequence[str], natives: Sequence[str], language: str | None = None
    ) -> tuple[NDArray[np.float32], NDArray[np.object_]]:
        """The score and the origin of each pair, both sides taken whole."""
        return judge_pairs(self.model, latins, natives)

    def explain(self, latin: str, native: str) -> Explanation:
        (score,), (origin,) = self.judge([latin], [native])
        return explain_pair(self.model, latin, native, float(score), origin)

    def score_chains(self, found: Candidates) -> NDArray[np.float64]:
        """For each chain that is chosen, the probability that it is right; 0 for the others."""
        model = self.model
        return choose(found, model.network.logits(describe_chains(found, model.chinese, model.facts)))


def _drops(found: Candidates, chosen: NDArray[np.int64]) -> Counter[str]:
    def terms(words: NDArray[np.integer]) -> int:
        return int(np.count_nonzero(np.bincount(found.words["term"][words])))

    has_han = np.logical_or.reduceat(found.text.kinds == HAN, found.text_starts[:-1])
    beside, alike = terms(found.windows["first_word"]), terms(found.parts["word"])
    return +Counter(
        {
            "documents with no Chinese text": int(np.count_nonzero(~has_han)),
            "Latin terms that sound like nothing beside them": beside - alike,
            "Latin terms whose likeness to their neighbours is chance": alike
            - terms(found.chains["first_word"][chosen]),
        }
    )


@cache
def load_miner(path: Path | None = None) -> Miner:
    """The model that `yinyi train miner` or `yinyi train aligner` wrote to `path`, or the shipped one."""
    return Miner(MinerModel.load(path or SHIPPED), model_version(path or SHIPPED))
