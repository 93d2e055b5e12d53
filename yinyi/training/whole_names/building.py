"""Building the model of whole names.

A first model knows only lists and labels. It mines unlabelled prose, and the second also counts what was mined.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from yinyi.documents.document import Document
from yinyi.mining.mention import Mention
from yinyi.mining.miner import load_miner
from yinyi.mining.whole_names.extents import Choices, ExtentModel
from yinyi.mining.whole_names.model import Knowledge, WholeNameModel
from yinyi.mining.whole_names.ngram_facts import Fact, HashedRows
from yinyi.mining.whole_names.survey import Survey
from yinyi.training.whole_names import sources
from yinyi.training.whole_names.counting import Gloss, Harvest, gloss_facts, known_pairs, listed_facts
from yinyi.training.whole_names.fitting import UNLABELLED, Lessons, calibration, fit_extents
from yinyi.training.whole_names.sources import Excerpt, source_of
from yinyi.training.whole_names.translations import learn_translations
from yinyi.training.whole_names.types import Opinion, fit_types

FOLDS = 5
SURE = 0.6
"""The score from which a mined gloss is learnt from."""
_BATCH = 2000


class Heard(NamedTuple):
    """Documents, and the miner's mentions by sound in each."""

    documents: Sequence[Document]
    mentions: list[list[Mention]]

    @classmethod
    def of(cls, documents: Sequence[Document]) -> Self:
        batches = (load_miner().mine(documents[k : k + _BATCH]) for k in range(0, len(documents), _BATCH))
        return cls(documents, [mentions for batch in batches for mentions in batch.mentions])


def unlabelled_prose(labelled: Sequence[Excerpt], gold: Sequence[Excerpt]) -> list[Document]:
    """Without the documents of `gold` and the lines of `labelled`, whose names the fitting must not find known."""
    unseen = {excerpt.id.partition("@")[0] for excerpt in gold}
    texts = {key: document.text for key, document in sources.prose().items() if key not in unseen}
    for excerpt in labelled:
        if excerpt.only:
            start, end = excerpt.only
            texts[excerpt.id] = texts[excerpt.id].replace(excerpt.text[max(start - 25, 0) : end + 5], "\n")
    return [Document(*each) for each in texts.items()]


def learn_knowledge(prose: Sequence[Document], mined: Harvest | None) -> Knowledge:
    names = sources.open_names()
    pairs = [(name.latin, name.native) for name in names] + (mined.pairs if mined else [])
    translations = learn_translations(pairs)
    columns = listed_facts(names, [document.text for document in prose], translations)
    columns |= gloss_facts(mined.glosses) if mined else {}
    # The open lists have few firms, brands and works, and nothing else shows where such a name ends.
    others = {name[:2] for name in sources.share_alike_names() if name.type in ("organisation", "product", "work")}
    return Knowledge(translations, HashedRows.of(columns, len(Fact)), known_pairs([*pairs, *others - set(pairs)]))


def harvest(prose: Heard, knowledge: Knowledge, extents: ExtentModel) -> Harvest:
    glosses, may_keep, cues = [], [], []
    for first in range(0, len(prose.documents), _BATCH):
        documents, mentions = prose.documents[first : first + _BATCH], prose.mentions[first : first + _BATCH]
        if not (survey := Survey.of([document.text for document in documents], mentions, knowledge)):
            continue
        choices, text = extents.choose(survey.found, survey.evidence), survey.found.text
        chosen = choices.candidate[extents.scores(choices) >= SURE]
        spans, least = survey.spans(chosen), survey.found.sites["least_start"][survey.found.site[chosen]]
        glosses += [
            Gloss(text.text[a:b], text.text[before:start], text.text[start:end])
            for before, a, b, start, end in zip(*(edge.tolist() for edge in (least, *spans[1:])), strict=True)
        ]
        numbers = text.starts.searchsorted(spans.start, "right") - 1
        may_keep += [source_of(documents[number].id) not in sources.NO_PAIRS_FROM for number in numbers]
        cues.append(survey.type_cues(chosen))
    return Harvest(glosses, may_keep, *map(np.vstack, zip(*cues, strict=True)))


def fit_model(lessons: Lessons, knowledge: Knowledge, opinions: Sequence[Opinion]) -> WholeNameModel:
    return WholeNameModel(knowledge, fit_extents(lessons), fit_types(lessons, opinions))


def cross_validated(lessons: Lessons, knowledge: Knowledge, opinions: Sequence[Opinion]) -> dict[str, WholeNameModel]:
    """For each source, a model that has seen none of its labels. All share one calibration, from their choices."""
    names = sorted(set(lessons.sources.tolist()) - {sources.MADE_UP})
    models: dict[str, WholeNameModel] = {}
    held_out = []
    for fold in range(FOLDS):
        unseen = names[fold::FOLDS]
        model = fit_model(lessons.of_sources([*set(names) - set(unseen), sources.MADE_UP]), knowledge, opinions)
        models |= dict.fromkeys(unseen, model)
        choices = model.extents.choose(lessons.survey.found, lessons.survey.evidence)
        is_unseen = lessons.of_sources(unseen).types[choices.candidate] != UNLABELLED
        held_out.append(Choices(*(array[is_unseen] for array in choices)))
    weights = calibration(lessons, held_out)
    return {name: replace(model, extents=replace(model.extents, calibration=weights)) for name, model in models.items()}
