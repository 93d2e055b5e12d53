"""`python -m yinyi.training.whole_names`: rebuild the shipped model of whole names and the word translations.

It prints, as JSON Lines, the names that are found in `gold/whole-dev.jsonl` by models that have seen no label of the
excerpt's source. `../shared/tools/score_whole.py` scores them.
"""

import logging
import sys
from dataclasses import replace

import orjson

from yinyi.documents.document import Document
from yinyi.mining.mention import ACCEPTED
from yinyi.mining.whole_names.finding import find_whole_names
from yinyi.training.whole_names import sources
from yinyi.training.whole_names.building import (
    Heard,
    cross_validated,
    fit_model,
    harvest,
    learn_knowledge,
    unlabelled_prose,
)
from yinyi.training.whole_names.fitting import Lessons, fit_extents
from yinyi.training.whole_names.types import learn_opinions

log = logging.getLogger("yinyi")


def main() -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    labelled, gold = sources.labelled_excerpts() + sources.made_up_excerpts(), sources.gold_excerpts()
    prose = Heard.of(unlabelled_prose(labelled, gold))
    heard = Heard.of([Document(excerpt.id, excerpt.text) for excerpt in labelled + gold])

    knowledge = learn_knowledge(prose.documents, None)
    mined = harvest(prose, knowledge, fit_extents(Lessons.of(labelled, heard.mentions[: len(labelled)], knowledge)))
    log.info("Mined %d glosses to learn from.", len(mined.glosses))
    knowledge = learn_knowledge(prose.documents, mined)
    opinions = learn_opinions(knowledge.translations, mined)

    lessons = Lessons.of(labelled + gold, heard.mentions, knowledge)
    unseeing = cross_validated(lessons, knowledge, opinions)
    for excerpt, document, mentions in list(zip(labelled + gold, *heard, strict=True))[len(labelled) :]:
        for _, name, _ in find_whole_names(unseeing[excerpt.source], [document], [mentions], None):
            if name.score >= ACCEPTED:
                sys.stdout.buffer.write(orjson.dumps(name._asdict()) + b"\n")
    model = fit_model(lessons, knowledge, opinions)
    replace(model, extents=replace(model.extents, calibration=unseeing[gold[0].source].extents.calibration)).save()


if __name__ == "__main__":
    main()
