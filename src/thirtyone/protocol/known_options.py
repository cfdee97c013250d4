"""Keeps from a client the house rules that it does not know, because an older `thirtyone join` stops at one."""

from collections.abc import Mapping

from thirtyone.engine.options import Value
from thirtyone.engine.rules import OPTIONS, Rules
from thirtyone.language import tr
from thirtyone.protocol.common import Hello
from thirtyone.protocol.wire import Refused

# A hello that names no options knows these. A new house rule is never added here.
_FIRST_OPTIONS = frozenset(
    {
        *("exchange", "deck", "lives", "on_the_bus", "best_suit", "three_of_a_kind", "three_aces", "blitz_charges"),
        *("knock_penalty", "first_lap_knock", "knock_minimum", "ties", "tied_knocker", "throw_back", "empty_stock"),
        *("opening", "all_pass", "lap_limit"),
    }
)
_DEFAULTS = Rules().to_dict()


def unknown_options(hello: Hello) -> tuple[str, ...]:
    """List the house rules that a client does not know."""
    return tuple(name for name in OPTIONS if name not in _FIRST_OPTIONS and name not in (hello.options or ()))


def refusal_for(unknown: tuple[str, ...], rules: Mapping[str, Value]) -> Refused | None:
    """Give the refusal for a client that cannot play by these rules, as an option that it does not know has effect."""
    for name in unknown:
        option, default = OPTIONS[name], _DEFAULTS[name]
        if rules.get(name, default) != default and option.exchange in (None, rules["exchange"]):
            # Translators: {rule} is the label of a house rule, such as "Knock after a move".
            too_old = tr(
                'This table plays with the house rule "{rule}", which this client is too old for: '
                "upgrade thirtyone, or load the link afresh in a browser"
            )
            return Refused("old_client", too_old.given(rule=option.label))
    return None
