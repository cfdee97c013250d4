"""Defines cards and decks, and reads cards as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from operator import attrgetter
from typing import NoReturn

from thirtyone.engine.errors import quote
from thirtyone.language import Language
from thirtyone.language.card_names import SUIT_SYMBOLS, in_a_sentence

RANKS = "23456789TJQKA"
SUITS = "CDHS"
SUIT_NAMES = dict(zip(SUITS, ("clubs", "diamonds", "hearts", "spades"), strict=True))
RANK_NAMES = dict(
    enumerate(
        (
            "two",
            "three",
            "four",
            "five",
            "six",
            "seven",
            "eight",
            "nine",
            "ten",
            "jack",
            "queen",
            "king",
            "ace",
        ),
        start=2,
    )
)
MAX_TEXT = 2000


class Card(str):
    """A card. It equals its written form, such as "TH", and sorts by rank, then suit."""

    __slots__ = ("number", "points", "rank", "suit")

    number: int  # 0 for 2C, 1 for 2D, up to 51 for AS
    points: int
    rank: int  # 2 to 14, the ace
    suit: str

    def __new__(cls, text: str) -> "Card":
        cards = read_cards(text)
        if len(cards) != 1:
            raise ValueError(f"{quote(text)} is not one card")
        return cards[0]

    @property
    def face(self) -> str:
        """The card as people see it: 10♥."""
        return ("10" if self.rank == 10 else self[0]) + SUIT_SYMBOLS[self.suit]

    def said_in(self, language: Language) -> str:
        """Give the card as a sentence in that language has it."""
        return in_a_sentence(self, language)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (str(self),)

    def __lt__(self, other: str) -> bool:
        return self.number < Card(other).number

    def __le__(self, other: str) -> bool:
        return self.number <= Card(other).number

    def __gt__(self, other: str) -> bool:
        return self.number > Card(other).number

    def __ge__(self, other: str) -> bool:
        return self.number >= Card(other).number


def _make_card(number: int) -> Card:
    rank, suit = number // 4 + 2, SUITS[number % 4]
    card = str.__new__(Card, RANKS[rank - 2] + suit)
    points = 11 if rank == 14 else min(rank, 10)
    for name, value in (("number", number), ("points", points), ("rank", rank), ("suit", suit)):
        object.__setattr__(card, name, value)
    return card


Cards = tuple[Card, ...]

CARDS: Cards = tuple(map(_make_card, range(52)))
DECKS: dict[int, Cards] = {52: CARDS, 32: CARDS[20:]}

_WRITTEN = {str(card): card for card in CARDS}
_NUMBER = attrgetter("number")
_RANK_WORDS = {name: RANKS[rank - 2] for rank, name in RANK_NAMES.items()} | {"deuce": "2", "10": "T"}
_SUIT_SIGNS = dict(zip("♣♧♦♢♥♡❤♠♤", "CCDDHHHSS", strict=True))
_RANK = rf"10|(?:{'|'.join(word for word in _RANK_WORDS if word.isalpha())})(?![a-z])|[2-9tjqka]"
_SUIT = rf"clubs?|diamonds?|hearts?|spades?|[cdhs{''.join(_SUIT_SIGNS)}]"
_CARD = re.compile(rf"({_RANK})[\s_-]*(?:of[\s_-]*)?({_SUIT})|({_SUIT})\s*({_RANK})")
_BETWEEN = re.compile(r"(?:[\s,;]|\band\b)*")
# Emoji suits carry a variation selector, and saved text may start with a byte order mark.
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b"))


def in_order(cards: Iterable[Card]) -> Cards:
    """Sort cards, lowest first. Hands are kept so, which hides the order in which their cards came."""
    return tuple(sorted(cards, key=_NUMBER))


def plain(text: str) -> str:
    """Put typed text in lower case, and make full-width letters and emoji signs ordinary."""
    if len(text) > MAX_TEXT:
        raise ValueError(f"{quote(text)} is too long: the limit is {MAX_TEXT} characters")
    return unicodedata.normalize("NFKC", text).translate(_INVISIBLE).lower().strip()


def read_cards(cards: str | Iterable[str]) -> Cards:
    """Read "AH", "10h", "♥A", "ace of hearts" and the like, as one text or several."""
    try:
        typed = cards if isinstance(cards, str) else " ".join(cards)
    except TypeError:
        raise ValueError(f"cards are text such as 'AH 10S', not {quote(cards)}") from None
    if len(typed) <= MAX_TEXT and all(word in _WRITTEN for word in typed.split()):
        return tuple(_WRITTEN[word] for word in typed.split())
    text, found, at = plain(typed), [], 0
    while (at := _skip_gap(text, at)) < len(text):
        match = _CARD.match(text, at)
        if match is None:
            raise ValueError(f"{quote(_word_at(text, at))} is not a card: write AH, 10s or queen of clubs")
        rank, suit = match[1] or match[4], match[2] or match[3]
        found.append(_WRITTEN[_RANK_WORDS.get(rank, rank.upper()) + _SUIT_SIGNS.get(suit, suit[0].upper())])
        at = match.end()
    return tuple(found)


def _skip_gap(text: str, at: int) -> int:
    gap = _BETWEEN.match(text, at)
    return gap.end() if gap else at


def _word_at(text: str, at: int) -> str:
    return next(word[0] for word in re.finditer(r"[^\s,;]+", text) if word.end() > at)


def check_cards(cards: Iterable[Card], deck: int) -> None:
    """Refuse a card that is given twice or that this deck lacks."""
    lowest, seen = DECKS[deck][0].number, set()
    for card in cards:
        if card.number < lowest:
            raise ValueError(f"the {deck}-card deck has no {card.face}: it runs from seven to ace")
        if card in seen:
            raise ValueError(f"{card.face} is given twice")
        seen.add(card)
