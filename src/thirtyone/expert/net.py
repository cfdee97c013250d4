"""Reads, writes and evaluates the expert's nets. A folder of weights has one net for each form of the game."""

import io
import os
import zipfile
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from thirtyone.expert.inputs import EARLIER_INPUTS, FINGERPRINT, FIRST_FINGERPRINT, INPUTS, OUTPUTS
from thirtyone.expert.plain_net import FOLDER, SCALE

EXCHANGES = ("pile", "widow")
MAX_BYTES = 50_000_000


class Net(NamedTuple):
    """Three layers of weights, each with its biases as a last row."""

    first: NDArray[Any]
    second: NDArray[Any]
    third: NDArray[Any]


class Weights(NamedTuple):
    """The contents of a folder of weights, so that a worker on another machine needs no copy of it."""

    folder: str
    files: dict[str, bytes]  # by exchange

    def net(self, exchange: str) -> Net:
        if exchange not in self.files:
            raise ValueError(f"{self.folder} has no {exchange}.npz, which the expert needs for a {exchange} game")
        return _decode(self.files[exchange], str(Path(self.folder, f"{exchange}.npz")))

    def only(self, exchange: str) -> "Weights":
        """Keep just the net for one form of the game, and refuse if there is none."""
        self.net(exchange)
        return self._replace(files={exchange: self.files[exchange]})


def read_weights(folder: str | Path) -> Weights:
    # Path.expanduser would raise for a name such as "~old", which may be an ordinary folder.
    path, files = Path(os.path.expanduser(folder)), {}  # noqa: PTH111
    try:
        if not path.is_dir():
            raise ValueError(f"there is no folder {folder} to read the expert's weights from")
        for exchange in EXCHANGES:
            if (file := path / f"{exchange}.npz").is_file():
                if file.stat().st_size > MAX_BYTES:
                    raise ValueError(f"{file} is too large: the limit for a net is 50 MB")
                files[exchange] = file.read_bytes()
    except OSError as error:
        raise ValueError(f"cannot read {error.filename}: {error.strerror}") from None
    if not files:
        raise ValueError(f"{folder} has no pile.npz or widow.npz: 'python -m thirtyone.lab.training' writes them")
    weights = Weights(str(folder), files)
    for exchange in files:
        weights.net(exchange)
    return weights


def net_for(exchange: str, weights: Weights | None = None) -> Net:
    """Return the net for a form of the game, from `weights` or else from those that come with the package."""
    return weights.net(exchange) if weights else _shipped_net(exchange)


@cache
def _shipped_net(exchange: str) -> Net:
    file = FOLDER / f"{exchange}.npz"
    return _decode(file.read_bytes(), str(file))


@lru_cache(maxsize=18)
def _decode(contents: bytes, name: str) -> Net:
    damaged = ValueError(f"{name} is damaged, or is not a net that the training wrote")
    try:
        layers, fingerprint = _unzip(contents)
    # A broken archive raises many kinds of error, from zipfile, zlib and NumPy.
    except Exception:
        raise damaged from None
    if any(layer.ndim != 2 or layer.dtype != np.int16 for layer in layers):
        raise damaged
    first, second, third = layers
    if fingerprint == FIRST_FINGERPRINT and third.shape[1] == 3:
        # Of such a net's three outputs, the first is the worth and the last is paying.
        third = np.pad(third[:, ::2], ((0, 0), (0, OUTPUTS - 2)))
    if (known := len(first) - 1) == EARLIER_INPUTS.get(fingerprint):
        # An earlier net ignores the later inputs.
        first, fingerprint = np.insert(first, [known] * (INPUTS - known), 0, axis=0), FINGERPRINT
    if fingerprint != FINGERPRINT or len(first) != INPUTS + 1:
        raise ValueError(f"{name} was trained on other features than this version's: train it again")
    # Compiled code checks no bounds, so the layers must fit each other.
    if len(second) != first.shape[1] + 1 or third.shape != (second.shape[1] + 1, OUTPUTS):
        raise damaged
    return Net(*(np.ascontiguousarray(layer / SCALE) for layer in (first, second, third)))


def _unzip(contents: bytes) -> tuple[list[NDArray[Any]], str]:
    with zipfile.ZipFile(io.BytesIO(contents)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise ValueError("the archive unpacks to too much")
    # The first nets were saved with no fingerprint.
    with np.load(io.BytesIO(contents), allow_pickle=False) as stored:
        return [np.asarray(stored[name]) for name in Net._fields], str(stored.get("fingerprint", FIRST_FINGERPRINT))


def save_net(path: Path, net: Net) -> None:
    first, second, third = (np.clip(np.rint(layer * SCALE), -32768, 32767).astype(np.int16) for layer in net)
    np.savez_compressed(path, first=first, second=second, third=third, fingerprint=FINGERPRINT)


def evaluate(net: Net, table_inputs: list[int], option_inputs: list[list[int]]) -> list[list[float]]:
    """Return the net's outputs for each option, from the lists of the inputs that are on."""
    levels = net.first[option_inputs].sum(axis=1) + net.first[table_inputs].sum(axis=0) + net.first[-1]
    for weights in (net.second, net.third):
        # `@` would start a pool of threads for so small a product.
        levels = np.einsum("ij,jk->ik", np.maximum(levels, 0), weights[:-1]) + weights[-1]
    outputs: list[list[float]] = levels.tolist()
    return outputs
