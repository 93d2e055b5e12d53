import json

from tests.support.archives import news_lines


def test_extract_reads_standard_input_with_several_workers(cli):
    lines = b"".join(news_lines(100, filler=50_000)).decode()
    records = list(map(json.loads, cli("extract", "--format", "jsonl", "--jobs", 2, stdin=lines).stdout.splitlines()))
    assert [record["doc"] for record in records] == [f"doc-{number}" for number in range(100)]
    assert list(records[0]) == ["doc", "latin", "native", "score", "origin", "context"]


def test_a_missing_file_prints_nothing_and_leaves_no_database(cli, tmp_path):
    for command in ("extract", "mine"):
        done = cli(command, "nowhere.txt", status=2)
        assert (done.stdout, done.stderr) == ("", "Error: nowhere.txt: No such file or directory\n")
    assert not list(tmp_path.iterdir())


def test_mine_fills_the_lexicon_and_records_a_run(cli, tmp_path):
    (tmp_path / "a.jsonl").write_bytes(b"".join(news_lines(5)))
    cli("mine", "a.jsonl")
    assert "Obama\t歐巴馬" in cli("export").stdout
    assert "a.jsonl" in cli("status").stdout
