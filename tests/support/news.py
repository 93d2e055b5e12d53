"""Made-up Chinese news, with pairs that any working miner finds."""

import random

from tests.support.sites import page

NAMES = {
    "Obama": "歐巴馬",
    "Clinton": "柯林頓",
    "Macron": "馬克宏",
    "Merkel": "梅克爾",
    "Mandela": "曼德拉",
    "Darwin": "達爾文",
    "Einstein": "愛因斯坦",
    "Hemingway": "海明威",
    "Picasso": "畢卡索",
    "Tesla": "特斯拉",
    "Faraday": "法拉第",
    "Mozart": "莫札特",
}
_TOPICS = ("經濟", "氣候", "教育", "醫療", "交通", "能源", "農業", "藝術", "體育", "貿易", "住宅", "觀光")


def story(seed, sentences=2):
    chance = random.Random(seed)
    return "".join(
        f"本報訪問的{native}（{latin}）今天談到{'、'.join(chance.sample(_TOPICS, 5))}。"
        for latin, native in chance.choices(list(NAMES.items()), k=sentences)
    )


def news_pages(articles):
    """A home page, and a chain of index pages that list ten articles each."""
    pages = {"/": page("首頁", "/list/0"), "/robots.txt": "User-agent: *\nDisallow: /private/"}
    for first in range(0, articles, 10):
        listed = [f"/news/{number}" for number in range(first, min(first + 10, articles))]
        pages[f"/list/{first}"] = page("", *listed, *[f"/list/{first + 10}"] * (first + 10 < articles))
        pages |= {path: page(story(path), "/") for path in listed}
    return pages
