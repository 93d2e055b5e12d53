import pytest


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["exprot"], "Did you mean 'export'?"),
        (["train", "minor"], "Did you mean 'miner'?"),
        (["status", "news.toml"], "Write it as --db news.toml"),
        (["export", "names.tsv"], "give -o FILE"),
        (["explain", "Barack", "Obama", "歐巴馬"], "in quotes"),
        (["score", "Obama", "歐巴馬"], "yinyi explain"),
        (["extract", "歐巴馬（Obama）"], "echo TEXT | yinyi extract"),
        (["read", "file를 3개"], "echo TEXT | yinyi read"),
        (["train", "miner", "-o", "house.npz"], "or a lexicon with --db"),
    ],
)
def test_a_wrong_call_is_told_the_right_one(cli, arguments, advice):
    assert advice in cli(*arguments, status=2).stderr


def test_a_missing_file_is_not_taken_for_a_text(cli):
    assert cli("extract", "新聞 一.txt", status=2).stderr.endswith("No such file or directory\n")


@pytest.mark.parametrize("words", [[], ["train", "miner"]])
def test_help_is_a_word_too(cli, words):
    assert cli("help", *words).stdout == cli(*words, "--help").stdout


@pytest.mark.parametrize("kind", ["miner", "speller", "aligner"])
def test_a_model_replaces_no_other_kind_of_file(cli, tmp_path, kind):
    (glossary := tmp_path / "names.csv").write_text("latin,native\nObama,歐巴馬\n", "utf-8")
    assert "not a model" in cli("train", kind, "names.csv", "-o", "names.csv", status=2).stderr
    assert "歐巴馬" in glossary.read_text("utf-8")
