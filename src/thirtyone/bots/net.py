"""`expert`'s nets as stored, one for each form of the game."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from thirtyone.policies.expert.inputs import INPUTS

Layers = tuple[NDArray[Any], NDArray[Any], NDArray[Any]]

FOLDER = Path(__file__).parent / "weights"
# Weights are multiples of 1/SCALE. In doubles every sum and product of the net is then exact, so NumPy
# and the kernel agree to the last bit on every machine.
SCALE = 2048
_NAMES = ("first", "second", "third")


def save_layers(path: Path, layers: Layers) -> None:
    whole = [np.clip(np.rint(layer * SCALE), -32768, 32767).astype(np.int16) for layer in layers]
    np.savez_compressed(path, first=whole[0], second=whole[1], third=whole[2])


def read_layers(path: Path) -> Layers:
    with np.load(path, allow_pickle=False) as stored:
        first, second, third = (stored[name] / SCALE for name in _NAMES)
    if len(first) != INPUTS + 1:
        raise ValueError(f"{path} was trained on other inputs: train it again")
    return first, second, third


@cache
def layers_for(exchange: str) -> Layers:
    return read_layers(FOLDER / f"{exchange}.npz")


def evaluate(layers: Layers, table_inputs: list[int], option_inputs: list[list[int]]) -> list[list[float]]:
    """The outputs for each option. A layer's last row is its biases."""
    first, *rest = layers
    levels = first[option_inputs].sum(axis=1) + first[table_inputs].sum(axis=0) + first[-1]
    for weights in rest:
        # Not `@`, which would wake a pool of threads for so small a product.
        levels = np.einsum("ij,jk->ik", np.maximum(levels, 0), weights[:-1]) + weights[-1]
    outputs: list[list[float]] = levels.tolist()
    return outputs
