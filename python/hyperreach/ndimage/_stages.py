"""What every function comes down to: some repeated dilations, of the cells or of the background."""

from typing import Literal, NamedTuple

from ._leaps import Leaps


class Stage(NamedTuple):
    leaps: Leaps
    #: None for "until nothing changes".
    times: int | None
    #: Whether what is dilated is also everywhere outside the array.
    border: bool
    #: Whether it is the background that is dilated.
    inverted: bool


class Operation(NamedTuple):
    stages: list[Stage]
    backend: str
    threads: int | None
    #: "chain": each stage works on the one before. "match": the first, less the second, each of
    #: the input. "fill": the stage works on a full array, and only where the input is not set.
    kind: Literal["chain", "match", "fill"] = "chain"

    def key(self) -> tuple[object, ...]:
        """Equal for operations that are the same."""
        stages = [
            (s.leaps.mask.tobytes(), s.leaps.mask.shape, s.leaps.first, s[1:]) for s in self.stages
        ]
        return (*stages, *self[1:])
