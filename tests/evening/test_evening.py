"""An evening as a value: its draws, its standings and its prizes."""

import random
from collections import Counter
from itertools import combinations

import pytest

from thirtyone.evening.alike import alike
from thirtyone.evening.changes import changed, with_plan
from thirtyone.evening.draw import draw_tables, table_sizes
from thirtyone.evening.evening import Evening, EveningTable, SheetState, Stage
from thirtyone.evening.frames import frame_evening, seating_csv, standings_csv
from thirtyone.evening.standings import points_for
from thirtyone.language import language_for
from thirtyone.protocol import evening as ask
from thirtyone.protocol.wire import Refused


def do(evening, change, sheets=None, **fields):
    return changed(evening, change(id="id", position=0, **fields), sheets or {}, random.Random(1))


def entered(names, **plan):
    return do(with_plan(Evening.new(), ask.Plan(**plan)), ask.AddPeople, names=tuple(names))


def played(*results, **plan):
    """Return an evening of eight after one round, at which 0 to 3 shared a table, and 4 to 7 the other."""
    tables = tuple(EveningTable(tuple(range(4 * at, 4 * at + 4)), places) for at, places in enumerate(results))
    return entered("ABCDEFGH", rounds=1, **plan)._replace(stages=(Stage("round", tables),))


def finished(evening, *orders):
    """Draw what is next, and have its tables end with these people in this order."""
    evening = do(evening, ask.DrawStage)
    stage = len(evening.stages) - 1
    assert [set(table.people) for table in evening.stages[stage].tables] == [set(order) for order in orders]
    for number, (table, order) in enumerate(zip(evening.stages[stage].tables, orders, strict=True)):
        evening = do(evening, ask.SetResult, stage=stage, table=number, places=tuple(map(order.index, table.people)))
    return evening


def standings(evening):
    return [(row.person, row.place, row.prize) for row in frame_evening(evening, {}).standings]


def rounds_of(people, size, rounds, seed):
    rng, drawn = random.Random(seed), []
    for _ in range(rounds):
        drawn.append(draw_tables(range(people), size, drawn, rng))
        assert sorted(person for table in drawn[-1] for person in table) == list(range(people))
    return drawn


def meetings(drawn):
    return Counter(pair for tables in drawn for table in tables for pair in combinations(sorted(table), 2))


def test_tables_are_as_even_as_they_can_be():
    assert table_sizes(23, 5) == [5, 5, 5, 4, 4]
    for people in range(6, 201):
        for size in range(3, 8):
            sizes = table_sizes(people, size)
            assert sum(sizes) == people and 2 <= sizes[-1] <= sizes[0] <= min(size, sizes[-1] + 1)


@pytest.mark.parametrize(("people", "size", "rounds"), [(24, 4, 3), (23, 4, 3), (20, 4, 3), (60, 4, 6), (200, 5, 8)])
def test_nobody_meets_twice_where_that_can_be(people, size, rounds):
    for seed in range(10):
        assert max(meetings(rounds_of(people, size, rounds, seed)).values()) == 1


@pytest.mark.parametrize(("people", "size"), [(23, 5), (22, 4), (9, 4), (7, 4), (61, 4)])
def test_short_tables_are_shared_out(people, size):
    drawn = rounds_of(people, size, 4, seed=people)
    short = Counter(each for tables in drawn for table in tables if len(table) < len(tables[0]) for each in table)
    times = [short[person] for person in range(people)]
    assert max(times) - min(times) <= 1


def test_where_people_must_meet_again_as_few_do_as_can_be():
    # Each new table of four takes two from each old one.
    assert sum(times - 1 for times in meetings(rounds_of(8, 4, 2, seed=1)).values()) == 4


def test_every_table_has_the_same_average_whatever_its_size_and_its_ties():
    assert points_for([1, 2, 3, 4]) == [12, 8, 4, 0] and points_for([3, 1, 1, 5, 4]) == [6, 10.5, 10.5, 0, 3]
    rng = random.Random(1)
    for size in [*range(2, 8)] * 20:
        assert sum(points_for([rng.randrange(size) for _ in range(size)])) == 6 * size


