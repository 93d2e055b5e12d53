"""The miner: one cascade for running text, for given pairs and for explanations."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yinyi.confusion_matrices.character_kinds import HAN
from yinyi.documents.document import Document
from yinyi.mining.glosses.acceptance import choose
from yinyi.mining.glosses.build_mentions import chain_mentions, mentions_at
from yinyi.mining.glosses.candidates import Candidates, find_candidates
from yinyi.mining.glosses.features import describe_chains
from yinyi.mining.glosses.languages import glosses_in_other_scripts
from yinyi.mining.glosses.unmatched import find_unmatched, inside_adopted_names
from yinyi.mining.mention import ACCEPTED, UNMATCHED, Findings, Mention
from yinyi.mining.model import SHIPPED, MinerModel, model_version
from yinyi.mining.pairs.explanation import Explanation, explain_pair
from yinyi.mining.pairs.judging import final_odds
from yinyi.mining.sound import FOREIGN, ORIGIN_OF
from yinyi.mining.whole_pairs import NOT_CHINESE, judge_whole

_ORIGIN_NAMES = np.array([*ORIGIN_OF, ORIGIN_OF[FOREIGN]], object)
"""By sound system; the last is for `NOT_CHINESE`."""


@dataclass(frozen=True)
class Miner:
    model: MinerModel
    version: str

    def mine(self, documents: Sequence[Document], language: str | None = None) -> Findings:
        """Accepted, doubtful and unmatched mentions. Fastest on batches of about a million characters."""
        findings = Findings([[] for _ in documents], Counter())
        found = find_candidates([document.text for document in documents], self.model.sound, self.model.characters)
        for number, mention in self._mentions(found, [document.id for document in documents], findings.drops):
            findings.mentions[number].append(mention)
        for number, mentions in glosses_in_other_scripts(found, documents, findings.mentions, language):
            findings.mentions[number] = mentions
        return findings

    def judge(
        self, latins: Sequence[str], natives: Sequence[str], language: str | None = None
    ) -> tuple[NDArray[np.float32], NDArray[np.object_]]:
        """The score and the origin of each pair, both sides taken whole."""
        judged = judge_whole(self.model.sound, self.model.characters, latins, natives)
        scores = 1 / (1 + np.exp(-final_odds(self.model, judged, latins, natives).clip(-60, 60)))
        if others := np.flatnonzero(judged.systems == NOT_CHINESE).tolist():
            from yinyi.mining.other_scripts import judge_pairs  # slow to import, and seldom needed

            scores[others] = judge_pairs([latins[k] for k in others], [natives[k] for k in others], language)
        return scores, _ORIGIN_NAMES[judged.systems]

    def explain(self, latin: str, native: str) -> Explanation:
        (score,), (origin,) = self.judge([latin], [native])
        return explain_pair(self.model, latin, native, float(score), origin)

    def _mentions(self, found: Candidates, ids: Sequence[str], drops: Counter[str]) -> Iterator[tuple[int, Mention]]:
        model = self.model
        scores = choose(found, model.network.logits(describe_chains(found, model.sound, model.facts)))
        scores[inside_adopted_names(found, np.flatnonzero(scores), model.sound, model.facts)] = 0
        chosen = np.flatnonzero(scores)
        yield from chain_mentions(found, ids, chosen, scores[chosen])
        unmatched = find_unmatched(found, found.chains["window"][scores >= ACCEPTED], model.sound, model.facts)
        count = len(unmatched.start)
        yield from mentions_at(found, ids, unmatched, [0.0] * count, [UNMATCHED] * count, [()] * count)
        drops.update(_drops(found, chosen))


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
    """The model that `yinyi train miner` wrote to `path`, or the shipped one."""
    return Miner(MinerModel.load(path or SHIPPED), model_version(path or SHIPPED))
