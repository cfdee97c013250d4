import json
from pathlib import Path

import pytest

from thirtyone import Game, IllegalMove

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))["cases"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    game = Game.from_record(case["record"], seed=0)
    # The game deals on by itself; a 31 in that deal would add a result that the case knows nothing of.
    assert len(game.log) - len(case["record"]["log"]) <= 1
    expected = dict(case["expect"])
    for move in expected.pop("refused", ()):
        before = game.record(), game.view(game.turn)
        with pytest.raises(IllegalMove):
            game.play(move)
        assert (game.record(), game.view(game.turn)) == before
    found = {
        "rounds": len(game.results),
        "turn": game.turn,
        "winner": game.winner,
        "legal": sorted(map(str, game.view(game.turn).legal_moves)),
    }
    if game.results:
        last = game.results[-1]
        found |= {"lives": list(last.lives), "out": list(last.out), "ending": str(last.ending)}
    assert {key: found[key] for key in expected} == expected
