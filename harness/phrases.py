"""Helpers for checking phrases without copying their wording."""

import re

from thirtyone.language import Spaced


def entries(phrases):
    """Yield the sentences of some paragraphs."""
    for phrase in phrases:
        yield from entries(phrase.parts[0]) if isinstance(phrase, Spaced) else [phrase]


def entry_id(entry):
    """Return a key that is equal for all fillings of one entry."""
    context, text, *_ = entry.parts
    return context, text


def values_of(entry):
    """Return the values of an entry's placeholders."""
    return entry.parts[-1]


def uses(phrases, wanted):
    """Return the values of each use of the entry `wanted` in some paragraphs."""
    return [values_of(each) for each in entries(phrases) if entry_id(each) == entry_id(wanted)]


def figures(text):
    """Return only the cards and the numbers in some text, in order."""
    return " ".join(re.findall(r"\w+[♣♦♥♠]|\d+½?", text))
