"""The language of a run, from --lang or the system's settings."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click

from thirtyone.engine.errors import quoted
from thirtyone.language import ENGLISH, Language, OneOf, Problem, language_for, tr
from thirtyone.language.language import best_code, codes


class LanguageChoice(NamedTuple):
    language: Language = ENGLISH
    named: bool = False  # whether --lang chose it


def named_language(arguments: Sequence[str]) -> Language | None:
    """Return the language given with --lang. This runs before click's parser, whose messages need it."""
    options = list(arguments[: arguments.index("--")] if "--" in arguments else arguments)
    named = None
    for option, following in zip(options, [*options[1:], None], strict=False):
        if option.startswith("--lang="):
            named = option.removeprefix("--lang=")
        elif option == "--lang":
            named = following
    if named is None:
        return None
    if code := best_code([named]):
        return language_for(code)
    raise Problem(tr("unknown language {given}: choose {codes}", given=quoted(named), codes=OneOf(codes())))


def system_language() -> Language:
    """Return the language of gettext's environment variables, or else of the desktop.

    As in gettext, LANGUAGE is a list of preferences that overrides the locale, unless the locale is C.
    """
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if _is_c_locale(locale):
        return ENGLISH
    setting = os.environ.get("LANGUAGE") or locale
    wanted = setting.split(":") if setting else _desktop_languages()
    return language_for(best_code("en" if _is_c_locale(name) else name for name in wanted))


def _is_c_locale(name: str) -> bool:
    return name.partition(".")[0] in ("C", "POSIX")


def _desktop_languages() -> list[str]:
    """Return the preferred languages on Windows and macOS, which often set no locale variables."""
    # Whatever goes wrong with the system's settings, the game can still be played in English.
    with suppress(Exception):
        if sys.platform == "win32":
            import ctypes
            import locale

            return [locale.windows_locale[ctypes.windll.kernel32.GetUserDefaultUILanguage()]]
        if sys.platform == "darwin":
            import plistlib

            settings = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
            return list(map(str, plistlib.loads(settings.read_bytes())["AppleLanguages"]))
    return []


def current_language() -> Language:
    """Return the language of the running command."""
    return _choice().language


def json_language() -> Language:
    """Return the language for JSON output: English unless --lang is given, so that scripts ignore the locale."""
    return current_language() if _choice().named else ENGLISH


def language_options() -> list[str]:
    """Return the arguments that pass this run's --lang on to another command."""
    return ["--lang", current_language().code] if _choice().named else []


def _choice() -> LanguageChoice:
    return click.get_current_context().find_object(LanguageChoice) or LanguageChoice()
