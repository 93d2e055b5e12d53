import pytest

from tests.support.lexicons import entries_of, mention, record

pytestmark = pytest.mark.usefixtures("newsroom")


def status(api, pair):
    return api.card(pair)["row"]["status"]


def test_an_action_that_is_sent_twice_counts_once(api):
    for _ in range(2):
        api.act("verdict", "Blue 藍", verdict="rejected", key="same")
    assert len(api.card("Blue 藍")["history"]) == 1
    for _ in range(2):
        api.act("undo", of="same")
    # A late copy must not bring an undone verdict back.
    api.act("verdict", "Blue 藍", verdict="rejected", key="same")
    (event,) = api.card("Blue 藍")["history"]
    assert (status(api, "Blue 藍"), event["reviewer"], event["undone"]) == ("doubtful", "ann", True)


def test_a_reviewer_is_told_whose_verdict_they_replace(api):
    assert api.act("verdict", "Blue 藍", verdict="rejected", reviewer="bob")["overruled"] is None
    assert api.act("verdict", "Blue 藍", verdict="verified")["overruled"] == "bob"
    assert api.act("verdict", "Blue 藍", verdict="verified", reviewer="cai")["overruled"] is None


def test_an_edit_keeps_the_evidence_and_the_note_and_outlives_mining(engine, api):
    record(engine, [mention("Capra", "演卡普拉")], file="films")
    api.act("note", "Capra 演卡普拉", note="the director")
    outcome = api.act("edit", "Capra 演卡普拉", latin="Capra", native="卡普拉")
    assert api.pairs(outcome["rows"]) == ["Capra 卡普拉", "Capra 演卡普拉"]
    record(engine, [mention("Capra", "演卡普拉", 0.6)], file="films", model="retrained")
    card = api.card("Capra 卡普拉")
    assert (card["row"]["status"], card["row"]["note"], len(card["sentences"])) == ("verified", "the director", 1)
    assert api.queue(search="capra")["rows"] == []


def test_a_family_is_judged_in_one_step_that_spares_earlier_verdicts(api):
    api.act("verdict", "Obama 歐巴馬", verdict="verified", reviewer="bob")
    family = ["Barack 巴拉克", "Obama 歐巴馬"]
    api.act("verdict", "Barack Obama 巴拉克·歐巴馬", verdict="rejected", family=list(map(api.id, family)), key="all")
    assert [status(api, pair) for pair in family] == ["rejected", "verified"]
    api.act("undo", of="all")
    assert api.browse(status="rejected") == []


def test_usage_for_a_name_and_for_one_person(api):
    api.act("usage", "Putin 普丁", usage="preferred")
    api.act("usage", "Putin 蒲亭", usage="deprecated", person="Vladimir Putin")
    card = api.card("Putin 蒲亭")
    assert (card["row"]["status"], card["row"]["usage"], card["natives"][0]["usage"]) == ("verified", None, "preferred")
    assert {"name": "Vladimir Putin", "count": 0, "usage": "deprecated"} in card["bearers"]


def test_added_pairs_can_be_linked_and_unlinked(api):
    api.act("add", latin="Firenze", native="斐冷翠")
    api.act("add", latin=" Florence ", native="弗羅倫斯")
    api.act("link", "Firenze 斐冷翠", other=api.id("Florence 弗羅倫斯"))
    assert api.pairs(api.card("Florence 弗羅倫斯")["linked"]) == ["Firenze 斐冷翠"]
    api.act("link", "Florence 弗羅倫斯", other=api.id("Firenze 斐冷翠"), remove=True)
    assert api.card("Firenze 斐冷翠")["linked"] == []


def test_a_bulk_verdict_takes_what_was_counted_and_is_undone_as_one_step(engine, api):
    before, filter = entries_of(engine), {"site": "news.cn"}
    counted = api("count", filter=filter)
    record(engine, [mention("Merkel", "默克尔")], site="news.cn")
    outcome = api.act("bulk", verdict="rejected", filter=filter, as_of=counted["as_of"])
    assert outcome["size"] == counted["count"] == 3
    assert api.browse(status="open", site="news.cn") == ["Merkel 默克尔"]
    (step,) = api("history")
    assert (step["kind"], step["size"]) == ("bulk", 3)
    api.act("undo", step=step["event"]["step"], reviewer="bob")
    assert entries_of(engine).items() >= before.items()


def test_a_wrong_action_says_why_and_changes_nothing(api):
    for kind, pair, fields, cause in [
        ("verdict", "Blue 藍", {"verdict": "maybe"}, "$.verdict"),
        ("verdict", "Nobody 無人", {"verdict": "verified"}, "there is no entry"),
        ("verdict", "Blue 藍", {"verdict": "verified", "reviewer": " "}, "$.reviewer"),
        ("verdict", "Blue 藍", {"verdict": "verified", "family": [7]}, "the id of an entry - at `$.family[0]`"),
        ("edit", "Blue 藍", {"latin": "藍", "native": "Blue"}, "not in Latin letters"),
        ("add", None, {"latin": "Blue", "native": "藍", "language": "ZH!"}, "$.language"),
        ("note", "Blue 藍", {"note": "x" * 10_001}, "length <= 10000"),
        ("link", "Blue 藍", {"other": api.id("Blue 藍")}, "itself"),
    ]:
        assert cause in api.act(kind, pair, status=400, **fields)["error"]
    assert api("history") == []
