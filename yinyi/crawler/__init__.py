"""The Scrapy spider, its frontier, and the storage of pages and anchor texts."""
