"""A teacher's marks depend only on how the bots play."""

import os
import signal
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from harness.processes import figures, has_ended, started, wait_until
from thirtyone import Rules
from thirtyone.lab import running, tournament
from thirtyone.lab.bot_process import BotLimits
from thirtyone.lab.entrants import read_entrant
from thirtyone.lab.field import read_field
from thirtyone.lab.program_files import is_program
from thirtyone.lab.refereeing import TournamentSettings
from thirtyone.terminal.reports import short_names

pytestmark = pytest.mark.usefixtures("bots_file")
posix = pytest.mark.skipif(sys.platform == "win32", reason="uses signals, and scripts as programs")

PLAY = "def play(view): return view.legal_moves[0]\n"
SCRIPT = f"#!{sys.executable} -u\nimport json, os, subprocess, sys, time\n"
ANSWER = "for line in sys.stdin: print(json.loads(line)['legal_moves'][0])\n"


def hand_in(files, mode=0o755):
    """Write files to the folder `class`, by default with the x bit that a Windows drive gives to all."""
    for name, text in files.items():
        path = Path("class", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        path.chmod(mode)


def marks(command, *line):
    status, out, err = command("tournament", *line, "--seed", 1, "--workers", 1, "--json")
    assert status == 0, err
    return {Path(bot["name"]).name: bot for bot in figures(out)["bots"]}


def test_each_bot_imports_its_own_helper_in_the_arena_and_in_a_tournament(command):
    for name, bot in {"good": "steady", "rash": "greedy:0"}.items():
        strategy = f"from thirtyone.bots import get_bot\nchoose = get_bot({bot!r})\n"
        hand_in({f"{name}/bot.py": "from strategy import choose as play\n", f"{name}/strategy.py": strategy})
    line = ["--games", 30, "--seed", 1, "--workers", 1, "--json"]
    arena = figures(command("arena", "class/good/bot.py", "class/rash", *line).out)["bots"][0]
    assert arena["wins"] == marks(command, "class", "--games", 30)["good"]["wins"] >= 24


@posix
def test_a_bot_that_works_in_its_own_folder_works_in_every_command(command):
    hand_in(
        {
            "ann/mine.py": "import argparse, colorsys\nargparse.ArgumentParser().parse_args()\n"
            "def play(view): return view.legal_moves[colorsys.OWN + int(open('weights.json').read())]\n",
            "ann/colorsys.py": "OWN = 0\n",
            "ann/weights.json": "0",
            "bo/unpacked/run": SCRIPT + "open('weights.json')\n" + ANSWER,
            "bo/unpacked/weights.json": "",
        }
    )
    assert [bot["forfeits"] for bot in marks(command, "class", "--games", 2).values()] == [0, 0]
    for pair in (["class/ann", "class/bo"], ["class/ann", "greedy"]):
        assert command("arena", *pair, "--games", 2, "--workers", 1).status == 0
    status, out, _ = command("play", "bot:class/ann", "bot:class/bo", "--set", "lives=1")
    assert status == 0 and "Ann" in out


def test_a_classmates_file_does_not_hide_a_standard_module(command):
    hand_in({"colorsys.py": PLAY, "ann.py": "from colorsys import rgb_to_hls\n" + PLAY})
    assert not any(bot["retired"] for bot in marks(command, "class", "--games", 2).values())


@pytest.mark.parametrize(
    ("files", "bot"),
    [
        ({"mine.py": PLAY, "train.py": "", "README.txt": "Hello", "report.pdf": "%PDF"}, "mine.py"),
        ({"bot.py": "from old import *", "old.py": PLAY}, "bot.py"),
        ({"setup.py": "", "src/mine.py": PLAY, "venv/other.py": PLAY}, "mine.py"),
        ({"mine.py": "\ufeff" + PLAY, "helper.py": "", "libfast.so.1": "\x7fELF"}, "mine.py"),
        ({"misspelt.py": "def paly(view): pass"}, "misspelt.py"),
    ],
)
def test_the_bot_in_a_students_folder_is_found(files, bot):
    hand_in({f"ann/{name}": text for name, text in files.items()})
    (entrant,), left_out = read_field(["class"])
    assert (entrant.path.name, entrant.short_name, left_out) == (bot, "ann", [])


@posix
@pytest.mark.parametrize(
    ("files", "mode", "cause"),
    [
        ({"README.txt": "Hello"}, 0o755, "README.txt"),
        ({"report.pdf": "%PDF"}, 0o755, "report.pdf"),
        ({"bo/report.pdf": "%PDF"}, 0o755, "class/bo"),
        ({"bo/one.py": PLAY, "bo/two.py": PLAY}, 0o755, "one.py, two.py"),
        ({"bo/bot": "#!/bin/sh\n"}, 0o644, "chmod"),
        ({"bo/bot": "#!/bin/sh\r\n"}, 0o755, "dos2unix"),
        ({"bo.rb": "#!/usr/bin/env no-such-ruby\n"}, 0o755, "no-such-ruby"),
    ],
)
def test_what_cannot_play_is_left_out_with_its_cause(files, mode, cause):
    hand_in(files | {"ann.py": PLAY}, mode)
    entrants, (reason,) = read_field(["class"])
    assert [entrant.short_name for entrant in entrants] == ["ann"] and cause in reason


def test_students_folders_can_be_named_one_by_one():
    hand_in({"ann/bot.py": "from strategy import play", "bo/bot.py": "import os, strategy\nplay = strategy.play"})
    hand_in({"ann/strategy.py": PLAY, "bo/strategy.py": PLAY})
    entrants, left_out = read_field(["class/ann", "class/bo"])
    assert ([entrant.path.name for entrant in entrants], len(left_out)) == (["bot.py", "bot.py"], 2)


def test_a_bot_that_is_also_named_is_entered_once():
    hand_in({"ann/bot.py": PLAY, "bo/one.py": PLAY, "bo/two.py": PLAY})
    entrants, left_out = read_field(["class", "class/ann/bot.py", "class/bo/two.py"])
    assert ([entrant.path.name for entrant in entrants], left_out) == (["bot.py", "two.py"], [])


def test_files_of_one_name_are_told_apart_by_their_folders():
    names = [f"downloads/homework-3/{name}:play" for name in ("ann/bot.py", "bo/bot.py", "cy.py")]
    assert list(map(Path, short_names(names).values())) == [Path("ann/bot.py"), Path("bo/bot.py"), Path("cy.py")]


def test_on_windows_a_program_is_known_by_its_suffix(monkeypatch):
    files = list(map(Path, ("bot.exe", "bot.Cmd", "bot.js", "README.txt", "LICENSE")))
    with monkeypatch.context() as windows:
        windows.setenv("PATHEXT", ".COM;.EXE;.CMD;")
        windows.setattr(sys, "platform", "win32")
        found = list(filter(is_program, files))
    assert found == files[:3]


@posix
def test_time_spent_suspended_is_not_thinking():
    """Every process is stopped, as when a laptop sleeps. Ctrl-Z stops only the first."""
    slow = "import os, time\ndef play(view):\n    while not os.path.exists('go'):\n"
    hand_in({"ann.py": slow + "        open('thinking', 'w')\n    return view.legal_moves[0]\n"})
    with started("tournament class greedy --games 2 --move-time 2 --workers 1 --json") as process:
        wait_until(Path("class/thinking").exists)
        family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
        for each in family:
            each.suspend()
        time.sleep(2.5)
        for each in family:
            each.resume()
        time.sleep(0.1)
        Path("class/go").touch()
        out, _ = process.communicate(timeout=120)
    assert [bot["forfeits"] for bot in figures(out)["bots"]] == [0, 0]


@posix
@pytest.mark.parametrize(("kind", "how"), [("tournament", "SIGHUP"), ("tournament", "SIGTERM"), ("arena", "SIGHUP")])
def test_no_program_outlives_the_terminal(kind, how):
    hand_in({"ann": SCRIPT + "subprocess.Popen(['sleep', '3600'])\nopen('running', 'w')\ntime.sleep(3600)\n"})
    with started(f"{kind} class/ann greedy --workers 1") as process:
        wait_until(Path("class/running").exists)
        family = psutil.Process(process.pid).children(recursive=True)
        os.killpg(process.pid, getattr(signal, how))
        wait_until(lambda: all(map(has_ended, family)))


@posix
def test_a_crash_that_leaves_a_helper_behind_holds_nothing_up(command):
    helper = "print(subprocess.Popen(['sleep', '3600']).pid, file=open('helpers', 'a'), flush=True)\n"
    hand_in({"ann": SCRIPT + helper + "os._exit(3)\n"})
    assert "status 3" in marks(command, "class", "greedy", "--move-time", 3600)["ann"]["retired"]
    for pid in Path("class/helpers").read_text().split():
        with suppress(psutil.NoSuchProcess):
            assert has_ended(psutil.Process(int(pid)))


@pytest.mark.slow
def test_a_bot_that_leaks_memory_forfeits(command):
    leak = "import time\ndef play(view):\n    kept = b'x' * 200_000_000\n    time.sleep(3600)\n"
    hand_in({"ann.py": leak, "bo.py": PLAY})
    bots = marks(command, "class", "greedy", "--memory", 100, "--move-time", 100, "--games", 6)
    assert "100 MB" in bots["ann.py:play"]["retired"] and bots["bo.py:play"]["forfeits"] == 0


@pytest.mark.slow
def test_each_bot_of_a_large_class_is_loaded_once(command):
    hand_in({f"{number}.py": "print(__file__, file=open('loads', 'a'), flush=True)\n" + PLAY for number in range(14)})
    marks(command, "class", "--games", 4, "--set", "lives=1", "--move-time", 100)
    assert list(Counter(Path("class/loads").read_text().splitlines()).values()) == [1] * 14


def test_every_pair_meets_when_the_field_is_played_in_blocks(monkeypatch):
    monkeypatch.setattr(tournament, "MAX_PROCESSES", 4)
    entrants = [read_entrant(f"greedy:{knock}") for knock in range(20, 25)]
    event = tournament.Tournament(TournamentSettings(Rules(lives=1), 2, 1, BotLimits(30)), entrants, 3)
    assert not any(event.play(1, None)) and list(map(len, event.wins.values())) == [3] * 10


def test_idle_bots_are_stopped_when_memory_is_short(monkeypatch):
    monkeypatch.setattr(running, "free_megabytes", lambda: 0)
    hand_in({f"{number}.py": "import os\nopen(f'{os.getpid()}.pid', 'w')\n" + PLAY for number in range(6)})
    bots = running.RunningBots()
    for entrant in read_field(["class"]).entrants:
        bots.bot(entrant, 0)
    assert sum(psutil.pid_exists(int(file.stem)) for file in Path("class").glob("*.pid")) == running.MIN_PROCESSES
