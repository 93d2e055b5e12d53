"""Fits the weights that pair names in bilingual text: `python -m yinyi.training.bilingual`.

Each keyed work is also taken in thin slices, where its frequent names are rare, and with its sides shuffled, where
they have no rendering. Our own labels add doubtful names of every work. It prints how each work does under weights
that were fitted on the others.
"""

import csv
import random
import tarfile
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yinyi.documents.editions import twin_files
from yinyi.documents.sources import read_documents
from yinyi.mining.bilingual.candidates import Evidence, Work
from yinyi.mining.bilingual.latin_names import DATA
from yinyi.mining.bilingual.native_sides import native_side
from yinyi.mining.bilingual.pairing import Pairing
from yinyi.mining.bilingual.sides import Row, inner_rows, read_twins, rows_of
from yinyi.mining.mention import ACCEPTED
from yinyi.mining.miner import load_miner
from yinyi.text.folding import latin_form, native_form
from yinyi.text.scripts import HAN
from yinyi.training.choice import fit_choice
from yinyi.training.shared_data import SHARED

HEADER = "# Written by `python -m yinyi.training.bilingual`.\n# feature\tweight\n"
SLICES = (3, 12, 12, 40, 40, 40)
"""One row in so many."""
PENALTY = 0.5
KEY = SHARED / "gold" / "bilingual-dev.tsv"
DOUBTFUL = Path(__file__).parents[2] / "labels" / "bilingual" / "doubtful.tsv"

Key = Mapping[str, set[str]]


class Example(NamedTuple):
    measures: Path | None
    """The labels that it is from, if it is of a whole work."""
    features: NDArray[np.float64]
    right: list[bool]


def work_rows(folder: Path) -> list[Row]:
    miner, files = load_miner(), sorted(str(path) for path in folder.rglob("*") if path.is_file())
    twins = [(files[0], files[1])] if len(files) == 2 else twin_files(files)
    rows = [row for document in read_documents([str(folder)]) for row in inner_rows(document, miner, None)]
    return rows + [row for pair in twins for row in rows_of(read_twins(*pair, miner, None))]


def examples(rows: Sequence[Row], key: Key, doubtful: Key) -> Iterator[Example]:
    yield from _examples(rows, doubtful, DOUBTFUL)
    if not key:
        return
    draw = random.Random(0)
    yield from _examples(rows, key, KEY)
    for share in SLICES:
        yield from _examples(draw.sample(rows, len(rows) // share), key)
    latins, natives = zip(*sorted(draw.sample(rows, len(rows) // 25), key=lambda row: len(row[0])), strict=True)
    yield from _examples(list(zip(latins, natives[1:], strict=False)), key)


def _examples(rows: Sequence[Row], key: Key, measures: Path | None = None) -> Iterator[Example]:
    latins, natives = zip(*rows, strict=True)
    pairing = Pairing(Work(latins, native_side(natives, HAN, "zh"), "zh", load_miner()))
    words = {word for name in pairing.names if latin_form(name.written) in key for word in name.words}
    for question in pairing.questions([name for name in pairing.names if words.issuperset(name.words)]):
        if (forms := key.get(latin_form(question.name.written))) is not None and question.forms:
            yield Example(measures, question.features, [native_form(form) in forms for form in question.forms])


def fit(found: Sequence[Example]) -> NDArray[np.float64]:
    sets = np.arange(len(found)).repeat([len(example.right) for example in found])
    right = np.concatenate([example.right for example in found])
    return fit_choice(np.vstack([example.features for example in found]), sets, right, PENALTY)


def report(by_work: Mapping[str, Sequence[Example]], keys: Mapping[Path, Mapping[str, Key]]) -> None:
    for work, own in by_work.items():
        weights = fit([example for other, found in by_work.items() if other != work for example in found])
        for labels in (labels for labels in keys if work in keys[labels]):
            answers = []
            for example in (example for example in own if example.measures == labels):
                odds = np.exp(example.features @ weights)
                if odds.max() >= ACCEPTED * (1 + odds.sum()):
                    answers.append(example.right[odds.argmax()])
            right, rendered = sum(answers), sum(map(bool, keys[labels][work].values()))
            print(f"{work:20} {labels.stem:14} {right} right and {len(answers) - right} wrong of {rendered}")


def read_keys(labels: Path = KEY) -> dict[str, dict[str, set[str]]]:
    keys: dict[str, dict[str, set[str]]] = defaultdict(dict)
    with labels.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            keys[row["work"]][latin_form(row["latin"])] = set(map(native_form, row["native"].split("|"))) - {""}
    return keys


def save(weights: NDArray[np.float64]) -> None:
    lines = (f"{name}\t{weight:.2f}\n" for name, weight in zip(Evidence._fields, weights, strict=True))
    (DATA / "weights.tsv").write_text(HEADER + "".join(lines), "utf-8")


def main() -> None:
    keys, by_work = {labels: read_keys(labels) for labels in (KEY, DOUBTFUL)}, {}
    for work, doubtful in keys[DOUBTFUL].items():
        with tempfile.TemporaryDirectory() as folder:
            with tarfile.open(SHARED / "data" / "bilingual" / f"{work}.tar.xz") as archive:
                archive.extractall(folder, filter="data")
            by_work[work] = list(examples(work_rows(Path(folder, work)), keys[KEY].get(work, {}), doubtful))
    report(by_work, keys)
    save(fit([example for found in by_work.values() for example in found]))


if __name__ == "__main__":
    main()
