"""Gives a newcomer a short tip the first time that each new thing happens."""

from collections.abc import Iterator

from thirtyone.engine.rules import Rules
from thirtyone.engine.settlement import Ending, RoundResult
from thirtyone.words.phrases import life_word, lives

ON_YOUR_OWN = "Now you know how to play! From here on you choose, against two beginners. Tap Hint if you are unsure."
LAST_TURN = "Someone has knocked, so this is your last turn. Make your hand as high as you can, or pass to keep it."


def tips(result: RoundResult, rules: Rules, seat: int) -> Iterator[tuple[str, str]]:
    """Yield the name of each thing that a round shows, with its tip."""
    life, many = life_word(rules, 1), life_word(rules)
    if result.ending is Ending.KNOCK and not result.void:
        last = "player still in" if rules.on_the_bus else f"player with any {many}"
        yield "showdown", f"This is the showdown. The lowest hand loses a {life}, and the last {last} wins the game."
    if result.ending is Ending.BLITZ:
        payers = "everyone else pays" if rules.blitz_charges == "all" else "the lowest hand pays"
        yield (
            "blitz",
            f"31 is a blitz: an ace and two ten-point cards of one suit. The round ends at once, and {payers}.",
        )
    if result.ending is Ending.ALL_PASS:
        yield "all_pass", "When everyone passes in a row, the hands are shown without a knock."
    if len(result.lowest) > 1:
        rule = "the higher card among those that count is safe" if rules.ties == "high_card" else "all who tie lose"
        yield "tie", f"In a tie for lowest, {rule}."
    if result.knocker is not None and result.charges[result.knocker] > 1:
        yield "failed_knock", f"A knock is a bet: a knocker who turns out lowest pays {lives(rules, 2)}."
    broke = [each for each, charge in enumerate(result.charges) if charge and not result.lives[each]]
    if any(each not in result.out for each in broke):
        yield (
            "bus",
            f"With no {many} left, a player rides the bus: still in, and still able to win, until the next loss.",
        )
    if any(each in result.out for each in broke) and len(result.out) < len(result.lives) - 1:
        if seat in broke and seat in result.out:
            yield "you_out", "You are out, which happens to everyone. Watch the rest, or skip to the result."
        else:
            yield "out", "A player who is out gets no more cards. The others play on."
