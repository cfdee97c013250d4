"""The choice of the advised move: the most obvious of those that are as good as the best.

Hints, reviews, odds and the strategy guide all use it. It relies on the net and exact counting, never on search.
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import combinations
from statistics import fmean

from thirtyone.coach import facts
from thirtyone.engine.round_end import is_replaced
from thirtyone.engine.scoring import BLITZ, score_hand
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import DRAW, KNOCK, PASS, TAKE, Move, without_knock
from thirtyone.engine.view import View
from thirtyone.expert import Opinion, opinions
from thirtyone.expert.equity import one_life
from thirtyone.expert.position import full_lives
from thirtyone.policies.packing import opponents

# A gap of less than this share of a life may be no more than the net's own error.
NOISE = 0.05
# A move that gives up points needs a wider margin, which grows faster than linearly with the points.
NOISE_PER_POINT, NOISE_GROWTH = 0.005, 0.1
# Where the round is lost this often, little is at stake, but a move that doubles the hope is still the better one.
HOPELESS = 0.9
# A widow that is worth this much is a help to almost anyone.
GOOD_WIDOW = 17
# A move is not called better unless one of its chances for the round is, by this many percentage points.
VISIBLE = 2
# The gap in the risk must be wider by this much for each point that a move gives up.
VISIBLE_PER_POINT = 0.005


def ahead(chance: float, other: float) -> bool:
    """Return whether `chance` is at least `VISIBLE` percentage points above `other`, after rounding."""
    return round(100 * chance) - round(100 * other) >= VISIBLE


class Verdict:
    """The coach's evaluation of a position: the `options` of the player to move, and the `advised` one."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.options = _made_exact(view, opinions(view, search=False))
        self.advised = self.choose(self.options)

    @cached_property
    def stake(self) -> float:
        """The chance of winning that one life is worth here."""
        return one_life(full_lives(self.view), self.view.seat or 0)

    @cached_property
    def plain(self) -> Opinion:
        """The most obvious option."""
        return max(self._allowed(self.options), key=self.plainness)

    def choose(self, options: Iterable[Opinion]) -> Opinion:
        """Return the option to advise among these: the most obvious one that the best does not clearly beat."""
        allowed = self._allowed(options)
        # A take is judged with the discard that would be advised after it.
        if 1 < len(takes := [each for each in allowed if each.move is TAKE]) < len(allowed):
            allowed = [each for each in allowed if each.move is not TAKE] + [self.choose(takes)]
        chosen = max(allowed, key=lambda each: (self.wins_for_sure(each), each.worth))
        while True:
            plainest = max((each for each in allowed if not self.beats(chosen, each)), key=self.plainness)
            if plainest is chosen:
                return chosen
            chosen = plainest

    def beats(self, option: Opinion, other: Opinion) -> bool:
        """Return whether `option` is clearly better than `other`, by a margin that shows in the displayed chances."""
        if self.makes_31(option) or self.makes_31(other):
            return self.points(option) > self.points(other)
        if other.ruled_out and (other.ends_round or other.lost) and not option.ruled_out:
            return True
        if self.wins_for_sure(other):
            return False
        if self.wins_for_sure(option) and ahead(other.paying, 0):
            return True
        hope, other_hope = 1 - option.paying, 1 - other.paying
        if (
            other.paying >= HOPELESS
            and hope >= 2 * other_hope
            and ahead(hope, other_hope)
            and option.worth > other.worth
        ):
            return True
        given_up = max(0, self.points(other) - self.points(option))
        margin = NOISE + NOISE_PER_POINT * given_up * (1 + NOISE_GROWTH * given_up)
        # The longer a round has run, the wider the margin needed to prolong it.
        margin += max(0, other.haste - option.haste)
        safer = ahead(other.paying, option.paying + VISIBLE_PER_POINT * given_up)
        shows = safer or self.hurts_more(option, other) or self.risks_double(other, option)
        return option.worth - other.worth > margin and shows

    def cost(self, option: Opinion) -> float:
        """Return the chance of winning that an option loses, compared with the advised one."""
        return self.stake * max(0, self.advised.worth - option.worth)

    def makes_31(self, option: Opinion) -> bool:
        return bool(option.hand) and facts.value_of(self.view, option.hand) >= BLITZ

    def wins_for_sure(self, option: Opinion) -> bool:
        """Return whether an option is a knock that the only opponent cannot beat, and waiting would gain nothing."""
        if not (self.view.widow and option.knocks and option.paying == 0 and len(self.view.playing) == 2):
            return False
        return min(self.view.rules.knock_penalty, self.view.lives[opponents(self.view)[0]]) <= 1

    def hurts_more(self, option: Opinion, other: Opinion) -> bool:
        """Return whether opponents pay more often after `option` than after `other`. Always false with one opponent."""
        return len(self.view.playing) > 2 and ahead(option.their_paying, other.their_paying)

    @property
    def knock_costs_double(self) -> bool:
        return min(self.view.rules.knock_penalty, self.view.lives[self.view.seat or 0]) > 1

    def risks_double(self, option: Opinion, other: Opinion) -> bool:
        """Return whether `option`, unlike `other`, is a knock that may fail and cost two lives."""
        return self.knock_costs_double and option.knocks and not other.knocks and ahead(option.paying, 0)

    def points(self, option: Opinion) -> float:
        """Return the hand's value after an option. With a pile, a draw and a knock both count as the average draw."""
        if self.view.phase is Phase.OPENING:
            # The plain choice is the one that more often gives the higher hand.
            return (option.move is PASS) == (self.beaten_blind <= 0.5)
        if self.view.rules.exchange == "pile" and option.move in (DRAW, KNOCK):
            return self._average_draw
        return facts.value_of(self.view, option.hand)

    def plainness(self, option: Opinion) -> tuple[float, ...]:
        """Return a sort key that is highest for the most obvious option."""
        view, given = self.view, [card for card in self.view.hand if card not in option.hand]
        throws_back = view.picked in given and view.picked in view.known[view.seat or 0]
        giving_up = 0 if view.phase is Phase.OPENING else sum(card.rank for card in given)
        return (
            self.points(option),
            not (option.ends_round and option.paying >= HOPELESS),
            not throws_back,
            -self._feeds(option),
            -giving_up,
            -option.paying,
            option.move is PASS,
        )

    def _feeds(self, option: Opinion) -> float:
        """Rate how much an option helps the opponents. With a widow, this is the value that one of them could reach."""
        view = self.view
        if not view.widow:
            return (view.phase is Phase.DISCARD or option.move is TAKE) and facts.best_gift(
                view, option.face_up
            ) is not None
        if not option.face_up or not facts.still_to_move(view) or option.ends_round:
            return 0
        gift = facts.sure_gift(view, option.face_up)
        made = max(gift.size if gift else 0, facts.value_of(view, option.face_up))
        return made if made >= GOOD_WIDOW else 0

    def best_for(self, move: Move) -> Opinion:
        """Return the option for a legal move. For a take, it includes the best discard."""
        return self.choose(each for each in self.options if each.move is move)

    @cached_property
    def beaten_blind(self) -> float:
        """The fraction of possible face-down widows that are worth more than the hand."""
        value, widows = facts.value_of(self.view, self.view.hand), combinations(facts.unseen(self.view)[::-1], 3)
        return fmean(score_hand(widow, self.view.rules).value > value for widow in widows)

    @cached_property
    def _average_draw(self) -> float:
        return fmean(facts.draws(self.view, self.view.hand).values())

    @staticmethod
    def _allowed(options: Iterable[Opinion]) -> list[Opinion]:
        options = list(options)
        return [each for each in options if not each.ruled_out] or options


