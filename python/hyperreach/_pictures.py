"""Image sets, and the picture that a notebook shows."""

import json
import tempfile
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ._native import Answer
from ._options import Options, Text

#: Runs a job again, with more options.
Again = Callable[[Sequence[str]], Answer]


def warn(answer: Answer, told: Sequence[str] = (), depth: int = 3) -> None:
    for note in answer.notes:
        if note not in told:
            warnings.warn(note, stacklevel=depth)


def written(again: Again, folder: Text, options: Mapping[str, Any]) -> tuple[Answer, Path]:
    """The answer that wrote a set, and the set's page."""
    pictures = Options()
    pictures.add({"out": folder, **options})
    answer = again(pictures.args)
    return answer, Path(json.loads(answer.summary)["index"])


def leading_picture(again: Again, patterns: Sequence[str], **options: Any) -> bytes:
    """Of a set that is thrown away, the first picture that fits one of these names."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = written(again, Path(temporary) / "set", options)[1].parent
        return next(path for name in patterns for path in sorted(folder.glob(name))).read_bytes()
