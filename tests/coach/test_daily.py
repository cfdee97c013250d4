"""The shipped positions of the daily puzzle, and the answers of any puzzle."""

import random
from collections import Counter
from datetime import date, timedelta

import pytest

from thirtyone import Game, Rules
from thirtyone.coach.course_rules import Student
from thirtyone.coach.daily import daily_view, positions, view_at
from thirtyone.coach.review import puzzle_for
from thirtyone.coach.verdict import Verdict
from thirtyone.engine.rules import PRESETS
from thirtyone.engine.steps import Move
from thirtyone.players.streak import TRIES


def right_moves(preset, some):
    """Check that each position has one right answer, which elimination need not find. Return the right moves."""
    moves = []
    for position in some:
        best, *others = puzzle_for(Verdict(view_at(preset, position))).answers.values()
        assert best.sound
        assert not any(choice.sound for choice in others), "run tools/daily_puzzles.py"
        assert len(others) > TRIES
        assert best.move == Student()(view_at(preset, position))
        moves.append(Move(best.move).action)
    return moves


@pytest.mark.parametrize("preset", PRESETS)
def test_some_days_have_one_right_answer(preset):
    assert len(set(right_moves(preset, positions(preset)[:8]))) > 1


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_all_days_have_one_right_answer_and_no_move_is_right_on_most(preset):
    days = positions(preset)
    assert len(set(days)) == len(days)
    assert max(Counter(right_moves(preset, days)).values()) < 0.7 * len(days)


def test_each_day_has_its_own_position_in_any_year():
    days = [date(2099, 12, 29) + timedelta(days=later) for later in range(5)]
    assert len({daily_view("scat", day).hand for day in days}) == len(days)


@pytest.mark.parametrize("preset", ["draw", "widow"])
def test_a_puzzle_judges_each_move_that_the_board_offers_and_shows_only_its_round(preset):
    game, rng = Game(Rules.preset(preset, knock_after_move=True), ["Ann", "Bo", "Cy"], 3), random.Random(3)
    while len(game.results) < 3:
        view = game.view(game.turn)
        puzzle = puzzle_for(Verdict(view))
        offered = set(view.legal_moves) - {"take"}
        if "take" in view.legal_moves:
            offered |= {f"take {move[8:]}" for move in puzzle.view.outcomes if move[8:10] in view.hand}
        assert set(puzzle.answers) == offered
        assert str(next(iter(puzzle.answers.values())).label) == str(puzzle.advice.choices[0].label)
        assert (puzzle.view.hand, puzzle.view.lives, puzzle.view.results) == (view.hand, view.lives, [])
        assert [event.kind for event in puzzle.view.events] == [event.kind for event in view.round_events]
        game.play(rng.choice(view.legal_moves))
