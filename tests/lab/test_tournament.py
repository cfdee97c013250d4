import csv
import json
import os
import random
import re
import signal
import sys
from pathlib import Path

import psutil
import pytest

from harness.processes import figures, has_ended, started, wait_until
from thirtyone import Game, Rules
from thirtyone.lab import hosted, programs
from thirtyone.lab.bot_process import BotLimits
from thirtyone.lab.entrants import read_entrant
from thirtyone.lab.refereeing import TournamentSettings, referee
from thirtyone.lab.report import is_clear_of_zero
from thirtyone.lab.running import RunningBots

pytestmark = pytest.mark.usefixtures("bots_file")
posix = pytest.mark.skipif(sys.platform == "win32", reason="signals a process group")


def duel(bot, deals=1, move_time=30, players=2, against="greedy"):
    """Referee in this process, where a test can change the limits."""
    settings = TournamentSettings(Rules(lives=2), players, 1, BotLimits(move_time))
    return referee(settings, (read_entrant(bot), read_entrant(against)), range(deals), RunningBots())


def test_a_class_is_ranked_and_its_failures_are_set_aside(command):
    folder = Path("class")
    folder.mkdir()
    for name, text in {
        "=ann.py": "from thirtyone.bots import get_bot\nplay = get_bot('steady')\n",
        "bo.py": "import random\ndef play(view):\n    print('Let me')\n    return random.choice(view.legal_moves)\n",
        "cy.py": "def play(view) pass\n",
        "di.py": "def play(view):\n    raise LookupError(*view.hand)\n",
        "_shared.py": "",
        "notes.txt": "",
    }.items():
        (folder / name).write_text(text)
    line = ["tournament", "class", "greedy", "greedy:26", "--games", 39, "--seed", 1]
    result = figures(command(*line, "--json", "--csv", "marks.csv", "--workers", 1).out)
    bots = {Path(bot["name"]).name: bot for bot in result["bots"]}
    assert next(iter(bots)) == "=ann.py:play" and list(bots)[3:] == ["bo.py:play", "cy.py:play", "di.py:play"]
    assert [bot["clear_of_next"] for bot in bots.values()][1:] == [False, True, None, None, None]
    assert (result["games"], result["complete"], bots["greedy"]["games"]) == (240, True, 120)
    assert sum(bot["wins"] for bot in bots.values()) == 240
    assert bots["greedy"]["against"]["greedy:26"] + bots["greedy:26"]["against"]["greedy"] == 1
    assert "SyntaxError" in bots["cy.py:play"]["retired"]
    saved = Path(result["forfeits_folder"])
    cause = (saved / "cy-1.txt").read_text()
    assert 'cy.py", line 1' in cause and cause.count('File "') == 1
    game = Game.from_record(json.loads((saved / "di-1.json").read_text()))
    assert f"LookupError: {game.view(game.turn).hand}" in (saved / "di-1.txt").read_text()
    assert len(list(saved.glob("di-*.json"))) == bots["di.py:play"]["forfeits"] >= 5
    rows = list(csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines()))
    assert [row["name"] for row in rows] == [bot["name"] for bot in result["bots"]]
    assert float(rows[0]["against greedy"]) == bots["=ann.py:play"]["against"]["greedy"]

    status, out, err = command(*line, "--workers", 3)
    assert status == 0 and str(folder / "notes.txt") in err and err.count("\n") == 3
    assert f"Retired: {folder / 'cy.py'}:play could not be loaded" in err
    assert out.index("di.py is retired") < out.index("Per cent of games")
    assert max(map(len, out.splitlines())) <= 80
    assert all(f"{bot['win_rate']:.1%}" in out for bot in result["bots"][:4])
    assert "di.py" in out and "LookupError" in out and "Let me" not in out


def test_a_long_list_of_equal_bots_is_summed_up(command):
    Path("class").mkdir()
    for name in "abcdef":
        Path("class", f"{name}.py").write_text("from thirtyone.bots import get_bot\nplay = get_bot('greedy')\n")
    out = command("tournament", "class", "random", "--games", 10, "--seed", 1, "--workers", 1).out
    assert re.search(r"The only neighbours that are told apart: \w.py and random\.", out)


def test_homework_in_the_wrong_form_is_named(command):
    Path("class/jo").mkdir(parents=True)
    for name in ("Eva Müller (1).py", "ida.py.txt", "jo/bot.py.txt", ".DS_Store"):
        Path("class", name).write_bytes(b"\xef\xbb\xbfdef play(view):\r\n    return view.legal_moves[-1]\r\n")
    status, out, err = command("tournament", "class", "random", "--games", 2, "--workers", 1)
    assert status == 0 and "Eva Müller (1).py" in out and "retired" not in out
    assert all(name in line for name, line in zip(("ida.py.txt", "jo"), err.splitlines(), strict=True))


