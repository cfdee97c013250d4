"""Reviews a finished game for one seat. Each decision is judged from the View that the seat had."""

from collections.abc import Generator, Mapping
from typing import Any, NamedTuple

from thirtyone.coach.advice import advise, stake
from thirtyone.coach.shapes import Advice, Point, Puzzle, Review
from thirtyone.engine.steps import Move
from thirtyone.engine.view import View, view_of
from thirtyone.expert import opinions
from thirtyone.expert.equity import chance, strength
from thirtyone.expert.position import full_lives
from thirtyone.game.record import replay
from thirtyone.language import Phrase, Problem, tr
from thirtyone.words.reviewing import situation, summary

PUZZLES = 3


class Mistake(NamedTuple):
    cost: float
    point: int  # its place in the graph
    view: View
    played: Phrase
    advice: Advice


def standing_chance(lives: list[int], seat: int) -> float:
    """Give the chance of winning between rounds, among equals."""
    return chance(strength(lives[seat]), sum(map(strength, lives)) - strength(lives[seat]))


def reviewing(record: Mapping[str, Any], seat: int, search: bool = True) -> Generator[float, None, Review]:
    """Review a game, and yield the share done after each step so that a caller can show it or stop."""
    state, positions = replay(record)
    players = state.standing.players
    if not 0 <= seat < len(players):
        raise ValueError(f"this game has no seat {seat}: they run from 0 to {len(players) - 1}")
    graph, decisions = [Point(0, round(1 / len(players), 4), True)], 0
    mistakes: list[Mistake] = []
    for done, (step, after) in enumerate(positions, start=1):
        if isinstance(step, Move) and state.turn == seat:
            view = view_of(state, seat)
            found = opinions(view, search)
            now = standing_chance(full_lives(view), seat) + stake(view) * found[0].even_worth
            graph.append(Point(len(view.results) + 1, round(min(0.99, max(0.01, now)), 4), False))
            decisions += 1
            if step is not found[0].move:
                advice = advise(view, found)
                played = next(choice for choice in advice.choices if choice.move == step)
                if not played.sound:
                    mistakes.append(Mistake(played.cost, len(graph) - 1, view, played.label, advice))
        if len(after.standing.results) > len(state.standing.results) and seat not in state.standing.out:
            lives = full_lives(view_of(after, None))
            graph.append(Point(len(after.standing.results), round(standing_chance(lives, seat), 4), True))
        state = after
        yield done / len(record["log"])
    if state.standing.winner is None:
        raise Problem(tr("this game is not finished, and a review would give its cards away"))
    won, cost = state.standing.winner == seat, round(sum(mistake.cost for mistake in mistakes), 4)
    luck = round(won - 1 / len(players) + cost, 4)
    # A turn gives at most one puzzle, as a discard would give away the answer to the draw before it.
    by_turn = {(len(each.view.results), each.view.turns): each for each in sorted(mistakes, key=lambda each: each.cost)}
    worst = sorted(by_turn.values(), key=lambda mistake: -mistake.cost)[:PUZZLES]
    lines = summary(len(players), won, decisions, len(mistakes), cost, luck)
    return Review(
        players=list(players),
        seat=seat,
        won=won,
        decisions=decisions,
        mistakes=len(mistakes),
        cost=cost,
        luck=luck,
        summary=lines,
        graph=graph,
        puzzles=[_puzzle(mistake) for mistake in worst],
    )


def _puzzle(mistake: Mistake) -> Puzzle:
    view = mistake.view
    return Puzzle(
        point=mistake.point,
        round=len(view.results) + 1,
        lap=view.lap,
        hand=[str(card) for card in view.hand],
        face_up=[] if view.picked else [str(card) for card in view.face_up],
        situation=situation(view),
        played=mistake.played,
        cost=mistake.cost,
        advice=mistake.advice,
    )
