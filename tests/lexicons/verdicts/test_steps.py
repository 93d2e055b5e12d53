import threading

import pytest
from sqlalchemy import func, select

from tests.support.lexicons import entries_of, mention, record, reviewing, seen, undo_latest
from yinyi import InputError
from yinyi.db.engine.transactions import writing
from yinyi.db.schema import verdicts
from yinyi.lexicons.query.attestation import look_up
from yinyi.lexicons.query.citations import best_citations, citations, whole_names
from yinyi.lexicons.query.selection import Selection
from yinyi.lexicons.query.variants import variants_of
from yinyi.lexicons.verdicts.history import linked_ids, personal_usages, verdict_history
from yinyi.lexicons.verdicts.steps import redo, undo


def statuses(engine):
    return {pair: entry.status for pair, entry in entries_of(engine).items()}


def test_verdicts_outlive_their_evidence_and_another_model(engine):
    record(engine, [mention("Obama", "歐巴馬"), mention("Blue", "藍"), mention("Kent", "肯特")], file="news")
    found = entries_of(engine)
    with reviewing(engine, "ann") as step:
        step.decide([found["Obama", "歐巴馬"].id], "verified")
        step.decide([found["Blue", "藍"].id], "rejected")
    record(engine, [], file="news", model="second")
    assert statuses(engine) == {("Obama", "歐巴馬"): "verified", ("Blue", "藍"): "rejected"}
    record(engine, [mention("Obama", "歐巴馬", 0.2), *seen(9, "Blue", "藍", 0.99)], file="news", model="third")
    assert statuses(engine) == {("Obama", "歐巴馬"): "verified", ("Blue", "藍"): "rejected"}


def test_undo_walks_back_a_reviewers_own_steps_and_erases_nothing(newsroom):
    trump, putin = (entries_of(newsroom)[pair].id for pair in [("Trump", "川普"), ("Putin", "普丁")])
    for reviewer, id, verdict in [("ann", trump, "verified"), ("ann", trump, "rejected"), ("bo", putin, "verified")]:
        with reviewing(newsroom, reviewer) as step:
            step.decide([id], verdict)
    for expected in ("verified", "mined"):
        assert undo_latest(newsroom, "ann")
        assert statuses(newsroom)["Trump", "川普"] == expected
    assert undo_latest(newsroom, "ann") is None
    assert statuses(newsroom)["Putin", "普丁"] == "verified"
    with newsroom.connect() as connection:
        history = verdict_history(connection, trump)
    assert [(each.reviewer, each.value, each.undone) for each in history] == [
        ("ann", "verified", True),
        ("ann", "rejected", True),
    ]


def test_a_bulk_verdict_is_undone_as_one_step(newsroom):
    before = entries_of(newsroom)
    with reviewing(newsroom, "ann", "bulk") as step:
        assert step.decide_all(Selection(sites=("news.cn",)).condition(), "rejected") == 3
    assert len(entries_of(newsroom, ("rejected",))) == 3
    undo_latest(newsroom, "ann")
    assert entries_of(newsroom) == before


def test_an_edit_keeps_its_evidence_through_further_edits_and_mining(engine):
    record(engine, seen(2, "Capra", "導演卡普拉", term="Frank Capra"))
    before = entries_of(engine)
    with reviewing(engine, "ann") as step:
        nearly = step.edit(before["Capra", "導演卡普拉"].id, "Capra", "演卡普拉")
    with reviewing(engine, "ann") as step:
        right = step.edit(nearly, " Capra ", "卡普拉")
    record(engine, [mention("Capra", "導演卡普拉")])
    assert [(entry.native, entry.count) for entry in entries_of(engine, ("verified", "mined")).values()] == [
        ("卡普拉", 3)
    ]
    with engine.connect() as connection:
        assert [each.native for each in citations(connection, right)] == ["導演卡普拉"] * 3
        assert whole_names(connection, right) == [("Frank Capra", 2), ("Capra", 1)]
    undo_latest(engine, "ann")
    undo_latest(engine, "ann")
    assert statuses(engine) == {("Capra", "導演卡普拉"): "mined"}


