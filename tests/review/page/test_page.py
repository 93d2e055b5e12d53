"""The page in Chromium. One module, so that the browser starts once."""

from tests.review.page.desks import CHUNGLI, OTHER_PUTIN, PUTIN, ComposingDesk, clear_the_queue
from tests.support.lexicons import entries_of, mention, record, seen
from yinyi.review import card


def test_a_queue_is_cleared_from_the_keyboard(lexicon, visit):
    clear_the_queue(visit())


def test_a_queue_is_cleared_through_an_input_method(lexicon, engine, visit):
    clear_the_queue(ComposingDesk(visit().page, engine))


def test_a_variant_leads_back_and_a_second_right_pair_can_be_added(lexicon, visit):
    desk = visit()
    desk.see(".variant .pair").to_have_text(OTHER_PUTIN)
    desk.press("1")
    desk.shows(OTHER_PUTIN)
    desk.press("a")
    desk.shows(PUTIN)
    desk.press("x", "ArrowLeft", "m")
    desk.answer()
    desk.see("#notice").to_have_text("Added 蒲亭 Vladimir Putin")
    desk.shows("蒲亭 Vladimir Putin")
    desk.press("ArrowDown")
    desk.shows(PUTIN)
    desk.see("#card-head .badge").to_have_text("mined")


def test_a_name_and_its_words_take_one_key(engine, visit):
    whole = seen(2, "Tim Robbins", "蒂姆·罗宾斯", parts=[("Tim", "蒂姆"), ("Robbins", "罗宾斯")])
    record(engine, [*whole, mention("Obama", "奥巴马")])
    desk = visit()
    desk.see(".variant").to_have_count(2)
    desk.press("Shift+A")
    desk.shows("奥巴马 Obama")
    assert desk.verdicts() == dict.fromkeys(["蒂姆·罗宾斯", "蒂姆", "罗宾斯"], "verified")
    desk.press("u")
    desk.see("#total").to_have_text("4 to review")
    assert desk.verdicts() == {}


def test_keys_with_an_input_method_switched_on(lexicon, engine, visit):
    desk = ComposingDesk(visit().page, engine)
    desk.shows(PUTIN)
    press, compose = desk.key_down, desk.compose
    press("Process", "KeyA")  # Windows
    press("ㄐ", "KeyR", 82)  # Zhuyin on macOS
    press("ｓ", "KeyS", 83)  # full width
    desk.shows(OTHER_PUTIN)
    press("Process", "KeyN")
    compose("ar")
    press("Enter", "Enter")  # picks a candidate
    desk.see("dialog textarea").to_have_value("ar")
    desk.commit("新譯")
    desk.answer()
    assert desk.verdicts() == {"蒲亭": "verified", "藍": "rejected"}
    assert entries_of(engine)["Putin", "普丁"].note == "新譯"
    press("、", "Slash")
    compose("zhong")
    desk.commit("中坜")
    desk.see("#list .pair").to_have_text([CHUNGLI])


def test_search_bulk_overview_and_download(lexicon, visit):
    desk = visit()
    desk.shows(PUTIN)
    desk.press("r", "/", *"putin", "Enter")
    desk.see("#list .pair").to_have_text([PUTIN, OTHER_PUTIN])
    desk.press("b")
    desk.see("dialog h2").to_have_text("One verdict on 1 pair")
    desk.see("dialog .primary").to_be_enabled()
    desk.press("ArrowLeft", "ArrowLeft", "Enter")
    desk.see("#notice").to_contain_text("1 pair verified")
    assert desk.verdicts() == {"蒲亭": "rejected", "普丁": "verified"}
    desk.press("u", "Escape")
    assert desk.verdicts() == {"蒲亭": "rejected"}

    desk.press("o")
    desk.see(".progress .headline").to_contain_text("1 of 6 pairs judged")
    desk.page.get_by_text("Review a sample").click()
    desk.see("#list li").to_have_count(4)
    desk.press(*"aaaao")
    desk.see(".precision .headline").to_have_text("80.0% 95% interval: 37.6% to 96.4%")

    desk.press("w")
    with desk.page.expect_download() as download:
        desk.answer()
    assert download.value.suggested_filename == "lexicon.tsv"
    assert len(download.value.path().read_text("utf-8").splitlines()) == 1 + 4


def test_two_reviewers_lose_and_repeat_nothing(engine, visit):
    names = [mention(f"Name{number}", chr(0x5000 + 2 * number) * 2) for number in range(24)]
    record(engine, names[:22])
    ann = visit()
    ann.see("#list li").to_have_count(20)
    record(engine, names[22:])
    bob = visit()
    bob.page.locator(".reviewer").click()
    bob.answer("bob")
    bob.see("#list li:not(.taken)").to_have_count(4)
    for _ in range(4):
        ann.press(*"aaaaa")
        bob.press("r")
    for desk in (ann, bob):
        desk.see(".end h2").to_have_text("Nothing left to review here")
        desk.see("#saving").to_have_attribute("data-unsaved", "0")
    bob.press("h")
    bob.see(".steps li").to_have_count(24)
    bob.see(".steps li:has-text('bob') .badge").to_have_text(["rejected"] * 4)
    assert len(bob.verdicts()) == 24


