"""The characters: how they play, and how a table seats them."""

import pytest

from harness.games import game_with
from thirtyone import Game, Rules
from thirtyone.bots.builtin import is_slow, table_bot
from thirtyone.bots.characters import CHARACTERS
from thirtyone.engine.rules import PRESETS
from thirtyone.protocol.calls import NewTable, catalogue
from thirtyone.protocol.wire import Refused
from thirtyone.table.changes import new_table


def table_with(*bots, name="Ann", start=False):
    return new_table(NewTable(name, "s" * 22, bots=list(bots), start=start))


def names(table):
    return [member.name for member in table.present]


@pytest.mark.parametrize("preset", PRESETS)
def test_all_eight_play_a_round_together(preset):
    game = Game(PRESETS[preset], list(CHARACTERS), seed=3)
    bots = [table_bot(each, 3, search=False) for each in CHARACTERS]
    while not game.results:
        game.play(bots[game.turn](game.view(game.turn)))
    assert [each for each in CHARACTERS if is_slow(each)] == ["vera"]


@pytest.mark.parametrize(
    ("character", "hand", "top", "own", "usual"),
    [
        ("bruno", "KH QH JH", "2C", "draw", "knock"),
        ("greta", "KH 9H 3H", "2C", "knock", "draw"),
        ("otto", "KH 9H 3S", "TC", "take", "draw"),
        ("ines", "8H 5H 3S", "AC", "take", "draw"),
        ("felix", "KH 9H 3S", "5H", "draw", "take"),
    ],
)
def test_a_habit_shows_where_steady_would_play_otherwise(character, hand, top, own, usual):
    game = game_with(Rules(), [hand, "2D 4S 7C"], top)
    assert [table_bot(bot, 0, False)(game.view(0)) for bot in (character, "steady")] == [own, usual]


def test_nora_keeps_a_card_that_the_next_player_collects():
    moves = ["take", "discard JS", "take"]
    view = game_with(Rules(), ["2D JS 7C", "KS 4D 8H"], "9D", moves=moves).view(1)
    assert [table_bot(bot, 0, False)(view) for bot in ("nora", "steady")] == ["discard 8H", "discard 4D"]


def test_each_level_seats_its_own_characters_first_and_nobody_twice():
    for level, cast in catalogue().casts.items():
        assert CHARACTERS[cast[0]].level == level
        assert sorted(names(table_with(*cast, start=True))[1:]) == sorted(each.name for each in CHARACTERS.values())
    with pytest.raises(Refused):
        table_with("greta", "greta")


def test_a_person_keeps_a_name_that_a_character_has_too():
    assert names(table_with("greta", name="greta")) == ["greta", "Greta 2"]
    assert names(table_with("greta").add_person("Greta")) == ["Ann", "Greta 2", "Greta"]
    assert names(table_with("greta").rename(0, "Greta")) == ["Greta", "Greta 2"]
    with pytest.raises(Refused):
        table_with("greta", start=True).add_person("Greta")
