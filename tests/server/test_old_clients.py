"""A client that does not know a house rule plays where that rule has no effect, and is refused elsewhere."""

import os
import random
import subprocess
import sys
from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosed

from harness.clients import HELLO, SHORT, first_answer, play_to_the_end
from harness.servers import source_of
from thirtyone.engine.rules import OPTIONS

LATER_OPTIONS = {"knock_after_move", "low_widow"}
NO_EFFECT = [{}, {"preset": "widow"}, {"low_widow": "replace"}]
IN_EFFECT = [
    ({"knock_after_move": True}, "Knock after a move"),
    ({"preset": "widow", "low_widow": "replace"}, "A widow of 7, 8 and 9"),
]


@pytest.mark.parametrize("rules", NO_EFFECT)
def test_a_view_names_only_the_options_that_its_client_knows(server, rules):
    ann = server.new_table(rules=rules)
    ben = ann.guest("Ben", options=None)
    ann.ask("start", after=0)
    ben.settle()
    assert set(ann.view["rules"]) == set(OPTIONS)
    assert set(ben.view["rules"]) == set(OPTIONS) - LATER_OPTIONS


@pytest.mark.parametrize(("rules", "label"), IN_EFFECT)
def test_an_old_client_is_refused_before_it_takes_a_seat(server, rules, label):
    ann = server.new_table(rules=rules)
    refusal = first_answer(server, ann.table_id)
    assert (refusal["code"], refusal["final"]) == ("old_client", True) and label in refusal["message"]
    assert first_answer(server, ann.table_id, HELLO | {"options": list(rules)})["type"] == "table"


def test_an_old_client_keeps_its_seat_when_the_host_turns_a_rule_on(server):
    ann = server.new_table()
    ben = ann.guest("Ben", options=None)
    assert ann.ask("rules", rules={"knock_after_move": True}) is None
    assert ben.until(lambda frame: frame["type"] == "refused")["final"]
    assert (ann.member("Ben")["seated"], ann.member("Ben")["here"]) == (True, False)
    ann.ask("start", after=0)
    ben.send("leave")
    with pytest.raises(ConnectionClosed):
        ben.until(lambda frame: frame["type"] != "refused")
    assert ann.guest(secret=ben.secret).view["seat"] == 1


def test_an_old_client_may_come_once_the_rule_is_off_again(server):
    ann = server.new_table(rules=SHORT | {"knock_after_move": True}, bots=["steady"], start=True)
    play_to_the_end([ann], random.Random(1))
    ann.ask("rules", rules={})
    assert not LATER_OPTIONS & set(ann.guest("Ben", options=None).view["rules"])


def test_a_host_cannot_lock_itself_out(server):
    ann = server.new_table()
    again = ann.guest(secret=ann.secret, options=None)
    assert again.ask("rules", rules={"knock_after_move": True}) is None
    assert again.ask("rules", rules={}) is None


@pytest.fixture(scope="module", params=["7cdc5f8", "d2e1c37"])
def released(request, tmp_path_factory):
    """Give the source of a release, from the repository's history."""
    try:
        return source_of(request.param, tmp_path_factory.mktemp("released"))
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"this copy has no history that reaches {request.param}")


@contextmanager
def joining(source, host):
    link = f"{host.server.url}/t/{host.table_id}"
    command = [sys.executable, "-m", "thirtyone", "join", link, "--name", "Old", "--bot", "greedy:2", "--games", "1"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(source)}, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("rules", NO_EFFECT[1:])
def test_the_released_join_plays_a_game(server, released, rules):
    ann = server.new_table(rules=rules | SHORT | {"on_the_bus": False}, settings={"pace": "fast"})
    with joining(released, ann) as old:
        ann.wait_for(lambda: len(ann.table["members"]) == 2)
        ann.ask("start", after=0)
        play_to_the_end([ann], random.Random(1))
        said, errors = old.communicate(timeout=60)
    assert (old.returncode, errors) == (0, "") and "the game" in said


@pytest.mark.parametrize("seated_first", [False, True])
def test_the_released_join_says_why_it_cannot_play(server, released, seated_first):
    rules, label = IN_EFFECT[seated_first]
    ann = server.new_table(rules={} if seated_first else rules)
    with joining(released, ann) as old:
        if seated_first:
            ann.wait_for(lambda: len(ann.table["members"]) == 2)
            ann.ask("rules", rules=rules)
        [line] = old.communicate(timeout=60)[1].splitlines()
    assert old.returncode and f'"{label}"' in line and "upgrade thirtyone" in line
