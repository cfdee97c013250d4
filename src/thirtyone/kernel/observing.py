"""Encodes observations and actions for reinforcement learning. docs/environments.md describes their layout."""

from thirtyone.engine.rules import Rules
from thirtyone.kernel.compiling import compiled, inlined
from thirtyone.kernel.layout import OVER, Array, PackedGame
from thirtyone.kernel.view import knock_is_open, may_knock, may_swap
from thirtyone.policies import packed
from thirtyone.policies.packed import DISCARDING, OPENING, TURN, nth
from thirtyone.policies.packed_rules import FINAL_PASS, LAST_SWAP_ALL, pack_rules
from thirtyone.policies.primitives import count, hand_value, lowest

VERSION = 1

DRAW, TAKE, PASS, KNOCK, SWAP_ALL, DISCARD = range(6)
SWAP = DISCARD + 4
ACTIONS = SWAP + 9
# With `knock_after_move`, each action from SWAP_ALL on comes again this much later, and then ends with a knock.
THEN_KNOCK = ACTIONS - SWAP_ALL

CARD = 13 + 4
HAND = 0
FACE_UP = HAND + 4 * CARD
DISCARDS = FACE_UP + 3 * CARD
OUTCOMES = DISCARDS + 52
VALUE = OUTCOMES + ACTIONS
PHASE = VALUE + 1
LAP, PASSES, STOCK, SEATS = range(PHASE + 3, PHASE + 7)
KNOWN, LIVES, IS_IN, DEALS, KNOCKED, TO_MOVE, SEAT = 0, 52, 53, 54, 55, 56, 57
# With a regional rule on, these follow the seats, and then come STANDS and SWAPPED_ALL for each seat.
LAST_TURNS, ROUNDS_LEFT, REGIONAL_SEATS = range(3)
STANDS, SWAPPED_ALL, REGIONAL_SEAT = range(3)


def observation_size(rules: Rules, seats: int) -> int:
    options = pack_rules(rules)
    regional = options.passing == FINAL_PASS or options.swap_all == LAST_SWAP_ALL
    if regional or options.blitz_last_turn or options.round_limit:
        return SEATS + SEAT * seats + REGIONAL_SEATS + REGIONAL_SEAT * seats
    return SEATS + SEAT * seats


def action_count(rules: Rules) -> int:
    return ACTIONS + THEN_KNOCK if rules.knock_after_move else ACTIONS


@inlined
def move_for(game: PackedGame, action: int) -> int:
    closes = action >= ACTIONS
    return _single_move(game, action - THEN_KNOCK * closes) | packed.THEN_KNOCK * closes


@inlined
def _single_move(game: PackedGame, action: int) -> int:
    if action >= SWAP:
        give, take = divmod(action - SWAP, 3)
        return packed.swap(nth(game.hands[game.turn], give), nth(game.face_up, take))
    if action >= DISCARD:
        return packed.discard(nth(game.hands[game.turn], action - DISCARD))
    return (packed.DRAW, packed.TAKE, packed.PASS, packed.KNOCK, packed.SWAP_ALL)[action]


@inlined
def legal_actions(game: PackedGame) -> int:
    """Return a bit for each action that the seat to move may make."""
    single = _single_actions(game)
    return single | _closing_actions(game, single) if game.rules.knock_after_move else single


@compiled
def _closing_actions(game: PackedGame, single: int) -> int:
    """Return a bit for each legal action that ends with a knock."""
    if not knock_is_open(game):
        return 0
    closing = 0
    for action in range(SWAP_ALL, ACTIONS):
        if single >> action & 1:
            hand = packed.exchanged(game.hands[game.turn], game.face_up, _single_move(game, action))
            if packed.hand_allows_knock(game.rules, hand):
                closing |= 1 << (action + THEN_KNOCK)
    return closing


