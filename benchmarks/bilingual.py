"""Bilingual text: `python -m benchmarks.bilingual PYTHON [WORK…]`, where PYTHON has eflomal and jieba.

Each work is mined from its raw files and exported, beside eflomal. The work `twins` crawls three sites instead.
"""

import json
import re
import runpy
import subprocess
import sys
import tarfile
import tempfile
from collections import defaultdict
from itertools import product
from pathlib import Path

from sqlalchemy import select

from benchmarks.measure import YINYI, Cost, compare, report, time_command
from yinyi.db.engine.connection import open_database
from yinyi.db.lexicon.bitexts import stored_documents
from yinyi.db.schema import bitext_sources, documents
from yinyi.text.characters import is_latin
from yinyi.text.folding import latin_form, native_form
from yinyi.training.bilingual import read_keys, work_rows
from yinyi.training.shared_data import DATA, SHARED

SITES = {
    "bilingual/africa-travel": (),
    "sites/debian-handbook": ("en-US/index.html", "zh-CN/index.html", "zh-TW/index.html"),
    "sites/pycon-taiwan": ("2014apac/zh/", "2023/zh-hant/"),
}
"""Each with its seeds. With none, every page is one, since some have no link to them."""
_EDITION = re.compile(r"/(zh(?:-\w+)?|ja|en(?:-\w+)?)(?=/)")
_TRANSLATED = 0.2
"""A page with less than this share of its own lines in its own language is a copy with a translated menu."""


def against_eflomal(peer: str, work: str, folder: Path) -> None:
    with tarfile.open(DATA / "bilingual" / f"{work}.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    db, listed, task, answers = (folder / name for name in ("yinyi.db", "names.jsonl", "task.json", "answers.json"))
    mining = time_command([*YINYI, "mine", folder / work, "--db", db], repeats=1)
    export = time_command([*YINYI, "export", "--db", db, "--all-names", "-o", listed], repeats=1)
    records = sorted(map(json.loads, listed.read_text("utf-8").splitlines()), key=lambda r: (r["count"], r["score"]))
    key = read_keys()[work]
    lines = (line.split("\t") for line in (SHARED / "gold" / "bilingual-dev.tsv").read_text("utf-8").splitlines())
    task.write_text(json.dumps([work_rows(folder / work), [line[1] for line in lines if line[0] == work]]), "utf-8")
    theirs = time_command([peer, Path(__file__).with_name("bilingual_peer.py"), task, answers], repeats=1)
    for who, found in (
        ("yinyi", {r["latin"]: r["native"] for r in records}),
        ("eflomal", json.loads(answers.read_text())),
    ):
        best = {latin_form(latin): native_form(native) for latin, native in found.items()}
        right, answered = sum(best.get(name) in forms for name, forms in key.items()), len(best.keys() & key)
        print(f"{work}, {who}: {right / len(key):.3f} of the names right, F1 {2 * right / (answered + len(key)):.3f}")
    compare(work, Cost(mining.wall + export.wall, mining.cpu + export.cpu), theirs, against="eflomal", target=2)


def twins(name: str, db: Path) -> None:
    """True twins are the crawled pages with one path in two editions."""
    site, elsewhere = runpy.run_path(str(SHARED / "tools" / "serve_site.py"))["serve"](str(DATA / f"{name}.tar.xz"))
    own_host = f"{elsewhere.url}/topafricatravel.com".encode()  # That site is archived in a folder, with full links.
    site.pages = {path.removeprefix("/africa-travel"): body.replace(own_host, b"") for path, body in site.pages.items()}
    pages_of_site = [path[1:].removesuffix("index.html") for path in site.pages if path.endswith("index.html")]
    seeds = [f"{site.url.rstrip('/')}/{path}" for path in SITES[name] or pages_of_site]
    subprocess.run([*YINYI, "run", *seeds, "--db", str(db), "--delay", "0"], check=True, capture_output=True)
    report_twins(name, db)


def report_twins(name: str, db: Path) -> None:
    with open_database(str(db)).connect() as connection:
        pages = stored_documents(
            connection, connection.scalars(select(documents.c.id).where(documents.c.kind == "page")).all()
        )
        query = select(bitext_sources).join(documents, documents.c.id == bitext_sources.c.document_id)
        sources = defaultdict(set)
        for page, bitext in connection.execute(query.where(documents.c.text.is_not(None))):
            sources[bitext].add(page)
    paired = {frozenset(pair) for pair in sources.values() if len(pair) == 2}
    editions: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for id, page in pages.items():
        is_native = bool((mark := _EDITION.search(page.name)) and mark[1][:2] != "en")
        editions[_EDITION.sub("", page.name).removesuffix("index.html")][is_native].append(id)
    true = {frozenset(pair): pair for sides in editions.values() for pair in product(*sides)}
    translated = {key for key, pair in true.items() if _is_translated(*(pages[id].text for id in pair))}
    print(f"{name}: {len(paired & true.keys())} of {len(true)} pairs of editions; {len(translated)} are translated")
    # An English page that was fetched under two URLs need be paired only once.
    wanted, found = ({true[key][1] for key in keys} for keys in (translated, paired & true.keys()))
    report(f"{name}: translated twins paired", 100 * len(wanted & found) / len(wanted), "%", at_least=98)
    report(f"{name}: other pages paired", len(paired - true.keys()), "pairs", at_most=0)


def _is_translated(english: str, other: str) -> bool:
    lines = set(english.split("\n"))
    own = sum(len(line.encode()) for line in other.split("\n") if line not in lines and not is_latin(line))
    return own >= _TRANSLATED * len(other.encode())


def main(peer: str, *works: str) -> None:
    for work in works or ("got-pages", "wesnoth", "africa-travel", "twins"):
        with tempfile.TemporaryDirectory() as folder:
            if work != "twins":
                against_eflomal(peer, work, Path(folder))
            for number, name in enumerate(SITES if work == "twins" else ()):
                twins(name, Path(folder, f"{number}.db"))


if __name__ == "__main__":
    main(*sys.argv[1:])
