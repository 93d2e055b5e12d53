"""`yinyi read` beside g2pK, on one core: `python -m benchmarks.korean PYTHON`.

PYTHON belongs to an environment with g2pk2==0.0.3 and python-mecab-ko.
"""

import os
import random
import sys
import tempfile
import zipfile
from pathlib import Path

from benchmarks.measure import YINYI, compare, report, time_command
from yinyi.training.korean.evaluate import corpus_sentences
from yinyi.training.letter_to_sound import read_cmudict

PEER_SENTENCES = 1000
"""g2pK remembers nothing between sentences, so a sample gives its speed."""
SINGLE_LINES = {
    "Hangul alone": "같이 걸어요",
    "numbers and Hanja": "歷史 책 3권",
    "English words": "file을 읽고",
    "with the analyser": "갈 곳 없는 file",
}


def main(peer_python: str) -> None:
    sentences = corpus_sentences()
    random.Random(0).shuffle(sentences)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ.update(NLTK_DATA=scratch, OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
        _write_nltk_cmudict(folder / "corpora" / "cmudict.zip")
        ours, theirs = [*YINYI, "read", "--lang", "ko"], [peer_python, Path(__file__).with_name("korean_peer.py")]

        def lines(texts: list[str]) -> Path:
            path = folder / "lines.txt"
            path.write_text("".join(f"{text}\n" for text in texts), encoding="utf-8")
            return path

        their_start = time_command(theirs, stdin=lines(["같이 걸어요"]), repeats=2)
        for name, line in SINGLE_LINES.items():
            compare(f"one line, {name}", time_command(ours, stdin=lines([line])), their_start, against="g2pK")

        their_sample = time_command(theirs, stdin=lines(sentences[:PEER_SENTENCES]), repeats=1)
        our_sample = time_command(ours, stdin=lines(sentences[:PEER_SENTENCES]), repeats=1)
        compare(f"{PEER_SENTENCES:,} sentences, start-up included", our_sample, their_sample, against="g2pK")

        their_speed = PEER_SENTENCES / (their_sample - their_start).cpu
        whole = time_command(ours, stdin=lines(sentences), repeats=1)
        our_speed = len(sentences) / whole.cpu
        report("g2pK, less start-up", their_speed, "sentences a CPU-second")
        report(f"{len(sentences):,} sentences, start-up included", our_speed, "sentences a CPU-second")
        report("ratio", our_speed / their_speed, "times g2pK", at_least=20)
        report("peak memory", whole.megabytes, "MB")


def _write_nltk_cmudict(path: Path) -> None:
    """CMUdict as NLTK keeps it, so that g2pK does not try to download it. It ignores stress."""
    path.parent.mkdir()
    entries = (f"{word.upper()} 1 {' '.join(phonemes)}\n" for word, phonemes in read_cmudict().items())
    with zipfile.ZipFile(path, "w") as archive:
        archive.mkdir("cmudict")
        archive.writestr("cmudict/cmudict", "".join(entries))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
