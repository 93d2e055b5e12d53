"""What replaces a stored page's text, and what must not."""

import uuid

import pytest

from tests.support.sites import Answer, page, redirect
from yinyi.crawler import ledger, outcomes
from yinyi.db.engine.failures import DatabaseUnavailableError
from yinyi.errors import YinyiError

MENU = "<p>國際 兩岸 財經 科技 生活 體育 娛樂</p><p>版權所有，轉載請註明出處。</p>"
STORIES = {
    "/1": "美國前總統歐巴馬（Obama）今天抵達台北，並且發表了一場演說。",
    "/2": "德國總理梅克爾（Merkel）表示，歐洲必須把命運掌握在自己手中。",
    "/3": "俄羅斯總統普丁（Putin）在莫斯科主持閱兵，各國使節到場觀禮。",
}
MAINTENANCE = page("系統維護中，造成不便敬請見諒。")
UNWORDED = page("Wir sind bald wieder da.")
LOGIN = page('帳號<input name="user">密碼<input type="password">')


def bot_check(handler):
    text = f"Just a moment... Ray ID: 1{uuid.uuid4().hex} for {handler.path}"
    return page(text, head='<meta name="robots" content="noindex,nofollow">')


def to_login(handler):
    return LOGIN if handler.path.startswith("/login") else redirect(f"/login?next={handler.path}")


def to_unworded(handler):
    return UNWORDED if handler.path == "/pause" else redirect("/pause")


@pytest.fixture
def site(serve, crawl):
    """A news site that has been crawled once."""
    pages = {path: page(MENU + story) for path, story in STORIES.items()}
    site = serve({"/": page(MENU + "今日頭條，以及本週最多人閱讀的各則報導，都在這裡。" * 2, *STORIES), **pages})
    crawl(site.url)
    return site


@pytest.mark.parametrize("revisit", ["due", "all"])
@pytest.mark.parametrize(
    "wall",
    [MAINTENANCE, UNWORDED, LOGIN, page(MENU + "請先登入"), page(), bot_check, to_login, to_unworded],
    ids=["maintenance", "unworded", "login", "in the template", "blank", "bot check", "to login", "to unworded"],
)
def test_a_notice_on_every_page_fails_the_run_and_costs_nothing(site, crawl, stored, wall, revisit):
    before, pages = stored(), site.pages
    site.pages = {"*": wall}
    for _ in range(2):
        with pytest.raises(YinyiError, match="in place of every page"):
            crawl(site.url, revisit=revisit)
        assert stored().items() >= before.items()
    site.pages = {**pages, "/1": page(MENU + STORIES["/1"] + "更正")}
    assert crawl(site.url).pages["changed"] == (revisit == "all"), "what met the notice is asked for at once"


def test_a_first_crawl_that_meets_a_notice_fails(serve, crawl, stored):
    with pytest.raises(YinyiError, match="in place of every page"):
        crawl(serve({"*": bot_check}).url)
    assert stored() == {}


def test_a_wall_on_some_pages_is_counted_and_they_are_asked_for_again(site, crawl, stored):
    pages, before = dict(site.pages), stored()
    site.pages |= dict.fromkeys(STORIES, UNWORDED)
    assert crawl(site.url, revisit="all").pages == {"unchanged": 1, outcomes.NOTICE: 3}
    assert stored() == before
    site.pages = pages
    assert crawl(site.url).pages == {"unchanged": 4}


@pytest.mark.parametrize(
    "rewrite",
    [
        pytest.param(lambda story: MENU + story[::-1], id="new text"),
        pytest.param(lambda story: story, id="no menu"),
        pytest.param(lambda story: f"{MENU}<p>系統維護公告：週日暫停服務</p>{story}", id="banner"),
        pytest.param(lambda story: f'{MENU}{story[::-1]}<input type="password">', id="login box"),
    ],
)
def test_a_real_change_to_every_page_is_stored(site, crawl, rewrite):
    site.pages |= {path: page(rewrite(story)) for path, story in STORIES.items()}
    site.pages["/"] = page(rewrite("昨日頭條，和上個月最少人閱讀的各則報導，都不在這裡。" * 30), *STORIES)
    assert crawl(site.url, revisit="all").pages == {"changed": 4}


