"""Shows the coach's advice, odds and reviews in the terminal."""

from collections.abc import Mapping, Sequence

from thirtyone.coach.odds import Odds
from thirtyone.coach.shapes import Advice, Point, Puzzle, Review
from thirtyone.engine.cards import read_cards
from thirtyone.language import Percent, Phrase, Spaced, Spelled, tr, trc
from thirtyone.terminal.board import show_columns
from thirtyone.terminal.cards import Spread, hand_order, show_spreads
from thirtyone.terminal.screen import Screen
from thirtyone.terminal.wording import as_sentence
from thirtyone.words.coaching import percent
from thirtyone.words.phrases import points

_BARS = " ▁▂▃▄▅▆▇█"
_ROWS = 6
_VERDICTS = {
    "knock": tr("With {value} on lap {lap} and {players} players: knock."),
    "play on": tr("With {value} on lap {lap} and {players} players: play on."),
    "either": tr("With {value} on lap {lap} and {players} players: knocking and playing on are about as good."),
}


def show_advice(screen: Screen, advice: Advice, played: Phrase | None = None) -> None:
    screen.say(as_sentence(advice.choices[0].label), "bold")
    screen.say(Spaced(advice.reasons))
    screen.say()
    # Translators: This column has the chance of losing a life in this round.
    titles = "", trc("a column of advice", "you pay"), trc("a column of advice", "chance of winning")
    rows = [[screen.text(title, "dim") for title in titles]]
    for at, choice in enumerate(advice.choices):
        if not at:
            verdict: Phrase = trc("a move's chance of winning", "best")
        else:
            verdict = trc("a move's chance of winning", "about as good") if choice.sound else Percent(-choice.cost, 1)
        if choice.label == played:
            # Translators: This marks the move that the player made. {verdict} is "best", or a loss in per cent.
            verdict = tr("{verdict} (played)", verdict=verdict)
        cells = choice.label, percent(choice.paying), verdict
        rows.append([screen.text(cell, "" if at else "bold") for cell in cells])
    show_columns(screen, rows)


def show_odds(screen: Screen, odds: Odds, players: int, lap: int) -> None:
    screen.say(_VERDICTS[odds.verdict].given(value=odds.value, lap=lap, players=Spelled(players)), "bold")
    beats = tr("It beats {share} of hands as they are dealt.", share=percent(odds.dealt_lower))
    if (knock := odds.paying_after_knock) is None:
        screen.say(Spaced([beats, tr("These rules allow no knock here.")]))
    else:
        screen.say(Spaced([beats, tr("Knock, and you pay {share} of the time.", share=percent(knock))]))
    screen.say(tr("Play on, and you pay {share} of the time.", share=percent(odds.paying_playing_on)))
    if knock is not None and knock < odds.paying_playing_on and odds.verdict != "knock":
        screen.say(tr("A knock is safer for this round, but playing on takes more lives from the others."))
    screen.say()


def show_knock_table(screen: Screen, table: Mapping[int, Sequence[float | None]]) -> None:
    laps = len(next(iter(table.values())))
    titles = [trc("a column of a table", "lap {number}", number=lap + 1) for lap in range(laps)]
    rows = [[screen.text(title, "dim") for title in (trc("a column of a table", "players"), *titles)]]
    for players, values in table.items():
        cells = [str(players), *("-" if value is None else points(value) for value in values)]
        rows.append([screen.text(cell.rjust(4)) for cell in cells])
    screen.say(tr("The lowest value on which a knock is sound. A dash means there is none."), "bold")
    show_columns(screen, rows)


def _show_graph(screen: Screen, graph: list[Point], marked: list[int]) -> None:
    width = min(screen.width - 10, 6 * len(graph))
    columns = [at * len(graph) // width for at in range(width)]
    scale = {row: screen.text(Percent(share)).plain for row, share in ((_ROWS - 1, 1), (0, 0))}
    margin = max(map(len, scale.values()))
    for row in range(_ROWS - 1, -1, -1):
        bars = "".join(_BARS[max(0, min(8, round(8 * (graph[at].chance * _ROWS - row))))] for at in columns)
        screen.say(f"{scale.get(row, ''):>{margin}} |{bars}")
    marks = [" "] * width
    for number, point in reversed(list(enumerate(marked, start=1))):
        marks[min(width - 1, (2 * point + 1) * width // (2 * len(graph)))] = str(number)
    screen.say(" " * (margin + 2) + "".join(marks), "bold")


def show_review(screen: Screen, review: Review, ask: bool) -> None:
    """Show a review. With `ask`, each costly decision is a puzzle before its answer is shown."""
    screen.heading(tr("Review for {name} · the chance of winning", name=review.players[review.seat]))
    _show_graph(screen, review.graph, [puzzle.point for puzzle in review.puzzles])
    for line in review.summary:
        screen.say(line)
    for number, puzzle in enumerate(review.puzzles, start=1):
        screen.heading(tr("{number}. Round {round}, lap {lap}", number=number, round=puzzle.round, lap=puzzle.lap))
        screen.say(Spaced(puzzle.situation))
        table = [Spread(trc("above cards", "Face up"), read_cards(puzzle.face_up))] if puzzle.face_up else []
        show_spreads(screen, [Spread(tr("Your hand"), hand_order(read_cards(puzzle.hand))), *table])
        if ask:
            _try_again(screen, puzzle)
        show_advice(screen, puzzle.advice, puzzle.played)


def _try_again(screen: Screen, puzzle: Puzzle) -> None:
    # The order of the alphabet gives nothing away.
    choices = sorted(puzzle.advice.choices, key=lambda choice: choice.label.said_in(screen.language))
    keys = {str(key): choice for key, choice in enumerate(choices, start=1)}
    for key, choice in keys.items():
        screen.say(Spaced([f"[{key}]", choice.label]))
    while (answer := screen.ask(tr("What would you do now? (Enter shows the answer)"))) and answer not in keys:
        screen.say(tr("Type a number from 1 to {highest}.", highest=len(keys)), "red")
    screen.say()
    if answer:
        screen.say(tr("Yes, that is sound.") if keys[answer].sound else tr("There is a better move."), "bold")
