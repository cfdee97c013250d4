"""The heuristic bots, each of which is a function from a packed View to a packed move.

They keep to the Python that Numba compiles. A table calls them as they are, and the kernel
compiles the very same functions.
"""
