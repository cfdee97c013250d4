"""A score sheet under the regional rules."""

import msgspec
import pytest

from harness.games import NAMES
from harness.phrases import values_of
from thirtyone.language import AllOf
from thirtyone.protocol.sheet import Arrive, Depart, Enter, Outcome, Setup, Undo
from thirtyone.protocol.wire import Refused
from thirtyone.scoresheet.frames import changed, frame_sheet, preview
from thirtyone.scoresheet.game import replay
from thirtyone.scoresheet.rounds import Unfinished
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.storage import changes, sheets
from thirtyone.storage.changes import Change
from thirtyone.storage.leagues import sheet_league
from thirtyone.storage.store import Store

ANN, BO, CY, DI = range(4)
STAMP = {"id": "a", "position": 0}
BEST_HAND = {"showdown_charges": "all_but_highest"}


def new(players=3, **rules):
    return Sheet.new(Setup(NAMES[:players], rules))


def make(sheet, kind, *fields):
    return changed(sheet, kind(*fields, **STAMP))


def losing(sheet, *seats):
    for seat in seats:
        sheet = sheet.enter(Outcome(losers=(seat,)))
    return sheet


def test_there_is_no_knocker_where_nobody_knocks():
    sheet = new(preset="eenendertigen")
    assert frame_sheet(sheet).kinds == {"showdown": ["losers"], "blitz": ["holders", "losers"], "cards": ["hands"]}
    for outcome in Outcome(losers=(BO,)), Outcome("cards", hands=("AS 9S 7D", "KH 7H 8C")):
        [shown] = frame_sheet(sheet.enter(outcome)).rounds
        assert (shown.ending, shown.charges) == ("all_pass", (0, 1, 0))
        with pytest.raises(Refused, match="knocker"):
            sheet.enter(msgspec.structs.replace(outcome, knocker=BO))
    assert "knocker" in frame_sheet(new(preset="scat", passing="final")).kinds["showdown"]


@pytest.mark.parametrize(
    ("outcome", "charges"),
    [
        (Outcome(highest=(BO,)), (1, 0, 1)),
        (Outcome(losers=(CY, ANN)), (1, 0, 1)),
        (Outcome(highest=(BO,), knocker=CY), (1, 0, 2)),
        (Outcome(highest=(BO, CY), knocker=CY), (1, 0, 0)),
        (Outcome(highest=(ANN, BO, CY)), (0, 0, 0)),
        (Outcome("cards", hands=("AS 9S 2D", "KH QH 3C")), (0, 1, 1)),
        (Outcome("cards", hands=("KS QS 2D", "KH QH 3C"), knocker=CY), (0, 0, 2)),
        (Outcome("cards", hands=("KS QS 2D", "KH QH 3C", "KD QD 4C")), (0, 0, 0)),
        (Outcome("cards", hands=("AS KS QS", "KH QH 3C")), (0, 1, 0)),
        (Outcome("blitz", holders=(ANN,), losers=(CY,)), (0, 0, 1)),
    ],
)
def test_who_pays_where_only_the_highest_is_safe(outcome, charges):
    [shown] = frame_sheet(new(**BEST_HAND, blitz_charges="lowest").enter(outcome)).rounds
    assert (shown.charges, shown.void) == (charges, False)


def test_the_highest_must_be_named_once_and_only_where_they_are_safe():
    for outcome in Outcome(), Outcome(knocker=ANN), Outcome(losers=(ANN, BO, CY)):
        with pytest.raises(Unfinished):
            new(**BEST_HAND).enter(outcome)
    for sheet, outcome, cause in [
        (new(), Outcome(highest=(ANN,)), "highest"),
        (new(**BEST_HAND), Outcome(highest=(ANN,), losers=(BO,)), "both"),
        (new(**BEST_HAND), Outcome(highest=(ANN, ANN)), "Ann"),
        (losing(new(**BEST_HAND, lives=1), CY), Outcome(highest=(CY,)), "Cy"),
    ]:
        with pytest.raises(Refused, match=cause):
            sheet.enter(outcome)


@pytest.mark.parametrize(("highest", "advice"), [((ANN,), 0), ((ANN, BO), 1), ((ANN, BO, CY), 1)])
def test_only_a_tie_for_highest_is_questioned(highest, advice):
    seen = preview(new(**BEST_HAND), Enter(Outcome(highest=highest), **STAMP))
    assert len(seen.lines) - len(seen.result.lines) == advice


