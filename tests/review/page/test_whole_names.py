import pytest

from tests.support.lexicons import glossed, mention, record


@pytest.fixture
def lexicon(engine):
    by_meaning = mention("Microsoft", "微軟", origin="unmatched")._replace(kind="meaning", whole_name=True)
    record(engine, [*(glossed("Biden", "拜登", "Joe Biden", "拜登") for _ in range(2)), by_meaning])


def test_twins_take_one_key_and_tiles_show_only_what_is_by_sound(lexicon, visit):
    desk = visit()
    desk.see("#total").to_have_text("3 to review")
    for key in ("ArrowDown", "ArrowUp"):
        desk.see(".relatives").to_contain_text("Accepted with this pair")
        desk.see(".alignment li span").to_have_text(["biden"])
        desk.press(key)
    desk.press("a")
    desk.shows("微軟 Microsoft")
    desk.see("#total").to_have_text("1 to review")
    desk.see(".alignment").to_have_text("Not rendered by sound.")
    desk.see(".facts").to_contain_text("By meaning")
    desk.see(".facts").not_to_contain_text("Origin")
    desk.press("u")
    desk.see("#total").to_have_text("3 to review")
    assert desk.verdicts() == {}
