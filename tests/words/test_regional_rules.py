"""What a table says under the regional rules."""

import pytest

from harness import phrases
from harness.games import NAMES, game_with
from thirtyone import Rules
from thirtyone.engine.rules import OPTIONS, PRESETS
from thirtyone.protocol.wire import encode
from thirtyone.words.moments import verdict
from thirtyone.words.phrases import Voice
from thirtyone.words.prompts import final_moves, prompt, round_title
from thirtyone.words.rulebook import explain_rules, unused_options
from thirtyone.words.showdown import explain_result, winner_after

HANDS, WIDOW = ["AH KH 7C", "KS 9S 8D", "8C 9C 7D"], "QH 7S 9D"  # 21, 19 and 17
DUTCH = Rules.preset("eenendertigen", opening="none")
FRENCH = Rules.preset("schwimmen", opening="none", deck=36, passing="never", swap_all="last")
FOR_HIGHEST = Rules(showdown_charges="all_but_highest")
SHOWDOWN = ["knock", "pass", "pass"]


def view_after(rules, *moves, widow=WIDOW):
    game = game_with(rules, HANDS, widow, moves=moves)
    return game.view(game.turn)


def filled_in(sentences):
    """Return what each sentence names, in English."""
    return [[str(value) for value in phrases.values_of(each).values()] for each in phrases.entries(sentences)]


@pytest.mark.parametrize(
    ("rules", "moves", "widow", "final"),
    [
        (Rules.preset("widow", opening="none"), [], WIDOW, {"knock"}),
        (DUTCH, [], WIDOW, {"pass", "swap all"}),
        (DUTCH, [], "AD KD QD", {"pass"}),
        (DUTCH, ["pass", "pass"], WIDOW, set()),
        (PRESETS["eenendertigen"], [], WIDOW, set()),
        (FRENCH, [], WIDOW, {"knock", "swap all"}),
        (FRENCH, ["knock"], WIDOW, set()),
    ],
)
def test_a_move_is_final_only_if_it_gives_something_up(rules, moves, widow, final):
    assert set(map(str, final_moves(view_after(rules, *moves, widow=widow)))) == final


@pytest.mark.parametrize(
    ("rules", "moves", "named"),
    [(DUTCH, ["swap 7C QH"], ["Ann", "31"]), (DUTCH, ["pass", "swap all"], []), (FRENCH, ["knock"], ["Ann"])],
)
def test_a_last_turn_names_its_cause(rules, moves, named):
    view = view_after(rules, *moves)
    assert filled_in([prompt(view, Voice(rules, NAMES, view.seat))]) == [named]


def test_the_highest_hand_is_the_one_to_beat():
    [result] = game_with(FOR_HIGHEST, HANDS[::-1], moves=SHOWDOWN).results
    lines = explain_result(result, Voice(FOR_HIGHEST, NAMES))
    assert filled_in(lines) == [["Cy", "21"], ["Ann", "two tokens"], ["Bo", "one token"]]
    verdicts = [verdict(result, Voice(FOR_HIGHEST, NAMES, you)) for you in (1, 2)]
    assert filled_in(verdicts) == [["2"], ["2"]] and verdicts[0] != verdicts[1]


def test_a_tie_for_highest_is_broken_by_the_cards_that_it_names():
    [result] = game_with(FOR_HIGHEST, ["AD 8D 3C", "KH 9H 2C", "4S 5S 2D"], moves=SHOWDOWN).results
    assert phrases.figures(" ".join(map(str, explain_result(result, Voice(FOR_HIGHEST, NAMES))))) == "19 A♦ K♥"


@pytest.mark.parametrize(("charges", "winner", "named"), [("lowest", None, []), ("all_but_highest", 0, ["Ann"])])
def test_the_last_round_names_the_leader_unless_the_lead_is_shared(charges, winner, named):
    rules = Rules(round_limit=1, showdown_charges=charges)
    game = game_with(rules, HANDS, moves=SHOWDOWN)
    [result], voice = game.results, Voice(rules, NAMES)
    unlimited = explain_result(result, voice._replace(rules=rules.replace(round_limit=0)))
    assert filled_in(explain_result(result, voice)[len(unlimited) :])[-1] == named
    assert winner_after(result, rules) == game.winner == winner


def test_a_winner_on_lives_need_not_be_the_first_seat_still_in():
    view = game_with(FOR_HIGHEST.replace(round_limit=1), HANDS[::-1], moves=SHOWDOWN).view(None)
    assert filled_in([prompt(view, Voice(view.rules, NAMES))]) == [["Cy"]]


def test_a_round_is_counted_towards_the_limit_until_it_is_past():
    assert [phrases.figures(str(round_title(Rules(round_limit=5), number))) for number in (3, 6)] == ["3 5", ""]


@pytest.mark.parametrize("rules", [DUTCH, DUTCH.replace(blitz_last_turn=False), FOR_HIGHEST])
def test_the_rulebook_follows_exactly_the_options_that_have_an_effect(rules):
    def books(option):
        values = [True, False] if option.values is bool else list(option.values)[:3]
        return {encode(explain_rules(rules.replace(**{option.name: value}))) for value in values}

    # With 32 cards a suited pair always beats the odd card.
    idle = [name for name, option in OPTIONS.items() if name != "best_suit" and len(books(option)) == 1]
    assert idle == unused_options(rules)
