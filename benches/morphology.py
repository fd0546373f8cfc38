#!/usr/bin/env python3
"""Races `hyperreach.ndimage` against SciPy, OpenCV, DIPlib and hand-tuned NumPy.

Each dilates a NumPy array into a new one on one thread, and all the answers are compared.
It needs the package installed, and `requirements-morphology.txt`. It prints CSV.
"""

import argparse
import csv
import importlib
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import hyperreach
from dilations import Cells, Library, flat_slices

REPEAT_SECONDS = 1.5
Peer = tuple[str, Callable[[], Any]]


def squares(radius: int, axes: int) -> Any:
    return sum(x**2 for x in np.ogrid[(slice(-radius, radius + 1),) * axes])


CASES = {
    "4096^2, 3x3": ((4096,) * 2, squares(1, 2) <= 2),
    "4096^2, disc 10": ((4096,) * 2, squares(10, 2) <= 100),
    "256^3, 3x3x3": ((256,) * 3, squares(1, 3) <= 3),
    "256^3, ball 5": ((256,) * 3, squares(5, 3) <= 25),
    "24^6, knight": (
        (24,) * 6,
        (squares(2, 6) == 5) & (np.abs(np.indices((5,) * 6) - 2).sum(0) == 3),
    ),
    "64^2, cross": ((64,) * 2, squares(1, 2) <= 1),
}


def peers(image: Cells, structure: Cells) -> Iterator[Peer]:
    scipy, ndimage = map(importlib.import_module, ["scipy", "scipy.ndimage"])
    yield f"SciPy {scipy.__version__}", lambda: ndimage.binary_dilation(image, structure)
    if image.ndim == 2:
        cv2 = importlib.import_module("cv2")
        cv2.setNumThreads(1)
        pixels, kernel = image.view(np.uint8), structure.view(np.uint8)
        yield f"OpenCV {cv2.__version__}", lambda: cv2.dilate(pixels, kernel)
    if image.ndim <= 3:
        dip = importlib.import_module("diplib")
        dip.SetNumberOfThreads(1)
        box = dip.SE(list(structure.shape), "rectangular")
        element = box if structure.all() else dip.SE(dip.Image(structure, None))
        yield f"DIPlib {dip.__version__}", lambda: dip.Dilation(dip.Image(image, None), element)
    else:
        numpy = Library("NumPy", np, np.asarray, np.asarray, lambda _: 0, cache_cells=1 << 17)
        offsets = [tuple(at) for at in np.argwhere(structure) - structure.shape[0] // 2]

        def tuned() -> Cells:
            dilation = flat_slices(numpy, image, offsets)
            dilation.move()
            return dilation.result()

        yield f"NumPy {np.__version__}, padded flat slices", tuned


def timed(dilate: Callable[[], Any]) -> tuple[float, Cells]:
    times: list[float] = []
    while sum(times) < REPEAT_SECONDS:
        began = time.perf_counter()
        result = dilate()
        times.append(time.perf_counter() - began)
    return statistics.median(times), np.asarray(result) != 0


def race(name: str) -> Iterator[list[object]]:
    shape, structure = CASES[name]
    image = np.random.default_rng(1).integers(64, size=shape, dtype=np.uint8) == 0
    ours, found = timed(lambda: hyperreach.ndimage.binary_dilation(image, structure, threads=1))
    yield [name, f"hyperreach {hyperreach.__version__}", f"{ours:.3g}", 1]
    for peer, dilate in peers(image, structure):
        seconds, expected = timed(dilate)
        if not np.array_equal(found, expected):
            sys.exit(f"error: {peer} and hyperreach differ on {name}")
        yield [name, peer, f"{seconds:.3g}", f"{seconds / ours:.3g}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--case", action="append", choices=CASES, help="default: all")
    writer = csv.writer(sys.stdout, lineterminator="\n")
    names = parser.parse_args().case or CASES
    writer.writerow(["dilation", "program", "seconds", "times_hyperreach"])
    for name in names:
        writer.writerows(race(name))


if __name__ == "__main__":
    main()
