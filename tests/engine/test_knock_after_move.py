"""The house rule by which a discard or a swap may end with a knock."""

import json
import pickle

import pytest

from harness.games import game_with, record_with
from harness.phrases import values_of
from thirtyone import BadRecord, Game, IllegalMove, Move, Rules
from thirtyone.engine.rules import PRESETS

PILE = Rules(knock_after_move=True)
WIDOW = Rules.preset("widow", knock_after_move=True, opening="none")
HANDS = ["KH QH 2C", "9D 3C 6H", "5S 7S 7C"]  # 20, 9 and 12
FACE_UP = {"pile": "8H", "widow": "8H AS 4D"}
TURNS = [
    (PILE, ["draw", "discard 2C knock"], "discard"),
    (PILE, ["take", "discard 2C knock"], "discard"),
    (WIDOW, ["swap 2C 8H knock"], "swap"),
    (WIDOW, ["swap all knock"], "swap_all"),
]


def game_after(rules, *moves):
    return game_with(rules, HANDS, FACE_UP[rules.exchange], "4S", moves)


def closing_moves(game):
    return {move for move in game.view(game.turn).legal_moves if move.endswith(" knock")}


def refusal(game, move):
    with pytest.raises(IllegalMove) as refused:
        game.play(move)
    return refused.value


def test_it_is_off_in_every_preset():
    assert not any(rules.knock_after_move for rules in PRESETS.values())
    game = game_after(Rules(), "draw")
    assert not closing_moves(game)
    assert refusal(game, "discard 2C knock").reason == "knock_alone"


@pytest.mark.parametrize(("rules", "moves", "kind"), TURNS)
def test_it_is_one_turn_whose_event_is_followed_by_a_knock(rules, moves, kind):
    game = game_after(rules, *moves)
    view = game.view(0)
    assert (view.knocker, view.turns, view.turn) == (0, 1, 1)
    assert [(event.kind, event.seat) for event in view.events[-2:]] == [(kind, 0), ("knock", 0)]
    assert view.hand == game_after(rules, *(move.removesuffix(" knock") for move in moves)).view(0).hand
    game.play("pass")
    assert not game.results
    game.play("pass")
    assert (game.results[0].ending, game.results[0].knocker) == ("knock", 0)


@pytest.mark.parametrize(("rules", "moves", "kind"), TURNS)
def test_a_record_has_it_as_one_step(rules, moves, kind):
    game = game_after(rules, *moves)
    record = json.loads(json.dumps(game.record()))
    assert (record["log"][2:], record["rules"]["knock_after_move"]) == (moves, True)
    assert Game.from_record(record).view(0) == game.view(0)
    record["rules"]["knock_after_move"] = False
    with pytest.raises(BadRecord, match=r"knock'"):
        Game.from_record(record)


@pytest.mark.parametrize("rules", [PILE, WIDOW])
def test_the_plain_knock_stays(rules):
    assert game_after(rules, "knock").view(None).knocker == 0


def test_the_opening_cannot_end_with_a_knock():
    game = game_after(WIDOW.replace(opening="first"))
    assert not closing_moves(game)
    assert refusal(game, "swap all knock").reason == "opening"


@pytest.mark.parametrize("first", ["knock", "swap all knock"])
def test_a_round_has_one_knock(first):
    game = game_after(WIDOW, first)
    assert not closing_moves(game)
    assert refusal(game, "swap all knock").reason == "already_knocked"


def test_first_lap_knock_holds_to_the_last_discard_of_the_lap():
    lap = ["take", "discard 8H"] * 3
    game = game_after(PILE.replace(first_lap_knock=False), *lap[:-1])
    assert refusal(game, "discard 8H knock").reason == "first_lap"
    game.play(lap[-1])
    game.play("take")
    assert len(closing_moves(game)) == 4


def test_the_minimum_is_asked_of_the_hand_that_the_move_leaves():
    raised = game_after(WIDOW.replace(knock_minimum=28))
    assert closing_moves(raised) == {"swap 2C 8H knock"}
    assert "knock" not in raised.view(0).legal_moves
    lowered = game_after(WIDOW.replace(knock_minimum=20))
    assert "knock" in lowered.view(0).legal_moves
    assert values_of(refusal(lowered, "swap all knock").phrase) == {"needed": 20, "value": 11}
    assert closing_moves(game_after(PILE.replace(knock_minimum=21), "take")) == {"discard 2C knock"}


def test_a_knock_does_not_excuse_an_illegal_discard():
    game = game_after(PILE.replace(throw_back=False), "take")
    assert [refusal(game, f"discard {card} knock").reason for card in ("8H", "AS")] == ["just_taken", "not_in_hand"]


def test_a_31_with_a_knock_is_a_blitz():
    [result] = game_with(PILE, HANDS, "AH", moves=["take", "discard 2C knock"]).results
    assert (result.ending, result.holders, result.charges) == ("blitz", (0,), (0, 1, 1))


def test_a_loser_pays_as_a_knocker():
    [result] = game_with(WIDOW, HANDS, "2H 3S 4D", moves=["swap all knock", "pass", "pass"]).results
    assert result.charges == (2, 0, 0)


def test_it_forestalls_the_lap_limit():
    game = game_after(WIDOW.replace(lap_limit=1), "pass", "pass", "swap all knock", "pass")
    assert (len(game.results), game.turn) == (0, 1)


@pytest.mark.parametrize("empty_stock", ["reshuffle", "showdown", "redeal"])
def test_a_knock_with_the_last_card_of_the_stock(empty_stock):
    hands = ["7C 7D 8S", "8C 9C 7H", "TC JC 7S", "QC KC 8D", "9D TD 8H", "JD QD 9S", "9H TH KD", "JH QH TS", "JS QS KH"]
    moves = [move for suit in "CDHS" for move in ("draw", f"discard A{suit}")]
    moves[-1] += " knock"
    game = Game.from_record(record_with(PILE.replace(deck=32, empty_stock=empty_stock), hands, "KS", moves=moves))
    if empty_stock == "reshuffle":
        assert (len(game.results), game.view(None).knocker, game.view(None).stock_size) == (0, 3, 4)
    else:
        result = game.results[0]
        assert (result.ending, result.knocker, result.void, result.losers) == ("empty_stock", 3, False, (0,))


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Discard 2♣ KNOCK", "discard 2C knock"),
        ("swap 2c for king of hearts knock", "swap 2C KH knock"),
        (" swap  all  knock ", "swap all knock"),
    ],
)
def test_notation(typed, written):
    move, plain = Move(typed), Move(written.removesuffix(" knock"))
    assert move == written and move is Move(written) is pickle.loads(pickle.dumps(move))
    assert (move.action, move.give, move.take) == (plain.action, plain.give, plain.take)
    assert (move.knocks, plain.knocks, Move("knock").knocks) == (True, False, True)


@pytest.mark.parametrize("text", ["draw", "take", "pass", "knock", "cut 2C 3C", "swap all knock", "discard"])
def test_nothing_else_is_written_with_a_knock(text):
    with pytest.raises(ValueError):
        Move(f"{text} knock")
