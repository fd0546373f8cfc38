"""Python's values as the command's options."""

import numbers
import os
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._cells import pack
from ._native import Cells

Array: TypeAlias = NDArray[Any]
Text: TypeAlias = str | os.PathLike[str]
#: Coordinates, or a name such as "d4" or "center".
Cell: TypeAlias = str | Sequence[int]
#: A cell, typed cells, a file, an array whose set entries are the cells, or a list of these.
SomeCells: TypeAlias = Text | Cell | Array | Sequence[Text | Cell | Array]
#: A shape such as "8^6" or (8, 8), a name, a board file, or an array of the blocked cells.
Board: TypeAlias = Text | Sequence[int] | Array


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple | range)


def are_numbers(value: Any) -> bool:
    return (
        _is_list(value) and len(value) > 0 and all(isinstance(x, numbers.Integral) for x in value)
    )


def _text(name: str, value: Any) -> str:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, str | numbers.Real) and not isinstance(value, bool):
        return str(value)
    if _is_list(value):
        return ",".join(_text(name, part) for part in value)
    raise TypeError(f"{name} cannot be of type {type(value).__name__}")


class Options:
    """A command line, and the sets that stand in for its files."""

    def __init__(self) -> None:
        self.args: list[str] = []
        self._sets: list[tuple[str, Cells]] = []

    def sets(self) -> list[tuple[str, Cells]]:
        """Copies, since a run uses them up."""
        return [(name, cells.copied()) for name, cells in self._sets]

    def add(self, options: Mapping[str, Any]) -> None:
        """Options of one value each. None and False leave one out, and True is a switch."""
        for name, value in options.items():
            flag = "--" + name.replace("_", "-")
            if isinstance(value, Mapping):
                value = [f"{key}={_text(name, part)}" for key, part in value.items()]
            if value is True:
                self.args.append(flag)
            elif value is not None and value is not False and not (_is_list(value) and not value):
                self.args.append(f"{flag}={_text(name, value)}")

    def add_array(self, name: str, array: Array) -> None:
        if array.dtype.kind not in "biuf":
            raise TypeError(f"the array for {name} has dtype {array.dtype}; it must hold numbers")
        file = f"{name}-{len(self._sets) + 1}.array"
        self._sets.append((file, pack(array, array.shape)))
        self.add({name: file})

    def add_cells(self, name: str, cells: Any, of_files: str | None = None) -> None:
        """`of_files` is the option for files and arrays, if it is another."""
        if isinstance(cells, np.ndarray):
            self.add_array(of_files or name, cells)
        elif _is_list(cells) and not are_numbers(cells):
            for part in cells:
                self.add_cells(name, part, of_files)
        else:
            self.add({of_files if of_files and isinstance(cells, os.PathLike) else name: cells})

    def add_board(self, board: Any) -> None:
        if isinstance(board, np.ndarray):
            self.add_array("blocked", board)
            board = board.shape
        self.add({"board": "x".join(map(str, board)) if are_numbers(board) else board})

    def add_piece(self, name: str, piece: Any) -> None:
        if isinstance(piece, np.ndarray):
            self.add_array("mask", piece)
        else:
            self.add({name: piece})
