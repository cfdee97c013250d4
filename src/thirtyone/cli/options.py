"""Defines the options that several commands share."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

import click

from thirtyone.engine.errors import quote
from thirtyone.engine.rules import Rules
from thirtyone.game.files import read_rules


class WholeNumber(click.types.IntParamType):
    """A number in a range. It replaces click's IntRange, which would put "0<=x<=9" in the help and in errors."""

    def __init__(self, lowest: int, highest: int) -> None:
        self.lowest, self.highest = lowest, highest

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        with suppress(ValueError):
            if self.lowest <= int(value) <= self.highest:
                return int(value)
        message = f"{quote(value)} is not a whole number from {self.lowest} to {self.highest}"
        raise click.BadParameter(message, ctx, param)


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
ascii_option = click.option("--ascii", "ascii_only", is_flag=True, help="Write suits as letters.")
data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where games are saved. [default: $THIRTYONE_DATA, or your user data folder]",
)
SEED = WholeNumber(-(2**63), 2**63 - 1)
FILE = click.Path(path_type=Path)


def rules_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command --rules and --set, which reach it as one `rules`."""

    @click.option(
        "--rules",
        "source",
        default="draw",
        metavar="PRESET|FILE",
        help="draw, widow, schwimmen, or a TOML file.",
    )
    @click.option("--set", "changes", multiple=True, metavar="OPTION=VALUE", help="Change a house rule; repeatable.")
    @wraps(command)
    def with_rules(source: str, changes: tuple[str, ...], **others: Any) -> None:
        command(rules=_changed(read_rules(source), changes), **others)

    return with_rules


def _changed(rules: Rules, changes: tuple[str, ...]) -> Rules:
    for change in changes:
        name, equals, value = change.partition("=")
        if not equals:
            raise ValueError(f"--set takes OPTION=VALUE, such as lives=5, not {quote(change)}")
        rules = rules.replace(**{name: value})
    return rules


def was_given(*parameters: str) -> bool:
    source = click.get_current_context().get_parameter_source
    return any(source(name) is click.core.ParameterSource.COMMANDLINE for name in parameters)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=1, default=_as_builtins))


def _as_builtins(value: object) -> object:
    import msgspec

    return msgspec.to_builtins(value)


def write_new(path: Path, text: str) -> None:
    """Write a file, but never over one that exists, and never leave half of it."""
    try:
        path.touch(exist_ok=False)
        try:
            path.write_text(text, encoding="utf-8")
        except BaseException:
            path.unlink(missing_ok=True)
            raise
    except FileExistsError:
        raise ValueError(f"{path} already exists: choose another name, or remove it first") from None
    except OSError as error:
        raise ValueError(f"cannot write {path}: {error.strerror}") from None
