"""The Text view."""

import pytest

from tests.support.lexicons import entries_of, record, seen
from yinyi.db.engine.connection import open_database

STORY = "<b>Vladimir Putin</b> met Joe Biden in Geneva. Putin left first."
DRAFT = """1
00:00:01,000 --> 00:00:03,000
𠮷田說，美國總統川普來了。

2
00:00:04,000 --> 00:00:06,000
特朗普表示滿意，川普隨後離開。
"""


@pytest.fixture
def desk(server, visit, app_on, tmp_path):
    """On a server with no database."""
    server.serve(app_on(tmp_path / "new.db", reviewer="ann"))
    desk = visit("")
    desk.page.get_by_label("Readers in").select_option("tw")
    return desk


def downloaded(desk, *keys):
    with desk.page.expect_download() as download:
        desk.press(*keys)
    return download.value.suggested_filename, download.value.path().read_text("utf-8")


def test_a_story_gives_a_glossary_that_follows_a_choice(desk, tmp_path):
    desk.page.fill("[name=text]", STORY)
    desk.page.get_by_text("Find the names").click()
    desk.see("#marked mark").to_contain_text(["Vladimir Putin", "Joe Biden", "Geneva日內瓦", "Putin"])
    desk.see("#marked b").to_have_count(0)
    desk.press("ArrowDown", "ArrowDown")
    desk.see("#finding h2").to_have_text("Geneva")
    assert not (tmp_path / "new.db").exists()
    desk.press("m")
    desk.answer("日內華")
    desk.see("#marked mark.verified").to_have_text("Geneva日內華")
    name, glossary = downloaded(desk, "g", "Enter")
    assert (name, "Geneva = 日內華" in glossary) == ("text.glossary.txt", True)

    desk.reload()
    desk.see("#marked mark.verified").to_have_text("Geneva日內華")
    engine = open_database(str(tmp_path / "new.db"))
    assert entries_of(engine)["Geneva", "日內華"].usage == "preferred"
    desk.press("u")
    desk.see("#marked mark").to_contain_text(["Geneva日內瓦"])
    assert entries_of(engine) == {}
    engine.dispose()


def test_a_dropped_draft_is_corrected_as_it_is_shown(desk):
    drop = """(view, text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "part 1.srt"));
      view.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    desk.page.locator("#text").evaluate(drop, DRAFT)
    desk.see("#marked mark.flagged :is(del, ins)").to_have_text(["特朗普", "川普"])
    assert downloaded(desk, "f") == ("part 1.corrected.srt", DRAFT.replace("特朗普", "川普"))
    assert downloaded(desk, "s", "f")[1] == DRAFT

    desk.see("#finding .variant .native").to_contain_text(["川普", "特朗普"])
    desk.press("2")
    desk.see("#notice").to_contain_text("特朗普 is now preferred")
    assert downloaded(desk, "f")[1] == DRAFT.replace("川普", "特朗普")


def test_a_name_that_the_draft_lacks_is_marked_where_it_belongs(desk):
    desk.page.fill("[name=text]", "拜登抵達日內瓦。\n他隨後會見了一位來賓。")
    desk.page.fill("[name=source]", "Biden arrived in Geneva.\nHe then met Angela Merkel.")
    desk.page.get_by_text("Find the names").click()
    desk.see("#marked mark.flagged").to_contain_text("missing: ")
    desk.see("#finding .problem").to_have_text("Missing")
    assert downloaded(desk, "s", "f")[1] == "拜登抵達日內瓦。\n他隨後會見了一位來賓。"


def test_a_mined_spelling_shows_its_passages_until_uses_are_counted(engine, visit):
    record(engine, seen(6, "Trump", "川普"), site="news.tw")
    desk = visit()
    desk.shows("川普 Trump")
    desk.press("t")
    desk.page.fill("[name=text]", DRAFT)
    desk.page.get_by_text("Find the names").click()
    desk.page.locator("#marked mark.flagged").first.click()
    desk.see("#finding ul").to_contain_text("in 6 passages")
