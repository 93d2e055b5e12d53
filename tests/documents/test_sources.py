import bz2
import datetime
import gzip
import io
import json
import lzma
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import fsspec
import pyarrow
import pyarrow.parquet
import pytest

from tests.support.archives import news_lines, response_record
from yinyi.documents.document import Document
from yinyi.documents.readers.plain_text import read_lines
from yinyi.documents.sources import read_documents
from yinyi.documents.streams import files
from yinyi.errors import InputError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

TEXT = "美國前總統歐巴馬（Barack Obama）今天抵達台北。"
RECORD = f'{{"id": "a", "text": "{TEXT}"}}\n'


@pytest.mark.parametrize("compress", [bytes, gzip.compress, bz2.compress, lzma.compress, zstd.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "big5"])
def test_the_content_tells_format_compression_and_encoding(read, compress, encoding):
    assert read(compress(RECORD.encode(encoding))) == [Document("a", TEXT)]
    assert read(compress(f"<!doctype html><p>{TEXT}".encode(encoding))) == [Document("input", TEXT)]
    assert read(compress(f"{TEXT}\r\n".encode(encoding))) == [Document("input", TEXT + "\n")]


def test_the_fields_of_a_record(read):
    lines = [
        '{"id": 7, "title": "題", "text": "文\\u0000", "url": "http://a/", "date": "2024-11-17T10:00:00Z"}',
        "",
        '{"URL": "http://b/", "Content": "文", "date": "01/02/2024"}',
        '{"text": "half \\ud83d", "weight": NaN}',
    ]
    assert read("\n".join(lines)) == [
        Document("7", "題\n文", "http://a/", datetime.date(2024, 11, 17)),
        Document("http://b/", "文", "http://b/"),
        Document("input:4", "half ?"),
    ]


@pytest.mark.parametrize(
    "fields",
    [
        {"id": "http://a/", "text": "文", "u": "http://a/", "ts": "2024-11-17T10:00:00Z"},
        {"text": "文", "url": "http://a/", "timestamp": "2024-11-17T10:00:00Z"},
        {"content": "文", "warc_headers": {"warc-target-uri": "http://a/", "warc-date": "2024-11-17T10:00:00Z"}},
        {"text": "文", "meta": {"warc_headers": {"warc-target-uri": "http://a/", "warc-date": "2024-11-17"}}},
        {"text": "文", "metadata": {"url": "http://a/", "date": "2024-11-17"}},
    ],
    ids=["HPLT", "mC4", "OSCAR", "OSCAR as a data set", "datatrove"],
)
def test_the_records_of_public_corpora_keep_their_address_and_date(read, fields):
    table = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([fields]), table)
    expected = [Document("http://a/", "文", "http://a/", datetime.date(2024, 11, 17))]
    assert read(json.dumps(fields)) == read(table.getvalue()) == expected


def test_zstd_with_a_long_window_or_a_skippable_frame(read):
    compressor = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    long = compressor.compress(RECORD.encode()) + compressor.flush()
    skippable = b"\x50\x2a\x4d\x18\4\0\0\0size"
    assert read(long) == read(skippable + zstd.compress(RECORD.encode()) + skippable) == [Document("a", TEXT)]


def test_a_json_array(read):
    assert read(f"[\n {RECORD},\n {RECORD}]", "input.json") == [Document("a", TEXT)] * 2


def test_bad_records_are_named_and_the_rest_is_read(read, caplog):
    assert len(read(RECORD + '{"id": \n[1]\n{"words": "x"}\n' + "[" * 100_000 + "\n" + RECORD)) == 2
    assert [message.split(" (")[0] for message in caplog.messages] == [
        "Skipped input, line 2: not valid JSON",
        "Skipped input, line 3: not a JSON object",
        'Skipped input, line 4: no "text" field',
        "Skipped input, line 5: not valid JSON",
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [('{"words": "x"}', 'input, line 1: no "text" field .it has words'), (b"\x89PNG", "input: not text")],
)
def test_input_with_nothing_readable_is_an_error(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_missing_file_is_reported_before_any_is_read(tmp_path):
    (tmp_path / "a.txt").write_text("a")
    with pytest.raises(InputError, match=r"b\.txt: No such file"):
        next(read_documents([str(tmp_path / "a.txt"), str(tmp_path / "b.txt")]))


def test_folders_and_patterns(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ["site/b.html", "site/a/c.txt", "site/.git/HEAD", "site/main.css", "site/photo.JPG"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("words")
    (tmp_path / "site/loop").symlink_to(tmp_path / "site")
    assert [document.id for document in read_documents(["site"])] == ["site/a/c.txt", "site/b.html"]
    assert [document.id for document in read_documents(["site/*.html"])] == ["site/b.html"]


def test_a_list_of_paths(tmp_path, monkeypatch):
    crawl = tmp_path / "crawl-data/CC-1"
    crawl.mkdir(parents=True)
    for name in "ab":
        (crawl / f"{name}.warc").write_bytes(response_record(f"http://{name}/", TEXT.encode()))
    paths = gzip.compress(b"crawl-data/CC-1/a.warc\r\n\ncrawl-data/CC-1/b.warc\n")
    (crawl / "warc.paths.gz").write_bytes(paths)
    (tmp_path / "elsewhere").mkdir()
    (copy := tmp_path / "elsewhere/wet.paths.gz").write_bytes(paths)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}/"
        monkeypatch.setattr(files, "COMMON_CRAWL", site)
        for source in (crawl, crawl / "warc.paths.gz", f"{site}crawl-data/CC-1/warc.paths.gz", copy):
            found = read_documents([str(source)])
            assert [document.id for document in found] == ["http://a/", "http://b/"]
        server.shutdown()


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(RECORD.encode()))))
    assert list(read_documents([])) == [Document("a", TEXT)]


