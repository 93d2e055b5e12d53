"""Two processor instructions that Numba does not expose. They work inside kernels only."""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.core.extending import intrinsic


def _count_bits(context: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, values: builder.ctpop(values[0])


def _lowest_bit(context: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


count_bits = cast(Callable[[int], int], intrinsic(_count_bits))
lowest_bit = cast(Callable[[int], int], intrinsic(_lowest_bit))
