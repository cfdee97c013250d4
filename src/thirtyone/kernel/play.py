"""Plays a game from its cut to its winner. Moves are not checked, so callers must offer only legal ones."""

from typing import Any

from thirtyone.kernel.compiling import compiled, inlined
from thirtyone.kernel.layout import (
    BY_ALL_PASS,
    BY_BLITZ,
    BY_EMPTY_STOCK,
    BY_KNOCK,
    BY_LAP_LIMIT,
    BY_THREE_ACES,
    OVER,
    PackedGame,
)
from thirtyone.kernel.settlement import seat_players, settle
from thirtyone.kernel.shuffle import begin_shuffle, next_card, shuffle_deck
from thirtyone.policies.packed import (
    DISCARD,
    DISCARDING,
    DRAW,
    NOBODY,
    OPENING,
    PASS,
    SWAP,
    SWAP_ALL,
    TAKE,
    TURN,
    action_of,
    given,
    is_low_widow,
    knocks,
    taken,
)
from thirtyone.policies.packed_rules import (
    DEALER_OPENS,
    FINAL_PASS,
    LAST_SWAP_ALL,
    NEW_WIDOW,
    NOBODY_OPENS,
    REPLACE_LOW,
    RESHUFFLE,
)
from thirtyone.policies.primitives import count, hand_value, lowest

NOT_ENDED = -1  # in place of an ending


@compiled
def start(game: PackedGame, seed: Any) -> None:
    """Cut and deal. Hands of 31 on the deal may end the game at once."""
    set_up(game, seed)
    next_round(game, deal(game))


@compiled
def set_up(game: PackedGame, seed: Any) -> None:
    """Reset the lives and cut for the deal."""
    game.seed, game.rounds = seed, 0
    for seat in range(game.seats):
        game.lives[seat] = game.rules.lives
        for cause in range(3):
            game.losses[seat, cause] = 0
    seat_players(game, (1 << game.seats) - 1)
    cutting, cut = game.playing, 0
    while count(cutting) > 1:
        shuffle_deck(game, 0, cut)
        cut += count(cutting)
        tied, worst = 0, 99
        while cutting:
            rank = next_card(game) >> 2
            if rank < worst:
                tied, worst = 0, rank
            if rank == worst:
                tied |= cutting & -cutting
            cutting &= cutting - 1
        cutting = tied
    game.dealer = lowest(cutting)


@inlined
def play(game: PackedGame, move: int) -> None:
    """Make a move, and if it ends the round, go on to the next decision."""
    ending = make_move(game, move)
    if ending != NOT_ENDED:
        next_round(game, ending)


@compiled
def next_round(game: PackedGame, ending: int) -> None:
    while ending != NOT_ENDED:
        settle(game, ending)
        if game.players == 1:
            game.phase = OVER
            return
        ending = deal(game)


@compiled
def deal(game: PackedGame) -> int:
    """Deal a round, and return its ending or NOT_ENDED."""
    rules = game.rules
    shuffle_deck(game, game.rounds + 1, 0)
    for seat in range(game.seats):
        game.hands[seat] = game.known[seat] = 0
    seat = game.dealer
    for _ in range(3 * game.players):
        seat = game.left[seat]
        game.hands[seat] |= 1 << next_card(game)
    game.phase, game.turn, game.knocker = TURN, game.left[game.dealer], NOBODY
    game.turns = game.passes = game.discarded = game.pile_size = game.must_keep = 0
    game.standing = game.swapped_all = game.last_turns = 0
    if rules.widow:
        _turn_up_widow(game)
        if rules.opening != NOBODY_OPENS:
            game.phase = OPENING
        if rules.opening == DEALER_OPENS:
            game.turn = game.dealer
    else:
        _lay_on_pile(game, next_card(game))
    ending = _ending(game, NOT_ENDED)
    if ending == NOT_ENDED and game.phase == TURN and rules.low_widow == REPLACE_LOW:
        _replace_low_widow(game)
    return ending


