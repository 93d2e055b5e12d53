"""One filter drives the list, the address, Bulk and Download."""

import threading

from tests.review.page.desks import BLUE, CHUNGLI, OTHER_PUTIN, PUTIN
from tests.support.lexicons import mention, record
from yinyi.review import downloads


def test_bulk_takes_the_filter_as_it_is_typed(lexicon, engine, visit):
    record(engine, [mention("Biden", "拜登")], site="bbc.com")
    desk = visit()
    desk.shows(PUTIN)
    bulk = desk.page.get_by_title("One verdict on the whole filter")
    desk.page.fill("[name=min_score]", "95")
    desk.page.fill("[name=site]", "bbc.com")
    bulk.click()
    desk.see("dialog .problem").to_contain_text("min_score: must be between 0 and 1")
    desk.see("dialog .primary").to_be_disabled()
    desk.press("Escape")
    desk.see(".end").to_contain_text("min_score: must be between 0 and 1")
    desk.page.fill("[name=min_score]", ".9")
    bulk.dispatch_event("click")
    desk.see("dialog h2").to_have_text("One verdict on 1 pair")
    desk.page.get_by_text("Accept all", exact=True).last.click()
    desk.see("#notice").to_contain_text("1 pair verified")
    assert desk.verdicts() == {"拜登": "verified"}

    desk.page.select_option("[name=status]", "verified")
    desk.page.get_by_text("Download").click()
    with desk.page.expect_download() as download:
        desk.answer()
    assert [line.split("\t")[:2] for line in download.value.path().read_text("utf-8").splitlines()[1:]] == [
        ["Biden", "拜登"]
    ]


def test_a_shared_address_lists_the_same_and_back_works(lexicon, server, visit):
    sender = visit("?order=frequency&origin=mandarin")
    sender.shows(CHUNGLI)
    desk = visit(sender.page.url.removeprefix(server.url), "bob")
    desk.shows(CHUNGLI)
    desk.see(".callout").to_contain_text("Another reviewer has this pair in their queue")

    sender.page.get_by_text("Clear").click()
    sender.shows(PUTIN)
    sender.press("r", "/", *"putin", "Enter")
    sender.see("#list .pair").to_have_text([PUTIN, OTHER_PUTIN])
    sender.page.select_option("[name=status]", "open")
    desk.page.goto(sender.page.url)
    desk.see("#list .pair").to_have_text([OTHER_PUTIN])

    desk.press("o")
    desk.reload()
    desk.see("#overview").to_be_visible()
    desk.page.go_back()
    desk.shows(OTHER_PUTIN)


def test_a_bar_of_the_histogram_lists_what_it_counts(lexicon, visit, api):
    api.act("verdict", "Blue 藍", verdict="verified")
    api.act("verdict", "Putin 蒲亭", verdict="rejected")
    api.act("add", latin="Florence", native="弗羅倫斯")
    desk = visit("?view=overview")
    desk.see(".histogram button").to_have_count(20)
    counts = desk.page.locator(".histogram small").all_inner_texts()
    assert sum(map(int, filter(None, counts))) == 6
    for place, count in enumerate(counts):
        if count or not place:
            desk.page.locator(".histogram button").nth(place).click()
            desk.see("#total").to_have_text("1 pair" if count == "1" else f"{count or 0} pairs")
            desk.page.go_back()
    desk.page.locator(".legend .verified").click()
    desk.see("#list .pair").to_contain_text([BLUE])


def test_the_list_grows_as_it_is_scrolled(engine, visit):
    record(engine, [mention(f"Name{number}", chr(0x5000 + 2 * number) * 2) for number in range(60)])
    desk = visit("?status=all")
    for status, first, then in [("all", 50, 60), ("open", 20, 40)]:
        desk.page.select_option("[name=status]", status)
        desk.see("#list li").to_have_count(first)
        desk.page.locator("#list").evaluate("list => list.scrollTo(0, 1e6)")
        desk.see("#list li").to_have_count(then)


def test_a_long_download_shows_its_progress_and_can_be_cancelled(lexicon, visit, monkeypatch):
    stopped, write_export = threading.Event(), downloads.write_export

    def slowly(*arguments, progress):
        def linger(read):
            for _ in range(600):
                progress(2)
                stopped.wait(0.05)

        try:
            return write_export(*arguments, progress=linger)
        except downloads.InputError:
            stopped.set()
            raise

    monkeypatch.setattr(downloads, "write_export", slowly)
    desk = visit()
    desk.shows(PUTIN)
    desk.press("w", "Enter")
    desk.see("dialog .working").to_have_text("2 of 5 pairs")
    desk.press("Escape")
    assert stopped.wait(30)
