"""The course's plan and marks."""

from datetime import date, timedelta

from thirtyone.players.course import ENOUGH_TESTS, LEVELS, MARKED_GAMES, after_set, due_dates, marks
from thirtyone.players.progress import Played
from thirtyone.protocol.coach import HabitTally, Skill
from thirtyone.protocol.course import SKILLS, Mark


def day(number):
    return date(2027, 1, 1) + timedelta(days=number - 1)


def test_whoever_passes_each_set_when_it_is_due_finishes_in_two_weeks():
    drilling, days = {}, {skill: [] for skill in SKILLS}
    for number in range(1, 15):
        for skill, due in due_dates(drilling, day(number)).items():
            if due <= day(number):
                drilling[skill] = after_set(drilling.get(skill), day(number), 4)
                days[skill].append(number)
    assert (days[SKILLS[0]], days[SKILLS[-1]]) == ([1, 3, 6, 10], [5, 7, 10, 14])
    assert {each.level for each in drilling.values()} == {LEVELS}


def test_a_poor_set_comes_back_sooner_and_an_early_or_a_repeated_one_gains_nothing():
    state = after_set(after_set(None, day(1), 5), day(3), 5)
    assert after_set(state, day(4), 5) == state._replace(latest=day(4))
    poor = after_set(state, day(4), 3)
    assert (poor.due, poor.level) == (day(5), 1)
    assert after_set(poor, day(4), 3) == after_set(poor, day(4), 5) == after_set(poor, day(3), 5) == poor


def played(chances, mistakes, form="draw", hinted=False):
    return Played(form, "steady", 2, 1, hinted, Skill(habits={"knock": HabitTally(chances, mistakes)}))


def test_a_mark_needs_enough_tests_in_the_latest_unaided_games_of_its_kind():
    games = [played(ENOUGH_TESTS - 1, 2), played(9, 9, hinted=True), played(9, 9, "widow")]
    assert set(marks(games, "pile").values()) == {None}
    assert marks([*games, played(1, 0, "scat")], "pile")["knock"] == Mark(ENOUGH_TESTS - 2, ENOUGH_TESTS)
    assert marks([*games, *[played(1, 0)] * MARKED_GAMES], "pile")["knock"] == Mark(MARKED_GAMES, MARKED_GAMES)
