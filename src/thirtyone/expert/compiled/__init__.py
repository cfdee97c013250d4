"""The parts of the expert that run on the kernel. Importing any of them imports Numba."""

import numpy as np

from thirtyone.expert import counting, equity, features, move_log, notes, options, reading, suit_features
from thirtyone.kernel.compiling import compile_modules, compile_table

compile_table(equity.going_out, np.array(equity.GOING_OUT))
compile_table(equity.out_by, np.array(equity.OUT_BY))
compile_modules(counting, equity, features, move_log, notes, options, reading, suit_features)
