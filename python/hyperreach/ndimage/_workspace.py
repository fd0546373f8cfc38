"""Planes and moves that are ready for one operation, on arrays of one shape."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._cells import pack, unpack
from .._native import Planes
from ._dilation import Dilations, is_one_move, prepare
from ._leaps import Leaps
from ._stages import Operation, Stage

#: Takes a plane of cells and a spare one, spoils both, and gives them back with the result first.
Repeat = Callable[[int, int], tuple[int, int]]


class Workspace:
    def __init__(
        self, operation: Operation, shape: tuple[int, ...], order: list[int], masked: bool
    ) -> None:
        """`order` lists the axes, from the one that the planes take fastest."""
        self._kind, self._shape, self._order = operation.kind, shape, order
        # Axes of one cell are left out, and neighbours along which nothing moves are joined.
        self._groups: list[list[int]] = []
        was_still = False
        for axis in (axis for axis in order if shape[axis] > 1):
            still = all(s.leaps.spans[axis] == (0, 0) for s in operation.stages)
            if still and was_still:
                self._groups[-1].append(axis)
            else:
                self._groups.append([axis])
            was_still = still
        self._sides = tuple(math.prod(shape[a] for a in group) for group in self._groups) or (1,)
        self._planes = planes = Planes(self._sides, operation.backend, operation.threads)
        self._dilations = Dilations(planes)
        self._pair = planes.plane(), planes.plane()
        #: The cells that may change, unless that is all of them.
        self._changing = planes.plane() if masked or self._kind == "fill" else None
        #: What a stage works out from those, or a match's second result.
        self._aside = planes.plane() if self._changing is not None or self._kind == "match" else -1
        self._stages = [(stage.inverted, self._repeat(stage)) for stage in operation.stages]

    def run(self, array: NDArray[Any], mask: NDArray[Any] | None, output: NDArray[Any]) -> None:
        planes, (cells, spare) = self._planes, self._pair
        planes.load(cells, pack(array.transpose(self._order), self._sides))
        if self._changing is not None and mask is not None:
            planes.load(self._changing, pack(mask.transpose(self._order), self._sides))
        elif self._changing is not None:
            planes.combine(self._changing, "copy", cells)
            planes.complement(self._changing)
            planes.combine(cells, "or", self._changing)
        if self._kind == "match":
            planes.combine(self._aside, "copy", cells)
            missed, spare = self._stage(1, self._aside, spare)
            cells, _ = self._stage(0, cells, spare)
            planes.combine(cells, "and not", missed)
        else:
            for number in range(len(self._stages)):
                cells, spare = self._stage(number, cells, spare)
        unpack(planes.fetch(cells), output.transpose(self._order))

    def _stage(self, number: int, cells: int, spare: int) -> tuple[int, int]:
        inverted, repeat = self._stages[number]
        if inverted:
            self._planes.complement(cells)
        cells, spare = repeat(cells, spare)
        if inverted:
            self._planes.complement(cells)
        return cells, spare

    def _fitted(self, leaps: Leaps) -> Leaps:
        """The leaps that fit the array, on the planes' axes."""
        fitting = leaps.within(self._shape)
        if fitting.mask.size == 0:
            return Leaps(np.zeros((1,) * len(self._sides), np.bool_), (0,) * len(self._sides))
        sides = [fitting.mask.shape[group[0]] for group in self._groups] or [1]
        first = tuple(fitting.first[group[0]] for group in self._groups) or (0,)
        return Leaps(fitting.mask.transpose(self._order).reshape(sides), first)

    def _rim(self, leaps: Leaps) -> int | None:
        """The cells that a leap from outside the array ends on."""
        if not leaps.mask.any():
            return None
        leaps, rim = leaps.trimmed(), self._planes.plane()
        axes = zip(leaps.spans, self._shape, strict=True)
        inner = [(max(high, 0), max(side + min(low, 0), 0)) for (low, high), side in axes]
        if all(start < end for start, end in inner):
            # Nothing moves along joined axes, so the range of the first stands for them all.
            cuts = zip(self._groups, self._sides, strict=False)
            ranges = [inner[group[0]] if len(group) == 1 else (0, side) for group, side in cuts]
            self._planes.load_box(rim, ranges or [(0, 1)])
        self._planes.complement(rim)
        return rim

    def _repeat(self, stage: Stage) -> Repeat:
        leaps, rim = self._fitted(stage.leaps), self._rim(stage.leaps) if stage.border else None
        if leaps.stays() and is_one_move(leaps):
            return self._growth(leaps, stage.times, rim)
        planes, changing, kept = self._planes, self._changing, self._aside
        step = self._dilations.step(leaps)

        def repeat(cells: int, spare: int) -> tuple[int, int]:
            if changing is not None:
                planes.combine(kept, "copy", cells)
                planes.combine(kept, "and not", changing)
            made = 0
            while True:
                step(cells, spare)
                if rim is not None:
                    planes.combine(spare, "or", rim)
                if changing is not None:
                    planes.combine(spare, "and", changing)
                    planes.combine(spare, "or", kept)
                cells, spare, made = spare, cells, made + 1
                if made == stage.times:
                    return cells, spare
                planes.combine(spare, "xor", cells)
                if planes.count(spare) == 0:
                    return cells, spare

        return repeat

    def _growth(self, leaps: Leaps, times: int | None, rim: int | None) -> Repeat:
        """A dilation that only adds is a piece's reach, which costs by the cells that it gains."""
        planes, changing, within = self._planes, self._changing, self._aside
        move = prepare(planes, leaps, None if changing is None else within)
        more = None if times is None else min(times - 1, 1 << 62)

        def repeat(cells: int, spare: int) -> tuple[int, int]:
            if changing is not None:
                # Cells that are set outside the mask stay so, and go on spreading.
                planes.combine(within, "copy", changing)
                planes.combine(within, "or", cells)
            planes.dilate(move, cells, spare)
            if rim is not None:
                planes.combine(spare, "or", rim)
                if changing is not None:
                    planes.combine(spare, "and", within)
            if more == 0 or planes.grow(move, spare, cells, more) == spare:
                return spare, cells
            return cells, spare

        return repeat
