import gzip
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from yinyi.documents.tables.reader import read_table
from yinyi.documents.tables.records import write_records
from yinyi.errors import InputError

CLEAN = "latin\tnative\nObama\t歐巴馬\nTim Robbins\t提姆·羅賓斯\nClinton\t柯林頓\n"
COLUMNS = {"latin": ["Obama", "Tim Robbins", "Clinton"], "native": ["歐巴馬", "提姆·羅賓斯", "柯林頓"]}


@pytest.fixture
def table(tmp_path):
    def read(content, *arguments, **options):
        (tmp_path / "pairs").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(str(tmp_path / "pairs"), *arguments, **options)

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.rstrip(),
        f"```tsv\n{CLEAN}```\n",
        "| latin | native |\n|---|:--|\n" + "".join(f"| {a} | {b} |\n" for a, b in zip(*COLUMNS.values(), strict=True)),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        ("\ufeff" + CLEAN).encode("utf-16-be"),
        gzip.compress(CLEAN.encode()),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\t", ","),
        "sep=;\n" + CLEAN.replace("\t", ";"),
        CLEAN.replace("\t", " | "),
        CLEAN.replace("\n", "\t\t\n\n"),
        CLEAN.replace("latin\tnative", " LATIN \tNative"),
        "Names, 2024\n\t\n" + CLEAN + "\t\n\t\n",
        CLEAN.replace("Clinton", "Latin\tNative\nClinton"),
        '"' + CLEAN.rstrip().replace("\t", '", "').replace("\n", '"\n"') + '"',
        'note\tnative\tlatin\n"a\t歐巴馬\tObama\nb"\t提姆·羅賓斯\tTim Robbins\n\t柯林頓\tClinton',
        "".join(f'{{"Latin": "{a}", "native": "{b}"}}\n\n' for a, b in zip(*COLUMNS.values(), strict=True)),
    ],
    ids=lambda content: "",
)
def test_files_as_people_save_them(table, content):
    assert table(content).columns == COLUMNS


@pytest.mark.parametrize(("encoding", "native"), [("big5", "歐巴馬"), ("gbk", "贝拉克·奥巴马")])
def test_one_row_in_a_chinese_code_page(table, encoding, native):
    assert table(f"latin,native\nObama,{native}".encode(encoding)).columns["native"] == [native]


def test_rows_keep_their_lines(table):
    read = table('Title\nlatin,native,note\n\nObama,歐巴馬,"two\nlines"\nBush\n', optional=("note", "status"))
    assert list(read.rows()) == [
        (4, {"latin": "Obama", "native": "歐巴馬", "note": "two\nlines"}),
        (6, {"latin": "Bush", "native": "", "note": ""}),
    ]


def test_a_quoted_tab_stays_in_its_cell(table):
    assert table('latin\tnative\n"Barack\tObama"\t歐巴馬').columns == {"latin": ["Barack\tObama"], "native": ["歐巴馬"]}


def test_aliases_and_no_header(table):
    assert table("中文,English\n歐巴馬,Obama", aliases={"latin": ["english"], "native": ["中文"]}).columns["latin"] == [
        "Obama"
    ]
    assert table(CLEAN.partition("\n")[2], headerless=True).columns == COLUMNS
    assert table("# A comment\nObama\t歐巴馬", headerless=True).columns["native"] == ["", "歐巴馬"]


def test_the_sheet_that_has_the_columns_is_read(table):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["Read me"])
    sheet = workbook.create_sheet()
    for row in (["Names"], [], [None, "Latin", "Native", "count"], [None, "Obama ", "歐巴馬", 3.0]):
        sheet.append(row)
    workbook.save(file)
    assert list(table(file.getvalue(), optional=["count"]).rows()) == [
        (4, {"latin": "Obama", "native": "歐巴馬", "count": "3"})
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        ("who\tnative\nObama\t歐巴馬", "columns latin and native; its first row is 'who . native'"),
        ("latin,native,Latin\na,b,c", "two columns are called latin"),
        ("latin,native\nObama,歐巴馬\nBush, Jr.,小布希", "line 3: 3 cells under 2 headings"),
        ('latin,native\n"Obama,歐巴馬\nBush,布希', "line 2: a quote is not closed"),
        ('{"latin": "a", "native": "b"}\n{"latin": "a"}', "line 2: needs the fields"),
        ('{"latin": "a", "native": "b"}\n{"latin"', "line 2: not valid JSON"),
        (b"\xd0\xcf\x11\xe0 old Excel", "not text"),
        (CLEAN.encode("utf-16-le"), "UTF-16 with no byte order mark"),
        (b"PK\3\4 broken", "not an XLSX workbook"),
        (gzip.compress(CLEAN.encode())[:-12], "cut off"),
    ],
    ids=lambda content: "",
)
def test_what_is_ambiguous_is_refused_with_its_cause(table, content, message):
    with pytest.raises(InputError, match=message):
        table(content)


CELLS = st.text('a歐 ,;"=-', min_size=1, max_size=6).map(str.strip).filter(bool)


@pytest.mark.parametrize("format", ["tsv", "csv", "jsonl"])
@given(rows=st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=5))
def test_what_is_written_reads_back(tmp_path_factory, format, rows):
    path = tmp_path_factory.getbasetemp() / f"round-trip.{format}"
    with path.open("wb") as file:
        write_records(file, ("latin", "native"), rows, format)
    assert list(zip(*read_table(str(path)).columns.values(), strict=True)) == rows


@pytest.mark.parametrize(
    "content",
    [
        '{"Obama": "歐巴馬",\n"Source": ["來源", "源"]}',
        '{"title": "人名", "names": {"people": {"Obama": "歐巴馬"}, "words": {"Source": "來源|源"}}}',
        '{"latin": "en", "native": "zh",\n"terms": [{"latin": "Obama", "native": "歐巴馬"},'
        '{"latin": "Source", "native": "來源|源"}]}',
        '{"Obama": {"native": "歐巴馬", "type": "person"}, "Source": {"native": ["來源", "源"]}}',
        '[["Obama", "歐巴馬"], ["Source", "來源|源"]]',
        "# 名單\n\nSome *words*.\n\n| Latin | Native |\n|:--|--:|\n| **Obama** | ~~奧巴馬~~[歐巴馬](x) |\n\n"
        "## Size\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n## Words\n\nnative | latin\n--- | ---\n來源\\|源 | `Source`\n",
        "```markdown\n| 甲 | 乙 |\n|---|---|\n| Obama | 歐巴馬 |\n| Source | 來源&#124;源 |\n```",
    ],
    ids=lambda content: "",
)
def test_json_maps_and_markdown_tables(table, content):
    assert table(content, headerless=True).columns == {"latin": ["Obama", "Source"], "native": ["歐巴馬", "來源|源"]}


def test_a_markdown_row_keeps_its_line(table):
    read = table("# Names\n\n| latin | native |\n|---|---|\n| Barack<br/>Obama | 歐巴馬 |\n")
    assert (list(read.lines), read.columns["latin"][0].split()) == ([5], ["Barack", "Obama"])


@pytest.mark.parametrize("header", ["English,中文", "Source,Target", "原文,譯名"])
def test_the_usual_names_of_the_two_sides(table, header):
    assert table(f"{header}\nObama,歐巴馬\n".encode()).columns == {"latin": ["Obama"], "native": ["歐巴馬"]}
