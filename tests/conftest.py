import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from yinyi.training.shared_data import SHARED

pytest_plugins = [f"tests.support.{path.stem}" for path in Path(__file__).parent.glob("support/[a-z]*.py")]

# A shell starts background jobs with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of data that is not in the repository."""
    if not SHARED.is_dir():
        pytest.skip("needs the data in ../shared")
    return SHARED


@pytest.fixture
def cli(tmp_path):
    """Run the real command in a scratch folder, and check its exit status."""

    def run(*arguments, stdin="", status=0):
        command = [sys.executable, "-m", "yinyi", *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", cwd=tmp_path, timeout=300)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
