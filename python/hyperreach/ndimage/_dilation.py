"""One dilation as moves of planes, with a large structure taken apart.

A structure is cut into runs along one axis. Dilating by a run takes a few moves, each of which
multiplies its length. All the rows that have that run then share the result, and they are a
structure of one axis less. So a box costs by the logarithms of its sides, and a disc by its radius.
Every leap on the way lies between its start and its end, so the array's edge cuts nothing off.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._cells import pack
from .._native import Planes
from ._leaps import Leaps

#: Up to this many leaps are quicker in one move, which shares their loads.
_FEW = 600
#: A run of up to this length is one move.
_SHORT = 24
#: Each further move makes a run this many times as long.
_GROWTH = 8
#: The most leaps in one move, and the most cells in the box that holds them and the origin.
_MOST = 50_000
_LARGEST_BOX = 1 << 26

#: Makes its second plane the dilation of its first.
Step = Callable[[int, int], None]


class _Run(NamedTuple):
    first: int
    last: int


def prepare(planes: Planes, leaps: Leaps, within: int | None = None) -> int:
    """One move by leaps that fit the planes."""
    before = [max(d, 0) for d in leaps.first]
    after = [max(-d, 0) for d in leaps.last]
    padded = any(before) or any(after)
    mask = np.pad(leaps.mask, list(zip(before, after, strict=True))) if padded else leaps.mask
    origin = [max(-d, 0) for d in leaps.first]
    return planes.prepare(pack(np.asfortranarray(mask), mask.shape), origin, within)


def is_one_move(leaps: Leaps) -> bool:
    box = 1
    for low, high in leaps.spans:
        box *= max(high, 0) - min(low, 0) + 1
    return box <= _LARGEST_BOX and int(np.count_nonzero(leaps.mask)) <= _FEW


class Dilations:
    """Makes steps on some planes, which share their temporary ones."""

    def __init__(self, planes: Planes) -> None:
        self._planes = planes
        self._temporaries: list[int] = []

    def _temporary(self, depth: int) -> int:
        while len(self._temporaries) <= depth:
            self._temporaries.append(self._planes.plane())
        return self._temporaries[depth]

    def step(self, leaps: Leaps, depth: int = 0) -> Step:
        """Temporary planes from number `depth` on are free for it."""
        if not leaps.mask.any():
            return lambda _, to: self._planes.load_box(to, [(0, 0)] * leaps.mask.ndim)
        if is_one_move(leaps):
            return self._move(leaps)
        leaps = leaps.trimmed()
        count = np.count_nonzero(leaps.mask)
        moving = [axis for axis, span in enumerate(leaps.spans) if span != (0, 0)]
        starts = {a: np.count_nonzero(_starts(np.moveaxis(leaps.mask, a, -1))) for a in moving}
        axis = min(moving, key=starts.__getitem__)
        if count <= _FEW or 4 * starts[axis] <= count:
            rows = _rows(leaps, axis)
            parts = [self._run(axis, run, rest, depth + (len(rows) > 1)) for run, rest in rows]
            return self._union(parts, depth)
        if count <= _MOST:
            return self._move(leaps)
        return self._union([self.step(half, depth + 1) for half in _halves(leaps)], depth)

    def _move(self, leaps: Leaps) -> Step:
        move = prepare(self._planes, leaps)
        return lambda source, to: self._planes.dilate(move, source, to)

    def _union(self, parts: list[Step], depth: int) -> Step:
        if len(parts) == 1:
            return parts[0]
        spare = self._temporary(depth)

        def union(source: int, to: int) -> None:
            parts[0](source, to)
            for part in parts[1:]:
                part(source, spare)
                self._planes.combine(to, "or", spare)

        return union

    def _run(self, axis: int, run: _Run, rest: Leaps, depth: int) -> Step:
        """Dilates by a run along `axis`, and then by the rows that have it."""
        steps = [self._move(_along(axis, rest.mask.ndim, some)) for some in _factors(run)]
        steps.append(self.step(rest, depth + 1))
        spare = self._temporary(depth)

        def in_turn(source: int, to: int) -> None:
            for left, step in zip(range(len(steps), 0, -1), steps, strict=True):
                target = to if left % 2 else spare
                step(source, target)
                source = target

        return in_turn


def _starts(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The entries that begin a run along the last axis."""
    starts = mask.copy()
    starts[..., 1:] &= ~mask[..., :-1]
    return starts


def _rows(leaps: Leaps, axis: int) -> list[tuple[_Run, Leaps]]:
    """Each distinct run along `axis`, with the rows that have it."""
    mask = np.moveaxis(leaps.mask, axis, -1)
    rows, firsts = np.divmod(np.flatnonzero(_starts(mask)), mask.shape[-1])
    lasts = np.flatnonzero(_starts(mask[..., ::-1])[..., ::-1]) % mask.shape[-1]
    first = (*leaps.first[:axis], 0, *leaps.first[axis + 1 :])
    found = []
    for low, high in sorted(set(zip(firsts.tolist(), lasts.tolist(), strict=True))):
        having = np.zeros(mask.shape[:-1], np.bool_)
        having.reshape(-1)[rows[(firsts == low) & (lasts == high)]] = True
        run = _Run(leaps.first[axis] + low, leaps.first[axis] + high)
        found.append((run, Leaps(np.expand_dims(having, axis), first)))
    return found


def _factors(run: _Run) -> list[list[int]]:
    """Lists of distances, whose sums of one from each are the run."""
    if run.last - run.first < _SHORT:
        return [list(range(run.first, run.last + 1))]
    nearest = min(max(run.first, 0), run.last)
    factors = [[nearest]] if nearest else []
    for sign, length in ((1, run.last - nearest), (-1, nearest - run.first)):
        covered = 0
        while covered < length:
            ends = range(0, min(_GROWTH * (covered + 1), length + 1), covered + 1)
            factors.append([sign * min(d, length - covered) for d in ends])
            covered += abs(factors[-1][-1])
    return factors


def _along(axis: int, axes: int, distances: list[int]) -> Leaps:
    first = min(distances)
    line = np.zeros(max(distances) - first + 1, np.bool_)
    line[np.subtract(distances, first)] = True
    sides = [line.size if each == axis else 1 for each in range(axes)]
    return Leaps(line.reshape(sides), tuple(first * (each == axis) for each in range(axes)))


def _halves(leaps: Leaps) -> list[Leaps]:
    axis = int(np.argmax(leaps.mask.shape))
    low, high = np.array_split(leaps.mask, 2, axis)
    first = tuple(d + low.shape[axis] * (each == axis) for each, d in enumerate(leaps.first))
    return [Leaps(low, leaps.first), Leaps(high, first)]