def _made_exact(view: View, found: list[Opinion]) -> list[Opinion]:
    """Replace the net's estimates with exact values, where those can be worked out."""
    found = [_with_certainties(view, each) for each in found]
    # The expert lists no knock after a 31, which changes nothing but is legal.
    won = {each.move: each for each in found if each.own_31 == 1}
    closing = [move for move in view.legal_moves if move.knocks and without_knock(move) in won]
    found += [won[without_knock(move)]._replace(move=move, knocks=True, ruled_out=True) for move in closing]
    last = [(facts.value_of(view, each.hand), each) for each in found if each.ends_round and each.move is not DRAW]
    # At a showdown no hand does better than a higher one.
    for value, option in last:
        higher = [each for other, each in last if (other, not each.ruled_out) >= (value, not option.ruled_out)]
        paying, worth = max(each.paying for each in higher), min(each.worth for each in higher)
        found[found.index(option)] = option._replace(paying=paying, worth=worth)
    # A knock shows the same hand as a pass that ends the round, after the others have had another turn.
    for _, passing in last:
        if passing.move is PASS:
            found = [_no_better_than(each, passing) if each.move is KNOCK else each for each in found]
    return found


def _no_better_than(option: Opinion, other: Opinion) -> Opinion:
    return option._replace(paying=max(option.paying, other.paying), worth=min(option.worth, other.worth))


def _with_certainties(view: View, option: Opinion) -> Opinion:
    if not option.hand:
        return option
    # A widow that is replaced at once is no help to anyone.
    passes_it_away = option.move is PASS and facts.brings_new_widow(view) and not option.ends_round
    if passes_it_away or is_replaced(view.rules, option.face_up, view.stock_size):
        option = option._replace(face_up=())
    value, final = facts.value_of(view, option.hand), option.ends_round or option.knocks or view.knocker is not None
    if value >= BLITZ:
        return option._replace(paying=0.0, own_31=1.0)
    if option.lost and final:
        option = option._replace(paying=1.0)
    if option.move is DRAW:
        return option
    if (option.ends_round or view.knocker is not None) and facts.is_safe(view, option.hand, option.ends_round):
        option = option._replace(paying=0.0)
    if option.knocks and view.widow and facts.is_out_of_reach(view, option.hand, option.face_up):
        option = option._replace(paying=0.0)
    return option._replace(own_31=0.0) if final else option
