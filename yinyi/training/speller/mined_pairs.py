"""The names that the miner finds in each region's own writing."""

import tarfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from tempfile import TemporaryDirectory
from typing import NamedTuple

from yinyi.documents.document import Document
from yinyi.documents.sources import read_documents
from yinyi.mining.api import score
from yinyi.mining.mention import ACCEPTED, ORIGINS, Mention
from yinyi.mining.miner import load_miner
from yinyi.text.characters import is_han
from yinyi.training.shared_data import DATA, shared_rows

PRESS = {
    "cn": ("news-dw", "news-bbc", "news-intl-mixed", "wiki-cmrc2018"),
    "tw": ("news-tw-cna",),
    "hk": ("news-hk-citizen", "magazine-hk-stand", "news-hk-rthk"),
}
MORE_PRESS = {"tw": ("press/news-tw-cna-glosses.jsonl.xz",), "hk": ("press/news-hk-rthk-world.jsonl.xz",)}
LEAST_SCORE = 0.8
SELF_EVIDENT = 5
"""A pair in so many documents is believed whatever it sounds like."""

PairCounts = Counter[tuple[str, str]]
"""How often each Latin name has each spelling."""


class Mined(NamedTuple):
    pairs: PairCounts
    """Words, and names without dots, counted by document."""
    people: list[tuple[str, str]]
    """The distinct names that have dots."""


def press_documents(region: str) -> Iterator[Document]:
    return corpus_documents(PRESS[region])


def corpus_documents(names: Iterable[str]) -> Iterator[Document]:
    return read_documents([str(DATA / f"corpus/{name}.jsonl.gz") for name in names])


def mined_names(documents: Iterable[Document]) -> PairCounts:
    """The whole names that are not foreign: Chinese, Japanese and Korean ones, romanised."""
    return Counter(
        (mention.latin, mention.native)
        for mention in chain.from_iterable(_sure_mentions(documents))
        if mention.origin in ORIGINS[1:] and len(mention.native) > 1 and is_han(mention.native)
    )


def mine_region(region: str) -> Mined:
    """From all of a region's sources. Test words are among them."""
    documents = [*press_documents(region), *read_documents([str(DATA / name) for name in MORE_PRESS.get(region, ())])]
    if region == "tw":
        documents += _archived_pages("agora-news", "/cna/")
    if region == "hk":
        titles = shared_rows("pairs/open/wikititles.en-yue")
        documents += [Document(row["latin"], f"{row['native']}（{row['latin']}）") for row in titles]
    return foreign_names(documents)


def foreign_names(documents: Iterable[Document]) -> Mined:
    counts: PairCounts = Counter()
    people: dict[tuple[str, str], None] = {}
    for mentions in _sure_mentions(documents):
        foreign = [mention for mention in mentions if mention.origin == "foreign"]
        counts.update({(latin.title(), native): 1 for mention in foreign for latin, native in _pairs(mention)})
        people |= {(each.latin, each.native): None for each in foreign if not each.native.isalpha()}
    # The miner also weighs a pair's context, which lets in some translations.
    by_sound = zip(counts.items(), score(*zip(*counts, strict=True), jobs=1), strict=True)
    pairs = Counter({pair: count for (pair, count), p in by_sound if p >= ACCEPTED or count >= SELF_EVIDENT})
    return Mined(pairs, list(people))


def _archived_pages(site: str, folder: str) -> list[Document]:
    with tarfile.open(DATA / f"sites/{site}.tar.xz") as archive, TemporaryDirectory() as scratch:
        archive.extractall(scratch, (member for member in archive if folder in member.name), filter="data")
        return list(read_documents([scratch]))


def _sure_mentions(documents: Iterable[Document]) -> list[list[Mention]]:
    found = load_miner().mine(list(documents), "zh").mentions
    return [[mention for mention in mentions if mention.score >= LEAST_SCORE] for mentions in found]


def _pairs(mention: Mention) -> list[tuple[str, str]]:
    """Each word of a name. One without dots also counts whole, and lends no lone character: 紐約 does not spell New."""
    pairs = list(mention.parts)
    if mention.native.isalpha():
        pairs = [(mention.latin, mention.native), *(pair for pair in pairs if len(pair[1]) > 1)]
    return [(latin, native) for latin, native in pairs if latin[0].isupper() and len(latin) > 1]
