"""Helpers for error messages about invalid input."""

from collections.abc import Iterable
from difflib import get_close_matches

from thirtyone.language import OneOf, Phrase, Verbatim, tr, trc

_UNKNOWN = {
    # Translators: This is the first half of an error, before "did you mean" or "choose".
    "bot": tr("unknown bot {given}"),
    "level": tr("unknown level {given}"),
    "move": tr("unknown move {given}"),
    "option": tr("unknown option {given}"),
    "player": tr("unknown player {given}"),
    "preset": tr("unknown preset {given}"),
}


def quoted(value: object) -> Phrase:
    """Return a short quotation of untrusted input, with control characters escaped."""
    if isinstance(value, list | tuple | dict):
        # Translators: This and the next two stand for input that is too large to quote.
        return tr("a table of values") if isinstance(value, dict) else tr("a list")
    if isinstance(value, int) and value.bit_length() > 128:
        return tr("a huge number")
    text = repr(str(value) if isinstance(value, str) else value)
    if len(text) > 40:
        return Verbatim(text[:37] + "...")
    return trc("quotation marks", "'{text}'", text=text[1:-1]) if text.startswith("'") else Verbatim(text)


def quote(value: object) -> str:
    """Like `quoted`, but return an English string."""
    return str(quoted(value))


def unknown(what: str, given: object, known: Iterable[str]) -> Phrase:
    """Return an "unknown `what`" message that suggests the closest known name, or else lists them all."""
    names = list(map(str, known))
    nearest = get_close_matches(given[:40].lower(), names, n=1) if isinstance(given, str) else []
    # Kinds without a translation occur only in errors for programmers.
    problem = _UNKNOWN[what].given(given=quoted(given)) if what in _UNKNOWN else f"unknown {what} {quote(given)}"
    if nearest:
        return tr("{problem}: did you mean {nearest}?", problem=problem, nearest=nearest[0])
    return tr("{problem}: choose {names}", problem=problem, names=OneOf(names))
