"""A score sheet charges as the engine does, and is undone, continued and stored without loss."""

import random
import sqlite3
from contextlib import closing

import pytest

from harness.games import NAMES, play_randomly, random_rules
from harness.phrases import values_of
from thirtyone import Game, Rules
from thirtyone.engine.settlement import Ending, placings
from thirtyone.language import AllOf, phrase_of
from thirtyone.protocol.sheet import Enter, Outcome, Setup, Undo
from thirtyone.protocol.wire import Refused
from thirtyone.scoresheet.frames import frame_sheet, preview
from thirtyone.scoresheet.game import replay
from thirtyone.scoresheet.rounds import Unfinished
from thirtyone.scoresheet.sheet import MAX_GAMES, MAX_ROUNDS, Sheet
from thirtyone.storage import changes, sheets
from thirtyone.storage.changes import Change
from thirtyone.storage.errors import DamagedGame
from thirtyone.storage.store import Store
from thirtyone.words.phrases import lives

ANN, BO, CY = range(3)


def lost(*seats, knocker=None):
    return Outcome(losers=seats, knocker=knocker)


def cards(*hands, knocker=None):
    return Outcome("cards", hands=hands, knocker=knocker)


def sheet_with(*outcomes, players=3, **rules):
    sheet = Sheet.new(Setup(NAMES[:players], rules))
    for outcome in outcomes:
        sheet = sheet.enter(outcome)
    return sheet


def foreseen(sheet, outcome):
    return preview(sheet, Enter(outcome, id="a", position=0))


def told_of_undo(sheet, number):
    return list(map(values_of, preview(sheet, Undo(number, id="a", position=0)).lines))


def as_tapped(result, rules):
    """What someone who watched the round would tap. The knocker is named only for a failed knock."""
    if result.holders:
        return Outcome(str(result.ending), result.losers, result.holders)
    if not result.lowest:
        return Outcome("void")
    knocker = result.knocker if result.knocker in result.losers else None
    if rules.showdown_charges == "lowest":
        return lost(*result.losers, knocker=knocker)
    safe = tuple(seat for seat, hand in enumerate(result.hands) if hand and seat not in result.losers)
    return Outcome(highest=safe, knocker=knocker)


def as_shown(result):
    return cards(*map(" ".join, result.hands), knocker=result.knocker) if result.lowest or result.holders else None


def test_entering_each_round_gives_the_engines_standing():
    seen = set()
    for seed in range(300):
        rng = random.Random(seed)
        rules = random_rules(rng)
        game = play_randomly(Game(rules, NAMES[: rng.randint(2, 9)], seed=seed), rng, moves=400)
        if not game.results:
            continue
        tapped = shown = Sheet.new(Setup(game.players, rules.to_dict(), game.results[0].dealer))
        for result in game.results:
            tapped, shown = tapped.enter(as_tapped(result, rules)), shown.enter(as_shown(result) or Outcome("void"))
            for sheet in tapped, shown:
                got = sheet.ledger.results[-1]
                for name in ("charges", "lives", "out", "dealer", "void"):
                    assert getattr(got, name) == getattr(result, name), (seed, result.number, name)
            seen |= {result.ending, "void" * result.void, "tie" * (len(result.losers) > 1), max(result.charges)}
        assert tapped.ledger.winner == shown.ledger.winner == game.winner
        assert frame_sheet(tapped).places == (() if game.winner is None else placings(game.results))
        assert len(frame_sheet(tapped).rounds) == len(frame_sheet(shown).rounds) == len(game.results)
    assert seen >= {Ending.KNOCK, Ending.BLITZ, Ending.THREE_ACES, Ending.EMPTY_STOCK, "void", "tie", 2}


def test_the_cards_break_a_tie_and_say_why():
    seen = foreseen(sheet_with(), cards("AS 9S 2D", "", "KH QH 3C", knocker=CY))
    assert [score and score.value for score in seen.scores] == [20, None, 20]
    tie, spared, paid = map(values_of, seen.lines)
    assert tie == {"names": AllOf(["Ann", "Cy"]), "value": 20}
    assert spared == {"name": "Ann", "high": "AS", "low": "KH"}
    assert paid == {"name": "Cy", "lives": lives(Rules(), 2)}


def test_a_tapped_tie_is_questioned_only_where_the_high_card_would_break_it():
    *usual, _advice = foreseen(sheet_with(), lost(ANN, BO)).lines
    assert list(foreseen(sheet_with(ties="all_lose"), lost(ANN, BO)).lines) == usual


