import io
import sys
import time

import pytest

from tests.support.archives import PAIRS, news_lines, wat_record
from yinyi.jobs.config.job import Job
from yinyi.jobs.execution import shards as method
from yinyi.jobs.execution.progress import progress_bar
from yinyi.jobs.steps.extraction import extract_rows


def pairs(path, jobs=1, **options):
    return [row[:3] for row in extract_rows(Job(files=(str(path),), jobs=jobs), **options)]


@pytest.mark.parametrize("jobs", [1, 2])
def test_rows_follow_the_input(tmp_path, jobs):
    (tmp_path / "a.jsonl").write_bytes(b"".join(news_lines(300, filler=20_000)))
    assert pairs(tmp_path, jobs) == [(f"doc-{number}", *PAIRS[number % len(PAIRS)]) for number in range(300)]


def test_link_texts_of_wat_always_and_of_pages_on_request(tmp_path):
    (tmp_path / "a.wat").write_bytes(wat_record("http://a/", [("1", "Robinson"), ("2", "Anderson")]))
    (tmp_path / "b.wat").write_bytes(wat_record("http://a/", [("1", "羅賓遜")]))
    (tmp_path / "c.html").write_text('<a href="http://a/2">安德森</a>')
    assert pairs(tmp_path) == [("http://a/1", "Robinson", "羅賓遜")]
    assert pairs(tmp_path, anchors=True)[1:] == [("http://a/2", "Anderson", "安德森")]


@pytest.mark.parametrize(
    ("text", "threshold", "cause"),
    [
        (None, 0.5, "no files"),
        ("", 0.5, "holds no text"),
        ("Only English here.", 0.5, "no Chinese text"),
        ("學者馬丁 Martin", 1.01, "below --threshold"),
    ],
)
def test_an_empty_result_says_why(tmp_path, caplog, text, threshold, cause):
    if text is not None:
        (tmp_path / "a.txt").write_text(text)
    assert pairs(tmp_path, threshold=threshold) == []
    assert cause in caplog.text


def test_the_bar_shows_the_pairs_so_far_on_a_terminal(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    with progress_bar(10, "B") as advance:
        advance(1, 1000)
        time.sleep(0.7)
        advance(1, 234)
    assert "1,234 pairs" in terminal.getvalue()


@pytest.mark.parametrize("end", ["\n", "。"])
def test_a_long_document_is_mined_in_parts_and_loses_nothing(tmp_path, monkeypatch, end):
    (tmp_path / "a.txt").write_text("".join(f"學者{native}（{latin}）說{end}" for latin, native in PAIRS * 20))
    monkeypatch.setattr(method, "_MOST_CHARACTERS", 200)
    assert [row[1:] for row in pairs(tmp_path)] == PAIRS * 20
