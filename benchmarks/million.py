"""A lexicon of a million entries, recorded from invented mentions just as mined ones are."""

import datetime
import random
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from yinyi.db.engine.bulk import chunks
from yinyi.db.engine.connection import open_database
from yinyi.db.lexicon.shards import ShardKey
from yinyi.db.runs import recorded_run
from yinyi.documents.document import Document
from yinyi.lexicons.build.evidence import pack_evidence
from yinyi.lexicons.build.recorder import Recorder
from yinyi.mining.mention import ORIGINS, Mention

_SYLLABLES = [onset + vowel for onset in "bdfgklmnprstvz" for vowel in ("a", "e", "i", "o", "u", "an", "er")]
_CHARACTERS = (
    "巴貝比博布班伯達德迪多杜丹岱法費菲福富凡弗加蓋吉戈古甘格卡凱基科庫坎克拉雷利洛魯蘭勒馬梅米莫穆曼默納內尼諾努南奈"
    "帕佩皮波普潘珀臘瑞里羅茹朗爾薩塞西索蘇桑瑟塔特蒂托圖坦泰瓦韋維沃武萬威札澤齊佐祖贊茲"
)
_SITES = [f"news{number}.example.{('tw', 'hk', 'cn', 'org')[number % 4]}" for number in range(200)]
_FIRST_DAY = datetime.date(2015, 1, 1)


def build(path: Path, entries: int = 1_000_000) -> None:
    """One name in ten has a variant, a few are common, and sites differ in size a thousandfold. There are two runs."""
    chance, engine = random.Random(0), open_database(str(path), create=True)
    pairs, numbers = _pairs(chance), count()
    for size in (entries - entries // 50, entries // 50):
        with recorded_run(engine, "mine", "invented") as run, Recorder(engine, "invented", run.id) as recorder:
            for shard in chunks(_mentions(chance, pairs, size), 50_000):
                found = list(chunks(shard, 10))
                documents = [_document(chance, next(numbers)) for _ in found]
                key = ShardKey("invented", documents[0].id, "all", "invented")
                recorder.record_shards([(key, pack_evidence(documents, found).documents)])
    engine.dispose()


def write_glossary(path: Path, rows: int) -> None:
    pairs = islice(_pairs(random.Random(0)), rows)
    path.write_text("latin\tnative\n" + "".join(f"{latin}\t{native}\n" for latin, native in pairs), "utf-8")


def _pairs(chance: random.Random) -> Iterator[tuple[str, str]]:
    base = len(_SYLLABLES)
    for number in count():
        code = number * 48_271_003 % base**4  # The factor shares no divisor with the base, so no name repeats.
        digits = [code // base**place % base for place in range(4)]
        latin = "".join(_SYLLABLES[digit] for digit in digits).capitalize()
        native = "".join(_CHARACTERS[digit] for digit in digits)
        yield latin, native
        if chance.random() < 0.1:
            yield latin, "阿" + native[1:]


def _mentions(chance: random.Random, pairs: Iterator[tuple[str, str]], entries: int) -> Iterator[Mention]:
    for _, (latin, native) in zip(range(entries), pairs, strict=False):
        origin = "foreign" if chance.random() < 0.8 else chance.choice(ORIGINS[1:])
        score = 1 - 0.7 * chance.random() ** 6
        for number in range(int(chance.paretovariate(2.5))):
            context = f"報導指出，{native}（{latin}）在第{number}次會議上表示，雙方將繼續協商。"
            yield Mention("", latin, native, score, origin, context, 6 + len(native), 5, latin)


def _document(chance: random.Random, number: int) -> Document:
    site = _SITES[int(len(_SITES) * chance.random() ** 8)]
    url = f"https://{site}/{number}"
    return Document(url, "", url, _FIRST_DAY + datetime.timedelta(chance.randrange(3650)))
