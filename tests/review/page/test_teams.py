"""Several reviewers, several tabs, and outages."""

from tests.review.page.desks import BLUE, PUTIN
from tests.support.lexicons import mention, record
from yinyi.db.engine.connection import open_database


def test_late_verdicts_are_listed_each_with_its_own_undo(lexicon, server, visit, api):
    ann = visit()
    ann.shows(PUTIN)
    server.stop()
    ann.press("a", "a", "a")
    ann.see("#saving").to_have_text("3 not saved")
    for pair in ("Putin 蒲亭", "Blue 藍"):
        api.act("verdict", pair, verdict="rejected", reviewer="bob")
    server.start()
    ann.wait(10)
    ann.see("#conflicts .pair").to_have_text([BLUE, PUTIN])
    ann.see("#conflicts p").to_contain_text(["ann verified without having seen that bob rejected"] * 2)
    bob = visit(reviewer="bob")
    bob.see("#conflicts .pair").to_have_text([BLUE, PUTIN])
    ann.page.locator("#conflicts").get_by_text("Undo").first.click()
    ann.see("#conflicts .pair").to_have_text([PUTIN])
    ann.page.locator("#conflicts").get_by_text("Keep").click()
    ann.see("#conflicts div").to_have_count(0)
    assert ann.verdicts() == {"蒲亭": "verified", "藍": "rejected", "演卡普": "verified"}


def test_an_open_tab_sends_what_a_closed_one_left(lexicon, server, visit):
    desk = visit()
    desk.shows(PUTIN)
    second = desk.page.context.new_page()
    second.goto(server.url + "?view=history")
    second.wait_for_selector("#saving.saved")
    server.stop()
    desk.press("r")
    desk.see("#saving").to_have_text("1 not saved")
    closed, desk.page = desk.page, second
    closed.close()
    desk.wait(5)
    desk.see("#saving").to_have_text("1 not saved")
    server.start()
    desk.wait(10)
    assert desk.verdicts() == {"蒲亭": "rejected"}


def test_unsent_verdicts_wait_for_their_own_database(lexicon, db, server, visit, app_on, tmp_path):
    (tmp_path / "link.db").symlink_to(db)
    engines = [open_database(str(tmp_path / name), create=True) for name in ("other.db", "link.db")]
    desk = visit()
    desk.page.on("dialog", lambda leaving: leaving.accept())
    desk.shows(PUTIN)
    server.stop()
    desk.press("r")
    desk.see("#saving").to_have_text("1 not saved")
    server.serve(app_on(engines[0], reviewer="ann"))
    desk.reload()
    desk.see("#failures").to_contain_text("1 change not saved, for another database (test.db)")
    desk.see("#saving").to_have_text("1 not saved")
    server.serve(app_on(engines[1], reviewer="ann"))
    desk.reload()
    assert desk.verdicts() == {"蒲亭": "rejected"}
    for engine in engines:
        engine.dispose()


def test_an_undone_pair_stays_with_its_reviewer_and_a_dropped_one_is_nobodys_fault(engine, visit, api):
    record(engine, [mention("Capra", "演卡普")], file="films")
    desk = visit()
    desk.shows("演卡普 Capra")
    desk.press("a")
    desk.verdicts()
    with desk.page.expect_response("**/api/queue"):
        desk.wait(21)
    desk.press("u")
    desk.see("#notice").to_have_text("Undone: Accept 演卡普 Capra")
    assert api.queue("theirs", reviewer="bob")["rows"] == []
    record(engine, [mention("Capra", "卡普拉")], file="films")
    desk.wait(21)
    desk.see(".callout").to_contain_text("This pair is no longer mined")