def test_an_edit_of_capitals_alone_holds(engine):
    record(engine, [mention("MCCAIN", "馬侃")])
    with reviewing(engine, "ann") as step:
        step.edit(entries_of(engine)["MCCAIN", "馬侃"].id, "McCain", "馬侃")
    record(engine, seen(3, "Mccain", "馬侃"))
    assert statuses(engine) == {("McCain", "馬侃"): "verified"}


def test_a_preferred_spelling_replaces_the_one_before(newsroom):
    old, new = (entries_of(newsroom)["Putin", native].id for native in ("蒲亭", "普丁"))
    for id in (old, new):
        with reviewing(newsroom, "ann") as step:
            step.set_usage(id, "preferred")
    assert {entry.native: entry.usage for entry in entries_of(newsroom, ("verified",)).values()} == {
        "蒲亭": None,
        "普丁": "preferred",
    }
    undo_latest(newsroom, "ann")
    assert entries_of(newsroom)["Putin", "蒲亭"].usage == "preferred"


def test_a_usage_for_one_person_leaves_the_name_alone(engine):
    with reviewing(engine, "ann") as step:
        first, second = step.add("Johnson", "約翰遜"), step.add("Johnson", "強生")
        step.set_usage(first, "preferred", "Boris Johnson")
        step.set_usage(first, "preferred", "Lyndon Johnson")
        step.set_usage(second, "preferred", "boris  johnson")
    assert {entry.usage for entry in entries_of(engine).values()} == {None}
    with engine.connect() as connection:
        held = {(each.person, each.entry_id) for each in personal_usages(connection)}
    assert held == {("Lyndon Johnson", first), ("boris johnson", second)}


def test_notes_and_links(engine):
    with reviewing(engine, "ann") as step:
        firenze, florence = step.add("Firenze", "斐冷翠"), step.add("Florence", "弗羅倫斯")
        step.note(firenze, "a poet's spelling\0")
        step.link(firenze, florence)
    found = entries_of(engine)
    assert found["Firenze", "斐冷翠"].note == "a poet's spelling\ufffd"
    for expected in (["斐冷翠"], []):
        with engine.connect() as connection:
            assert [each.native for each in variants_of(connection, found["Florence", "弗羅倫斯"]).linked] == expected
        with reviewing(engine, "ann") as step:
            step.link(firenze, florence, linked=False)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda step: step.add("歐巴馬", "Obama"), "not in Latin letters"),
        (lambda step: step.add("Obama", " "), "empty"),
        (lambda step: step.add("123", "一二三"), "has no letter"),
        (lambda step: step.add("Donald Trump", "川普Trump"), "holds a Latin name"),
        (lambda step: step.add("Trump", "(trump)川普"), "holds a Latin name"),
        (lambda step: step.add("Putin", "Путин", "zh"), "not in the script of the language zh"),
        (lambda step: step.classify(step.add("Lyon", "里昂"), type="city"), "not one of person"),
        (lambda step: step.decide([7], "verified"), "no entry"),
        (lambda step: step.decide([7], "maybe"), "not one of"),
    ],
)
def test_a_step_that_fails_leaves_nothing(engine, mistake, message):
    with pytest.raises(InputError, match=message), reviewing(engine, "ann") as step:
        mistake(step) if step.add("Kent", "肯特") else None
    assert not entries_of(engine)


def test_reviewers_and_a_miner_at_once_lose_nothing(engine):
    def review(name):
        for number in range(10):
            with reviewing(engine, name) as step:
                step.add(f"{name}{number}", "名")

    threads = [threading.Thread(target=review, args=[name]) for name in ("Ann", "Bo")]
    for thread in threads:
        thread.start()
    for number in range(10):
        record(engine, [mention(f"Ann{number}", "名")])
    for thread in threads:
        thread.join()
    found = entries_of(engine, ("verified",))
    assert (len(found), sum(entry.count for entry in found.values())) == (20, 10)
    with engine.connect() as connection:
        assert connection.scalar(select(func.count()).select_from(verdicts)) == 20


