"""Which moves are legal, and why the others are not."""

from enum import StrEnum
from functools import cache
from operator import itemgetter

from thirtyone.engine.cards import CARDS, Card, Cards, in_order
from thirtyone.engine.rules import Rules
from thirtyone.engine.scoring import score_hand
from thirtyone.engine.state import DISCARD, TURN, Phase, State
from thirtyone.engine.steps import DRAW, EXCHANGES, KNOCK, PASS, SWAP_ALL, TAKE, Action, Move, move_of, with_knock
from thirtyone.language import Phrase


class Reason(StrEnum):
    UNREADABLE = "unreadable"
    GAME_OVER = "game_over"
    NO_TURN = "no_turn"
    NO_PILE = "no_pile"
    NO_WIDOW = "no_widow"
    OPENING = "opening"
    MUST_DISCARD = "must_discard"
    MUST_PICK_UP = "must_pick_up"
    PASS_NEEDS_KNOCK = "pass_needs_knock"
    ALREADY_KNOCKED = "already_knocked"
    FIRST_LAP = "first_lap"
    TOO_LOW = "too_low"
    NOT_IN_HAND = "not_in_hand"
    NOT_IN_WIDOW = "not_in_widow"
    JUST_TAKEN = "just_taken"
    KNOCK_ALONE = "knock_alone"
    NO_KNOCKING = "no_knocking"
    LAST_TURNS = "last_turns"
    NO_PASSING = "no_passing"
    NO_SWAP_ALL = "no_swap_all"
    SWAPPED_ALL = "swapped_all"


class IllegalMove(ValueError):
    """Raised for a move that the rules forbid. The game is unchanged, and `reason` is a code for the cause.

    >>> try:
    ...     Game(Rules(), ["Ann", "Bo"], seed=7).play("discard 2C")
    ... except IllegalMove as error:
    ...     print(error.reason)
    must_pick_up
    """

    def __init__(self, reason: Reason, message: Phrase | str = "") -> None:
        super().__init__(reason, str(message))
        self.reason, self.phrase = reason, message or str(reason)

    def __str__(self) -> str:
        return str(self.args[1] or self.reason)


def refusal(state: State, move: Move) -> Reason | None:
    """Return why the player to move may not make `move`, or None if it is legal."""
    rules, give = state.ledger.rules, move.give
    if reason := _out_of_place(rules.exchange, state.phase, state.last_turns, move.action):
        return reason
    if move is KNOCK:
        return _knock_refusal_in(state, state.hands[state.turn])
    if state.widow and state.phase is TURN and (reason := _widow_refusal(state, move)):
        return reason
    if give is not None:
        if give not in state.hands[state.turn]:
            return Reason.NOT_IN_HAND
        if move.take is not None and move.take not in state.widow:
            return Reason.NOT_IN_WIDOW
        if not rules.throw_back and give is _just_taken(state):
            return Reason.JUST_TAKEN
    return _ending_knock_refusal(state, move) if move.knocks else None


def _ending_knock_refusal(state: State, move: Move) -> Reason | None:
    """Return why a legal discard or swap may not end with a knock, or None if it may."""
    rules = state.ledger.rules
    if not rules.knock_after_move:
        return Reason.KNOCK_ALONE
    if state.phase is Phase.OPENING:
        return Reason.OPENING
    return _knock_refusal_in(state, hand_after(state.hands[state.turn], state.widow, move))


def _widow_refusal(state: State, move: Move) -> Reason | None:
    """Return why `passing` or `swap_all` forbids a pass or a swap on this turn, or None."""
    rules, may_swap = state.ledger.rules, state.turn not in state.swapped_all
    if move is PASS:
        if rules.passing != "never" or state.last_turns:
            return None
        return Reason.NO_PASSING if may_swap or not _knock_refusal_in(state, state.hands[state.turn]) else None
    if not may_swap:
        return Reason.SWAPPED_ALL
    return Reason.NO_SWAP_ALL if rules.swap_all == "never" and move.action is Action.SWAP_ALL else None


def _knock_refusal_in(state: State, hand: Cards) -> Reason | None:
    if state.knocker is not None:
        return Reason.ALREADY_KNOCKED
    return knock_refusal(state.ledger.rules, state.last_turns, state.turns, len(state.ledger.playing), hand)


