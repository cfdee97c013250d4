"""What follows the deal, the opening and each turn: the round may end, or the widow or stock be renewed."""

from thirtyone.engine.cards import Cards
from thirtyone.engine.events import Event, Happening
from thirtyone.engine.rules import Rules
from thirtyone.engine.scoring import BLITZ, THREE_ACES, score_hand
from thirtyone.engine.settlement import Ending, Judgement, Scores, judge, score_hands
from thirtyone.engine.state import DEAL, OVER, RESHUFFLE, TURN, State

_ROUND_END = Event(Happening.ROUND_END)
_LOW_RANKS = [7, 8, 9]


def begin_turns(state: State) -> State:
    """Apply the checks that follow the deal or the opening."""
    return _replace_low_widow(end_on_high_hand(state))


def end_on_high_hand(state: State) -> State:
    """End the round if anyone holds 31 or three aces."""
    rules = state.standing.rules
    # Both need an ace, which would be a hand's last card.
    values = [score_hand(hand, rules).value for hand in state.hands if hand and hand[2].rank == 14]
    if THREE_ACES in values:
        return _showdown(state, Ending.THREE_ACES)
    return _showdown(state, Ending.BLITZ) if BLITZ in values else state


def after_turn(state: State, hand: Cards) -> State:
    """Apply the checks that follow a turn. `hand` is the mover's, and `state.turn` is already the next seat."""
    standing = state.standing
    if hand[2].rank == 14 and score_hand(hand, standing.rules).value >= BLITZ:
        return end_on_high_hand(state)
    if state.knocker is not None:
        if state.turn == state.knocker:
            return _showdown(state, Ending.KNOCK)
    elif state.turns >= standing.rules.lap_limit * len(standing.playing):
        return _showdown(state, Ending.LAP_LIMIT)
    elif state.passes == len(standing.playing):
        return _replace_low_widow(_all_passed(state))
    if standing.rules.low_widow == "replace":
        state = _replace_low_widow(state)
    return state if state.stock or state.widow else _stock_ran_out(state)


def _all_passed(state: State) -> State:
    if state.standing.rules.all_pass == "showdown" or len(state.stock) < 3:
        return _showdown(state, Ending.ALL_PASS)
    return _new_widow(state)


def _replace_low_widow(state: State) -> State:
    while state.phase is TURN and is_replaced(state.standing.rules, state.widow, len(state.stock)):
        state = _new_widow(state)
    return state


def is_replaced(rules: Rules, widow: Cards, stock_size: int) -> bool:
    """Return whether the rule `low_widow` replaces this widow."""
    return rules.low_widow == "replace" and stock_size >= 3 and sorted(card.rank for card in widow) == _LOW_RANKS


def _new_widow(state: State) -> State:
    widow = state.stock[:3]
    return state._replace(
        events=state.events.then(Event(Happening.NEW_WIDOW, None, widow)),
        stock=state.stock[3:],
        discards=state.discards + state.widow,
        widow=widow,
        passes=0,
    )


def _stock_ran_out(state: State) -> State:
    rule = state.standing.rules.empty_stock
    if rule == "reshuffle":
        return state._replace(phase=RESHUFFLE)
    if rule == "redeal" and state.knocker is None:
        return _end(state, Judgement(Ending.EMPTY_STOCK), score_hands(state.standing.rules, state.hands))
    return _showdown(state, Ending.EMPTY_STOCK)


def _showdown(state: State, ending: Ending) -> State:
    rules = state.standing.rules
    scores = score_hands(rules, state.hands)
    return _end(state, judge(rules, scores, ending, state.knocker), scores)


def _end(state: State, judgement: Judgement, scores: Scores) -> State:
    standing = state.standing.after(judgement, state.hands, scores)
    empty = ((),) * len(scores)
    phase = DEAL if standing.winner is None else OVER
    return State(standing, phase, state.events.then(_ROUND_END), empty, empty)