def test_a_name_stays_text_in_a_spreadsheet(command, bots_file):
    bots_file.rename("=1+1.py")
    command("tournament", "=1+1.py:dice", "random", "--games", 2, "--workers", 1, "--csv", "marks.csv")
    assert ",'=1+1.py:dice," in Path("marks.csv").read_text()


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        ("illegal", "'swap all'"),
        ("forgetful", "None"),
        ("exits", "SystemExit"),
        ("interrupts", "KeyboardInterrupt"),
        ("crashes", "status 1"),
        ("loops", "0.3 s"),
        ("never_yields", "0.3 s"),
    ],
)
def test_a_failure_loses_only_its_game(bot, reason):
    wins, forfeits = duel(f"bots.py:{bot}", move_time=0.3 if "0.3" in reason else 30)
    assert wins == b"\0" and [(each.side, each.game, each.fatal) for each in forfeits] == [(0, 0, 0), (0, 1, 0)]
    for forfeit in forfeits:
        game = Game.from_record(forfeit.record)
        assert reason in forfeit.reason and game.players[game.turn].startswith("bots.py")


def test_a_bot_that_fails_now_and_then_plays_on(command):
    result = figures(command("tournament", "bots.py:unlucky", "random", "--games", 400, "--seed", 1, "--json").out)
    bot = next(bot for bot in result["bots"] if "unlucky" in bot["name"])
    assert bot["forfeits"] >= 5 and (bot["retired"], bot["games"]) == (None, 400)


def test_importing_and_compiling_are_not_timed():
    Path("heavy.py").write_text("import time\ntime.sleep(1.1)\n")
    Path("late.py").write_text(
        """
import time, numba

@numba.extending.overload(time.sleep)
def slowly(seconds):
    time.sleep(0.6)
    return lambda seconds: None

compiled = numba.njit(lambda: time.sleep(0))

def play(view):
    import heavy
    compiled()
    return view.legal_moves[0]
"""
    )
    assert duel("late.py:play", move_time=0.5).forfeits == []


def test_a_bot_that_never_loads_is_retired_at_once(monkeypatch):
    monkeypatch.setattr(hosted, "LOAD_SECONDS", 0.5)
    monkeypatch.setattr(programs, "START_SECONDS", 0.2)
    Path("stuck.py").write_text("while True: pass\n")
    for bot in ("stuck.py:play", f"run:'{sys.executable}' stuck.py"):
        (forfeit,) = duel(bot, move_time=0.1).forfeits
        assert forfeit.fatal


@pytest.mark.parametrize("players", [2, 3, 6])
def test_a_bot_in_its_own_process_is_shown_the_same_views(players):
    """The expert reads the whole game's events and results, which are sent in parts."""
    Path("twin.py").write_text("from thirtyone.bots import get_bot\nplay = get_bot('expert')\n")
    assert duel("twin.py:play", 3, players=players, against="expert") == (b"\1\1\1", [])


def test_equal_bots_are_told_apart_one_time_in_twenty():
    rng = random.Random(1)
    gaps = [[rng.choice((-2, 0, 0, 2)) for _ in range(100)] for _ in range(1000)]
    assert 30 <= sum(map(is_clear_of_zero, gaps)) <= 70
    assert sum(is_clear_of_zero([gap + (at % 2) for at, gap in enumerate(each)]) for each in gaps) > 850
    assert not is_clear_of_zero([2]) and not is_clear_of_zero([0] * 50)
    # With three deals t is 4.24 here, just short of the 4.30 that is needed.
    assert not is_clear_of_zero([2, 3, 4]) and is_clear_of_zero([3, 3, 3])


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("greedy", "two"),
        ("greedy GREEDY", "twice"),
        ("greedy empty", "empty"),
        ("greedy absent.py", "absent.py"),
        ("greedy steady --move-time nan", "--move-time"),
        ("greedy steady --csv bots.py", "bots.py"),
    ],
)
def test_mistakes_are_refused_before_any_game(command, line, said):
    Path("empty").mkdir()
    status, out, err = command("tournament", *line.split())
    assert (status, out) == (2, "") and said in err


@posix
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_stopping_reports_what_is_finished_and_leaves_no_bot_behind(how):
    with started("tournament bots.py:tires greedy random --move-time 100 --workers 1 --json") as process:
        wait_until(Path("looping").exists)
        others = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, signal.SIGINT) if how == "SIGINT" else process.kill()
        out, err = process.communicate(timeout=120)
    wait_until(lambda: all(map(has_ended, others)))
    if how == "SIGINT":
        result = figures(out)
        assert (process.returncode, err, result["complete"]) == (130, "", False)
        assert all(bot["games"] and not bot["forfeits"] for bot in result["bots"])
