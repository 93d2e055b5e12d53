import itertools
import os
from contextlib import closing

import pytest

from tests.soak import Workload, soak, undisturbed
from tests.support.sites import Site

KILLS, SEED = int(os.environ.get("SOAK_KILLS", 4)), int(os.environ.get("SOAK_SEED", 0))


@pytest.fixture(scope="module")
def workload(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, closing(Site({})) as site:
        patch.setenv("no_proxy", "*")
        yield Workload(site, tmp_path_factory.mktemp("soak"), articles=150 if KILLS > 10 else 30)


@pytest.fixture(scope="module")
def reference(workload):
    return undisturbed(workload)


def test_random_kills_lose_and_double_nothing(workload, reference, db, request, tmp_path):
    files = (str(tmp_path / f"{number}.db") for number in itertools.count())
    server = request.getfixturevalue("postgresql") if "://" in db else None
    made = soak(workload, reference, server.new_database if server else files.__next__, KILLS, SEED, server)
    print(f"seed {SEED}: {made.total()} kills, {dict(made)}")
    assert made.total() == KILLS
