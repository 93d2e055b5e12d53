"""Rebuild the shipped sound models other than Chinese, and the combiner: `python -m yinyi.training.aligner`."""

import logging
from collections.abc import Sequence

import click
import numpy as np

from yinyi.alignment.model_file import save_model
from yinyi.confusion_matrices.every_script import shipped_path
from yinyi.confusion_matrices.letter_odds import USUAL_LETTERS, fit_letter_odds
from yinyi.confusion_matrices.sound_model import SoundModel
from yinyi.phonology.sound_symbols import latin_letters
from yinyi.training.aligner.combination import build_combiners
from yinyi.training.aligner.evaluation import among_shuffles
from yinyi.training.aligner.fitting import fit_model
from yinyi.training.aligner.sources import SCRIPTS, held_out_names, is_held_out, korean_words, training_names
from yinyi.training.aligner.word_pairs import word_pairs
from yinyi.training.shared_data import built_path, is_test_name, measuring_build

_KOREAN_NAMES = 3000


def build_letters() -> None:
    """Both builds use these, so they learn no test word."""
    words = set(latin_letters([latin for language in ("ru", "ko") for latin, _ in training_names(language)]))
    unseen = sorted(
        w for w in words if not any(is_test_name(w, code) or is_held_out(w, code) for code in ("zh", *SCRIPTS))
    )
    save_model(*USUAL_LETTERS, {f"order {k}": fit_letter_odds(unseen, k).astype(np.float16) for k in (1, 3)})


def build_language(language: str, *, measuring: bool) -> SoundModel:
    with measuring_build(measuring):
        pairs = word_pairs(training_names(language), language, SCRIPTS[language])
        pairs = [pair for pair in pairs if not (measuring and is_held_out(pair[0], language))]
        own_names = korean_words(_KOREAN_NAMES) if language == "ko" else []
        model = fit_model(own_names + pairs, language, SCRIPTS[language])
        model.save(built_path(shipped_path(language)))
    return model


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(["letters", *SCRIPTS, "combiner"]))
@click.option("--measuring", is_flag=True, help="Learn no test word, leave the shipped models alone, and measure.")
def main(parts: Sequence[str], measuring: bool) -> None:
    """By default the letters and every language. The combiner comes after these and the Chinese model."""
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    for part in parts or ["letters", *SCRIPTS][measuring:]:
        if part == "letters":
            build_letters()
        elif part == "combiner":
            build_combiners()
        elif (model := build_language(part, measuring=measuring)) and measuring:
            print(part, among_shuffles(held_out_names(part), model), flush=True)


if __name__ == "__main__":
    main()
