"""What the player to move may know, as the policies take it."""

from thirtyone.kernel.compiling import inlined
from thirtyone.kernel.layout import PackedGame
from thirtyone.policies.packed import NOBODY, OPENING, TURN, PackedView
from thirtyone.policies.primitives import hand_value


@inlined
def may_knock(game: PackedGame) -> bool:
    rules = game.rules
    if game.phase != TURN or game.knocker != NOBODY or (not rules.first_lap_knock and game.turns < game.players):
        return False
    return not rules.knock_minimum or bool(hand_value(rules.scoring, game.hands[game.turn]) >= rules.knock_minimum)


@inlined
def opponents(game: PackedGame) -> tuple[int, ...]:
    """Eight seats from the mover's left. Compiled code can build a tuple only by naming each item."""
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
        game.phase,
        hand,
        face_up,
        ((1 << 52) - (1 << rules.lowest_card)) ^ seen,
        game.must_keep,
        may_knock(game),
        game.players,
        known,
        knocker,
        game.turns,
        rules.scoring,
        rules.widow != 0,
        rules.lowest_card != 0,
        rules.knock_penalty,
        rules.triplets != 0,
    )


@inlined
def _known(game: PackedGame, seat: int, place: int) -> int:
    known: int = game.known[seat]
    return known if place < game.players - 1 else 0