def test_a_latecomer_and_a_leaver_pay_for_no_best_hand_that_they_missed():
    sheet = make(new(**BEST_HAND).enter(Outcome(highest=(CY,))), Arrive, "Di", ANN, 2)
    sheet = make(sheet, Depart, ANN).enter(Outcome(highest=(1,)))
    assert [result.charges for result in sheet.ledger.results] == [(1, 0, 1, 0), (0, 0, 1, 1)]


def test_the_six_is_the_lowest_of_36_cards():
    sheet = new(deck=36)
    assert {card[0] for card in frame_sheet(sheet).deck} == set("6789TJQKA")
    assert sheet.enter(Outcome("cards", hands=("6S 6H 6D", "7S 7H 7D"))).ledger.lives == (2, 3, 3)
    with pytest.raises(ValueError, match="5♦"):
        sheet.enter(Outcome("cards", hands=("6S 6H 5D", "7S 7H 7D")))


def test_the_leader_wins_at_the_limit_and_deals_the_rematch():
    sheet = losing(new(5, lives=2, round_limit=4), 4, 4, CY)
    assert sheet.ledger.winner is None
    frame = frame_sheet(sheet.enter(Outcome(losers=(CY, DI, ANN))))
    assert (frame.winner, frame.places, frame.rematch.dealer) == (BO, (2, 1, 4, 2, 5), BO)


def test_play_goes_on_while_the_lead_is_shared_and_an_undo_reopens_the_game():
    sheet = losing(new(round_limit=1), ANN, ANN)
    assert sheet.ledger.winner is None
    over = losing(sheet, BO)
    assert (frame_sheet(over).places, over.tally()) == ((3, 2, 1), [("Ann", 0), ("Bo", 0), ("Cy", 1)])
    with pytest.raises(Refused):
        losing(over, CY)
    assert over.undo(3)[0] == sheet


def test_an_undo_that_ends_the_game_sooner_says_so_and_drops_the_later_rounds():
    sheet = losing(new(2, round_limit=2, lives=5), ANN, BO).enter(Outcome(losers=(ANN, BO)))
    sheet = losing(sheet, ANN)
    *_, winner, too = map(values_of, preview(sheet, Undo(1, **STAMP)).lines)
    assert (winner, too) == ({"name": "Ann"}, {"count": 1, "rounds": AllOf([4])})
    undone, _ = sheet.undo(1)
    assert (undone.ledger.lives, undone.games[-1].winner, replay(undone.games[-1])) == ((4, 3), ANN, undone.ledger)


def test_past_the_limit_a_leader_wins_when_the_other_leaves():
    assert frame_sheet(losing(new(round_limit=2), ANN)).winner_without == (None,) * 3
    sheet = losing(new(round_limit=1), ANN)
    assert frame_sheet(sheet).winner_without == (None, CY, BO)
    left = make(sheet, Depart, BO)
    assert (left.games[-1].winner, frame_sheet(left).places) == (CY, (2, 3, 1))
    assert make(left, Depart, BO, True) == sheet


def test_past_the_limit_nobody_joins_ahead_of_everyone():
    sheet = make(new(round_limit=2).enter(Outcome(losers=(ANN, BO))), Depart, CY)
    assert make(sheet, Arrive, "Di", CY, 3).ledger.winner is None
    sheet = sheet.enter(Outcome(losers=(ANN, BO)))
    for kind, fields, name in (Arrive, ("Di", CY, 2), "Di"), (Depart, (CY, True), "Cy"):
        with pytest.raises(Refused, match=name):
            make(sheet, kind, *fields)
    assert make(sheet, Arrive, "Di", CY, 1).ledger.playing == (ANN, BO, DI)


def test_a_game_won_at_the_limit_is_stored_and_counts_in_the_league(tmp_path):
    sheet = new(**BEST_HAND, round_limit=2).enter(Outcome(highest=(BO,))).enter(Outcome(highest=(BO, CY)))
    with Store(tmp_path) as store:
        store.write(changes.save, [Change(None, sheet)])
        assert store.read(sheets.read_sheet, sheet.id) == sheet
        [game] = store.read(sheet_league, sheet.id, None).games
        assert (game.names, game.places) == (("Bo", "Cy", "Ann"), (1, 2, 3))
        store.write(changes.save, [Change(sheet, sheet.undo(1)[0])])
        assert store.read(sheet_league, sheet.id, None).games == []
