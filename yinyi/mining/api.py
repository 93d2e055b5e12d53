"""`yinyi.extract`, `yinyi.score` and `yinyi.explain`."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yinyi.documents.readers.markup import prose_document
from yinyi.errors import InputError
from yinyi.mining.bilingual.sides import glossed_part, inner_bitext
from yinyi.mining.mention import ACCEPTED, Mention, as_written
from yinyi.mining.miner import Miner, load_miner
from yinyi.mining.pairs.explanation import Explanation
from yinyi.mining.whole_names.finding import add_whole_names
from yinyi.text.scripts import LATIN, script_of

ModelPath = str | Path | None
_CHUNK = 1 << 15


def extract(
    text: str,
    *,
    all_names: bool = False,
    threshold: float = ACCEPTED,
    language: str | None = None,
    model: ModelPath = None,
) -> list[Mention]:
    """The pairs in a text, in order: what matches by sound or, with `all_names`, each whole name.

    Of a text that is in two languages, the names of its aligned sentences follow.
    """
    if not isinstance(text, str):
        raise InputError(f"extract takes a string, not {type(text).__name__}")
    document, paired = prose_document("", text), list[Mention]()
    if bitext := inner_bitext(document, _miner(model), language):
        from yinyi.mining.bilingual.naming import bitext_mentions  # Most texts are in one language.

        document, [paired] = glossed_part(document), bitext_mentions([bitext], _miner(model), language)
    findings = _miner(model).mine([document], language)
    if all_names:
        add_whole_names(findings, [document], language)
    found = [*as_written(findings.mentions[0], document.trace), *paired]
    return [each for each in found if each.whole_name == all_names and each.score >= threshold]


def score(
    latins: Sequence[str],
    natives: Sequence[str],
    *,
    language: str | None = None,
    model: ModelPath = None,
    jobs: int | None = None,
) -> NDArray[np.float32]:
    """For each pair, the probability that one whole side renders the other."""
    return judge(latins, natives, language=language, model=model, jobs=jobs)[0]


def judge(
    latins: Sequence[str], natives: Sequence[str], *, language: str | None, model: ModelPath, jobs: int | None
) -> tuple[NDArray[np.float32], NDArray[np.object_]]:
    """Scores and origins, on `jobs` threads."""
    if isinstance(latins, str) or isinstance(natives, str):
        raise InputError("score takes two sequences of names: put a single name in a list")
    if len(latins) != len(natives):
        raise InputError(f"score needs as many Latin names as native ones, not {len(latins):,} and {len(natives):,}")
    miner, sides = _miner(model), [side if isinstance(side, list) else list(side) for side in (latins, natives)]

    def judge_chunk(start: int) -> tuple[NDArray[np.float32], NDArray[np.object_]]:
        return miner.judge(sides[0][start : start + _CHUNK], sides[1][start : start + _CHUNK], language)

    try:
        if len(latins) <= _CHUNK:
            return judge_chunk(0)
        with ThreadPoolExecutor(jobs or os.cpu_count()) as threads:
            scores, origins = zip(*threads.map(judge_chunk, range(0, len(latins), _CHUNK)), strict=True)
    except TypeError:
        for row, pair in enumerate(zip(*sides, strict=True)):
            if not all(isinstance(name, str) for name in pair):
                raise InputError(f"pair {row} is {pair!r}: both sides must be strings") from None
        raise
    return np.concatenate(scores), np.concatenate(origins)


def explain(latin: str, native: str, *, model: ModelPath = None) -> Explanation:
    """The alignment of a pair, and what each model thought of it. The sides may come in either order."""
    if script_of(native) == LATIN != script_of(latin):
        latin, native = native, latin
    return _miner(model).explain(latin, native)


def _miner(model: ModelPath) -> Miner:
    return load_miner(Path(model) if model else None)