@pytest.mark.parametrize(
    ("one", "other", "asked"),
    [
        ("Hans Müller", "hans  mueller", True),
        ("Müller Hans", "Hans Muller", True),
        ("Hans Meier", "Hans Maier", True),
        ("Anne-Marie", "Annemarie", True),
        ("Jan", "Jana", False),
        ("Spieler 1", "Spieler 2", False),
        ("Johannes M.", "Johannes K.", False),
    ],
)
def test_names_that_look_alike_are_asked_about(one, other, asked):
    assert alike(entered([one, other])) == [(0, 1)] * asked


def test_a_draw_waits_for_the_answer_and_namesakes_get_a_number():
    evening = entered(["Ann", "ann", "Hans Meier", "Hans Maier", "Cy", "Di"])
    with pytest.raises(Refused, match="look alike"):
        do(evening, ask.DrawStage)
    for pair in alike(evening):
        evening = do(evening, ask.TellApart, people=pair)
    assert [each.name for each in evening.people[:4]] == ["Ann", "ann 2", "Hans Meier", "Hans Maier"]
    assert [len(table.people) for table in do(evening, ask.DrawStage).stages[0].tables] == [3, 3]


def test_limits_are_refused():
    with pytest.raises(Refused, match="at least 6"):
        do(entered("ABCDE"), ask.DrawStage)
    with pytest.raises(Refused, match="at most 200"):
        do(entered(map(str, range(200))), ask.AddPeople, names=("Ann",))
    with pytest.raises(Refused, match="more than 100"):
        entered("A", shares=(60, 50))
    with pytest.raises(Refused, match="nothing to draw"):
        do(do(entered("ABCDEF"), ask.DrawStage), ask.DrawStage)


def test_a_leaver_keeps_their_points_and_a_latecomer_plays_from_the_next_draw():
    evening = do(played((1, 2, 3, 4), (1, 2, 3, 4)), ask.SetPlan, plan=ask.Plan(rounds=2))
    evening = do(do(evening, ask.Withdraw, person=0), ask.AddPeople, names=("Late", "Never"))
    evening = do(do(evening, ask.Withdraw, person=9), ask.DrawStage)
    assert evening.stages[1].people == {*range(1, 9)} and len(evening.people) == 9
    rows = {row.person: row for row in frame_evening(evening, {}).standings}
    assert (rows[0].points, rows[0].place, rows[8].rounds) == (12, 1, (None, None))


def test_a_tie_for_a_prize_is_shared_to_the_cent_or_played_off():
    evening = played((1, 2, 3, 4), (1, 1, 3, 4), fee=333, shares=(50, 25, 15))
    frame = frame_evening(evening, {})
    assert standings(evening)[:4] == [(0, 1, 1332), (4, 2, 532), (5, 2, 532), (1, 4, 0)]
    assert (frame.pot, frame.rest, frame.next, frame.over) == (2664, 268, "playoff", True)
    evening = finished(evening, [5, 4])
    assert standings(evening)[:3] == [(0, 1, 1332), (5, 2, 666), (4, 3, 399)]
    assert frame_evening(evening, {}).next is None


def test_a_tie_for_the_final_is_played_off_and_the_final_decides():
    evening = played((1, 2, 3, 4), (1, 2, 3, 4), finalists=3, shares=(100,))
    assert not frame_evening(evening, {}).over
    evening = finished(finished(evening, [5, 1]), [5, 0, 4])
    assert [row[:2] for row in standings(evening)] == [(5, 1), (0, 2), (4, 3), (1, 4), (2, 5), (6, 5), (3, 7), (7, 7)]
    assert frame_evening(evening, {}).over


def test_a_correction_corrects_the_standings_and_redraws_nothing():
    evening = do(played((1, 2, 3, 4), (1, 2, 3, 4), finalists=2), ask.DrawStage)
    corrected = do(evening, ask.SetResult, stage=0, table=0, places=(2, 1, 3, 4))
    assert corrected.stages[1] == evening.stages[1] and standings(corrected)[0][0] == 1
    assert frame_evening(corrected, {}).status and not frame_evening(evening, {}).status
    assert do(do(corrected, ask.UndoDraw), ask.DrawStage).stages[1].people == {1, 4}


