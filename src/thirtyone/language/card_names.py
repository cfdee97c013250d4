"""How each language writes a card."""

from functools import cache

from thirtyone.language.language import Language
from thirtyone.language.phrases import say, trc

SUIT_SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))

INDEXES = {
    # Translators: This is the letter in the corner of an ace.
    "A": trc("card index", "A"),
    # Translators: This is the letter in the corner of a king.
    "K": trc("card index", "K"),
    # Translators: This is the letter in the corner of a queen.
    "Q": trc("card index", "Q"),
    # Translators: This is the letter in the corner of a jack.
    "J": trc("card index", "J"),
}

_WITHOUT_SYMBOLS = {
    # Translators: This is a club where a terminal cannot show ♣. Use a name of the suit if the letter says nothing.
    "C": trc("card", "{index}C"),
    # Translators: This is a diamond where a terminal cannot show ♦.
    "D": trc("card", "{index}D"),
    # Translators: This is a heart where a terminal cannot show ♥.
    "H": trc("card", "{index}H"),
    # Translators: This is a spade where a terminal cannot show ♠.
    "S": trc("card", "{index}S"),
}


def index(rank: str, language: Language) -> str:
    """Return the letter or number in the corner of a card, for a rank such as "T" or "Q"."""
    return say(INDEXES.get(rank, "10" if rank == "T" else rank), language)


@cache
def face(code: str, language: Language) -> str:
    """Return a card as it is printed, such as 10♥."""
    # Translators: This is a card in a sentence, such as Q♥. Only the order can change.
    return trc("card", "{index}{suit}", index=index(code[0], language), suit=SUIT_SYMBOLS[code[1]]).said_in(language)


def face_in_letters(code: str, language: Language) -> str:
    """Return a card with its suit in letters, such as 10H."""
    return _WITHOUT_SYMBOLS[code[1]].given(index=index(code[0], language)).said_in(language)
