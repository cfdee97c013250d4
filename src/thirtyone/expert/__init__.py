"""The strongest built-in bot, behind one function from a View to its opinions.

`position` packs the View, `features` turns each of the `options` into inputs, and `net` values them. With a widow,
`compiled.search` then looks ahead. Importing this package loads neither NumPy nor Numba.
"""

from thirtyone.expert.opinion import Opinion, opinions

__all__ = ["Opinion", "opinions"]
