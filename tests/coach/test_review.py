import json

import pytest

from harness.games import NAMES
from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.coach.review import reviewing


def record_of(preset, bot, seed=5, players=3):
    game = Game(Rules.preset(preset), NAMES[:players], seed)
    bots = [get_bot(bot, seed), *[get_bot("steady")] * (players - 1)]
    while game.turn is not None:
        game.play(bots[game.turn](game.view(game.turn)))
    return game.record()


def review(record, seat=0):
    work, shares = reviewing(record, seat), []
    try:
        while True:
            shares.append(next(work))
    except StopIteration as finished:
        assert shares == sorted(shares) and shares[-1] == 1
        return finished.value


@pytest.mark.parametrize("preset", ["draw", "widow"])
def test_the_experts_own_play_has_no_mistakes(preset):
    found = review(record_of(preset, "expert"))
    assert found.decisions > 5
    assert (found.mistakes, found.cost, found.puzzles) == (0, 0, [])


@pytest.mark.parametrize("preset", ["draw", "widow"])
def test_careless_play_gives_three_puzzles_and_the_sum_adds_up(preset):
    found = review(record_of(preset, "random", seed=8))
    costs = [puzzle.cost for puzzle in found.puzzles]
    assert len(costs) == 3 and costs == sorted(costs, reverse=True) and sum(costs) <= found.cost + 1e-3
    for puzzle in found.puzzles:
        assert not next(choice for choice in puzzle.advice.choices if choice.label == puzzle.played).sound
        assert not found.graph[puzzle.point].settled
    assert found.graph[0].chance == pytest.approx(1 / 3, abs=1e-3)
    assert found.graph[-1].chance == found.won
    assert found.graph[0].chance - found.cost + found.luck == pytest.approx(int(found.won), abs=1e-3)


def test_a_decision_is_judged_without_the_cards_that_were_hidden():
    """Bo's hand differs, and wins or loses, but Ann's knock on 7 is the same mistake."""
    puzzles, winners = [], []
    for bo in (["AS", "KS", "9S"], ["2S", "3D", "4H"]):
        top = [card for pair in zip(["7C", "2D", "3H"], bo, strict=True) for card in pair] + ["5D"]
        deck = top + [rank + suit for rank in "23456789TJQKA" for suit in "CDHS" if rank + suit not in top]
        log = ["cut AC 2C", f"deal {' '.join(deck)}", "knock", "pass"]
        found = review({**Game(Rules(lives=1), NAMES[:2]).record(), "log": log})
        puzzles.append(found.puzzles)
        winners.append(found.won)
    assert winners == [False, True]
    assert len(puzzles[0]) == 1 and puzzles[0] == puzzles[1]


def test_a_game_in_play_is_not_reviewed(command, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(Game(Rules(), NAMES[:2], 1).record()))
    outcome = command("review", tmp_path / "game.json")
    assert (outcome.status, outcome.out) == (2, "") and "not finished" in outcome.err


def test_the_command_reviews_the_player_that_is_named(command, tmp_path):
    record = record_of("draw", "random", seed=8)
    (tmp_path / "game.json").write_text(json.dumps(record))
    shown = command("review", tmp_path / "game.json").out
    assert all(words in shown for words in ("Review for Ann", "Luck", "3. Round", "(played)"))
    assert json.loads(command("review", tmp_path / "game.json", "--player", " bo ", "--json").out)["seat"] == 1
    assert "Zed" in command("review", tmp_path / "game.json", "--player", "Zed").err
