"""Evaluates the shipped nets in whole numbers, for a browser, which has no NumPy. The results are the same."""

import ast
import zipfile
from functools import cache
from operator import mul
from pathlib import Path

FOLDER = Path(__file__).parent / "weights"
# Weights are multiples of 1/SCALE. In doubles every sum and product of the net is then exact, so NumPy,
# the kernel and this module agree to the last bit on every machine.
SCALE = 2048

Row = memoryview


def evaluate(exchange: str, table_inputs: list[int], option_inputs: list[list[int]]) -> list[list[float]]:
    """Return the net's outputs for each option, from the lists of the inputs that are on."""
    first, later = _net(exchange)
    shared = _total([first[-1], *(first[each] for each in table_inputs)])
    outputs = []
    for inputs in option_inputs:
        levels, scale = _total([shared, *(first[each] for each in inputs)]), SCALE
        for columns in later:
            # The last weight of each column is its bias.
            passed = [*(max(level, 0) for level in levels), scale]
            levels, scale = [sum(map(mul, passed, column)) for column in columns], scale * SCALE
        outputs.append([level / scale for level in levels])
    return outputs


def _total(rows: list[Row | list[int]]) -> list[int]:
    return list(map(sum, zip(*rows, strict=True)))


@cache
def _net(exchange: str) -> tuple[list[Row], list[list[tuple[int, ...]]]]:
    """Return the rows of the first layer, and the columns of each later one."""
    with zipfile.ZipFile(FOLDER / f"{exchange}.npz") as archive:
        first, *later = (_rows(archive.read(f"{name}.npy")) for name in ("first", "second", "third"))
    return first, [list(zip(*rows, strict=True)) for rows in later]


def _rows(npy: bytes) -> list[Row]:
    """Read a matrix of 16-bit numbers in version 1 of NumPy's format."""
    start = 10 + int.from_bytes(npy[8:10], "little")
    _, width = ast.literal_eval(npy[10:start].decode())["shape"]
    numbers = memoryview(npy[start:]).cast("h")
    return [numbers[at : at + width] for at in range(0, len(numbers), width)]
