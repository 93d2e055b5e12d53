"""Anchor-text pairs: a link text in Latin letters and one in any other script that point to the same URL."""

import re
from collections.abc import Collection, Mapping
from itertools import chain

from yinyi.documents.document import LONGEST_LINK_TEXT, Document
from yinyi.mining.glosses.text_facts import Fact
from yinyi.mining.glosses.words import word_key
from yinyi.mining.mention import ACCEPTED, DOUBTFUL, Mention
from yinyi.mining.miner import Miner
from yinyi.phonology.sound_symbols import latin_letters
from yinyi.text.characters import LATIN_RANGES, NAME_DOTS, is_latin
from yinyi.text.splitting import name_words

MAX_TEXTS = 24
"""Of each side, for one URL. The shortest are kept, since names are short."""
_BATCH = 20_000
_LONGEST_NAME = 5
"""In characters, of a person in China, Japan or Korea."""
_ORDINARY = 1.5
_LATIN_WORD = re.compile(f"[{LATIN_RANGES}]{{2}}")


def anchor_mentions(miner: Miner, texts_by_url: Mapping[str, Collection[str]]) -> list[Mention]:
    """Each two texts are read as neighbouring table cells, so 哈佛大學 and Harvard University give 哈佛."""
    rows = []
    for url, texts in texts_by_url.items():
        short = sorted({text for text in texts if len(text) <= LONGEST_LINK_TEXT}, key=lambda text: (len(text), text))
        natives = [text for text in short if not is_latin(text) and not _LATIN_WORD.search(text)]
        latins = [text for text in short if _LATIN_WORD.search(text) and is_latin(text)] if natives else []
        rows += [Document(url, f"{native}\t{latin}") for native in natives[:MAX_TEXTS] for latin in latins[:MAX_TEXTS]]
    mentions: list[Mention] = []
    for start in range(0, len(rows), _BATCH):
        found = list(chain.from_iterable(miner.mine(rows[start : start + _BATCH]).mentions))
        # A link's two texts prove less than a gloss does, so each pair must also stand by its sound alone.
        scores, _ = miner.judge([each.latin for each in found], [each.bare_native or each.native for each in found])
        for mention, score in zip(found, scores.tolist(), strict=True):
            if score >= DOUBTFUL and not _is_of_two_names(miner, mention):
                mentions.append(mention._replace(score=min(mention.score, round(score, 4))))
    return mentions


def _is_of_two_names(miner: Miner, mention: Mention) -> bool:
    """Whether both texts go on with words of a name, and differ there: Li Qiang and 李克强, but not 哈佛大學."""
    native, _, latin = mention.context.partition("\t")
    before, after = native[: mention.native_start][-1:], native[mention.native_start + len(mention.native) :][:1]
    if mention.origin == "foreign" and mention.language != "ko":
        is_cased = mention.native[0].isupper() and len(native.split()) > len(mention.native.split())
        goes_on = any(each and each in NAME_DOTS for each in (before, after)) or (is_cased and native.istitle())
    else:
        goes_on = (before + after).isalpha() and len(native) <= _LONGEST_NAME
    if not goes_on:
        return False
    others = latin_letters(name_words(mention.term.replace(mention.latin, " ")))
    keys, facts = [word_key(word) for word in others if word[1:]], miner.model.facts
    is_ordinary = facts.get(Fact.TRANSLATED, keys) + facts.get(Fact.LOWER_CASE, keys) > _ORDINARY
    return not is_ordinary.all() and miner.judge([latin], [native])[0][0] < ACCEPTED
