"""Arrays that the library writes as it would to a `.npy` file, but into NumPy's own memory."""

import io
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

_HEADER_BYTES = 1024


def received(
    write: Callable[[NDArray[np.uint8]], None], shape: Sequence[int], itemsize: int
) -> NDArray[Any]:
    """The array that `write` makes, whose entries are of at most `itemsize` bytes."""
    room = np.empty(_HEADER_BYTES + math.prod(shape) * itemsize, np.uint8)
    write(room)
    header = io.BytesIO(room[:_HEADER_BYTES].tobytes())
    np.lib.format.read_magic(header)
    sides, is_fortran, dtype = np.lib.format.read_array_header_1_0(header)
    return np.ndarray(sides, dtype, room, header.tell(), order="F" if is_fortran else "C")
