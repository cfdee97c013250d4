"""Printing hints, odds and reviews."""

from typing import NamedTuple

from thirtyone.coach.odds import KnockTable, Odds, Shape, ShapeOdds
from thirtyone.engine.cards import read_cards
from thirtyone.engine.rules import Rules
from thirtyone.language import Entry, Phrase, Spaced, Spelled, Verbatim, tr, trc
from thirtyone.protocol.advice import Advice, Choice
from thirtyone.protocol.coach import Point, Puzzle, Review
from thirtyone.terminal.board import show_columns
from thirtyone.terminal.cards import Spread, hand_order, show_spreads
from thirtyone.terminal.screen import Screen
from thirtyone.words.coaching import percent
from thirtyone.words.phrases import points

_BARS = " ▁▂▃▄▅▆▇█"
_ROWS = 6
_SHAPES = {
    # Translators: These four describe a hand. {cards} is an example. "Tens" are all cards that count ten.
    Shape.ACE_AND_TEN: tr("With an ace and a ten of one suit, such as {cards}, three cards make 31."),
    Shape.TWO_TENS: tr("With two tens of one suit, such as {cards}, the ace makes 31."),
    Shape.PAIR: tr("With two cards of one suit, such as {cards}, no card makes 31."),
    Shape.OTHER: tr("With a hand such as {cards}, no card makes 31."),
}


class _Stopping(NamedTuple):
    """The sentences of `odds` that name the move with which a player stops."""

    stop: Entry
    either: Entry
    share: Entry
    risks: Entry
    heading: Entry


_KNOCKING = _Stopping(
    tr("Knock."),
    tr("Knocking and playing on are about as good."),
    tr("The coach knocks with {share} of such hands, by the seat and the exact cards."),
    tr("A knock loses the round {knock} of the time, and playing on {playing_on}."),
    tr("The lowest value on which the coach mostly knocks. A dash means there is none."),
)
_STANDING = _Stopping(
    tr("Stand."),
    tr("Standing and playing on are about as good."),
    tr("The coach stands with {share} of such hands, by the seat and the exact cards."),
    tr("Standing loses the round {knock} of the time, and playing on {playing_on}."),
    tr("The lowest value on which the coach mostly stands. A dash means there is none."),
)


def show_advice(screen: Screen, advice: Advice, played: Phrase | None = None) -> None:
    screen.say(advice.summary, "bold")
    screen.say()
    for paragraph in advice.reasons:
        screen.say(paragraph)
    screen.say()
    # Translators: This column has the chance of losing a life in this round.
    rows = [[screen.text(title, "dim") for title in ("", trc("a column of advice", "round lost"), "")]]
    for at, choice in enumerate(each for each in advice.choices + advice.other_takes if each.featured):
        verdict = _rating(choice) if at else trc("a move in a hint", "advised")
        if choice.label == played:
            # Translators: This marks the move that the player made. {verdict} is "worse", for example.
            verdict = tr("{verdict} (played)", verdict=verdict)
        cells = choice.label, percent(choice.paying), verdict
        rows.append([screen.text(cell, "" if at else "bold") for cell in cells])
    show_columns(screen, rows)


def _rating(choice: Choice) -> Phrase:
    return trc("a move in a hint", "good too") if choice.sound else trc("a move in a hint", "worse")


def show_odds(screen: Screen, odds: Odds, rules: Rules, players: int, lap: int) -> None:
    words = _STANDING if rules.pass_is_final else _KNOCKING
    verdicts = {"knock": words.stop, "play on": tr("Play on."), "either": words.either}
    # Translators: A sentence such as "Knock." follows this heading.
    heading = tr("{value} on lap {lap}, with {players} players.", value=odds.value, lap=lap, players=Spelled(players))
    screen.say(Spaced([heading, verdicts.get(odds.verdict, tr("It depends on the hand."))]), "bold")
    beats = tr("It beats {share} of hands as they are dealt.", share=percent(odds.dealt_lower))
    screen.say(Spaced([beats, tr("This is for a turn on which nothing face up would raise it.")]))
    for shape in odds.shapes:
        screen.say()
        screen.say(_SHAPES[shape.shape].given(cards=Spaced(hand_order(shape.example))))
        verdict = verdicts.get(shape.verdict, words.share.given(share=percent(shape.knocks)))
        screen.say(Spaced([verdict, *_risks(shape, words)]))
    screen.say()


