"""The baseline for crawling: a Scrapy CrawlSpider that follows every link on one site and stores nothing.

python -m benchmarks.bare_spider URL [MAX_PAGES]
"""

import sys
from urllib.parse import urlsplit

from scrapy.crawler import AsyncCrawlerProcess
from scrapy.linkextractors import LinkExtractor
from scrapy.spiders import CrawlSpider, Rule


def crawl(url: str, max_pages: int) -> None:
    class BareSpider(CrawlSpider):
        name = "bare"
        start_urls = [url]  # noqa: RUF012 (Scrapy declares it an instance variable)
        rules = (Rule(LinkExtractor(allow_domains=[urlsplit(url).netloc])),)

    off = dict.fromkeys(("TELNETCONSOLE_ENABLED", "REMOTE_CONTROL_ENABLED", "COOKIES_ENABLED"), False)
    process = AsyncCrawlerProcess({"LOG_LEVEL": "ERROR", "CLOSESPIDER_PAGECOUNT": max_pages, **off})
    process.crawl(BareSpider)
    process.start()


if __name__ == "__main__":
    crawl(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 0)
