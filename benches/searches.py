"""The knight's whole search of a flat board: hyperreach against a plain queue, as programs."""

import json
import sys
import tempfile
import time
from pathlib import Path

from binary import output

ROUNDS = 3


def time_searches(binary: str, side: int) -> dict[str, list[float]]:
    """Each program's seconds from start to exit. They take turns, on one thread."""
    job = ["reach", "--board", f"{side}x{side}", "--piece", "knight", "--mode", "within"]
    job += ["--backend", "cpu", "--threads", "1", "--symmetry", "off", "--format", "json"]
    times: dict[str, list[float]] = {"hyperreach": [], "plain queue": []}

    def timed(name: str, program: str, *arguments: str) -> bytes:
        began = time.perf_counter()
        printed = output(program, *arguments)
        times[name].append(time.perf_counter() - began)
        return printed

    with tempfile.TemporaryDirectory() as folder:
        source, queue = Path(__file__).parent / "search/queue.rs", f"{folder}/queue.exe"
        output("rustc", "--edition=2024", "-Copt-level=3", str(source), "-o", queue)
        for _ in range(ROUNDS):
            ours = json.loads(timed("hyperreach", binary, *job))["steps"]
            theirs = timed("plain queue", queue, str(side)).split()
            if [row["reached"] for row in ours] != list(map(int, theirs)):
                sys.exit("error: the plain queue and hyperreach count differently")
    return times
