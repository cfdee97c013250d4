import json
import runpy
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_bot_plays(command):
    outcome = command("arena", f"{EXAMPLES}/early_knocker.py:play", "greedy", "--games", 4, "--workers", 1, "--json")
    assert json.loads(outcome.out)["games"] == 4


def test_the_searching_bot_plays(command):
    line = ["greedy", "--rules", "widow", "--set", "lives=1", "--games", 2, "--workers", 1, "--json"]
    assert json.loads(command("arena", f"{EXAMPLES}/searcher.py:play", *line).out)["games"] == 2


def test_the_agent_trains(capsys):
    runpy.run_path(str(EXAMPLES / "train_agent.py"))["train"](3)
    assert capsys.readouterr().out.count("against greedy") == 2
