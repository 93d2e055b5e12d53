from pathlib import Path

import yinyi
from tests.support.mining import OBAMA


def test_a_job_does_not_mine_what_yinyi_wrote(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("news.txt").write_text(OBAMA)
    exports = (yinyi.Export(Path("names.tsv")), yinyi.Export(Path("glossary.txt"), "omegat"))
    job = yinyi.Job(files=(".",), db="names.sqlite", jobs=1, exports=exports, report=Path("report.json"))
    yinyi.run_job(job)
    first = Path("names.tsv").read_text()
    with yinyi.Lexicon(job.db) as lexicon:
        for ending in (
            "tsv",
            "csv",
            "jsonl",
            "tmx",
            "tbx",
            "xlsx",
            "deepl.tsv",
            "utf8",
            "dict",
            "synonyms.txt",
            "synonyms.json",
        ):
            lexicon.export(f"by-hand.{ending}")
    Path("last-week.json").write_bytes(Path("report.json").read_bytes())
    run = yinyi.run_job(job).run
    assert (run.mined["files"], +run.drops) == (0, {})
    assert Path("names.tsv").read_text() == first


def test_its_own_messages_are_not_mined(tmp_path, monkeypatch, place):
    with (tmp_path / "run.log").open("w") as log:
        print("New entries: 1 (柯林頓 = Clinton)", file=log, flush=True)
        monkeypatch.setattr("yinyi.jobs.steps.own_files._OUTPUT_STREAMS", (log.fileno(),))
        assert place.mine(tmp_path).mined["files"] == 0
