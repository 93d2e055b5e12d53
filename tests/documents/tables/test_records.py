import csv
import datetime
import io
import json

import numpy as np
import pytest

from yinyi.documents.tables.records import write_records


def written(fields, rows, format):
    file = io.BytesIO()
    write_records(file, fields, rows, format)
    return file.getvalue().decode()


def test_values():
    row = ("歐巴馬", 0.123456, np.float32(0.5), -3, None, ["a", "b"], datetime.date(2024, 1, 2))
    assert written("abcdefg", [row], "tsv") == "a\tb\tc\td\te\tf\tg\n歐巴馬\t0.1235\t0.5000\t-3\t\ta|b\t2024-01-02\n"
    assert list(json.loads(written("abcdefg", [row], "jsonl")).values()) == [
        *("歐巴馬", 0.1235, 0.5, -3, None, ["a", "b"], "2024-01-02")
    ]


def test_a_tsv_row_is_one_line_for_any_reader():
    text = written("ab", [("x\ty\nz\u2028\x1b[0m", '"Hi", he said')], "tsv")
    assert [line.count("\t") for line in text.splitlines()] == [1, 1]
    assert list(csv.reader(io.StringIO(text), delimiter="\t"))[1] == ["x y z  [0m", '"Hi", he said']


@pytest.mark.parametrize("format", ["tsv", "csv"])
@pytest.mark.parametrize("cell", ["=1+1", "+a", "-a", "@SUM(1)", " =1"])
def test_no_cell_becomes_a_formula(format, cell):
    assert written(["a"], [["plain"], [cell]], format).splitlines()[2] == "'" + cell


def test_csv_is_as_excel_wants_it():
    assert written("ab", [("a,b", "歐")], "csv") == '\ufeffa,b\r\n"a,b",歐\r\n'


def test_a_table_lines_up_wide_characters():
    assert written(["native", "n"], [("歐巴馬總統", 1), ("x", 2)], "table").splitlines() == [
        "native      n",
        "----------  -",
        "歐巴馬總統  1",
        "x           2",
    ]


def test_no_rows_leave_the_header():
    assert written("ab", [], "tsv") == "a\tb\n"
    assert written("ab", [], "jsonl") == ""
