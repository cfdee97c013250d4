"""`thirtyone rules`: explain a rule set, or write it as TOML."""

from pathlib import Path

import click

from thirtyone.cli.commands import command, option
from thirtyone.cli.options import FILE, ascii_option, json_option, print_json, rules_options, write_new
from thirtyone.cli.player_language import current_language
from thirtyone.engine.rules import Rules
from thirtyone.game.files import rules_text
from thirtyone.language import tr, trc
from thirtyone.words.rulebook import explain_rules, title


@command(tr("Explain a rule set, or write it out to edit."))
@rules_options
@option("--toml", is_flag=True, about=tr("Print every option as TOML, to edit and pass to --rules."))
@option(
    "-o", "--output", type=FILE, value=trc("a placeholder in --help", "FILE"), about=tr("Write the TOML to a new file.")
)
@json_option
@ascii_option
def rules(rules: Rules, toml: bool, output: Path | None, as_json: bool, ascii_only: bool) -> None:
    if output:
        write_new(output, rules_text(rules))
    elif toml:
        click.echo(rules_text(rules), nl=False)
    elif as_json:
        print_json({"title": str(title(rules)), "rules": rules.to_dict(), "explained": explain_rules(rules)})
    else:
        from thirtyone.terminal.board import show_rules
        from thirtyone.terminal.screen import Screen

        show_rules(Screen(current_language(), ascii_only), rules)
