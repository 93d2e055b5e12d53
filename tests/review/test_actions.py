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
    assert (status(api, "Blue 藍"), event["reviewer"], event["undone_by"]) == ("doubtful", "ann", "ann")


def test_an_undo_says_if_it_came_too_late_and_can_be_redone(api):
    api.act("verdict", "Blue 藍", verdict="rejected", key="mine")
    step = api("history")["steps"][0]["event"]["step"]
    for _ in range(2):
        assert api.act("undo", step=step, reviewer="bob", key="undoing")["refusal"] is None
    assert api.act("undo", of="mine")["refusal"] == "bob has already undone it"
    assert api("history")["steps"][0]["event"]["undone_by"] == "bob"
    for _ in range(2):
        assert api.act("redo", step=step, key="redoing")["rows"][0]["status"] == "rejected"
    assert api.act("redo", step=step)["refusal"] == "it has already been redone"
    assert [each["event"]["undone_by"] for each in api("history")["steps"]] == [None]


def test_history_knows_a_step_by_its_main_change(api):
    api.act("usage", "Putin 普丁", usage="preferred")
    api.act("usage", "Putin 蒲亭", usage="preferred")
    api.act("note", "Putin 蒲亭", note="CNA")
    api.act("edit", "Putin 蒲亭", latin="Putin", native="蒲廷")
    api.act("verdict", "Putin 蒲廷", verdict="rejected")
    events = [each["event"] for each in api("history")["steps"]]
    assert [(each["row"]["native"], each["aspect"], each["value"]) for each in events] == [
        ("蒲廷", "verdict", "rejected"),
        ("蒲廷", "edit", None),
        ("蒲亭", "note", "CNA"),
        ("蒲亭", "usage", "preferred"),
        ("普丁", "usage", "preferred"),
    ]


def test_adding_keeps_the_lexicon_clean(api):
    assert api.act("add", latin="obama", native="歐巴馬")["rows"][0]["latin"] == "Obama"
    assert api.act("add", latin="Ｏｂａｍａ", native="歐巴馬")["made"] == api.id("Obama 歐巴馬")
    assert api.act("add", latin="Putin", native="Путин")["rows"][0]["language"] == "ru"
    for pair in ({"latin": "123", "native": "川普"}, {"latin": "Trump", "native": "川普Trump"}):
        api("check_pair", 400, **pair)
        api.act("add", status=400, **pair)


def test_a_reviewer_corrects_the_kind_and_the_type(api):
    (row,) = api.act("classify", "Zhongli 中壢", to={"type": "place", "kind": "mixed"}, key="typed")["rows"]
    assert (row["type"], row["kind"], row["status"]) == ("place", "mixed", "mined")
    assert api.browse(type="place") == api.browse(kind="mixed") == ["Zhongli 中壢"]
    api.act("undo", of="typed")
    assert api.browse(type="place") == []


def test_an_edit_keeps_the_evidence_and_the_note_and_outlives_mining(engine, api):
    record(engine, [mention("Capra", "演卡普拉")], file="films")
    api.act("note", "Capra 演卡普拉", note="the director")
    outcome = api.act("edit", "Capra 演卡普拉", latin="Capra", native="卡普拉")
    assert api.pairs(outcome["rows"]) == ["Capra 卡普拉", "Capra 演卡普拉"]
    record(engine, [mention("Capra", "演卡普拉", 0.6)], file="films", model="retrained")
    card = api.card("Capra 卡普拉")
    assert (card["row"]["status"], card["row"]["note"], len(card["sentences"])) == ("verified", "the director", 1)
    assert api.queue(search="capra")["rows"] == []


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
    (step,) = api("history")["steps"]
    assert (step["kind"], step["size"]) == ("bulk", 3)
    api.act("undo", step=step["event"]["step"], reviewer="bob")
    assert entries_of(engine).items() >= before.items()


def test_a_wrong_action_says_why_and_changes_nothing(api):
    for kind, pair, fields, cause in [
        ("verdict", "Blue 藍", {"verdict": "maybe"}, "$.verdict"),
        ("verdict", "Nobody 無人", {"verdict": "verified"}, "there is no entry"),
        ("verdict", "Blue 藍", {"verdict": "verified", "reviewer": " "}, "$.reviewer"),
        ("verdict", "Blue 藍", {"verdict": "verified", "id": 7}, "the id of an entry - at `$.id`"),
        ("edit", "Blue 藍", {"latin": "藍", "native": "Blue"}, "not in Latin letters"),
        ("add", None, {"latin": "Blue", "native": "藍", "language": "ZH!"}, "$.language"),
        ("note", "Blue 藍", {"note": "x" * 10_001}, "length <= 10000"),
        ("link", "Blue 藍", {"other": api.id("Blue 藍")}, "itself"),
    ]:
        assert cause in api.act(kind, pair, status=400, **fields)["error"]
    assert api("history")["steps"] == []
