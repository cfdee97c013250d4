"""A backtracking parser for cards, in text that `folded` has normalised."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from thirtyone.language.card_words import CardWords

# Lists, brackets, quotes and other punctuation are all separators.
PUNCTUATION = r"""\s,;.:/\\|+&·•、。()\[\]{}<>"'`“”„‘‚«»‹›"""
_GAP = re.compile(rf"[{PUNCTUATION}_\-‐–—]*")
_INSIDE_A_CARD = re.compile(r"[\s_\-‐]*")
_AFTER_A_SUIT = re.compile(r"[\s:_\-‐]*")
_MOST_RANKS = 4  # before one suit, since no hand has more cards
_NO_CARDS = re.compile(r"[\s:]*[\-–—]+")

# Unicode has a row of sixteen for each suit, in which the knight lies between jack and queen.
PICTURES = {
    chr(0x1F0A1 + 16 * row + column): rank + suit
    for row, suit in enumerate("SHDC")
    for column, rank in enumerate("A23456789TJ-QK")
    if rank != "-"
}


class Reading(NamedTuple):
    """A partial parse: the codes of the cards found in the text before `end`."""

    cards: tuple[str, ...] = ()
    end: int = 0
    suit: str | None = None  # The last card began with this suit, so more ranks of it may follow.
    suits_lead: bool = False  # Some card began with its suit, so a dash after a suit means that it has no cards.


def furthest_reading(text: str, words: CardWords, holdings: bool) -> Reading:
    """Return the likeliest parse of the whole text, or else the one that gets furthest.

    With `holdings`, several ranks may share one suit. That needs backtracking: the K belongs to the suit before it in
    "♥A K ♠7", and to the one after it in "♥A K ♠".
    """
    waiting, tried, furthest = [Reading()], set(), Reading()
    while waiting:
        reading = waiting.pop()
        place = reading._replace(cards=())
        if place in tried:
            continue
        tried.add(place)
        start = _after_gap(text, reading.end, words)
        if start == len(text):
            return reading._replace(end=start)
        if start > furthest.end:
            furthest = reading._replace(end=start)
        steps = list(_whole_cards(text, start, words, reading.suits_lead))
        if holdings:
            # A rank that touches the last card is more likely to share its suit than one after a gap.
            more = list(_holdings(text, start, words, reading.suit))
            steps = more + steps if start == reading.end else steps + more
            if not reading.suits_lead and not text[start - 1 : start].isalnum():
                steps = [*_ranks_before_a_suit(text, start, words, ambiguous=bool(steps)), *steps]
        for step in reversed(steps):
            waiting.append(
                Reading(reading.cards + step.cards, step.end, step.suit, reading.suits_lead or step.suits_lead)
            )
    return furthest


def _whole_cards(text: str, start: int, words: CardWords, suits_lead: bool) -> Iterator[Reading]:
    if text[start] in PICTURES:
        yield Reading((PICTURES[text[start]],), start + 1)
    for rank, after in _ranks(text, start, words):
        for suit, end in _suits(text, _after_link(text, after, words), words):
            if not (suits_lead and _NO_CARDS.match(text, end)):
                yield Reading((rank + suit,), end)
    for suit, after in _suits(text, start, words):
        for rank, end in _ranks(text, _skip(_AFTER_A_SUIT, text, after), words):
            yield Reading((rank + suit,), end, suit, suits_lead=True)


def _holdings(text: str, start: int, words: CardWords, open_suit: str | None) -> Iterator[Reading]:
    if open_suit:
        for rank, end in _ranks(text, start, words):
            yield Reading((rank + open_suit,), end, open_suit)
    for _, after in _suits(text, start, words):
        if dash := _NO_CARDS.match(text, after):
            yield Reading((), dash.end(), suits_lead=True)


def _ranks_before_a_suit(text: str, start: int, words: CardWords, ambiguous: bool) -> Iterator[Reading]:
    """Parse "K-Q-7 of hearts" or "KQ7♥", but not "K 7♥", where the king's suit was probably forgotten.

    The text is `ambiguous` if it also begins with a whole card, as the German "K-D-7 Herz" and the Spanish "as y rey
    de picas" do. Then the ranks must be separated, and either be at least three or be spelled out.
    """
    for run, after in _runs_of_ranks(text, start, words, _MOST_RANKS):
        written, suit_start = text[start:after], _after_link(text, after, words)
        parts = [part for part in re.findall(r"\w+", written) if part not in words.fillers]
        is_clear = len(parts) == len(run) and (len(run) > 2 or all(len(part) > 1 and part.isalpha() for part in parts))
        suit_is_shared = suit_start > after or not re.search(f"[{PUNCTUATION}]", written)
        if len(run) > 1 and suit_is_shared and (is_clear or not ambiguous):
            for suit, end in _suits(text, suit_start, words):
                yield Reading(tuple(rank + suit for rank in run), end)


def _runs_of_ranks(text: str, start: int, words: CardWords, most: int) -> Iterator[tuple[str, int]]:
    """Yield each sequence of up to `most` ranks that begins at `start`, with its end."""
    for rank, after in _ranks(text, start, words):
        yield rank, after
        if most > 1:
            for rest, end in _runs_of_ranks(text, _after_gap(text, after, words), words, most - 1):
                yield rank + rest, end


def _ranks(text: str, start: int, words: CardWords) -> Iterator[tuple[str, int]]:
    for word, rank in words.ranks.items():
        is_name = len(word) > 1 and word.isalpha()
        if _has_word(text, start, word) if is_name else text.startswith(word, start):
            yield rank, start + len(word)


def _suits(text: str, start: int, words: CardWords) -> Iterator[tuple[str, int]]:
    return ((suit, start + len(word)) for word, suit in words.suits.items() if text.startswith(word, start))


def _after_link(text: str, at: int, words: CardWords) -> int:
    at = _skip(_INSIDE_A_CARD, text, at)
    for link in words.links:
        after = _skip(_INSIDE_A_CARD, text, at + len(link))
        if text.startswith(link, at) and any(_suits(text, after, words)):
            return after
    return at


def _after_gap(text: str, at: int, words: CardWords) -> int:
    while True:
        at = _skip(_GAP, text, at)
        filler = next((word for word in words.fillers if _has_word(text, at, word)), None)
        if filler is None or text[at - 1 : at].isalnum():
            return at
        at += len(filler)


def _has_word(text: str, start: int, word: str) -> bool:
    end = start + len(word)
    return text.startswith(word, start) and not text[end : end + 1].isalpha()


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at