def hand_after(hand: Cards, widow: Cards, move: Move) -> Cards:
    """Return the hand after a discard or a swap."""
    if move.give is None:
        return in_order(widow)
    return in_order([card for card in (*hand, move.take) if card and card is not move.give])


def knock_refusal(rules: Rules, last_turns: bool, turns: int, players: int, hand: Cards | None = None) -> Reason | None:
    """Return why a knock is illegal after `turns` turns of a round, or None if it is legal.

    Without a `hand`, the rule `knock_minimum` is not checked.
    """
    if rules.pass_is_final:
        return Reason.NO_KNOCKING
    if last_turns:
        return Reason.LAST_TURNS
    if not rules.first_lap_knock and turns < players:
        return Reason.FIRST_LAP
    if rules.knock_minimum and hand and score_hand(hand, rules).value < rules.knock_minimum:
        return Reason.TOO_LOW
    return None


def legal_moves(state: State) -> tuple[Move, ...]:
    """Return every legal move. Those that end with a knock come last."""
    moves = _single_moves(state)
    if not state.ledger.rules.knock_after_move:
        return moves
    closing = [move for move in moves if move.action in EXCHANGES and not _ending_knock_refusal(state, move)]
    return (*moves, *map(with_knock, closing))


def _single_moves(state: State) -> tuple[Move, ...]:
    """Return the legal moves of one action. For speed this repeats the checks of `refusal`, making each once."""
    ledger, phase, hand = state.ledger, state.phase, state.hands[state.turn]
    rules = ledger.rules
    if phase is DISCARD:
        a, b, c, d = hand
        discards = (_DISCARDS[a], _DISCARDS[b], _DISCARDS[c], _DISCARDS[d])
        if rules.throw_back:
            return discards
        return tuple([move for move in discards if move.give is not _just_taken(state)])
    may_knock = knock_refusal(rules, state.last_turns, state.turns, len(ledger.playing), hand) is None
    moves = _cardless(rules.exchange, phase, state.last_turns, may_knock)
    if phase is TURN and state.widow:
        (a, b, c), pick = hand, itemgetter(*state.widow)
        moves = (*pick(_swaps(a)), *pick(_swaps(b)), *pick(_swaps(c)), *moves)
        if rules.passing == "never" or rules.swap_all != "free":
            return tuple([move for move in moves if move is KNOCK or not _widow_refusal(state, move)])
    return moves


_DISCARDS = {card: move_of(Action.DISCARD, card) for card in CARDS}


@cache
def _swaps(give: Card) -> dict[Card, Move]:
    return {take: move_of(Action.SWAP, give, take) for take in CARDS}


@cache
def _cardless(exchange: str, phase: Phase, last_turns: bool, may_knock: bool) -> tuple[Move, ...]:
    """Return the legal moves that name no card."""
    moves = (DRAW, TAKE, SWAP_ALL, PASS, KNOCK) if may_knock else (DRAW, TAKE, SWAP_ALL, PASS)
    return tuple(move for move in moves if not _out_of_place(exchange, phase, last_turns, move.action))


@cache
def _out_of_place(exchange: str, phase: Phase, last_turns: bool, action: Action) -> Reason | None:
    """Return why an action is illegal in this phase or form of the game, or None."""
    if phase not in (Phase.OPENING, Phase.TURN, Phase.DISCARD):
        return Reason.GAME_OVER if phase is Phase.OVER else Reason.NO_TURN
    if exchange == "widow" and action in (Action.DRAW, Action.TAKE, Action.DISCARD):
        return Reason.NO_PILE
    if exchange == "pile" and action in (Action.SWAP, Action.SWAP_ALL):
        return Reason.NO_WIDOW
    if phase is Phase.OPENING:
        return None if action in (Action.SWAP_ALL, Action.PASS) else Reason.OPENING
    if phase is Phase.DISCARD:
        return None if action is Action.DISCARD else Reason.MUST_DISCARD
    if action is Action.DISCARD:
        return Reason.MUST_PICK_UP
    if action is Action.PASS and exchange == "pile" and not last_turns:
        return Reason.PASS_NEEDS_KNOCK
    return None


def _just_taken(state: State) -> Card | None:
    # A card that everyone knows of came from the pile, not the stock.
    return state.picked if state.picked in state.known[state.turn] else None
