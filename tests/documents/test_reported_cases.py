"""Files as users of other tools have reported them, from the bytes to the entry."""

import textwrap

import pytest

import yinyi
from yinyi.documents.sources import read_documents
from yinyi.jobs.config.job import Job
from yinyi.jobs.steps.extraction import extract_rows
from yinyi.text.cleaning import mend

KINDS = ("kangxi", "invisible", "line-wrap", "spaces", "ruby", "markdown", "subtitles", "wiki")


def pairs_in(path):
    return [row[1:3] for row in extract_rows(Job(files=(str(path),), jobs=1))]


def entries_in(path):
    return {f"{mend(latin)}={mend(native)}" for latin, native in pairs_in(path)}


def test_a_name_is_given_as_it_was_written(tmp_path):
    (tmp_path / "a").write_text("企业家⻢ 斯 克（Ｍｕｓｋ）表示。\n哲學家叔本華（Schopen-\nhauer）說。")
    assert pairs_in(tmp_path / "a") == [("Ｍｕｓｋ", "⻢ 斯 克"), ("Schopen-\nhauer", "叔本華")]


def test_a_string_is_mended_too():
    [mention] = yinyi.extract("德國總理[梅\u200b克\n爾](https://a.example/)（Ｍｅｒｋｅｌ）今天表示。")
    assert (mention.latin, mention.native) == ("Ｍｅｒｋｅｌ", "梅\u200b克\n爾")
    assert mention.context.startswith(mention.latin, mention.latin_start)
    assert mention.context.startswith(mention.native, mention.native_start)


def test_reported_files(shared, tmp_path):
    rows = [line.split("\t") for line in (shared / "cases/reported/mining.tsv").read_text().splitlines()]
    for text, expected, suffix, _ in (row for row in rows if row[-1].startswith(KINDS)):
        (tmp_path / f"a.{suffix}").write_text(text.replace("\\n", "\n").replace("\\\\", "\\"))
        assert entries_in(tmp_path / f"a.{suffix}") == {expected}, text


@pytest.mark.parametrize("width", [40, 76])
def test_wrapping_news_changes_few_entries(shared, tmp_path, width):
    documents = read_documents([str(shared / "data/corpus/news-tw-cna.jsonl.gz")])
    lines = [line for _, document in zip(range(400), documents, strict=False) for line in document.text.split("\n")]
    (tmp_path / "whole").write_text("\n".join(lines))
    (tmp_path / "wrapped").write_text("\n".join(textwrap.fill(line, width) for line in lines))
    whole, wrapped = entries_in(tmp_path / "whole"), entries_in(tmp_path / "wrapped")
    assert len(whole) > 500
    assert len(whole ^ wrapped) < len(whole) / 100
