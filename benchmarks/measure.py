"""Timing for every benchmark: run a command or a function a few times, and print ours beside the baseline."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from yinyi.training.shared_data import SHARED

YINYI = (sys.executable, "-m", "yinyi")
BASELINE = (sys.executable, str(SHARED / "tools" / "baseline.py"))


@dataclass(frozen=True, slots=True)
class Cost:
    wall: float
    """Seconds on the clock."""
    cpu: float
    """User and system seconds, those of finished child processes included."""
    megabytes: float = 0.0
    """Peak resident memory of the largest process. Measured for commands only, and never below that of the caller."""

    def __sub__(self, start_up: "Cost") -> "Cost":
        return Cost(self.wall - start_up.wall, self.cpu - start_up.cpu, self.megabytes)


def time_command(
    command: Sequence[object], *, repeats: int = 3, stdin: Path | None = None, before: Callable[[], object] = tuple
) -> Cost:
    """The quickest of several runs, output discarded. `before` runs ahead of each, untimed."""
    costs = []
    for _ in range(repeats):
        before()
        costs.append(_run(list(map(str, command)), stdin))
    return _quickest(costs)


def time_call(function: Callable[[], object], *, repeats: int = 3) -> Cost:
    """The quickest of several calls in this process."""
    costs = []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), time.process_time()
        function()
        costs.append(Cost(time.perf_counter() - wall, time.process_time() - cpu))
    return _quickest(costs)


def compare(work: str, ours: Cost, baseline: Cost, *, against: str = "baseline", target: float | None = None) -> None:
    """Print how many times faster we are than the baseline; `target` is the least ratio wanted."""
    ratio = baseline.wall / ours.wall
    times = f"{ours.wall:.2f} s ({ours.cpu:.2f} CPU); {against} {baseline.wall:.2f} s ({baseline.cpu:.2f} CPU)"
    _print(work, f"{ratio:.2f}x: {times}", ratio, target, None)


def report(work: str, value: float, unit: str, *, at_least: float | None = None, at_most: float | None = None) -> None:
    """Print one figure, and whether it meets its target."""
    _print(work, f"{value:,.{0 if value >= 100 else 2}f} {unit}", value, at_least, at_most)


def _print(work: str, figure: str, value: float, at_least: float | None, at_most: float | None) -> None:
    if at_least is not None:
        figure += f"  [at least {at_least:,.10g}: {'met' if value >= at_least else 'MISSED'}]"
    if at_most is not None:
        figure += f"  [at most {at_most:,.10g}: {'met' if value <= at_most else 'MISSED'}]"
    print(f"{work:<52} {figure}", flush=True)


def _run(command: list[str], stdin: Path | None) -> Cost:
    with (stdin or Path(os.devnull)).open("rb") as source, tempfile.TemporaryFile() as messages:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=source, stdout=subprocess.DEVNULL, stderr=messages)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            messages.seek(0)
            raise RuntimeError(f"{' '.join(command)} failed:\n{messages.read().decode(errors='replace')}")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(wall, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6)


def _quickest(costs: Sequence[Cost]) -> Cost:
    return Cost(min(c.wall for c in costs), min(c.cpu for c in costs), max(c.megabytes for c in costs))
