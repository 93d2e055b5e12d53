import json
import subprocess
import sys

import pytest

from tests.support.lexicons import mention, record
from yinyi.lexicons.lexicon import Lexicon


def test_one_line_out_for_each_line_in(cli, tmp_path):
    (tmp_path / "text.txt").write_bytes("歷史 3권\r\n\r\n같이".encode("utf-16"))
    assert cli("read", "--lang", "ko", "text.txt", "-", stdin="끝\n").stdout == "역싸 세 권\n\n가치\n끋\n"


def test_explain_names_each_rule(cli):
    lines = cli("read", "--explain", "--symbols", "ipa", stdin="같이\n").stdout.splitlines()
    assert lines == ["katɕʰi", "  spoken     같이 → 가치  [article 17: palatalisation]"]


def test_jsonl_gives_spans_of_the_input(cli):
    record = json.loads(cli("read", "--stage", "hangul", "--format", "jsonl", stdin="첫 20살\n").stdout)
    change = {"start": 2, "end": 4, "before": "20", "after": "스무 ", "step": "numbers", "rule": "native number"}
    assert record == {"input": "첫 20살", "output": "첫 스무 살", "changes": [change]}


def test_the_dictionary_comes_first_then_verified_entries_then_the_model(cli, tmp_path):
    (tmp_path / "words.tsv").write_text("Paris\t빠리\n", encoding="utf-8")
    (tmp_path / "verified.tsv").write_text(
        "latin\tnative\tlanguage\tstatus\nParis\t패리스\tko\tverified\nVan Gogh\t반 고흐\tko\tverified\n",
        encoding="utf-8",
    )
    cli("import", "verified.tsv", "--db", "names.db")
    with Lexicon(tmp_path / "names.db") as lexicon:
        record(lexicon.engine, [mention("Smith", "스미드", language="ko")])
    options = "--stage", "hangul", "--dictionary", "words.tsv", "--db", "names.db"
    assert cli("read", *options, stdin="Paris, Van Gogh을, Smith").stdout == "빠리, 반 고흐를, 스미스\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--lang", "ja"], "only Korean"), (["missing.txt"], "missing.txt"), (["--db", "none.db"], "none.db")],
)
def test_wrong_calls(cli, arguments, message):
    assert message in cli("read", *arguments, status=2).stderr


def test_a_missing_analyser_is_explained():
    script = "import sys; sys.modules['kiwipiepy'] = None; from yinyi.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "read"], input="갈 곳", capture_output=True, encoding="utf-8")
    assert done.returncode == 2
    assert "needs the korean extra" in done.stderr


def test_transliterate_to_korean(cli):
    done = cli("transliterate", "--to", "ko", "--top", "1", "--format", "jsonl", stdin="John Smith\n")
    assert json.loads(done.stdout)["candidates"] == ["존 스미스"]
