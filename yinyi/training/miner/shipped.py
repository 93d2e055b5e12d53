"""Build the shipped miner: `python -m yinyi.training.miner.shipped`.

The first round learns from lists of names. Each later one also learns from what the round before it mined.
"""

import gc
import logging
import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

import click
import numpy as np

from yinyi.alignment.batch import pair_odds
from yinyi.alignment.model_file import save_model
from yinyi.alignment.unit_table import NEVER, UnitTable
from yinyi.confusion_matrices.counting import cut_by_sound
from yinyi.confusion_matrices.every_script import SoundModels, shipped_path
from yinyi.confusion_matrices.letter_odds import LETTERS, fit_letter_odds, name_likeness
from yinyi.confusion_matrices.rescoring import FOREIGN
from yinyi.confusion_matrices.romanised import TABLE_FORMAT, romanised_system, romanised_table
from yinyi.confusion_matrices.sound_model import ORDINARY_SHARE, SoundModel
from yinyi.confusion_matrices.syllabaries import CANTONESE, MANDARIN, UnitCounts
from yinyi.documents.document import Document
from yinyi.mining.comparable.extractors import DATA
from yinyi.mining.glosses.network import Network
from yinyi.mining.glosses.text_facts import TextFacts, known_facts
from yinyi.mining.model import SHIPPED, MinerModel
from yinyi.phonology.readings.characters import reading_table
from yinyi.phonology.spellings import ROMANISED_ORIGINS, name_characters, spellings
from yinyi.text.characters import HAN_RUN
from yinyi.text.folding import fold_script
from yinyi.text.scripts import HAN
from yinyi.training.aligner.fitting import MOST_PAIRS, fit_perceptron
from yinyi.training.miner import sources
from yinyi.training.miner.acceptance import fit_network, hold_contests
from yinyi.training.miner.false_pairs import invented_names, with_false_pairs
from yinyi.training.miner.harvest import Harvest, reap
from yinyi.training.miner.labelled import Part
from yinyi.training.rescoring import Example, counts_without, cross_fitted_weights
from yinyi.training.shared_data import built_path, measuring_option

log = logging.getLogger(__name__)
ROUNDS = 3
INVENTED = 5000
"""Names for each romanised origin."""
_ORDINARY_SHARES = {
    "mandarin": 0.3,
    "cantonese": 0.2,
    "hokkien": 0.2,
    "japanese": 0.15,
    "korean": 0.1,
    "vietnamese": 0.15,
}
"""How many of the characters in names of each origin are drawn like those of ordinary text."""
_TRANSLATED = re.compile(
    "^(new|nieder|nizhn).*=[新下]|(town|ville|village|hills?|land|stone|jarvi|sysla)=.*[城镇市村山地岛石湖县]$"
)
"""So many sources translate these pieces of names that they would pass for established sounds."""
_CHARACTER_COVERAGE = 0.996


def han_prose(corpus: Sequence[Document]) -> str:
    return fold_script("".join(run for document in corpus for run in HAN_RUN.findall(document.text)))


def han_alphabet() -> list[str]:
    return sorted({fold_script(each) for language in ("mandarin", "japanese") for each in reading_table(language)})


def save_romanised_tables(in_text: Counter[str]) -> None:
    for origin in ROMANISED_ORIGINS:
        known = filter(spellings(origin).__contains__, han_alphabet())
        system = romanised_system(
            origin, name_likeness(name_characters(origin), in_text, known, _ORDINARY_SHARES[origin])
        )
        save_model(built_path(shipped_path(origin)), *TABLE_FORMAT, UnitTable.build([system], LETTERS).to_arrays())


def without_romanised(pairs: Sequence[Part], in_text: Counter[str]) -> list[Part]:
    """Lists of foreign names hold Chinese, Japanese and Korean ones too. Their characters give them away."""
    in_names = Counter("".join(han for _, han in pairs))
    likeness = name_likeness(in_names, in_text, in_names, ORDINARY_SHARE)
    odds = [pair_odds(romanised_table(origin), *zip(*pairs, strict=True)) for origin in ROMANISED_ORIGINS]
    return [
        pair
        for pair, is_spelt in zip(pairs, np.max(odds, 0) > NEVER, strict=True)
        if not is_spelt or min(map(likeness.__getitem__, pair[1])) > 0
    ]


