#!/usr/bin/env python3
"""Races hyperreach against other programs.

`cpu` and `gpu` time one dense move in SciPy, NumPy, CuPy and PyTorch. All start from the state
that `hyperreach bench` times, and every answer is compared with hyperreach's, cell for cell. The
CPU peers use one thread, so hyperreach gets one. The GPU peers run only where they are installed
and find CUDA. `queue` times the knight's whole search of a flat board against a plain queue, and
`walks` one dense move of a count of routes, in 64-bit cells, against SciPy and NumPy.
"""

import argparse
import importlib
import itertools
import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from binary import hyperreach
from dilations import Cells, Dilation, Library, Offset, count_by_words, flat_slices, ndimage, slices
from searches import time_searches
from walks import added_slices, convolve

# Each piece's atoms, given the number of axes.
PIECES = {
    "knight": lambda axes: [[1, 2]],
    "king": lambda axes: [[1], [1, 1]],
    "hyperking": lambda axes: [[1] * count for count in range(1, axes + 1)],
}
RACES = ["cpu", "gpu", "queue", "walks"]
WARM_UP_SECONDS = 1.0
REPEAT_SECONDS = 2.0


@dataclass
class Timing:
    name: str
    version: str
    processor: str
    step_seconds: float
    repeats: int
    times_hyperreach: float


def offsets_of(piece: str, axes: int) -> list[Offset]:
    atoms = PIECES[piece](axes)
    span = max(map(max, atoms))
    near = itertools.product(range(-span, span + 1), repeat=axes)
    return [offset for offset in near if sorted(abs(d) for d in offset if d) in atoms]


