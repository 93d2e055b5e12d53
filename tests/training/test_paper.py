import json

import pytest

from yinyi.documents.document import Anchor, Document
from yinyi.errors import InputError
from yinyi.mining.miner import load_miner
from yinyi.training.paper.anchor_run import crawl_site, measure
from yinyi.training.paper.anchor_site import draw_targets, write_site
from yinyi.training.paper.answers import Answers, Tally, name_parts
from yinyi.training.paper.candidates import Candidate, page_candidates
from yinyi.training.paper.experiment import run_experiment
from yinyi.training.paper.method import paper_pairs

TEXT = "前總統克林頓（Bill Clinton）到了新莊（Hsinchuang），談世界衛生組織（WHO）。"


def test_candidates_lie_on_both_sides_of_a_term():
    assert list(page_candidates("导演蒂姆·罗宾斯（Tim Robbins）说。Alone.")) == [
        Candidate(word, ("导演蒂姆", "罗宾斯", "说")) for word in ("Tim", "Robbins")
    ]


def test_romanisation_adds_what_english_sounds_miss():
    found = paper_pairs(list(page_candidates(TEXT)))
    assert found["CASCM"] == found["CACM"] == {("Clinton", "克林頓")}
    assert found["CACM-MP"] == {("Clinton", "克林頓"), ("Hsinchuang", "新莊")}


def test_pages_and_anchors_are_counted_apart():
    documents = [
        Document("a", TEXT, anchors=(Anchor("u", "Robinson"), Anchor("v", "Home"))),
        Document("b", "", anchors=(Anchor("u", "羅賓遜"), Anchor("v", "首頁"))),
    ]
    answers = Answers.of([name_parts("Clinton", "克林頓"), name_parts("Robinson", "羅賓遜")])
    results = {result[:2]: result[2:4] for result in run_experiment(documents, load_miner(), answers)}
    assert results["pages", "CACM"] == results["anchors", "CACM"] == results["anchors", "yinyi"] == (1, 0)
    assert results["pages", "CACM-MP"] == results["pages", "yinyi"] == (1, 1)


def test_a_name_counts_the_same_whole_or_in_words(tmp_path):
    (tmp_path / "right.csv").write_text("latin,native\nTsai Ing-wen,蔡英文\n", encoding="utf-8")
    answers = Answers.read([str(tmp_path / "right.csv")])
    assert answers.tally([[("Tsai", "蔡"), ("Ing", "英"), ("wen", "文")]]) == Tally(2, 0)
    assert answers.tally([[("Ing-wen", "英文")], [("Tsai", "統蔡")], [("TSAI", "統蔡")]]) == Tally(1, 1)


def test_unlabelled_documents_are_refused_as_answers(tmp_path):
    (tmp_path / "corpus.jsonl").write_text(json.dumps({"text": TEXT}))
    with pytest.raises(InputError, match="line 1"):
        Answers.read([str(tmp_path / "corpus.jsonl")])


def test_the_command_prints_the_table(cli):
    done = cli("evaluate", "paper", stdin=TEXT)
    assert "pages\tCACM-MP\t2\t0\t" in done.stdout
    assert "--right" in done.stderr


def test_a_real_run_finds_the_names_of_the_constructed_site(shared, tmp_path):
    targets = draw_targets(scale=0.1)
    write_site(tmp_path, targets)
    figures = measure(targets, crawl_site(tmp_path))
    assert figures["precision"] > 0.96
    assert figures["recall"] > 0.94
