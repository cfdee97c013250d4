"""Packs what the player to move may know, and asks that seat's policy for its move."""

from thirtyone.kernel.compiling import compiled, inlined, rules_tuple
from thirtyone.kernel.layout import PackedGame
from thirtyone.kernel.shuffle import random_int
from thirtyone.policies.choose import GREEDY, choose
from thirtyone.policies.greedy import greedy
from thirtyone.policies.packed import NOBODY, OPENING, TURN, PackedView
from thirtyone.policies.primitives import hand_value


@inlined
def nothing_bars_a_knock(game: PackedGame) -> bool:
    """Return whether nobody has knocked and `first_lap_knock` allows a knock on this turn."""
    return bool(game.knocker == NOBODY and (game.rules.first_lap_knock != 0 or game.turns >= game.players))


@inlined
def knock_is_open(game: PackedGame) -> bool:
    """Return whether the player to move could knock with a hand that is good enough."""
    return bool(game.phase == TURN and nothing_bars_a_knock(game))


@inlined
def may_knock(game: PackedGame) -> bool:
    rules = game.rules
    if not knock_is_open(game):
        return False
    return not rules.knock_minimum or bool(hand_value(rules.scoring, game.hands[game.turn]) >= rules.knock_minimum)


@inlined
def opponents(game: PackedGame) -> tuple[int, ...]:
    """Return eight seats from the mover's left. Compiled code can build a tuple only by naming each item."""
    left = game.left
    a = left[game.turn]
    b = left[a]
    c = left[b]
    d = left[c]
    e = left[d]
    f = left[e]
    g = left[f]
    return a, b, c, d, e, f, g, left[g]


@inlined
def pack_view(game: PackedGame) -> PackedView:
    rules, hand, seats = game.rules, game.hands[game.turn], opponents(game)
    known = (
        _known(game, seats[0], 0),
        _known(game, seats[1], 1),
        _known(game, seats[2], 2),
        _known(game, seats[3], 3),
        _known(game, seats[4], 4),
        _known(game, seats[5], 5),
        _known(game, seats[6], 6),
        _known(game, seats[7], 7),
    )
    face_up = 0 if game.phase == OPENING else game.face_up
    seen, knocker = hand | face_up | game.discarded, NOBODY
    for place in range(7, -1, -1):
        seen |= known[place]
        if seats[place] == game.knocker:
            knocker = place
    return PackedView(
        phase=game.phase,
        hand=hand,
        face_up=face_up,
        unseen=((1 << 52) - (1 << rules.lowest_card)) ^ seen,
        must_keep=game.must_keep,
        may_knock=may_knock(game),
        players=game.players,
        known=known,
        knocker=knocker,
        turns=game.turns,
        rules=rules_tuple(rules),
    )


@inlined
def _known(game: PackedGame, seat: int, place: int) -> int:
    known: int = game.known[seat]
    return known if place < game.players - 1 else 0


@inlined
def decide(game: PackedGame) -> int:
    seat = game.turn
    if game.policy[seat] == GREEDY:
        return greedy(pack_view(game), game.knock_at[seat])
    return _ask_policy(game, seat)


@compiled
def _ask_policy(game: PackedGame, seat: int) -> int:
    """Ask any policy but `greedy`. These are not inlined, which keeps the loop for `greedy` small."""
    game.decided[seat] += 1
    return choose(game.policy[seat], 0, pack_view(game), random_int(game.bot_seed[seat], game.decided[seat] - 1))
