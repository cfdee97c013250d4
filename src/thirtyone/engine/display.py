"""Shows a View to a programmer: in one line, or as cards in a notebook."""

from html import escape
from typing import TYPE_CHECKING

from thirtyone.engine.cards import Cards
from thirtyone.engine.state import DISCARD, OPENING, OVER

if TYPE_CHECKING:
    from thirtyone.engine.view import View

_CARD = (
    "display:inline-block;width:2.4em;margin:2px;border:1px solid #888;border-radius:5px;"
    "font:bold 1.1em/3em sans-serif;text-align:center;vertical-align:middle"
)
_BACK = f'<span style="{_CARD};background:#35598f" title="face down">&nbsp;</span>'


def progress(view: "View") -> str:
    if view.turn is None:
        return f"won by seat {view.winner}"
    doing = "discard" if view.phase is DISCARD else "open" if view.phase is OPENING else "move"
    knock = "" if view.knocker is None else f", seat {view.knocker} has knocked"
    return f"round {len(view.results) + 1}, lap {view.lap}{knock}, seat {view.turn} to {doing}"


def as_line(view: "View") -> str:
    parts = ["of a watcher" if view.seat is None else f"of seat {view.seat}"]
    parts += [f"{name} {' '.join(cards)}" for name, cards in (("hand", view.hand), ("face up", view.face_up)) if cards]
    return f"<View {', '.join(parts)}, lives {list(view.lives)}, {progress(view)}>"


def as_html(view: "View") -> str:
    rows = [
        (f"{seat}: {escape(name)}", _hand(view, seat), "out" if seat in view.out else f"lives: {view.lives[seat]}")
        for seat, name in enumerate(view.players)
    ]
    if view.phase is not OVER:
        name = "Widow" if view.rules.exchange == "widow" else "Top discard"
        rows.append((name, _cards(view.face_up, 3 if view.phase is OPENING else 0), f"stock: {view.stock_size}"))
    body = "".join(
        "<tr>" + "".join(f'<td style="text-align:left">{cell}</td>' for cell in row) + "</tr>" for row in rows
    )
    return f"<table><caption>{progress(view).capitalize()}</caption>{body}</table>"


def _hand(view: "View", seat: int) -> str:
    if view.phase is OVER:
        return _cards(view.results[-1].hands[seat])
    if seat == view.seat or seat in view.out:
        return _cards(view.hand if seat == view.seat else ())
    return _cards(view.known[seat], 3 + (view.phase is DISCARD and seat == view.turn) - len(view.known[seat]))


def _cards(cards: Cards, face_down: int = 0) -> str:
    colours = {"C": "#111", "D": "#c01818", "H": "#c01818", "S": "#111"}
    faces = [f'<span style="{_CARD};background:#fff;color:{colours[card.suit]}">{card.face}</span>' for card in cards]
    return "".join(faces) + _BACK * face_down
