"""The real command on a pseudo-terminal of 80 by 24."""

import json
import os
import re
import select
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")

CLEAR = "\x1b[2J\x1b[H\x1b[3J"
STYLE = re.compile(r"\x1b\[[0-9;]*m")
ANN_FIRST = ("Ann", "Ben", "--seed", "1", "--rules", "schwimmen")


class Terminal:
    def __init__(self, arguments, environment):
        self.end, other = os.openpty()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "thirtyone", "play", *arguments],
            stdin=other,
            stdout=other,
            stderr=other,
            env=os.environ | {"TERM": "xterm-256color", "LINES": "24"} | environment,
            # A test run in the background inherits an ignored Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        os.close(other)

    def until(self, words):
        """What is written, up to and including `words`."""
        data = b""
        while words not in STYLE.sub("", data.decode(errors="replace")):
            assert select.select([self.end], [], [], 60)[0], data
            data += os.read(self.end, 65536)
        return data.decode()

    def answer(self, line, then="quit\r\n  > "):
        os.write(self.end, f"{line}\n".encode())
        return self.until(then)


@pytest.fixture
def terminal():
    opened = []

    def start(*arguments, **environment):
        opened.append(Terminal(arguments, environment))
        return opened[-1]

    yield start
    for each in opened:
        each.process.kill()
        each.process.wait()
        os.close(each.end)


def test_a_hand_is_wiped_after_its_turn_and_on_quitting(terminal):
    screen = terminal(*ANN_FIRST)
    assert "Your hand" not in screen.until("is looking.")
    assert "Your hand" in screen.answer("")
    assert "Your hand" not in screen.answer("p", "is looking.").split(CLEAR)[1]
    assert "Your hand" in screen.answer("")
    assert CLEAR in screen.answer("q", "--resume")


def test_ctrl_c_wipes_the_hand_and_loses_nothing(terminal, command):
    screen = terminal("Ann", "Ben", "--seed", "1")
    screen.until("is looking.")
    screen.answer("")
    [drawn] = re.findall(r"You drew the \S+", STYLE.sub("", screen.answer("d")))
    screen.process.send_signal(signal.SIGINT)
    assert CLEAR in screen.until("--resume")
    assert screen.process.wait() == 0
    assert drawn in command("play", "--resume", typed="\n").out


def test_a_killed_game_loses_nothing(terminal, command):
    screen = terminal("Ann", "Ben", "--seed", "1")
    screen.until("is looking.")
    screen.answer("")
    screen.answer("k", "is looking.")
    screen.process.kill()
    screen.process.wait()
    assert "knock" in json.loads(command("games", "export", 1, "--whole").out)["log"]


def test_the_rules_come_a_screen_at_a_time(terminal):
    screen = terminal(*ANN_FIRST)
    screen.until("is looking.")
    screen.answer("")
    first = screen.answer("?", "for more.")
    assert "The aim" in first and first.count("\n") <= 24
    assert "Who pays" in screen.answer("")


@pytest.mark.parametrize(
    ("environment", "absent"),
    [
        ({"NO_COLOR": "1"}, r"\x1b\[(\d+;)*(3|4|9|10)\d[;m]"),
        ({"TERM": "dumb"}, r"\x1b"),
        ({"PYTHONIOENCODING": "ascii"}, r"[^\x00-\x7f]|\?\?"),
    ],
)
def test_a_plain_terminal(terminal, environment, absent):
    screen = terminal(*ANN_FIRST, **environment)
    written = screen.until("is looking.") + screen.answer("")
    assert "Your hand, worth" in written
    assert not re.search(absent, written)
