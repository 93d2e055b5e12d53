"""Anchor-text pairs: a link text in Latin letters and one in any other script that point to the same URL."""

import re
from collections.abc import Collection, Mapping

from yinyi.documents.document import LONGEST_LINK_TEXT, Document
from yinyi.mining.mention import Mention
from yinyi.mining.miner import Miner
from yinyi.text.characters import LATIN_RANGES, is_latin

MAX_TEXTS = 24
"""Of each side, for one URL. The shortest are kept, since names are short."""
_BATCH = 20_000
_LATIN_WORD = re.compile(f"[{LATIN_RANGES}]{{2}}")


def anchor_mentions(miner: Miner, texts_by_url: Mapping[str, Collection[str]]) -> list[Mention]:
    """Each two texts are read as neighbouring table cells, so 哈佛大學 and Harvard University give 哈佛."""
    rows = []
    for url, texts in texts_by_url.items():
        short = sorted({text for text in texts if len(text) <= LONGEST_LINK_TEXT}, key=lambda text: (len(text), text))
        natives = [text for text in short if not is_latin(text) and not _LATIN_WORD.search(text)]
        latins = [text for text in short if _LATIN_WORD.search(text) and is_latin(text)] if natives else []
        rows += [Document(url, f"{native}\t{latin}") for native in natives[:MAX_TEXTS] for latin in latins[:MAX_TEXTS]]
    return [
        mention
        for start in range(0, len(rows), _BATCH)
        for mentions in miner.mine(rows[start : start + _BATCH]).mentions
        for mention in mentions
    ]
