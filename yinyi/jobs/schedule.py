"""Running a job file on its schedule."""

import logging
import subprocess
import sys
import threading
from datetime import UTC, datetime
from pathlib import Path

from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.base import BaseTrigger

log = logging.getLogger(__name__)


def run_on_schedule(job_file: Path, trigger: BaseTrigger, *, now: bool = False) -> None:
    """Until interrupted. Starts that fall due during a run, or while the machine sleeps, become one start after it."""
    due = threading.Event()
    scheduler = BackgroundScheduler()
    scheduler.add_job(due.set, trigger, coalesce=True, misfire_grace_time=None)
    scheduler.start()
    try:
        if now:
            _run(job_file)
        while True:
            _announce(trigger)
            # The scheduler's sleep does not count time that the machine spends suspended.
            while not due.wait(timeout=60):
                scheduler.wakeup()
            due.clear()
            _run(job_file)
    finally:
        scheduler.shutdown(wait=False)


def _announce(trigger: BaseTrigger) -> None:
    if moment := trigger.get_next_fire_time(None, datetime.now(UTC)):
        log.info("The next run is at %s.", f"{moment:%Y-%m-%d %H:%M %Z}")


def _run(job_file: Path) -> None:
    """In a process of its own, so that a crash costs one run, memory is given back, and the file is read afresh."""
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
