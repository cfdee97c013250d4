"""Names are corrected, and people come and go, while a sheet's game is on."""

import random
from contextlib import suppress

import pytest

from harness.games import NAMES
from thirtyone.protocol.sheet import Arrive, Deal, Depart, Enter, NewGame, Outcome, Rename, Setup, Undo
from thirtyone.protocol.wire import Refused
from thirtyone.scoresheet.frames import changed, frame_sheet
from thirtyone.scoresheet.game import replay
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage import changes, sheets
from thirtyone.storage.changes import Change
from thirtyone.storage.leagues import sheet_league
from thirtyone.storage.store import Store

STAMP = {"id": "a", "position": 0}


def new(players=3, **rules):
    return Sheet.new(Setup(NAMES[:players], rules))


def make(sheet, kind, *fields):
    return changed(sheet, kind(*fields, **STAMP))


def losing(sheet, *names):
    for name in names:
        sheet = sheet.enter(Outcome(losers=(sheet.ledger.players.index(name),)))
    return sheet


def lives(sheet):
    ledger = sheet.ledger
    return {ledger.players[seat]: ledger.lives[seat] for seat in ledger.playing}


def test_a_latecomer_sits_where_they_are_put_and_pays_for_no_earlier_round():
    sheet = new().enter(Outcome("blitz", holders=(2,))).enter(Outcome("cards", hands=("", "AS 2S 3D", "KS 2H 3H")))
    sheet = make(sheet, Arrive, " Di ", 0, 2)
    assert list(lives(sheet).items()) == [("Ann", 2), ("Di", 2), ("Bo", 2), ("Cy", 2)]
    assert [result.charges for result in sheet.ledger.results] == [(1, 0, 1, 0), (0, 0, 0, 1)]
    dealers = [(sheet := sheet.enter(Outcome(losers=(seat,)))).ledger.dealer for seat in range(3)]
    assert dealers == [0, 1, 2]


def test_placings_go_by_when_each_went_out_or_left():
    sheet = make(losing(new(4, lives=1), "Ann"), Arrive, "Ed", 3, 1)
    sheet = losing(make(sheet, Depart, 1), "Cy", "Di")
    frame = frame_sheet(sheet)
    assert (frame.winner, frame.places, frame.departed) == (4, (5, 4, 3, 2, 1), (1,))
    assert frame.rematch.players == ("Ann", "Cy", "Di", "Ed") and frame.rematch.dealer == 3


def test_a_leaver_hands_the_deal_on_and_can_come_back_with_their_lives():
    before = losing(new(), "Bo")
    gone = make(before, Depart, 1)
    assert (before.ledger.dealer, gone.ledger.dealer, lives(gone)) == (1, 2, {"Ann": 3, "Cy": 3})
    assert make(gone, Depart, 1, True) == before
    later = make(gone.enter(Outcome("blitz", holders=(0,))), Depart, 1, True)
    assert lives(later) == {"Ann": 3, "Bo": 2, "Cy": 2}


def test_someone_who_played_no_round_leaves_no_trace():
    before = losing(new(), "Bo")
    assert make(make(before, Arrive, "Di", 0, 3), Depart, 1) == before
    assert make(new(), Depart, 0).ledger.players == ("Bo", "Cy")


@pytest.mark.parametrize(
    ("sheet", "change", "code"),
    [
        (new(), (Arrive, "ann\u200d", 0, 3), "name"),
        (new(), (Rename, 0, "BO"), "name"),
        (new(), (Rename, 5, "Di"), "illegal"),
        (new(), (Arrive, "Di", 0, 4), "illegal"),
        (new(9), (Arrive, "Zoe", 0, 3), "full"),
        (new(2), (Depart, 0), "too_few"),
        (new(), (Depart, 0, True), "illegal"),
        (losing(new(2, lives=1), "Bo"), (Arrive, "Di", 0, 1), "illegal"),
    ],
)
def test_what_cannot_be_is_refused(sheet, change, code):
    with pytest.raises(Refused) as refusal:
        make(sheet, *change)
    assert refusal.value.code == code


def test_a_corrected_name_keeps_its_wins_on_disk_and_in_the_league(tmp_path):
    first = losing(new(2, lives=1), "Bo")
    second = make(first, NewGame, first.rematch)
    corrected = make(second, Rename, 0, "Anne")
    with Store(tmp_path) as store:
        store.write(changes.save, [Change(None, first), Change(first, second), Change(second, corrected)])
        assert store.read(sheets.read_sheet, first.id).tally() == [("Anne", 1), ("Bo", 0)]
        league = store.read(sheet_league, first.id, None)
    assert [(row.name, row.wins) for row in league.standings] == [("Anne", 1), ("Bo", 0)]


def test_stored_names_that_look_alike_can_still_have_a_rematch():
    sheet = new(2)
    [game] = sheet.games
    sheet = sheet.with_games((type(game)(Setup(("Ann", "Ann\u200d"), game.setup.rules)),))
    assert make(sheet, NewGame, sheet.rematch).ledger.players == ("Ann", "Ann\u200d")


def test_any_run_of_changes_leaves_a_sheet_that_is_read_back_the_same(tmp_path):
    made = set()
    with Store(tmp_path) as store:
        for seed in range(60):
            rng, sheet = random.Random(seed), new(lives=2, on_the_bus=seed % 2 == 0)
            for step in range(25):
                seat = rng.randrange(len(sheet.ledger.players))
                change = rng.choice(
                    [
                        (Enter, Outcome(losers=(seat,))),
                        (Enter, Outcome("blitz", holders=(seat,))),
                        (Arrive, f"Late {step}", seat, 1),
                        (Depart, seat),
                        (Depart, seat, True),
                        (Deal, seat),
                        (Undo, rng.randint(1, 3)),
                    ]
                )
                with suppress(Refused):
                    sheet = make(sheet, *change)
                    made.add(change[0])
                ledger, frame = sheet.ledger, frame_sheet(sheet)
                assert ledger == replay(sheet.games[-1]) and ledger.dealer in ledger.playing
                assert frame.winner is None or (frame.places.index(1), frame.places.count(1)) == (frame.winner, 1)
            store.write(changes.save, [Change(None, sheet)])
            assert store.read(sheets.read_sheet, sheet.id) == sheet
    assert made == {Enter, Arrive, Depart, Deal, Undo}
