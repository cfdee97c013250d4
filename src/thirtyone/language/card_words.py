"""Each language's vocabulary for typing cards."""

from functools import cache
from typing import NamedTuple

from thirtyone.language.card_names import INDEXES, index
from thirtyone.language.language import Language
from thirtyone.language.phrases import trc
from thirtyone.language.typed import folded, typed_words

_RANKS = {
    # Translators: An entry marked "typed" lists every word that players type for one thing, between commas.
    # Case and accents do not matter, and the English words work without being repeated.
    "2": trc("typed rank", "two, deuce"),
    "3": trc("typed rank", "three"),
    "4": trc("typed rank", "four"),
    "5": trc("typed rank", "five"),
    "6": trc("typed rank", "six"),
    "7": trc("typed rank", "seven"),
    "8": trc("typed rank", "eight"),
    "9": trc("typed rank", "nine"),
    "T": trc("typed rank", "ten"),
    "J": trc("typed rank", "jack, knave, unter"),
    "Q": trc("typed rank", "queen, ober"),
    "K": trc("typed rank", "king"),
    "A": trc("typed rank", "ace"),
}
_SUITS = {
    # Translators: List the names of the French suit and of the German suit that stands for it, and any single letter.
    "C": trc("typed suit", "clubs, club, acorns, acorn"),
    "D": trc("typed suit", "diamonds, diamond, bells, bell"),
    "H": trc("typed suit", "hearts, heart"),
    "S": trc("typed suit", "spades, spade, leaves, leaf"),
}
# Translators: List the words that may stand between a rank and its suit, as in "queen of hearts".
_LINKS = trc("typed in a card", "of")
# Translators: List the words that may stand before a card or between two, as in "the ace of clubs and the 7♥".
_FILLERS = trc("typed between cards", "and, the")

_RANK_SIGNS = {rank.lower(): rank for rank in _RANKS} | {"10": "T"}
_SUIT_SIGNS = dict(zip("cdhs♣♧♦♢♥♡❤♠♤", "CDHSCCDDHHHSS", strict=True))


class CardWords(NamedTuple):
    """A language's normalised words for cards. `ranks` and `suits` map words, longest first, to their codes."""

    ranks: dict[str, str]
    suits: dict[str, str]
    links: list[str]
    fillers: list[str]


@cache
def card_words(language: Language, with_letters: bool) -> CardWords:
    """Return the English words and the language's own. `with_letters` adds its letters for the court cards."""
    letters = {folded(index(rank, language)): rank for rank in INDEXES} if with_letters else {}
    ranks = {word: rank for rank, entry in _RANKS.items() for word in typed_words(entry, language)}
    suits = {word: suit for suit, entry in _SUITS.items() for word in typed_words(entry, language)}
    names = {word: suit for word, suit in suits.items() if len(word) > 1}
    return CardWords(
        _longest_first(letters | ranks | _RANK_SIGNS),
        _longest_first(names | _SUIT_SIGNS),
        typed_words(_LINKS, language),
        typed_words(_FILLERS, language),
    )


@cache
def short_forms(language: Language) -> dict[str, str]:
    """Map abbreviations that use the language's own suit letters, such as the French RC, to card codes.

    These are read only as whole words, because such a letter can also be a rank, an English suit or part of a name.
    """
    suits = {word: suit for suit, entry in _SUITS.items() for word in typed_words(entry, language) if len(word) == 1}
    ranks = {folded(index(rank, language)) if rank in INDEXES else rank.replace("T", "10"): rank for rank in _RANKS}
    return {
        word: rank + suit
        for letter, suit in (_SUIT_SIGNS | suits if suits else {}).items()
        for sign, rank in ranks.items()
        for word in (letter + sign, sign + letter)
    }


def _longest_first(words: dict[str, str]) -> dict[str, str]:
    return dict(sorted(words.items(), key=lambda item: -len(item[0])))
