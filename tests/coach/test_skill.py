"""The measure of a seat's skill, and its exercises."""

import random

import pytest

from harness.games import play_randomly
from thirtyone import Game, Rules
from thirtyone.coach.advice import advise
from thirtyone.coach.course_rules import Student
from thirtyone.coach.review import reviewing
from thirtyone.coach.skill import exercise, judging
from thirtyone.game.game import finish
from thirtyone.protocol.wire import encode

RULES = [Rules(lives=2), Rules.preset("widow", lives=2), Rules(lives=2, knock_after_move=True)]


def judged(game, own=True):
    return finish(judging(game.record(), 0, [own] * len(game.log)))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", range(3))
def test_skill_and_exercises_agree_with_the_review(rules, seed):
    game = play_randomly(Game(rules, ["Ann", "Bo"], seed), random.Random(seed))
    (skill, worst), review = judged(game), finish(reviewing(game.record(), 0))
    assert (skill.decisions, skill.cost) == (review.decisions, review.cost)
    assert sum(tally.mistakes for tally in skill.habits.values()) == review.mistakes
    knocked = [result for result in game.results if result.knocker == 0]
    assert (skill.knocks, skill.failed) == (len(knocked), sum(result.charges[0] > 0 for result in knocked))
    puzzles = [exercise(game.record(), position) for position in worst]
    assert [puzzle.cost for puzzle in puzzles] == list(worst.values())
    assert [encode(each.advice) for each in puzzles[:1]] == [encode(each.advice) for each in review.puzzles[:1]]


def test_the_moves_of_a_stand_in_are_not_the_players():
    skill, worst = judged(play_randomly(Game(RULES[0], ["Ann", "Bo"], 1), random.Random(1)), own=False)
    assert (skill.decisions, skill.knocks, worst) == (0, 0, {})


def test_someone_who_follows_the_coach_but_never_knocks_has_that_one_habit():
    game = Game(Rules(lives=9), ["Ann", "Bo"], 1)
    while game.turn is not None:
        moves = [choice.move for choice in advise(game.view(game.turn)).choices]
        game.play(next(move for move in moves if game.turn or move != "knock"))
    skill, _ = judged(game)
    assert [name for name, tally in skill.habits.items() if tally.mistakes] == ["knock"]


def test_whoever_follows_the_course_has_mistakes_only_in_the_review():
    game, student = Game(Rules(lives=5), ["Ann", "Bo"], 1), Student()
    while game.turn is not None:
        game.play(student(game.view(game.turn)))
    (skill, worst), review = judged(game), finish(reviewing(game.record(), 0))
    assert review.mistakes
    assert skill.cost == review.cost
    assert (sum(tally.mistakes for tally in skill.habits.values()), worst) == (0, {})
