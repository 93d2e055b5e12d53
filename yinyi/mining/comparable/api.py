"""Transliteration pairs from two comparable corpora."""

import logging
import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from yinyi.confusion_matrices.every_script import shipped_model
from yinyi.confusion_matrices.sound_model import SoundModel
from yinyi.errors import InputError
from yinyi.mining.comparable.aligner import Aligner
from yinyi.mining.comparable.combiner import log_odds_for
from yinyi.mining.comparable.comparators import BUILT_IN, BY_SOUND, Comparator
from yinyi.mining.comparable.corpus import Corpus, tidied
from yinyi.mining.comparable.extractors import Extractor, Lines, extractor_named, extractors_for
from yinyi.mining.comparable.grouping import Grouping
from yinyi.mining.comparable.inputs import Inputs, Source, read_inputs, sample_of
from yinyi.mining.comparable.morphology import Affixes, AsWritten, Morphology, morphology_for
from yinyi.mining.comparable.results import Alignment
from yinyi.mining.comparable.term_index import index_terms
from yinyi.mining.mention import ACCEPTED
from yinyi.phonology.pronouncers import ListedPronouncer, Pronouncer, pronouncer_for
from yinyi.text.scripts import KANA, LATIN, language_of, script_of, usual_language

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Settings:
    """Each part is named, or is an object of the user's own. What is left out suits the script."""

    language: str | None = None
    group: str | Grouping = "auto"
    window: int = 1
    extractors: Sequence[str | Extractor] = ()
    latin_extractors: Sequence[str | Extractor] = ()
    morphology: Morphology | None = None
    pronouncer: Pronouncer | None = None
    latin_pronouncer: Pronouncer | None = None
    comparators: Sequence[str | Comparator] = BUILT_IN
    model: str | os.PathLike[str] | None = None
    from_scratch: bool = False
    """Leave the shipped model aside, and learn from the corpus alone."""
    min_score: float = ACCEPTED


def run_alignment(a: Source, b: Source | None, settings: Settings) -> Alignment:
    if math.isnan(settings.min_score) or not 0 <= settings.min_score <= 1:
        raise InputError(f"the least score is {settings.min_score}, and must be from 0 to 1")
    aligner = prepare(read_inputs(a, b, settings.group, settings.window, settings.language), settings)
    return Alignment(aligner, *aligner.winners(log_odds_for(settings.min_score)))


def prepare(inputs: Inputs, settings: Settings) -> Aligner:
    """Index both sides and settle on a model, learning one where there is none."""
    names, own = _comparators(settings.comparators)
    groups, group_count = tidied(inputs.groups)
    samples = [sample_of([passage.document for passage in side]) for side in (groups.latin, groups.native)]
    latin_script, script = map(script_of, samples)
    language = language_of(script, inputs.language)
    usual = usual_language(script, language)
    script = KANA if usual == "ja" else script
    if script == latin_script == LATIN and not inputs.language:
        log.warning("Both corpora are in Latin letters.")

    def extractors(chosen: Sequence[str | Extractor], script: str, sample: str) -> list[Extractor]:
        named = [extractor_named(each, script) if isinstance(each, str) else each for each in _several(chosen)]
        return named or ([Lines()] if inputs.listed else extractors_for(script, sample))

    corpus = Corpus(
        index_terms(
            groups.latin, extractors(settings.latin_extractors, latin_script, samples[0]), _affixes(latin_script)
        ),
        index_terms(
            groups.native,
            extractors(settings.extractors, script, samples[1]),
            settings.morphology or morphology_for(script, language),
        ),
        groups.window,
        group_count,
    )
    pronouncers = (
        ListedPronouncer(inputs.pronunciations, settings.latin_pronouncer or pronouncer_for(latin_script, "")),
        ListedPronouncer(inputs.pronunciations, settings.pronouncer or pronouncer_for(script, usual)),
    )
    trained = _trained_model(settings, script, usual) if not {"odds", "perceptron"}.isdisjoint(names) else None
    model = trained or SoundModel.estimate(usual, script, set("".join(corpus.symbols)))
    if set(names) & set(BY_SOUND) == {"perceptron"} and not model.perceptron:
        raise InputError(f"there is no perceptron for {language}: fit one with `yinyi train aligner`, and give --model")
    aligner = Aligner(corpus, model, language, latin_script, pronouncers, names, own)
    if trained or "odds" not in names:
        return aligner
    log.info("Learning how this language spells names from the corpus itself.")
    return aligner.self_taught()


def _affixes(script: str) -> Morphology:
    """The `latin` side keeps its words whole. In another script they may lose listed affixes."""
    morphology = morphology_for(script, language_of(script))
    return morphology if isinstance(morphology, Affixes) else AsWritten()


def _trained_model(settings: Settings, script: str, usual: str) -> SoundModel | None:
    if settings.model is None:
        return None if settings.from_scratch else shipped_model(usual)
    if settings.from_scratch:
        raise InputError("give a model or learn from scratch, not both")
    return SoundModel.load(Path(settings.model), script)


def _comparators(chosen: Sequence[str | Comparator]) -> tuple[list[str], list[Comparator]]:
    names = list(dict.fromkeys(each for each in _several(chosen) if isinstance(each, str)))
    if not chosen or not set(names) <= set(BUILT_IN):
        raise InputError(f"{names} is not a choice of comparators; choose from {', '.join(BUILT_IN)}")
    return names, [each for each in _several(chosen) if not isinstance(each, str)]


def _several(chosen: Any) -> Sequence[Any]:
    return chosen if isinstance(chosen, list | tuple) else [chosen]