@inlined
def make_move(game: PackedGame, move: int) -> int:
    """Make a move, and return the round's ending or NOT_ENDED. The round is not yet settled."""
    seat, action = game.turn, action_of(move)
    if action == DRAW:
        game.hands[seat] |= 1 << next_card(game)
        game.phase, game.passes = DISCARDING, 0
        return NOT_ENDED
    if action == TAKE:
        _take(game, seat)
        return NOT_ENDED
    if action == DISCARD:
        game.hands[seat] ^= 1 << given(move)
        game.known[seat] &= game.hands[seat]
        game.must_keep = 0
        _lay_on_pile(game, given(move))
    elif action == SWAP:
        both = 1 << given(move) | 1 << taken(move)
        game.hands[seat] ^= both
        game.face_up ^= both
        game.known[seat] = (game.known[seat] | both) & game.hands[seat]
    elif action == SWAP_ALL:
        game.hands[seat], game.face_up = game.face_up, game.hands[seat]
        game.known[seat] = 0 if game.phase == OPENING else game.hands[seat]
        game.swapped_all |= (game.phase != OPENING and game.rules.swap_all == LAST_SWAP_ALL) << seat
    if knocks(move):
        game.knocker, game.last_turns = seat, 1
    opening = game.phase == OPENING
    if not opening:
        game.turns += 1
        game.passes = game.passes + 1 if action == PASS else 0
    game.phase, game.turn = TURN, game.left[seat]
    return _after_turn(game, seat, opening)


@inlined
def _take(game: PackedGame, seat: int) -> None:
    card = game.face_up
    game.hands[seat] |= card
    game.known[seat] |= card
    game.discarded ^= card
    game.must_keep = 0 if game.rules.throw_back else card
    game.pile_size -= 1
    game.face_up = 1 << game.pile[game.pile_size - 1] if game.pile_size else 0
    game.phase, game.passes = DISCARDING, 0


@inlined
def _lay_on_pile(game: PackedGame, card: int) -> None:
    game.pile[game.pile_size] = card
    game.pile_size += 1
    game.face_up = 1 << card
    game.discarded |= 1 << card


@compiled
def _turn_up_widow(game: PackedGame) -> None:
    game.face_up = game.passes = 0
    for _ in range(3):
        game.face_up |= 1 << next_card(game)


@compiled
def _replace_low_widow(game: PackedGame) -> None:
    while is_low_widow(game.face_up) and game.size - game.top >= 3:
        game.discarded |= game.face_up
        _turn_up_widow(game)


@compiled
def _ending(game: PackedGame, otherwise: int) -> int:
    """Return the ending that 31 or three aces in any hand gives, or `otherwise`."""
    best, seat = 0.0, game.dealer
    for _ in range(game.players):
        seat = game.left[seat]
        best = max(best, hand_value(game.rules.scoring, game.hands[seat]))
    return otherwise if best < 31 else BY_BLITZ if best == 31 else BY_THREE_ACES


@inlined
def _after_turn(game: PackedGame, mover: int, opening: bool) -> int:
    rules, final = game.rules, game.rules.passing == FINAL_PASS
    if hand_value(rules.scoring, game.hands[mover]) >= 31:
        if opening or not rules.blitz_last_turn:
            return _ending(game, NOT_ENDED)
        game.known[mover], game.last_turns = game.hands[mover], 1
    if game.last_turns or (final and (game.passes or game.swapped_all >> mover & 1)):
        game.standing |= 1 << mover
        if game.standing == game.playing:
            return _ending(game, BY_ALL_PASS if final else BY_KNOCK)
        game.last_turns |= count(game.standing) == game.players - 1
    while game.standing >> game.turn & 1:
        game.turn = game.left[game.turn]
    if game.turns >= rules.lap_limit * game.players and not game.last_turns:
        return BY_LAP_LIMIT
    if game.passes == game.players:
        if rules.all_pass != NEW_WIDOW or game.size - game.top < 3:
            return BY_ALL_PASS
        game.discarded |= game.face_up
        _turn_up_widow(game)
    if rules.low_widow == REPLACE_LOW:
        _replace_low_widow(game)
    if game.top == game.size and not rules.widow:
        if rules.empty_stock != RESHUFFLE:
            return _ending(game, BY_EMPTY_STOCK)
        _reshuffle(game)
    return NOT_ENDED


@compiled
def _reshuffle(game: PackedGame) -> None:
    cards = game.discarded ^ game.face_up
    begin_shuffle(game, count(cards), game.rounds + 1, game.turns)
    for place in range(game.size):
        game.cards[place] = lowest(cards)
        cards &= cards - 1
    game.discarded = game.pile_size = 0
    _lay_on_pile(game, lowest(game.face_up))
