"""Optional dependencies."""

from collections.abc import Iterator
from contextlib import contextmanager

from yinyi.errors import InputError


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import inside the block into one line that says what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f'{purpose} needs the {extra} extra: in the yinyi folder, run pip install ".[{extra}]"'
        ) from error
