import datetime

import pytest

from yinyi.documents.readers.dates import find_date


@pytest.mark.parametrize(
    "value",
    [
        *("2024-11-17T23:00:00+08:00", "2024/11/17", "2024年11月17日", "17.11.2024", "17/11/2024", "11/17/2024"),
        *("Sun, 17 Nov 2024 10:00:00 GMT", "November 17th, 2024", 20241117, 1731837600, 1731837600000),
    ],
)
def test_forms(value):
    assert find_date(value) == datetime.date(2024, 11, 17)


@pytest.mark.parametrize("value", ["01/02/2024", "2024-13-45", "2024", "yesterday", None, []])
def test_nothing_is_guessed(value):
    assert find_date(value) is None
