"""A progress bar with the pairs found so far, on a terminal only."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[int, int], None]
"""Moves a bar on. It takes how much more is done, and how many more pairs were found."""


@contextmanager
def progress_bar(total: int | None, unit: str, *, shown: bool = True, title: str = "Mining") -> Iterator[Advance]:
    if not (shown and sys.stderr.isatty()):
        yield lambda done, pairs: None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its thread would stop the pool from forking.
    found = 0
    with tqdm(desc=title, total=total, unit=unit, unit_scale=True, delay=0.5, leave=False, miniters=0) as bar:

        def advance(done: int, pairs: int) -> None:
            nonlocal found
            found += pairs
            bar.set_postfix_str(f"{found:,} pairs" if found else "", refresh=False)
            bar.update(done)

        yield advance
