import re

import pytest

from harness.games import game_with
from thirtyone import Game, Rules
from thirtyone.engine.cards import CARDS
from thirtyone.protocol.wire import Refused
from thirtyone.table.bot_moves import play_for_mover
from thirtyone.table.lessons import begin_lesson, end_lesson, guide_for, keep_to_lesson, remember_tips
from thirtyone.table.table import Table
from thirtyone.words.lessons import LESSONS
from thirtyone.words.tips import LAST_TURN, ON_YOUR_OWN

KNOCKED = ["knock", "pass", "pass"]


def lesson(form, name="Ann"):
    return begin_lesson(Table.new("browser", Rules()).add_person(name), form)


def positions(table):
    while step := table.lesson_step:
        yield table, step
        table = play_for_mover(table)


def guide(table):
    return guide_for(table, 0, table.game.view(0))


def learning(game):
    """A table whose learner has skipped the lesson, and is playing `game`."""
    return end_lesson(lesson("draw"), 0)._replace(game=game)


@pytest.mark.parametrize("form", LESSONS)
def test_the_prepared_round_is_a_real_one_that_the_learner_wins(form):
    *_, (table, step) = positions(lesson(form))
    game = Game.from_record(table.play(step.move).game.record())
    assert (game.results[0].knocker, game.results[0].charges) == (0, (0, 0, 1))
    assert [member.bot for member in table.seated] == [None, "pip", "bruno"]


@pytest.mark.parametrize("form", LESSONS)
def test_pages_speak_of_the_cards_and_players_that_are_there(form):
    for table, step in positions(lesson(form, "Pip")):
        view, said = table.game.view(0), " ".join(str(page.text) for page in guide(table).pages)
        assert bool(step.order) == (view.turn == 0)
        said = said.replace("2♥ 3♥ K♠ is worth 5", "")
        assert set(re.findall("(?:10|[2-9JQKA])[♠♥♣♦]", said)) <= {card.face for card in view.hand + view.face_up}
        assert all(int(value) == view.score.value for value in re.findall(r"makes? (\d+)", said))
        assert not re.search("Pip(?! 2)", said)


@pytest.mark.parametrize("form", LESSONS)
def test_every_other_move_is_explained(form):
    for table, step in positions(lesson(form)):
        if not step.order:
            continue
        keep_to_lesson(table, [step.move])
        for move in {*table.game.view(0).legal_moves, "draw", "swap all", "discard AS"} - {step.move}:
            order = step.order.given(**{card: card for card in CARDS})
            with pytest.raises(Refused, match=f". {order!s}$") as refused:
                keep_to_lesson(table, [move])
            if compared := re.search(r"leave you (\d+), and you can have (\d+)", str(refused.value)):
                assert int(compared[1]) < int(compared[2])


def test_the_discard_that_comes_with_a_take_is_checked_too():
    table = next(table for table, step in positions(lesson("draw")) if step.order and step.move == "take")
    assert guide(table).after_take.points == ("5H",)
    with pytest.raises(Refused, match="leave you 22, and you can have 27"):
        keep_to_lesson(table, ["take", "discard KH"])


@pytest.mark.parametrize("form", LESSONS)
def test_only_the_learner_has_a_guide_and_can_skip_at_any_point(form):
    for table, _ in positions(lesson(form).add_person("Eve")):
        assert guide_for(table, 3, table.game.view(None)) is None
        with pytest.raises(Refused):
            end_lesson(table, 3)
        skipped = end_lesson(table, 0)
        assert not guide(skipped).lesson
        for move in skipped.game.view(skipped.game.turn).legal_moves:
            keep_to_lesson(skipped, [move])


def test_the_learner_is_sent_on_their_way():
    *_, (table, step) = positions(lesson("draw"))
    # Seeded, because a blitz on the next deal would take the page's place.
    table = table._replace(game=Game.from_record(table.game.record(), seed=0)).play(step.move)
    assert [page.text for page in guide(table).pages] == [ON_YOUR_OWN]
    assert guide(end_lesson(table, 0)).pages == []
    while table.game.turn:
        table = table.play("draw")
        table = table.play(f"discard {table.game.view(table.game.turn).picked}")
    assert guide(table.play("draw")).pages == []


@pytest.mark.parametrize(
    ("rules", "hands", "moves", "tip"),
    [
        (Rules(), ["AH KH QH", "2C 5D 9S", "KD QD 9D"], [], "31 is a blitz"),
        (Rules(), ["AH 9H KS", "2C 5D 9S", "2S 5S 9D"], KNOCKED, "In a tie"),
        (Rules(), ["2C 5D 9S", "AH 9H KS", "KD QD 9D"], KNOCKED, "A knock is a bet"),
        (Rules(lives=1, on_the_bus=True), ["AH 9H KS", "2C 5D 9S", "KD QD 9D"], KNOCKED, "rides the bus"),
        (Rules(lives=1), ["AH 9H KS", "2C 5D 9S", "KD QD 9D"], KNOCKED, "A player who is out"),
        (Rules(lives=1), ["2C 5D 9S", "AH 9H KS", "KD QD 9D"], KNOCKED, "You are out"),
        (Rules(exchange="widow"), ["AH 9H KS", "2C 5D 9S", "KD QD 9D"], ["pass"] * 4, "everyone passes"),
    ],
)
def test_a_tip_comes_the_first_time_only(rules, hands, moves, tip):
    table = learning(game_with(rules, hands, moves=moves))
    assert [each.round for each in guide(table).tips if tip in str(each.text)] == [1]
    assert guide(remember_tips(table)).tips == []


def test_the_first_knock_by_another_is_explained():
    table = learning(game_with(Rules(), ["AH 9H KS", "KD QD 9D", "2C 5D 9S"], "3C", "4C", ["draw", "discard 4C"]))
    table = table.play("knock", "pass")
    assert [page.text for page in guide(table).pages] == [LAST_TURN]
    assert guide(remember_tips(table.play("pass"))._replace(game=table.game)).pages == []
