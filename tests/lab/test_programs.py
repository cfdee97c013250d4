"""Bots that are programs, and a programmer's bots in `thirtyone play`."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from harness.checks import unavailable
from harness.games import game_with
from harness.processes import figures
from thirtyone import Rules, View
from thirtyone.lab.programs import view_as_json

pytestmark = pytest.mark.usefixtures("bots_file")
EXAMPLE = Path(__file__).parents[2] / "examples/bot.js"


def program(answer):
    Path("program.py").write_text(
        f"import json, sys\nfor line in sys.stdin:\n    view = json.loads(line)\n    {answer}\n"
    )
    return f"run:'{sys.executable}' -u program.py"


def test_the_json_has_the_views_own_names():
    game = game_with(Rules(), ["AH 3H KS", "2C 5D 9S"], "TH", moves=["knock", "pass"])
    view = game.view(game.turn)
    sent = json.loads(view_as_json(view))
    assert set(sent) == {*View._fields, "face_up", "lap", "playing", "score"}
    assert (sent["hand"], sent["legal_moves"], sent["phase"]) == (list(view.hand), list(view.legal_moves), "turn")
    assert sent["results"][0]["scores"][0] == {"value": 14, "cards": ["AH", "3H"]}
    assert {"kind": "knock", "seat": 0, "laid": [], "taken": []} in sent["events"]


@pytest.mark.parametrize("rules", ["draw", "schwimmen --set knock_after_move=true"])
def test_the_example_in_javascript_plays_well(command, rules):
    if not shutil.which("node"):
        unavailable("no Node.js")
    line = [EXAMPLE, "random", "--rules", *rules.split(), "--games", 20, "--seed", 1, "--workers", 1, "--json"]
    for kind in ("arena", "tournament"):
        best = figures(command(kind, *line).out)["bots"][0]
        assert best["name"] == str(EXAMPLE) and best["wins"] >= 18


def test_a_program_and_a_function_that_think_alike_play_alike(command):
    Path("first.py").write_text("def play(view): return view.legal_moves[-1]\n")
    bots = "first.py:play", program("print(json.dumps(view['legal_moves'][-1].upper()), end='\\r\\n')")
    one, other = (figures(command("arena", bot, "greedy", "--games", 10, "--seed", 1, "--json").out) for bot in bots)
    assert one["decisions"] == other["decisions"] and one["bots"][1] == other["bots"][1]


@pytest.mark.parametrize(("answer", "said"), [("print('thinking')", "'thinking'"), ("sys.exit('no idea')", "status 1")])
def test_a_program_that_fails(command, answer, said):
    status, _, err = command("arena", program(answer), "greedy", "--workers", 1)
    assert status == 1 and said in err and any(Path().glob("failure-*.json"))
    result = figures(command("tournament", program(answer), "greedy", "--workers", 1, "--json").out)
    assert said in result["bots"][1]["retired"]
    assert ("no idea" in Path(result["forfeits_folder"], "program-1.txt").read_text()) == ("exit" in answer)


@pytest.mark.parametrize(
    ("bot", "said"),
    [
        ("bot.js:play", "bot.js"),
        ("absent.js", "absent.js"),
        ("bot.rb", "run:PROGRAM bot.rb"),
        ("run:", "run:java"),
        ("run:no-such-program 1", "'no-such-program'"),
        ("run:'a", "quotation"),
    ],
)
def test_mistakes_in_naming_a_program(command, bot, said):
    Path("bot.rb").touch()
    status, _, err = command("arena", bot, "greedy")
    assert status == 2 and said in err


@pytest.mark.parametrize("kind", ["function", "program"])
def test_own_bots_play_in_the_terminal(command, kind):
    bot = "bots.py:dice" if kind == "function" else program("print(view['legal_moves'][-1])")
    status, _, _ = command("play", f"bot:{bot}", f"bot:{bot}", "bot:steady", "--set", "lives=1")
    assert status == 0 and command("play", "--resume").status == 2


def test_a_game_outlives_its_bots_failure_and_its_file(command, bots_file, monkeypatch):
    status, out, err = command("play", "bot:bots.py:illegal", "bot:steady", "--seed", 1)
    assert status == 1 and "'swap all'" in err and "thirtyone play --resume" in out
    monkeypatch.chdir(bots_file.parent.parent)
    assert "'swap all'" in command("play", "--resume").err
    bots_file.unlink()
    status, out, err = command("play", "--resume")
    assert status == 2 and "bots.py" in err and "--level steady" in out
    assert command("play", "--resume", "--level", "steady").status == 0
    assert command("games", "export", 1).status == 0


def test_a_broken_bot_leaves_no_saved_game(command):
    assert "dice" in command("play", "--level", "bots.py:dcie").err
    assert "bot:bots.py:dice" in command("play", "Ann", "bots.py:dice").err
    assert command("play", "--resume").status == 2


def test_a_python_file_alone_stands_for_its_function_play(command):
    Path("eva McKay.py").write_text("def play(view): return view.legal_moves[-1]\n")
    assert "bot:eva McKay.py" in command("play", "Ann", "eva McKay.py").err
    status, out, _ = command("play", "Ann", "bot:eva McKay.py")
    assert status == 0 and "Eva McKay" in out
