"""`thirtyone score`: the value of a hand."""

from thirtyone.cli.commands import argument, command
from thirtyone.cli.options import ascii_option, json_option, print_json, rules_options
from thirtyone.cli.player_language import current_language
from thirtyone.engine import scoring
from thirtyone.engine.cards import read_cards
from thirtyone.engine.rules import Rules
from thirtyone.language import Spaced, tr, trc


@command(
    tr("Say what three cards are worth."),
    # Translators: Give examples that your language's players would type.
    tr('Write them as you like: AH 10h "queen of hearts".'),
)
@argument("cards", trc("a placeholder in --help", "CARDS"), nargs=-1)
@rules_options
@json_option
@ascii_option
def score(cards: tuple[str, ...], rules: Rules, as_json: bool, ascii_only: bool) -> None:
    hand = read_cards(cards, current_language())
    result = scoring.score(hand, rules)
    if as_json:
        print_json({"value": result.value, "cards": result.cards, "hand": hand})
        return
    from thirtyone.terminal.screen import Screen

    if len(result.cards) == 1:
        told = tr("{hand} is worth {value}: only the {card} counts.", card=result.cards[0])
    elif len(result.cards) == 2:
        first, second = result.cards
        told = tr("{hand} is worth {value}: the {first} and the {second} count.", first=first, second=second)
    else:
        told = tr("{hand} is worth {value}: all three count.")
    Screen(current_language(), ascii_only).say(told.given(hand=Spaced(hand), value=result.value), indent=0)
