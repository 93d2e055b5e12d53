"""Learning from the corpus: what one round of training mines for the next."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from yinyi.confusion_matrices.character_kinds import HAN
from yinyi.confusion_matrices.rescoring import FOREIGN
from yinyi.documents.document import Document
from yinyi.mining.glosses.build_mentions import chain_mentions, chain_systems
from yinyi.mining.glosses.candidates import find_candidates
from yinyi.mining.glosses.text_facts import Facts
from yinyi.mining.mention import ACCEPTED
from yinyi.mining.miner import Miner
from yinyi.mining.model import MinerModel
from yinyi.text.folding import fold_script
from yinyi.training.miner import sources
from yinyi.training.miner.facts import FactCounter
from yinyi.training.miner.labelled import Part, as_part
from yinyi.training.rescoring import Example
from yinyi.training.shared_data import may_train_on

SURE = 0.7
"""A pair is learnt from at this score, or at any reported one when two sources have it."""
_BATCH = 5000


@dataclass
class Harvest:
    """A pair is listed once for each source that has it."""

    facts: list[Facts] = field(default_factory=list)
    foreign: list[Part] = field(default_factory=list)
    cantonese: list[Part] = field(default_factory=list)
    """The foreign names that Hong Kong gave."""
    romanised: list[Example] = field(default_factory=list)


def reap(model: MinerModel, corpus: Sequence[Document]) -> Harvest:
    counter = FactCounter()
    scores: dict[Example, dict[str, float]] = defaultdict(dict)
    for documents, is_prose in (
        (corpus, True),
        (sources.labelled_remainders() + sources.press_glosses() + sources.titles(), False),
    ):
        for start in range(0, len(documents), _BATCH):
            for source, pair, score in _mine(model, documents[start : start + _BATCH], counter, is_prose=is_prose):
                if source not in sources.RESEARCH_ONLY and may_train_on(pair.latin, "zh"):
                    scores[pair][source] = max(scores[pair].get(source, 0), score)
    harvest = Harvest(counter.facts())
    for pair, by_source in sorted(scores.items()):
        for source in by_source if len(by_source) > 1 or max(by_source.values()) >= SURE else ():
            if pair.system == FOREIGN:
                harvest.foreign.append(pair[:2])
                harvest.cantonese += [pair[:2]] * (source in sources.HONG_KONG)
            # A third of the encyclopedia's romanised names is plenty beside those of the other sources.
            elif source != "wikititles.en-zh" or zlib.crc32(pair.latin.encode()) % 3 == 0:
                harvest.romanised.append(pair)
    return harvest


def _mine(
    model: MinerModel, documents: Sequence[Document], counter: FactCounter, *, is_prose: bool
) -> Iterator[tuple[str, Example, float]]:
    """The source, pair and score of each word of each name."""
    found = find_candidates([document.text for document in documents], model.sounds)
    scores = Miner(model, "").score_chains(found) * (found.windows["kind"][found.chains["window"]] == HAN)
    counter.count_words(found, found.chains[scores >= ACCEPTED])
    if is_prose:
        counter.count_prose(found, found.chains[scores >= ACCEPTED], model.chinese)
    chosen = np.flatnonzero(scores)
    mentions = chain_mentions(found, [sources.source_of(each.id) for each in documents], chosen, scores[chosen], None)
    for system, (_, mention) in zip(chain_systems(found, found.chains[chosen]), mentions, strict=True):
        for latin, native in mention.parts or [(mention.latin, mention.native)]:
            yield mention.doc, Example(*as_part(latin, fold_script(native)), system), mention.score
