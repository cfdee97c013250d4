"""The course's rules, its drills, and the skill to which a mistake is charged."""

from statistics import fmean

import pytest

from harness.games import game_with
from thirtyone import Game, Move, Rules
from thirtyone.coach import drills
from thirtyone.coach.course_rules import Student, knock_value
from thirtyone.coach.knock_charts import stored_chart
from thirtyone.coach.odds import knock_table
from thirtyone.coach.position import typed_position
from thirtyone.coach.skill import skill_behind
from thirtyone.coach.verdict import Verdict
from thirtyone.engine.cards import read_cards
from thirtyone.engine.rules import PRESETS
from thirtyone.game.game import finish
from thirtyone.protocol.course import SET_SIZE, SKILLS
from thirtyone.protocol.views import view_from_frame


def position(preset, hand, face_up="", players=2, lap=1, known=(), passes=0, **more):
    """`known` has what each opponent has picked up, the next player first."""
    view = typed_position(PRESETS[preset], read_cards(hand), read_cards(face_up), players, lap, **more)
    seen = ((), *map(read_cards, known), *[()] * (players - 1 - len(known)))
    return view._replace(known=seen, passes=passes)


@pytest.mark.parametrize(
    ("view", "move"),
    [
        (position("draw", "AH 5H 9S 8S"), "discard 5H"),
        (position("draw", "KH 2S 3C", "8H"), "take"),
        (position("draw", "KH 2S 3C", "7H"), "draw"),
        (position("draw", "KH 9H 3C", "5H", lap=2, knocked=True), "draw"),
        (position("draw", "KH 9H 3C", "6H", lap=2, knocked=True), "take"),
        (position("draw", "KH 9H 3H", "2C", lap=2), "knock"),
        (position("draw", "KH 9H 3H", "2C", lap=3), "draw"),
        (position("draw", "KH 9H 3H", "2C", players=6, lap=5), "knock"),
        (position("draw", "KH 9H 3H", "4H"), "take"),
        (position("draw", "AH KH 3S", "2C"), "draw"),
        (position("draw", "KH 9H 8H", "2C", known=["KS"]), "draw"),
        (position("draw", "KH 9H 8H", "2C", players=3, known=["KS"]), "knock"),
        (position("draw", "KH 9H 6H 7S", known=["KS"]), "discard 6H"),
        (position("draw", "KH 9H 7H 7S", known=["KS"]), "discard 7S"),
        (position("draw", "KH 9H 6H 7S", players=3, known=["", "KS"]), "discard 7S"),
        (position("widow", "KH 3H 2S", opening=True), "swap all"),
        (position("widow", "KH 4H 2S", opening=True), "pass"),
        (position("widow", "KH 9H 6H", "2C 3D 4S", players=3), "knock"),
        (position("widow", "KH 9H 6H", "2C 3D 4S", players=3, passes=2), "pass"),
        (position("widow", "KH 9H 6H", "2C 3D 4S"), "pass"),
        (position("widow", "8H 9C 9H", "4H QC 7C"), "swap 8H QC"),
        (position("schwimmen", "AH KH 8S", "7C AD 9S"), "swap 8S AD"),
        (position("eenendertigen", "7H 8H 9H", "7C 8D TS"), "pass"),
        (position("eenendertigen", "AH KH 9S", "7C 8D TS"), "swap 9S TS"),
    ],
)
def test_the_student_does_as_the_rules_say(view, move):
    assert Student()(view) == move


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("players", [2, 9])
def test_students_finish_a_game(preset, players):
    game = Game(Rules.preset(preset, lives=1), list("ABCDEFGHI"[:players]), 1)
    for _ in range(3000):
        if game.turn is not None:
            game.play(Student()(game.view(game.turn)))
    assert game.winner is not None


@pytest.mark.parametrize("preset", PRESETS)
def test_the_rule_for_knocks_is_near_the_chart(preset):
    rules = PRESETS[preset]
    gaps = [
        abs(value - knock_value(rules, players, lap))
        for players in range(2, 10)
        for lap, value in enumerate(stored_chart(rules, players), start=1)
        if value
    ]
    assert fmean(gaps) < 1.5


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "players"), list(zip(PRESETS, (4, 2, 3, 9, 6), strict=True)))
def test_the_stored_charts_are_todays_or_else_tools_knock_charts_must_be_run(preset, players):
    assert stored_chart(PRESETS[preset], players) == knock_table(PRESETS[preset], [players])[players]


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize(
    "preset", [name if name == "draw" else pytest.param(name, marks=pytest.mark.slow) for name in PRESETS]
)
def test_a_set_has_both_answers_and_the_coach_agrees_with_the_rule(preset, skill):
    answers, hands = set(), set()
    for number in range(SET_SIZE):
        puzzle = finish(drills.finding(preset, skill, 1, number))
        view = view_from_frame(puzzle.view, None)
        asked = drills.QUESTIONS[skill](view)
        assert puzzle.advice.choices[0].move == Student()(view)
        assert not any(choice.sound for choice in puzzle.advice.choices if choice.move == asked.wrong)
        answers.add(asked.yes)
        hands.add(view.hand)
    assert (answers, len(hands)) == ({True, False}, SET_SIZE)


@pytest.mark.parametrize(
    ("view", "move", "skill"),
    [
        (position("draw", "AH KH 5H 2S"), "discard AH", "build"),
        (position("draw", "KH 2S 3C", "AH"), "draw", "take"),
        (position("widow", "2H 3S 4C", opening=True), "pass", "take"),
        (position("draw", "2H 3S 4C", "2D"), "knock", "knock"),
        (position("draw", "KH 9H 2H", "2C", known=["KS QS"]), "knock", "read"),
        (position("widow", "8H 9C 9H", "4H QC 7C", players=3, lap=2), "swap 9C 4H", "read"),
    ],
)
def test_a_mistake_is_charged_to_its_skill(view, move, skill):
    verdict = Verdict(view)
    assert skill_behind(verdict, verdict.best_for(Move(move))) == skill


def test_feeding_the_next_player_is_charged_to_what_is_laid_down():
    game = game_with(Rules(), ["KS 2D 3C", "KH 9H 4D"], "QS", "AS", moves=["take", "discard 2D", "draw"])
    verdict = Verdict(game.view(1))
    assert skill_behind(verdict, verdict.best_for(Move("discard AS"))) == "withhold"
