"""All that is known of a batch before a model decides. Finding and fitting both start from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from yinyi.mining.mention import Mention
from yinyi.mining.whole_names.candidates import Candidates
from yinyi.mining.whole_names.features import Evidence, gather_evidence
from yinyi.mining.whole_names.model import Knowledge
from yinyi.mining.whole_names.shapes import NATIVE, ShapedText
from yinyi.mining.whole_names.sites import find_sites, locate_sounds
from yinyi.mining.whole_names.telling_words import telling_features
from yinyi.mining.whole_names.types import Spans, context_cues, name_cues


@dataclass(frozen=True)
class Survey:
    """A batch's candidates with their evidence."""

    found: Candidates
    evidence: Evidence

    @classmethod
    def of(cls, texts: Sequence[str], mentions: Sequence[Sequence[Mention]], knowledge: Knowledge) -> Self | None:
        text = ShapedText.of(texts)
        sounds = locate_sounds(text, mentions)
        if not len(sites := find_sites(text, sounds, knowledge.pairs)):
            return None
        found = Candidates.of(text, sounds, sites, knowledge.translations)
        if not len(found.cells):
            return None
        return cls(found, gather_evidence(found, knowledge.translations, knowledge.facts, knowledge.pairs))

    def spans(self, chosen: NDArray[np.int64]) -> Spans:
        site = self.found.site[chosen]
        sites, start = self.found.sites[site], self.found.start[chosen].astype(np.int64)
        return Spans(self.found.latins.of_site[site], sites["latin_start"], sites["latin_end"], start, sites["end"])

    def type_cues(self, chosen: NDArray[np.int64]) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
        spans = self.spans(chosen)
        return name_cues(self.found.text, self.found.latins, spans), context_cues(self.found.text, spans)

    def features(self, names: Sequence[str], chosen: NDArray[np.int64]) -> NDArray[np.float32]:
        """[feature, candidate]"""
        of_sites, of_candidates, site = self.evidence.of_sites, self.evidence.of_candidates, self.found.site[chosen]
        return np.array(
            [of_sites[name][site] if name in of_sites else of_candidates[name][chosen] for name in names], np.float32
        )

    def type_features(self, names: Sequence[str], chosen: NDArray[np.int64]) -> NDArray[np.float32]:
        """[candidate, feature]: those of the telling words, and then these of the extent."""
        told = telling_features(self.found.text, np.column_stack(self.spans(chosen)[1:]))
        return np.hstack([told, self.features(names, chosen).T])

    def kinds(self, chosen: NDArray[np.int64]) -> NDArray[np.int64]:
        """Each name's place in `KINDS`, by how many of its native letters were heard."""
        found = self.found
        is_letter = found.text.is_any(NATIVE, found.positions)
        heard = found.within(is_letter & (self.evidence.heard.scores > 0))[chosen]
        return np.asarray((heard < found.within(is_letter)[chosen]).astype(np.int64) + (heard == 0))
