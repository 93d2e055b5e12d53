"""The paper's table: distinct right pairs by each method, on pages and on anchors, beside the full system."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from yinyi.documents.document import Document
from yinyi.mining.anchors import anchor_mentions
from yinyi.mining.mention import ACCEPTED, Mention
from yinyi.mining.miner import Miner
from yinyi.training.miner.labelled import as_part
from yinyi.training.paper.answers import Answers
from yinyi.training.paper.candidates import Candidate, anchor_candidates, page_candidates
from yinyi.training.paper.method import METHODS, THRESHOLD, Pair, paper_pairs

FULL_SYSTEM = "yinyi"
_BATCH = 500

Names = dict[str, set[tuple[Pair, ...]]]
"""By method. A name is its words, each with its characters."""


class Result(NamedTuple):
    source: str
    """`pages` or `anchors`."""
    method: str
    right: int
    wrong: int
    precision: float


def run_experiment(
    documents: Iterable[Document], miner: Miner, answers: Answers | None, threshold: float = THRESHOLD
) -> Iterator[Result]:
    """With no `answers`, a pair counts as right if the full system finds it too."""
    on_pages: Names = defaultdict(set)
    texts_by_url: dict[str, set[str]] = defaultdict(set)
    documents = iter(documents)
    while batch := list(islice(documents, _BATCH)):
        candidates = chain.from_iterable(page_candidates(document.text) for document in batch)
        _add(on_pages, candidates, chain.from_iterable(miner.mine(batch).mentions), threshold)
        for url, text in chain.from_iterable(document.anchors for document in batch):
            texts_by_url[url].add(text)
    on_anchors: Names = defaultdict(set)
    _add(on_anchors, anchor_candidates(texts_by_url), anchor_mentions(miner, texts_by_url), threshold)
    for source, names in (("pages", on_pages), ("anchors", on_anchors)):
        key = answers or Answers.of([as_part(*word) for word in name] for name in sorted(names[FULL_SYSTEM]))
        for method in (*METHODS, FULL_SYSTEM) if any(names.values()) else ():
            tally = key.tally(names[method])
            yield Result(source, method, *tally, round(tally.precision, 3))


def _add(names: Names, candidates: Iterable[Candidate], mentions: Iterable[Mention], threshold: float) -> None:
    for method, pairs in paper_pairs(list(dict.fromkeys(candidates)), threshold).items():
        names[method].update((pair,) for pair in pairs)
    names[FULL_SYSTEM].update(
        mention.parts or ((mention.latin, mention.native),)
        for mention in mentions
        if mention.score >= ACCEPTED and mention.language == "zh"
    )
