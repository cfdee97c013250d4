"""Shows the coach's advice, odds and reviews in the terminal."""

from collections.abc import Mapping, Sequence

from thirtyone.coach.shapes import Advice, Point, Puzzle, Review
from thirtyone.engine.cards import read_cards
from thirtyone.terminal.board import show_columns
from thirtyone.terminal.cards import Spread, hand_order, show_spreads
from thirtyone.terminal.screen import Screen
from thirtyone.words.coaching import percent
from thirtyone.words.phrases import points

_BARS = " ▁▂▃▄▅▆▇█"
_ROWS = 6


def show_advice(screen: Screen, advice: Advice, played: str = "") -> None:
    screen.say(f"{advice.choices[0].label}.", "bold")
    screen.say(" ".join(advice.reasons))
    screen.say()
    rows = [[screen.text(title, "dim") for title in ("", "you pay", "chance of winning")]]
    for at, choice in enumerate(advice.choices):
        verdict = "best" if not at else "about as good" if choice.sound else f"-{choice.cost:.1%}"
        cells = choice.label, percent(choice.paying), verdict + (" (played)" if choice.label == played else "")
        rows.append([screen.text(cell, "" if at else "bold") for cell in cells])
    show_columns(screen, rows)


def show_knock_table(screen: Screen, table: Mapping[int, Sequence[float | None]]) -> None:
    laps = len(next(iter(table.values())))
    rows = [[screen.text(title, "dim") for title in ("players", *(f"lap {lap + 1}" for lap in range(laps)))]]
    for players, values in table.items():
        cells = [str(players), *("-" if value is None else points(value) for value in values)]
        rows.append([screen.text(cell.rjust(4)) for cell in cells])
    screen.say("The lowest value on which a knock is sound. A dash means there is none.", "bold")
    show_columns(screen, rows)


def _show_graph(screen: Screen, graph: list[Point], marked: list[int]) -> None:
    width = min(screen.width - 10, 6 * len(graph))
    columns = [at * len(graph) // width for at in range(width)]
    for row in range(_ROWS - 1, -1, -1):
        bars = "".join(_BARS[max(0, min(8, round(8 * (graph[at].chance * _ROWS - row))))] for at in columns)
        screen.say(f"{ {_ROWS - 1: '100%', 0: '0%'}.get(row, ''):>4} |{bars}")
    marks = [" "] * width
    for number, point in reversed(list(enumerate(marked, start=1))):
        marks[min(width - 1, (2 * point + 1) * width // (2 * len(graph)))] = str(number)
    screen.say(f"      {''.join(marks)}", "bold")


def show_review(screen: Screen, review: Review, ask: bool) -> None:
    """Show a review. With `ask`, each costly decision is a puzzle before its answer is shown."""
    screen.heading(f"Review for {review.players[review.seat]} · the chance of winning")
    _show_graph(screen, review.graph, [puzzle.point for puzzle in review.puzzles])
    for line in review.summary:
        screen.say(line)
    for number, puzzle in enumerate(review.puzzles, start=1):
        screen.heading(f"{number}. Round {puzzle.round}, lap {puzzle.lap}")
        screen.say(" ".join(puzzle.situation))
        table = [Spread("Face up", read_cards(puzzle.face_up))] if puzzle.face_up else []
        show_spreads(screen, [Spread("Your hand", hand_order(read_cards(puzzle.hand))), *table])
        if ask:
            _try_again(screen, puzzle)
        show_advice(screen, puzzle.advice, puzzle.played)


def _try_again(screen: Screen, puzzle: Puzzle) -> None:
    # The order of the alphabet gives nothing away.
    choices = dict(enumerate(sorted(puzzle.advice.choices, key=lambda choice: choice.label), start=1))
    for key, choice in choices.items():
        screen.say(f"[{key}] {choice.label}")
    keys = {str(key): choice for key, choice in choices.items()}
    while (answer := screen.ask("What would you do now? (Enter shows the answer)")) and answer not in keys:
        screen.say(f"Type a number from 1 to {len(keys)}.", "red")
    screen.say()
    if answer:
        screen.say("Yes, that is sound." if keys[answer].sound else "There is a better move.", "bold")
