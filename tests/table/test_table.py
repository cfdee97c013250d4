import pytest

from harness.games import game_with
from thirtyone import IllegalMove, Rules
from thirtyone.protocol.wire import Refused
from thirtyone.table.bot_moves import play_for_mover
from thirtyone.table.pacing import seconds_until_move
from thirtyone.table.table import Table


@pytest.fixture
def lobby():
    return Table.new("terminal", Rules(lives=1), seed=1).add_person("Ann").add_bot("beginner").add_person("Ben")


def finished(table):
    while table.in_play:
        table = play_for_mover(table)
    return table


def test_seats_follow_the_order_of_arrival(lobby):
    assert lobby.start().game.players == ("Ann", "Bo", "Ben")
    assert lobby.member(lobby.roster.host).name == "Ann"


def test_a_move_leaves_the_old_table_as_it_was(lobby):
    table = lobby.start()
    record = table.game.record()
    assert table.play("draw").position == table.position + 1
    with pytest.raises(IllegalMove):
        table.play("draw", "knock")
    assert table.game.record() == record


def test_a_seed_repeats_the_game_and_a_rematch_differs(lobby):
    first = finished(lobby.start())
    assert first.game.log == finished(lobby.start()).game.log
    rematch = finished(first.start())
    assert rematch.game.log != first.game.log
    assert first.member(first.roster.seats[first.game.winner]).wins == 1
    assert sum(member.wins for member in rematch.present) == 2


def test_a_move_is_known_by_its_position_and_id(lobby):
    table = lobby.start()
    after = table.play("draw", move_id="a")
    assert after.has_played(table.position, "a")
    assert not after.has_played(table.position, "b")
    assert not after.has_played(after.position, "a")


@pytest.mark.parametrize(
    ("name", "cause"), [(" ANN ", "already called"), ("\x07 ", "at least one letter"), ("x" * 21, "at most 20")]
)
def test_a_bad_name(lobby, name, cause):
    with pytest.raises(Refused, match=cause):
        lobby.add_person(name)


def test_a_tenth_person_watches_and_a_tenth_bot_is_refused(lobby):
    for _ in range(6):
        lobby = lobby.add_bot("steady")
    assert not lobby.add_person("Zed").present[-1].seated
    with pytest.raises(Refused, match="seats are taken"):
        lobby.add_bot("steady")


def test_what_cannot_start_or_be_played(lobby):
    with pytest.raises(Refused, match="at least two"):
        lobby.remove(1).remove(2).start()
    with pytest.raises(Refused, match="already being played"):
        lobby.start().start()
    with pytest.raises(Refused, match="not started"):
        lobby.play("draw")


def test_a_host_who_leaves_hands_on_the_role_and_a_bot_plays_the_seat(lobby):
    table = lobby.start().remove(0)
    assert table.member(table.roster.host).name == "Ben"
    assert table.member(0).played_by_bot
    assert finished(table).start().game.players == ("Bo", "Ben")


def at_a_table(game):
    table = Table.new("browser", game.rules).add_person("Ann").add_bot("steady")
    return table.with_roster(game_number=1, seats=(0, 1))._replace(game=game)


def test_a_bot_draws_and_discards_in_one_gesture_and_slows_down_for_a_take_or_a_knock():
    def waits(*moves):
        game = game_with(Rules(), ["9C AH KS", "2C 5D 9S", "3C 4D 6S"], "7D", "QD")
        table = Table.new("browser", game.rules).add_bot("steady").add_bot("steady").add_person("Ann")
        table = table.with_roster(game_number=1, seats=(0, 1, 2))._replace(game=game)
        return [seconds_until_move(table.play(*moves[: at + 1])) for at in range(len(moves))]

    drawn, usual = waits("draw", "discard QD")
    assert drawn == 0 < 3 * usual < 3
    assert usual < sum(waits("take", "discard 9C")) < waits("knock")[0]


def test_a_turn_that_is_finished_for_a_person_ends_with_its_knock():
    table = at_a_table(game_with(Rules(knock_after_move=True), ["AH KH 3C", "2C 5D 9S"], "9H"))
    assert play_for_mover(table).game.log[2:] == ["take", "discard 3C knock"]
