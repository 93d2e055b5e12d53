import json

import yinyi

# A house style that the shipped model has never met: 噗 for "bro".
HABIT = {"ta": "塔", "mi": "米", "ka": "卡", "na": "納", "lo": "洛", "di": "迪", "sa": "薩", "ri": "里"}
LABELLED = [
    {"text": "總統歐巴馬（Barack Obama）說。", "names": [{"parts": [["Obama", "歐巴馬"]]}]},
    {"text": "梅克爾（Merkel）與蘋果（Apple）。", "names": [{"parts": [["Apple", "蘋果"]]}]},
]


def measures(done):
    return dict(line.split("\t") for line in done.stdout.splitlines())


def test_score_keeps_the_rows_in_order(cli):
    done = cli("score", "--format", "jsonl", stdin="Native,Latin\n蘋果,Apple\n周潤發,Chow Yun-fat\n")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(row["latin"], row["score"] >= 0.5) for row in rows] == [("Apple", False), ("Chow Yun-fat", True)]
    assert rows[1]["origin"] == "cantonese"


def test_score_says_when_the_sides_are_swapped(cli):
    done = cli("score", stdin="latin,native\n歐巴馬,Obama\nObama,歐巴馬\nWałęsa,Walesa\n歐巴馬,\n")
    assert "In 1 of the rows the Latin name is in the column native" in done.stderr


def test_explain_takes_the_sides_in_either_order_and_shows_phonemes_syllables_and_the_alignment(cli):
    shown = cli("explain", "克林頓", "Clinton").stdout
    assert "Clinton = 克林頓" in shown
    assert all(text in shown for text in ("accepted, as foreign", "K | L IH N | T AH N", "克 c  林 lin  頓 ton"))


def test_a_trained_miner_knows_the_habit_in_new_names(cli, tmp_path):
    rows = [f"Bro{first}{second}\t噗{HABIT[first]}{HABIT[second]}" for first in HABIT for second in HABIT]
    (tmp_path / "pairs.tsv").write_text("\n".join(["latin\tnative", *rows, "Window\t窗戶"]), encoding="utf-8")
    assert "64 word pairs; 1 more" in cli("train", "miner", "pairs.tsv", "-o", "own.npz").stderr
    latins, natives = ["Brovenko", "Obama", "Window"], ["噗文科", "歐巴馬", "窗戶"]
    assert (yinyi.score(latins, natives) >= 0.5).tolist() == [False, True, False]
    assert (yinyi.score(latins, natives, model=tmp_path / "own.npz") >= 0.5).tolist() == [True, True, False]


def test_evaluate_measures_labelled_documents_and_draws(cli, tmp_path):
    stdin = "\n".join(map(json.dumps, LABELLED))
    found = measures(cli("evaluate", "miner", "--plot", "curve.png", "--heat-map", "matrix.svg", stdin=stdin))
    assert (float(found["precision"]), float(found["recall"])) == (0.5, 0.5)
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert "<svg" in (tmp_path / "matrix.svg").read_text(encoding="utf-8")


def test_evaluate_measures_verdicts(cli, tmp_path):
    (tmp_path / "news.txt").write_text("總統歐巴馬（Obama）說。\n總理梅克爾（Merkel）說。", encoding="utf-8")
    cli("mine", "news.txt", "--jobs", "1")
    assert "has a verdict yet" in cli("evaluate", "miner", "--db", "yinyi.db", status=2).stderr
    cli("import", "-", stdin="latin,native,verdict\nObama,歐巴馬,yes\nMerkel,梅克爾,no\n")
    done = cli("evaluate", "miner", "--db", "yinyi.db", "--precision", 0.5)
    assert float(measures(done)["precision"]) == 0.5
    assert "rests on 2 of the 6 or more" in done.stderr


def test_a_bad_label_is_named_by_its_line(cli):
    assert "line 2: not a labelled" in cli("evaluate", "miner", stdin=json.dumps(LABELLED[0]) + "\n{}", status=2).stderr
