"""Drawing cards, with a plain-text fallback."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from thirtyone.engine.cards import Card, Cards
from thirtyone.engine.scoring import Score
from thirtyone.language import Language, Phrase, Spaced, tr, trc
from thirtyone.language.card_names import SUIT_SYMBOLS, face
from thirtyone.terminal.screen import Screen
from thirtyone.terminal.wording import Words

CARD_WIDTH = 7


class Spread(NamedTuple):
    """Cards side by side, each with a caption. None is a card face down."""

    title: Phrase
    cards: Sequence[Card | None]
    captions: Sequence[Words] = ()
    counting: Cards = ()


def _picture(card: Card | None, counts: bool, language: Language) -> list[Text]:
    top, side, bottom = ("┏━━━━━┓", "┃", "┗━━━━━┛") if counts else ("╭─────╮", "│", "╰─────╯")
    if card is None:
        inside = [Text("░░░░░", "blue")] * 2
    else:
        # Both colours are given, so a card looks the same on light and dark backgrounds.
        ink = f"bold {'color(160)' if card.suit in 'DH' else 'color(16)'} on color(231)"
        inside = [Text(f"{face(card, language):<5}", ink), Text(f"{SUIT_SYMBOLS[card.suit]:>4} ", ink)]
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
        pictures = [_picture(card, card in counting, screen.language) for card in cards]
        block = [
            screen.text(title, "bold"),
            *(Text(" ").join(picture[row] for picture in pictures) for row in range(4)),
            Text(" ".join(screen.text(caption).plain.center(CARD_WIDTH) for caption in captions), "bold"),
        ]
        width = max(part.cell_len for part in block) + 3
        for row, part in zip(rows, block, strict=True):
            row.append(part + Text(" " * (width - part.cell_len)))
    for row in rows:
        row.rstrip()
        screen.say(row)


def _in_words(spread: Spread) -> Phrase:
    contents: list[Words | Card] = []
    if not spread.cards:
        contents.append(trc("a pile of cards", "empty"))
    elif not any(spread.cards):
        contents += spread.captions or [trc("a pile of cards", "face down")]
    for at, card in enumerate(spread.cards):
        if card:
            gap, key = [""] if at else [], [f"({spread.captions[at]})"] if spread.captions else []
            contents += [*gap, *key, card]
    # Translators: This is a row of cards under its title, as in "Discard: 8♥".
    return tr("{title}: {cards}", title=spread.title, cards=Spaced(contents))


def hand_order(hand: Cards, picked: Card | None = None) -> Cards:
    """Sort by suit, then highest first. The `picked` card goes last, so that the others keep their keys."""
    return tuple(sorted(hand, key=lambda card: (card is picked, "SHCD".index(card.suit), -card.rank)))


def marked_hand(screen: Screen, hand: Cards, score: Score) -> Text:
    """Return a hand as text, with the cards that count first and in brackets."""
    counting = Text.assemble("[", screen.text(Spaced(score.cards)), "]", style="bold")
    rest = [screen.text(Spaced([card]), "dim") for card in reversed(hand) if card not in score.cards]
    return Text(" ").join([counting, *rest])
