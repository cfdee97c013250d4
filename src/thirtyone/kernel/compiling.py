"""Compiles and caches the kernel, and makes the policies callable from it."""

import gc
import hashlib
import inspect
import os
import sys
from collections.abc import Callable
from functools import cache
from itertools import combinations
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros
from numba.extending import intrinsic, overload, register_jitable
from platformdirs import user_cache_path

from thirtyone.engine.cards import CARDS
from thirtyone.engine.scoring import score_hand
from thirtyone.kernel.helper_pipeline import PIPELINE
from thirtyone.policies import casual, choose, greedy, packed, primitives, steady, timing
from thirtyone.policies.packed_rules import FIELDS, PackedRules

F = TypeVar("F", bound=Callable[..., Any])

# Nothing in the kernel allocates, so it can do without reference counts, which would cost more than the game.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# Unless told, a function would be inlined whenever its caller is.
_CALLED = {**_OPTIONS, "pipeline_class": PIPELINE, "forceinline": False}
_INLINED = {**_CALLED, "forceinline": True}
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
    overload(function, **_replace)(lambda row, column: lambda row, column: table[np.uint64(row), np.uint64(column)])


def entry(function: F) -> F:
    """Mark a function that Python calls. It releases the GIL, and its machine code is kept on disk."""
    dispatcher = numba.njit(**_OPTIONS, nogil=True)(function)
    top, _, below = function.__module__.partition(".")
    folder = _cache_folder(below.partition(".")[0] if top == "thirtyone" else "kernel")
    if folder is not None:
        # Numba reads the setting only here, so the caller's own compiled code is not affected.
        before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            dispatcher.enable_caching()
        finally:
            numba.config.CACHE_DIR = before
    return cast(F, dispatcher)


@cache
def _cache_folder(package: str) -> Path | None:
    """Name a folder after the sources of the kernel and of `package`, because Numba misses a change in a callee."""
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


class _WhileCompiling(event.Listener):  # type: ignore[misc]
    """Says once that compiling has begun, as the wait would look like a hang, and rests the garbage collector."""

    said, depth, collecting = False, 0, False

    def on_start(self, started: Any) -> None:
        if not self._is_ours(started):
            return
        if not self.said:
            self.said = True
            print("Compiling the game kernel. This is done once and takes up to half a minute.", file=sys.stderr)
        if not self.depth:
            self.collecting = gc.isenabled()
            gc.disable()
        self.depth += 1

    def on_end(self, ended: Any) -> None:
        if self._is_ours(ended):
            self.depth -= 1
            if self.collecting and not self.depth:
                gc.enable()

    @staticmethod
    def _is_ours(happened: Any) -> bool:
        return bool(happened.data["dispatcher"].py_func.__module__.startswith("thirtyone."))


event.register("numba:compile", _WhileCompiling())


@intrinsic  # type: ignore[untyped-decorator]
def _population(context: Any, cards: Any) -> Any:
    return cards(cards), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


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


_replace = {"jit_options": _INLINED, "strict": False}
overload(primitives.lowest, **_replace)(lambda cards: lambda cards: trailing_zeros(cards))
overload(primitives.highest, **_replace)(lambda cards: lambda cards: 63 - leading_zeros(cards))
overload(primitives.count, **_replace)(lambda cards: lambda cards: _population(cards))
overload(primitives.hand_value, **_replace)(_value_lookup)

compile_modules(packed, greedy, how=inlined)
compile_modules(timing, casual, steady, choose)
