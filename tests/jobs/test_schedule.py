import logging
from datetime import datetime
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest

from yinyi.errors import InputError
from yinyi.jobs import schedule
from yinyi.jobs.schedule import next_start


@pytest.mark.parametrize(
    ("expression", "starts"),
    [
        ("30 2 * * *", ["Fri 01 02:30", "Sat 02 02:30", "Sun 03 02:30"]),
        ("*/20 1 * * *", ["Fri 01 01:00", "Fri 01 01:20", "Fri 01 01:40"]),
        ("0 3 * * 0", ["Sun 03 03:00", "Sun 10 03:00"]),
        ("0 3 * * 7", ["Sun 03 03:00", "Sun 10 03:00"]),
        ("0 3 * * 1-5", ["Fri 01 03:00", "Mon 04 03:00"]),
        ("0 3 * * SAT-SUN", ["Sat 02 03:00", "Sun 03 03:00", "Sat 09 03:00"]),
        ("0 3 * * */3", ["Sat 02 03:00", "Sun 03 03:00", "Wed 06 03:00"]),
        ("0 3 6 * mon", ["Mon 04 03:00", "Wed 06 03:00", "Mon 11 03:00"]),
        ("0 */24 * * *", ["Sat 02 00:00", "Sun 03 00:00"]),
        ("0 0 1 jan-dec/3 *", ["Wed 01 00:00", "Tue 01 00:00"]),
        ("@weekly", ["Sun 03 00:00"]),
    ],
)
def test_an_expression_means_what_it_does_to_cron(expression, starts):
    moment = datetime(2024, 11, 1).astimezone()
    for start in starts:
        moment = next_start(expression, moment.timestamp())
        assert f"{moment:%a %d %H:%M}" == start


@pytest.mark.parametrize(
    "expression", ["* * * *", "61 * * * *", "0 0 * * 8", "0 0 * * 5-1", "0 0 * * */0", "0 0 30 2 *"]
)
def test_a_wrong_expression_is_refused(expression):
    with pytest.raises(InputError):
        next_start(expression, 1e9)


@pytest.fixture
def clock(monkeypatch):
    """A clock in Berlin that only sleeping moves."""
    clock = SimpleNamespace(zone=ZoneInfo("Europe/Berlin"), now=0.0, time=lambda: clock.now)
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr(schedule, "time", clock)
    monkeypatch.setattr(schedule, "get_localzone", lambda: clock.zone)
    return clock


@pytest.mark.parametrize(
    ("since", "hours", "starts"),
    [
        pytest.param(datetime(2024, 10, 27), 0, ["27 02:30", "28 02:30", "29 02:30"], id="clocks go back"),
        pytest.param(datetime(2024, 10, 27, 2, 10, fold=1), 0, ["28 02:30"], id="started in the repeated hour"),
        pytest.param(datetime(2024, 3, 31), 0, ["31 03:00", "01 02:30"], id="clocks go forward"),
        pytest.param(datetime(2024, 6, 1), 50, ["01 02:30", "03 04:30"], id="a run takes two days"),
    ],
)
def test_a_nightly_job_starts_once_a_night(clock, monkeypatch, since, hours, starts):
    def run(job_file):
        started.append(f"{datetime.fromtimestamp(clock.now, clock.zone):%d %H:%M}")
        clock.sleep(1 + 3600 * hours)
        if len(started) == len(starts):
            raise KeyboardInterrupt

    started, clock.now = [], since.replace(tzinfo=clock.zone).timestamp()
    monkeypatch.setattr(schedule, "_run", run)
    with pytest.raises(KeyboardInterrupt):
        schedule.run_on_schedule(None, "30 2 * * *")
    assert started == starts


def test_a_failed_run_stops_no_later_one(tmp_path, clock, caplog):
    def sleep(seconds, sleep=clock.sleep):
        if len(caplog.records) == 2:
            raise KeyboardInterrupt
        sleep(seconds)

    clock.sleep = sleep
    caplog.set_level(logging.ERROR)
    with pytest.raises(KeyboardInterrupt):
        schedule.run_on_schedule(tmp_path / "absent.toml", "* * * * *", now=True)
    assert caplog.messages == ["The run failed with exit status 2."] * 2
