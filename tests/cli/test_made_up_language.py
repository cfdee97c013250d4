"""In a made-up language no command for players shows English, and lines fit the screen."""

import json
import re
import shlex
from itertools import cycle, islice

import pytest
from rich.cells import cell_len

from harness import pseudo
from harness.games import record_with
from harness.servers import Server
from thirtyone import Rules
from thirtyone.bots.builtin import BOTS
from thirtyone.cli.commands import TranslatedCommand
from thirtyone.cli.main import thirtyone
from thirtyone.engine.rules import OPTIONS, PRESETS
from thirtyone.language import language
from thirtyone.table.roster import BOT_NAMES

FOR_PLAYERS = [name for name, each in thirtyone.commands.items() if isinstance(each, TranslatedCommand)]
# These are typed, and so are the same in every language.
TYPED = re.compile(
    r"thirtyone:|thirtyone [a-z].*?(?=⟦|$)|thirtyone|--[a-z-]+|^  [a-z]+(?=  )|'[^' ]+'|\w+\.(json|toml)", re.MULTILINE
)
NAMES = {"Ann", "Ben", *BOT_NAMES}
# Each answer is a move, or is refused, or stands for Enter.
ANSWERS = ["h", "d", "xyz", "12", "h", "1", "t", "4", "2", "14", "a", "k", "p"]


@pytest.fixture(scope="module")
def catalogues(tmp_path_factory):
    return pseudo.compile_pseudo(tmp_path_factory.mktemp("catalogues"))


@pytest.fixture
def run(catalogues, no_locale, command, monkeypatch, tmp_path):
    """Run a command line in the made-up language, and return all that it says."""
    monkeypatch.setattr(language, "FOLDER", catalogues)
    monkeypatch.setenv("LANGUAGE", pseudo.CODE)
    monkeypatch.chdir(tmp_path)
    language.codes.cache_clear()
    yield lambda line, typed="": "".join(command(*shlex.split(line), typed=typed)[1:])
    language.codes.cache_clear()


def english(said, allowed=()):
    return set(re.findall(r"\b[A-Za-z]{2,}\b", TYPED.sub(" ", said))) - NAMES - set(allowed)


def check(said, allowed=()):
    assert pseudo.OPEN in said
    assert english(said, allowed) == set()
    # An error is one line, however long.
    assert [line for line in said.splitlines() if cell_len(line) > 80 and not line.startswith("thirtyone: ")] == []


@pytest.mark.parametrize("slip", ["Ann deals.", "  [d] draw", "thirtyone: too few cards", "⟦á⟧ " * 21])
def test_the_check_can_fail(run, slip):
    with pytest.raises(AssertionError):
        check(run("rules") + slip)


@pytest.mark.parametrize("line", ["", *FOR_PLAYERS, "games list", "games export", "games delete"])
def test_help(run, line):
    check(run(f"{line} --help"))


@pytest.mark.parametrize("terminal", [False, True], ids=["written", "drawn"])
@pytest.mark.parametrize(
    "arguments",
    ["Ann --set lives=2", "Ann Ben bot:steady --hints --rules schwimmen --set lives=1 --set opening=first"],
    ids=["draw", "widow"],
)
def test_a_whole_game_and_what_follows(run, monkeypatch, arguments, terminal):
    monkeypatch.setattr("thirtyone.terminal.screen.Screen.draws_cards", terminal)
    # The search takes long to compile, and the net alone gives advice of the same form.
    monkeypatch.setattr("thirtyone.worker_process.WorkerProcess.can_search", lambda worker: False)
    check(run(f"play {arguments} --seed 1", "?\nq\n" if "Ben" not in arguments else "\n?\nq\n"), ["steady"])
    check(run("games export 1 -o early.json") + run("replay early.json") + run("review early.json"))
    said = run("play --resume", "\n".join(islice(cycle(ANSWERS), 5000)))
    check(said, ["steady"])
    assert all(pseudo.translated(words) in said for words in ("round lost", "Thirty-one"))
    assert "--resume" not in said
    assert english(run("games")) == set()
    check(run("games export 1 -o game.json") + run("replay game.json") + run("games delete 1") + run("games"))


def test_a_wide_table_keeps_each_value_under_its_heading(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    *headings, values = run("odds --players 4").splitlines()
    # A value is set right in the first four places of its column.
    assert any("6" in line[len(values) - 4 :] for line in headings)
    assert len(values.split()) == 7


def test_a_review(run):
    run("play Ann bot:steady --seed 1 --set lives=2", "d\n1\n" * 500)
    run("games export 1 -o game.json")
    check(run("review game.json"))
    said = run("review 1")
    check(said)
    assert pseudo.translated("Your hand") in said


@pytest.mark.parametrize(
    "line",
    [
        *(f"rules --rules {preset}" for preset in PRESETS),
        *("score AH KH QH", "score AH KH 2S", "score AH 2S 3C", "odds --players 4", "odds 24 --lap 2 --players 5"),
        "advise AH 9H 4S --face-up 6H --players 4 --lap 2 --knocked",
        "advise AH 9H 4S 2C --players 4 --lap 2",
        *("plya", "play --sead 1", "play --seed", "play --ascii=1", "play --bots 12", "play --bots 9", "play Ann Ann"),
        *("play 4", "play --resume", "play --resume x", "play --level greedy:x", "games export", "games export 9"),
        *("score AH", "score AH AH 2C", "score AH 1H", "score 7сTc9h", "score 🂼", "rules --set lives"),
        *("rules --rules none.toml", "rules -o none/house.toml", "replay none.json", "replay 1 2", "join nowhere"),
        *("advise", "advise AH 9H --face-up 6H --players 4 --lap 2", "odds 24", "odds 3 --lap 1 --players 2"),
    ],
)
def test_other_commands_and_their_errors(run, line):
    check(run(line), ["none"])


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("rules --set lap_limit=0", OPTIONS),
        ("rules --set live=3", OPTIONS),
        ("rules --rules widw", PRESETS),
        ("play --level clever", BOTS),
        ("score ♠D", ["de"]),
        ("score --lang xx", ["de", "en", "es", "fr", "nl", "XA"]),
    ],
)
def test_errors_that_name_what_to_type(run, line, keys):
    said = run(line)
    check(said, [word for key in keys for word in key.split("-")])
    assert any(key in said for key in keys)


@pytest.mark.parametrize(
    "changes", [{"version": 2}, {"log": 1}, {"log": ["knock"]}, {"log": ["xyz!"]}, {"players": ["Ann"]}]
)
def test_a_bad_record(run, tmp_path, changes):
    (tmp_path / "game.json").write_text(json.dumps(record_with(Rules(), ["KS 9H 2C", "4C 6D 7S"]) | changes))
    check(run("replay game.json"), ["draw", "take", "discard", "swap", "all", "pass", "knock"])


def test_a_server_refuses_in_the_same_language(run, catalogues, tmp_path):
    with Server(tmp_path / "server", faults=[pseudo.speaking_from(catalogues)]) as server:
        check(run(f"join {server.url}/t/{server.new_table().table_id} --name Ann"))
