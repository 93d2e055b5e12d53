"""Rebuild the shipped models: `python -m yinyi.training.aligner [letters] [zh ko ...] [combiner]`, by default all."""

import logging
import sys
from itertools import accumulate

from yinyi.mining.comparable.extractors import DATA
from yinyi.mining.comparable.letter_model import MODELS, LetterModel
from yinyi.mining.comparable.model import SoundModel, shipped_path
from yinyi.phonology.sound_symbols import latin_letters
from yinyi.training.aligner.evaluation import among_shuffles
from yinyi.training.aligner.fitting import fit_model
from yinyi.training.aligner.sources import SCRIPTS, held_out_names, is_held_out, training_names
from yinyi.training.aligner.word_pairs import word_pairs
from yinyi.training.shared_data import may_train_on

_CHARACTER_COVERAGE = 0.996


def build_letters() -> None:
    words = set(latin_letters([latin for language in ("ru", "ko") for latin, _ in training_names(language)]))
    unseen = (w for w in words if all(may_train_on(w, code) and not is_held_out(w, code) for code in SCRIPTS))
    LetterModel.fit(sorted(unseen)).save(MODELS / "letters.npz")


def build_language(language: str) -> None:
    pairs = word_pairs(training_names(language), language, SCRIPTS[language])
    model = fit_model([pair for pair in pairs if not is_held_out(pair.letters, language)], language, SCRIPTS[language])
    model.save(shipped_path(language))
    if language == "zh":
        _write_characters(model)
    print(language, among_shuffles(held_out_names(language), model), flush=True)


def _write_characters(model: SoundModel) -> None:
    covered = accumulate(model.name_shares.values())
    characters = "".join(c for c, share in zip(model.name_shares, covered, strict=True) if share <= _CHARACTER_COVERAGE)
    lines = [
        "# The commonest characters of foreign names. Written by `python -m yinyi.training.aligner zh`.",
        *(characters[start : start + 50] for start in range(0, len(characters), 50)),
    ]
    (DATA / "transliteration_characters.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")


def main(parts: list[str]) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    for part in parts or ["letters", *SCRIPTS, "combiner"]:
        if part == "letters":
            build_letters()
        elif part == "combiner":
            from yinyi.training.aligner.combination import build_combiners

            build_combiners()
        else:
            build_language(part)


if __name__ == "__main__":
    main(sys.argv[1:])
