import gzip
import io
import lzma
import sys
import zipfile

import pytest

from tests.support.archives import news_lines
from tests.support.packages import odt, tarred, zipped
from yinyi.documents.sources import read_documents
from yinyi.documents.streams import cutting

TEXT = "美國前總統歐巴馬（Barack Obama）"
FILES = {
    "./新聞/a.html": f"<p>{TEXT}".encode(),
    "b.txt.gz": gzip.compress(TEXT.encode("big5")),
    "__MACOSX/._a": b"\0" * 99,
    "logo.png": b"\x89PNG",
    "film.bin": b"\x7fELF",
    "inner.zip": zipped({"c.odt": odt(f"<p>{TEXT}</p>")}),
}
PACKS = pytest.mark.parametrize("pack", [zipped, tarred, lambda files: lzma.compress(tarred(files), preset=0)])


@PACKS
@pytest.mark.parametrize("is_large", [False, True])
def test_each_file_of_an_archive_is_read_by_its_own_format(read, pack, is_large, monkeypatch, caplog):
    monkeypatch.setattr(cutting, "LARGEST_WHOLE_FILE", 0 if is_large else 1 << 20)
    names = ["input/新聞/a.html", "input/b.txt.gz", "input/inner.zip/c.odt"]
    assert [(document.id, document.text) for document in read(pack(FILES))] == [(name, TEXT) for name in names]
    assert "Skipped input/film.bin: not text" in caplog.messages


@PACKS
def test_a_large_file_in_a_piped_archive_is_cut_into_blocks(pack, monkeypatch):
    stream = io.BytesIO(pack({"a.jsonl": b"".join(news_lines(300, filler=9000))}))
    stream.seekable = lambda: False
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
    assert [document.id for document in read_documents(["-"])] == [f"doc-{number}" for number in range(300)]


def test_names_that_windows_wrote(read):
    name = "第一章 歐巴馬.txt".encode("big5")
    assert read(zipped({"x" * len(name): TEXT}).replace(b"x" * len(name), name))[0].id == "input/第一章 歐巴馬.txt"


def test_damage_costs_only_the_files_that_it_touches(read, caplog):
    files = {name: f"{name}{TEXT}".encode() * 99 for name in "abc"}
    assert [found.id for found in read(tarred(files)[:12_000])] == ["input/a", "input/b"]
    stored = zipped(files, zipfile.ZIP_STORED).replace(f"b{TEXT}".encode(), f"B{TEXT}".encode())
    assert [found.id for found in read(stored)] == ["input/a", "input/c"]
    assert all("cut off or damaged" in message for message in caplog.messages)


@pytest.mark.parametrize(
    ("bomb", "reason"),
    [
        (lambda: zipped({"a": zipped({"b": zipped({"c": "d"})})}), "inside 3 other archives"),
        (lambda: zipped({"a": "b"}, zipfile.ZIP_BZIP2), "not compressed by deflate"),
        (lambda: zipped(dict.fromkeys("abcdefghij", gzip.compress(b"a" * (20 << 20)))), "inflates over 500 times"),
    ],
)
def test_bombs_are_given_up(tmp_path, bomb, reason):
    (tmp_path / "a").write_bytes(zipped({"inner": bomb()}))
    pieces = cutting.cut(cutting.File(str(tmp_path / "a"), None))
    assert reason in str([part for piece in pieces for part in piece.parts()][-1])
