"""The foreign names that the miner finds in each region's own writing."""

from collections import Counter
from collections.abc import Iterable

from yinyi.documents.document import Document
from yinyi.documents.sources import read_documents
from yinyi.mining.miner import load_miner
from yinyi.training.shared_data import DATA, shared_rows

# `news` is the Simplified press, which is less strict than the standard tables that `cn` stands for.
SOURCES = {
    "tw": ("news-tw-cna",),
    "hk": ("news-hk-citizen", "magazine-hk-stand", "news-hk-rthk"),
    "news": ("news-dw", "news-bbc", "news-intl-mixed", "wiki-cmrc2018"),
}
LEAST_SCORE = 0.8


def mined_pairs(style: str) -> Counter[tuple[str, str]]:
    """Each word and spelling, with the number of documents that have it. Test words are among them."""
    counts = _mined(read_documents([str(DATA / f"corpus/{name}.jsonl.gz") for name in SOURCES[style]]))
    if style == "hk":
        titles = shared_rows("pairs/open/wikititles.en-yue")
        counts += _mined(Document(row["latin"], f"{row['native']}（{row['latin']}）") for row in titles)
    return counts


def _mined(documents: Iterable[Document]) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    for mentions in load_miner().mine(list(documents), "zh").mentions:
        found = (
            (latin.capitalize(), native)
            for mention in mentions
            if mention.score >= LEAST_SCORE and mention.origin == "foreign"
            for latin, native in mention.parts or [(mention.latin, mention.native)]
            if latin[0].isupper() and len(latin) > 1
        )
        counts.update(dict.fromkeys(found, 1))
    return counts
