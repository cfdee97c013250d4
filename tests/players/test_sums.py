"""The sums behind a league, a streak and a player's progress."""

import re
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from thirtyone.engine.settlement import placings
from thirtyone.language import ENGLISH, language_for
from thirtyone.language.language import codes
from thirtyone.players.league import CSV_PARTS, Participant, Placing, league, standings_csv
from thirtyone.players.progress import Played, opponents_of, progress
from thirtyone.players.streak import Streak
from thirtyone.protocol.coach import Skill
from thirtyone.words import progress as words

DAY = date(2026, 12, 31)


def day(later):
    return DAY + timedelta(days=later)


def test_those_who_go_out_in_one_round_share_a_place():
    results = [SimpleNamespace(lives=(0,) * 4, out=out) for out in [(), (2,), (2,), (0, 2, 3)]]
    assert placings(results) == (2, 1, 4, 2)


def test_someone_who_joins_again_keeps_their_row_and_a_tie_goes_to_the_better_placings():
    games = [[(0, "Ann", 1), (1, "Ben", 2), (2, "Cy", 3)], [(0, "Ann", 3), (3, "ben", 1), (2, "Cy", 2)]]
    players = {0: 10, 1: 11, 2: 12, 3: 11}
    played = [
        Placing(at, 0, place, False, Participant(member, name, player=players[member]))
        for at, game in enumerate(games)
        for member, name, place in game
    ]
    rows = league(1, 1, played, [Participant(3, "ben", player=11), Participant(4, "Di", player=13)]).standings
    assert [(row.name, row.games, row.wins, row.average, row.present) for row in rows] == [
        ("ben", 2, 1, 1.5, True),
        ("Ann", 2, 1, 2.0, False),
        ("Cy", 2, 0, 2.5, False),
        ("Di", 0, 0, None, True),
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("+1", "'+1"),
        ("-A1", "'-A1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("007", "'007"),
        ("a;=1", "a;'=1"),
        ("Jo-Ann", "Jo-Ann"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(name, cell):
    written = standings_csv(league(1, 1, [], [Participant(0, name, None)]), ENGLISH)
    assert written.decode().splitlines()[1] == f"1,{cell},0,0,"


@pytest.mark.parametrize("code", codes())
def test_csv_has_the_delimiter_and_decimal_mark_of_the_language(code):
    played = [Placing(game, 0, game, False, Participant(0, "J. Doe")) for game in (1, 2)]
    standings, games = (write(league(1, 1, played, []), language_for(code)).decode() for write in CSV_PARTS.values())
    assert standings.splitlines()[1] == ("1,J. Doe,2,1,1.5" if code == "en" else "1;J. Doe;2;1;1,5")
    assert games.splitlines()[1].count("," if code == "en" else ";") == 4


@pytest.mark.parametrize("code", ["en", "de"])
@pytest.mark.parametrize("name", ["=1", "a,=1", "a;=1", 'a,"=1', "a; =1"])
def test_no_cell_is_a_formula_whichever_delimiter_a_spreadsheet_splits_at(code, name):
    written = standings_csv(league(1, 1, [], [Participant(0, name)]), language_for(code)).decode()
    assert "=1" in written
    assert not any(cell.lstrip('" ').startswith("=") for cell in re.split("[,;]", written))


def test_a_streak_grows_by_the_day_and_ends_with_a_missed_one():
    streak = Streak().after_solving(day(0)).after_solving(day(1)).after_solving(day(1)).after_solving(day(0))
    assert [streak.on(day(later)) for later in (1, 2, 3)] == [2, 2, 0]
    assert streak.after_solving(day(3)) == Streak(day(3), 1, 2)


@pytest.mark.parametrize(("later", "days"), [(0, 5), (1, 6), (2, 7), (3, 2)])
def test_two_streaks_join_where_they_touch(later, days):
    one, other = Streak(day(0), 5, 5), Streak(day(later), 2, 2)
    assert one.joined_with(other) == other.joined_with(one) == Streak(day(later), days, max(5, days))
    assert one.joined_with(Streak()) == one


def test_a_game_is_against_its_strongest_bot_unless_a_person_played():
    assert [opponents_of(bots) for bots in (["steady", "beginner"], ["expert", None])] == ["steady", "people"]


def test_the_chart_shows_an_improvement_and_the_verdict_goes_by_its_end():
    costs = [0.4] * 30 + [0.1] * 30
    games = [Played("draw", "steady", 2, 1, False, Skill(20, cost, beginner=0.4, steady=0.1)) for cost in costs]
    found = progress([*games, games[0]._replace(hinted=True)], 0, Streak())
    assert [(point.games, point.cost) for point in (found.skill[0], found.skill[-1])] == [(6, 0.02), (60, 0.005)]
    assert [level.cost for level in found.levels] == [0.02, 0.005, 0]
    assert found.verdict[1] == words.skill(10, 0.005, "steady")[1]
