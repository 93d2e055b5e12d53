"""Running a job file on its cron schedule."""

import logging
import re
import subprocess
import sys
import time
from datetime import datetime
from pathlib import Path

from cronsim import CronSim, CronSimError
from tzlocal import get_localzone

from yinyi.errors import InputError

_SHORTHANDS = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}
_UNTIL_SUNDAY = re.compile(r"\b([1-6]|mon|tue|wed|thu|fri|sat)-(?:sun|0)\b")
log = logging.getLogger(__name__)


def next_start(expression: str, after: float) -> datetime:
    """When a cron expression next falls due after a time, in the machine's time zone."""
    fields = _SHORTHANDS.get(expression.strip().lower(), expression).lower().split()
    if len(fields) != 5:
        raise InputError(f'{expression!r} needs five fields (minute hour day month weekday), as in "30 2 * * *"')
    fields[4] = _UNTIL_SUNDAY.sub(r"\1-7", fields[4])
    try:
        starts = CronSim(" ".join(fields), datetime.fromtimestamp(after, get_localzone()))
        # In the hour that is repeated when clocks go back, the first of these may be past.
        return next(start for start in starts if start.timestamp() > after)
    except CronSimError as error:
        raise InputError(f"{expression!r} is not a cron expression: {str(error).lower()}") from None
    except StopIteration:
        raise InputError(f"{expression!r} names a date that never comes") from None


def run_on_schedule(job_file: Path, expression: str, *, now: bool = False) -> None:
    """Run until interrupted. Starts that fall due during a run, or while the machine sleeps, become one after it."""
    last_start = time.time()
    if now:
        _run(job_file)
    while True:
        start = next_start(expression, last_start)
        if start.timestamp() > time.time():
            log.info("The next run is at %s.", f"{start:%Y-%m-%d %H:%M %Z}")
        # In short steps, because a sleep does not count time that the machine spends suspended.
        while (wait := start.timestamp() - time.time()) > 0:
            time.sleep(min(wait, 60))
        last_start = time.time()
        _run(job_file)


def _run(job_file: Path) -> None:
    """Run a job in a new process, so that a crash costs one run, memory is freed, and the file is read afresh."""
    command = [sys.executable, "-m", "yinyi", "run", str(job_file.absolute())]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL) as process:
        try:
            status = process.wait()
        except KeyboardInterrupt:
            process.terminate()
            process.wait()
            raise
    if status:
        log.error("The run failed with exit status %d.", status)