def _risks(shape: ShapeOdds, words: _Stopping) -> list[Phrase]:
    playing_on = percent(shape.paying_playing_on)
    if (knock := shape.paying_after_knock) is None:
        lost = tr("From here the round is lost {chance} of the time.", chance=playing_on)
        return [tr("These rules allow no knock here."), lost]
    lines: list[Phrase] = [words.risks.given(knock=percent(knock), playing_on=playing_on)]
    if knock < shape.paying_playing_on and shape.verdict == "play on":
        lines.append(tr("But playing on costs the others more."))
    elif knock > shape.paying_playing_on and shape.knocks > 0.5:
        lines.append(tr("But playing on takes exact play."))
    return lines


def show_knock_table(screen: Screen, table: KnockTable, rules: Rules) -> None:
    laps = len(next(iter(table.values())))
    titles = [trc("a column of a table", "lap {number}", number=lap + 1) for lap in range(laps)]
    rows = [[screen.text(title, "dim") for title in (trc("a column of a table", "players"), *titles)]]
    for players, values in table.items():
        cells = [str(players), *("-" if value is None else points(value) for value in values)]
        rows.append([screen.text(cell.rjust(4)) for cell in cells])
    screen.say((_STANDING if rules.pass_is_final else _KNOCKING).heading, "bold")
    screen.say(tr("This is with three cards of a suit that no card makes 31. Other shapes often play on."))
    show_columns(screen, rows)


_WIN, _LOSS = trc("the top of a graph", "Win"), trc("the bottom of a graph", "Loss")


def _show_graph(screen: Screen, graph: list[Point], marked: list[int]) -> None:
    width = min(screen.width - 14, 6 * len(graph))
    columns = [at * len(graph) // width for at in range(width)]
    scale = {row: screen.text(end).plain for row, end in ((_ROWS - 1, _WIN), (0, _LOSS))}
    margin = max(map(len, scale.values()))
    for row in range(_ROWS - 1, -1, -1):
        bars = "".join(_BARS[max(0, min(8, round(8 * (graph[at].chance * _ROWS - row))))] for at in columns)
        screen.say(f"{scale.get(row, ''):>{margin}} |{bars}")
    marks = [" "] * width
    for number, point in reversed(list(enumerate(marked, start=1))):
        marks[min(width - 1, (2 * point + 1) * width // (2 * len(graph)))] = str(number)
    screen.say(" " * (margin + 2) + "".join(marks), "bold")
    key = [tr("The bars run from the first deal to the last.")]
    screen.say(Spaced(key + ([tr("The numbers mark the costliest mistakes.")] if marked else [])), "dim")
    screen.say()


def show_review(screen: Screen, review: Review, ask: bool, by_name: bool) -> None:
    """Print a review. With `ask`, the player tries each puzzle before seeing its answer."""
    screen.heading(tr("Review for {name} · how the game went", name=review.players[review.seat]))
    _show_graph(screen, review.graph, [puzzle.point for puzzle in review.puzzles])
    for line in review.summary:
        screen.say(line)
    for number, puzzle in enumerate(review.puzzles, start=1):
        screen.heading(tr("{number}. Round {round}, lap {lap}", number=number, round=puzzle.round, lap=puzzle.lap))
        screen.say(Spaced(puzzle.situation))
        table = [Spread(trc("above cards", "Face up"), read_cards(puzzle.face_up))] if puzzle.face_up else []
        whose = Verbatim(review.players[review.seat]) if by_name else tr("Your hand")
        show_spreads(screen, [Spread(whose, hand_order(read_cards(puzzle.hand))), *table])
        if ask:
            _try_again(screen, puzzle)
        assert puzzle.played
        screen.say(tr("Played: {move}.", move=puzzle.played), "bold")
        screen.say(Spaced(puzzle.why))
        screen.say()
        show_advice(screen, puzzle.advice, puzzle.played)


def _try_again(screen: Screen, puzzle: Puzzle) -> None:
    # The order of the alphabet gives nothing away.
    choices = puzzle.advice.choices + puzzle.advice.other_takes
    choices.sort(key=lambda choice: choice.label.said_in(screen.language))
    keys = {str(key): choice for key, choice in enumerate(choices, start=1)}
    for key, choice in keys.items():
        screen.say(Spaced([f"[{key}]", choice.label]))
    while (answer := screen.ask(tr("What would you do now? (Enter shows the answer)"))) and answer not in keys:
        screen.say(tr("Type a number from 1 to {highest}.", highest=len(keys)), "red")
    screen.say()
    if answer:
        screen.say(tr("Yes, that is sound.") if keys[answer].sound else tr("There is a better move."), "bold")