@inlined
def _single_actions(game: PackedGame) -> int:
    if game.phase == DISCARDING:
        barred = 1 << count(game.hands[game.turn] & (game.must_keep - 1)) if game.must_keep else 0
        return (15 ^ barred) << DISCARD
    if game.phase != TURN:
        return 1 << SWAP_ALL | 1 << PASS if game.phase == OPENING else 0
    knock = 1 << KNOCK if may_knock(game) else 0
    if game.rules.widow:
        allowed = packed.widow_actions(game.rules, game.last_turns != 0, may_swap(game), knock != 0)
        swaps = (allowed >> packed.SWAP & 1) * 511 << SWAP | (allowed >> packed.SWAP_ALL & 1) << SWAP_ALL
        return swaps | (allowed >> packed.PASS & 1) << PASS | knock
    return 1 << DRAW | 1 << TAKE | (1 << PASS if game.last_turns else knock)


@compiled
def observe(game: PackedGame, seat: int, out: Array, mask: Array) -> None:
    """Write what `seat` may know, and its legal actions."""
    for place in range(len(out)):
        out[place] = 0
    legal = legal_actions(game) if seat == game.turn else 0
    for action in range(len(mask)):
        mask[action] = legal >> action & 1
    in_play = game.phase != OVER
    if in_play:
        _observe_cards(game, seat, out, legal)
        out[PHASE + game.phase] = 1
        out[LAP] = min(game.turns // game.players + 1, 127)
        out[PASSES], out[STOCK] = game.passes, game.size - game.top
    for place in range(game.seats):
        other, at = seat + place, SEATS + SEAT * place
        other -= game.seats if other >= game.seats else 0
        out[at + LIVES], out[at + IS_IN] = game.lives[other], game.playing >> other & 1
        if in_play:
            _flag_cards(out, at + KNOWN, game.known[other])
            out[at + DEALS], out[at + KNOCKED] = other == game.dealer, other == game.knocker
            out[at + TO_MOVE] = other == game.turn
    if in_play and len(out) > SEATS + SEAT * game.seats:
        _observe_regional(game, seat, out, SEATS + SEAT * game.seats)


@compiled
def _observe_regional(game: PackedGame, seat: int, out: Array, start: int) -> None:
    out[start + LAST_TURNS] = game.last_turns
    out[start + ROUNDS_LEFT] = max(1, game.rules.round_limit - game.rounds) if game.rules.round_limit else 0
    for place in range(game.seats):
        other, at = (seat + place) % game.seats, start + REGIONAL_SEATS + REGIONAL_SEAT * place
        out[at + STANDS], out[at + SWAPPED_ALL] = game.standing >> other & 1, game.swapped_all >> other & 1


@inlined
def _observe_cards(game: PackedGame, seat: int, out: Array, legal: int) -> None:
    hand, scoring = game.hands[seat], game.rules.scoring
    face_up = 0 if game.phase == OPENING else game.face_up
    _write_cards(out, HAND, hand)
    _write_cards(out, FACE_UP, face_up)
    _flag_cards(out, DISCARDS, game.discarded)
    if count(hand) == 3:
        out[VALUE] = 2 * hand_value(scoring, hand)
    if not (legal and (face_up or game.phase == DISCARDING)):
        return
    if legal >> SWAP_ALL & 1:
        out[OUTCOMES + SWAP_ALL] = 2 * hand_value(scoring, face_up)
    rest = hand
    for place in range(count(hand)):
        kept, widow = hand ^ (rest & -rest), face_up
        rest &= rest - 1
        if legal >> (DISCARD + place) & 1:
            out[OUTCOMES + DISCARD + place] = 2 * hand_value(scoring, kept)
        elif legal >> TAKE & 1:
            out[OUTCOMES + TAKE] = max(out[OUTCOMES + TAKE], 2 * hand_value(scoring, kept | face_up))
        elif legal >> SWAP & 1:
            for other in range(3):
                out[OUTCOMES + SWAP + 3 * place + other] = 2 * hand_value(scoring, kept | (widow & -widow))
                widow &= widow - 1


@inlined
def _write_cards(out: Array, at: int, cards: int) -> None:
    """Write each card's rank and suit, lowest card first."""
    while cards:
        out[at + (lowest(cards) >> 2)] = out[at + 13 + (lowest(cards) & 3)] = 1
        cards &= cards - 1
        at += CARD


@inlined
def _flag_cards(out: Array, at: int, cards: int) -> None:
    while cards:
        out[at + lowest(cards)] = 1
        cards &= cards - 1
