"""Dask arrays, on a cluster of two processes, against the answer in memory."""

import re
from pathlib import Path

import dask.array as da
import numpy as np
import pytest
from distributed import Client, LocalCluster

import hyperreach
from hyperreach import ndimage

RANDOM = np.random.default_rng(1)
IMAGE = RANDOM.random((60, 50, 7)) < 0.3
SEEDS = RANDOM.random(IMAGE.shape) < 0.001
LOPSIDED = RANDOM.random((4, 5, 2)) < 0.3


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, processes=True, **options) as cluster, Client(cluster):

        def store(array):
            path = str(tmp_path_factory.mktemp("zarr") / "array.zarr")
            da.from_array(array, chunks=(20, 17, 7)).to_zarr(path)
            return da.from_zarr(path)

        yield store


@pytest.mark.parametrize(
    ("name", "image", "options"),
    [
        ("dilation", SEEDS, {"structure": LOPSIDED, "iterations": 3, "origin": (1, -2, 0)}),
        ("dilation", SEEDS, {"iterations": 25, "mask": IMAGE | SEEDS, "border_value": 1}),
        ("dilation", SEEDS, {"iterations": 70, "mask": ~IMAGE}),
        ("erosion", ~SEEDS, {"iterations": 2}),
        ("erosion", ~SEEDS, {"iterations": 0, "mask": IMAGE}),
        ("erosion", ~SEEDS, {"structure": np.eye(7)[:1, :, None], "iterations": 0}),
        ("opening", ~IMAGE, {"structure": LOPSIDED}),
        ("closing", IMAGE, {"iterations": 2, "border_value": 1}),
        ("propagation", SEEDS, {"mask": ~IMAGE}),
        ("propagation", SEEDS, {"mask": IMAGE, "border_value": 1}),
        ("fill_holes", ~IMAGE, {}),
        (
            "hit_or_miss",
            IMAGE,
            {"structure1": np.ones((2, 1, 1)), "structure2": np.eye(3)[2:, :, None]},
        ),
    ],
)
def test_a_zarr_array_gives_the_answer_in_memory(stored, name, image, options):
    function = getattr(ndimage, f"binary_{name}")
    lazy = {key: stored(value) if key == "mask" else value for key, value in options.items()}
    found = function(stored(image), **lazy)
    assert isinstance(found, da.Array)
    assert np.array_equal(found.compute(), function(image, **options))


def test_a_lazy_result_has_no_output():
    with pytest.raises(ValueError, match="lazy"):
        ndimage.binary_dilation(da.zeros(5), output=np.zeros(5))


def test_the_manuals_examples_run(stored, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "python.md").read_text()
    names = {"__name__": "manual"}
    for example in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(example, names)
    within = hyperreach.reach("inf^3", "knight", moves=3, mode="within").reached[-1]
    assert names["knights_reach"](30, 10, tmp_path / "reach.zarr") == within
    assert f"# {within}\n" in manual
