"""Failures that a user can act on. The command line prints them as one line, with no traceback."""


class YinyiError(Exception):
    """The job failed."""

    exit_status = 1


class InputError(YinyiError, ValueError):
    """The call was wrong or its input unreadable. The message names the file, the place and the cause."""

    exit_status = 2
