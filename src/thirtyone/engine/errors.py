"""Builds the pieces of error messages about input that could not be read."""

from collections.abc import Iterable


def quote(value: object) -> str:
    """Quote someone's input briefly, with nothing in it that a terminal would act on."""
    if isinstance(value, list | tuple | dict):
        return "a table of values" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    text = repr(str(value) if isinstance(value, str) else value)
    return text if len(text) <= 40 else text[:37] + "..."


def listing(items: Iterable[object], last: str = "or") -> str:
    """Join items as in 'a, b or c'."""
    *most, final = map(str, items)
    return f"{', '.join(most)} {last} {final}" if most else final


def unknown(what: str, given: object, known: Iterable[str]) -> str:
    """Say that `given` is no known `what`, and name the nearest or else all of them."""
    from difflib import get_close_matches

    names = list(known)
    nearest = get_close_matches(given[:40].lower(), names, n=1) if isinstance(given, str) else []
    advice = f"did you mean {nearest[0]}?" if nearest else f"choose {listing(names)}"
    return f"unknown {what} {quote(given)}: {advice}"
