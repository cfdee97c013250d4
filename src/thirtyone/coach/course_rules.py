"""The course's five rules of thumb, each in words and in code. They are made for the presets.

The code uses only what a person at the table sees and can count. `benchmarks/course.py` measures it.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from thirtyone.coach.facts import has_pair, value_of
from thirtyone.engine.cards import Card, Cards, in_order
from thirtyone.engine.rules import Rules
from thirtyone.engine.scoring import BLITZ, Score, score_hand
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import DRAW, KNOCK, PASS, SWAP_ALL, TAKE, Move
from thirtyone.engine.view import View
from thirtyone.language import Phrase, Spaced, tr, trc
from thirtyone.protocol.course import SkillId

TAKE_FOR, TAKE_LAST_FOR = 18, 25
BLIND_UP_TO, BLIND_UP_TO_SHORT_DECK = 13, 17
USEFUL_CARD, WORTH_WITHHOLDING = 7, 6
FIRST_KNOCK, ALWAYS_KNOCK, CROWD, CROWD_DISCOUNT = 21, 28, 6, 3
KNOCK_AGAINST = 28, 25, 22  # one opponent, two, and more
KNOCK_SHORT_DECK, STAND_FROM = 27, 24
WARY_KNOCK, WORTH_SPOILING = 30, 3


class Maxim(NamedTuple):
    name: Phrase
    text: Phrase


class Exchange(NamedTuple):
    """A discard, a swap or a pass, with the hand that it keeps and the cards that it leaves face up."""

    move: Move
    value: float
    kept: Cards
    left: Cards


def maxims(rules: Rules) -> dict[SkillId, Maxim]:
    """Return the five rules for a game, in the order in which they are taught."""
    return {
        "build": _build(rules),
        "take": _take(rules),
        "knock": _knock(rules),
        "withhold": _withhold(rules),
        "read": _read(rules),
    }


def _build(rules: Rules) -> Maxim:
    if rules.exchange == "pile":
        text = tr("Keep the three cards that are worth most. If you have a choice, throw the lower card.")
    elif rules.pass_is_final:
        text = tr("Until you stand, make the swap that leaves you the most points. Take all three only to stand.")
    else:
        text = tr("Make the swap that adds the most points, or else pass. If you have a choice, give the lower card.")
    pair = [tr("Go for a pair when it costs no points.")] if rules.three_of_a_kind else []
    return Maxim(trc("a skill", "Build your hand"), Spaced([text, *pair]))


def best(view: View, exchanges: Sequence[Exchange]) -> Exchange:
    if view.rules.pass_is_final and not view.last_turns:
        stands = PASS, SWAP_ALL
        exchanges = [each for each in exchanges if each.move not in stands or each.value >= STAND_FROM] or exchanges

    def merit(each: Exchange) -> tuple[float, ...]:
        return each.value, has_pair(view, each.kept), each.move is PASS, -sum(card.rank for card in each.left)

    return max(exchanges, key=merit)


def _take(rules: Rules) -> Maxim:
    if rules.exchange == "pile":
        text = tr("Take the discard only if it raises your hand to {value} or more, or to {last} after a knock.")
        text = text.given(value=TAKE_FOR, last=TAKE_LAST_FOR)
    else:
        text = tr("When you may take the widow unseen, do so with {value} or less.", value=blind_limit(rules))
    return Maxim(trc("a skill", "Take it or leave it"), text)


def blind_limit(rules: Rules) -> int:
    return BLIND_UP_TO if rules.deck == 52 else BLIND_UP_TO_SHORT_DECK


def take_value(view: View) -> int:
    return TAKE_LAST_FOR if view.last_turns else TAKE_FOR


def takes(view: View) -> bool:
    if view.phase is Phase.OPENING:
        return value_of(view, view.hand) <= blind_limit(view.rules)
    return can_improve(view) and with_discard(view) >= take_value(view)


def _knock(rules: Rules) -> Maxim:
    if rules.pass_is_final:
        text = tr("When no swap adds points, stand on {value} or more.", value=STAND_FROM)
        return Maxim(trc("a skill", "When to stand"), text)
    if rules.exchange == "pile":
        text = tr(
            "With three cards of one suit and no use for the discard, knock on {base} plus the lap's number, "
            "and always on {always}. With {crowd} or more players, {less} less will do."
        ).given(base=FIRST_KNOCK - 1, always=ALWAYS_KNOCK, crowd=CROWD, less=CROWD_DISCOUNT)
    elif rules.deck < 52:
        text = tr("When no swap adds points, knock on {value} or more.", value=KNOCK_SHORT_DECK)
    else:
        text = tr(
            "When no swap adds points, knock on {one} against one player, {two} against two and {more} against more. "
            "If a pass would end the round, pass instead."
        ).given(one=KNOCK_AGAINST[0], two=KNOCK_AGAINST[1], more=KNOCK_AGAINST[2])
    return Maxim(trc("a skill", "When to knock"), text)


def knock_value(rules: Rules, players: int, lap: int) -> int:
    if rules.pass_is_final:
        return STAND_FROM
    if rules.exchange == "pile":
        return min(FIRST_KNOCK + lap - 1, ALWAYS_KNOCK) - (CROWD_DISCOUNT if players >= CROWD else 0)
    return KNOCK_SHORT_DECK if rules.deck < 52 else KNOCK_AGAINST[min(players - 2, 2)]


def knocks(view: View) -> bool:
    value, players = value_of(view, view.hand), len(view.playing)
    if value < knock_value(view.rules, players, view.lap) or can_improve(view):
        return False
    if view.rules.exchange == "pile":
        return len({card.suit for card in view.hand}) == 1
    return not (view.rules.all_pass == "showdown" and view.passes == players - 1)


def _withhold(rules: Rules) -> Maxim:
    text = tr(
        "Watch which suit the next player picks up, and leave them no {card} or higher of it. "
        "Do so even if it costs you up to {points} points."
    )
    return Maxim(trc("a skill", "What not to lay down"), text.given(card=USEFUL_CARD, points=WORTH_WITHHOLDING))


def feeds(view: View, exchange: Exchange) -> bool:
    known = next_players_cards(view) or ()
    # Of several suits, it is the one in which they have picked up most points.
    theirs = max(known, key=lambda card: sum(each.points for each in known if each.suit == card.suit), default=None)
    return theirs is not None and any(card.points >= USEFUL_CARD and card.suit == theirs.suit for card in exchange.left)


def _read(rules: Rules) -> Maxim:
    if rules.exchange == "pile":
        text = tr("Once every opponent holds a card from the pile, knock only on {value}.", value=WARY_KNOCK)
        return Maxim(trc("a skill", "When to wait"), text)
    text = tr("Do not leave a widow that is worth more than your hand, even if that costs you up to {points} points.")
    return Maxim(trc("a skill", "Mind the widow"), text.given(points=WORTH_SPOILING))


def all_are_collecting(view: View) -> bool:
    return all(view.known[seat] for seat in view.playing if seat != view.seat)


def waits(view: View) -> bool:
    return view.rules.exchange == "pile" and all_are_collecting(view) and value_of(view, view.hand) < WARY_KNOCK


def leaves_more(view: View, exchange: Exchange) -> bool:
    is_on_offer = bool(view.widow) and next_players_cards(view) is not None
    return is_on_offer and value_of(view, exchange.left) > exchange.value


class Student:
    """A bot that follows the five rules and nothing else. A subclass can replace one of them."""

    best = staticmethod(best)
    takes = staticmethod(takes)
    knocks = staticmethod(knocks)
    feeds = staticmethod(feeds)
    waits = staticmethod(waits)
    leaves_more = staticmethod(leaves_more)

    def __call__(self, view: View) -> Move:
        if view.phase is Phase.OPENING:
            return SWAP_ALL if self.takes(view) else PASS
        if KNOCK in view.legal_moves and self.knocks(view) and not self.waits(view):
            return KNOCK
        if DRAW in view.legal_moves:
            return TAKE if self.takes(view) else DRAW
        return self.exchange(view).move

    def exchange(self, view: View) -> Exchange:
        """Return the exchange that builds the hand, or one that is cheap enough and leaves less to the next player."""
        options = exchanges(view)
        most = self.best(view, options)
        if most.value >= BLITZ:
            return most
        for is_bad, price in (self.feeds, WORTH_WITHHOLDING), (self.leaves_more, WORTH_SPOILING):
            better = [each for each in options if each.value >= most.value - price and not is_bad(view, each)]
            options = better or options
        return self.best(view, options)


def score_of(view: View, cards: Cards) -> Score:
    return score_hand(in_order(cards), view.rules)


def with_discard(view: View) -> float:
    """Return the value of the best hand that has the top discard in it."""
    return max(value_of(view, _exchanged(view.hand, card, view.face_up[0])) for card in view.hand)


def can_improve(view: View) -> bool:
    most = max(each.value for each in exchanges(view)) if view.widow else with_discard(view)
    return most > value_of(view, view.hand)


def next_players_cards(view: View) -> Cards | None:
    """Return what the next player to move has picked up, or None if nobody moves again."""
    seats = sorted(view.playing, key=lambda seat: (seat - (view.seat or 0)) % len(view.players))[1:]
    return next((view.known[seat] for seat in seats if seat not in view.standing), None)


def exchanges(view: View) -> Sequence[Exchange]:
    return _exchanges(view.rules, view.hand, view.widow, view.legal_moves)


# Several rules ask about the same position.
@lru_cache(maxsize=1)
def _exchanges(rules: Rules, hand: Cards, widow: Cards, moves: tuple[Move, ...]) -> Sequence[Exchange]:
    found = []
    for move in moves:
        if move.give and move.take:
            kept, left = _exchanged(hand, move.give, move.take), _exchanged(widow, move.take, move.give)
        elif move.give:
            kept, left = _exchanged(hand, move.give), (move.give,)
        else:
            kept, left = (widow, hand) if move is SWAP_ALL else (hand, widow)
        if not move.knocks:
            found.append(Exchange(move, score_hand(in_order(kept), rules).value, kept, left))
    return found


def _exchanged(cards: Cards, out: Card, *into: Card) -> Cards:
    return (*(card for card in cards if card != out), *into)