def test_an_unfinished_outcome_is_asked_about_and_not_entered():
    sheet = sheet_with(preset="schwimmen")
    unfinished = lost(), Outcome("blitz", holders=(ANN,)), Outcome("blitz"), cards("7S 9S 8D"), cards("AS KS QS")
    questions = [foreseen(sheet, outcome).question for outcome in unfinished]
    # The first two both lack the lowest player. Each of the others lacks something else.
    assert questions[0] == questions[1] and len(set(questions)) == 4
    for outcome, question in zip(unfinished, questions, strict=True):
        with pytest.raises(Unfinished) as refusal:
            sheet.enter(outcome)
        assert phrase_of(refusal.value) == question


def test_the_only_player_without_31_need_not_be_named():
    assert sheet_with(Outcome("blitz", holders=(BO,)), players=2, preset="schwimmen").ledger.lives == (2, 3)


@pytest.mark.parametrize(
    ("outcome", "rules", "cause"),
    [
        (lost(CY), {}, "Cy"),
        (lost(ANN, knocker=CY), {}, "Cy"),
        (cards("AS 9S 2D", "", "KH QH 3C"), {}, "Cy"),
        (lost(7), {}, "0 to 2"),
        (lost(ANN, ANN), {}, "Ann"),
        (Outcome("blitz", (ANN,), (ANN,)), {"blitz_charges": "lowest"}, "Ann"),
        (Outcome("blitz", (ANN,), (BO,)), {}, "has no losers"),
        (Outcome("three_aces", holders=(ANN,)), {}, "No round ends in three_aces"),
        (Outcome("three_aces", holders=(ANN, BO)), {"three_aces": True}, "Only one player"),
        (Outcome("void"), {}, "No round ends in void"),
        (cards("AS 9S 2D", "KH 9S 3C"), {}, "9♠"),
        (cards("AS 9S 2D", "KH QH 8C"), {"deck": 32}, "2♦"),
        (cards("AS 9S", "KH QH 3C"), {}, "Ann.*2"),
        (cards("AS 9S ZZ", "KH QH 3C"), {}, "'zz'"),
    ],
)
def test_an_impossible_outcome_is_refused_with_its_cause(outcome, rules, cause):
    with pytest.raises(ValueError, match=cause):
        sheet_with(lost(CY), lives=1, **rules).enter(outcome)


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        (Setup(("Ann",)), r"2\D+9"),
        (Setup((*NAMES, "Jo")), r"2\D+9"),
        (Setup(("Ann", " ann ")), "ann"),
        (Setup(("Ann", "\u200b")), "at least one letter"),
        (Setup(("Ann", "B" * 21)), "20"),
        (Setup(("Ann", "Bo"), {"lifes": 2}), "'lifes'.*lives"),
        (Setup(("Ann", "Bo"), dealer=2), "seats run from 0 to 1"),
    ],
)
def test_a_bad_setup_is_refused_with_its_cause(setup, cause):
    with pytest.raises(ValueError, match=cause):
        Sheet.new(setup)


def test_undoing_an_early_round_keeps_the_later_ones():
    sheet = sheet_with(lost(ANN), lost(BO), lost(ANN, knocker=ANN), lost(CY))
    assert told_of_undo(sheet, 1) == [{"name": "Ann", "lives": lives(Rules(), 1)}, {"former": "Cy", "name": "Ann"}]
    undone, dropped = sheet.undo(1)
    assert (undone.ledger.lives, dropped) == ((1, 2, 2), [])


def test_later_rounds_that_would_charge_someone_who_sat_them_out_go_too():
    sheet = sheet_with(lost(CY), lost(CY, knocker=CY), Outcome("blitz", holders=(ANN,)), lost(ANN))
    assert told_of_undo(sheet, 1) == [
        {"name": "Bo", "lives": lives(Rules(), 3)},
        {"name": "Cy", "lives": lives(Rules(), 1)},
        {"former": "Ann", "name": "Cy"},
        {"count": 1, "rounds": AllOf([3])},
    ]
    assert sheet.undo(1)[0].ledger.lives == (2, 3, 1)


def test_any_undo_leaves_a_log_that_replays_to_the_standing_shown():
    for seed in range(60):
        rng = random.Random(seed)
        sheet = sheet_with(players=4, lives=2, on_the_bus=seed % 2 == 0)
        for _ in range(40):
            ledger = sheet.ledger
            seats = rng.sample(ledger.playing, rng.randint(1, len(ledger.playing)))
            if ledger.winner is not None or (ledger.results and rng.random() < 0.25):
                sheet, dropped = sheet.undo(rng.randint(1, len(ledger.results)))
                assert len(sheet.ledger.results) == len(ledger.results) - 1 - len(dropped)
            elif rng.random() < 0.2:
                sheet = sheet.hand_deal_to(seats[0])
            else:
                sheet = sheet.enter(rng.choice([lost(*seats, knocker=seats[0]), Outcome("blitz", (), (seats[0],))]))
            assert replay(sheet.games[-1]) == sheet.ledger
            assert sheet.games[-1].winner == sheet.ledger.winner


