import csv
import io
import shutil

import pytest

import yinyi
from tests.support.bilingual import CHINESE, ENGLISH, NAMES, STORY, UNRELATED, html, srt
from yinyi.documents.document import Document
from yinyi.errors import InputError
from yinyi.jobs.config.job import Job
from yinyi.jobs.steps.extraction import extract_rows
from yinyi.mining.bilingual.sides import inner_rows
from yinyi.mining.miner import load_miner


def sheet(rows):
    csv.writer(text := io.StringIO()).writerows(
        [("id", "source", "target"), *((n, *row) for n, row in enumerate(rows))]
    )
    return text.getvalue()


def ass(lines):
    return "".join(
        f"Dialogue: 0,0:00:{n + 10}.00,0:00:{n + 10}.90,S,,0,0,0,,{{\\b1}}{line}\n" for n, line in enumerate(lines)
    )


ONE_FILE = {
    "a.srt": "# Notes come first\n\n" + srt(f"# {native}\n{latin}" for latin, native in STORY),
    "a.vtt": "WEBVTT\n\n" + srt(map("\n".join, STORY)).replace(",000", ".000"),
    "a.ass": "[Script Info]\n[Events]\n" + ass(ENGLISH) + ass(CHINESE),
    "a.po": "".join(f'msgid "{latin}"\nmsgstr "{native}"\n\n' for latin, native in STORY),
    "a.tmx": "<tmx><body>"
    + "".join(f'<tu><tuv lang="zh"><seg>{b}</seg></tuv><tuv lang="en"><seg>{a}</seg></tuv></tu>' for a, b in STORY)
    + "</body></tmx>",
    "a.xlf": "<xliff>"
    + "".join(f"<trans-unit><source>{a}</source><target>{b}</target></trans-unit>" for a, b in STORY)
    + "</xliff>",
    "a.csv": sheet(STORY),
    "titled.csv": "Season 1\n" + "".join(f'{b};"{a}";00:00:{n:02},000;{"0" * 90}\n' for n, (a, b) in enumerate(STORY)),
    "reversed.csv": sheet((b, a) for a, b in STORY),
    "a.tsv": "\n".join(map("\t".join, STORY)),
    "table.md": "|en|zh|\n|--|--|\n" + "".join(f"| {latin} | {native} |\n" for latin, native in STORY),
    "turns.md": "\n\n".join(line for row in STORY for line in row[::-1]),
    "turns.html": html(line for row in STORY for line in row),
    "halves.html": html([*ENGLISH, *CHINESE]),
}
TWO_FILES = {
    "by time": {"e1.en.srt": srt(ENGLISH), "e1.chs.srt": srt(CHINESE)},
    "out of time": {"one.srt": srt(ENGLISH), "two.srt": srt(CHINESE, shift=17)},
    "book": {"book.txt": " ".join(ENGLISH), "书.txt": "".join(CHINESE)},
    "pages": {"about.html": html(ENGLISH), "zh-TW/about.html": html(CHINESE)},
}


def written(folder, files, encoding="utf-8"):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding)
    return tuple(str(folder / name) for name in files)


def extracted(*files):
    return {row[1:3] for row in extract_rows(Job(files=files, jobs=1))}


@pytest.mark.parametrize("name", ONE_FILE)
def test_one_file_holds_both_sides(tmp_path, name):
    (path,) = written(tmp_path, {name: ONE_FILE[name]})
    assert extracted(path) == {pair[:2] for pair in yinyi.align(path)} >= NAMES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("name", ["a.po", "a.tmx", "a.srt"])
def test_files_as_people_save_them(tmp_path, name, encoding):
    assert extracted(*written(tmp_path, {name: ONE_FILE[name].replace("\n", "\r\n")}, encoding)) >= NAMES


@pytest.mark.parametrize("layout", TWO_FILES)
def test_two_files_in_either_order(tmp_path, layout):
    paths = written(tmp_path, TWO_FILES[layout])
    assert extracted(*paths) == {pair[:2] for pair in yinyi.align(*paths[::-1])} >= NAMES


@pytest.mark.parametrize("packing", ["zip", "gztar"])
@pytest.mark.parametrize("layout", TWO_FILES)
def test_twins_inside_an_archive(tmp_path, layout, packing):
    (folder := tmp_path / "work").mkdir()
    paths, archive = written(folder, TWO_FILES[layout]), shutil.make_archive(str(folder), packing, folder)
    assert extracted(archive) == {pair[:2] for pair in yinyi.align(archive)} == extracted(*paths)


@pytest.mark.parametrize("name", ["turns.md", "a.tsv"])
def test_the_function_gives_what_the_command_does(tmp_path, name):
    found = {(each.latin, each.native) for each in yinyi.extract(ONE_FILE[name])}
    assert found == extracted(*written(tmp_path, {name: ONE_FILE[name]})) >= NAMES


def test_parallel_paths_with_other_content_are_no_twins(tmp_path):
    written(tmp_path, {"en/a.html": html(ENGLISH), "zh/a.html": html([*UNRELATED, "多里安来了。"])})
    assert not extracted(str(tmp_path))


def test_align_lists_names_by_frequency_with_their_renderings_together(tmp_path):
    (path,) = written(tmp_path, {"a.po": ONE_FILE["a.po"]})
    names = yinyi.align(path, all_names=True)
    assert [(each.latin, each.native, each.count) for each in names[:3]] == [
        ("Marisa", "玛丽莎", 2),
        ("Marisa", "玛莉莎", 1),
        ("Winterhold", "凛冬堡", 3),
    ]
    assert "Winterhold" not in {pair.latin for pair in yinyi.align(path)}


def test_one_language_alone_is_refused(tmp_path):
    with pytest.raises(InputError, match="no text beside its translation"):
        yinyi.align(*written(tmp_path, {"a.srt": srt(ENGLISH)}))


def test_a_bibliography_is_no_translation(tmp_path):
    cited = [f"{native[:6]} [Li, G. L.] ({1990 + n}). Singapore: NLB, pp. {n}." for n, native in enumerate(CHINESE)]
    notes = [f"{latin} It came out in {1990 + n}." for n, latin in enumerate(ENGLISH)]
    document = Document("a", "\n".join(line for pair in zip(cited, notes, strict=True) for line in pair))
    assert inner_rows(document, load_miner(), None) == []


def test_english_that_quotes_a_native_name_is_still_the_english_side():
    english = [f"{latin} (北京)" for latin in ENGLISH]
    document = Document("a", "\n".join(line for pair in zip(english, CHINESE, strict=True) for line in pair))
    rows = inner_rows(document, load_miner(), None)
    assert len(set(rows) & set(zip(english, CHINESE, strict=True))) > len(CHINESE) / 2
