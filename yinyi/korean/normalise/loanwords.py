"""Words and names into Hangul, a jamo at a time.

Transducers over the letters and over the English phonemes propose spellings and vote on them. Where the vote on a
name is close, an attention encoder-decoder has its say too.
`python -m yinyi.training.korean.loanwords` builds the model.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from yinyi.alignment.model_file import load_model, nested, save_model, section
from yinyi.alignment.transducer import Transducer
from yinyi.generation.letters import sounded_letters
from yinyi.generation.pool import Pool, Ranking, joined, mixed
from yinyi.generation.scoring_network import ScoringNetwork
from yinyi.generation.speller import Features, View, english_sounds
from yinyi.korean.facts import MODELS, packed, packed_mapping, unpacked, unpacked_mapping
from yinyi.korean.normalise.latin_parts import Part, is_title, parts, spell_out
from yinyi.korean.pronounce.phonemes import from_jamo
from yinyi.text.characters import LATIN_RANGES

SHIPPED = MODELS / "loanwords.npz"
KIND, VERSION = "loanwords", 1
ORDINARY, STANDARD = "ordinary", "standard"
"""The styles of 외래어 표기법: for ordinary English words, and for all others."""

POOL_SIZE = 8
SURE = 0.9
"""A vote this clear is not put to the network."""
ESTABLISHED_SHARE = 0.6
_TOKEN = re.compile(rf"([{LATIN_RANGES}]+(?:['’][{LATIN_RANGES}]+)*)|\w+|[\s.,_/]+")


@dataclass(frozen=True)
class LoanwordModel:
    """Spells words of the letters a to z. `spell` gives Hangul, and the other methods give jamo."""

    ordinary: frozenset[str]
    """Words of English that are no names. Their sound counts for more, since a name may be of any language."""
    by_letter: Sequence[View]
    by_sound: Sequence[View]
    vote_weights: NDArray[np.float64]
    network: ScoringNetwork | None
    network_weights: NDArray[np.float64]
    established: Mapping[str, str]
    """Words whose standard spelling is not the one that their letters and sounds suggest."""

    def spell(self, words: Sequence[str], top: int, *, fast: bool = False) -> list[Ranking]:
        """The best spellings of each word. `fast` leaves the network out."""
        rankings = dict(zip(words, self.vote(words, max(top, POOL_SIZE)), strict=True))
        if self.network and not fast:
            # The network sees no phonemes, and would read "some" and "asked" as it reads foreign names.
            names = {word: vote for word, vote in rankings.items() if word not in self.ordinary}
            doubtful = {name: vote for name, vote in names.items() if vote and vote[0][1] < SURE}
            if doubtful:
                pool, features = second_opinion(self.network, doubtful)
                rankings.update(zip(doubtful, pool.rankings(features @ self.network_weights, top), strict=True))
        for word in rankings.keys() & self.established.keys():
            rankings[word] = mixed([(self.established[word], 1.0)], ESTABLISHED_SHARE, rankings[word], top)
        return [[(from_jamo(jamo), p) for jamo, p in rankings[word][:top]] for word in words]

    def vote(self, words: Sequence[str], top: int) -> list[Ranking]:
        pool, features = self.candidates(words, top)
        return pool.rankings(features @ self.vote_weights, top)

    def candidates(self, words: Sequence[str], count: int) -> tuple[Pool, Features]:
        """What the first transducer of each kind proposes, with the score that every transducer gives it."""
        sounds = english_sounds(words)
        proposed = map(chain, self.by_letter[0].propose(words, count), self.by_sound[0].propose(sounds, count // 2))
        pool = Pool.of(words, (filter(from_jamo, spellings) for spellings in proposed))
        heard = [sounds[owner] for owner in pool.owners.tolist()]
        scores = [
            *(view.score(pool.sources, pool.candidates) for view in self.by_letter),
            *(view.score(heard, pool.candidates) for view in self.by_sound),
        ]
        lags = pool.lags(np.column_stack(scores))
        # Each score stands twice, so that it has one weight for ordinary words and another for the rest.
        is_ordinary = np.array([word in self.ordinary for word in pool.sources], bool)[:, None]
        return pool, np.hstack([lags * is_ordinary, lags * ~is_ordinary])

    def save(self, path: Path) -> None:
        arrays: dict[str, NDArray[Any]] = {
            "vote_weights": self.vote_weights,
            "network_weights": self.network_weights,
            "ordinary": packed(sorted(self.ordinary)),
            "established": packed_mapping(self.established),
            **nested("network", self.network.to_arrays() if self.network else {}),
        }
        for kind, views in (("by_letter", self.by_letter), ("by_sound", self.by_sound)):
            arrays[kind] = np.array([view.right_to_left for view in views])
            for index, view in enumerate(views):
                arrays |= nested(f"{kind}/{index}", view.transducer.to_arrays())
        save_model(path, KIND, VERSION, arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = load_model(path, KIND, VERSION)

        def views(kind: str) -> list[View]:
            directions = enumerate(arrays[kind].tolist())
            return [View(Transducer.from_arrays(section(f"{kind}/{k}", arrays)), turned) for k, turned in directions]

        network = section("network", arrays)
        return cls(
            frozenset(unpacked(arrays["ordinary"])),
            views("by_letter"),
            views("by_sound"),
            arrays["vote_weights"],
            ScoringNetwork.from_arrays(network) if network else None,
            arrays["network_weights"],
            unpacked_mapping(arrays["established"]),
        )


def second_opinion(network: ScoringNetwork, votes: Mapping[str, Ranking]) -> tuple[Pool, Features]:
    """The candidates of each word, with their share of the vote and the network's scores from left and right."""
    pool = Pool.of(list(votes), ([jamo for jamo, _ in ranking] for ranking in votes.values()))
    shares = np.log([share for ranking in votes.values() for _, share in ranking])
    return pool, pool.lags(np.column_stack([shares, network.score(pool.sources, pool.candidates, STANDARD)[:, :2]]))


