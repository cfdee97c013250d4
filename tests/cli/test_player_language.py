"""Which language a command speaks, and what stays the same in all of them."""

import json
import plistlib
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from thirtyone.cli.player_language import system_language
from thirtyone.language import language_for, tr
from thirtyone.terminal.wording import Wording

ADVISE = "advise", "QH 9H 4S", "--face-up", "JH", "--players", 4, "--lap", 2, "--knocked", "--json"


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE@euro", "LC_ALL": ""}, "de"),
        ({"LANG": "de_DE.UTF-8", "LC_MESSAGES": "en_GB.UTF-8"}, "en"),
        ({"LC_MESSAGES": "de_DE", "LC_ALL": "C.UTF-8"}, "en"),
        ({"LC_ALL": "en_US", "LANGUAGE": "tlh:de:en"}, "de"),
        ({"LANGUAGE": "POSIX:de"}, "en"),
        ({"LC_ALL": "C", "LANGUAGE": "de"}, "en"),
        ({"LC_ALL": "C.UTF-8", "LANGUAGE": "de", "LANG": "de_DE"}, "en"),
        ({"LANG": "POSIX", "LANGUAGE": "de"}, "en"),
        ({"LANG": "C", "LC_MESSAGES": "fr_FR", "LANGUAGE": "de"}, "de"),
        ({"LANGUAGE": "de"}, "de"),
        ({"LANG": "tlh"}, "en"),
    ],
)
def test_the_locale_is_read_in_gettexts_order(no_locale, monkeypatch, settings, code):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    assert system_language().code == code


def test_windows_is_asked_when_no_variable_is_set(no_locale, monkeypatch):
    monkeypatch.setattr("thirtyone.cli.player_language.sys", SimpleNamespace(platform="win32"))
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0407)
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert system_language().code == "de"


def test_macos_is_asked_when_no_variable_is_set(no_locale, monkeypatch, tmp_path):
    monkeypatch.setattr("thirtyone.cli.player_language.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    assert system_language().code == "en"
    folder = tmp_path / "Library" / "Preferences"
    folder.mkdir(parents=True)
    (folder / ".GlobalPreferences.plist").write_bytes(plistlib.dumps({"AppleLanguages": ["de-CH", "en"]}))
    assert system_language().code == "de"


@pytest.mark.parametrize(
    "line", ["score --lang de QH KH 2S", "score QH KH 2S --lang=de-AT", "--lang DE score QH KH 2S"]
)
def test_lang_may_stand_anywhere(command, line):
    assert command(*line.split()).out.startswith("♥D ♥K ♠2 ")


def test_lang_outranks_the_locale_and_must_be_known(no_locale, command, monkeypatch):
    assert re.fullmatch(r"thirtyone: .*'xx'.* en.* de.*\n", command("rules", "--lang", "xx").err)
    monkeypatch.setenv("LANGUAGE", "de")
    assert command("score", "♥D ♥K ♠2").out.startswith("♥D ♥K ♠2 ")
    assert command("score", "QH KH 2S", "--lang", "en").out.startswith("Q♥ K♥ 2♠ ")


@pytest.mark.parametrize(
    "arguments",
    [ADVISE, ("rules", "--json"), ("rules", "--toml"), ("arena", "--help"), ("arena", "stedy"), ("backup",)],
    ids=lambda arguments: " ".join(map(str, arguments)),
)
def test_scripts_and_hosts_do_not_follow_the_locale(no_locale, command, monkeypatch, arguments):
    in_english = command(*arguments)
    monkeypatch.setenv("LANGUAGE", "de")
    assert command(*arguments) == in_english


def test_lang_changes_only_the_sentences_in_json(command):
    english, german = (json.loads(command(*ADVISE, "--lang", code).out) for code in ("en", "de"))
    assert "J♥" in english["choices"][0]["label"] and "♥B" in german["choices"][0]["label"]
    for advice in english, german:
        del advice["summary"], advice["reasons"]
        for choice in advice["choices"]:
            del choice["label"]
    assert english == german


def test_the_same_moves_give_the_same_record(command):
    for code, typed in (("en", "d\n1\nknock\nq\n"), ("de", "ziehen\n1\nklopfen\nbeenden\n")):
        assert command("play", "Ann", "--seed", 1, "--lang", code, typed=typed).out.count(f"--lang {code}") == 1
    english, german = (command("games", "export", number, "--whole").out for number in (1, 2))
    assert english == german and "knock" in english


def test_ascii_respells_the_catalogue_but_not_a_name():
    wording = Wording(language_for("en"), "utf-8", ascii_only=True)
    assert wording.line(tr("„Für“ {name}", name="Jörg")) == '"Fuer" Jörg'


@pytest.mark.parametrize("encoding", ["ascii", "cp437", "cp1252"])
def test_german_is_legible_in_a_narrow_encoding(monkeypatch, encoding):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    for line, expected in (
        ("rules --rules schwimmen", "30.5"),
        ("score QD QD 7S", "Karo-D"),
        ("play --help", "--lang"),
    ):
        program = [sys.executable, "-m", "thirtyone", *line.split(), "--lang", "de"]
        done = subprocess.run(program, capture_output=True, encoding=encoding)
        assert expected in done.stdout + done.stderr and "?" not in done.stdout + done.stderr


def test_no_line_is_broken_at_a_no_break_space(command, monkeypatch):
    for width in range(40, 60):
        monkeypatch.setenv("COLUMNS", str(width))
        out = command("advise", "AH 9H 4S", "--face-up", "6H", "--players", 4, "--lap", 2, "--lang", "fr").out
        assert " %" in out and not [line for line in out.splitlines() if line.strip().startswith(("%", ":", ";"))]
