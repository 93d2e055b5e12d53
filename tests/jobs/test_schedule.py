import logging
from datetime import datetime, timedelta

import pytest
from apscheduler.triggers.interval import IntervalTrigger

from yinyi.errors import InputError
from yinyi.jobs import schedule
from yinyi.jobs.config.cron import cron_trigger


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
        ("@weekly", ["Sun 03 00:00"]),
    ],
)
def test_an_expression_means_what_it_does_to_cron(expression, starts):
    trigger, moment = cron_trigger(expression), datetime(2024, 11, 1).astimezone()
    for start in starts:
        moment = trigger.get_next_fire_time(None, moment + timedelta(seconds=1))
        assert f"{moment:%a %d %H:%M}" == start


@pytest.mark.parametrize(
    "expression", ["* * * *", "61 * * * *", "0 0 * * 8", "0 0 * * 5-1", "0 0 * * */0", "0 0 30 2 *"]
)
def test_a_wrong_expression_is_refused(expression):
    with pytest.raises(InputError):
        cron_trigger(expression)


def test_a_failed_run_stops_no_later_one(tmp_path, monkeypatch, caplog):
    def announce(trigger):
        if len(caplog.records) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(schedule, "_announce", announce)
    caplog.set_level(logging.ERROR)
    with pytest.raises(KeyboardInterrupt):
        schedule.run_on_schedule(tmp_path / "absent.toml", IntervalTrigger(seconds=0.2), now=True)
    assert caplog.messages == ["The run failed with exit status 2."] * 2
