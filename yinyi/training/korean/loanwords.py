"""Build the shipped loanword model: `python -m yinyi.training.korean.loanwords WORDS`.

WORDS is SCOWL's list of English words, which Debian ships in wamerican as /usr/share/dict/american-english.
With --benchmark, train on `en-ko.train` alone and measure each part on `en-ko.test`; nothing is shipped.
"""

import logging
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from yinyi.generation.pool import joined
from yinyi.korean.normalise.latin_parts import is_spelt_out, spell_out
from yinyi.korean.normalise.loanwords import SHIPPED, STANDARD, LoanwordModel
from yinyi.training.korean.loanword_fitting import fit_loanwords
from yinyi.training.korean.loanword_pairs import word_examples, words_of
from yinyi.training.shared_data import Row, built_path, may_train_on, measuring_option, shared_rows, training_rows
from yinyi.training.speller.evaluation import Measures, measure
from yinyi.training.speller.examples import Example
from yinyi.training.speller.recipe import CHECKPOINTS, Recipe

TRAIN, TEST = "pairs/benchmark/en-ko.train", "pairs/benchmark/en-ko.test"
OPEN_NAMES = ("wikidata.en-ko", "geonames.Hang")
RECIPE = Recipe(epochs=12, width=128, character_share=1, batch_size=192)
SHIPPED_RECIPE = replace(RECIPE, epochs=5)
"""It has twice as many words to learn from."""
_KIND_OF_PLACE = re.compile(" [시군구정촌현주]$")


def shipped_examples() -> list[Example]:
    standard = [row for row in training_rows(TRAIN, "ko") if "korean-go" in row["source"].split("|")]
    names = [row for table in OPEN_NAMES for row in training_rows(f"pairs/open/{table}", "ko")]
    examples = [*_examples(standard, STANDARD), *_examples(names, "names")]
    # Respelling an accent can make a test word of a name that was none.
    return [each for each in examples if may_train_on(each.letters, "ko")]


def measured(model: LoanwordModel, rows: Sequence[Row]) -> Measures:
    """The model and the rule for acronyms, without the tables that `propose_hangul` adds. Spaces do not count."""
    names = [words_of(row["latin"]) for row in rows]
    words = sorted({word for name in names for word in name})
    rankings = dict(zip(words, model.spell(words, 10), strict=True))
    rankings |= {word: [(spell_out(word), 1.0)] for word in words if is_spelt_out(word)}
    found = [[text for text, _ in joined([rankings[word] for word in name], 10)] if name else [] for name in names]
    return measure(found, [re.sub("[^가-힣|]", "", row["references"]).split("|") for row in rows])


def parts_of(model: LoanwordModel) -> dict[str, LoanwordModel]:
    bare = replace(model, established={})
    voters = np.tile(np.eye(len(model.by_letter) + len(model.by_sound)), 2)
    return {
        "one transducer, on letters": replace(bare, network=None, vote_weights=voters[0]),
        "one transducer, on phonemes": replace(bare, network=None, vote_weights=voters[len(model.by_letter)]),
        "the network, ranking the letter transducer's best": replace(
            bare, ordinary=frozenset(), vote_weights=voters[0] / 1000
        ),
        "all transducers": replace(bare, network=None),
        "transducers and network": bare,
        "with established spellings": model,
    }


def _examples(rows: Sequence[Row], style: str) -> list[Example]:
    return word_examples(((row["latin"], _KIND_OF_PLACE.sub("", row["native"])) for row in rows), style)


@click.command(help=__doc__)
@click.argument("words", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@measuring_option
@click.option("--benchmark", is_flag=True)
@click.option("--checkpoints", type=click.Path(file_okay=False, path_type=Path), default=CHECKPOINTS)
def command(words: Path, benchmark: bool, checkpoints: Path) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    ordinary = frozenset(re.findall("^[a-z]+$", words.read_text(encoding="utf-8"), re.MULTILINE))
    if not benchmark:
        fit_loanwords(shipped_examples(), ordinary, SHIPPED_RECIPE, checkpoints).save(built_path(SHIPPED))
        return
    model = fit_loanwords(_examples(shared_rows(TRAIN), STANDARD), ordinary, RECIPE, checkpoints)
    for name, part in parts_of(model).items():
        result = measured(part, shared_rows(TEST))
        click.echo(f"{name:<52} top-1 {result.acc_plus:.4f}, top-10 {result.top_10:.4f}")


if __name__ == "__main__":
    command()
