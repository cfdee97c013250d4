"""Printing the table, a showdown and the rules."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text

from thirtyone.engine.cards import Cards
from thirtyone.engine.rules import Rules
from thirtyone.engine.scoring import score_hand
from thirtyone.engine.settlement import RoundResult
from thirtyone.engine.state import Phase
from thirtyone.engine.view import View
from thirtyone.language import Spaced, tr, trc, trn
from thirtyone.terminal.cards import Spread, hand_order, marked_hand, show_spreads
from thirtyone.terminal.screen import Screen
from thirtyone.terminal.wording import Words
from thirtyone.words.phrases import Voice, points
from thirtyone.words.prompts import shown_hands
from thirtyone.words.rulebook import HEADINGS, explain_rules, title
from thirtyone.words.showdown import explain_result, headline


def _aligned(rows: Sequence[Sequence[Text]]) -> list[Text]:
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = (cell + Text(" " * (width - cell.cell_len)) for cell, width in zip(row, widths, strict=True) if width)
        lines.append(Text("  ").join(cells))
        lines[-1].rstrip()
    return lines


def show_columns(screen: Screen, rows: Sequence[Sequence[Text]]) -> None:
    """Print rows in aligned columns, wrapping inside the cells if the screen is too narrow."""
    columns = list(zip(*rows, strict=True))
    widths = [max(cell.cell_len for cell in column) for column in columns]
    least = [max((cell_len(word) for cell in column for word in cell.plain.split()), default=0) for column in columns]
    for _ in range(sum(width + 2 for width in widths if width) - screen.width):
        if loose := [at for at, width in enumerate(widths) if width > least[at]]:
            widths[max(loose, key=widths.__getitem__)] -= 1
    broken = [[screen.wrapped(cell, width) for cell, width in zip(row, widths, strict=True)] for row in rows]
    for line in _aligned([line for row in broken for line in zip_longest(*row, fillvalue=Text())]):
        screen.say(line)


def _show_seats(screen: Screen, rows: Sequence[Sequence[Text]]) -> None:
    """Print the seats. A big table gets two columns, so that the last lap's moves still fit in 24 lines."""
    lines, half = _aligned(rows), (len(rows) + 1) // 2
    if screen.draws_cards and len(rows) > 5:
        paired = _aligned(list(zip_longest(_aligned(rows[:half]), _aligned(rows[half:]), fillvalue=Text())))
        if max(line.cell_len for line in paired) <= screen.width - 2:
            lines = paired
    for line in lines:
        screen.say(line)


def _name(names: Sequence[str], seat: int, you: int | None) -> Words:
    return tr("{name} (you)", name=names[seat]) if seat == you else names[seat]


def _lives(screen: Screen, rules: Rules, lives: int, out: bool) -> Text:
    if not lives and out:
        return screen.text(trc("beside a player's name", "out"), "dim")
    if not lives:
        # Translators: This player has no lives left, and plays on until the next loss.
        return screen.text(trc("beside a player's name", "on the bus"), "magenta")
    if rules.lives > 6 or not screen.live:
        return screen.text(trc("lives beside a player's name", "{left} of {total}", left=lives, total=rules.lives))
    return Text.assemble(screen.text("●" * lives, "green"), screen.text("○" * (rules.lives - lives), "dim"))


def _status(view: View, seat: int, shown: Cards | None) -> Words | None:
    if shown:
        return f"{points(score_hand(shown, view.rules).value)}!"
    if seat == view.knocker:
        return trc("beside a player's name", "KNOCKED")
    if seat in view.standing and view.rules.pass_is_final:
        return trc("beside a player's name", "STANDS")
    # Translators: This player has swapped all three cards, and may swap no more in this round.
    return trc("beside a player's name", "NO SWAPS") if seat in view.swapped_all else None


def show_players(screen: Screen, view: View) -> None:
    rows, shown = [], shown_hands(view)
    for seat in range(len(view.players)):
        name = _name(view.players, seat, view.seat)
        notes = [screen.text(trc("beside a player's name", "dealer"), "dim")] if seat == view.dealer else []
        if status := _status(view, seat, shown.get(seat)):
            notes.append(screen.text(status, "bold reverse"))
        if (known := shown.get(seat, view.known[seat])) and seat != view.seat:
            notes.append(screen.text(trc("beside a player's name", "holds {cards}", cards=Spaced(reversed(known)))))
        label = screen.text(Spaced(["▸" if seat == view.turn else " ", name]), "bold" if seat == view.turn else "")
        rows.append([label, _lives(screen, view.rules, view.lives[seat], seat in view.out), Text("  ").join(notes)])
    _show_seats(screen, rows)


def show_cards(screen: Screen, view: View) -> None:
    """Print the hand and the cards on the table, each with the key that selects it."""
    score, swapping = view.score, bool(view.widow)
    keys = "1234"[: len(view.hand)] if swapping or view.phase is Phase.DISCARD else ""
    name = tr("Your hand, worth {value}", value=score.value) if score else tr("Your hand")
    hand = Spread(name, hand_order(view.hand, view.picked), keys, score.cards if score else ())
    if view.phase is Phase.DISCARD:
        show_spreads(screen, [hand])
    elif view.rules.exchange == "widow":
        widow = Spread(trc("above cards", "Widow"), view.widow or [None] * 3, "456" if swapping else "")
        show_spreads(screen, [hand, widow])
    else:
        # Translators: This is the number of cards in the stock. It stands under a card seven letters wide.
        left = trn("{count} left", "{count} left", view.stock_size)
        stock = Spread(trc("above cards", "Stock"), [None], [left])
        show_spreads(screen, [hand, stock, Spread(trc("above cards", "Discard"), view.face_up)])


def show_result(screen: Screen, result: RoundResult, voice: Voice) -> None:
    screen.heading(tr("Round {number} ends", number=result.number), headline(result, voice))
    rows = []
    for seat, score in enumerate(result.scores):
        if score:
            charge = result.charges[seat]
            pays = trc("beside a player's name", "pays {number}", number=charge)
            rows.append(
                [
                    screen.text(_name(voice.names, seat, voice.you), "bold" if charge else ""),
                    marked_hand(screen, result.hands[seat], score),
                    screen.text(f"{points(score.value):>2}", "bold"),
                    screen.text(pays if charge else "", "bold red"),
                    _lives(screen, voice.rules, result.lives[seat], seat in result.out),
                ]
            )
    show_columns(screen, rows)
    screen.say()
    for line in explain_result(result, voice):
        screen.say(line, "bold")


def show_rules(screen: Screen, rules: Rules, in_pages: bool = False) -> None:
    screen.heading(tr("The rules"), title(rules))
    paragraphs = [
        (screen.text(HEADINGS[heading], "bold"), screen.text(Spaced(sentences)))
        for heading, sentences in explain_rules(rules).items()
    ]
    screen.say_paragraphs(paragraphs, in_pages)
    screen.say()
