"""Has Numba leave a helper function as plain IR, to be optimised once, in the entry point that calls it.

Numba would optimise each function together with all that it calls, and make machine code of it that nothing runs. That
would double the time that compiling takes.
"""

from typing import Any

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

# This leans on Numba's internals, so a release that it has not been tried with compiles in the usual way.
NEWEST_TRIED = (0, 68)


class _Library(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    @property
    def codegen(self) -> Any:
        return _Codegen(self._codegen)


class _Codegen:
    """Stands for Numba's code generator, but stores no environment, as there is no machine code to store it in."""

    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, name: str, environment: object) -> None:
        pass


class _HelperCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Library(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


PIPELINE = _HelperCompiler if numba.version_info.short <= NEWEST_TRIED else Compiler
