"""A hint's one sentence: the advised move, and why."""

from thirtyone.coach import facts
from thirtyone.coach.gains import FEW_POINTS, PROBABLY, TOP_HAND, danger, drawing_for_more, purpose
from thirtyone.coach.verdict import GOOD_HAND, HIGH_HAND, NEARLY_SAFE, TIE, Verdict, ahead
from thirtyone.engine.scoring import BLITZ, score_hand
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import DRAW, KNOCK, PASS, SWAP_ALL, TAKE
from thirtyone.expert import Opinion
from thirtyone.language import Entry
from thirtyone.policies.packing import opponents
from thirtyone.words import claims

# From this value on, a player who does not knock wants to know why.
TEMPTING = 21
# A knock is early in so many laps.
EARLY = 2
SELDOM = 0.25


def summary(verdict: Verdict) -> Entry:
    return _reason(verdict).given(move=verdict.label(verdict.advised))


def _reason(verdict: Verdict) -> Entry:
    view, advised = verdict.view, verdict.advised
    if view.phase is Phase.OPENING:
        return verdict.pick.gain or _opening(verdict)
    if verdict.makes_31(advised):
        return claims.WINS.given(value=verdict.points(advised))
    if verdict.pick.gain:
        return verdict.pick.gain
    if tie := _tie(verdict):
        return tie
    if facts.stops(view, advised):
        return _stopping(verdict)
    if advised.move is DRAW:
        return _drawing(verdict)
    return _passing(verdict) if advised.move is PASS else _exchanging(verdict)


def _opening(verdict: Verdict) -> Entry:
    value = verdict.points(verdict.advised)
    less, more = facts.dealt_shares(verdict.view.rules, value)
    if max(less, more) < 0.55 and not any(verdict.beats(verdict.advised, each) for each in verdict.options):
        return claims.EITHER_OPENING.given(value=value)
    if verdict.advised.move is PASS:
        return claims.BEATS_MOST.given(value=value)
    return (claims.MOST_BEAT_IT if more >= 0.55 else claims.NEARLY_AVERAGE).given(value=value)


def _tie(verdict: Verdict) -> Entry | None:
    """Offer both moves where stopping and playing on, or a small take and a draw, are level."""
    view, advised = verdict.view, verdict.advised

    def is_level(other: Opinion) -> bool:
        gap = abs(advised.paying - other.paying)
        return abs(advised.worth - other.worth) < TIE and not ahead(gap, 0, 4) and not verdict.beats(advised, other)

    if verdict.going and verdict.stopping and (stop := verdict.stopping.option).move is KNOCK:
        go = verdict.going.option
        is_doubtful = NEARLY_SAFE < stop.paying < PROBABLY and verdict.points(stop) < GOOD_HAND
        is_open = go.move in (DRAW, PASS) and not (go.ends_round or verdict.going.gain) and is_doubtful
        if (
            is_open
            and verdict.points(verdict.plain) == verdict.points(go)
            and is_level(go if advised is stop else stop)
        ):
            return _knock_or(go, verdict.points(go))
    if advised.move in (TAKE, DRAW) and not advised.knocks:
        take, draw = verdict.best_for(TAKE), verdict.best_for(DRAW)
        value = verdict.points(take)
        is_small = (
            0 < value - facts.value_of(view, view.hand) <= FEW_POINTS
            and len(score_hand(take.hand, view.rules).cards) > 1
        )
        is_small = is_small and not take.knocks and value < GOOD_HAND
        if is_small and is_level(take if advised is draw else draw):
            return claims.TAKE_OR_DRAW.given(card=view.face_up[0], value=value)
    return None


def _stopping(verdict: Verdict) -> Entry:
    view, advised = verdict.view, verdict.advised
    value = verdict.points(advised)
    if advised.hand == view.hand and (beaten := _out_of_reach(verdict)):
        return beaten
    if advised.hand != view.hand:
        return claims.MAKES_ENOUGH.given(value=value) if advised.paying < PROBABLY else _exchanging(verdict)
    if advised.paying >= PROBABLY:
        if verdict.going and verdict.going.option.paying > advised.paying:
            return claims.WAITING_IS_RISKIER.given(value=value)
        if all(verdict.points(each) < value for each in verdict.options if each.hand != view.hand):
            return claims.SWAPS_LOWER.given(value=value)
        has_waited = len(facts.earlier_hands(view)) > 2
        return (claims.WAITED_ENOUGH if has_waited else claims.NOTHING_RAISES).given(value=value)
    if value >= TOP_HAND:
        return claims.HARD_TO_BEAT.given(value=value)
    if not advised.knocks:
        return claims.STANDS.given(value=value)
    is_early = view.lap <= EARLY and value < HIGH_HAND and advised.paying < SELDOM
    return (claims.KNOCKS_EARLY if is_early else claims.KNOCKS).given(value=value)


