"""MediaWiki XML dumps: the last revision of each article."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote
from xml.etree import ElementTree

from yinyi.documents.document import CUT_OFF, Document, Reading, SkippedError
from yinyi.documents.readers.dates import find_date
from yinyi.documents.readers.wikitext import plain_wikitext
from yinyi.documents.streams.blocks import Boundary

PAGE_END = Boundary(b"</page>")
_ARTICLE_PATH = re.compile(rb"<base>(https?://[^<]*/)[^<]*</base>")


def wiki_documents(data: Iterable[bytes], reading: Reading) -> Iterator[Document | SkippedError]:
    """Each page is parsed alone, so that a dump can be cut between any two and a damaged one costs only itself."""
    base = _ARTICLE_PATH.search(reading.head)
    article_path = base[1].decode("utf-8", "replace") if base else None
    for block in data:
        for markup in block.split(b"<page>")[1:]:
            try:
                content, end, _ = markup.partition(PAGE_END.end)
                page = ElementTree.fromstring(b"<page>" + content + end)
            except ElementTree.ParseError as error:
                yield SkippedError(reading.source, f"a page {CUT_OFF}", str(error))
                continue
            if page.findtext("ns", "0").strip() == "0" and page.find("redirect") is None:
                yield from _article(page, article_path)


def _article(page: ElementTree.Element, article_path: str | None) -> Iterator[Document]:
    title = page.findtext("title", "").strip()
    url = article_path and article_path + quote(title.replace(" ", "_"), safe="/:(),")
    for revision in page.findall("revision")[-1:]:
        text = plain_wikitext(revision.findtext("text", ""))
        yield Document(url or title, f"{title}\n{text}", url, find_date(revision.findtext("timestamp")))
