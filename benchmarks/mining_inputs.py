"""What the mining benchmark runs on."""

import gzip
import random
import tarfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks.measure import Cost, time_command
from yinyi.training.shared_data import DATA, shared_rows

CORPUS = DATA / "corpus"
PAIRS = 500_000


@dataclass(frozen=True)
class Inputs:
    folder: Path

    @cached_property
    def line(self) -> Path:
        """One sentence in each script that the corpus holds, so that start-up includes every model."""
        path = self.folder / "line.jsonl"
        texts = ["美國前總統歐巴馬（Barack Obama）", "오바마(Obama)", "オバマ（Obama）"]
        path.write_text("".join(f'{{"id": "1", "text": "{text}"}}\n' for text in texts), encoding="utf-8")
        return path

    @cached_property
    def site(self) -> Path:
        with tarfile.open(DATA / "sites/agora-news.tar.xz") as archive:
            archive.extractall(self.folder / "agora-news", filter="data")
        return self.folder / "agora-news"

    @cached_property
    def page(self) -> Path:
        return sorted(self.site.glob("pen/2411/cna/2024/**/*.html"))[0]

    @cached_property
    def pages(self) -> list[Path]:
        return sorted(self.site.rglob("*.html"))

    @cached_property
    def warc(self) -> Path:
        return self.archive("news.example")

    def archive(self, host: str, pages: int | None = None) -> Path:
        """The site as Common Crawl would store it, gzipped record by record."""
        path = self.folder / f"{host}.warc.gz"
        with path.open("wb") as file:
            for number, page in enumerate(self.pages[:pages]):
                response = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + page.read_bytes()
                head = (
                    f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: https://{host}/{number}\r\n"
                    f"Content-Type: application/http; msgtype=response\r\nContent-Length: {len(response)}\r\n\r\n"
                )
                file.write(gzip.compress(head.encode() + response + b"\r\n\r\n", 1))
        return path

    @property
    def db(self) -> Path:
        return self.folder / "lexicon.db"

    def large(self, megabytes: int) -> Path:
        """One file of the corpus over and over. Each copy has ids of its own, so no shard equals another."""
        path = self.folder / f"{megabytes}.jsonl"
        copy = 0
        with path.open("ab") as file:
            while file.tell() < megabytes * 1e6:
                copy += 1
                for source in sorted(CORPUS.glob("*.gz")):
                    if file.tell() < megabytes * 1e6:
                        file.write(gzip.decompress(source.read_bytes()).replace(b'{"id": "', b'{"id": "%d-' % copy))
        return path

    def remove_db(self) -> None:
        for path in self.folder.glob("lexicon.db*"):
            if path.is_file():
                path.unlink()

    def work(self, command: Sequence[object], source: Path, repeats: int = 2) -> Cost:
        """The cost of a command on `source`, less its start-up."""
        start_up = time_command([*command, self.line], repeats=2, before=self.remove_db)
        return time_command([*command, source], repeats=repeats, before=self.remove_db) - start_up


def distinct_pairs(true: int) -> tuple[list[str], list[str]]:
    """So many real pairs, filled up with their shuffles."""
    names = ("benchmark/dict.train", "open/geonames.Hani", "open/cedpane.foreign", "open/wikidata.en-zh.train")
    real = [(row["latin"], row["native"]) for name in names for row in shared_rows(f"pairs/{name}")]
    chance = random.Random(0)
    pairs = dict.fromkeys(chance.sample(real, true))
    while len(pairs) < PAIRS:
        pairs[chance.choice(real)[0], chance.choice(real)[1]] = None
    # Strings of their own, in the order of the rows, as reading a file gives them.
    latins, natives = ("\n".join(side).split("\n") for side in zip(*pairs, strict=True))
    return latins, natives
