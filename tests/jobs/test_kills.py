import itertools
import os

from tests.soak import Workload, soak


def test_random_kills_lose_and_double_nothing(db, request, serve, tmp_path):
    kills, seed = int(os.environ.get("SOAK_KILLS", 4)), int(os.environ.get("SOAK_SEED", 0))
    files = (str(tmp_path / f"{number}.db") for number in itertools.count())
    new_database = request.getfixturevalue("postgresql").new_database if "://" in db else files.__next__
    made = soak(Workload(serve({}), tmp_path, articles=300 if kills > 10 else 30), new_database, kills, seed)
    print(f"seed {seed}: {made.total()} kills, {dict(made)}")
    assert made.total() == kills
