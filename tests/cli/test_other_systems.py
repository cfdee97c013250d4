"""What differs on Windows and can be tried anywhere. `make check` also type-checks the package for Windows."""

import subprocess
from functools import partial

import pytest
from rich.console import Console

from harness import faults, launch
from thirtyone.cli import main
from thirtyone.cli.main import thirtyone
from thirtyone.language import ENGLISH
from thirtyone.terminal.screen import Screen


def test_commands_need_no_unix_module_and_no_default_encoding(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    lines = [
        *("rules --rules schwimmen -o rules.toml", "play 李雷 --rules rules.toml", "play bot:steady bot:beginner"),
        *("games", "games export 2 -o 李.json", "replay 李.json", "backup copy.db", "score AH 2H 3H", "rules --toml"),
        *(f"{name} --help" for name in thirtyone.commands),
    ]
    monkeypatch.setenv("PYTHONWARNDEFAULTENCODING", "1")
    commands = [partial(launch.succeeding, launch.thirtyone(*line.split())) for line in lines]
    done = launch.run(faults.as_on_windows, *commands, cwd=tmp_path, stdin=subprocess.DEVNULL, encoding="cp1252")
    assert (done.returncode, done.stderr) == (0, "")
    assert "AH 2H 3H is worth 16" in done.stdout


def test_the_way_back_is_quoted_for_the_systems_shell(command, tmp_path, monkeypatch):
    monkeypatch.setattr("thirtyone.terminal.saved.sys", type("Windows", (), {"platform": "win32"}))
    assert f'--data "{tmp_path / "My Games"}"' in command("play", "--data", tmp_path / "My Games").out


def test_with_no_console(monkeypatch):
    monkeypatch.setattr("sys.stdout", None)
    monkeypatch.setattr("sys.stderr", None)
    for arguments, status in ((["score", "AH 2H 3H"], 0), (["score", "AH"], 2)):
        with pytest.raises(SystemExit) as stopped:
            main(arguments)
        assert stopped.value.code == status


def test_the_classic_windows_console_is_cleared_by_its_own_command(monkeypatch, capsys):
    monkeypatch.setattr("thirtyone.terminal.screen.Console", partial(Console, legacy_windows=True))
    screen, ran = Screen(ENGLISH), []
    screen.live = True
    monkeypatch.setattr("subprocess.run", lambda line, **_: ran.append(line))
    screen.hide()
    assert (ran, capsys.readouterr().out) == (["cls"], "")
