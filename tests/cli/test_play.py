import json
import re
import subprocess
import sys

import pytest

from thirtyone import Game, IllegalMove
from thirtyone.terminal.saved import SETTINGS_ARE_KEPT
from thirtyone.words.phrases import Voice
from thirtyone.words.rulebook import explain_rules
from thirtyone.words.showdown import announce_winner

# Each answer is a move, or is refused, or stands for Enter, so these play any game to its end.
KNOCKING = "k\np\n" * 500
DRAWING = "d\n1\n" * 2000


def exported(command, number):
    return json.loads(command("games", "export", number, "--whole").out)


def announces_the_winner(out, game):
    voices = (Voice(game.rules, game.players, you) for you in (None, game.winner))
    return any(str(announce_winner(game.winner, voice)) in out.splitlines()[-1] for voice in voices)


@pytest.mark.parametrize(
    "arguments",
    [[], ["--rules", "widow", "Ann", "Ben", "bot:beginner"], ["--rules", "schwimmen", "--bots", "8"]],
    ids=["draw", "two people", "nine players"],
)
def test_a_whole_game_through_the_real_command(arguments, command):
    program = [sys.executable, "-m", "thirtyone", "play", "--seed", "1", *arguments]
    done = subprocess.run(program, input=KNOCKING, capture_output=True, encoding="utf-8", check=True)
    game = Game.from_record(exported(command, 1))
    assert not done.stderr and "\x1b" not in done.stdout
    assert announces_the_winner(done.stdout, game)
    assert done.stdout.count(" ends · ") == len(game.results)
    assert max(map(len, done.stdout.splitlines())) <= 80


def test_a_game_resumed_again_and_again_is_the_same_as_an_unbroken_one(command):
    start = ("play", "Ann", "bot:beginner", "bot:random", "--seed", 3, "--set", "lives=2")
    command(*start, typed=DRAWING)
    out, breaks = command(*start).out, 0
    while out.endswith("thirtyone play --resume\n"):
        # Three answers, so that some breaks fall between a draw and its discard.
        out, breaks = command("play", "--resume", typed="d\n1\nd\n").out, breaks + 1
        assert breaks < 200
    assert breaks > 3
    assert exported(command, 2) == exported(command, 1)


def test_a_resumed_discard_shows_the_table(command):
    command("play", "Ann", "--seed", 1, typed="d\n")
    out = command("play", "--resume").out
    assert "Ann (you)  3 of 3" in out
    assert "Q♣" in out
    assert re.search(r"1\D+18, 2\D+20, 3\D+28, 4\D+18", out)


def test_the_way_back_names_the_game_and_the_folder_where_it_must(command, tmp_path):
    folder = tmp_path / "my games"
    command("play", "--data", folder)
    command("play", "Ann", "Ben", "--data", folder)
    assert command("play", "--resume", 1, "--data", folder).out.endswith(f"--resume 1 --data '{folder}'\n")


def test_a_mistyped_move_asks_again(command):
    out = command("play", "Ann", "--seed", 1, typed="x\np\n" + "z" * 5000 + "\n?\nk\n").out
    game = Game.from_record(exported(command, 1))
    start = Game.from_record(game.record() | {"log": list(map(str, game.log[: game.log.index("knock")]))})
    with pytest.raises(IllegalMove) as refusal:
        start.play("pass")
    assert out.count("'x'") == out.count("'zzz") == 1
    assert str(refusal.value) in out
    assert all(heading in out for heading in explain_rules(game.rules))
    assert game.results[0].knocker == 0


def test_someone_who_is_out_watches_or_skips_to_the_same_result(command):
    start = ("play", "Ann", "--seed", 3, "--set", "lives=2")
    watched, skipped = command(*start, typed="k\n\n").out, command(*start, typed="k\ns\n").out
    assert 0 in Game.from_record(exported(command, 1)).results[0].out
    assert skipped.count(" ends · ") == 2 < watched.count(" ends · ")
    assert skipped.splitlines()[-5:] == watched.splitlines()[-5:]


def test_the_last_person_in_is_not_asked_to_hand_over(command):
    out = command("play", "Ann", "Ben", "--bots", 2, "--seed", 3, "--set", "lives=1", typed="\nk\n\np\n\n").out
    before, _, after = out.partition("Ann is out.")
    assert "is looking" in before
    assert "Your hand" in after and "is looking" not in after


def test_names_are_only_text(command):
    out = command("play", "[bold]A[/]", "李雷", "\x1b[2J{who}\x07", ":smile:", "--seed", 1, typed=KNOCKING).out
    assert "[bold]A[/], 李雷, [2J{who}, :smile:" in out
    assert announces_the_winner(out, Game.from_record(exported(command, 1)))
    assert "\x1b" not in out and "\x07" not in out


def test_ascii_throughout(command):
    out = command("play", "Ann", "--rules", "schwimmen", "--seed", 1, "--ascii", typed="?\n" + KNOCKING).out
    assert out.isascii() and "30.5" in out
    assert announces_the_winner(out, Game.from_record(exported(command, 1)))


def test_a_resumed_game_keeps_the_level_of_its_built_in_bots(command):
    command("play", "Ann", "--seed", 1)
    status, _, err = command("play", "--resume", "--level", "beginner")
    assert status == 2 and str(SETTINGS_ARE_KEPT) in err
    assert "(steady bot)" in command("play", "--resume").out