def _out_of_reach(verdict: Verdict) -> Entry | None:
    view, advised, value = verdict.view, verdict.advised, verdict.points(verdict.advised)
    reaches = [(most, seat) for seat in opponents(view) if (most := facts.reach(view, advised, seat)) and most < value]
    if not reaches or advised.paying >= PROBABLY:
        return None
    most, seat = min(reaches)
    return claims.OUT_OF_REACH.given(name=view.players[seat], most=most, value=value)


def _drawing(verdict: Verdict) -> Entry:
    view = verdict.view
    value, taken = facts.value_of(view, view.hand), facts.with_card(view, view.hand, view.face_up[0])
    if taken > value:
        return drawing_for_more(view) or claims.ADDS_LITTLE.given(card=view.face_up[0], value=taken)
    if value >= TEMPTING and verdict.stopping and (count := facts.draws(view, view.hand).count(BLITZ)) > 1:
        return claims.draws_for_31(count)
    if found := _why_no_knock(verdict):
        return found
    count = facts.raising(view, view.hand, value)
    if not count:
        return claims.NOTHING_RAISES.given(value=value)
    return claims.draws_to_raise(count).given(card=view.face_up[0], value=value)


def _passing(verdict: Verdict) -> Entry:
    view, advised = verdict.view, verdict.advised
    value = verdict.points(advised)
    if advised.ends_round and not view.last_turns:
        ends = claims.ENDS_WELL if advised.paying < PROBABLY else claims.ENDS_ANYWAY
        return _out_of_reach(verdict) or ends.given(value=value)
    if facts.brings_new_widow(view, advised):
        return claims.NEW_WIDOW.given(value=value)
    return _why_no_knock(verdict) or claims.NOTHING_RAISES.given(value=value)


def _why_no_knock(verdict: Verdict) -> Entry | None:
    advised, value = verdict.advised, verdict.points(verdict.advised)
    if not verdict.stopping or value < TEMPTING:
        return None
    knock = verdict.stopping.option
    if knock.paying >= SELDOM:
        return claims.KNOCK_IS_RISKY.given(value=value)
    if value >= GOOD_HAND and verdict.view.rules.knock_penalty == 2:
        return claims.WAITS_FOR_A_KNOCK.given(value=value)
    if verdict.risks_double(knock, advised):
        return claims.KNOCK_COSTS_DOUBLE.given(value=value)
    return None if verdict.beats(advised, knock) or knock.move is not KNOCK else _knock_or(advised, value)


def _knock_or(going: Opinion, value: float) -> Entry:
    return (claims.KNOCK_OR_DRAW if going.move is DRAW else claims.KNOCK_OR_PASS).given(value=value)


def _exchanging(verdict: Verdict) -> Entry:
    view, advised, after = verdict.view, verdict.advised, verdict.points(verdict.advised)
    rival = as_many_points(verdict)
    if rival and (found := purpose(view, advised, rival)):
        return found
    if view.phase is Phase.DISCARD:
        return (claims.LEAST_USEFUL if rival else claims.KEEPS_THE_MOST).given(value=after)
    before, stop = facts.value_of(view, view.hand), verdict.stopping.option if verdict.stopping else None
    stop_on = verdict.points(stop) if stop and not facts.is_final(view, advised) else 0
    if stop and stop_on > after:
        claim = claims.STAYS_IN_BY_ONE if stop.move is SWAP_ALL else claims.STAYS_IN_WITH
        return claim.given(value=stop_on, after=after)
    if after > before:
        return claims.RAISES.given(value=before, after=after)
    return (claims.STAYS_IN if stop_on == after == before else claims.MUST_SWAP).given(value=after)


def as_many_points(verdict: Verdict) -> Opinion | None:
    """Return a move that keeps no fewer points than the advised one: a pass, or the discard that gives away most."""
    view, advised = verdict.view, verdict.advised
    if view.phase is not Phase.DISCARD:
        passing = verdict.passing
        return passing if passing and verdict.points(passing) >= verdict.points(advised) else None
    others = [each for each in verdict.options if each.hand != advised.hand]
    level = [each for each in others if verdict.points(each) >= verdict.points(advised)]
    return max(level, key=lambda each: danger(view, each), default=None)
