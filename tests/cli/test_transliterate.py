import json
import subprocess
import sys

import pytest

from tests.support.spellers import TAIWAN, invented_pairs


def test_one_row_for_each_line(cli):
    done = cli("transliterate", "--to", "zh", "--region", "TW", "--top", 2, stdin="\ufeffObama\r\n\r\n1234\r\n")
    header, obama, empty, digits = (line.split("\t") for line in done.stdout.splitlines())
    assert header == ["input", "candidates", "scores", "sources", "adopted"]
    assert obama[:2] == ["Obama", "歐巴馬|奧巴馬"]
    assert (empty, digits) == ([""] * 5, ["1234", *[""] * 4])
    assert "No candidates for 1 of the names" in done.stderr


def test_a_language_may_be_stated_and_an_unknown_one_is_refused(cli):
    assert cli("transliterate", "--from", "English", "--top", 1, "Jean").stdout.split("\t")[-4] == "吉恩"
    assert "choose from en (English)" in cli("transliterate", "--from", "xx", "Charles", status=2).stderr


def test_a_missing_file_is_not_taken_for_a_name(cli):
    done = cli("transliterate", "names.txt", status=2)
    assert "names.txt" in done.stderr
    assert not done.stdout


def test_spelling_needs_no_pytorch():
    script = "import sys, yinyi; sys.modules['torch'] = None; print(yinyi.transliterate(['Lindqvist'])[0].scores[0])"
    assert float(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout) > 0.1


def test_train_evaluate_and_use_a_model_of_ones_own(cli, tmp_path):
    for name, count, seed in (("train.csv", 300, 0), ("test.csv", 20, 9)):
        rows = (f"{latin.title()},{native},house\n" for latin, native in invented_pairs(count, TAIWAN, seed))
        (tmp_path / name).write_text(
            "Latin,Native,Region\n" + "".join(rows) + "WHO,W,house\nObama,歐巴馬,house\n" * (count > 20)
        )
    assert "Left out 1 pair" in cli("train", "speller", "train.csv", "-o", "own.npz", "--networks", 0).stderr
    measures = json.loads(cli("evaluate", "speller", "test.csv", "--model", "own.npz", "--format", "jsonl").stdout)
    assert measures == {"names": 20, "acc": 1, "acc_plus": 1, "acc_act": 1, "top_10": 1, "mean_f": 1}
    found = cli("transliterate", "Kolo Veran", "Obama", "--model", "own.npz", "--top", 1, "--format", "jsonl")
    assert [json.loads(line)["candidates"] for line in found.stdout.splitlines()] == [["柯羅·維蘭"], ["歐巴馬"]]


@pytest.mark.parametrize(
    ("table", "message"), [("latin\tnative\nObama\t歐巴馬\n", "needs at least 20"), ("latin\tnative\n", "no pairs")]
)
def test_too_few_pairs(cli, tmp_path, table, message):
    assert message in cli("train", "speller", "-o", "own.npz", stdin=table, status=2).stderr
    assert not list(tmp_path.iterdir())
