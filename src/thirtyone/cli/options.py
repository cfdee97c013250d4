"""Options and output helpers that several commands share."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

import click

from thirtyone.cli.commands import TranslatedArgument, option
from thirtyone.cli.player_language import json_language
from thirtyone.engine.errors import quoted
from thirtyone.engine.options import message_with_key
from thirtyone.engine.rules import Rules
from thirtyone.game.files import read_rules
from thirtyone.language import Phrase, Problem, tr, trc
from thirtyone.words.system_errors import cause_of


class WholeNumber(click.types.IntParamType):
    """A number in a range. It replaces click's IntRange, which would put "0<=x<=9" in the help and in errors."""

    def __init__(self, lowest: int, highest: int) -> None:
        self.lowest, self.highest = lowest, highest

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        with suppress(ValueError):
            if self.lowest <= int(value) <= self.highest:
                return int(value)
        problem = tr("{given} is not a whole number from {lowest} to {highest}", given=quoted(value))
        raise _invalid(param, problem.given(lowest=self.lowest, highest=self.highest))


class _Integer(click.types.IntParamType):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        with suppress(ValueError):
            return int(value)
        raise _invalid(param, tr("{given} is not a valid integer.", given=quoted(value)))


class _Folder(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        if os.path.isfile(value):  # noqa: PTH113 (Path.is_file raises where it may not look.)
            raise _invalid(param, tr("Directory '{path}' is a file.", path=str(value)))
        return Path(value)


def _invalid(param: click.Parameter | None, problem: Phrase) -> Problem:
    assert param is not None
    name = param.value if isinstance(param, TranslatedArgument) else param.opts[-1]
    return Problem(tr("Invalid value for '{name}': {problem}", name=name, problem=problem))


json_option = option("--json", "as_json", is_flag=True, about=tr("Print JSON."))
ascii_option = option("--ascii", "ascii_only", is_flag=True, about=tr("Write suits as letters."))
data_option = option(
    "--data",
    type=_Folder(),
    value=trc("a placeholder in --help", "FOLDER"),
    about=tr("Where games are saved. [default: $THIRTYONE_DATA, or your user data folder]"),
)
SEED = WholeNumber(-(2**63), 2**63 - 1)
INTEGER = _Integer()
# Click does not check the file, so that the code that opens it can report a translated error.
FILE = click.Path(readable=False, path_type=Path)


def rules_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add --rules and --set to a command, which receives them combined as `rules`."""

    @option(
        "--rules",
        "source",
        default="draw",
        value=trc("a placeholder in --help", "PRESET|FILE"),
        # Translators: The five names are typed as they are.
        about=tr("draw, widow, schwimmen, scat, eenendertigen, or a TOML file."),
    )
    @option(
        "--set",
        "changes",
        multiple=True,
        value=trc("a placeholder in --help", "OPTION=VALUE"),
        about=tr("Change a house rule; repeatable."),
    )
    @wraps(command)
    def with_rules(source: str, changes: tuple[str, ...], **others: Any) -> None:
        command(rules=_changed(read_rules(source), changes), **others)

    return with_rules


def _changed(rules: Rules, changes: tuple[str, ...]) -> Rules:
    for change in changes:
        name, equals, value = change.partition("=")
        if not equals:
            raise Problem(tr("--set takes OPTION=VALUE, such as lives=5, not {given}", given=quoted(change)))
        try:
            rules = rules.replace(**{name: value})
        except ValueError as error:
            raise Problem(message_with_key(error)) from None
    return rules


def was_given(*parameters: str) -> bool:
    source = click.get_current_context().get_parameter_source
    return any(source(name) is click.core.ParameterSource.COMMANDLINE for name in parameters)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=1, default=_as_builtins))


def _as_builtins(value: object) -> object:
    import msgspec

    if isinstance(value, Phrase):
        return value.said_in(json_language())
    return msgspec.to_builtins(value, enc_hook=_as_builtins)


def write_new(path: Path, text: str | bytes) -> None:
    """Create a file. Refuse to overwrite one, and remove the file if writing fails."""
    try:
        path.touch(exist_ok=False)
        try:
            path.write_bytes(text.encode() if isinstance(text, str) else text)
        except BaseException:
            path.unlink(missing_ok=True)
            raise
    except FileExistsError:
        raise Problem(tr("{path} already exists: choose another name, or remove it first", path=str(path))) from None
    except OSError as error:
        raise Problem(tr("cannot write {path}: {cause}", path=str(path), cause=cause_of(error))) from None