@cache
def shipped_model() -> LoanwordModel:
    return LoanwordModel.load(SHIPPED)


def propose_hangul(
    names: Sequence[str], top: int = 5, *, fast: bool = False, model: LoanwordModel | None = None
) -> list[Ranking]:
    """Spellings of each name, best first; none if it has no Latin word. `fast` leaves the network out."""
    layouts = [_lay_out(unicodedata.normalize("NFKC", name).strip(" .,")) for name in names]
    words = sorted({part.letters if part.rule else part.text for layout in layouts for part in layout} - {""})
    rankings = dict(zip(words, (model or shipped_model()).spell(words, top, fast=fast), strict=True)) if words else {}

    def spelt(part: Part) -> Ranking:
        if part.rule:
            return mixed([(part.text, 1.0)], ESTABLISHED_SHARE, rankings.get(part.letters, []), top)
        return rankings[part.text] or [(spell_out(part.text), 1.0)]

    return [joined(list(map(spelt, layout)), top) if layout else [] for layout in layouts]


def _lay_out(name: str) -> list[Part]:
    """A name's parts. It keeps its spaces, digits and other scripts, and loses its hyphens: Jean-Paul is 장폴."""
    tokens = list(_TOKEN.finditer(name))
    if not any(token[1] for token in tokens):
        return []
    layout: list[Part] = []
    in_capitals = is_title([token[1] for token in tokens if token[1]])
    for token in tokens:
        if not token[1]:
            layout.append(Part(token[0] if token[0].isalnum() else " ", "kept"))
        elif token[1].isascii() or len(token[1]) == 1:
            layout += parts(token[1] if token[1].isascii() else sounded_letters(token[1])[:1], in_capitals)
        else:
            layout += parts(sounded_letters(token[1]).title(), in_capitals)
    return layout
