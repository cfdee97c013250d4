"""The parts of the expert that run on the kernel. Importing any of them imports Numba."""

from thirtyone.expert import equity, features, move_log, notes, options
from thirtyone.kernel.compiling import compile_modules

compile_modules(equity, features, move_log, notes, options)
