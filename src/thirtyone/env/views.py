"""Turns a View into an observation and an action into a move, so that a trained policy can be an ordinary bot."""

from numbers import Integral
from types import SimpleNamespace

import numpy as np

from thirtyone.engine.cards import CARDS
from thirtyone.engine.errors import quote
from thirtyone.engine.steps import Move
from thirtyone.engine.view import View
from thirtyone.kernel import observing
from thirtyone.kernel.layout import OVER, Array, PackedGame
from thirtyone.policies.packed import NOBODY
from thirtyone.policies.packed_rules import pack_rules
from thirtyone.policies.packing import PHASES, card_set, must_keep, unpack_move


def observe(view: View) -> dict[str, Array]:
    """Return a seat's observation and action mask, as the environments do.

    >>> from thirtyone import Game, Rules
    >>> sorted(observe(Game(Rules(), ["Ann", "Bo"], seed=1).view(0)))
    ['action_mask', 'observation']
    """
    game = _as_game(view)
    observation = np.empty(observing.observation_size(view.rules, game.seats), np.int8)
    mask = np.empty(observing.action_count(view.rules), np.int8)
    observing.observe(game, view.seat or 0, observation, mask)
    return {"observation": observation, "action_mask": mask}


def move_for(view: View, action: int) -> Move:
    """Return the move that an action stands for. Raise `ValueError` if it is illegal.

    >>> from thirtyone import Game, Rules
    >>> game = Game(Rules(), ["Ann", "Bo"], seed=1)
    >>> view = game.view(game.turn)
    >>> move_for(view, observe(view)["action_mask"].argmax()) in view.legal_moves
    True
    """
    game = _as_game(view)
    # A policy's answer for one observation is often an array with one number in it.
    number = action.item() if isinstance(action, np.ndarray) and action.size == 1 else action
    allowed = observing.legal_actions(game) if view.legal_moves else 0
    legal = [each for each in range(observing.action_count(view.rules)) if allowed >> each & 1]
    if not isinstance(number, int | Integral) or number not in legal:
        raise ValueError(f"action {quote(number)} is illegal for seat {view.seat}, which may play {legal}")
    return unpack_move(observing.move_for(game, int(number)))


def _as_game(view: View) -> PackedGame:
    """Return a stand-in for a kernel game, so that the kernel's functions can run on a View, uncompiled."""
    if not isinstance(view, View) or view.seat is None:
        raise ValueError(f"this needs a seat's View, such as game.view(0), not {quote(view)}")
    return SimpleNamespace(
        rules=pack_rules(view.rules),
        seats=len(view.players),
        players=len(view.playing),
        playing=_seat_set(view.playing if view.winner is None else (view.winner,)),
        standing=_seat_set(view.standing),
        swapped_all=_seat_set(view.swapped_all),
        last_turns=view.last_turns,
        rounds=len(view.results),
        lives=view.lives,
        phase=PHASES.get(view.phase, OVER),
        turn=view.turn,
        dealer=view.dealer,
        knocker=NOBODY if view.knocker is None else view.knocker,
        turns=view.turns,
        passes=view.passes,
        hands={view.seat: card_set(view.hand)},
        known=[card_set(cards) for cards in view.known],
        face_up=card_set(view.face_up),
        discarded=card_set(view.discards),
        must_keep=must_keep(view),
        top=0,
        size=view.stock_size,
    )


def _seat_set(seats: tuple[int, ...]) -> int:
    return sum(1 << seat for seat in seats)


def as_text(observation: Array, seats: int) -> str:
    """Describe an observation in one line."""
    lives = observation[observing.SEATS + observing.LIVES :: observing.SEAT][:seats].tolist()
    hand = _faces(observation[observing.HAND : observing.FACE_UP])
    face_up = _faces(observation[observing.FACE_UP : observing.DISCARDS])
    return f"{hand} | face up: {face_up} | lives from this seat on: {lives}"


def _faces(slots: Array) -> str:
    cards = [slot for slot in slots.reshape(-1, observing.CARD) if slot.any()]
    return " ".join(CARDS[4 * slot[:13].argmax() + slot[13:].argmax()].face for slot in cards)
