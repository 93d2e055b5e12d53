import os

import pytest

from tests.support.lexicons import mention, record, reviewing, undo_latest
from yinyi import Export, InputError, Job, Lexicon, Selection, YinyiError, run_job
from yinyi.db.runs import recorded_run
from yinyi.lexicons.exports.export import export_lexicon

NAMES = [
    mention(f"Kent{letter}", f"肯特{numeral}")
    for letter, numeral in zip("abcdefghij", "一二三四五六七八九十", strict=True)
]


@pytest.fixture
def path(engine, tmp_path):
    record(engine, NAMES, file="news")
    export_lexicon(engine, path := tmp_path / "names.xlsx")
    return path


@pytest.mark.parametrize("left", [0, 2])
def test_lost_evidence_does_not_replace_a_good_export(engine, path, left):
    before = path.read_bytes()
    record(engine, NAMES[:left], file="news")
    for _ in range(2):
        with pytest.raises(YinyiError, match=f"kept as it was.*{10 - left} of its entries have lost their evidence"):
            export_lexicon(engine, path)
    assert path.read_bytes() == before
    assert export_lexicon(engine, path, force=True) == export_lexicon(engine, path) == left


def test_verdicts_forget_and_small_losses_explain_a_smaller_export(engine, path):
    with reviewing(engine, kind="bulk") as step:
        step.decide_all(Selection().condition(), "rejected")
    assert export_lexicon(engine, path) == 0
    undo_latest(engine)
    assert export_lexicon(engine, path) == 10
    record(engine, NAMES[:7], file="news")
    assert export_lexicon(engine, path) == 7
    with recorded_run(engine, "forget", "news"):
        record(engine, [], file="news")
    assert export_lexicon(engine, path) == 0


def test_a_filter_that_matches_nothing_does_not_empty_an_export(engine, path):
    with pytest.raises(YinyiError, match="no entry passes the filters"):
        export_lexicon(engine, path, selection=Selection(sites=("exmaple.org",)))


def test_a_run_on_a_lost_database_fails_and_writes_its_other_exports(tmp_path):
    (old := tmp_path / "names.tsv").write_text("Kent\t肯特\n" * 100, "utf-8")
    os.utime(old, (0, 0))
    with Lexicon(db := tmp_path / "new.db", create=True) as lexicon:
        record(lexicon.engine, NAMES[:1])
    with pytest.raises(YinyiError, match=r"names\.tsv: kept as it was.*older than this database"):
        run_job(Job(db=str(db), exports=(Export(old), Export(tmp_path / "other.tsv")), jobs=1))
    assert [each.read_text("utf-8").count("Kent") for each in (old, tmp_path / "other.tsv")] == [100, 1]


@pytest.mark.parametrize("name", ["other.db", "other.db-wal", "link.tsv"])
def test_no_database_is_overwritten(engine, tmp_path, name):
    with Lexicon(tmp_path / "other.db", create=True) as other:
        (tmp_path / "link.tsv").symlink_to("other.db")
        with pytest.raises(InputError, match="a database; name another file"):
            export_lexicon(engine, tmp_path / name, "tsv", force=True)
        assert len(other) == 0
