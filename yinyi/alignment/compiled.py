"""How kernels are compiled: once, into Numba's cache, with a word to the user while they wait."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])
log = logging.getLogger(__name__)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, so threads can share the work."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def subroutine(function: Function) -> Function:
    """Compile a function that only kernels call and that allocates nothing.

    Without Python wrappers it compiles sooner, and without reference counts each array argument is free to pass.
    """
    options: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(Function, numba.njit(error_model="numpy", **options)(function))


class _CompileNotice(event.Listener):
    given = False

    def on_start(self, event: event.Event) -> None:
        if not self.given:
            self.given = True
            log.info("Compiling for this machine. This happens once.")

    def on_end(self, event: event.Event) -> None:
        pass


event.register("numba:compile", _CompileNotice())
