"""Training and measuring on a user's own tables of pairs."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from yinyi.confusion_matrices.sound_model import SoundModel
from yinyi.documents.streams.opening import public_name
from yinyi.documents.tables.reader import read_table
from yinyi.errors import InputError
from yinyi.text.scripts import HAN, KANA, LATIN, language_of, scripts_of
from yinyi.training.aligner.evaluation import Tally, among_shuffles
from yinyi.training.aligner.fitting import fit_model
from yinyi.training.aligner.sources import Name
from yinyi.training.aligner.word_pairs import word_pairs


def train_aligner(files: Sequence[str], language: str | None) -> SoundModel:
    """The pairs may be whole names or titles, and most of them may be translations."""
    names = _read_names(files)
    script = _main_script(names, language, files)
    language = language_of(script, language)
    return fit_model(word_pairs(names, language, script), language, script)


def evaluate_aligner(files: Sequence[str], language: str | None, model_path: Path | None, shuffles: int) -> Tally:
    names = _read_names(files)
    script = _main_script(names, language, files)
    model = SoundModel.load(model_path, script) if model_path else None
    return among_shuffles(names, model, shuffles)


def _read_names(files: Sequence[str]) -> list[Name]:
    tables = (read_table(file).columns for file in files)
    rows = (row for columns in tables for row in zip(columns["latin"], columns["native"], strict=True))
    return list(dict.fromkeys(row for row in rows if all(row)))


def _main_script(names: Sequence[Name], language: str | None, files: Sequence[str]) -> str:
    scripts = Counter(scripts_of([native for _, native in names]))
    if not names or 2 * scripts.pop(LATIN, 0) > len(names):
        cause = "the column `native` is mostly in Latin letters; are the columns swapped?" if names else "no pairs"
        raise InputError(f"{', '.join(map(public_name, files))}: {cause}")
    script = scripts.most_common(1)[0][0]
    return KANA if script == HAN and language_of(script, language) == "ja" else script
