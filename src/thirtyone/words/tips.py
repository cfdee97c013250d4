"""Tips that a newcomer sees the first time that something happens."""

from collections.abc import Iterator

from thirtyone.engine.rules import Rules
from thirtyone.engine.settlement import Ending, RoundResult
from thirtyone.language import Phrase, tr
from thirtyone.words.phrases import has_tokens, lives
from thirtyone.words.showdown import broke_seats, winner_after

ON_YOUR_OWN = tr(
    "Now you know how to play! From here on you choose, against two beginners. Tap Hint if you are unsure."
)
LAST_TURN = tr("Someone has knocked, so this is your last turn. Make your hand as high as you can, or pass to keep it.")


def tips(result: RoundResult, rules: Rules, seat: int) -> Iterator[tuple[str, Phrase]]:
    """Yield a key and a tip for each thing that happened in a round, unless a house rule makes the tip untrue."""
    if result.ending is Ending.BLITZ and not rules.blitz_last_turn:
        yield "blitz", _blitz(rules)
    if result.ending is Ending.ALL_PASS and not rules.pass_is_final:
        yield "all_pass", tr("When everyone passes in a row, the hands are shown without a knock.")
    if rules.showdown_charges == "lowest":
        yield from _about_the_lowest(result, rules)
    broke = broke_seats(result)
    if any(each not in result.out for each in broke):
        yield "bus", _bus(rules)
    if any(each in result.out for each in broke) and winner_after(result, rules) is None:
        if seat in broke and seat in result.out:
            yield "you_out", tr("You are out, which happens to everyone. The others play on.")
        else:
            yield "out", tr("A player who is out gets no more cards. The others play on.")


def _about_the_lowest(result: RoundResult, rules: Rules) -> Iterator[tuple[str, Phrase]]:
    if result.ending is Ending.KNOCK and not result.void and not rules.round_limit:
        yield "showdown", _showdown(rules)
    if len(result.lowest) > 1 and rules.ties == "high_card":
        yield "tie", tr("In a tie for lowest, the higher card among those that count is safe.")
    elif len(result.lowest) > 1:
        yield "tie", tr("In a tie for lowest, all who tie lose.")
    if result.knocker is not None and result.charges[result.knocker] > 1:
        yield (
            "failed_knock",
            tr("A knock is a bet: a knocker who turns out lowest pays {lives}.", lives=lives(rules, 2)),
        )


def _showdown(rules: Rules) -> Phrase:
    if has_tokens(rules):
        if not rules.on_the_bus:
            return tr(
                "This is the showdown. The lowest hand loses a token, "
                "and the last player with any tokens wins the game."
            )
        return tr("This is the showdown. The lowest hand loses a token, and the last player still in wins the game.")
    return tr("This is the showdown. The lowest hand loses a life, and the last player still in wins the game.")


def _blitz(rules: Rules) -> Phrase:
    if rules.blitz_charges == "all":
        return tr(
            "31 is a blitz: an ace and two ten-point cards of one suit. The round ends at once, and everyone else pays."
        )
    return tr(
        "31 is a blitz: an ace and two ten-point cards of one suit. The round ends at once, and the lowest hand pays."
    )


def _bus(rules: Rules) -> Phrase:
    if has_tokens(rules):
        return tr("With no tokens left, a player rides the bus: still in, and still able to win, until the next loss.")
    return tr("With no lives left, a player rides the bus: still in, and still able to win, until the next loss.")
