"""A structure as a set of leaps."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray


class Leaps(NamedTuple):
    """Entry `i` of `mask` is the leap by `first + i`."""

    mask: NDArray[np.bool_]
    first: tuple[int, ...]

    @property
    def last(self) -> tuple[int, ...]:
        return tuple(d + side - 1 for d, side in zip(self.first, self.mask.shape, strict=True))

    @property
    def spans(self) -> list[tuple[int, int]]:
        """The first and the last distance on each axis."""
        return list(zip(self.first, self.last, strict=True))

    def reversed(self) -> Self:
        return type(self)(np.flip(self.mask), tuple(-d for d in self.last))

    def stays(self) -> bool:
        """Whether the leap by nothing is among them, so that a dilation only ever adds."""
        holds = all(low <= 0 <= high for low, high in self.spans)
        return holds and bool(self.mask[tuple(-d for d in self.first)])

    def trimmed(self) -> Self:
        """The same leaps, in the least box. There must be one at least."""
        part = []
        for axis in range(self.mask.ndim):
            used = np.flatnonzero(self.mask.any(tuple(set(range(self.mask.ndim)) - {axis})))
            part.append(slice(int(used[0]), int(used[-1]) + 1))
        first = tuple(d + cells.start for d, cells in zip(self.first, part, strict=True))
        return type(self)(self.mask[tuple(part)], first)

    def within(self, sides: tuple[int, ...]) -> Self:
        """Those that can begin and end on an array with these sides."""
        first = tuple(max(d, 1 - side) for d, side in zip(self.first, sides, strict=True))
        axes = zip(first, self.first, sides, strict=True)
        part = tuple(slice(new - old, max(side - old, 0)) for new, old, side in axes)
        return type(self)(self.mask[part], first)
