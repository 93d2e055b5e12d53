"""Build the shipped miner: `python -m yinyi.training.miner.shipped`.

The first round learns from lists of names. Each later one also learns from what the round before it mined.
"""

import gc
import logging
import random
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from yinyi.alignment.batch import pair_odds
from yinyi.alignment.model_file import save_model
from yinyi.alignment.unit_table import NEVER
from yinyi.confusion_matrices.character_kinds import character_table
from yinyi.confusion_matrices.letter_cuts import cut_by_sound
from yinyi.confusion_matrices.syllabaries import CANTONESE, MANDARIN, UnitCounts
from yinyi.documents.document import Document
from yinyi.mining import model as files
from yinyi.mining.glosses.acceptance import Network
from yinyi.mining.glosses.known_pairs import known_facts
from yinyi.mining.glosses.text_facts import TextFacts
from yinyi.mining.model import LetterCounts, MinerModel
from yinyi.mining.sound import FOREIGN, SLOT_BITS, SOUND_SYSTEMS
from yinyi.text.folding import fold_script
from yinyi.training.miner import sources, tables
from yinyi.training.miner.acceptance import fit_network, hold_contests
from yinyi.training.miner.harvest import Harvest, reap
from yinyi.training.miner.labelled import Part
from yinyi.training.miner.sound import Pair, describe_examples, fit_weights, invented_names, with_false_pairs

log = logging.getLogger(__name__)
ROUNDS = 3
FOLDS = 3
INVENTED = 5000
"""Names for each romanised origin."""


def han_prose(corpus: Sequence[Document]) -> str:
    return fold_script(re.sub("[^㐀-鿿]+", "", "".join(document.text for document in corpus)))


def save_romanised_tables(in_text: Counter[str]) -> None:
    han = tables.han_alphabet()
    for origin, path in files.ROMANISED.items():
        save_model(path, files.TABLE_KIND, files.VERSION, tables.romanised_table(origin, in_text, han).to_arrays())


def without_romanised(pairs: Sequence[Part], in_text: Counter[str]) -> list[Part]:
    """Lists of foreign names hold Chinese, Japanese and Korean ones too. Their characters give them away."""
    in_names = Counter("".join(han for _, han in pairs))
    likeness = tables.likeness("foreign", in_names, in_text, in_names)
    is_spelt = (
        np.max([pair_odds(files.romanised_table(o), *zip(*pairs, strict=True)) for o in files.ROMANISED], 0) > NEVER
    )
    return [
        pair
        for pair, spelt in zip(pairs, is_spelt, strict=True)
        if not spelt or min(map(likeness.__getitem__, pair[1])) > 0
    ]


def fit_sound(listed: list[Part], harvest: Harvest, prose: str, in_text: Counter[str]) -> MinerModel:
    """Everything but the acceptance model."""
    draw, han = random.Random(0), tables.han_alphabet()
    invented = [pair for origin in SOUND_SYSTEMS[1:] for pair in invented_names(origin, INVENTED, draw)]
    romanised = invented + harvest.romanised
    pairs, heard = listed + harvest.foreign, sources.cantonese_pairs() + harvest.cantonese
    letter_odds = tables.letter_trigrams(
        [word for word, _ in pairs] + " ".join(pair.latin for pair in romanised).split()
    )
    cuts = cut_by_sound(pairs, tables.by_chance(pairs, letter_odds), MANDARIN, Counter())
    heard_cuts = cut_by_sound(heard, tables.by_chance(heard, letter_odds), CANTONESE, Counter())
    new = set(without_romanised(heard, in_text)) - {pair for pair, cut in zip(pairs, cuts, strict=True) if cut}
    cut_pairs = [(pair, cut) for pair, cut in zip(pairs, cuts, strict=True) if cut]
    cut_pairs += [(pair, cut) for pair, cut in zip(heard, heard_cuts, strict=True) if cut and pair in new]
    log.info("%d foreign names, of which %d match by sound; %d romanised", len(pairs), len(cut_pairs), len(romanised))

    def fold_of(latin: str) -> int:
        return zlib.crc32(latin.encode()) % FOLDS

    def counts_without(fold: int) -> tuple[UnitCounts, UnitCounts]:
        both = cut_pairs, zip(heard, heard_cuts, strict=True)
        foreign, cantonese = (
            Counter(u for pair, cut in each if fold_of(pair[0]) != fold for u in cut) for each in both
        )
        return foreign, cantonese

    # A pair that fails by sound is known only if sources agree on it.
    witnesses = Counter(pair for pair, _ in cut_pairs) | Counter({p: n for p, n in Counter(pairs).items() if n > 1})
    witnesses.update(pair[:2] for pair in harvest.romanised)
    (foreign, cantonese), no_facts = counts_without(-1), TextFacts.none()
    model = MinerModel(
        foreign=tables.foreign_table(foreign, cantonese, in_text, han),
        counts=LetterCounts.pack(
            foreign=foreign, cantonese=cantonese, text=Counter({(c, ""): n for c, n in in_text.items()})
        ),
        syllables=tables.syllable_numbers(han),
        letter_odds=letter_odds,
        weights=np.zeros(1 << SLOT_BITS, np.float32),
        facts=no_facts.adding([*known_facts(witnesses, character_table(han), no_facts), *harvest.facts]),
        network=Network(*np.zeros((4, 0), np.float32)),
    )
    # Each pair is described by a table that has not seen it, as new names will be.
    examples = with_false_pairs([Pair(*pair, FOREIGN) for pair in dict(cut_pairs)] + romanised, prose, draw)
    folds = np.array([fold_of(pair.latin) for pair in examples])
    described = (
        describe_examples(
            replace(model, foreign=tables.foreign_table(*counts_without(fold), in_text, han)),
            [examples[index] for index in np.flatnonzero(folds == fold)],
        )
        for fold in range(FOLDS)
    )
    return replace(model, weights=fit_weights(described))


def build() -> MinerModel:
    corpus = sources.unlabelled_corpus()
    prose = han_prose(corpus)
    in_text = Counter(prose)
    save_romanised_tables(in_text)
    listed = without_romanised(sources.listed_pairs(), in_text)
    harvest = Harvest()
    for done in range(1, ROUNDS + 1):
        model = fit_sound(listed, harvest, prose, in_text)
        model = replace(model, network=fit_network(hold_contests(model, sources.training_texts())))
        log.info("Round %d of %d done", done, ROUNDS)
        if done < ROUNDS:
            harvest = reap(model, corpus)
    return model


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    # Millions of small tuples are made, none in a cycle.
    gc.disable()
    build().save(files.SHIPPED)