def test_a_playoff_does_not_count_for_a_tie_that_a_correction_has_changed():
    evening = finished(played((1, 2, 3, 4), (1, 2, 3, 4), shares=(100,)), [4, 0])
    evening = do(evening, ask.SetResult, stage=0, table=0, places=(2, 1, 3, 4))
    assert standings(evening)[:2] == [(1, 1, 0), (4, 1, 0)] and frame_evening(evening, {}).next == "playoff"


def test_only_tables_that_have_not_begun_can_change():
    evening = played((), ()).with_table(0, 1, sheet="sheet")
    assert do(evening, ask.ExchangeSeats, people=(0, 7)).stages[0].tables[0].people == (7, 1, 2, 3)
    begun = {"sheet": SheetState(rounds=1)}
    for change, fields in (ask.ExchangeSeats, {"people": (0, 7)}), (ask.UndoDraw, {}):
        with pytest.raises(Refused, match="begun"):
            do(evening, change, begun, **fields)


def test_the_files_follow_the_language_and_names_stay_text():
    evening = played((1, 2, 3, 4), (1, 2, 2, 4), fee=250, shares=(100,)).with_person(0, name="=1+1")
    frame, german = frame_evening(evening, {}), language_for("de")
    assert standings_csv(frame, german).decode("utf-8-sig").splitlines()[1] == "1;'=1+1;12,0;12,0;10,0"
    assert seating_csv(frame, german).decode("utf-8-sig").splitlines()[1] == "Spielrunde 1 von 1;1;'=1+1;1"


def test_two_playoffs_do_not_settle_a_tie_between_people_who_never_met_in_them():
    evening = finished(played((1, 2, 3, 4), (1, 2, 3, 4)), [0, 4], [1, 5])
    evening = do(evening, ask.SetResult, stage=0, table=1, places=(2, 1, 3, 4))
    assert [row[:2] for row in standings(evening)[:4]] == [(0, 1), (5, 1), (1, 3), (4, 3)]


def test_someone_who_did_not_come_loses_their_seat_and_is_not_in_the_pot():
    evening = do(played((), (), fee=100), ask.Withdraw, person=0, unseat=True)
    assert (evening.stages[0].tables[0].people, frame_evening(evening, {}).pot) == ((1, 2, 3), 700)
    assert frame_evening(do(do(evening, ask.Withdraw, person=1), ask.UndoDraw), {}).pot == 600


@pytest.mark.parametrize("seen", [((3, 2, 1, 0), (1, 2, 3, 4)), ((0, 1, 2, 3), ())])
def test_a_result_is_refused_if_its_table_has_other_people_or_another_result_by_now(seen):
    with pytest.raises(Refused, match="Table 1 has changed"):
        do(played((1, 2, 3, 4), ()), ask.SetResult, stage=0, table=0, places=(4, 3, 2, 1), seen=seen)


def test_a_correction_that_overtakes_a_played_final_is_pointed_out():
    evening = finished(played((1, 2, 3, 4), (1, 2, 3, 4), finalists=4), (0, 1, 4, 5))
    assert frame_evening(evening, {}).status is None
    frame = frame_evening(do(evening, ask.SetResult, stage=0, table=0, places=(1, 3, 2, 4)), {})
    assert str(frame.status) == "The final stands, though a finalist now has fewer points than C."
    assert [row.person for row in frame.standings[:4]] == [0, 1, 4, 5]


def test_the_results_file_shows_the_places_in_the_final():
    evening = finished(played((1, 2, 3, 4), (1, 2, 3, 4), finalists=4), (1, 0, 4, 5))
    lines = standings_csv(frame_evening(evening, {}), language_for("en")).decode("utf-8-sig").splitlines()
    assert lines[:3] == ["Placing,Name,Round 1 of 1,Points,Final,Prize", "1,B,8.0,8.0,1,0.0", "2,A,12.0,12.0,2,0.0"]
    assert lines[5] == "5,C,4.0,4.0,,0.0"
