"""How kernels are compiled: once, into Numba's cache, with a word to the user while they wait."""

import logging
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.dispatcher import Dispatcher

Function = TypeVar("Function", bound=Callable[..., Any])
_SHARED_FOLDERS = (Path(__file__).parent, Path(__file__).with_name("alignment"))
"""These options, and the constants that most kernels hold."""
_SUBROUTINE: dict[str, Any] = {
    "error_model": "numpy",
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
    "_nrt": False,
}
log = logging.getLogger(__name__)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, so threads can share the work."""
    # Numba checks only the kernel's own file for changes, and not those whose subroutines and constants it holds.
    in_reach = [each.py_func for each in function.__globals__.values() if isinstance(each, Dispatcher)]
    folders = {*_SHARED_FOLDERS, *(Path(each.__code__.co_filename).parent for each in (function, *in_reach))}
    function.__qualname__ += f"_{max(map(_last_change, folders))}"
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    try:
        compiled.enable_caching()
    except RuntimeError:
        _CompileNotice.outlook = "To do it only once, set NUMBA_CACHE_DIR to a folder that can be written."
    return cast(Function, compiled)


def subroutine(function: Function) -> Function:
    """Compile a function that only kernels call and that allocates nothing.

    Without Python wrappers it compiles sooner, and without reference counts each array argument is free to pass.
    """
    return cast(Function, numba.njit(**_SUBROUTINE)(function))


def inlined(function: Function) -> Function:
    """Compile a subroutine into its callers. A call copies each array of a tuple, which can cost more than its work."""
    return cast(Function, numba.njit(forceinline=True, **_SUBROUTINE)(function))


@cache
def _last_change(folder: Path) -> int:
    return int(max(file.stat().st_mtime for file in folder.glob("*.py")))


class _CompileNotice(event.Listener):
    given = False
    outlook = "This happens once."

    def on_start(self, event: event.Event) -> None:
        if not self.given:
            self.given = True
            log.info("Compiling for this machine. %s", self.outlook)

    def on_end(self, event: event.Event) -> None:
        pass


event.register("numba:compile", _CompileNotice())
