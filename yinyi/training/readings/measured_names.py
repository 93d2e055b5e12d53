"""The names that the spellings are measured on, and therefore never learn from."""

import zlib
from functools import cache

import orjson

from yinyi.text.folding import fold_script
from yinyi.training.shared_data import SHARED, shared_rows

HELD_OUT_LISTS = {
    "tw-legislators": "mandarin",
    "tw-townships.tongyong": "mandarin",
    "hk-district-councillors": "cantonese",
}


def may_learn(native: str) -> bool:
    return fold_script(native) not in _measured()


def is_test_fifth(native: str) -> bool:
    """A fixed fifth of a list that is also learnt from."""
    return zlib.crc32(fold_script(native).encode()) % 5 == 0


def gold_names() -> list[tuple[str, list[list[str]]]]:
    """The origin of each labelled name, and its (latin, native) parts."""
    documents = map(orjson.loads, (SHARED / "gold/dev.jsonl").read_bytes().splitlines())
    return [(name["origin"], name["parts"]) for document in documents for name in document["names"]]


@cache
def _measured() -> frozenset[str]:
    names = [row["native"] for name in HELD_OUT_LISTS for row in shared_rows(f"pairs/romanised/{name}")]
    names += [row["native"] for row in shared_rows("pairs/romanised/kr-legislators") if is_test_fifth(row["native"])]
    for _, parts in gold_names():
        natives = [native for _, native in parts]
        names += ["".join(natives), "".join(reversed(natives)), *natives]
    for table in ("kuo-yang", "hard-pairs"):
        lines = (SHARED / f"cases/{table}.tsv").read_text(encoding="utf-8").splitlines()
        names += [line.split("\t")[1] for line in lines]
    return frozenset(fold_script(name) for name in names if len(name) > 1)
