"""`transliterate` beside Phonetisaurus, on one core. Both learn from DICT's training split and spell its names."""

import os
import subprocess
import tempfile
from pathlib import Path

import phonetisaurus

from benchmarks.measure import YINYI, compare, report, time_command
from yinyi.generation.speller_file import save_speller
from yinyi.training.shared_data import shared_rows
from yinyi.training.speller.example import Example
from yinyi.training.speller.recipe import Recipe
from yinyi.training.speller.training import train_speller

DEFAULT_NAMES = 3000


def main() -> None:
    os.environ.update(phonetisaurus.guess_environment(), OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    train, valid, test = (
        [Example(row["latin"], row["native"]) for row in shared_rows(f"pairs/benchmark/dict.{split}")]
        for split in ("train", "valid", "test")
    )
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        save_speller(folder / "dict.npz", train_speller(train, valid[:200], Recipe(), 0, folder))
        phonetisaurus.train({example.letters: [list(example.written)] for example in train}, folder / "dict.fst")
        ours = [*YINYI, "transliterate", "--fast", "--model", folder / "dict.npz"]
        theirs = ["phonetisaurus-g2pfst", f"--model={folder / 'dict.fst'}"]

        names = _write(folder / "test.txt", [example.letters for example in test])
        spellings = [example.written for example in test]
        their_accuracy = _accuracy([*theirs, f"--wordlist={names}"], -1, spellings)
        report("Phonetisaurus, dict.test", their_accuracy, "% right")
        report(
            "--fast, dict.test", _accuracy([*ours, "--top=1", names], 1, spellings), "% right", at_least=their_accuracy
        )

        # The start of one name with the end of another: more unseen names than the test split has.
        words = [a.letters[:4] + b.letters[3:] for a, b in zip(train, reversed(train), strict=True)]
        many = _write(folder / "many.txt", words)
        for top in (1, 5):
            compare(
                f"--fast, {len(words):,} names, top {top}",
                time_command([*ours, f"--top={top}", many], repeats=2),
                time_command([*theirs, f"--nbest={top}", f"--wordlist={many}"], repeats=1),
                against="Phonetisaurus",
                target=2.0,
            )
        some = _write(folder / "some.txt", [example.letters for example in test[:DEFAULT_NAMES]])
        cost = time_command([*YINYI, "transliterate", some], repeats=1)
        report("default, shipped model, start-up included", DEFAULT_NAMES / cost.wall, "names/s", at_least=300)
        report("one name", time_command([*YINYI, "transliterate", "Lindqvist"]).wall, "s")


def _write(path: Path, names: list[str]) -> Path:
    path.write_text("".join(f"{name}\n" for name in names))
    return path


def _accuracy(command: list[object], column: int, spellings: list[str]) -> float:
    """The percentage of the last lines of output whose column, less its spaces, is the right spelling."""
    lines = subprocess.run(
        list(map(str, command)), capture_output=True, encoding="utf-8", check=True
    ).stdout.splitlines()
    found = [line.split("\t")[column].replace(" ", "") for line in lines[-len(spellings) :]]
    return 100 * sum(text == spelling for text, spelling in zip(found, spellings, strict=True)) / len(spellings)


if __name__ == "__main__":
    main()
