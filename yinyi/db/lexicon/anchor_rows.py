"""Link texts as rows. Workers build them without importing SQLAlchemy."""

import re
from collections.abc import Iterable
from functools import lru_cache

from yinyi.db.identity import links_id, stable_id, storable
from yinyi.documents.document import LONGEST_LINK_TEXT, Anchor
from yinyi.text.characters import is_latin

AnchorRow = tuple[int, int, bool, str, str]
"""id, target_id, is_latin, url, text"""

_LETTER = re.compile(r"[^\W\d_]")


def anchor_rows(anchors: Iterable[Anchor]) -> list[AnchorRow]:
    return list(filter(None, map(_describe, dict.fromkeys(anchors))))


@lru_cache(1 << 14)  # A site's menus are on every page.
def _describe(anchor: Anchor) -> AnchorRow | None:
    if len(anchor.text) > LONGEST_LINK_TEXT or not _LETTER.search(anchor.text):
        return None
    url, text = storable(anchor.url), storable(anchor.text)
    return stable_id(url, text), links_id(url), is_latin(text), url, text
