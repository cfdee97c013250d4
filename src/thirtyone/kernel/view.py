"""Packs what the player to move may know, and asks that seat's policy for its move."""

from thirtyone.engine.rules import MAX_PLAYERS
from thirtyone.kernel.compiling import compiled, inlined, rules_tuple
from thirtyone.kernel.layout import PackedGame
from thirtyone.kernel.shuffle import random_int
from thirtyone.policies.choose import GREEDY, choose
from thirtyone.policies.greedy import greedy
from thirtyone.policies.packed import NOBODY, OPENING, TURN, PackedView, hand_allows_knock, turn_allows_knock
from thirtyone.policies.primitives import count, lowest


@inlined
def knock_is_open(game: PackedGame) -> bool:
    """Return whether this turn allows a knock with a hand that is good enough."""
    if game.phase == OPENING or game.last_turns:
        return False
    return turn_allows_knock(game.rules, game.turns, game.players)


@inlined
def may_knock(game: PackedGame) -> bool:
    return bool(game.phase == TURN) and knock_is_open(game) and hand_allows_knock(game.rules, game.hands[game.turn])


@inlined
def may_swap(game: PackedGame) -> bool:
    return not game.swapped_all >> game.turn & 1


@inlined
def opponents(game: PackedGame) -> tuple[int, ...]:
    """Return eight seats in a PackedView's order. Compiled code can build a tuple only by naming each item."""
    a = _next_opponent(game, game.turn)
    b = _next_opponent(game, a)
    c = _next_opponent(game, b)
    d = _next_opponent(game, c)
    e = _next_opponent(game, d)
    f = _next_opponent(game, e)
    g = _next_opponent(game, f)
    return a, b, c, d, e, f, g, _next_opponent(game, g)


@inlined
def _next_opponent(game: PackedGame, seat: int) -> int:
    """Return the next seat clockwise that stands or not as `seat` does. After the last mover, the first who stands."""
    stands = game.standing >> seat & 1
    others = (game.standing if stands else game.playing ^ game.standing) & ~(1 << game.turn)
    # Each seat has a second bit, so that the seats from the mover's left run upward without wrapping round.
    twice, end = 1 + (1 << MAX_PLAYERS), game.turn + MAX_PLAYERS
    later = others * twice & (1 << end) - (2 << seat + (MAX_PLAYERS if seat < game.turn else 0))
    place = lowest(later or game.standing * twice & -(2 << game.turn) or 1 << game.turn)
    return place - MAX_PLAYERS if place >= MAX_PLAYERS else place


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
    seen, knocker, swapped_all = hand | face_up | game.discarded, NOBODY, 0
    for place in range(7, -1, -1):
        seen |= known[place]
        swapped_all |= (game.swapped_all >> seats[place] & 1) << place
        if seats[place] == game.knocker:
            knocker = place
    return PackedView(
        phase=game.phase,
        hand=hand,
        face_up=face_up,
        unseen=((1 << 52) - (1 << rules.lowest_card)) ^ seen,
        must_keep=game.must_keep,
        may_knock=may_knock(game),
        may_swap=may_swap(game),
        last_turn=game.last_turns != 0,
        players=game.players,
        movers=game.players - 1 - count(game.standing),
        known=known,
        knocker=knocker,
        swapped_all=swapped_all & (1 << game.players - 1) - 1,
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
