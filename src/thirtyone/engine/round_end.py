"""What follows the deal, the opening and each turn: the round may end, or the widow or stock be renewed."""

from thirtyone.engine.cards import Cards
from thirtyone.engine.events import Event, Happening
from thirtyone.engine.rules import Rules
from thirtyone.engine.scoring import BLITZ, THREE_ACES, score_hand
from thirtyone.engine.settlement import Ending, Judgement, Scores, judge, score_hands
from thirtyone.engine.state import DEAL, OVER, RESHUFFLE, TURN, State, next_to_move

_ROUND_END = Event(Happening.ROUND_END)
_LOW_RANKS = [7, 8, 9]


def begin_turns(state: State) -> State:
    """Apply the checks that follow the deal or the opening."""
    return _replace_low_widow(end_on_high_hand(state))


def end_on_high_hand(state: State) -> State:
    """End the round if anyone holds 31 or three aces."""
    ending = _high_hand(state)
    return _showdown(state, ending) if ending else state


def _high_hand(state: State) -> Ending | None:
    # Both need an ace, which would be a hand's last card.
    values = [score_hand(hand, state.ledger.rules).value for hand in state.hands if hand and hand[2].rank == 14]
    return Ending.THREE_ACES if THREE_ACES in values else Ending.BLITZ if BLITZ in values else None


def after_turn(state: State, mover: int) -> State:
    """Apply the checks that follow a turn. `state.turn` is already the seat on the mover's left."""
    rules, players, hand = state.ledger.rules, len(state.ledger.playing), state.hands[mover]
    if hand[2].rank == 14 and score_hand(hand, rules).value >= BLITZ:
        if not rules.blitz_last_turn:
            return end_on_high_hand(state)
        state = _show(state, mover)
    final = rules.pass_is_final
    if state.last_turns or state.knocker is not None or (final and (state.passes or mover in state.swapped_all)):
        standing = tuple(sorted((*state.standing, mover)))
        if len(standing) == players:
            return _showdown(state, _high_hand(state) or (Ending.ALL_PASS if final else Ending.KNOCK))
        last_turns = state.last_turns or not final or len(standing) == players - 1
        state = state._replace(standing=standing, last_turns=last_turns)
    if state.turn in state.standing:
        state = state._replace(turn=next_to_move(state, mover))
    if not state.last_turns:
        if state.turns >= rules.lap_limit * players:
            return _showdown(state, Ending.LAP_LIMIT)
        if state.passes == players:
            return _replace_low_widow(_all_passed(state))
    if rules.low_widow == "replace":
        state = _replace_low_widow(state)
    return state if state.stock or state.widow else _stock_ran_out(state)


def _show(state: State, seat: int) -> State:
    """Show a 31 or three aces, which begins the last turns."""
    hand = state.hands[seat]
    known = tuple([hand if other == seat else cards for other, cards in enumerate(state.known)])
    return state._replace(events=state.events.then(Event(Happening.SHOW, seat, hand)), known=known, last_turns=True)


def _all_passed(state: State) -> State:
    if state.ledger.rules.all_pass == "showdown" or len(state.stock) < 3:
        return _showdown(state, Ending.ALL_PASS)
    return _new_widow(state)


def _replace_low_widow(state: State) -> State:
    while state.phase is TURN and is_replaced(state.ledger.rules, state.widow, len(state.stock)):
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
    rule = state.ledger.rules.empty_stock
    if rule == "reshuffle":
        return state._replace(phase=RESHUFFLE)
    if rule == "redeal" and not state.last_turns:
        return _end(state, Judgement(Ending.EMPTY_STOCK), score_hands(state.ledger.rules, state.hands))
    return _showdown(state, _high_hand(state) or Ending.EMPTY_STOCK)


def _showdown(state: State, ending: Ending) -> State:
    rules = state.ledger.rules
    scores = score_hands(rules, state.hands)
    return _end(state, judge(rules, scores, ending, state.knocker), scores)


def _end(state: State, judgement: Judgement, scores: Scores) -> State:
    ledger = state.ledger.after(judgement, state.hands, scores)
    empty = ((),) * len(scores)
    phase = DEAL if ledger.winner is None else OVER
    return State(ledger, phase, state.events.then(_ROUND_END), empty, empty)