def fit_sound(listed: list[Part], harvest: Harvest, prose: str, in_text: Counter[str]) -> MinerModel:
    """Everything but the acceptance model."""
    draw = random.Random(0)
    invented = [pair for origin in ROMANISED_ORIGINS for pair in invented_names(origin, INVENTED, draw)]
    romanised = invented + harvest.romanised
    pairs, heard = (
        [pair for pair in own if not _TRANSLATED.search("=".join(pair))]
        for own in (listed + harvest.foreign, sources.cantonese_pairs() + harvest.cantonese)
    )
    letter_odds = fit_letter_odds([word for word, _ in pairs] + " ".join(pair.latin for pair in romanised).split())
    cut_pairs, cut_heard = (
        [(pair, cut) for pair, cut in zip(own, cut_by_sound(own, syllabary, letter_odds), strict=True) if cut]
        for own, syllabary in ((pairs, MANDARIN), (heard, CANTONESE))
    )
    new = set(without_romanised(heard, in_text)) - {pair for pair, _ in cut_pairs}
    cut_pairs += [(pair, cut) for pair, cut in cut_heard if pair in new]
    log.info("%d foreign names, of which %d match by sound; %d romanised", len(pairs), len(cut_pairs), len(romanised))

    def counts(fold: int) -> dict[str, UnitCounts]:
        return {"foreign": counts_without(fold, cut_pairs), "cantonese": counts_without(fold, cut_heard)}

    text = Counter({(character, ""): count for character, count in in_text.items()})
    sound = replace(SoundModel.estimate("zh", HAN, han_alphabet(), text=text, **counts(-1)), letter_odds=letter_odds)
    true = list(dict(cut_pairs))
    examples = with_false_pairs([Example(*pair, FOREIGN) for pair in true] + romanised, prose, draw)
    weights = cross_fitted_weights(lambda fold: sound.with_counts(**counts(fold)), examples)
    sound = replace(sound, weights=weights, perceptron=fit_perceptron(draw.sample(true, MOST_PAIRS), sound))

    # A pair that fails by sound is known only if sources agree on it.
    known = Counter(pair for pair, _ in cut_pairs) | Counter({p: n for p, n in Counter(pairs).items() if n > 1})
    known.update(pair[:2] for pair in harvest.romanised)
    facts = TextFacts.none().adding([*known_facts(known, sound.characters, TextFacts.none()), *harvest.facts])
    return MinerModel(facts, Network(*np.zeros((5, 0), np.float32)), SoundModels((sound,)))


def save(model: MinerModel) -> None:
    """The Chinese sound model has a file of its own, since the aligner needs it and no more."""
    model.chinese.save(built_path(shipped_path("zh")))
    replace(model, sounds=model.sounds if built_path(SHIPPED) != SHIPPED else SoundModels()).save(built_path(SHIPPED))
    shares = model.chinese.name_shares
    common = "".join(
        c for c, so_far in zip(shares, accumulate(shares.values()), strict=True) if so_far <= _CHARACTER_COVERAGE
    )
    lines = [
        "# The commonest characters of foreign names. Written by `python -m yinyi.training.miner.shipped`.",
        *(common[start : start + 50] for start in range(0, len(common), 50)),
    ]
    built_path(DATA / "transliteration_characters.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")


@click.command()
@click.option("--onward", is_flag=True, help="Make only one round, from what the shipped miner mines.")
@measuring_option
def main(onward: bool) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    # Millions of small tuples are made, none in a cycle.
    gc.disable()
    corpus = sources.unlabelled_corpus()
    prose = han_prose(corpus)
    in_text = Counter(prose)
    save_romanised_tables(in_text)
    listed, model = without_romanised(sources.listed_pairs(), in_text), MinerModel.load(SHIPPED) if onward else None
    for done in range(ROUNDS if onward else 1, ROUNDS + 1):
        harvest = reap(model, corpus) if model else Harvest()
        model = fit_sound(listed, harvest, prose, in_text)
        model = replace(model, network=fit_network(hold_contests(model, sources.training_texts())))
        log.info("Round %d of %d done", done, ROUNDS)
        if done == ROUNDS:
            save(model)


if __name__ == "__main__":
    main()
