"""The choice of the advised move: the plain one, unless another is better for a reason that can be named.

Hints, reviews, odds and the strategy guide all use it. It relies on the net and exact counting, never on search.
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from thirtyone.coach import facts
from thirtyone.coach.estimates import estimates
from thirtyone.coach.gains import FEW_POINTS, PROBABLY, TOP_HAND, USEFUL, danger, gain, purpose
from thirtyone.engine.cards import Cards
from thirtyone.engine.scoring import BLITZ
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import DRAW, PASS, TAKE, Move
from thirtyone.engine.view import View
from thirtyone.expert import Opinion
from thirtyone.expert.equity import one_life
from thirtyone.expert.position import full_lives
from thirtyone.language import Entry, Phrase
from thirtyone.words.coaching import label

# A gap of less than this share of a life may be no more than the net's own error.
NOISE = 0.05
# A move that gives up points needs a wider margin, which grows faster than linearly with the points.
NOISE_PER_POINT, NOISE_GROWTH = 0.005, 0.1
# Two moves that are this close, in shares of a life, are a tie.
TIE = 0.015
# A gap between two risks shows from this many percentage points, and a player would ask about one of this many.
VISIBLE, GLARING = 2, 5
# The plain thing is to play on below the first of these values, and to stop from the second.
LOW_HAND, HIGH_HAND = 20, 27
# From this value on, a player stops if that is no riskier than playing on.
GOOD_HAND = 25
# So many swaps in a round may leave the hand no higher. Where a pass is final, such a swap is the only way to wait.
MOST_IDLE_SWAPS = {"free": 2, "final": 4}
# A player does not wait with a fair hand that loses so seldom.
NEARLY_SAFE = 0.1
# Between moves that the net finds about as good, a point kept counts for this share of a life, and so does one less
# offered to an opponent.
POINT = 0.02
PAIR = 4  # the points that a pair is worth where three of a kind scores
# A round that is lost this often is worth any number of points to stay in.
HOPELESS = 0.9


def ahead(chance: float, other: float, points: int = VISIBLE) -> bool:
    """Return whether `chance` is at least so many percentage points above `other`, after rounding."""
    return round(100 * chance) - round(100 * other) >= points


def _margin(given_up: float) -> float:
    return NOISE + NOISE_PER_POINT * max(0, given_up) * (1 + NOISE_GROWTH * given_up)


class Pick(NamedTuple):
    """An option. If it is not the plain one, it comes with that and with what it gains over it."""

    option: Opinion
    plain: Opinion | None = None
    gain: Entry | None = None


class Verdict:
    """The coach's evaluation of a position: the `options` of the player to move, and the `advised` one."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.options = estimates(view)
        # The choice between playing on and stopping, where there is one.
        self.going, self.stopping = self._finalists(self.options)
        self.pick = self._go_or_stop(self.going, self.stopping)
        self.advised = self.pick.option

    @cached_property
    def stake(self) -> float:
        """The chance of winning that one life is worth here."""
        return one_life(full_lives(self.view), self.view.seat or 0)

    @cached_property
    def plain(self) -> Opinion:
        """The option that keeps the most points, and gives up the lowest card for them."""
        return max(self._allowed(self.options), key=self._plainness)

    @cached_property
    def passing(self) -> Opinion | None:
        """The pass of a turn at a widow, if there is one."""
        return next((each for each in self.options if each.move is PASS and self.view.widow), None)

    def best_for(self, move: Move) -> Opinion:
        """Return the option for a legal move. For a take, it includes the discard that would be advised."""
        options = [each for each in self.options if each.move is move]
        return self._go_or_stop(*self._finalists(options)).option if options[1:] else options[0]

    def beats(self, option: Opinion, other: Opinion) -> bool:
        """Return whether `option` is clearly better than `other`, by a margin that shows in the displayed chances."""
        if self.makes_31(option) or self.makes_31(other):
            return self.points(option) > self.points(other)
        if other.ruled_out and (other.ends_round or other.lost) and not option.ruled_out:
            return True
        shows = ahead(other.paying, option.paying) or self.has_a_price(other, option)
        return shows and option.worth - other.worth > _margin(self.points(other) - self.points(option))

    def cost(self, option: Opinion) -> float:
        """Return the chance of winning that an option loses, compared with the advised one."""
        return self.stake * max(0, self.advised.worth - option.worth)

    def label(self, option: Opinion) -> Phrase:
        return label(option.move, self.view, option.face_up[0] if option.move is TAKE else None, option.knocks)

    def makes_31(self, option: Opinion) -> bool:
        return bool(option.hand) and facts.value_of(self.view, option.hand) >= BLITZ

    def lets_off(self, option: Opinion, other: Opinion) -> bool:
        """Return whether opponents pay less often after `option` than after `other`. False with one opponent."""
        return len(self.view.playing) > 2 and ahead(other.their_paying, option.their_paying)

    def risks_double(self, option: Opinion, other: Opinion) -> bool:
        """Return whether `option`, unlike `other`, is a knock that may fail and cost two lives."""
        double = min(self.view.rules.knock_penalty, self.view.lives[self.view.seat or 0]) > 1
        return double and option.knocks and not other.knocks and ahead(option.paying, 0)

    def has_a_price(self, option: Opinion, other: Opinion) -> bool:
        """Return whether `option` is worse than `other` in a way that its own risk does not show."""
        return self.lets_off(option, other) or self.risks_double(option, other)

    def points(self, option: Opinion) -> float:
        """Return the hand's value after an option. A draw counts as nothing gained, and so does a blind swap."""
        return facts.value_of(self.view, option.hand or self.view.hand)

    def _finalists(self, options: list[Opinion]) -> tuple[Pick | None, Pick | None]:
        allowed, take = self._allowed(options), None
        # A take is judged with the discard that would be advised after it.
        if 1 < len(takes := [each for each in allowed if each.move is TAKE]) < len(allowed):
            take = self._go_or_stop(*self._finalists(takes))
            lowers = self.points(take.option) < facts.value_of(self.view, self.view.hand)
            allowed = [each for each in allowed if each.move is not TAKE] + [take.option] * (not lowers)
        going, stopping = ([each for each in allowed if facts.stops(self.view, each) is side] for side in (False, True))
        return self._pick(going, take), self._pick(stopping, take)

    def _pick(self, options: list[Opinion], take: Pick | None) -> Pick | None:
        """Choose among options. If that is the `take`, the reason for a costly discard comes first."""
        if not options:
            return None
        plain = max(options, key=self._plainness)
        better = (each for each in sorted(options, key=self._appeal, reverse=True) if self._outweighs(each, plain))
        pick = next(filter(None, (self._explained(each, plain) for each in better)), Pick(plain))
        is_dear = take and take.plain and self.points(take.plain) > self.points(take.option)
        return take if take and is_dear and take.option is pick.option else pick

    def _appeal(self, option: Opinion) -> float:
        offered = max(0, danger(self.view, option) - USEFUL)
        return option.worth + POINT * (self.points(option) - offered + PAIR * facts.has_pair(self.view, option.hand))

    def _explained(self, option: Opinion, plain: Opinion) -> Pick | None:
        """Return an option with what it gains. A swap that adds no points must also gain something over a pass."""
        found, passing = gain(self.view, option, plain), self.passing
        if found and passing and passing not in (option, plain) and self.points(option) <= self.points(passing):
            found, plain = purpose(self.view, option, passing), passing
        return Pick(option, plain, found) if found else None

    def _outweighs(self, option: Opinion, plain: Opinion) -> bool:
        if self.makes_31(plain) or option.ruled_out or self._glaringly_safer(plain, option):
            return False
        given_up, lead = self.points(plain) - self.points(option), option.worth - plain.worth
        # The longer a round has run, the wider the margin needed to prolong it.
        lead -= max(0, plain.haste - option.haste)
        if DRAW in (option.move, plain.move) or self._glaringly_safer(option, plain):
            return lead > TIE
        spared = danger(self.view, plain) - max(USEFUL, danger(self.view, option))
        if spared > 0 and danger(self.view, plain) >= BLITZ and given_up <= FEW_POINTS:
            return lead > -3 * NOISE
        if given_up > 0:
            return lead > _margin(given_up)
        # Where it costs nothing, a player keeps a card from whoever wants it.
        is_tidier = spared >= FEW_POINTS or (
            facts.best_gift(self.view, plain) and not facts.best_gift(self.view, option)
        )
        return lead > (-NOISE if is_tidier and (plain.move is not PASS or self.view.last_turns) else TIE)

    def _glaringly_safer(self, option: Opinion, other: Opinion) -> bool:
        return ahead(other.paying, option.paying, GLARING) and not self.has_a_price(option, other)

    def _go_or_stop(self, going: Pick | None, stopping: Pick | None) -> Pick:
        if going and stopping:
            stop, go = stopping.option, going.option
            if not self._should_stop(going, stop):
                return going
            given_up = self.points(go) - self.points(stop)
            if given_up > 0 and stop.move is PASS and (found := purpose(self.view, stop, go)):
                return Pick(stop, go, found)
            return going if given_up > FEW_POINTS and stop.move is PASS and stop.paying > 0 else stopping
        only = going or stopping
        assert only
        return only

    def _should_stop(self, going: Pick, stop: Opinion) -> bool:
        go = going.option
        given_up = self.points(go) - self.points(stop)
        if self.makes_31(go) or self.makes_31(stop):
            return given_up < 0
        if (go.ends_round and given_up >= 0) or stop.ruled_out:
            return False
        # Where only a swap can wait, waiting is not worth breaking a good hand for.
        is_dear = given_up < (0 if self.points(stop) >= HIGH_HAND else -FEW_POINTS)
        if is_dear and not (going.gain or stop.knocks) and stop.paying < HOPELESS:
            return True
        if self._glaringly_safer(go, stop):
            return False
        if self._glaringly_safer(stop, go) or (stop.paying == 0 and (given_up <= 0 or ahead(go.paying, 0))):
            return True
        if given_up <= 0 and not going.gain and self._is_good_enough(stop, go):
            return True
        # A hand that is probably not enough stops only by a pass that is the plain move anyway.
        if stop.paying >= PROBABLY and (stop.knocks or given_up > 0 or go.worth > stop.worth):
            return False
        # A swap that makes no more than stopping does needs a reason.
        is_idle = go.move not in (PASS, DRAW) and given_up <= 0 and go.hand != stop.hand
        if is_idle and not going.gain and not ahead(stop.paying, go.paying):
            return True
        lead = stop.worth + stop.haste - go.worth - go.haste
        return lead > (_margin(given_up) if given_up > 0 else -NOISE * self._leaning(go, stop))

    def _is_good_enough(self, stop: Opinion, go: Opinion) -> bool:
        """Return whether a player would stop here, whatever the net hopes to gain by waiting."""
        value = self.points(stop)
        # One against one at a pile, much is won by waiting for the opponent's knock.
        if len(self.view.playing) == 2 and not self.view.widow:
            return value >= TOP_HAND
        is_safer = value >= GOOD_HAND and stop.paying <= go.paying and stop.paying < PROBABLY
        return value >= TOP_HAND or is_safer or (value >= LOW_HAND and stop.paying <= NEARLY_SAFE)

    def _leaning(self, go: Opinion, stop: Opinion) -> int:
        """Count what would make a player stop where the net sees little in it. A low hand counts against."""
        value = self.points(stop)
        is_topped_out = value >= HIGH_HAND and bool(self.view.widow)
        is_far_safer = ahead(go.paying, 2 * stop.paying, GLARING)
        return (value >= HIGH_HAND) + 3 * is_topped_out + is_far_safer - (value < LOW_HAND)

    def _plainness(self, option: Opinion) -> tuple[float, ...]:
        view = self.view
        if view.phase is Phase.OPENING:
            less, more = facts.dealt_shares(view.rules, self.points(option))
            return ((option.move is PASS) == (less >= more),)
        points = facts.average_draw(view, view.hand) if option.move is DRAW else self.points(option)
        given = facts.only_in(view.hand, option.hand)
        throws_back = view.picked in given and view.picked in view.known[view.seat or 0]
        cards = -len(given), self._room_to_grow(option), -sum(card.rank for card in given)
        # A swap that is made only to wait has no plainest cards.
        if view.widow and view.rules.passing != "free" and points <= facts.value_of(view, view.hand):
            cards = 0, 0, 0
        return points, not option.knocks, not throws_back, option.move is PASS, *cards, self._appeal(option)

    def _room_to_grow(self, option: Opinion) -> float:
        """Return the hand's mean value after one more draw, or with a widow the sum of its ranks."""
        if self.view.widow or option.move is DRAW:
            return sum(card.rank for card in option.hand)
        is_close = self.points(option) == max(map(self.points, self.options))
        return facts.average_draw(self.view, option.hand) if is_close else 0

    def _allowed(self, options: Iterable[Opinion]) -> list[Opinion]:
        options, free = list(options), self.view.rules.passing == "free" and not self.view.last_turns
        # A pass into a lost showdown stays open, because the alternative may be to stall.
        sensible = [each for each in options if not each.ruled_out or (each.move is PASS and each.lost and free)]
        return [each for each in sensible if not self._is_aimless(each)] or sensible or options

    def _is_aimless(self, option: Opinion) -> bool:
        """Return whether a swap gains no points and stalls, brings an earlier hand back, or is one too many."""
        view = self.view
        if not view.widow or option.hand == view.hand or facts.is_final(view, option):
            return False
        (earlier, changes), change = self._past, self.points(option) - facts.value_of(view, view.hand)
        if change > 0 or view.rules.passing == "never":
            return change <= 0 and option.hand in earlier
        too_many = sum(each <= 0 for each in changes) >= MOST_IDLE_SWAPS[view.rules.passing]
        lowers_again = change < 0 and any(each < 0 for each in changes)
        # One swap that costs nothing may be tried before a showdown that is all but lost.
        is_first_try = change == 0 and all(each > 0 for each in changes)
        stalls = self.passing and self.passing.ends_round and not (is_first_try and self.passing.paying > 1 - PROBABLY)
        return bool(stalls) or too_many or lowers_again or option.hand in earlier

    @cached_property
    def _past(self) -> tuple[list[Cards], list[float]]:
        """The earlier hands of this round, and what each swap added to the value."""
        earlier = facts.earlier_hands(self.view)
        values = [facts.value_of(self.view, hand) for hand in (self.view.hand, *earlier)]
        return earlier, [after - before for after, before in pairwise(values)]