def test_an_added_pair_is_mended_and_takes_its_language_from_its_script(engine):
    record(engine, [mention("Obama", "歐巴馬")])
    with reviewing(engine) as step:
        for pair in [
            ("obama", "歐巴馬"),
            ("obama", "奧巴馬"),
            ("Ｋｅｎｔ", "肯特"),
            ("Putin", "Путин"),
            ("karaoke", "卡拉OK"),
        ]:
            step.add(*pair)
    assert {(*pair, entry.language) for pair, entry in entries_of(engine, ("verified",)).items()} == {
        *[("Obama", "歐巴馬", "zh"), ("Obama", "奧巴馬", "zh"), ("Kent", "肯特", "zh")],
        *[("Putin", "Путин", "ru"), ("karaoke", "卡拉OK", "zh")],
    }


def test_corrections_keep_the_note_marks_links_type_and_sentence(engine):
    record(engine, [mention("Firenze", "在斐冷翠", context="他在斐冷翠（Firenze）"), mention("Florence", "弗羅倫斯")])
    first, other = (entries_of(engine)[pair].id for pair in [("Firenze", "在斐冷翠"), ("Florence", "弗羅倫斯")])
    with reviewing(engine) as step:
        step.note(first, "a poet's")
        step.set_usage(first, "preferred")
        step.set_usage(first, "deprecated", "Fiorenza Firenze")
        step.classify(first, "mixed", "place person")
        step.link(first, other)
    id = first
    for native in ("斐冷", "斐冷翠"):
        with reviewing(engine) as step:
            id = step.edit(id, "Firenze", native)
    found = entries_of(engine)
    last = found["Firenze", "斐冷翠"]
    assert (last.note, last.usage, last.kind, last.types) == ("a poet's", "preferred", "mixed", ("place", "person"))
    assert [entry.usage for entry in found.values() if entry.status == "rejected"] == [None, None]
    with engine.connect() as connection:
        assert [(each.entry_id, each.usage) for each in personal_usages(connection)] == [(id, "deprecated")]
        assert linked_ids(connection, [other]) == [(other, id)]
        cited = best_citations(connection, [entry.id for entry in found.values()])
    assert {cited[each.id][0] for each in found.values() if each.id != other} == {"他在斐冷翠（Firenze）"}


def test_a_link_to_a_doubtful_pair_is_found(engine):
    record(engine, [mention("Firenze", "斐冷翠", 0.3), mention("Florence", "弗羅倫斯")])
    with reviewing(engine) as step:
        step.link(*(entry.id for entry in entries_of(engine).values()))
    with engine.connect() as connection:
        assert [match.entry.latin for match in look_up(connection, "Florence", Selection())] == ["Florence", "Firenze"]


def test_undoing_a_step_in_the_middle_leaves_one_preferred_spelling(engine):
    steps = []
    for native in ("蒲亭", "普丁", "普京"):
        with reviewing(engine) as step:
            step.set_usage(step.add("Putin", native), "preferred")
        steps.append(step.id)
    for step, expected in ((steps[1], "普京"), (steps[2], "蒲亭")):
        with writing(engine) as connection:
            undo(connection, step, "bo")
        assert [entry.native for entry in entries_of(engine).values() if entry.usage] == [expected]


def test_a_step_is_redone_once_and_its_history_says_who_undid_it(engine):
    with reviewing(engine, "ann") as step:
        kent = step.add("Kent", "肯特")
    with writing(engine) as connection:
        assert redo(connection, step.id, "ann") is None
        undo(connection, step.id, "bo")
        assert [bool(redo(connection, step.id, "cy")) for _ in range(2)] == [True, False]
        history = [(each.reviewer, each.undone_by) for each in verdict_history(connection, kent)]
    assert (history, statuses(engine)) == ([("ann", "bo"), ("cy", None)], {("Kent", "肯特"): "verified"})
