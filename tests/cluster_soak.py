"""Kill the workers, the scheduler or the coordinator of a cluster at random, and compare with an undisturbed run.

    sudo python -m tests.cluster_soak [KILLS] [SEED]

Each of three Dask workers has a network namespace of its own, and reaches PostgreSQL and the scheduler over a bridge.
All of it lives in a further namespace, so the machine's own network is not touched. It needs Linux, root and iproute2.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from sqlalchemy import func, select

from tests.support.archives import PAIRS, response_record
from tests.support.databases import running_postgresql
from tests.support.mining import Place, stored_lexicon
from yinyi.db.schema import shards, stale

HUB = "10.77.0.1"
SCHEDULER = f"tcp://{HUB}:8786"
DASK = (sys.executable, "-m", "dask")
WORKERS = ("worker 1", "worker 2", "worker 3")
KILLS_A_ROUND = 5
_SYLLABLES = dict(
    zip(
        ["ba", "ka", "la", "ma", "na", "sa", "ta", "da", "li", "mi", "ni", "lo", "ko", "to", "du", "lu"],
        "巴卡拉馬納薩塔達利米尼洛科托杜盧",
        strict=True,
    )
)


def write_archive(path, chance):
    """Twenty shards, with enough names and link texts for the workers to pair and pool them too."""
    with path.open("wb") as archive:
        for number in range(600):
            names = [chance.choices(list(_SYLLABLES), k=4) for _ in range(12)]
            pairs = [("".join(name).title(), "".join(map(_SYLLABLES.get, name))) for name in names]
            text = "".join(f"<p>第{number}天，學者{native}（{latin}）表示。" for latin, native in pairs + PAIRS[:1])
            links = "".join(f'<a href="/{pair[0]}">{side}</a> ' for pair in pairs[:4] + PAIRS for side in pair)
            page = f"{text}<p>{links}<!--{' ' * 100_000}-->"
            archive.write(response_record(f"http://news{number % 7}.example/{number}", page.encode()))


class Cluster:
    def __init__(self, folder, running):
        self.running, self.log = running, running.enter_context((folder / "log").open("a"))
        quiet = ("--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        self.commands = {"scheduler": (*DASK, "scheduler", "--host", HUB, *quiet)}
        for number, name in enumerate(WORKERS, 2):
            inside = self._namespace(f"port{number}", address := f"10.77.0.{number}")
            self.commands[name] = (
                *inside,
                *DASK,
                "worker",
                SCHEDULER,
                "--host",
                address,
                "--nthreads=1",
                "--no-nanny",
                *quiet,
            )
        self.processes = {name: self.start(command) for name, command in self.commands.items()}

    def start(self, command, **streams):
        process = subprocess.Popen(list(map(str, command)), **{"stdout": self.log, "stderr": self.log} | streams)
        self.running.enter_context(process)
        self.running.callback(process.kill)
        return process

    def kill(self, victim):
        """Start it again afterwards. Workers end when their scheduler does, so they go with it."""
        for name in self.commands if victim == "scheduler" else [victim]:
            self.processes[name].kill()
            self.processes[name].wait()
            self.processes[name] = self.start(self.commands[name])

    def _namespace(self, port, address):
        holder = self.start(("unshare", "--net", "sh", "-c", "echo; exec sleep infinity"), stdout=subprocess.PIPE)
        holder.stdout.readline()
        inside = ("nsenter", "--net", f"--target={holder.pid}")
        ip(f"link add name {port} up master hub type veth peer name eth0 netns {holder.pid}")
        ip("link set lo up", f"address add {address}/24 dev eth0", "link set eth0 up", inside=inside)
        return inside


def ip(*commands, inside=()):
    for command in commands:
        subprocess.run([*inside, "ip", *command.split()], check=True)


def headway(place):
    """Grows with each shard that is committed, and changes with each transaction of pooling."""
    with place.engine.connect() as connection:
        return tuple(connection.scalar(select(func.count()).select_from(table)) for table in (shards, stale))


def disturb(cluster, place, archive, chance, made):
    """Mine to the end. A kill comes after some random headway, so that it falls on work and not on start-up."""
    mine, left = (
        (sys.executable, "-m", "yinyi", "mine", archive, "--db", place.db, "--scheduler", SCHEDULER),
        KILLS_A_ROUND,
    )
    while True:
        coordinator, may_fail = cluster.start(mine, stderr=subprocess.PIPE), False
        while left and not may_fail and coordinator.poll() is None:
            seen, steps = {headway(place)}, chance.randint(2, 7)
            while len(seen) < steps and coordinator.poll() is None:
                time.sleep(0.02)
                seen.add(headway(place))
            time.sleep(chance.uniform(0, 0.2))
            if coordinator.poll() is None:
                victim = chance.choice([*WORKERS, "scheduler", "coordinator", "coordinator"])
                coordinator.kill() if victim == "coordinator" else cluster.kill(victim)
                made[victim.split()[0]] += 1
                left, may_fail = left - 1, victim not in WORKERS
        messages = coordinator.communicate()[1].decode()
        assert "Traceback" not in messages, messages
        assert "could not write" not in messages, messages
        if coordinator.returncode == 0:
            return
        assert may_fail or "no Dask scheduler answers" in messages, messages


def main(kills, seed):
    chance, made = random.Random(seed), Counter()
    ip("link set lo up", "link add name hub up type bridge", f"address add {HUB}/24 dev hub")
    with ExitStack() as running:
        folder = Path(running.enter_context(tempfile.TemporaryDirectory()))
        write_archive(archive := folder / "news.warc", chance)
        alone = Place(folder / "undisturbed.db")
        alone.mine(archive)
        expected = stored_lexicon(alone.engine)
        server, cluster = running.enter_context(running_postgresql(HUB)), Cluster(folder, running)
        while made.total() < kills:
            place = Place(server.new_database())
            disturb(cluster, place, archive, chance, made)
            assert stored_lexicon(place.engine) == expected
            place.engine.dispose()
            print(f"seed {seed}: the same {len(expected[0]):,} entries after kills of {dict(made)}", flush=True)


if __name__ == "__main__":
    if os.environ.get("SOAK_NAMESPACE"):
        main(int(sys.argv[1]) if sys.argv[1:] else 30, int(sys.argv[2]) if sys.argv[2:] else random.randrange(10**6))
    else:
        os.environ |= {"SOAK_NAMESPACE": "1", "OPENBLAS_NUM_THREADS": "1"}
        os.execvp("unshare", ["unshare", "--net", sys.executable, "-m", "tests.cluster_soak", *sys.argv[1:]])
