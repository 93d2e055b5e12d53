"""The shipped miner's accuracy: `python -m yinyi.training.miner.figures`.

The acceptance model is fitted on labelled text, so here it is fitted afresh for each fold of sources and measured on
the sources that it has not seen. No other part of the miner has read the labelled documents. Lists of
pairs are judged by the measuring build: run `python -m yinyi.training.miner.shipped --measuring` first.
"""

import csv
import runpy
from collections.abc import Iterator, Sequence
from dataclasses import replace

import click
import numpy as np

from yinyi.documents.document import Document
from yinyi.mining.mention import ACCEPTED, Mention
from yinyi.mining.miner import Miner, load_miner
from yinyi.mining.model import SHIPPED
from yinyi.training.chance import shuffled_pairs
from yinyi.training.miner import sources
from yinyi.training.miner.acceptance import fit_network, hold_contests
from yinyi.training.miner.evaluation import Outcomes, judged_mentions
from yinyi.training.miner.labelled import Labelled
from yinyi.training.shared_data import MEASURING_MODELS, SHARED, shared_rows

FOLDS = 5
NAME_LISTS = ("tw-legislators", "tw-townships.tongyong", "hk-district-councillors")


def cross_validated(miner: Miner, labelled: Sequence[Labelled]) -> list[list[Mention]]:
    """The mentions of each text, from an acceptance model that has seen no text of its source."""
    texts = sources.training_texts()
    contests = hold_contests(miner.model, texts)
    fold_of = {source: number % FOLDS for number, source in enumerate(sorted({each.source for each in texts}))}
    folds = np.array([fold_of[each.source] for each in texts])[contests.texts]
    found: list[list[Mention]] = [[] for _ in labelled]
    for fold in range(FOLDS):
        network = fit_network(contests.only(np.flatnonzero(folds != fold)))
        held_out = [number for number, each in enumerate(labelled) if fold_of[each.source] == fold]
        documents = [Document(labelled[number].id, labelled[number].text) for number in held_out]
        findings = Miner(replace(miner.model, network=network), "").mine(documents)
        for number, mentions in zip(held_out, findings.mentions, strict=True):
            found[number] = mentions
    return found


def running_text(miner: Miner, *, errors: bool) -> Iterator[str]:
    scorer = runpy.run_path(str(SHARED / "tools" / "score_gold.py"))
    sets = {name: sources.gold_records(name) for name in sources.GOLD} | {"our labels": sources.excerpt_records()}
    texts = [Labelled.of(record) for records in sets.values() for record in records]
    found = cross_validated(miner, texts)
    accepted = [mention._asdict() for mentions in found for mention in mentions if mention.score >= ACCEPTED]
    for name, records in sets.items():
        for group, counts in sorted(scorer["tally"](records, accepted, errors).items()):
            if not group.startswith("source"):
                figures = "P {:.3f}  R {:.3f}  F1 {:.3f}".format(*scorer["figures"](counts))
                yield f"{name}, {group:<18}{counts['found'] + counts['missed']:>5} parts  {figures}"
    outcomes = judged_mentions(sources.gold(), found[: len(sources.gold())])
    yield f"origin right for {outcomes.origin_accuracy:.3f} of the parts found"
    for band in outcomes.calibration():
        yield f"scores from {band.least:.2f}: {band.size} with mean {band.score:.3f}, of which {band.right:.3f} right"


def pair_lists(miner: Miner, split: str) -> Iterator[str]:
    rows = shared_rows(f"pairs/benchmark/{split}")
    latins, natives = [row["latin"] for row in rows], [row["native"] for row in rows]
    for times in (10, 50):
        false_latins, false_natives = shuffled_pairs(latins, natives, times)
        scores, _ = miner.judge([*latins, *false_latins], [*natives, *false_natives])
        outcomes = Outcomes.of_pairs(scores, np.arange(len(scores)) < len(rows))
        best, usual = outcomes.best(), outcomes.at(ACCEPTED)
        yield f"{split} at {times} to 1: best F1 {best.f1:.4f} at {best.threshold:.2f}; {usual.f1:.4f} at {ACCEPTED}"


def cases(miner: Miner) -> Iterator[str]:
    for name in ("kuo-yang", "hard-pairs", "listed-names"):
        with (SHARED / "cases" / f"{name}.tsv").open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        scores, _ = miner.judge([row["latin"] for row in rows], [row["native"] for row in rows])
        wanted = np.array([row.get("is_pair", row.get("same", "yes")) in ("yes", "1") for row in rows])
        missed = [rows[index]["latin"] for index in np.flatnonzero((scores >= ACCEPTED) != wanted)]
        yield f"{name}: {len(rows) - len(missed)} of {len(rows)}; missed {', '.join(missed) or 'none'}"


def romanised_names(miner: Miner) -> Iterator[str]:
    for name in NAME_LISTS:
        rows = shared_rows(f"pairs/romanised/{name}")
        latins, natives = [row["latin"] for row in rows], [row["native"] for row in rows]
        accepted = miner.judge(latins, natives)[0] >= ACCEPTED
        false = miner.judge(*shuffled_pairs(latins, natives, 20))[0] >= ACCEPTED
        yield f"{name}: {accepted.mean():.3f} of {len(rows)} accepted, {false.mean():.4f} once shuffled"


@click.command()
@click.option("--errors", is_flag=True, help="List each wrong record and missed part of the running text.")
def main(errors: bool) -> None:
    miner = load_miner()
    for lines in (
        running_text(miner, errors=errors),
        pair_lists(load_miner(MEASURING_MODELS / SHIPPED.name), "dict.test"),
        cases(miner),
        romanised_names(miner),
    ):
        for line in lines:
            print(line, flush=True)


if __name__ == "__main__":
    main()
