"""Cards and decks."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NoReturn

from thirtyone.engine.card_reading import MAX_TEXT, read_codes
from thirtyone.engine.errors import quote, quoted
from thirtyone.language import Language, Problem, tr
from thirtyone.language.card_names import SUIT_SYMBOLS, face
from thirtyone.language.language import CARD_END, CARD_START

RANKS = "23456789TJQKA"
SUITS = "CDHS"


class Card(str):
    """A playing card. It is a string equal to its code, and sorts by rank, then suit.

    >>> card = Card("ten of hearts")
    >>> card, card.face, card.rank, card.suit, card.points
    ('TH', '10♥', 10, 'H', 10)
    """

    __slots__ = ("number", "points", "rank", "suit")

    number: int  # 0 for 2C, 1 for 2D, up to 51 for AS
    points: int
    rank: int  # 2 to 14, the ace
    suit: str

    def __new__(cls, text: str) -> "Card":
        cards = read_cards(text)
        if len(cards) != 1:
            raise Problem(tr("{typed} is not one card", typed=quoted(text)))
        return cards[0]

    @property
    def face(self) -> str:
        """The card as people see it: 10♥."""
        return ("10" if self.rank == 10 else self[0]) + SUIT_SYMBOLS[self.suit]

    def said_in(self, language: Language) -> str:
        """Return the card as it is written in a sentence in `language`."""
        return CARD_START + self + CARD_END if language.suits else face(self, language)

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
DECKS: dict[int, Cards] = {52: CARDS, 36: CARDS[16:], 32: CARDS[20:]}

_WRITTEN = {str(card): card for card in CARDS}
_NUMBER = attrgetter("number")


def in_order(cards: Iterable[Card]) -> Cards:
    """Sort cards, lowest first. Hands are kept sorted, which hides the order in which their cards arrived."""
    return tuple(sorted(cards, key=_NUMBER))


def read_cards(cards: str | Iterable[str], language: Language | None = None) -> Cards:
    """Parse cards such as "AH", "♥A", "ace of hearts" or "Herz Ass", from one string or several.

    Letters that differ between languages, such as D for a queen, are read only in the `language` given.
    """
    try:
        typed = cards if isinstance(cards, str) else " ".join(cards)
    except TypeError:
        raise ValueError(f"cards are text such as 'AH 10S', not {quote(cards)}") from None
    if len(typed) <= MAX_TEXT and all(word in _WRITTEN for word in typed.split()):
        return tuple(_WRITTEN[word] for word in typed.split())
    return tuple(_WRITTEN[code] for code in read_codes(typed, language))


def check_cards(cards: Iterable[Card], deck: int) -> None:
    """Raise `Problem` if a card is repeated or is not in the deck of this size."""
    lowest, seen = DECKS[deck][0].number, set()
    for card in cards:
        if card.number < lowest:
            from_six = tr("the {size}-card deck has no {card}: it runs from six to ace")
            from_seven = tr("the {size}-card deck has no {card}: it runs from seven to ace")
            raise Problem((from_six if deck == 36 else from_seven).given(size=deck, card=card))
        if card in seen:
            raise Problem(tr("{card} is given twice", card=card))
        seen.add(card)
