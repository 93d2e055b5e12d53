"""Every other command and Python function, on one item and on many. Start-up is included in a command's time."""

import tempfile
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from subprocess import DEVNULL, Popen
from time import perf_counter, sleep

import yinyi
from benchmarks.measure import YINYI, time_call, time_command
from benchmarks.mining_inputs import CORPUS
from yinyi.documents.sources import read_documents
from yinyi.training.shared_data import DATA, SHARED, shared_rows

NEWS = CORPUS / "news-dw.jsonl.gz"
KOREAN = DATA / "corpus-other/kor-news.jsonl.gz"
JOB = 'files = ["{}"]\ndb = "nightly.db"\nschedule = "30 2 * * *"\nexport = [{{ path = "nightly.tsv" }}]'
FEW = 200
"""Rows: the small input of what cannot learn from one."""


def show(work: str, one: float, many: float | None = None, amount: str = "") -> None:
    print(f"{work:<28} one: {one * 1000:9,.2f} ms", f"   {amount}: {many:.2f} s" if many else "", flush=True)


def commands(folder: Path, pairs: Sequence[tuple[str, str]], chinese: Sequence[str], korean: Sequence[str]) -> None:
    def files(name: str, lines: Iterable[str], header: str = "") -> tuple[Path, Path]:
        one, many, (first, *rest) = folder / f"one-{name}", folder / name, lines
        one.write_text(header + first, "utf-8")
        many.write_text(header + "\n".join([first, *rest]), "utf-8")
        return one, many

    def time(words: str, inputs: Sequence[Path], amount: str, repeats: int = 2) -> None:
        command = [*YINYI, *words.format(db=folder / "lexicon.db", out=folder / "out").split()]
        one, many = (time_command([*command, each], repeats=repeats).wall for each in inputs)
        show(words.split(" --")[0], one, many, amount)

    tables = files("pairs.tsv", map("\t".join, pairs), "latin\tnative\n")
    names, texts = files("names.txt", (latin for latin, _ in pairs)), files("chinese.txt", chinese)
    few = files("few.tsv", map("\t".join, pairs[:: len(pairs) // FEW]), "latin\tnative\n")[1], tables[1]
    rows, characters = f"{len(pairs):,} rows", f"{sum(map(len, chinese)):,} characters"
    time("extract", texts, characters)
    time("score", tables, rows)
    time("transliterate", names, rows, repeats=1)
    time("transliterate --fast", names, f"{rows}, --fast")
    time("read", files("korean.txt", korean), f"{len(korean):,} sentences")
    time("mine --db {db}", texts, characters, repeats=1)
    time("import --db {db}", tables, rows, repeats=1)
    time("count --db {db}", texts, characters, repeats=1)
    time("names", texts, characters)
    time("check --db {db}", texts, characters)
    time("forget --db {db}", texts, characters, repeats=1)
    time("train miner --output {out}", tables, rows, repeats=1)
    time("evaluate speller", tables, rows, repeats=1)
    time("evaluate aligner", few, rows, repeats=1)
    time("train aligner --output {out}", few, rows, repeats=1)
    time("train speller --networks 0 --output {out}", few, rows, repeats=1)
    time("train speller --output {out}", few, f"{rows}, with a network", repeats=1)
    time("evaluate paper", texts, characters, repeats=1)
    gold = files("gold.jsonl", (SHARED / "gold/dev.jsonl").read_text("utf-8").splitlines())
    time("evaluate miner", gold, "694 excerpts")
    one, many = (time_command([*YINYI, "detect"], stdin=each).wall for each in names)
    show("detect", one, many, rows)
    for words in (
        "explain Obama 歐巴馬",
        "lookup Obama",
        "lookup Obama --db {db}",
        "status --db {db}",
        "migrate --db {db}",
        "export --db {db}",
        "init {out}.toml",
    ):
        command = [*YINYI, *words.format(db=folder / "lexicon.db", out=folder / "out").split()]
        show(words.removesuffix(" {db}"), time_command(command, repeats=1).wall)
    show("schedule --now, to its export", scheduled_run(folder, texts[0]))


def scheduled_run(folder: Path, text: Path) -> float:
    (job := folder / "nightly.toml").write_text(JOB.format(text.name), "utf-8")
    started = perf_counter()
    with Popen([*YINYI, "schedule", "--now", job], stderr=DEVNULL) as scheduler:
        while scheduler.poll() is None and not (folder / "nightly.tsv").exists():
            sleep(0.01)
        scheduler.terminate()
        return perf_counter() - started


def functions(folder: Path, pairs: Sequence[tuple[str, str]], chinese: Sequence[str], korean: Sequence[str]) -> None:
    def time(name: str, call: Callable[[int], object], count: int, unit: str) -> None:
        one = time_call(partial(call, 1)).wall
        show(name, one, time_call(partial(call, count), repeats=1).wall, f"{count:,} {unit}")

    latins, natives = zip(*pairs, strict=True)
    time("yinyi.extract", lambda count: yinyi.extract("\n".join(chinese[:count])), len(chinese), "articles")
    time("yinyi.names", lambda count: list(map(yinyi.names, chinese[:count])), 100, "articles")
    time("yinyi.check", lambda count: list(map(yinyi.check, chinese[:count])), 100, "articles")
    time("yinyi.lookup", lambda count: list(map(yinyi.lookup, latins[:count])), 1000, "calls")
    time("yinyi.score", lambda count: yinyi.score(latins[:count], natives[:count]), len(pairs), "pairs")
    time("yinyi.explain", lambda count: [yinyi.explain(*pair) for pair in pairs[:count]], 1000, "calls")
    time("yinyi.detect", lambda count: list(map(yinyi.detect, latins[:count])), len(pairs), "calls")
    time("yinyi.romanise", lambda count: list(map(yinyi.romanise, natives[:count])), len(pairs), "calls")
    time("yinyi.transliterate", lambda count: yinyi.transliterate(latins[:count]), 1000, "names")
    time("yinyi.read_korean", lambda count: yinyi.read_korean("\n".join(korean[:count])), len(korean), "sentences")
    with yinyi.Lexicon(folder / "lexicon.db") as lexicon:
        time("Lexicon.lookup", lambda count: list(map(lexicon.lookup, latins[:count])), 1000, "calls")


if __name__ == "__main__":
    open_pairs = [(row["latin"], row["native"]) for row in shared_rows("pairs/open/cedpane.foreign")[::7]]
    articles, sentences = ([each.text for each in read_documents([str(path)])] for path in (NEWS, KOREAN))
    with tempfile.TemporaryDirectory() as scratch:
        for part in (commands, functions):
            part(Path(scratch), open_pairs, articles, sentences)
