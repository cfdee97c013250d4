"""Chance steps: the cut, the deal and the reshuffle. The caller supplies the order of the cards."""

from thirtyone.engine.cards import DECKS, Cards, check_cards, in_order
from thirtyone.engine.events import Event, Happening
from thirtyone.engine.round_end import begin_turns
from thirtyone.engine.state import CUT, DEAL, OPENING, OVER, RESHUFFLE, TURN, State
from thirtyone.engine.steps import CHANCES, Chance
from thirtyone.language import Problem, tr


def cards_to_shuffle(state: State) -> Cards:
    """Return the cards that the pending chance step draws from, lowest first."""
    return in_order(state.discards[:-1]) if state.phase is RESHUFFLE else DECKS[state.ledger.rules.deck]


def apply_chance(state: State, step: Chance) -> State:
    """Return the state after a chance step. The step is not validated: see `check_chance`."""
    if state.phase is CUT:
        return _cut(state, step.cards)
    if state.phase is DEAL:
        return _deal(state, step.cards)
    events = state.events.then(Event(Happening.RESHUFFLE))
    return state._replace(phase=TURN, events=events, stock=step.cards, discards=state.discards[-1:])


def check_chance(state: State, step: Chance) -> None:
    """Raise `Problem` if the step is impossible in this state."""
    if state.phase is OVER:
        raise Problem(tr("the game is already over"))
    if step.kind != state.phase:
        # Translators: {due} and {given} are words of a game's record, which stay as they are.
        chance, move = tr("a {due} is due, not a {given}"), tr("a player's move is due, not a {given}")
        raise Problem((chance if state.phase in CHANCES else move).given(due=str(state.phase), given=step.kind))
    source = cards_to_shuffle(state)
    count = len(state.ledger.cutting) if state.phase is CUT else len(source)
    if len(step.cards) != count:
        raise Problem(
            tr("this {step} needs {needed} cards, not {given}", step=step.kind, needed=count, given=len(step.cards))
        )
    if len(set(source).intersection(step.cards)) != count:
        check_cards(step.cards, state.ledger.rules.deck)
        stray = next(card for card in step.cards if card not in source)
        raise Problem(tr("{card} is not among the discards to reshuffle", card=stray))


def _cut(state: State, cards: Cards) -> State:
    events = state.events
    for seat, card in zip(state.ledger.cutting, cards, strict=True):
        events = events.then(Event(Happening.CUT, seat, (card,)))
    lowest = min(card.rank for card in cards)
    tied = tuple(seat for seat, card in zip(state.ledger.cutting, cards, strict=True) if card.rank == lowest)
    if len(tied) > 1:
        return state._replace(ledger=state.ledger._replace(cutting=tied), events=events)
    ledger = state.ledger._replace(dealer=tied[0], cutting=())
    return state._replace(ledger=ledger, phase=DEAL, events=events)


def _deal(state: State, deck: Cards) -> State:
    ledger = state.ledger
    rules, dealer, count = ledger.rules, ledger.dealer, len(ledger.playing)
    hands, seat = list(state.hands), dealer
    for place in range(count):
        seat = ledger.left[seat]
        hands[seat] = in_order(deck[place : 3 * count : count])
    rest = deck[3 * count :]
    discards, widow = (rest[:1], ()) if rules.exchange == "pile" else ((), rest[:3])
    blind = bool(widow) and rules.opening != "none"
    state = State(
        ledger=ledger,
        phase=OPENING if blind else TURN,
        events=state.events.then(Event(Happening.DEAL, dealer, () if blind else discards + widow)),
        hands=tuple(hands),
        known=state.known,
        turn=dealer if blind and rules.opening == "dealer" else ledger.left[dealer],
        stock=rest[len(discards + widow) :],
        discards=discards,
        widow=widow,
    )
    return begin_turns(state)
