import json
import os
import signal
import sys
from functools import reduce
from pathlib import Path

import psutil
import pytest

from harness.jobs import stall_in_mid_answer
from harness.processes import figures, has_ended, started, wait_until
from thirtyone import Game, Rules
from thirtyone.lab.entrants import read_entrant
from thirtyone.lab.match import Match, Tally
from thirtyone.lab.playing import through_engine
from thirtyone.lab.workers import in_processes, play_match
from thirtyone.processes.child import ChildDied

pytestmark = pytest.mark.usefixtures("bots_file")
posix = pytest.mark.skipif(sys.platform == "win32", reason="signals a process group")


def test_the_last_bot_fills_the_table_and_games_are_rounded_up(command):
    result = figures(command("arena", "timing", "greedy", "--players", 4, "--games", 101, "--json").out)
    assert (result["games"], result["par"], result["complete"]) == (104, 0.25, True)
    assert result["decisions"] > result["turns"] > result["rounds"] > result["games"]
    assert [(bot["name"], bot["seats"]) for bot in result["bots"]] == [("timing", 1), ("greedy", 3)]
    assert sum(bot["wins"] for bot in result["bots"]) == 104
    assert sum(bot["win_rate"] * bot["seats"] for bot in result["bots"]) == pytest.approx(1)


def test_the_report_fits_the_screen(command):
    status, out, _ = command("arena", "greedy", "greedy", "--games", 100, "--seed", 3)
    assert status == 0
    assert "seed 3" in out and "50.0%" in out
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
    assert command(*line, "--save", "games").status == 2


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
        ("bots.py:illegal", 1, "'swap all'"),
        ("bots.py:forgetful", 1, "None"),
        ("bots.py:exits", 1, "SystemExit"),
        ("bots.py:crashes", 1, "died"),
        ("broken.py:play", 1, 'broken.py", line 1'),
        ("bots.py:dcie", 2, "dice"),
        ("bots.py", 2, "bots.py:play"),
        ("bots:dice", 2, "bots.py:dice"),
        ("absent.py:play", 2, "absent.py"),
        ("gredy", 2, "greedy"),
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
        job = submit(stall_in_mid_answer, tmp_path / "stalled")
        wait_until((tmp_path / "stalled").exists)
    assert isinstance(job.exception(), ChildDied)


@posix
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_no_looping_worker_outlives_the_arena(how):
    with started("arena bots.py:never_yields greedy --workers 1") as process:
        wait_until(Path("looping").exists)
        workers = psutil.Process(process.pid).children()
        process.send_signal(getattr(signal, how))
        _, err = process.communicate(timeout=120)
    wait_until(lambda: all(map(has_ended, workers)))
    assert how == "SIGKILL" or (process.returncode, len(err.strip().splitlines())) == (130, 1)


@pytest.mark.parametrize("opponent", ["greedy", "bots.py:dice"])
def test_a_stuck_bot_is_shown_where_it_is(opponent):
    Path("stuck.py").write_text(
        "import time, thirtyone.lab.watchdog\n"
        "thirtyone.lab.watchdog.STALL_SECONDS = 0.1\n"
        "def play(view): time.sleep(3600)\n"
    )
    with started(f"arena stuck.py {opponent} --workers 1") as process:
        assert any('stuck.py", line 3' in line for line in process.stderr)


def test_compiling_on_the_first_move_is_not_taken_for_a_hang():
    Path("late.py").write_text(
        "import time, numba, thirtyone.lab.watchdog\n"
        "thirtyone.lab.watchdog.STALL_SECONDS = 2\n"
        "numba.extending.overload(time.sleep)(lambda seconds: time.sleep(3) or (lambda seconds: None))\n"
        "compiled = numba.njit(lambda: time.sleep(0))\n"
        "def play(view): return compiled() or view.legal_moves[0]\n"
    )
    with started("arena late.py greedy --workers 1 --games 2") as process:
        assert (process.communicate(timeout=120)[1], process.returncode) == ("", 0)


@pytest.mark.parametrize("rules", ["draw", "widow"])
def test_the_length_of_rounds_is_reported(command, rules):
    line = ["arena", "steady", "greedy", "--rules", rules, "--games", 4, "--seed", 1, "--workers", 1]
    result, turns = figures(command(*line, "--json").out), 0
    out = command(*line, "--save", "games").out
    for path in Path("games").iterdir():
        record = json.loads(path.read_text())
        kinds = [event.kind for event in Game.from_record(record).view(None).events]
        turns += sum(kind in ("draw", "take", "knock", "pass", "swap", "swap_all") for kind in kinds)
    # In a widow game the dealer's opening choice is a move, but not a turn.
    assert turns - result["rounds"] <= result["turns"] <= turns and (rules == "widow" or result["turns"] == turns)
    assert f"{result['turns'] / result['rounds']:.1f}" in out


def test_a_bot_plays_alike_in_the_workers_process_and_in_its_own():
    match = Match(Rules(), 3, (read_entrant("bots.py:dice"), read_entrant("beginner")), 1, 4)
    assert reduce(Tally.plus, play_match(match, 1)) == through_engine(match, 0, 4)
