"""Kill commands and restart PostgreSQL at random moments, and compare the end with an undisturbed run.

    python -m tests.soak [KILLS] [SEED]

makes 50 kills on SQLite and 50 on PostgreSQL, of crawl, mine (of files and of a pipe), import, run and export.
 The test suite makes a few.
"""

import json
import multiprocessing
import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from sqlalchemy import func, select

from tests.support.news import NAMES, news_pages, story
from tests.support.sites import page
from yinyi.db.crawl.schema import frontier
from yinyi.db.engine.connection import open_database
from yinyi.db.schema import anchors, documents, mentions

_PRELOADED = ["tests.soak_start"]
_KILLS_IN_A_ROW = 5


class Workload:
    def __init__(self, site, folder, articles):
        self.site, self.folder, self.articles = site, folder, articles
        for name in ("a", "b", "piped"):
            # Padded so that two workers get shards, while mining stays cheap.
            records = (
                {"id": n, "text": story(f"{name}{n}"), "pad": " " * (3_300_000 // articles)} for n in range(articles)
            )
            (folder / f"{name}.jsonl").write_text("".join(f"{json.dumps(record)}\n" for record in records))
        verdicts = [("Obama", "歐巴馬", "reject"), ("Tesla", "特斯拉", "accept")]
        verdicts += [(f"Name{chr(97 + n % 26)}", f"名{chr(0x4E00 + n)}", "accept") for n in range(10 * articles)]
        rows = [("latin", "native", "verdict"), *verdicts]
        (folder / "verdicts.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")

    def commands(self, db, output):
        """Each command in turn. The site changes between the two crawls."""
        crawling = [self.site.url, "--delay", "0", "--db", db]
        self.site.pages = news_pages(self.articles)
        for number, (latin, native) in enumerate(NAMES.items()):
            self.site.pages[f"/news/{number}"] += (
                f'<a href="/who/{number}">{latin}</a> <a href="/who/{number}">{native}</a>'
            )
        yield ["crawl", *crawling]
        yield ["mine", self.folder / "a.jsonl", self.folder / "b.jsonl", "--jobs", "2", "--db", db]
        yield ["mine", "-", "--jobs", "1", "--db", db]
        yield ["import", self.folder / "verdicts.tsv", "--db", db]
        self.site.pages |= {f"/news/{n}": page(story(-n - 1), f"/more/{n}") for n in range(5, self.articles, 3)}
        self.site.pages |= {f"/more/{n}": page(story(f"more{n}")) for n in range(self.articles)}
        yield ["run", *crawling, "--revisit", "all", "-o", output.with_suffix(".tsv")]
        yield ["export", "--db", db, "--evidence", "--status", "verified,mined,doubtful,rejected", "-o", output]


def undisturbed(workload):
    """How long each command takes on SQLite, and what the database then holds."""
    multiprocessing.set_forkserver_preload(_PRELOADED)
    _finish(["--version"], workload.folder)  # Waits for the preloading.
    db, output = str(workload.folder / "undisturbed.db"), workload.folder / "undisturbed.jsonl"
    durations = {_name(command): _finish(command, workload.folder) for command in workload.commands(db, output)}
    expected = _contents(db, output)
    assert len(expected[0]) > len(NAMES)
    return durations, expected


def soak(workload, reference, new_database, kills, seed, server=None):
    """Returns how many kills each command got. A PostgreSQL `server` is restarted once under each command."""
    folder = workload.folder
    chance, made, durations, expected = random.Random(seed), Counter(), dict(reference[0]), reference[1]
    while made.total() < kills:
        db, output = new_database(), Path(tempfile.mkdtemp(dir=folder), "after.jsonl")
        in_a_row = min(_KILLS_IN_A_ROW, -((made.total() - kills) // len(durations)))
        for command in workload.commands(db, output):
            for _ in range(min(in_a_row, kills - made.total())):
                was_killed = _kill(command, folder, chance.uniform(0, durations[_name(command)]))
                made[_name(command)] += was_killed
                # A few kills should come too late, or the ends of commands would get none.
                durations[_name(command)] *= 1.05 if was_killed else 0.85
                assert not output.exists() or _lexicon(output) == expected[0], "half an export"
            # A command that claims success is believed: only one that fails is run again.
            if not (server and _restart(server, command, folder, chance.uniform(0, durations[_name(command)]))):
                _finish(command, folder)
        assert _contents(db, output) == expected
    return made


def _name(command):
    return "mine -" if command[:2] == ["mine", "-"] else command[0]


def _yinyi(arguments, messages):
    from yinyi.cli.main import main

    sys.argv, sys.stderr = ["yinyi", *map(str, arguments)], messages.open("w", buffering=1, encoding="utf-8")
    if "-" in arguments:
        sys.stdin = messages.with_name("piped.jsonl").open(encoding="utf-8")
    main()


def _start(command, folder):
    process = multiprocessing.get_context("forkserver").Process(target=_yinyi, args=(command, folder / "messages"))
    process.start()
    return process


def _kill(command, folder, delay):
    process = _start(command, folder)
    process.join(delay)
    process.kill()
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL), (folder / "messages").read_text("utf-8")
    return process.exitcode != 0


def _restart(server, command, folder, delay):
    """Whether the command rode out the restart. If not, it must say so."""
    process = _start(command, folder)
    process.join(delay)
    server.restart()
    process.join()
    messages = (folder / "messages").read_text("utf-8")
    assert process.exitcode == 0 or (process.exitcode == 1 and "when the server is back" in messages), messages
    return process.exitcode == 0


def _finish(command, folder):
    process, start = _start(command, folder), time.monotonic()
    process.join()
    assert process.exitcode == 0, (folder / "messages").read_text("utf-8")
    return time.monotonic() - start


def _lexicon(output):
    # The days on which an entry was seen would differ across midnight.
    entries = map(json.loads, output.read_text("utf-8").splitlines())
    return [{field: value for field, value in entry.items() if not field.endswith("_seen")} for entry in entries]


def _contents(db, output):
    engine = open_database(db)
    with engine.connect() as connection:
        tables = (frontier, documents, mentions)
        counts = {table.name: connection.scalar(select(func.count()).select_from(table)) for table in tables}
        uses = select(*anchors.c["url", "text"], func.sum(anchors.c.uses)).group_by(*anchors.c["url", "text"])
        counts["anchors"] = sorted(connection.execute(uses))
    engine.dispose()
    return _lexicon(output), counts


if __name__ == "__main__":
    os.environ["SOAK_KILLS"] = sys.argv[1] if len(sys.argv) > 1 else "50"
    os.environ["SOAK_SEED"] = sys.argv[2] if len(sys.argv) > 2 else str(random.randrange(10**6))
    os.execl(sys.executable, sys.executable, "-m", "pytest", "-sv", Path(__file__).parent / "jobs" / "test_kills.py")
