"""What a user gives the miner to learn from or be measured on: tables of pairs, labelled documents, a lexicon."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress

from yinyi.documents.document import Document
from yinyi.documents.readers.plain_text import read_lines
from yinyi.errors import InputError
from yinyi.lexicons.entry import MINED, REJECTED, VERIFIED, Entry
from yinyi.lexicons.imports.glossary import read_glossary
from yinyi.lexicons.lexicon import Lexicon
from yinyi.lexicons.query.selection import Selection
from yinyi.mining.miner import Miner
from yinyi.training.miner.adaptation import Lessons
from yinyi.training.miner.evaluation import Outcomes
from yinyi.training.miner.labelled import Labelled, as_part

SURE = 0.9
"""An entry that nobody has judged is learnt from at this score."""


def lessons_of(files: Sequence[str], db: str | None) -> Lessons:
    """Files are read as `import` reads them, and a row that is left with no verdict counts as mined."""
    pairs: dict[str, list[tuple[str, str]]] = {VERIFIED: [], MINED: [], REJECTED: []}
    for glossary in map(read_glossary, files):
        for line, cause in glossary.bad_rows[:1]:
            raise InputError(f"{glossary.source}, line {line}: {cause}")
        for claim in glossary.claims:
            pairs[claim.said.verdict or MINED].append((claim.latin, claim.native))
    if db:
        with Lexicon(db) as lexicon:
            for entry in lexicon.entries(Selection(tuple(pairs), "zh")):
                if entry.status != MINED or entry.score >= SURE:
                    pairs[entry.status].append((entry.latin, entry.native))
    return Lessons(pairs[VERIFIED], pairs[MINED], pairs[REJECTED])


def labelled_documents(files: Sequence[str]) -> Iterator[Labelled]:
    for file in files:
        for number, line in enumerate(read_lines(file), 1):
            if line.strip():
                yield _labelled(line, f"{file}, line {number}")


def judged_by_verdicts(db: str, miner: Miner | None) -> Outcomes:
    """The mined entries that have a verdict, each with its stored score, or with what `miner` gives its sentences."""
    with Lexicon(db) as lexicon:
        judged = [entry for entry in lexicon.entries(Selection((VERIFIED, REJECTED))) if entry.best_score]
        if not judged:
            raise InputError("no mined entry of this database has a verdict yet: give some with `yinyi review`")
        scores = [_score_again(lexicon, entry, miner) if miner else entry.score for entry in judged]
    return Outcomes.of_pairs(scores, [entry.status == VERIFIED for entry in judged])


def _score_again(lexicon: Lexicon, entry: Entry, miner: Miner) -> float:
    found = miner.mine([Document("", citation.context) for citation in lexicon.citations(entry)], entry.language)
    pair = as_part(entry.latin, entry.native)
    scores = (
        mention.score
        for mentions in found.mentions
        for mention in mentions
        if any(as_part(*each) == pair for each in ((mention.latin, mention.native), *mention.parts))
    )
    return max(scores, default=0.0)


def _labelled(line: str, place: str) -> Labelled:
    with suppress(ValueError, KeyError, TypeError, AttributeError):
        if isinstance((record := json.loads(line))["text"], str):
            return Labelled.of(record)
    example = '{"text": "歐巴馬（Obama）", "names": [{"parts": [["Obama", "歐巴馬"]]}]}'
    raise InputError(f"{place}: not a labelled document, such as {example}")
