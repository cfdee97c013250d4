import json
import shlex
from itertools import islice

import pytest

from thirtyone import Card, Rules
from thirtyone.coach.advice import advise
from thirtyone.coach.odds import SAMPLES, Shape, hands_of, knock_table, odds, sample
from thirtyone.engine.rules import PRESETS

pytestmark = pytest.mark.slow


def answer(command, line):
    outcome = command(*shlex.split(line), "--json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


@pytest.mark.parametrize(
    ("position", "move"),
    [
        ("ah kh 2c --face-up 10h --players 4 --lap 2", "take"),
        ("9H 8H 6H --face-up 2c --players 4 --lap 1", "knock"),
        ("2H 3C 7S --face-up 2D --players 3 --lap 1", "draw"),
        ("KH QH 9H 2C --players 2 --lap 3", "discard 2C"),
        ("AS KS 2D --face-up 'QS 3C 9D' --rules widow --players 3 --lap 2 --knocked", "swap 2D QS"),
        ("2S 3D 4C --opening --rules widow --players 3", "swap all"),
        ("KS 9S 7D --face-up 8S,JC,QD --rules eenendertigen --players 3 --lap 2 --standing 2", "swap 7D 8S"),
        ("KS 9S 7D --face-up 8H,JC,QC --rules eenendertigen --players 2 --lap 2 --shown AH,KH,QH", "swap all"),
    ],
)
def test_plain_positions(command, position, move):
    found = answer(command, f"advise {position}")
    assert found["move"] == move
    assert " ".join(command("advise", *shlex.split(position)).out.split()).startswith(found["summary"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("advise AH KH 2C", "lacks --face-up, --players and --lap"),
        ("advise AH KH --face-up 2C --players 2 --lap 1", "three cards"),
        ("advise AH KH 2C --face-up 2C --players 2 --lap 1", "twice"),
        ("advise AH KH QH --face-up 2C --players 2 --lap 1", "already ended the round"),
        ("advise AH KH 2C --face-up 3C --rules widow --players 2 --lap 1", "the widow is three cards"),
        ("advise AH KH 2C --face-up 3C --players 4 --lap 1 --place 1 --knocked", "so early"),
        ("advise AH KH 2C --face-up 3C --players 4 --lap 31", "lap limit"),
        ("advise AH KH 7C --face-up '2C 8C 9C' --rules schwimmen --players 2 --lap 1", "32"),
        ("advise AH KH 7C --face-up 7D,8C,9C --rules eenendertigen --players 2 --lap 2 --knocked", "--standing"),
        ("advise AH KH 7C --face-up 7D,8C,9C --rules eenendertigen --players 2 --lap 2 --standing 2", "0 to 1"),
        ("advise AH KH 7C --face-up 7D,8C,9C --rules eenendertigen --players 2 --lap 2 --shown AS,KS", "three cards"),
        ("advise AH KH 7C --face-up 7D --players 2 --lap 2 --standing 1", "a pass is final"),
        ("advise AH KH 7C --face-up 7D --players 2 --lap 2 --shown AS,KS,QS", "a last turn after a 31"),
        ("odds 24", "--players and --lap"),
        ("odds 31 --lap 1 --players 2", "ends the round"),
        ("odds 1 --lap 1 --players 2", "no hand is worth 1"),
        ("odds lots --lap 1 --players 2", "a number"),
    ],
)
def test_what_is_missing_or_impossible_is_named(command, line, cause):
    outcome = command(*shlex.split(line))
    assert outcome.status == 2 and cause in outcome.err and outcome.err.count("\n") == 1


def test_a_value_is_better_when_it_is_higher_or_earlier(command):
    def paying(value, lap):
        return answer(command, f"odds {value} --lap {lap} --players 5")["paying_after_knock"]

    assert paying(26, 2) < paying(20, 2) < paying(17, 2) < paying(17, 5)


def test_the_table_of_when_to_knock_follows_the_rules(command):
    first, second = answer(command, "odds --players 3 --set first_lap_knock=false")["knock_from"]["3"][:2]
    assert first is None and 15 <= second <= 30


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize(("players", "lap"), [(2, 1), (4, 3)])
def test_odds_the_table_and_advise_agree(preset, players, lap):
    rules = Rules.preset(preset)
    stop = {"pass", "swap all"} if rules.pass_is_final else {"knock"}
    knock_from = knock_table(rules, [players])[players][lap - 1] or 31
    for value in {20, 22, 24, 27} & set(hands_of(rules)):
        for found in odds(rules, value, players, lap).shapes:
            if found.shape is Shape.OTHER:
                assert found.verdict != ("play on" if value >= knock_from else "knock")
            # These hands are none of those that the verdict was drawn from.
            for verdict in islice(sample(rules, value, found.shape, players, lap), SAMPLES, SAMPLES + 10):
                sound = {choice.move in stop for choice in advise(verdict.view).choices if choice.sound}
                assert {"knock": {True}, "play on": {False}}.get(found.verdict, set()) <= sound


def test_where_nobody_knocks_the_odds_are_those_of_a_pass(command):
    line = "odds 30 --rules eenendertigen --players 3 --lap 2"
    assert answer(command, line)["paying_after_knock"] < 0.2
    assert "knock" not in command(*line.split()).out.lower()


def test_odds_says_where_the_shape_decides(command):
    found = answer(command, "odds 21 --players 2 --lap 1")
    verdicts = {shape["shape"]: shape["verdict"] for shape in found["shapes"]}
    assert (found["verdict"], verdicts["ace_and_ten"], verdicts["other"]) == ("depends", "play on", "depends")
    shown = command("odds", "21", "--players", "2", "--lap", "1").out
    assert all(Card(shape["example"][0]).face in shown for shape in found["shapes"])
