"""Deeds, feats and the ladder's stars."""

import pytest

from harness.games import game_with
from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.bots.characters import CHARACTERS
from thirtyone.engine.rules import PRESETS
from thirtyone.players.achievements import FEATS, Finished, achievements
from thirtyone.players.deeds import Deeds, deeds_of
from thirtyone.players.ladder import LADDER, rung_of

HOUR, DAY = 3600, 86400


def games(*changes):
    lost = Finished(("t", 0), 12 * HOUR, "draw", "steady", 2, False, False, Deeds())
    return [lost._replace(key=("t", number), **each) for number, each in enumerate(changes, 1)]


def win(**deeds):
    return {"won": True, "deeds": Deeds(rounds_lost=2, **deeds)}


def earned(found):
    return {feat.id for feat in found.feats if feat.reached == feat.goal}


def test_a_knock_that_holds_by_a_point():
    game = game_with(Rules(lives=2), ["9H 8H 2C", "9S 7S 2D", "AC KC 3D"], "4D", moves=["knock", "pass", "pass"])
    found = [deeds_of(game.rules, game.results, seat) for seat in range(3)]
    assert found == [
        Deeds(rounds=1, safe_run=1, highest=17, escapes=1, boldest_knock=17),
        Deeds(rounds=1, rounds_lost=1, highest=16, last_life=True),
        Deeds(rounds=1, safe_run=1, best_hands=1, highest=21),
    ]


def test_a_failed_knock_is_no_deed_and_a_31_is():
    game = game_with(Rules(lives=1), ["9H 8H 2C", "AS KS 2D"], "QS", moves=["knock", "take", "discard 2D"])
    assert deeds_of(game.rules, game.results, 0) == Deeds(rounds=1, rounds_lost=1, highest=17)
    assert deeds_of(game.rules, game.results, 1) == Deeds(rounds=1, safe_run=1, best_hands=1, highest=31, blitzes=1)


def test_totals():
    found = achievements(games(win(), win(blitzes=2), {}, win(), {"deeds": Deeds(blitzes=1)}))
    assert (found.games, found.evenings, found.wins, found.blitzes, found.best_run) == (5, 1, 3, 3, 2)


@pytest.mark.parametrize(("offset", "evenings"), [(0, 1), (4 * 60, 2), (-8 * 60, 1)])
def test_an_evening_goes_on_past_midnight_in_the_players_own_time(offset, evenings):
    assert achievements(games({"ended": 22 * HOUR}, {"ended": 26 * HOUR}), offset).evenings == evenings


# For each feat, games that earn it, and games that only just do not.
EXAMPLES = {
    "first_win": ([win()], [{}]),
    "blitz": ([{"deeds": Deeds(blitzes=1)}], [win(highest=30)]),
    "nerves": ([win(boldest_knock=17)], [win(boldest_knock=18), win()]),
    "comeback": ([win(last_life=True)], [{"deeds": Deeds(last_life=True)}, win()]),
    "company": ([{"against": "people"}], [win()]),
    "two_blitzes": ([win(blitzes=2)], [win(blitzes=1)] * 2),
    "untouched": ([win() | {"deeds": Deeds(rounds=4)}], [win() | {"deeds": Deeds(rounds=3)}, win(rounds=9)]),
    "hat_trick": ([win()] * 3, [win(), win(), {}, win()]),
    "crowd": ([win() | {"players": 6}], [win() | {"players": 5}, {"players": 9}]),
    "expert": ([win() | {"against": "expert"}], [win() | {"against": "expert", "hinted": True}, win()]),
    "travelled": (
        [win() | {"form": form} for form in ("draw", "widow", "scat")],
        [win(), win() | {"form": "widow"}, {"form": "scat"}],
    ),
    "regular": ([{"ended": day * DAY} for day in range(10)], [{"ended": day // 2 * DAY} for day in range(18)]),
    "collector": ([win(blitzes=30), win(blitzes=2)], [win(blitzes=30)]),
    "ladder": ([win(rung=rung) for rung in LADDER], [win(rung=rung) for rung in [*LADDER][1:]] * 2),
}


@pytest.mark.parametrize("feat", FEATS)
def test_each_feat(feat):
    enough, not_quite = EXAMPLES[feat]
    assert feat in earned(achievements(games(*enough))) - earned(achievements(games(*not_quite)))


def test_only_the_game_that_first_earned_a_feat_brings_it_as_news():
    played = games({}, win(), win())
    fresh = [[feat.id for feat in achievements(played, 0, game.key).feats if feat.fresh] for game in played]
    assert fresh == [[], ["first_win"], []]
    assert not any(feat.fresh for feat in achievements(games({"deeds": None}, win()), 0, ("t", 2)).feats)


def test_stars_add_up_over_games_and_the_third_needs_a_clean_win_without_hints():
    clean = {"won": True, "deeds": Deeds(rounds_lost=1, rung="kitchen")}
    played = games({"deeds": Deeds(highest=25, rung="kitchen")}, clean | {"hinted": True}, win(rung="final"), clean)
    after = [achievements(played[: at + 1], 0, game.key).ladder[0] for at, game in enumerate(played)]
    assert [[star.earned for star in table.stars] for table in after] == [[0, 1, 0], [1, 1, 0], [1, 1, 0], [1, 1, 1]]
    assert [[star.fresh for star in table.stars] for table in after] == [[0, 1, 0], [1, 0, 0], [0, 0, 0], [0, 0, 1]]
    assert [table.latest for table in after] == [True, True, False, True]


def test_a_table_is_on_the_ladder_by_its_opponents_and_a_preset():
    for key, rung in LADDER.items():
        assert set(rung.opponents) <= CHARACTERS.keys()
        assert {rung_of(rules, rung.opponents[::-1]) for rules in PRESETS.values()} == {key}
    assert rung_of(Rules(lives=1), ["vera"]) is rung_of(Rules(), ["vera", None]) is rung_of(Rules(), ["expert"]) is None


@pytest.mark.parametrize("preset", PRESETS)
def test_each_goal_can_be_met_in_each_game(preset):
    def is_met(rung, seed):
        game, bot = Game(PRESETS[preset], [*"ABCDE"][: len(rung.opponents) + 1], seed), get_bot("greedy:27")
        while game.turn is not None:
            game.play(bot(game.view(game.turn)))
        return any(rung.goal.is_met(deeds_of(game.rules, game.results, seat)) for seat in range(len(game.players)))

    assert [key for key, rung in LADDER.items() if not any(is_met(rung, seed) for seed in range(40))] == []
