"""One move of a count of walks, with 64-bit cells, as SciPy and NumPy do it best."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dilations import Offset, span_of

Walks = NDArray[np.uint64]


@dataclass
class Convolution:
    name: str
    version: str
    move: Callable[[Walks, Walks], object]
    """Makes its second array the move from its first."""


def convolve(offsets: list[Offset]) -> Convolution:
    """`scipy.ndimage.convolve`, with the smallest mask that holds the piece."""
    span = span_of(offsets)
    mask = np.zeros((2 * span + 1,) * len(offsets[0]))
    mask[tuple(np.transpose(offsets) + span)] = 1
    ndimage = importlib.import_module("scipy.ndimage")
    return Convolution(
        "scipy.ndimage.convolve",
        importlib.import_module("scipy").__version__,
        lambda before, after: ndimage.convolve(before, mask, output=after, mode="constant"),
    )


def added_slices(offsets: list[Offset]) -> Convolution:
    """One in-place sum of a shifted slice for each offset."""

    def move(before: Walks, after: Walks) -> None:
        def window(offset: Offset, sign: int) -> tuple[slice, ...]:
            axes = zip(offset, before.shape, strict=True)
            return tuple(slice(max(sign * d, 0), side + min(sign * d, 0)) for d, side in axes)

        after[...] = 0
        for offset in offsets:
            after[window(offset, 1)] += before[window(offset, -1)]

    return Convolution("numpy, shifted slices", np.__version__, move)
