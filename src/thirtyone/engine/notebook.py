"""HTML for showing cards in a Jupyter notebook."""

from collections.abc import Iterable

from thirtyone.engine.cards import Cards

_CARD = (
    "display:inline-block;width:2.4em;margin:2px;border:1px solid #888;border-radius:5px;"
    "font:bold 1.1em/3em sans-serif;text-align:center;vertical-align:middle"
)
_BACK = f'<span style="{_CARD};background:#35598f" title="face down">&nbsp;</span>'


def table_html(caption: str, rows: Iterable[Iterable[str]]) -> str:
    body = "".join(
        "<tr>" + "".join(f'<td style="text-align:left">{cell}</td>' for cell in row) + "</tr>" for row in rows
    )
    return f"<table><caption>{caption}</caption>{body}</table>"


def cards_html(cards: Cards, face_down: int = 0) -> str:
    colours = {"C": "#111", "D": "#c01818", "H": "#c01818", "S": "#111"}
    faces = [f'<span style="{_CARD};background:#fff;color:{colours[card.suit]}">{card.face}</span>' for card in cards]
    return "".join(faces) + _BACK * face_down
