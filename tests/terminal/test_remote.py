"""`thirtyone join` against a real server."""

import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from harness import faults, launch
from harness.checks import assert_refused, unavailable
from harness.clients import SHORT
from harness.processes import wait_until
from harness.servers import Server
from thirtyone.cli.join import SEAT_IS_KEPT
from thirtyone.engine.rules import OPTIONS
from thirtyone.terminal.connection import read_link
from thirtyone.terminal.remote import REMOVED

QUICK = faults.setting("thirtyone.terminal.remote", "BOT_PAUSE", 0)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data") as running:
        yield running


def link(host):
    return f"{host.server.url}/t/{host.table_id}"


@contextmanager
def joined(host, folder, *options, typed=""):
    """The command, once it sits at the table. Its `said()` waits for its end and gives all its output."""
    (folder / "typed").write_text(typed)
    with (folder / "typed").open() as keys, (folder / "said").open("w") as said:
        command = launch.python(QUICK, launch.thirtyone("join", link(host), "--name", "Bo", *options))
        process = subprocess.Popen(command, stdin=keys, stdout=said, stderr=said, cwd=folder)

    def said():
        process.wait(60)
        return (folder / "said").read_text(encoding="utf-8")

    process.said = said
    with process:
        try:
            host.wait_for(lambda: any(member["name"] == "Bo" for member in host.table["members"]))
            yield process
        finally:
            process.kill()


def play(host, until):
    """The host knocks whenever it may."""
    while not until(view := host.view):
        if rounds := view["results_from"] + len(view["results"]):
            host.send("read", game=view["game"], rounds=rounds)
        if view["legal_moves"]:
            host.move(view["legal_moves"][-1])
        else:
            host.until(lambda frame: frame["type"] == "view")


def is_over(view):
    return view["winner"] is not None


def events_of(host):
    return [event for frame in host.frames if frame["type"] == "view" for event in frame["events"]]


def test_a_bot_plays_two_games_with_a_new_instance_for_each(server, tmp_path):
    (tmp_path / "bot.py").write_text(
        "class Bot:\n"
        "    seen = 0\n"
        "    def __call__(self, view):\n"
        "        assert len(view.events) > self.seen\n"
        "        self.seen = len(view.events)\n"
        "        return view.legal_moves[0]\n"
    )
    host = server.new_table()
    with joined(host, tmp_path, "--bot", "bot.py:Bot", "--games", "2") as guest:
        for game in range(2):
            host.ask("start", after=game)
            play(host, is_over)
            # A client that is a game behind is sent only the new one.
            wait_until(lambda game=game: (tmp_path / "said").read_text("utf-8").count("the game") > game)
        assert "Round 1" in guest.said() and guest.returncode == 0


def test_a_bot_in_javascript_plays_a_game(server, tmp_path):
    if not shutil.which("node"):
        unavailable("no Node.js")
    host = server.new_table(rules={"lives": 5})
    with joined(host, tmp_path, "--bot", str(Path(__file__).parents[2] / "examples/bot.js"), "--games", "1") as guest:
        host.ask("start", after=0)
        play(host, is_over)
        assert "the game" in guest.said() and guest.returncode == 0
    assert any(event["kind"] == "discard" and event["seat"] != host.view["seat"] for event in events_of(host))


def test_a_person_types_a_whole_game(server, tmp_path):
    host = server.new_table(rules={"lives": 5})
    with joined(host, tmp_path, "--games", "1", typed="nonsense\nswap all\n" + "d\n1\n" * 500) as guest:
        host.ask("start", after=0)
        play(host, is_over)
        said = guest.said()
    assert guest.returncode == 0
    assert "'nonsense'" in said and "You drew" in said and "the game" in said
    assert str(SEAT_IS_KEPT) not in said


def test_a_person_knocks_after_a_move(server, tmp_path):
    host = server.new_table(rules={"preset": "widow", "opening": "none", "knock_after_move": True, "lives": 5})
    with joined(host, tmp_path, typed="14k\n") as guest:
        host.ask("start", after=0)
        while not (knocks := [each for each in events_of(host) if each["kind"] == "knock"]):
            if host.to_move:
                host.move("pass")
            else:
                host.receive()
    assert "Bo" in knocks[0]["text"] and "14k" in guest.said()