def test_a_failed_save_is_shown_and_outlives_its_tab(lexicon, server, visit):
    desk = visit()
    desk.shows(PUTIN)
    server.stop()
    desk.press("a", "r")
    desk.see("#failures").to_contain_text("2 changes not saved yet")
    desk.see("#failures").to_contain_text("Reject 藍 Blue")
    server.start()
    assert desk.verdicts() == {"蒲亭": "verified", "藍": "rejected"}

    server.stop()
    desk.press("r")
    desk.see("#saving").to_have_text("1 not saved")
    closed, desk.page = desk.page, desk.page.context.new_page()
    closed.close()
    server.start()
    desk.page.goto(server.url)
    assert desk.verdicts()["演卡普"] == "rejected"


def test_a_token_is_taken_from_the_address_or_asked_for(lexicon, engine, app_on, server, visit):
    server.serve(app_on(engine, token="a-token-of-enough-length"))
    desk = visit("?order=frequency#token=one-that-is-out-of-date")
    desk.see("dialog h2").to_have_text("This server needs its token")
    desk.see("dialog .hint").to_contain_text("wrong or out of date")
    desk.page.keyboard.insert_text("a-guess")
    desk.press("Enter")
    desk.see("dialog .problem").to_have_text("That is not this server's token.")
    desk.press("Control+a")
    desk.page.keyboard.insert_text(f"{server.url}#token=a-token-of-enough-length")
    desk.press("Enter")
    desk.see("dialog h2").to_have_text("Who is reviewing?")
    desk.answer("cai")
    desk.shows(PUTIN)
    assert "token" not in desk.page.url

    desk.page.goto(f"{server.url}?order=frequency&status=all#token=one-that-is-out-of-date")
    desk.see("#notice").to_contain_text("The token in this link is wrong")
    desk.shows(PUTIN)
    desk.page.get_by_text("Sign out").click()
    desk.see("dialog h2").to_have_text("This server needs its token")
    assert desk.page.evaluate("Object.keys(localStorage)") == []


def test_markup_stays_text_and_fits_a_narrow_window(engine, visit, api):
    markup = "<img src=x onerror=document.title=1><script>document.title=1</script>"
    latin = "<i>Obama</i>"
    record(engine, [mention(latin, "<u>歐巴馬", context=f"{markup}<u>歐巴馬（{latin}）{'x' * 200}", term=markup)])
    api.act("note", f"{latin} <u>歐巴馬", note=markup, reviewer=markup)
    with engine.begin() as connection:
        connection.exec_driver_sql("UPDATE documents SET url = 'javascript:document.title=1'")
    desk = visit(viewport={"width": 360, "height": 640}, color_scheme="dark")
    desk.see("blockquote").to_contain_text(markup)
    desk.see("mark").to_have_text(["<u>歐巴馬", latin])
    desk.see(".note").to_have_text(markup)
    desk.see("figcaption").to_contain_text("javascript:")
    assert desk.page.evaluate("[...document.querySelectorAll('html, #card')].every(e => e.scrollWidth <= 360)")
    desk.press("h")
    desk.see(".steps").to_contain_text(markup)
    desk.see("main :is(img, script, u, a)").to_have_count(0)
    assert desk.page.title() == "test.db · yinyi review"


def test_a_card_has_both_sentences_of_a_translation_and_a_chart_of_uses(engine, visit, monkeypatch):
    found = mention("Jon", "琼恩", context="琼恩回到了长城。")._replace(
        latin_context="Then Jon Snow went back.", latin_start=5
    )
    record(engine, [found])
    with engine.begin() as connection:
        connection.exec_driver_sql("UPDATE entries SET uses = 6")
    uses = [("", "", 1), ("2023-12", "cn", 3), ("2024-02", "cn", 1), ("2024-02", "tw", 1)]
    monkeypatch.setattr(card, "monthly_uses", lambda *_: uses)
    desk = visit()
    desk.see("blockquote").to_have_text("琼恩回到了长城。 Then Jon Snow went back.")
    desk.press("x", "Shift+ArrowRight")
    desk.see("mark").to_have_text(["琼恩", "Jon Snow"])
    desk.see(".uses li").to_have_text(["CN 4", "region unknown 1", "TW 1"])
    titles = desk.page.locator(".uses .bars span").evaluate_all("bars => bars.map((bar) => bar.title)")
    assert titles == ["2023-12: CN 3", "2024-01: 0", "2024-02: CN 1, TW 1"]
