"""Draws cards, or writes them as words where they cannot be drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from thirtyone.engine.cards import Card, Cards
from thirtyone.engine.scoring import Score
from thirtyone.language.card_names import SUIT_SYMBOLS
from thirtyone.terminal.screen import Screen

CARD_WIDTH = 7


class Spread(NamedTuple):
    """Cards side by side, each with a caption. None is a card face down."""

    title: str
    cards: Sequence[Card | None]
    captions: Sequence[str] = ()
    counting: Cards = ()


def _picture(card: Card | None, counts: bool) -> list[Text]:
    top, side, bottom = ("┏━━━━━┓", "┃", "┗━━━━━┛") if counts else ("╭─────╮", "│", "╰─────╯")
    if card is None:
        inside = [Text("░░░░░", "blue")] * 2
    else:
        # Both colours are given, so a card looks the same on light and dark backgrounds.
        ink = f"bold {'color(160)' if card.suit in 'DH' else 'color(16)'} on color(231)"
        inside = [Text(f"{card.face:<5}", ink), Text(f"{SUIT_SYMBOLS[card.suit]:>4} ", ink)]
    edge = "green" if counts else "dim"
    return [
        Text(top, edge),
        *(Text.assemble((side, edge), row, (side, edge)) for row in inside),
        Text(bottom, edge),
    ]


def show_spreads(screen: Screen, spreads: Sequence[Spread]) -> None:
    if not screen.draws_cards:
        for spread in spreads:
            screen.say(_in_words(spread))
        return
    rows = [Text() for _ in range(6)]
    for title, cards, captions, counting in spreads:
        width = max(len(title), len(cards) * (CARD_WIDTH + 1) - 1) + 3
        pictures = [_picture(card, card in counting) for card in cards]
        block = [
            screen.text(title, "bold"),
            *(Text(" ").join(picture[row] for picture in pictures) for row in range(4)),
            Text(" ".join(caption.center(CARD_WIDTH) for caption in captions), "bold"),
        ]
        for row, part in zip(rows, block, strict=True):
            row.append(part + Text(" " * (width - part.cell_len)))
    for row in rows:
        row.rstrip()
        screen.say(row)


def _in_words(spread: Spread) -> str:
    if not any(spread.cards):
        return f"{spread.title}: {' '.join(spread.captions) or ('face down' if spread.cards else 'empty')}"
    captions = [f"({caption}) " for caption in spread.captions] or [""] * len(spread.cards)
    faces = [f"{caption}{card.face}" for caption, card in zip(captions, spread.cards, strict=True) if card]
    return f"{spread.title}: {'  '.join(faces)}"


def hand_order(hand: Cards, picked: Card | None = None) -> Cards:
    """Sort by suit, highest first. A card just picked up stays at the end, so the others keep their keys."""
    return tuple(sorted(hand, key=lambda card: (card is picked, "SHCD".index(card.suit), -card.rank)))


def marked_hand(screen: Screen, hand: Cards, score: Score) -> Text:
    """Write the cards that count in brackets, and then the rest."""
    counting = screen.text("[" + " ".join(card.face for card in score.cards) + "]", "bold")
    rest = screen.text("".join(f" {card.face}" for card in reversed(hand) if card not in score.cards), "dim")
    return Text.assemble(counting, rest)
