import pytest

from tests.support.lexicons import mention, record
from yinyi.db.runs import recorded_run
from yinyi.review.sample import wilson_interval


def test_an_empty_lexicon(api):
    overview = api("overview")
    assert (sum(overview["statuses"].values()), overview["precision"], overview["last_run"]) == (0, None, None)


def test_progress_and_histogram(newsroom, api):
    api.act("verdict", "Trump 川普", verdict="verified")
    api.act("add", latin="Firenze", native="斐冷翠")
    overview = api("overview")
    assert overview["statuses"] == {"verified": 2, "mined": 9, "doubtful": 1, "suggested": 1, "rejected": 0}
    histogram = overview["histogram"]
    assert (histogram[0], histogram[4], histogram[19]["verified"]) == ({"suggested": 1}, {"doubtful": 1}, 1)
    assert sum(sum(each.values()) for each in histogram) == 12


def test_what_the_last_run_added(engine, api):
    for found in ([mention("Putin", "蒲亭")], [mention("Putin", "普丁"), mention("Biden", "拜登")]):
        with recorded_run(engine, "mine", "") as run:
            record(engine, found, run_id=run.id)
    last = api("overview")["last_run"]
    assert (last["run"]["id"], last["entry_count"], api.pairs(last["variants"])) == (run.id, 2, ["Putin 普丁"])
    choices = api("choices")
    assert ([each["id"] for each in choices["runs"]], choices["sites"]) == ([2, 1], ["example.org"])


def test_precision_comes_from_the_sample_alone(newsroom, api):
    drawn = api.pairs(api.queue(order="sample")["rows"])
    assert len(drawn) == 10
    api.act("verdict", drawn[1], verdict="rejected")
    api.act("verdict", drawn[9], verdict="rejected")
    assert api("overview")["precision"] is None
    api.act("verdict", drawn[0], verdict="verified", sample=True)
    api.act("skip", drawn[2])
    api.act("edit", drawn[3], latin="Other", native="其他", sample=True)
    api.act("verdict", drawn[4], verdict="verified", sample=True)
    api.act("bulk", verdict="verified", filter={"status": "unjudged"}, as_of=api("count")["as_of"])
    precision = api("overview")["precision"]
    assert (precision["right"], precision["judged"], precision["waiting"]) == (2, 4, 1)


def test_precision_counts_a_whole_name_and_keeps_what_a_bulk_verdict_replaces(engine, api):
    record(engine, [mention("Tim Robbins", "蒂姆·罗宾斯", parts=[("Tim", "蒂姆"), ("Robbins", "罗宾斯")])])
    record(
        engine,
        [
            mention(f"Name{letter}", "名" + character)
            for letter, character in zip("abcdefgh", "甲乙丙丁戊己庚辛", strict=True)
        ],
    )
    drawn = api.pairs(api.queue(order="sample")["rows"])
    place = min(map(drawn.index, ["Tim Robbins 蒂姆·罗宾斯", "Tim 蒂姆", "Robbins 罗宾斯"]))
    for pair in drawn[:place]:
        api.act("verdict", pair, verdict="verified", sample=True)
    assert api.act("verdict", drawn[place], verdict="rejected", sample=True, family=True)["size"] == 3
    before = api("overview")["precision"]
    assert (before["right"], before["judged"], before["waiting"]) == (place, place + 1, 0)
    assert api.act("bulk", verdict="verified", filter={"status": "rejected"}, as_of=api.now())["size"] == 3
    assert api("overview")["precision"] == before


@pytest.mark.parametrize(("right", "judged", "interval"), [(0, 10, (0, 0.2775)), (90, 100, (0.8256, 0.9448))])
def test_wilson_interval(right, judged, interval):
    assert wilson_interval(right, judged) == pytest.approx(interval, abs=1e-4)