def test_quitting_keeps_the_seat_for_the_same_name(server, tmp_path):
    host = server.new_table(rules={"lives": 5})
    with joined(host, tmp_path, typed="q\n") as guest:
        host.ask("start", after=0)
        play(host, lambda view: view["turn"] not in (None, view["seat"]))
        assert str(SEAT_IS_KEPT) in guest.said()
    with joined(host, tmp_path, "--bot", "steady", "--games", "1") as guest:
        play(host, is_over)
        assert "the game" in guest.said()
    assert len(host.table["members"]) == 2


def test_it_plays_on_after_the_server_restarts(tmp_path):
    with Server(tmp_path / "data") as server:
        host = server.new_table(rules={"lives": 5})
        with joined(host, tmp_path, "--bot", "greedy", "--games", "1") as guest:
            host.ask("start", after=0)
            play(host, lambda view: view["legal_moves"])
            server.kill()
            server.start()
            host.connect()
            play(host, is_over)
            assert "Connected again" in guest.said() and guest.returncode == 0


@pytest.mark.parametrize(
    ("body", "said"),
    [("int('x')", 'bot.py", line 2, in play'), ("return 'swap all'", "played 'swap all'"), ("pass", "returned None")],
)
def test_a_bots_failure_is_explained(server, tmp_path, body, said):
    (tmp_path / "bot.py").write_text(f"def play(view):\n    {body}\n")
    host = server.new_table(rules={"lives": 5})
    with joined(host, tmp_path, "--bot", "bot.py:play") as guest:
        host.ask("start", after=0)
        play(host, lambda view: view["turn"] not in (None, view["seat"]))
        assert said in guest.said() and guest.returncode == 1


def test_being_removed_ends_the_command(server, tmp_path):
    host = server.new_table()
    with joined(host, tmp_path) as guest:
        host.ask("remove", member=host.member("Bo")["id"])
        assert str(REMOVED) in " ".join(guest.said().split())


def test_refusals_are_one_line(server, command):
    host = server.new_table()
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for arguments, said in [
            ([link(host), "--name", "Ann"], "--name"),
            ([link(host) + "#claim=" + "used" * 6], "ask the host for a new one"),
            ([link(host) + "#claim=cut"], "copy all of it again"),
            ([f"{server.url}/t/nosuchtable"], "table"),
            ([server.url], "/t/CODE"),
            ([f"127.0.0.1:{unused.getsockname()[1]}/t/abc"], "127.0.0.1"),
        ]:
            status, _, err = command("join", *arguments)
            assert status and said in err and err.count("\n") == 1


def test_links_are_read_leniently():
    assert read_link(" table.test:3131/t/ABC/ ") == ("ws://table.test:3131/api/tables/abc/socket", None)
    claim = "Xy" * 12
    assert read_link(f"https://table.test/t/abc#claim={claim}") == ("wss://table.test/api/tables/abc/socket", claim)
    for bad in ["", "ftp://table.test/t/abc", "http://[/t/abc", "http://table.test:port/t/abc"]:
        with pytest.raises(ValueError, match="/t/CODE"):
            read_link(bad)


def test_a_house_rule_from_a_newer_version_asks_for_an_upgrade_before_a_seat_is_taken(server, command, monkeypatch):
    ann = server.new_table()
    monkeypatch.delitem(OPTIONS, "low_widow")
    assert_refused(command("join", link(ann)), "upgrade thirtyone")
    ann.settle()
    assert len(ann.table["members"]) == 1


def test_a_game_whose_history_comes_in_pages_is_played_to_its_end(tmp_path):
    paged = faults.setting("thirtyone.protocol.views", "EVENTS_PER_FRAME", 2)
    with Server(tmp_path / "data", faults=[paged]) as server:
        ann = server.new_table(rules=SHORT, settings={"pace": "fast"})
        with joined(ann, tmp_path, "--bot", "steady", "--games", "1") as process:
            assert ann.ask("stand_in", member=0, on=True) is ann.ask("start", after=0) is None
            assert "the game" in process.said() and process.returncode == 0
        ann.settle()
        assert any(frame.get("more") for frame in ann.frames)
