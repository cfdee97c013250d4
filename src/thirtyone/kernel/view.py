"""Packs what the player to move may know, and asks that seat's policy for its move."""

from thirtyone.kernel.compiling import compiled, inlined, rules_tuple
from thirtyone.kernel.layout import PackedGame
from thirtyone.kernel.shuffle import random_int
from thirtyone.policies.choose import GREEDY, choose
from thirtyone.policies.greedy import greedy
from thirtyone.policies.packed import NOBODY, OPENING, TURN, PackedView, hand_allows_knock, turn_allows_knock


@inlined
def knock_is_open(game: PackedGame) -> bool:
    """Return whether this turn allows a knock with a hand that is good enough."""
    if game.phase == OPENING or game.knocker != NOBODY:
        return False
    return turn_allows_knock(game.rules, game.turns, game.players)


@inlined
def may_knock(game: PackedGame) -> bool:
    return bool(game.phase == TURN) and knock_is_open(game) and hand_allows_knock(game.rules, game.hands[game.turn])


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
