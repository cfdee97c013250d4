"""Settles a round: who loses, what they pay, and who deals next. Sets of seats are bit masks here."""

from thirtyone.kernel.compiling import compiled, inlined
from thirtyone.kernel.layout import (
    BLITZED,
    BY_BLITZ,
    BY_EMPTY_STOCK,
    BY_THREE_ACES,
    FAILED_KNOCK,
    LOWEST_HAND,
    PackedGame,
)
from thirtyone.policies.packed import NOBODY, counting, rank_digits, rank_of
from thirtyone.policies.packed_rules import ALL_BUT_HIGHEST, ALL_PAY, ALONE, EVEN, HIGH_CARD, REDEAL, SAFE
from thirtyone.policies.primitives import count, hand_value, lowest


@compiled
def settle(game: PackedGame, ending: int) -> None:
    """Charge the losers of a round that has ended, and pass the deal on."""
    rules = game.rules
    sudden = ending in (BY_BLITZ, BY_THREE_ACES)
    knocker = 0 if sudden or game.knocker == NOBODY else 1 << game.knocker
    safe_from = 32 if ending == BY_THREE_ACES else 31
    for_the_highest = rules.showdown_charges == ALL_BUT_HIGHEST and not sudden
    rest, losers, worst = 0, 0, 99.0
    for seat in range(game.seats):
        game.charges[seat] = 0
        if game.playing >> seat & 1:
            value = hand_value(rules.scoring, game.hands[seat])
            if value < safe_from:
                rest |= 1 << seat
                losers = (losers if value >= worst else 0) | (1 << seat if value <= worst else 0)
                worst = min(worst, value)
    if ending == BY_THREE_ACES or (ending == BY_BLITZ and rules.blitz_charges == ALL_PAY):
        losers = rest
    elif ending == BY_EMPTY_STOCK and rules.empty_stock == REDEAL and not knocker:
        losers = 0
    elif for_the_highest:
        losers = rest ^ _highest(game)
    elif count(losers) > 1:
        losers = _break_tie(game, losers, worst, 1)
    penalty = rules.knock_penalty
    if losers & knocker and losers != knocker and not for_the_highest:
        if rules.tied_knocker == ALONE:
            losers = knocker
        elif rules.tied_knocker == SAFE:
            losers ^= knocker
        elif rules.tied_knocker == EVEN:
            penalty = 1
    _charge(game, losers, knocker, penalty, sudden)
    game.rounds += 1
    game.ending = ending
    game.dealer = game.left[game.dealer]
    if 0 < rules.round_limit <= game.rounds:
        _end_if_one_leads(game)


@compiled
def _end_if_one_leads(game: PackedGame) -> None:
    """Put the others out if one seat has the most lives, as the kernel knows a winner only as the last seat in."""
    leaders, most = 0, -1
    for seat in range(game.seats):
        if game.playing >> seat & 1 and game.lives[seat] >= most:
            leaders, most = (leaders if game.lives[seat] == most else 0) | 1 << seat, game.lives[seat]
    if count(leaders) == 1:
        seat_players(game, leaders)


@compiled
def _highest(game: PackedGame) -> int:
    tied, best = 0, 0.0
    for seat in range(game.seats):
        value = hand_value(game.rules.scoring, game.hands[seat]) if game.playing >> seat & 1 else -1.0
        if value >= best:
            tied, best = (tied if value == best else 0) | 1 << seat, value
    return _break_tie(game, tied, best, -1)


@compiled
def _break_tie(game: PackedGame, tied: int, value: float, sign: int) -> int:
    """Return those of the tied seats that the tie rule leaves lowest, or with a `sign` of -1 highest."""
    exempt, losers, worst = 0, 0, 1 << 20
    while tied:
        seat = lowest(tied)
        tied &= tied - 1
        hand = game.hands[seat]
        triplet = value >= 30 and hand & rank_of(lowest(hand)) == hand
        if not (game.rules.ties == HIGH_CARD or triplet):
            exempt |= 1 << seat
            continue
        ranks = sign * rank_digits(hand if triplet else counting(hand, value, game.rules.best_suit != 0))
        if ranks < worst:
            losers, worst = 0, ranks
        if ranks == worst:
            losers |= 1 << seat
    return losers | exempt


@inlined
def _charge(game: PackedGame, losers: int, knocker: int, penalty: int, sudden: bool) -> None:
    gone, rest = 0, losers
    while rest:
        seat = lowest(rest)
        rest &= rest - 1
        charge = penalty if knocker >> seat & 1 else 1
        if game.lives[seat] <= (0 if game.rules.on_the_bus else charge):
            gone |= 1 << seat
    if gone == game.playing:
        return
    while losers:
        seat = lowest(losers)
        losers &= losers - 1
        knocked = knocker >> seat & 1
        game.charges[seat] = penalty if knocked else 1
        game.lives[seat] = max(0, game.lives[seat] - game.charges[seat])
        game.losses[seat, BLITZED if sudden else FAILED_KNOCK if knocked else LOWEST_HAND] += 1
    if gone:
        seat_players(game, game.playing ^ gone)


@compiled
def seat_players(game: PackedGame, playing: int) -> None:
    game.playing, game.players = playing, count(playing)
    for seat in range(game.seats):
        later = playing >> (seat + 1) << (seat + 1)
        game.left[seat] = lowest(later if later else playing)
