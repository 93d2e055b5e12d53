import csv
import json

import openpyxl
import pytest

from tests.support.lexicons import entries_of, mention, record, reviewing
from yinyi import InputError
from yinyi.lexicons.exports import tables
from yinyi.lexicons.exports.export import export_lexicon
from yinyi.lexicons.exports.layout import Layout

NOTE, CONTEXT = '=1+1,"a"\tb\nc\x01', "@SUM(A1) 肯特（Kent）"


@pytest.fixture
def written(engine, tmp_path):
    record(engine, [mention("Kent", "肯特", 0.9, context=CONTEXT), mention("Lyon", "里昂")], site="news.tw")
    kent = entries_of(engine)["Kent", "肯特"].id
    with reviewing(engine) as step:
        step.note(kent, NOTE)
        step.set_usage(kent, "preferred", "Clark Kent")

    def write(extension):
        path = tmp_path / f"names.{extension}"
        assert export_lexicon(engine, path, layout=Layout(evidence=True)) == 2
        return path

    return write


def test_json_lines_and_parquet_hold_the_same_typed_values(written):
    kent, lyon = map(json.loads, written("jsonl").read_bytes().splitlines())
    assert kent == {
        **{"latin": "Kent", "native": "肯特", "language": "zh", "score": 0.8452, "count": 1, "origin": "foreign"},
        **{"status": "verified", "usage": None, "region": "tw", "regions": "tw:1", "sites": 1, "note": NOTE},
        **{"first_seen": "2020-01-02", "last_seen": "2020-01-02", "preferred_for": "Clark Kent"},
        **{"deprecated_for": None, "id": kent["id"], "context": CONTEXT, "url": "https://news.tw/0", "model": "test"},
        **{"latin_context": "", "uses": 0, "kind": "sound", "type": "place", "types": "place", "script": None},
        **{"for_regions": None, "concept": None},
    }
    assert pytest.importorskip("pyarrow.parquet").read_table(written("parquet")).to_pylist() == [kent, lyon]


def test_tsv_has_one_line_a_row_and_no_formula(written):
    header, *lines = (line.split("\t") for line in written("tsv").read_text("utf-8").splitlines())
    kent, lyon = (dict(zip(header, line, strict=True)) for line in lines)
    assert (kent["note"], kent["context"], lyon["note"]) == ('\'=1+1,"a" b c ', f"'{CONTEXT}", "")


def test_csv_has_the_mark_that_excel_needs_and_a_verdict_column(written):
    path = written("csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbflatin,native,verdict,")
    with path.open(encoding="utf-8-sig", newline="") as file:
        kent, lyon = csv.DictReader(file)
    assert (kent["note"], kent["verdict"], lyon["verdict"]) == (f"'{NOTE}", "verified", "")


def test_a_workbook_holds_text_as_text(written):
    sheet = openpyxl.load_workbook(written("xlsx")).active
    kent = {heading.value: cell for heading, cell in zip(sheet[1], sheet[2], strict=True)}
    assert (kent["note"].value, kent["note"].data_type) == (NOTE.replace("\x01", " "), "s")
    assert (kent["count"].value, kent["context"].value, sheet.freeze_panes) == (1, CONTEXT, "C2")
    verdicts = sheet.data_validations.dataValidation[0]
    assert (verdicts.type, verdicts.formula1, "C3" in verdicts) == ("list", '"verified,rejected"', True)


def test_more_rows_than_a_sheet_holds_are_refused(written, monkeypatch):
    monkeypatch.setattr(tables, "EXCEL_ROWS", 2)
    with pytest.raises(InputError, match="a sheet holds"):
        written("xlsx")