@pytest.mark.parametrize("compress", [bytes, partial(gzip.compress, compresslevel=1)])
def test_a_large_file_keeps_its_order_and_its_line_numbers(read, compress, caplog):
    documents = read(compress(b"".join(news_lines(1000, filler=9000)) + b"{\n"))
    assert [document.id for document in documents] == [f"doc-{number}" for number in range(1000)]
    assert "line 1001: not valid JSON" in caplog.text


@pytest.mark.parametrize("compress", [gzip.compress, lzma.compress, zstd.compress])
def test_a_truncated_file_gives_its_whole_records(read, compress, caplog):
    packed = compress(b"".join(news_lines(200, filler=3000)))
    documents = read(packed[: len(packed) * 3 // 4])
    assert 80 < len(documents) < 200
    assert [document.id for document in documents] == [f"doc-{number}" for number in range(len(documents))]
    [message] = caplog.messages
    assert message.startswith("Skipped input: cut off or damaged")


def test_an_endless_line_is_skipped(read, caplog):
    assert len(read(RECORD.encode() + b"a" * (35 << 20) + b"\n" + RECORD.encode())) == 2
    assert caplog.messages == ["Skipped input: a record larger than 32 MB"]


def test_a_bomb_is_given_up(read, caplog):
    assert len(read(gzip.compress(RECORD.encode()) + gzip.compress(b"a" * (16 << 20)) * 200)) == 1
    assert "inflates over 500 times" in caplog.text


@pytest.mark.parametrize("filler", [0, 5000])
def test_parquet(tmp_path, filler):
    texts = [line.decode() for line in news_lines(1000, filler)]
    table = pyarrow.table({"id": range(1000), "text": texts, "date": [datetime.datetime(2024, 1, 2, 3)] * 1000})
    pyarrow.parquet.write_table(table, tmp_path / "a.parquet", row_group_size=700, compression="none")
    expected = [Document(str(number), text, None, datetime.date(2024, 1, 2)) for number, text in enumerate(texts)]
    assert list(read_documents([str(tmp_path / "a.parquet")])) == expected


def test_parquet_that_cannot_be_used(read):
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table({"words": ["a"]}), file)
    with pytest.raises(InputError, match="it has words"):
        read(file.getvalue())
    with pytest.raises(InputError, match="cut off or damaged"):
        read(file.getvalue()[:-20])


def test_an_fsspec_folder_and_pattern():
    fsspec.filesystem("memory").pipe({"/yinyi/a.jsonl.gz": gzip.compress(RECORD.encode()), "/yinyi/b.txt": b"b"})
    assert [document.text for document in read_documents(["memory://yinyi"])] == [TEXT, "b"]
    assert [document.text for document in read_documents(["memory://yinyi/*.gz"])] == [TEXT]


def test_http_and_the_secrets_in_a_url(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    (tmp_path / "b.jsonl").write_bytes(b"".join(news_lines(1000, filler=9000)))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        host = f"127.0.0.1:{server.server_port}"
        assert list(read_documents([f"http://me:secret@{host}/a.txt?token=secret"])) == [
            Document(f"http://{host}/a.txt", TEXT)
        ]
        assert len(list(read_documents([f"http://{host}/b.jsonl"]))) == 1000
        with pytest.raises(InputError, match=f"^http://{host}/c.txt: not found"):
            list(read_documents([f"http://me:secret@{host}/c.txt"]))
        server.shutdown()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "big5"])
def test_lines(tmp_path, encoding):
    (tmp_path / "a").write_bytes(f"{TEXT}\r\n\r\nObama".encode(encoding))
    assert list(read_lines(str(tmp_path / "a"))) == [TEXT, "", "Obama"]
