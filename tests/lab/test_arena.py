import json
import os
import signal
import sys
from concurrent.futures import BrokenExecutor
from pathlib import Path

import psutil
import pytest

from harness.faults import stalling_in_mid_answer
from harness.processes import figures, has_ended, started, wait_until
from thirtyone import Game
from thirtyone.lab.workers import in_processes

pytestmark = pytest.mark.usefixtures("bots_file")
posix = pytest.mark.skipif(sys.platform == "win32", reason="signals a process group")


def test_the_last_bot_fills_the_table_and_games_are_rounded_up(command):
    result = figures(command("arena", "timing", "greedy", "--players", 4, "--games", 101, "--json").out)
    assert (result["games"], result["par"], result["complete"]) == (104, 0.25, True)
    assert result["decisions"] > result["rounds"] > result["games"]
    assert [(bot["name"], bot["seats"]) for bot in result["bots"]] == [("timing", 1), ("greedy", 3)]
    assert sum(bot["wins"] for bot in result["bots"]) == 104
    assert sum(bot["win_rate"] * bot["seats"] for bot in result["bots"]) == pytest.approx(1)


def test_the_report_fits_the_screen(command):
    status, out, _ = command("arena", "greedy", "greedy", "--games", 100, "--seed", 3)
    assert status == 0
    assert "seed 3" in out and "50.0%" in out and "No clear difference" in out
    assert max(map(len, out.splitlines())) <= 80


def test_any_number_of_processes(command):
    one, three = (
        figures(command("arena", "bots.py:dice", "random", "--games", 60, "--seed", 1, "--workers", n, "--json").out)
        for n in (1, 3)
    )
    assert one == three


def test_saved_games_are_those_of_the_kernel(command):
    line = ["arena", "beginner", "greedy", "--games", 6, "--seed", 1, "--workers", 1, "--json"]
    result = figures(command(*line, "--save", "games").out)
    assert result == figures(command(*line).out)
    games = [Game.from_record(json.loads(path.read_text())) for path in Path("games").iterdir()]
    assert len(games) == 6
    assert sum(game.players[game.winner].startswith("beginner") for game in games) == result["bots"][0]["wins"]
    assert "already holds games" in command(*line, "--save", "games").err


def test_a_bot_that_raises_leaves_its_traceback_and_a_record_that_repeats_it(command):
    status, out, err = command("arena", "bots.py:raises", "greedy", "--seed", 1, "--workers", 1)
    (path,) = Path().glob("failure-*.json")
    game = Game.from_record(json.loads(path.read_text()))
    assert (status, out) == (1, "")
    assert err.count('File "') == 1 and "in raises" in err
    assert f"LookupError: {' '.join(game.view(game.turn).hand)}\n" in err
    assert path.name in err and "--seed 1" in err


@pytest.mark.parametrize(
    ("bot", "status", "said"),
    [
        ("bots.py:illegal", 1, "played 'swap all' in game 1"),
        ("bots.py:forgetful", 1, "returned None instead of one of view.legal_moves"),
        ("bots.py:exits", 1, "raised SystemExit"),
        ("bots.py:crashes", 1, "a worker process died"),
        ("broken.py:play", 1, 'broken.py", line 1'),
        ("bots.py:dcie", 2, "did you mean dice?"),
        ("bots.py", 2, "bots.py:play: unknown function 'play'"),
        ("bots:dice", 2, "as in bots.py:dice"),
        ("absent.py:play", 2, "cannot read absent.py"),
        ("gredy", 2, "did you mean greedy?"),
    ],
)
def test_mistakes_are_explained(command, bot, status, said):
    Path("broken.py").write_text("def play(view) pass\n")
    outcome = command("arena", bot, "greedy", "--workers", 1)
    assert (outcome.status, outcome.out) == (status, "")
    assert said in outcome.err


def test_what_a_bot_prints_stays_out_of_the_report():
    with started("arena bots.py:chatty greedy --games 2 --json") as process:
        out, err = process.communicate(timeout=120)
    assert figures(out)["games"] == 2
    assert "thinking" in err and "aloud" in err


@posix
def test_ctrl_c_reports_what_is_finished(command):
    with started("arena bots.py:dice greedy --games 1000000 --seed 1 --workers 1 --save games --json") as process:
        wait_until(Path("games/game-0000030.json").exists)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=120)
    stopped = figures(out)
    assert (process.returncode, err, stopped["complete"]) == (130, "", False)
    whole = command("arena", "bots.py:dice", "greedy", "--games", stopped["games"], "--seed", 1, "--json")
    assert figures(whole.out) == stopped | {"complete": True}


@posix
def test_stopping_does_not_wait_for_the_rest_of_a_half_sent_answer(tmp_path):
    with in_processes(1, None) as (submit, _):
        job = submit(stalling_in_mid_answer, tmp_path / "stalled")
        wait_until((tmp_path / "stalled").exists)
    assert isinstance(job.exception(), BrokenExecutor)


@posix
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_no_looping_worker_outlives_the_arena(how):
    with started("arena bots.py:loops greedy --workers 1") as process:
        wait_until(Path("looping").exists)
        workers = psutil.Process(process.pid).children()
        process.send_signal(getattr(signal, how))
        _, err = process.communicate(timeout=120)
    wait_until(lambda: all(map(has_ended, workers)))
    assert how == "SIGKILL" or "Stopped before any games were counted" in err
