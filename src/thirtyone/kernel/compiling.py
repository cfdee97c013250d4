"""Compiles and caches the kernel, and makes the policies callable from it."""

import gc
import hashlib
import inspect
import os
import sys
import time
from collections.abc import Callable
from functools import cache
from itertools import combinations
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import event
from numba.extending import intrinsic, overload, register_jitable
from platformdirs import user_cache_path

from thirtyone.engine.cards import CARDS
from thirtyone.engine.scoring import score_hand
from thirtyone.policies import casual, choose, greedy, packed, primitives, steady, timing
from thirtyone.policies.packed_rules import FIELDS, PackedRules

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
# Unless told, a function would be inlined whenever its caller is.
_CALLED = {**_OPTIONS, "forceinline": False}
_INLINED = {**_CALLED, "forceinline": True}
_OVERLOAD = {"jit_options": _INLINED, "strict": False}
_ZERO_IS_DEFINED = ir.IntType(1)(0)
PROGRESS_SECONDS = 5
_tables: set[Callable[..., Any]] = set()


def compiled(function: F) -> F:
    """Mark a function that only compiled code calls."""
    return cast(F, register_jitable(**_CALLED)(function))


def inlined(function: F) -> F:
    """Mark a function on the hot path. Inlining lets the compiler drop the parts of a view that nobody reads."""
    return cast(F, register_jitable(**_INLINED)(function))


def compile_modules(*modules: ModuleType, how: Callable[[Any], Any] = compiled) -> None:
    """Let compiled code call the functions of modules that do not import Numba themselves."""
    for module in modules:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function not in _tables:
                how(function)


def compile_table(function: Callable[[int, int], float], table: Any) -> None:
    """Let compiled code call a function that only looks up a row and a column, as it cannot read a global list."""
    _tables.add(function)
    overload(function, **_OVERLOAD)(lambda row, column: lambda row, column: table[np.uint64(row), np.uint64(column)])


def entry_point(function: F) -> F:
    """Mark a function that Python calls. It releases the GIL, and its machine code is kept on disk."""
    top, _, below = function.__module__.partition(".")
    folder = cache_folder(below.partition(".")[0] if top == "thirtyone" else "kernel")
    # Numba reads the setting as it decorates, so the caller's own compiled code is not affected.
    before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        return cast(F, numba.njit(**_OPTIONS, nogil=True, cache=folder is not None)(function))
    finally:
        numba.config.CACHE_DIR = before


@cache
def cache_folder(package: str) -> Path | None:
    """Return a folder named by a hash of the sources, as Numba's own cache misses a change in a callee."""
    root, digest = Path(__file__).parent.parent, hashlib.sha256()
    for part in sorted({"engine", "game", "policies", "kernel", package}):
        for source in sorted((root / part).rglob("*.py")):
            digest.update(source.read_bytes())
    base = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("thirtyone", appauthor=False)
    folder = Path(base, f"{package}-{digest.hexdigest()[:16]}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


class _CompileListener(event.Listener):  # type: ignore[misc]
    """Reports progress while the kernel compiles, and pauses the garbage collector, which would slow it down."""

    depth, functions, reported_at, collecting = 0, 0, 0.0, False

    def on_start(self, started: Any) -> None:
        if not self._is_ours(started):
            return
        if not self.depth:
            if not self.functions:
                self._report("Compiling the game kernel. This is done once, and can take a minute.")
            self.collecting = gc.isenabled()
            gc.disable()
        self.depth += 1

    def on_end(self, ended: Any) -> None:
        if not self._is_ours(ended):
            return
        self.depth, self.functions = self.depth - 1, self.functions + 1
        if self.depth and time.monotonic() > self.reported_at + PROGRESS_SECONDS:
            self._report(f"Still compiling: {self.functions} functions are done.")
        if self.collecting and not self.depth:
            gc.enable()

    def _report(self, line: str) -> None:
        self.reported_at = time.monotonic()
        print(line, file=sys.stderr)

    @staticmethod
    def _is_ours(compilation: Any) -> bool:
        return bool(compilation.data["dispatcher"].py_func.__module__.startswith("thirtyone."))


event.register("numba:compile", _CompileListener())


@intrinsic  # type: ignore[untyped-decorator]
def popcount(context: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


@intrinsic  # type: ignore[untyped-decorator]
def trailing_zeros(context: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, arguments: builder.cttz(arguments[0], _ZERO_IS_DEFINED)


@intrinsic  # type: ignore[untyped-decorator]
def leading_zeros(context: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, arguments: builder.ctlz(arguments[0], _ZERO_IS_DEFINED)


@intrinsic  # type: ignore[untyped-decorator]
def rules_tuple(context: Any, record: Any) -> Any:
    """Read a game's record of rules as a PackedRules, which has the same layout. Numba cannot return a record."""
    result = numba.types.NamedUniTuple(numba.int64, len(FIELDS), PackedRules)

    def load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(builder.bitcast(arguments[0], context.get_value_type(result).as_pointer()))

    return result(record), load


def _value_lookup(scoring: Any, hand: Any) -> Any:
    """Turn the engine's own hand values, in half points, into a constant table of the compiled code."""
    halves = _half_points()
    pairs = np.array([n * (n - 1) // 2 for n in range(65)], np.uint16)
    triples = np.array([n * (n - 1) * (n - 2) // 6 for n in range(65)], np.uint16)

    def hand_value(scoring: Any, hand: Any) -> Any:
        cards = np.uint64(hand)
        upper = cards & (cards - np.uint64(1))
        top = upper & (upper - np.uint64(1))
        place = trailing_zeros(cards) + pairs[trailing_zeros(upper)] + triples[trailing_zeros(top)]
        return halves[np.uint64(scoring), place] * 0.5

    return hand_value


@cache
def _half_points() -> Any:
    hands = sorted(combinations(CARDS, 3), key=lambda hand: [card.number for card in reversed(hand)])
    rule_sets = map(primitives.rules_for, range(len(primitives.SCORINGS)))
    return np.array([[2 * score_hand(hand, rules).value for hand in hands] for rules in rule_sets], np.uint8)


overload(primitives.lowest, **_OVERLOAD)(lambda cards: lambda cards: trailing_zeros(cards))
overload(primitives.highest, **_OVERLOAD)(lambda cards: lambda cards: 63 - leading_zeros(cards))
overload(primitives.count, **_OVERLOAD)(lambda cards: lambda cards: popcount(cards))
overload(primitives.hand_value, **_OVERLOAD)(_value_lookup)

compile_modules(packed, greedy, how=inlined)
compile_modules(timing, casual, steady, choose)
