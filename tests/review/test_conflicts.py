import pytest

pytestmark = pytest.mark.usefixtures("newsroom")

CHANGES = {
    "verdict": [("verdict", "Blue 藍", {"verdict": verdict}) for verdict in ("rejected", "verified")],
    "note": [("note", "Blue 藍", {"note": note}) for note in ("a colour", "a band")],
    "usage": [("usage", pair, {"usage": "preferred"}) for pair in ("Putin 普丁", "Putin 蒲亭")],
    "edit": [("edit", "Blue 藍", {"latin": "Blue", "native": native}) for native in ("布魯", "布盧")],
}


def test_a_late_change_is_a_conflict_for_both_until_it_is_undone(api):
    for aspect, ((kind, pair, theirs), (_, other_pair, ours)) in CHANGES.items():
        before = api.now()
        api.act(kind, pair, reviewer="bob", seen=before, **theirs)
        (replaced,) = api.act(kind, other_pair, seen=before, key=aspect, **ours)["replaced"]
        assert (replaced["reviewer"], replaced["aspect"]) == ("bob", aspect)
        assert api.conflicts("ann") == api.conflicts("bob") == [(f"ann {aspect}", f"bob {aspect}")]
        api.act("undo", of=aspect)
        assert api.conflicts("ann") == api.conflicts("bob") == []


def test_each_reviewer_answers_a_conflict(api):
    api.act("verdict", "Blue 藍", verdict="verified", reviewer="bob")
    api.act("edit", "Blue 藍", latin="Blue", native="布魯")
    api.act("keep", step=api("conflicts")[0]["later"]["step"])
    assert (api.conflicts("ann"), api.conflicts("bob")) == ([], [("ann edit", "bob verdict")])


def test_what_was_seen_is_replaced_with_a_warning_alone(api):
    assert api.act("verdict", "Blue 藍", verdict="rejected", reviewer="bob")["replaced"] == []
    assert api.act("verdict", "Blue 藍", verdict="verified", seen=api.now())["replaced"][0]["reviewer"] == "bob"
    assert api.act("verdict", "Blue 藍", verdict="verified", reviewer="cai")["replaced"] == []
    assert api.conflicts("ann") == api.conflicts("bob") == []


def test_one_name_conflicts_with_itself_only_from_another_tab(api):
    api.act("verdict", "Blue 藍", verdict="verified", tab="one", key="one 1")
    api.act("verdict", "Blue 藍", verdict="rejected", tab="one", key="one 2")
    assert api.conflicts() == []
    api.act("verdict", "Blue 藍", verdict="verified", tab="two", key="two 1")
    assert api.conflicts() == [("ann verdict", "ann verdict")]