def test_the_deal_can_be_handed_on_and_passes_from_there():
    sheet = sheet_with().hand_deal_to(BO).hand_deal_to(CY)
    assert sheet.games[-1].log == (CY,)
    assert sheet.enter(lost(BO)).ledger.dealer == ANN


def test_the_tally_follows_names_through_the_evening():
    sheet = sheet_with(lost(ANN), players=2, lives=1)
    with pytest.raises(Refused):
        sheet.enter(lost(BO))
    sheet = sheet.start(Setup(("Cy", "Ann"), {"lives": 1})).enter(lost(0))
    assert sheet.tally() == [("Cy", 0), ("Ann", 1), ("Bo", 1)]
    sheet = sheet.start(Setup(("Ann", "Di"))).enter(lost(0))
    sheet = sheet.start(Setup(("Ed", "Di"))).start(Setup(("BO", "Di")))
    assert (len(sheet.games), sheet.tally()) == (4, [("BO", 1), ("Di", 0), ("Ann", 1)])


def test_a_rematch_can_be_taken_back_to_undo_the_win():
    rematch = sheet_with(lost(ANN), players=2, lives=1).start(Setup(NAMES[:2]))
    with pytest.raises(Refused):
        rematch.enter(lost(ANN)).go_back()
    with pytest.raises(Refused):
        rematch.go_back().go_back()
    assert rematch.go_back().undo(1)[0].tally() == [("Ann", 0), ("Bo", 0)]


def test_the_longest_game_fits_and_the_limits_hold():
    longest = sheet_with(*[lost(seat) for _ in range(20) for seat in range(9)], players=9, lives=20, on_the_bus=True)
    for seat in range(8):
        longest = longest.enter(lost(seat))
    assert longest.ledger.winner == 8
    with pytest.raises(ValueError, match=str(MAX_ROUNDS)):
        sheet_with(*[Outcome("void")] * (MAX_ROUNDS + 1), empty_stock="redeal")
    sheet = sheet_with(lost(ANN))
    for _ in range(MAX_GAMES - 1):
        sheet = sheet.start(Setup(NAMES[:2])).enter(lost(ANN))
    with pytest.raises(ValueError, match=str(MAX_GAMES)):
        sheet.start(Setup(NAMES[:2]))


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        yield store


def test_a_sheet_is_read_back_as_it_was_after_each_change(store):
    sheet = sheet_with(lives=1)
    for change in (
        lambda sheet: sheet,
        lambda sheet: sheet.enter(cards("AS 9S 2D", "", "KH QH 3C")),
        lambda sheet: sheet.hand_deal_to(ANN),
        lambda sheet: sheet.enter(lost(ANN)),
        lambda sheet: sheet.start(Setup(("Zoë", "李"), Rules.preset("schwimmen").to_dict())),
        lambda sheet: sheet.go_back(),
        lambda sheet: sheet.undo(1)[0],
    ):
        sheet = change(sheet)._replace(position=sheet.position + 1, receipts=("id",))
        store.write(changes.save, [Change(None, sheet)])
        assert store.read(sheets.read_sheet, sheet.id) == sheet
    assert (
        store.read(sheets.sheet_behind, sheet.board),
        store.read(sheets.sheet_behind, sheet.id),
        store.read(sheets.read_sheet, sheet.board),
    ) == (
        sheet.id,
        None,
        None,
    )


@pytest.mark.parametrize(
    "damage", ["DELETE FROM sheet_games", "UPDATE sheet_games SET game = replace(game, '[1]', '[7]')"]
)
def test_a_damaged_sheet_is_named_as_such_and_spares_the_others(store, damage):
    damaged, sound = sheet_with(lost(BO)), sheet_with(lost(BO))
    store.write(changes.save, [Change(None, damaged)])
    with closing(sqlite3.connect(store.path)) as database, database:
        database.execute(damage)
    store.write(changes.save, [Change(None, sound)])
    with pytest.raises(DamagedGame):
        store.read(sheets.read_sheet, damaged.id)
    assert store.read(sheets.read_sheet, sound.id) == sound
