"""A fast copy of the rules, compiled with Numba over packed integers. Its modules import Numba."""
