"""Click classes with translated help and usage errors.

Click's own messages use the process-wide gettext domain, with ids that change between its versions. These classes
override its public methods to use our catalogues instead.
"""

import sys
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar

import click

from thirtyone.cli.player_language import current_language
from thirtyone.engine.errors import quoted
from thirtyone.language import OneOf, Phrase, Problem, Spaced, tr, trc, trn
from thirtyone.terminal.wording import Wording, Words

F = TypeVar("F", bound=Callable[..., Any])


def translate(words: Words) -> str:
    return Wording(current_language(), sys.stdout.encoding).line(words)


class TranslatedOption(click.Option):
    def __init__(self, *names: Any, about: Phrase, value: Words | None = None, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.about, self.value = about, value

    def get_help_record(self, ctx: click.Context) -> tuple[str, str]:
        names = " / ".join(filter(None, (", ".join(self.opts), ", ".join(self.secondary_opts))))
        return f"{names} {translate(self.value)}" if self.value else names, translate(self.about)


class TranslatedArgument(click.Argument):
    def __init__(self, *names: Any, value: Phrase, **settings: Any) -> None:
        super().__init__(*names, **settings)
        self.value = value

    def get_usage_pieces(self, ctx: click.Context) -> list[str]:
        name = translate(self.value) if self.required else f"[{translate(self.value)}]"
        return [name if self.nargs == 1 else f"{name}..."]


def option(*names: str, about: Phrase, value: Words | None = None, **settings: Any) -> Callable[[F], F]:
    """Like `click.option`. `about` is the help text, and `value` is the metavar, such as FILE."""
    return click.option(*names, cls=TranslatedOption, about=about, value=value, **settings)


def argument(name: str, value: Phrase, **settings: Any) -> Callable[[F], F]:
    return click.argument(name, cls=TranslatedArgument, value=value, **settings)


class TranslatedCommand(click.Command):
    """A translated command. `about` holds the paragraphs of its help, of which the first is the summary."""

    # Click lets extra arguments through, so that `parse_args` can refuse them in the player's language.
    allow_extra_args = True

    def __init__(
        self, *names: Any, about: Sequence[Phrase], examples: Sequence[tuple[str, Words]] = (), **settings: Any
    ) -> None:
        super().__init__(*names, **settings)
        self.about, self.examples = about, examples
        speak = tr("Speak this language, such as de. [default: your system's]")
        code = trc("a placeholder in --help", "CODE")
        # `main` has read the value already.
        self.params.append(TranslatedOption(["--lang"], about=speak, value=code, expose_value=False))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            rest = super().parse_args(ctx, args)
        except click.UsageError as error:
            raise Problem(self._usage_error(ctx, error)) from None
        if rest and not isinstance(self, TranslatedGroup):
            extra = trn(
                "Got unexpected extra argument ({given})", "Got unexpected extra arguments ({given})", len(rest)
            )
            raise Problem(extra.given(given=Spaced(rest)))
        return rest

    def _usage_error(self, ctx: click.Context, error: click.UsageError) -> Words:
        if isinstance(error, click.NoSuchOption):
            return _with_guesses(tr("No such option {name}.", name=quoted(error.option_name)), error.possibilities)
        if isinstance(error, click.BadOptionUsage):
            name, options = error.option_name, [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
            if any(each.is_flag and name in each.opts + each.secondary_opts for each in options):
                return tr("Option {name} does not take a value.", name=quoted(name))
            return tr("Option {name} requires an argument.", name=quoted(name))
        if isinstance(error, click.MissingParameter) and isinstance(error.param, TranslatedArgument):
            return tr("Missing argument '{name}'.", name=error.param.value)
        return error.format_message()

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        pieces = [piece for each in self.params for piece in each.get_usage_pieces(ctx)]
        if isinstance(self, TranslatedGroup):
            pieces.append(translate(trc("a placeholder in --help", "[COMMAND] [ARGS]...")))
        options, heading = (
            translate(trc("a placeholder in --help", "[OPTIONS]")),
            translate(trc("a heading in --help", "Usage")),
        )
        formatter.write_usage(ctx.command_path, " ".join([options, *pieces]), f"{heading}: ")

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.indentation():
            for paragraph in self.about:
                formatter.write_paragraph()
                formatter.write_text(translate(paragraph))
            if self.examples:
                formatter.write_paragraph()
                with formatter.indentation():
                    formatter.write_dl([(line, translate(effect)) for line, effect in self.examples], col_max=38)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [each.get_help_record(ctx) for each in self.params if isinstance(each, TranslatedOption)]
        with formatter.section(translate(trc("a heading in --help", "Options"))):
            formatter.write_dl([*rows, ("-h, --help", translate(tr("Show this message and exit.")))])


class TranslatedGroup(TranslatedCommand, click.Group):
    """A translated group. `summaries` holds the summaries of its untranslated commands."""

    def __init__(self, *names: Any, summaries: dict[str, Phrase] | None = None, **settings: Any) -> None:
        super().__init__(*names, invoke_without_command=True, **settings)
        self.summaries = summaries or {}

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.commands:
            guesses = get_close_matches(args[0][:40], self.commands)
            raise Problem(_with_guesses(tr("No such command {name}.", name=quoted(args[0])), guesses))
        return super().resolve_command(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_options(ctx, formatter)
        with formatter.section(translate(trc("a heading in --help", "Commands"))):
            formatter.write_dl([(name, translate(self._summary(name))) for name in sorted(self.commands)])

    def _summary(self, name: str) -> Words:
        command = self.commands[name]
        return command.about[0] if isinstance(command, TranslatedCommand) else self.summaries[name]


def command(*about: Phrase, **settings: Any) -> Callable[[Callable[..., None]], TranslatedCommand]:
    return click.command(cls=TranslatedCommand, about=about, **settings)


def group(*about: Phrase, **settings: Any) -> Callable[[Callable[..., None]], TranslatedGroup]:
    return click.group(cls=TranslatedGroup, about=about, **settings)


def _with_guesses(problem: Phrase, guesses: Sequence[str] | None) -> Phrase:
    if not guesses:
        return problem
    return Spaced([problem, tr("Did you mean {names}?", names=OneOf(map(quoted, sorted(guesses))))])
