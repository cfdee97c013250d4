"""Validating and settling a round that the keeper enters."""

from thirtyone.engine.cards import Cards, check_cards, in_order, read_cards
from thirtyone.engine.history import History
from thirtyone.engine.round_end import end_on_high_hand
from thirtyone.engine.rules import Rules
from thirtyone.engine.settlement import Ending, Judgement, all_others_pay, judge, only_highest_is_safe, score_hands
from thirtyone.engine.state import TURN, Ledger, State
from thirtyone.language import Phrase, tr
from thirtyone.protocol.sheet import Kind, Outcome
from thirtyone.protocol.wire import Refused

_ENDINGS = {
    "blitz": Ending.BLITZ,
    "three_aces": Ending.THREE_ACES,
    "void": Ending.EMPTY_STOCK,
}


class Unfinished(Refused):
    """Raised for an outcome that is valid so far but incomplete. The message asks for what is missing."""

    def __init__(self, question: Phrase) -> None:
        super().__init__("illegal", question)


def kinds(rules: Rules) -> dict[Kind, list[str]]:
    """Map each kind of outcome that these rules allow to the fields that it may use."""
    knocker = [] if rules.pass_is_final else ["knocker"]
    highest = ["highest"] if only_highest_is_safe(rules, _showdown_ending(rules)) else []
    found: dict[Kind, list[str]] = {
        "showdown": ["losers", *highest, *knocker],
        "blitz": ["holders"] if all_others_pay(rules, Ending.BLITZ) else ["holders", "losers"],
        "cards": ["hands", *knocker],
    }
    if rules.three_aces:
        found["three_aces"] = ["holders"]
    if rules.exchange == "pile" and rules.empty_stock == "redeal":
        found["void"] = []
    return found


def _showdown_ending(rules: Rules) -> Ending:
    return Ending.ALL_PASS if rules.pass_is_final else Ending.KNOCK


def apply_outcome(ledger: Ledger, outcome: Outcome) -> Ledger:
    check_in_play(ledger)
    usable = kinds(ledger.rules).get(outcome.kind)
    if usable is None:
        raise Refused("illegal", f"No round ends in {outcome.kind} under these rules")
    for name in ("losers", "highest", "holders", "knocker", "hands"):
        if name not in usable and getattr(outcome, name) not in ((), None):
            raise Refused("illegal", f"Under these rules a round that ends in {outcome.kind} has no {name}")
    named = [*outcome.losers, *outcome.highest, *outcome.holders]
    for seat in named + ([] if outcome.knocker is None else [outcome.knocker]):
        check_playing(ledger, seat)
        if named.count(seat) > 1:
            raise Refused("illegal", tr("{name} is named twice", name=ledger.players[seat]))
    if outcome.kind == "cards":
        return _after_cards(ledger, read_hands(ledger, outcome), outcome.knocker)
    seats = len(ledger.players)
    judgement = _all_but_highest(ledger, outcome) if "highest" in usable else _judgement(ledger, outcome, usable)
    return ledger.after(judgement, ((),) * seats, (None,) * seats)


def check_in_play(ledger: Ledger) -> None:
    if ledger.winner is not None:
        raise Refused("illegal", tr("This game is over"))


def check_seat(ledger: Ledger, seat: int) -> None:
    if seat >= len(ledger.players):
        raise Refused("illegal", f"This game's seats run from 0 to {len(ledger.players) - 1}")


def check_playing(ledger: Ledger, seat: int) -> None:
    check_seat(ledger, seat)
    if seat in ledger.out:
        raise Refused("illegal", tr("{name} is out", name=ledger.players[seat]))


def _judgement(ledger: Ledger, outcome: Outcome, usable: list[str]) -> Judgement:
    holders, losers = tuple(sorted(outcome.holders)), tuple(sorted(outcome.losers))
    if "holders" in usable and not holders:
        raise Unfinished(tr("Who has 31?") if outcome.kind == "blitz" else tr("Who has three aces?"))
    if outcome.kind == "three_aces" and holders[1:]:
        raise Refused("illegal", tr("Only one player can have three aces"))
    if "losers" in usable and not losers:
        losers = tuple(seat for seat in ledger.playing if seat not in holders)
        # With one player left to lose, there is nothing to ask.
        if losers[1:]:
            raise Unfinished(tr("Who was lowest?"))
    ending = _showdown_ending(ledger.rules) if outcome.kind == "showdown" else _ENDINGS[outcome.kind]
    return Judgement(ending, outcome.knocker, holders, losers, losers)


def _all_but_highest(ledger: Ledger, outcome: Outcome) -> Judgement:
    """Judge a showdown at which only the highest are safe. The outcome names either them or the rest."""
    if outcome.highest and outcome.losers:
        raise Refused("illegal", "A showdown names either the highest or the losers, not both")
    if not (outcome.highest or 0 < len(outcome.losers) < len(ledger.playing)):
        raise Unfinished(tr("Who was highest?"))
    losers = tuple(sorted(outcome.losers)) or tuple(seat for seat in ledger.playing if seat not in outcome.highest)
    # If all tie for highest they are all lowest too, and a round with a lowest hand is not void.
    return Judgement(_showdown_ending(ledger.rules), outcome.knocker, (), losers or ledger.playing, losers)


def read_hands(ledger: Ledger, outcome: Outcome) -> tuple[Cards, ...]:
    """Parse and validate a hand for every seat. It is empty where none was entered."""
    hands = [in_order(read_cards(hand)) for hand in outcome.hands]
    check_cards([card for hand in hands for card in hand], ledger.rules.deck)
    for seat, hand in enumerate(hands):
        if hand:
            check_playing(ledger, seat)
            if len(hand) != 3:
                raise Refused(
                    "illegal",
                    tr("A hand is three cards, and {name} has {number}", name=ledger.players[seat], number=len(hand)),
                )
    return tuple(hands[seat] if seat < len(hands) else () for seat in range(len(ledger.players)))


def _after_cards(ledger: Ledger, hands: tuple[Cards, ...], knocker: int | None) -> Ledger:
    """Settle a round from its hands. A player without one is assumed to be neither highest nor lowest."""
    rules, shown = ledger.rules, sum(map(bool, hands))
    sudden = end_on_high_hand(State(ledger, TURN, History(), hands, hands, knocker=knocker)).ledger
    if sudden is not ledger:
        result = sudden.results[-1]
        if not (result.losers or all_others_pay(rules, result.ending) or shown == len(ledger.playing)):
            raise Unfinished(tr("Now pick the lowest hand"))
        return sudden
    if shown < 2:
        raise Unfinished(tr("Pick the hands in doubt: two or more"))
    scores = score_hands(rules, hands)
    judgement = judge(rules, scores, _showdown_ending(rules), knocker)
    if only_highest_is_safe(rules, judgement.ending):
        losers = tuple(seat for seat in ledger.playing if seat in judgement.losers or not hands[seat])
        judgement = judgement._replace(losers=losers)
    return ledger.after(judgement, hands, scores)
