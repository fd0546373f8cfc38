"""One move, as each array library does it best.

As in `hyperreach bench`, the state is already on the device, the result has its memory, and the
timed work is the move with its count. Asking for the count also waits for a GPU.
"""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.bool_]
Offset = tuple[int, ...]


@dataclass
class Library:
    """NumPy, or a library that slices as it does."""

    name: str
    module: Any
    upload: Callable[[Cells], Any]
    download: Callable[[Any], Cells]
    count: Callable[[Any], int]
    cache_cells: int | None = None
    """How many cells to finish at a time so that they stay in cache. A GPU takes all at once."""


def count_by_words(module: Any, array: Any) -> int:
    """Counts without a copy, where PyTorch's `count_nonzero` first widens each cell to 8 bytes.

    Eight cells are added at a time as one word, and 64 such words cannot carry between bytes.
    """
    cells = array.reshape(-1)
    whole = len(cells) // 512 * 512
    sums = cells[:whole].view(module.int64).reshape(-1, 64).sum(1)
    return int(sums.view(module.uint8).sum() + cells[whole:].sum())


@dataclass
class Dilation:
    name: str
    version: str
    move: Callable[[], int]
    result: Callable[[], Cells]


def span_of(offsets: list[Offset]) -> int:
    return max(abs(d) for offset in offsets for d in offset)


def ndimage(
    library: Library, package: str, module: str, state: Cells, offsets: list[Offset]
) -> Dilation:
    """`binary_dilation`, with the smallest mask that holds the piece."""
    span = span_of(offsets)
    cells = np.zeros((2 * span + 1,) * state.ndim, np.bool_)
    cells[tuple(np.transpose(offsets) + span)] = True
    mask, before = library.upload(cells), library.upload(state)
    after = library.module.zeros_like(before)
    dilate = importlib.import_module(module).binary_dilation

    def move() -> int:
        dilate(before, mask, output=after)
        return library.count(after)

    version = importlib.import_module(package).__version__
    return Dilation(module, version, move, lambda: library.download(after))


def slices(library: Library, state: Cells, offsets: list[Offset]) -> Dilation:
    """One in-place OR of a shifted slice for each offset."""
    before = library.upload(state)
    after = library.module.zeros_like(before)

    def window(offset: Offset, sign: int) -> tuple[slice, ...]:
        axes = zip(offset, state.shape, strict=True)
        return tuple(slice(max(sign * d, 0), side + min(sign * d, 0)) for d, side in axes)

    pairs = [(after[window(offset, 1)], before[window(offset, -1)]) for offset in offsets]

    def move() -> int:
        after[...] = False
        for target, source in pairs:
            target |= source
        return library.count(after)

    name = f"{library.name}, shifted slices"
    return Dilation(name, library.module.__version__, move, lambda: library.download(after))


def flat_slices(library: Library, state: Cells, offsets: list[Offset]) -> Dilation:
    """Shifted slices tuned by hand: the board is padded and flattened, so each is contiguous."""
    span = span_of(offsets)
    padding = [(0, 0)] + [(0, span)] * (state.ndim - 1)
    padded = np.pad(np.ones_like(state), padding)
    shifts = [int(np.dot(offset, padded.strides)) for offset in offsets]
    margin, size = max(shifts), padded.size
    on_board = library.upload(padded.ravel())
    before = library.upload(np.pad(np.pad(state, padding).ravel(), margin))
    after = library.module.zeros_like(on_board)
    step = library.cache_cells or size

    def move() -> int:
        for start in range(0, size, step):
            end = min(start + step, size)
            target = after[start:end]
            target[...] = False
            for shift in shifts:
                target |= before[margin + start - shift : margin + end - shift]
            target &= on_board[start:end]
        return library.count(after)

    def result() -> Cells:
        return library.download(after).reshape(padded.shape)[tuple(map(slice, state.shape))]

    return Dilation(f"{library.name}, padded flat slices", library.module.__version__, move, result)
