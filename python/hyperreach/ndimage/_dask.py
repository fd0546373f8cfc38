"""Operations on Dask arrays: block by block, each with a halo of the cells that affect it."""

from typing import Any

import dask.array as da
import numpy as np
from numpy.typing import NDArray

from ._operation import apply
from ._stages import Operation, Stage


def apply_lazily(operation: Operation, array: Any, mask: Any) -> Any:
    """A Dask array. Stages that go on until nothing changes are computed now, in rounds."""
    array = da.asarray(array) if isinstance(array, da.Array) else da.from_array(array, mask.chunks)
    mask = None if mask is None else da.asarray(mask).rechunk(array.chunks)
    if all(stage.times is not None for stage in operation.stages):
        return _overlapped(operation, array, mask)
    if operation.kind == "fill":
        array, mask = da.ones_like(array, dtype=np.bool_), array == 0
    for stage in operation.stages:
        array = _settled(operation._replace(kind="chain"), stage, array, mask)
    return array


def _reach(stage: Stage, axis: int) -> int:
    return max(map(abs, stage.leaps.spans[axis])) * (stage.times or 1)


def _overlapped(operation: Operation, array: Any, mask: Any) -> Any:
    """A block takes its cut edges for the array's, which spoils no more than its halo."""
    join = max if operation.kind == "match" else sum
    depths = {}
    for axis, side in enumerate(array.shape):
        depths[axis] = join([_reach(stage, axis) for stage in operation.stages])
        if array.numblocks[axis] == 1 or depths[axis] >= side:
            array, depths[axis] = array.rechunk({axis: -1}), 0

    def block(cells: NDArray[Any], changing: NDArray[Any] | None = None) -> Any:
        return apply(operation, cells, changing, None)

    arrays = [array] if mask is None else [array, mask.rechunk(array.chunks)]
    meta = np.empty((0,) * array.ndim, np.bool_)
    return da.map_overlap(block, *arrays, depth=depths, boundary="none", dtype=np.bool_, meta=meta)


def _settled(operation: Operation, stage: Stage, array: Any, mask: Any) -> Any:
    """Repeats a stage until a round changes nothing.

    Where it only ever adds, the order does not matter, so in each round every block goes on to its
    own end. The border comes in first, by itself, or it would flood in at the cuts too.
    """
    once = stage._replace(times=1)
    each_round = stage._replace(border=False) if stage.leaps.stays() else once
    array = _overlapped(operation._replace(stages=[once]), array, mask).persist()
    while True:
        after = _overlapped(operation._replace(stages=[each_round]), array, mask).persist()
        if not (after != array).any().compute():
            return after
        array = after
