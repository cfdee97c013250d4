"""A finished game, gone through for one seat. Each decision is judged from the View that the seat had."""

from collections.abc import Generator, Mapping
from typing import Any

from thirtyone.coach.advice import advise, stake
from thirtyone.coach.shapes import Advice, Point, Puzzle, Review
from thirtyone.engine.steps import Move
from thirtyone.engine.view import View, view_of
from thirtyone.expert import opinions
from thirtyone.expert.equity import chance, strength
from thirtyone.expert.position import full_lives
from thirtyone.game.record import replay
from thirtyone.words.reviewing import situation, summary

PUZZLES = 3


def standing_chance(lives: list[int], seat: int) -> float:
    """The chance of winning between rounds, among equals."""
    return chance(strength(lives[seat]), sum(map(strength, lives)) - strength(lives[seat]))


def reviewing(record: Mapping[str, Any], seat: int, search: bool = True) -> Generator[float, None, Review]:
    """Yields the share done after each step, so that a caller can show it and let other work in."""
    state, positions = replay(record)
    players = state.standing.players
    if not 0 <= seat < len(players):
        raise ValueError(f"this game has no seat {seat}: they run from 0 to {len(players) - 1}")
    graph, decisions = [Point(0, round(1 / len(players), 4), True)], 0
    mistakes: list[tuple[float, int, View, str, Advice]] = []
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
                    mistakes.append((played.cost, len(graph) - 1, view, played.label, advice))
        if len(after.standing.results) > len(state.standing.results) and seat not in state.standing.out:
            lives = full_lives(view_of(after, None))
            graph.append(Point(len(after.standing.results), round(standing_chance(lives, seat), 4), True))
        state = after
        yield done / len(record["log"])
    if state.standing.winner is None:
        raise ValueError("this game is not finished, and a review would give its cards away")
    won, cost = state.standing.winner == seat, round(sum(mistake[0] for mistake in mistakes), 4)
    luck = round(won - 1 / len(players) + cost, 4)
    # One to a turn, as a discard would give away the answer to the draw before it.
    by_turn = {(len(each[2].results), each[2].turns): each for each in sorted(mistakes, key=lambda each: each[0])}
    worst = sorted(by_turn.values(), key=lambda mistake: -mistake[0])[:PUZZLES]
    lines = summary(len(players), won, decisions, len(mistakes), cost, luck)
    return Review(
        list(players), seat, won, decisions, len(mistakes), cost, luck, lines, graph, [_puzzle(*m) for m in worst]
    )


def _puzzle(cost: float, point: int, view: View, played: str, advice: Advice) -> Puzzle:
    hand, face_up = [str(card) for card in view.hand], [] if view.picked else [str(card) for card in view.face_up]
    return Puzzle(point, len(view.results) + 1, view.lap, hand, face_up, situation(view), played, cost, advice)
