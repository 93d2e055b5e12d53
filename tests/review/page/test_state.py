"""The page shows what is stored, and stores what it shows."""

from tests.review.page.desks import BLUE, CAPRA, OTHER_PUTIN, PUTIN
from tests.support.lexicons import entries_of, mention, record, seen


def test_a_verdict_is_sent_whatever_the_page_believes(lexicon, visit, api):
    desk = visit()
    desk.shows(PUTIN)
    desk.press("a")
    assert desk.verdicts() == {"蒲亭": "verified"}
    api.act("verdict", "Putin 蒲亭", verdict="rejected", reviewer="bob", seen=api.now())
    desk.press("ArrowUp")
    desk.see("#card-head .badge").to_have_text("rejected")
    desk.press("a", "r")
    assert desk.verdicts() == {"蒲亭": "verified", "藍": "rejected"}

    desk.see("#notice").to_contain_text("蒲亭 Putin: you replace what bob said (rejected)")
    desk.page.locator("#notice button").click()
    assert desk.verdicts() == {"蒲亭": "rejected", "藍": "rejected"}

    api.act("undo", step=api("history")["steps"][0]["event"]["step"], reviewer="bob")
    desk.press("u")
    desk.see("#notice").to_have_text("Reject 藍 Blue: bob has already undone it.")


def test_keys_go_to_the_pair_that_was_just_made_even_before_it_is_saved(lexicon, engine, server, visit):
    desk = visit("?search=capra")
    desk.shows(CAPRA)
    server.stop()
    desk.press("ArrowRight", "Shift+ArrowRight", "a", "p", "m")
    desk.answer("弗羅倫斯", "Florence")
    desk.press("n")
    desk.see("dialog h2").to_have_text("Note on 弗羅倫斯 Florence")
    desk.answer("a city " * 100)
    server.start()
    desk.wait(10)
    assert desk.verdicts() == {"演卡普": "rejected", "卡普拉": "preferred", "弗羅倫斯": "verified"}
    assert entries_of(engine)["Florence", "弗羅倫斯"].note == ("a city " * 100).strip()
    desk.see(".note summary").to_have_text("a city " * 17 + "a…")
    desk.see(".event").to_contain_text(["a city " * 11 + "a c…"])


def test_a_second_click_or_enter_judges_nothing_unseen(lexicon, visit):
    desk = visit()
    desk.shows(PUTIN)
    desk.page.locator("#toolbar .accept").dblclick()
    desk.shows(BLUE)
    desk.page.clock.pause_at(desk.page.evaluate("Date.now()") / 1000 + 5)
    desk.press("e")
    desk.answer("布魯")
    desk.press("Enter")
    desk.page.clock.resume()
    desk.shows(CAPRA)
    assert desk.verdicts() == {"蒲亭": "verified", "藍": "rejected", "布魯": "verified"}


def test_a_whole_name_is_judged_before_its_card_has_come(engine, server, visit):
    record(engine, seen(2, "Tim Robbins", "蒂姆·罗宾斯", parts=[("Tim", "蒂姆"), ("Robbins", "罗宾斯")]))
    record(engine, [mention("Obama", "奥巴马")])
    server.drop("/api/card")
    desk = visit()
    desk.see("#total").to_have_text("4 to review")
    desk.press("Shift+A")
    assert desk.verdicts() == dict.fromkeys(["蒂姆·罗宾斯", "蒂姆", "罗宾斯"], "verified")
    desk.see("#total").to_have_text("1 to review")
    desk.see("#list [aria-current] .pair").to_have_text("奥巴马 Obama")


def test_a_large_count_follows_others(lexicon, server, visit):
    desk = visit()
    for count in (23_206, 23_100):
        server.answer("/api/count", count=count, as_of=0)
        desk.shows(PUTIN)
        desk.wait(21)
        desk.see("#total").to_have_text(f"{count:,} to review")


def test_history_undoes_and_redoes_and_a_type_is_corrected(lexicon, engine, visit):
    desk = visit("?order=frequency&search=普丁")
    desk.shows(OTHER_PUTIN)
    desk.press("c")
    desk.page.locator("dialog [name=type]").select_option("place")
    desk.answer()
    desk.see(".facts").to_contain_text("Place")
    desk.press("h")
    desk.page.get_by_role("button", name="Undo").click()
    desk.see(".steps .undoer").to_have_text("undone by ann")
    assert not entries_of(engine, types=("place",))
    desk.page.get_by_role("button", name="Redo").click()
    desk.see(".steps li:not(.undone) .said").to_have_text("set the type to place")
    assert list(entries_of(engine, types=("place",))) == [("Putin", "普丁")]
