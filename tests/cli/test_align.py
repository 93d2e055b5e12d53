import json
import random
import re
from pathlib import Path

import yinyi
from tests.support.comparable import GEORGIAN, corpora_of, made_up_names

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples" / "comparable"
NEWS = EXAMPLES / "en.jsonl", EXAMPLES / "ru.jsonl"


def rows(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def write_pairs(path, pairs):
    path.write_text("latin\tnative\n" + "".join(f"{latin}\t{native}\n" for latin, native in pairs), encoding="utf-8")


def test_pairs_feed_the_lexicon_once_and_the_xml_gives_them_again(cli, tmp_path):
    pairs = rows(cli("align", *NEWS, "--db", "names.db", "--xml", "terms.xml", "--format", "jsonl"))
    assert list(pairs[0]) == ["latin", "native", "score", "count"]
    assert {("Brandon", "Брэндон", 2), ("Bergen", "Берген", 1)} <= {
        (p["latin"], p["native"], p["count"]) for p in pairs
    }
    assert "Norwich" not in {pair["latin"] for pair in pairs}

    assert sorted(file.name for file in tmp_path.iterdir()) == ["names.db", "terms.xml"]  # None of it is in a log.

    cli("align", *NEWS, "--db", "names.db")
    with yinyi.Lexicon(tmp_path / "names.db") as lexicon:
        entries = {(entry.latin, entry.native): (entry.language, entry.count) for entry in lexicon}
    assert set(entries) == {(pair["latin"], pair["native"]) for pair in pairs}
    assert entries["Brandon", "Брэндон"] == ("ru", 2)
    assert ("Brandon", "Брэндон") in {(pair.latin, pair.native) for pair in yinyi.align(tmp_path / "terms.xml")}


def test_a_model_learns_from_noisy_pairs(cli, tmp_path):
    names = made_up_names(1900, letters=GEORGIAN | str.maketrans("zv", "ყჰ"))
    latins, natives = zip(*names[1300:1800], strict=True)
    write_pairs(
        tmp_path / "noisy.tsv", [*names[:1300], *zip(latins, random.Random(0).sample(natives, 500), strict=True)]
    )
    write_pairs(tmp_path / "test.tsv", names[1800:])
    cli("train", "aligner", "noisy.tsv", "-o", "ka.npz")
    (before,) = rows(cli("evaluate", "aligner", "test.tsv", "--format", "jsonl"))
    (after,) = rows(cli("evaluate", "aligner", "test.tsv", "--model", "ka.npz", "--format", "jsonl"))
    assert after["pairs"] == 100
    assert after["f1"] >= 0.98 > before["f1"]
    assert len(yinyi.align(*corpora_of(names[1800:]), model=tmp_path / "ka.npz")) >= 98
    assert "a model of the Georgian script" in cli("align", *NEWS, "--model", "ka.npz", status=2).stderr


def test_unusable_input_is_explained(cli, tmp_path):
    write_pairs(tmp_path / "swapped.tsv", [("Обама", "Obama")])
    write_pairs(tmp_path / "few.tsv", [("Obama", "Обама")])
    assert "swapped?" in cli("train", "aligner", "swapped.tsv", "-o", "m.npz", status=2).stderr
    assert "training needs 20" in cli("train", "aligner", "few.tsv", "-o", "m.npz", status=2).stderr
    assert "give two corpora" in cli("align", NEWS[0], status=2).stderr


def test_the_documented_parts_run(monkeypatch):
    monkeypatch.chdir(ROOT)
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "comparable.md").read_text("utf-8"), re.DOTALL)
    names = {}
    exec(example, names)
    assert {pair.latin for pair in names["clubs"]} == {"Bristol", "Liverpool"}


def test_a_mistyped_corpus_leaves_no_database(cli, tmp_path):
    assert "ru.json" in cli("align", NEWS[0], "ru.json", "--db", "names.db", status=2).stderr
    assert not list(tmp_path.iterdir())