def test_answers_that_are_held_back_outlive_a_restart_of_the_database(site, crawl, stored, monkeypatch):
    site.pages |= {path: page(story[::-1]) for path, story in STORIES.items()}
    outages, store_pages = [DatabaseUnavailableError("away")], ledger.store_pages

    def store_after_an_outage(*arguments):
        if outages:
            raise outages.pop()
        return store_pages(*arguments)

    monkeypatch.setattr(ledger, "store_pages", store_after_an_outage)
    assert crawl(site.url, revisit="all").pages == {"unchanged": 1, "changed": 3}
    assert not outages
    assert stored()["/1"].endswith(STORIES["/1"][::-1])


def test_a_site_s_own_login_pages_are_just_pages(serve, crawl):
    assert crawl(serve({"/": page("首頁", *(f"/login?next={n}" for n in "abc")), "*": LOGIN}).url).pages == {"new": 4}


def test_new_pages_that_meet_a_bot_check_are_asked_for_in_the_next_run(serve, crawl):
    site = serve({"/": page("首頁", *STORIES), "*": bot_check})
    assert crawl(site.url).pages == {"new": 1, outcomes.NOTICE: 3}
    site.pages |= {path: page(story) for path, story in STORIES.items()}
    assert crawl(site.url).pages == {"unchanged": 1, "new": 3}


@pytest.mark.parametrize("new_text", [STORIES["/1"], "更正：來訪的是拜登（Biden）。"])
def test_a_moved_page_counts_once_by_its_new_text(site, crawl, stored, new_text):
    site.pages |= {"/1": redirect("/via"), "/via": Answer(status=301, headers={"Location": "/world/1"})}
    site.pages["/world/1"] = Answer(status=500)
    crawl(site.url, revisit="all")
    assert STORIES["/1"] in stored()["/1"], "until the new text is had"
    site.pages["/world/1"] = page(MENU + new_text)
    crawl(site.url)
    assert (stored()["/1"], stored()["/world/1"].endswith(new_text)) == ("", True)
    site.pages["/1"] = page(MENU + STORIES["/1"])
    crawl(site.url, revisit="all")
    assert STORIES["/1"] in stored()["/1"], "it has moved back"


def test_a_whole_site_may_move(site, crawl, stored):
    site.pages = {f"/zh{path}": body for path, body in site.pages.items()} | {
        path: redirect(f"/zh{path}") for path in site.pages
    }
    crawl(site.url, revisit="all")
    assert sorted(path for path, text in stored().items() if text) == ["/zh/", "/zh/1", "/zh/2", "/zh/3"]


@pytest.mark.parametrize(("retired", "target"), [(["/1"], "/"), (STORIES, "/"), (STORIES, "/gone")])
def test_a_redirect_that_stands_for_404_keeps_the_text(site, crawl, stored, retired, target):
    before = stored()
    site.pages |= {**dict.fromkeys(retired, redirect(target)), "/gone": page(MENU + "找不到")}
    crawl(site.url, revisit="all")
    assert stored().items() >= before.items()


@pytest.mark.parametrize(
    ("frame", "notice"),
    [
        ("", "小編去喝咖啡了！"),
        ("熱門新聞" * 50, "本文為訂戶限定，訂閱即可閱讀。"),
        ("熱門新聞" * 50, "Oops! Something went wrong."),
    ],
    ids=["unworded", "paywall", "error"],
)
def test_a_notice_on_a_single_page_costs_nothing(site, crawl, stored, frame, notice):
    site.pages["/1"] = page(f"<div>{frame}</div>" + STORIES["/1"] * 9)
    crawl(site.url, revisit="all")
    before = stored()
    site.pages["/1"] = page(f"<div>{frame}</div>" + notice)
    assert crawl(site.url, revisit="all").pages[outcomes.NOTICE] == 1
    assert stored() == before
