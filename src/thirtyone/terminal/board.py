"""The table as one seat sees it, a showdown, and the rules."""

from collections.abc import Sequence

from rich.text import Text

from thirtyone.engine.rules import Rules
from thirtyone.engine.settlement import RoundResult
from thirtyone.engine.state import Phase
from thirtyone.engine.view import View
from thirtyone.terminal.cards import Spread, hand_order, marked_hand, show_spreads
from thirtyone.terminal.screen import Screen
from thirtyone.words.phrases import Voice, faces, points
from thirtyone.words.rulebook import explain_rules, title
from thirtyone.words.showdown import explain_result, headline


def show_columns(screen: Screen, rows: Sequence[Sequence[Text]]) -> None:
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell + Text(" " * (width - cell.cell_len)) for cell, width in zip(row, widths, strict=True))
        line = Text("  ").join(cells)
        line.rstrip()
        screen.say(line)


def _lives(screen: Screen, rules: Rules, lives: int, out: bool) -> Text:
    if not lives:
        return screen.text("out", "dim") if out else screen.text("on the bus", "magenta")
    if rules.lives > 6 or not screen.live:
        return screen.text(f"{lives} of {rules.lives}")
    return Text.assemble(screen.text("●" * lives, "green"), screen.text("○" * (rules.lives - lives), "dim"))


def show_players(screen: Screen, view: View) -> None:
    rows = []
    for seat, name in enumerate(view.players):
        notes = [screen.text("dealer", "dim")] if seat == view.dealer else []
        if seat == view.knocker:
            notes.append(screen.text("KNOCKED", "bold reverse"))
        if view.known[seat] and seat != view.seat:
            notes.append(screen.text(f"holds {faces(reversed(view.known[seat]))}"))
        label = screen.text(f"{'▸' if seat == view.turn else ' '} {name}", "bold" if seat == view.turn else "")
        rows.append([label, _lives(screen, view.rules, view.lives[seat], seat in view.out), Text("  ").join(notes)])
    show_columns(screen, rows)


def show_cards(screen: Screen, view: View) -> None:
    """The cards in the middle and in the hand, under each the key that picks it."""
    score, swapping = view.score, bool(view.widow)
    keys = "1234"[: len(view.hand)] if swapping or view.phase is Phase.DISCARD else ""
    name = f"Your hand, worth {points(score.value)}" if score else "Your hand"
    hand = Spread(name, hand_order(view.hand, view.picked), keys, score.cards if score else ())
    if view.phase is Phase.DISCARD:
        show_spreads(screen, [hand])
    elif view.rules.exchange == "widow":
        show_spreads(screen, [hand, Spread("Widow", view.widow or [None] * 3, "456" if swapping else "")])
    else:
        stock = Spread("Stock", [None], [f"{view.stock_size} left"])
        show_spreads(screen, [hand, stock, Spread("Discard", view.face_up)])


def show_result(screen: Screen, result: RoundResult, voice: Voice) -> None:
    screen.heading(f"Round {result.number} ends · {headline(result, voice)}")
    rows = []
    for seat, score in enumerate(result.scores):
        if score:
            charge = result.charges[seat]
            rows.append(
                [
                    screen.text(voice.names[seat], "bold" if charge else ""),
                    marked_hand(screen, result.hands[seat], score),
                    screen.text(f"{points(score.value):>2}", "bold"),
                    screen.text(f"pays {charge}" if charge else "", "bold red"),
                    _lives(screen, voice.rules, result.lives[seat], seat in result.out),
                ]
            )
    show_columns(screen, rows)
    screen.say()
    for line in explain_result(result, voice):
        screen.say(line, "bold")


def show_rules(screen: Screen, rules: Rules) -> None:
    screen.heading(f"The rules · {title(rules)}")
    for heading, sentences in explain_rules(rules).items():
        screen.say()
        screen.say(heading, "bold")
        screen.say(" ".join(sentences))
    screen.say()
