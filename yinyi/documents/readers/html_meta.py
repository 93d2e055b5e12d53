"""What a page says of itself: when it was published, and what robots may do with it."""

import datetime
import re
from collections.abc import Iterable, Mapping

from yinyi.documents.readers.dates import find_date

ROBOT_NAME = "yinyi"
"""The name by which pages and robots.txt address this crawler."""


def _meta(*names: str) -> str:
    tests = (f'[{attribute}="{name}" i]' for attribute in ("name", "property", "itemprop") for name in names)
    return f"meta:is({', '.join(tests)})::attr(content)"


ROBOT_FIELDS = {"robots": f'{_meta("robots", ROBOT_NAME)}, meta[http-equiv="robots" i]::attr(content)'}
DATE_FIELDS = {
    "published": _meta(
        *("article:published_time", "og:published_time", "published_time", "datepublished"),
        *("publishdate", "publish_date", "pubdate"),
    ),
    "dated": _meta("dc.date", "dcterms.date", "date"),
    "linked data": 'script[type*="json" i]::text',
    "times": "time::attr(datetime)",
}

_RULE_WITH_VALUE = re.compile(r"max-[\w-]+\s*[:=]\s*[\w-]*|unavailable_after\s*:[^,]*(?:,\s*\d[^,]*)?")
_RULE_OR_ROBOT = re.compile(r"([\w*.-]+)\s*(:?)")
_JSON_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]{8,40})"')


def robots_directives(values: Iterable[str]) -> tuple[bool, bool]:
    """Whether a page's `<meta>` or its `X-Robots-Tag` headers say noindex, and nofollow, to this crawler."""
    rules = set()
    for line in map(str.lower, values):
        is_for_us = True
        # In "otherbot: noindex, nofollow" the name holds for the rest of the line.
        for word, colon in _RULE_OR_ROBOT.findall(_RULE_WITH_VALUE.sub("", line)):
            if colon:
                is_for_us = word in (ROBOT_NAME, "robots", "*")
            elif is_for_us:
                rules.add(word)
    return not rules.isdisjoint({"noindex", "none"}), not rules.isdisjoint({"nofollow", "none"})


def publication_date(found: Mapping[str, list[str]], url: str | None) -> datetime.date | None:
    """The first date that can be read in a page's `<meta>`, its linked data, its first `<time>` or its URL."""
    linked = _JSON_DATE.findall("".join(found["linked data"]))
    claims = (*found["published"], *found["dated"], *linked[:1], *found["times"][:1], url)
    return next(filter(None, map(find_date, filter(None, claims))), None)
