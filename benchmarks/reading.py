"""`extract` where reading is most of the work: a WARC of which 5% is Chinese, and 100,000 tiny files.

    python -m benchmarks.reading [warc] [tiny]

Whole commands are timed, less the time that each takes on the smallest input.
"""

import gzip
import sys
import tarfile
import tempfile
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from pathlib import Path

from benchmarks.measure import YINYI, Cost, compare, report, time_command
from yinyi.training.shared_data import DATA

PAGES = 20_000
FILES = 100_000
EXTRACT = (*YINYI, "extract", "--jobs", 1)
DATATROVE = (sys.executable, "-m", "benchmarks.datatrove_peer")
ITERATE = (
    sys.executable,
    "-c",
    "import sys, fastwarc\nfor record in fastwarc.ArchiveIterator(open(sys.argv[1], 'rb')): record.reader.read()",
)


def warc(folder: Path) -> None:
    english, chinese = _pages("debian-handbook", "en-US"), _pages("agora-news", "/cna/")
    english_pages, chinese_pages = cycle(english), cycle(chinese)
    pages = (next(english_pages if number % 20 else chinese_pages) for number in range(PAGES))
    archive, smallest = _archive(folder / "mixed.warc.gz", pages), _archive(folder / "one.warc.gz", chinese[:1])
    ours = _work(EXTRACT, archive, smallest, 3)
    work = f"extract, WARC of {PAGES:,} pages, 5% Chinese"
    compare(work, ours, _work(ITERATE, archive, smallest, 3), against="iterating with FastWARC", target=0.7)
    compare(work, ours, _work(DATATROVE, archive, smallest, 1), against="datatrove", target=2)


def tiny(folder: Path) -> None:
    for suffix, start in (("txt", ""), ("html", "<p>")):
        (folder / suffix).mkdir()
        for number in range(FILES):
            sentence = f"{start}第{number}天，美國前總統歐巴馬（Barack Obama）抵達台北。\n"
            (folder / suffix / f"{number}.{suffix}").write_text(sentence, encoding="utf-8")
        report(
            f"extract, {FILES:,} tiny .{suffix} files", time_command([*EXTRACT, folder / suffix], repeats=1).cpu, "s"
        )


def _pages(site: str, part: str) -> list[bytes]:
    with tarfile.open(DATA / f"sites/{site}.tar.xz", "r|xz") as archive:
        pages = (archive.extractfile(file) for file in archive if part in file.name and file.name.endswith(".html"))
        return [page.read() for page in islice(pages, PAGES // 20) if page]


def _archive(path: Path, pages: Iterable[bytes]) -> Path:
    """Pages as Common Crawl stores them: a request, a response and its metadata, each gzipped alone."""
    with path.open("wb") as file:
        for number, page in enumerate(pages):
            for kind, content_type, content in (
                ("request", "http; msgtype=request", b"GET / HTTP/1.1\r\n\r\n"),
                ("response", "http; msgtype=response", b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + page),
                ("metadata", "warc-fields", b"fetchTimeMs: 100\r\n"),
            ):
                head = (
                    f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Date: 2024-05-18T01:58:10Z\r\n"
                    f"WARC-Record-ID: <urn:{number}>\r\n"
                    f"WARC-Target-URI: https://a.example/{number}\r\nWARC-Identified-Payload-Type: text/html\r\n"
                    f"Content-Type: application/{content_type}\r\nContent-Length: {len(content)}\r\n\r\n"
                )
                file.write(gzip.compress(head.encode() + content + b"\r\n\r\n", 6))
    return path


def _work(command: Sequence[object], source: Path, smallest: Path, repeats: int) -> Cost:
    return time_command([*command, source], repeats=repeats) - time_command([*command, smallest], repeats=2)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or ("warc", "tiny"):
            {"warc": warc, "tiny": tiny}[name](Path(scratch))