def bench_state(side: int, axes: int) -> Cells:
    """The state of src/bench/state.rs: each word is the AND of six from SplitMix64, seed 1.

    The array's last axis is the board's axis 0, which no symmetric piece can tell.
    """
    cells = side**axes
    first_draw = 6 * np.arange(-(-cells // 64), dtype=np.uint64)
    words = np.full_like(first_draw, 2**64 - 1)
    for draw in range(1, 7):
        z = (first_draw + np.uint64(draw)) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(1)
        z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        words &= z ^ (z >> np.uint64(31))
    bits = np.unpackbits(words.astype("<u8").view(np.uint8), count=cells, bitorder="little")
    return bits.view(np.bool_).reshape((side,) * axes)


def counter(module: Any) -> Callable[[Any], int]:
    return lambda array: int(module.count_nonzero(array))


def cpu_peers(state: Cells, offsets: list[Offset]) -> Iterator[Dilation]:
    numpy = Library("numpy", np, np.asarray, np.asarray, counter(np), cache_cells=1 << 17)
    yield ndimage(numpy, "scipy", "scipy.ndimage", state, offsets)
    yield slices(numpy, state, offsets)
    yield flat_slices(numpy, state, offsets)


def gpu_libraries() -> list[Library]:
    found = []
    for name in ["cupy", "torch"]:
        try:
            module = importlib.import_module(name)
        except ImportError:
            note(f"{name} is not installed, so it is not timed")
            continue
        if not module.cuda.is_available():
            note(f"{name} finds no CUDA device, so it is not timed")
        elif name == "cupy":
            found.append(Library(name, module, module.asarray, module.asnumpy, counter(module)))
        else:
            found.append(torch_library(module, "cuda"))
    return found


def torch_library(torch: Any, device: str) -> Library:
    return Library(
        "torch",
        torch,
        upload=lambda array: torch.from_numpy(array).to(device),
        download=lambda tensor: tensor.cpu().numpy(),
        count=lambda tensor: count_by_words(torch, tensor),
    )


def gpu_peers(libraries: list[Library], state: Cells, offsets: list[Offset]) -> Iterator[Dilation]:
    for library in libraries:
        if library.name == "cupy":
            yield ndimage(library, "cupy", "cupyx.scipy.ndimage", state, offsets)
        yield slices(library, state, offsets)
        yield flat_slices(library, state, offsets)


def time_peer(peer: Dilation, expected: Cells) -> list[float]:
    """Times moves after a warm-up. A move that outlasts both periods is its own warm-up."""
    reached = np.count_nonzero(expected)

    def moves_for(seconds: float) -> list[float]:
        times: list[float] = []
        while sum(times) < seconds:
            began = time.perf_counter()
            counted = peer.move()
            times.append(time.perf_counter() - began)
            if counted != reached:
                sys.exit(f"error: {peer.name} counts {counted} cells, and hyperreach {reached}")
        return times

    times = moves_for(WARM_UP_SECONDS)
    if times[0] < 5 * REPEAT_SECONDS:
        times = moves_for(REPEAT_SECONDS)
    if not np.array_equal(peer.result(), expected):
        sys.exit(f"error: {peer.name} and hyperreach reach different cells")
    return times


def race_move(
    binary: str, job: list[str], processor: str, state: Cells, peers: Iterator[Dilation]
) -> list[Timing]:
    """Times hyperreach, and then each peer, on one processor."""
    job = [*job, "--backend", processor, *(["--threads", "1"] if processor == "cpu" else [])]
    with tempfile.TemporaryDirectory() as folder:
        before, after = f"{folder}/before.npy", f"{folder}/after.npy"
        np.save(before, state.T)
        hyperreach(binary, "reach", *job, "--moves", "1", "--from-file", before, "--save", after)
        expected = np.load(after).T
    report = hyperreach(binary, "bench", *job)
    [row] = report["rows"]
    if row["step_reached"] != np.count_nonzero(expected):
        sys.exit("error: `hyperreach bench` timed another state than the peers get")
    machine = report["machine"]
    name = machine["cpu"] if processor == "cpu" else machine["adapter"]["name"]
    ours = row["step_seconds"]
    timings = [Timing("hyperreach", report["version"], name, ours, row["step_repeats"], 1.0)]
    for peer in peers:
        times = time_peer(peer, expected)
        median = statistics.median(times)
        timings.append(Timing(peer.name, peer.version, name, median, len(times), median / ours))
    return timings


def has_hardware_gpu(binary: str) -> bool:
    if all(adapter["software"] for adapter in hyperreach(binary, "devices")["adapters"]):
        note("hyperreach finds no hardware GPU, so the GPU peers are not timed")
        return False
    return True


def dense_race(args: argparse.Namespace, processor: str) -> dict[str, Any] | None:
    on_cpu = processor == "cpu"
    libraries = gpu_libraries() if not on_cpu and has_hardware_gpu(args.binary) else []
    if not on_cpu and not libraries:
        return None
    side = args.cpu_side if on_cpu else args.gpu_side
    board, state = f"{side}^{args.axes}", bench_state(side, args.axes)
    offsets = offsets_of(args.piece, args.axes)
    peers = cpu_peers(state, offsets) if on_cpu else gpu_peers(libraries, state, offsets)
    job = ["--board", board, "--piece", args.piece]
    timings = race_move(args.binary, job, processor, state, peers)
    if args.format == "table":
        print(f"One dense {args.piece} move on {board}; all answers agree, cell for cell")
        rows = [(f"{t.name} {t.version}", t.step_seconds) for t in timings]
        print_table(timings[0].processor, rows, state.size)
    listed = [asdict(timing) for timing in timings]
    return {"backend": processor, "board": board, "piece": args.piece, "rows": listed}


def queue_race(args: argparse.Namespace) -> dict[str, Any]:
    board = f"{args.queue_side}x{args.queue_side}"
    times = time_searches(args.binary, args.queue_side)
    medians = {name: statistics.median(seconds) for name, seconds in times.items()}
    if args.format == "table":
        print(f"The knight's whole search of {board}, without symmetry; all counts agree")
        print_table("one thread", list(medians.items()), args.queue_side**2)
    rows = [
        {
            "name": name,
            "job_seconds": median,
            "repeats": len(times[name]),
            "times_hyperreach": median / medians["hyperreach"],
        }
        for name, median in medians.items()
    ]
    return {"backend": "cpu", "board": board, "piece": "knight", "whole_job": True, "rows": rows}


def walks_race(args: argparse.Namespace) -> dict[str, Any]:
    """Times move 2 from the bench's state, as `hyperreach bench --count walks` does."""
    board, state = f"{args.walks_side}^{args.axes}", bench_state(args.walks_side, args.axes)
    job = ["--board", board, "--piece", args.piece, "--count", "walks"]
    job += ["--backend", "cpu", "--threads", "1"]
    with tempfile.TemporaryDirectory() as folder:
        starts, saved = f"{folder}/starts.npy", f"{folder}/walks.npy"
        np.save(starts, state.T)
        files = ["--from-file", starts, "--save-count", saved]
        hyperreach(args.binary, "reach", *job, *files, "--moves", "2")
        expected = np.load(saved).T
    report = hyperreach(args.binary, "bench", *job)
    [row], cpu = report["rows"], report["machine"]["cpu"]
    ours = row["step_seconds"]
    timings = [Timing("hyperreach", report["version"], cpu, ours, row["step_repeats"], 1.0)]
    offsets = offsets_of(args.piece, args.axes)
    for peer in [convolve(offsets), added_slices(offsets)]:
        first, second, times = state.astype(np.uint64), np.empty(state.shape, np.uint64), []
        peer.move(first, second)
        for _ in range(3):
            began = time.perf_counter()
            peer.move(second, first)
            first.sum()
            times.append(time.perf_counter() - began)
        if not np.array_equal(first, expected):
            sys.exit(f"error: {peer.name} and hyperreach count different walks")
        median = statistics.median(times)
        timings.append(Timing(peer.name, peer.version, cpu, median, len(times), median / ours))
    if args.format == "table":
        print(f"One dense move of {args.piece} walks on {board}; all answers agree, cell for cell")
        print_table(cpu, [(f"{t.name} {t.version}", t.step_seconds) for t in timings], state.size)
    rows = [asdict(timing) for timing in timings]
    return {"backend": "cpu", "board": board, "piece": args.piece, "count": "walks", "rows": rows}


def print_table(processor: str, rows: list[tuple[str, float]], cells: int) -> None:
    """Each row is a name and its seconds, and the first is hyperreach's."""
    print(f"{processor:44}{'seconds':>10}{'G cells/s':>11}{'times ours':>12}")
    for name, seconds in rows:
        rate, ratio = cells / seconds / 1e9, seconds / rows[0][1]
        print(f"  {name:42}{seconds:10.4g}{rate:11.4g}{ratio:12.1f}")
    print()


def note(message: str) -> None:
    print(f"note: {message}", file=sys.stderr)


def main() -> None:
    release = Path(__file__).resolve().parent.parent / "target/release/hyperreach"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default=str(release), help="default: the release build")
    parser.add_argument("--race", choices=RACES, action="append", help="default: all")
    parser.add_argument("--piece", choices=PIECES, default="knight", help="of the dense moves")
    parser.add_argument("--axes", type=int, choices=range(2, 9), default=6, help="likewise")
    parser.add_argument("--cpu-side", type=int, default=24, help="default: %(default)s")
    parser.add_argument("--gpu-side", type=int, default=32, help="default: %(default)s")
    parser.add_argument("--queue-side", type=int, default=10000, help="default: %(default)s")
    parser.add_argument("--walks-side", type=int, default=16, help="default: %(default)s")
    parser.add_argument("--format", choices=["table", "json"], default="table")
    args = parser.parse_args()
    if min(args.cpu_side, args.gpu_side, args.queue_side, args.walks_side) < 3:
        parser.error("a side must be at least 3")

    names = args.race or RACES
    own = {"queue": queue_race, "walks": walks_race}
    races = [own[name](args) if name in own else dense_race(args, name) for name in names]
    if args.format == "json":
        print(json.dumps([race for race in races if race], indent=2))


if __name__ == "__main__":
    main()
