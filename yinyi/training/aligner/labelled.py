"""The model-labelled names of the NTREX excerpts in ../shared, and how an alignment is scored against them."""

import csv
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from yinyi.documents.document import Document
from yinyi.documents.sources import read_documents
from yinyi.training.aligner.evaluation import Tally
from yinyi.training.shared_data import DATA, SHARED

DOUBTFUL = "?"
_SENTENCES = 6


@dataclass(frozen=True)
class LabelledCorpus:
    name: str
    latin: list[Document]
    native: list[Document]
    """The labelled excerpts."""
    whole: tuple[list[Document], list[Document]]
    """The documents that they open."""
    forms: Mapping[str, set[str]]
    """The right native forms of each Latin word, all as `plain` gives them."""

    def tally(self, pairs: Iterable[tuple[str, str]]) -> Tally:
        distinct = {(plain(latin), plain(native)) for latin, native in pairs}
        names = {latin for latin, forms in self.forms.items() if forms != {DOUBTFUL}}
        found = {latin for latin, native in distinct if native in self.forms.get(latin, ())}
        wrong = [pair for pair in distinct if {pair[1], DOUBTFUL}.isdisjoint(self.forms.get(pair[0], ()))]
        return Tally(len(found), len(names - found), len(wrong))


def plain(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold().strip()


def labelled_corpora() -> list[LabelledCorpus]:
    with (SHARED / "gold/comparable-dev.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    forms: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for row in rows:
        forms[row["language"]][plain(row["latin"])].update(map(plain, row["forms"].split("|")))
    ids = {row["doc"] for row in rows}
    whole = {name: _documents(name, ids) for name in ("eng", *forms)}
    return [
        LabelledCorpus(name, _excerpts(whole["eng"]), _excerpts(whole[name]), (whole["eng"], whole[name]), dict(known))
        for name, known in forms.items()
    ]


def _documents(name: str, ids: set[str]) -> list[Document]:
    return [doc for doc in read_documents([str(DATA / f"comparable/ntrex.{name}.jsonl.gz")]) if doc.id in ids]


def _excerpts(documents: list[Document]) -> list[Document]:
    return [replace(doc, text="\n".join(doc.text.split("\n")[:_SENTENCES])) for doc in documents]
