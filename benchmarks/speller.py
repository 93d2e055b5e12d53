"""`transliterate` beside Phonetisaurus, on one core. Both learn from DICT's training split and spell its names.

    python -m benchmarks.speller [PYTHON]

PYTHON is an interpreter that has the `phonetisaurus` package; by default, this one. Start-up is included.
"""

import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from benchmarks.measure import YINYI, compare, report, time_call, time_command
from yinyi.generation.speller_file import save_speller
from yinyi.lexicons.query.transliteration import transliterate
from yinyi.training.shared_data import shared_rows
from yinyi.training.speller.assembly import train_speller
from yinyi.training.speller.examples import Example
from yinyi.training.speller.recipe import Recipe

FAST_NAMES = 100_000
DEFAULT_NAMES = 20_000
TRAIN_PEER = """
import sys, phonetisaurus
with open(sys.argv[1], encoding="utf-8") as lines:
    phonetisaurus.train({word: [list(spelling)] for word, spelling in map(str.split, lines)}, sys.argv[2])
environment = phonetisaurus.guess_environment()
print(environment["PATH"], environment["LD_LIBRARY_PATH"], sep="\\n")
"""


def main(peer_python: str = sys.executable) -> None:
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    train, valid, test = (
        [Example(row["latin"], row["native"]) for row in shared_rows(f"pairs/benchmark/dict.{split}")]
        for split in ("train", "valid", "test")
    )
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        save_speller(folder / "dict.npz", train_speller(train, valid[:100], Recipe(), 0, folder))
        ours = [*YINYI, "transliterate", "--fast", "--model", folder / "dict.npz"]
        theirs = _phonetisaurus(peer_python, train, folder)

        names = _write(folder / "test.txt", [example.letters for example in test])
        their_accuracy = _accuracy([*theirs, f"--wordlist={names}"], -1, test)
        report("Phonetisaurus, dict.test", their_accuracy, "% right")
        report("--fast, dict.test", _accuracy([*ours, "--top=1", names], 1, test), "% right", at_least=their_accuracy)

        many = _write(folder / "many.txt", _spliced(train))
        for top in (1, 5):
            compare(
                f"--fast, {FAST_NAMES:,} names, top {top}",
                time_command([*ours, f"--top={top}", many], repeats=1),
                time_command([*theirs, f"--nbest={top}", f"--wordlist={many}"], repeats=1),
                against="Phonetisaurus",
                target=2.0,
            )
        _shipped(_write(folder / "some.txt", _spliced(train)[:DEFAULT_NAMES]), many)


def _shipped(some: Path, many: Path) -> None:
    command = [*YINYI, "transliterate"]
    report("shipped model", DEFAULT_NAMES / time_command([*command, some], repeats=1).wall, "names/s", at_least=1400)
    report("shipped model, --fast", FAST_NAMES / time_command([*command, "--fast", many], repeats=1).wall, "names/s")
    report("one name, command", time_command([*command, "Lindqvist"]).wall, "s")
    report("one name, Python, once loaded", 1000 * time_call(lambda: transliterate("Lindqvist")).wall, "ms")


def _phonetisaurus(python: str, train: Sequence[Example], folder: Path) -> list[object]:
    """Train it with its default settings. Returns the command of its compiled decoder, with no Python around it."""
    pairs = _write(folder / "pairs.txt", [f"{example.letters} {example.written}" for example in train])
    *_, programs, libraries = _lines([python, "-c", TRAIN_PEER, pairs, folder / "dict.fst"])
    settings = f"PATH={programs}", f"LD_LIBRARY_PATH={libraries}"
    return ["env", *settings, "phonetisaurus-g2pfst", f"--model={folder / 'dict.fst'}"]


def _spliced(examples: Sequence[Example]) -> list[str]:
    """The start of one name with the end of another: more distinct names than the test split has."""
    generator = random.Random(0)
    names: dict[str, None] = {}
    while len(names) < FAST_NAMES:
        first, second = generator.choices(examples, k=2)
        names[first.letters[:4] + second.letters[4:]] = None
    return list(names)


def _write(path: Path, lines: Sequence[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def _lines(command: Sequence[object]) -> list[str]:
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", check=True)
    return done.stdout.splitlines()


def _accuracy(command: Sequence[object], column: int, examples: Sequence[Example]) -> float:
    """The percentage of names whose line of output has the right spelling, less its spaces, in this column."""
    found = {cells[0]: cells[column].replace(" ", "") for cells in (line.split("\t") for line in _lines(command))}
    return 100 * sum(found.get(example.letters) == example.written for example in examples) / len(examples)


if __name__ == "__main__":
    main(*sys.argv[1:])
