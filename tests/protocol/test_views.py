import random
from copy import copy

import pytest

from harness.games import NAMES, random_rules
from thirtyone import Game, score
from thirtyone.engine.legality import hand_after
from thirtyone.protocol.table import Frame
from thirtyone.protocol.views import Sent, frame_view, view_from_frame
from thirtyone.protocol.wire import encode, read


def sent(view, earlier=None):
    events, results = (len(earlier.events), len(earlier.results)) if earlier else (0, 0)
    return read(encode(frame_view(view, 0, Sent(1, events, results))), Frame)


def positions(seed):
    rng = random.Random(seed)
    game = Game(random_rules(rng), NAMES[: rng.randint(2, 9)], seed)
    for _ in range(150):
        yield game, rng
        if game.turn is None:
            return
        game.play(rng.choice(game.view(game.turn).legal_moves))


@pytest.mark.parametrize("seed", range(20))
def test_a_view_survives_its_frames_whole(seed):
    earlier, told = {}, {}
    for game, rng in positions(seed):
        # Not every seat each time, so that an increment covers one step or many.
        for seat in dict.fromkeys([game.turn, rng.choice([None, *range(len(game.players))])]):
            view = game.view(seat)
            frame = sent(view, earlier.get(seat))
            earlier[seat] = view_from_frame(frame, earlier.get(seat))
            told[seat] = told.get(seat, []) + frame.events
            assert earlier[seat] == view
            assert (earlier[seat].score, earlier[seat].winner) == (view.score, frame.winner)
            if game.turn is None or rng.random() < 0.1:
                assert view_from_frame(sent(view), None) == view_from_frame(sent(view), earlier[seat]) == view
                assert sent(view).events == told[seat]


@pytest.mark.parametrize("seed", range(20))
def test_outcomes_are_what_the_engine_allows_and_gives(seed):
    for game, _ in positions(seed):
        view = game.view(game.turn)
        if view.phase in ("opening", "over"):
            continue
        ahead = copy(game)
        if "take" in view.legal_moves:
            ahead.play("take")
        taken = ahead.view(game.turn)
        moves = [move for move in taken.legal_moves if move.action in ("discard", "swap", "swap all")]
        expected = {move: score(hand_after(taken.hand, taken.widow, move), game.rules).value for move in moves}
        assert {move: worth.value for move, worth in sent(view).outcomes.items()} == expected
