import json
import random
import re

import pytest
from msgspec.structs import replace

from harness.games import NAMES, play_randomly, record_with
from harness.phrases import uses, values_of
from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.coach.advice import advise
from thirtyone.coach.review import reviewing
from thirtyone.engine.rules import PRESETS
from thirtyone.language import ENGLISH
from thirtyone.protocol.wire import encode
from thirtyone.storage import changes
from thirtyone.storage.changes import Change
from thirtyone.storage.store import Store
from thirtyone.terminal.saved import new_table
from thirtyone.words import claims


def listed(puzzle):
    return puzzle.advice.choices + puzzle.advice.other_takes


def record_of(preset, bot, seed=5, players=3):
    game = Game(Rules.preset(preset), NAMES[:players], seed)
    bots = [get_bot(bot, seed), *[get_bot("steady")] * (players - 1)]
    while game.turn is not None:
        game.play(bots[game.turn](game.view(game.turn)))
    return game.record()


def review(record, seat=0, by_name=False):
    work, shares = reviewing(record, seat, by_name), []
    try:
        while True:
            shares.append(next(work))
    except StopIteration as finished:
        assert shares == sorted(shares) and shares[-1] == 1
        return finished.value


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("knock_after_move", [False, True])
def test_no_move_that_a_hint_allows_is_a_mistake(preset, knock_after_move):
    game, rng = Game(Rules.preset(preset, knock_after_move=knock_after_move), NAMES[:3], 5), random.Random(1)
    while game.turn is not None:
        game.play(rng.choice([choice for choice in advise(game.view(game.turn)).choices if choice.sound]).move)
    found = review(game.record())
    assert found.decisions > 5
    assert (found.mistakes, found.cost, found.puzzles) == (0, 0, [])


@pytest.mark.parametrize("preset", ["draw", "widow"])
def test_careless_play_gives_three_puzzles_and_the_sum_adds_up(preset):
    found = review(record_of(preset, "random", seed=8))
    costs = [puzzle.cost for puzzle in found.puzzles]
    assert len(costs) == 3 and costs == sorted(costs, reverse=True) and sum(costs) <= found.cost + 1e-3
    for puzzle in found.puzzles:
        assert not next(choice for choice in listed(puzzle) if choice.label == puzzle.played).sound
        assert puzzle.why and not uses(puzzle.why, claims.EITHER_IS_FINE)
        assert not found.graph[puzzle.point].settled
    assert found.graph[0].chance == pytest.approx(1 / 3, abs=1e-3)
    assert found.graph[-1].chance == found.won
    assert found.graph[0].chance - found.cost + found.luck == pytest.approx(int(found.won), abs=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_a_game_that_ends_at_the_round_limit_has_a_graph_for_those_still_in(seed):
    game = play_randomly(Game(Rules(lives=5, round_limit=2), NAMES[:3], seed), random.Random(seed))
    graphs = [review(game.record(), seat).graph for seat in range(3)]
    assert [graph[-1].chance for graph in graphs] == [seat == game.winner for seat in range(3)]
    assert all(0 < point.chance < 1 for point in graphs[game.winner][:-1])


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


@pytest.mark.parametrize("given", ["8D", "2D"])
def test_a_take_is_told_with_the_card_that_was_really_discarded(given):
    moves = ["take", f"discard {given}", "knock", "pass"]
    found = review(record_with(Rules(lives=1), ["KH JD 8D", "AS KS 9S"], "2D", moves=moves))
    puzzle = next(puzzle for puzzle in found.puzzles if puzzle.lap == 1)
    assert values_of(puzzle.played) == {"taken": "2D", "given": given}
    assert uses(puzzle.why, claims.IF_PLAYED) == [{"value": {"8D": 12, "2D": 18}[given]}]
    assert [choice.discard for choice in listed(puzzle) if choice.label == puzzle.played] == [given]
    assert found.decisions == 2


@pytest.mark.parametrize("preset", PRESETS)
def test_another_seat_is_spoken_of_by_name(preset):
    record = record_of(preset, "random", seed=8)
    reviews = [review(record, by_name=by_name) for by_name in (False, True)]
    # Whoever plays a puzzle on the table sits in that seat, so its view does say "you".
    told = [replace(each, puzzles=[replace(puzzle, view=None) for puzzle in each.puzzles]) for each in reviews]
    own, other = (encode(each, ENGLISH).decode().lower() for each in told)
    assert re.search(r"\byou", own) and not re.search(r"\byou", other)
    assert other.count("ann") > own.count("ann")


def test_the_command_reviews_a_saved_game_for_the_person_who_played_it(command, tmp_path):
    with Store(tmp_path) as store:
        table = new_table(Rules(lives=1), ["bot:steady", "Ann"], None, "steady", 1)
        store.write(changes.save, [Change(None, table)])
    assert command("review", "1", "--data", tmp_path).status == 2
    with Store(tmp_path) as store:
        before = table
        while table.in_play:
            table = table.play(table.game.view(table.game.turn).legal_moves[-1])
        store.write(changes.save, [Change(before, table)])
    own, other = (command("review", "1", "--data", tmp_path, *more).out for more in ([], ["--player", "Bo"]))
    assert "Ann" in own.split("\n")[1] and "Bo" in other.split("\n")[1]
    assert "You " in own and "You " not in other
    assert "thirtyone games" in command("review", "2", "--data", tmp_path).err


def test_a_game_in_play_is_not_reviewed(command, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(Game(Rules(), NAMES[:2], 1).record()))
    outcome = command("review", tmp_path / "game.json")
    assert (outcome.status, outcome.out) == (2, "") and outcome.err


def test_the_command_reviews_the_player_that_is_named(command, tmp_path):
    record = record_of("draw", "random", seed=8)
    (tmp_path / "game.json").write_text(json.dumps(record))
    shown = command("review", tmp_path / "game.json").out
    found, words = review(record, by_name=True), " ".join(shown.split())
    assert len(found.puzzles) == 3
    assert all(str(line) in words for line in (*found.summary, *(puzzle.played for puzzle in found.puzzles)))
    assert json.loads(command("review", tmp_path / "game.json", "--player", " bo ", "--json").out)["seat"] == 1
    assert "Zed" in command("review", tmp_path / "game.json", "--player", "Zed").err
