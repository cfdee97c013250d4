"""Every sentence of the coach has a check here, which asks the engine whether it is true."""

import copy
import inspect
import random
from collections import Counter
from functools import cache
from itertools import combinations
from statistics import fmean
from types import SimpleNamespace

import pytest

from harness.games import NAMES, random_rules
from harness.phrases import entries, entry_id, values_of
from thirtyone import Game, score
from thirtyone.bots import get_bot
from thirtyone.coach.advice import advice_from
from thirtyone.coach.comparison import comparison
from thirtyone.coach.summary import as_many_points
from thirtyone.coach.verdict import Verdict
from thirtyone.engine.cards import DECKS
from thirtyone.engine.rules import PRESETS
from thirtyone.engine.steps import DRAW, KNOCK, PASS, TAKE
from thirtyone.language import Entry
from thirtyone.words import claims
from thirtyone.words.coaching import percent, suit_name
from thirtyone.words.phrases import lives

pytestmark = pytest.mark.slow


class Line:
    """One option, played in a copy of the real game."""

    def __init__(self, game, option):
        self.option, self.before, self.game = option, game.view(game.turn), after(game, option.move)
        if option.move == "take":
            self.game.play(f"discard {option.face_up[0]}{' knock' * option.knocks}")
        self.seat, self.rules, self.after = game.turn, game.rules, self.game.view(game.turn)
        self.result = self.game.results[len(game.results)] if len(self.game.results) > len(game.results) else None
        self.hand = self.result.hands[self.seat] if self.result else self.after.hand
        self.hand = self.before.hand if option.move == "draw" else self.hand
        self.value = self.worth(self.hand)
        self.left = () if self.result or option.move == "draw" else self.after.face_up
        self.stopped = bool(self.result) or self.seat in self.after.standing
        self.others = {game.players[seat]: game.view(seat) for seat in self.before.playing if seat != self.seat}
        seen = {*self.before.hand, *self.before.widow, *self.before.discards, *sum(self.before.known, ())}
        self.unseen = [card for card in DECKS[self.rules.deck] if card not in seen]

    def worth(self, cards):
        return score(cards, self.rules).value

    def best(self, *cards):
        return max(map(self.worth, combinations(cards, 3)))

    def draws(self):
        return [self.best(*self.hand, card) for card in self.unseen]

    def offers(self, name, card):
        """The card lies face up, and that player may still take a card."""
        return card in self.left and self.others[name].seat not in (*self.after.standing, *self.after.swapped_all)

    def can_make_three(self):
        return any(sum(each.rank == card.rank for each in self.hand) == 2 for card in self.unseen)


def after(game, move):
    game = copy.copy(game)
    game.play(move)
    return game


def items(listed):
    return listed.parts[0]


@cache
def dealt(rules):
    return [score(hand, rules).value for hand in combinations(DECKS[rules.deck], 3)]


def is_above_average(c):
    value = c.view.score.value
    return sum(each < value for each in dealt(c.view.rules)) >= sum(each > value for each in dealt(c.view.rules))


def line(c, move):
    return Line(c.game, c.verdict.best_for(move))


def lines(c):
    return [Line(c.game, each) for each in c.verdict.options]


def values_on_offer(c):
    """The value after each exchange that the rules allow."""
    return [Line(c.game, each).value for each in c.verdict.options if each.move not in (DRAW, KNOCK, PASS)]


def nothing_raises(c, v):
    return c.a.value == v.value == c.view.score.value >= max(values_on_offer(c), default=0)


def is_enough(c, v):
    return c.a.stopped and c.a.value == v.value and c.a.option.paying < 0.5


def take_makes(c, v):
    return (v.card,) == c.view.face_up and max(values_on_offer(c)) == v.value > c.view.score.value


def is_denied(c, v):
    return c.p.offers(v.name, v.card) and v.card not in c.a.left


def leaves_a_better_widow(c, v):
    return c.p.worth(c.p.left) == v.left and (not c.a.left or c.a.worth(c.a.left) < v.left)


def risky_stop(c, v):
    stop = Line(c.game, c.verdict.stopping.option)
    return (
        stop.stopped and not c.a.stopped and stop.value == v.value and stop.option.paying > min(c.a.option.paying, 0.39)
    )


def are_both_sound(c, *moves):
    options = [c.verdict.best_for(move) for move in moves]
    return c.a.option in options and not any(c.verdict.beats(c.a.option, each) for each in options)


def endings(game, rounds, turns):
    """Yield the result of every way to finish the round within so many turns."""
    if len(game.results) > rounds:
        yield game.results[rounds]
    elif turns:
        for move in game.view(game.turn).legal_moves:
            yield from endings(after(game, move), rounds, turns - 1)


def stays_below(c, v):
    other = c.a.others[v.name]
    moves = c.a.game.view(other.seat).legal_moves if not c.a.result else ()
    games = [after(c.a.game, move) for move in moves]
    rounds = len(c.view.results)
    hands = [
        each.results[rounds].hands[other.seat] if len(each.results) > rounds else each.view(other.seat).hand
        for each in games
    ]
    is_done = c.a.result or moves or other.seat in (*c.view.standing, *c.view.swapped_all)
    return is_done and is_enough(c, v) and max(map(c.a.worth, [other.hand, *hands])) <= v.most < v.value


# In each check, `c.a` is the advised option, `c.p` the plain one that it displaced, `c.o` the one compared with it, and
# `v` has the sentence's values.
CHECKS = {
    claims.WINS: lambda c, v: c.a.value == v.value >= 31,
    claims.RAISES: lambda c, v: c.view.score.value == v.value < v.after == c.a.value,
    claims.KEEPS_THE_MOST: lambda c, v: all((each.hand == c.a.hand) == (each.value >= v.value) for each in lines(c)),
    claims.LEAST_USEFUL: lambda c, v: (
        c.a.value == v.value
        and max((each.value, sum(each.draws())) for each in lines(c)) == (v.value, sum(c.a.draws()))
    ),
    claims.MUST_SWAP: lambda c, v: c.a.value == v.value and max(values_on_offer(c)) <= c.view.score.value,
    claims.WAITED_ENOUGH: lambda c, v: (
        nothing_raises(c, v) and sum(each.seat == c.view.seat and bool(each.taken) for each in c.view.round_events) > 2
    ),
    claims.STAYS_IN_BY_ONE: lambda c, v: risky_stop(c, v) and c.a.value == v.after < c.a.worth(c.view.widow) == v.value,
    claims.ADDS_LITTLE: take_makes,
    claims.NOTHING_RAISES: nothing_raises,
    claims.SWAPS_LOWER: lambda c, v: c.a.value == v.value > max(values_on_offer(c), default=0),
    claims.NEW_WIDOW: lambda c, v: nothing_raises(c, v) and c.a.after.events[-1].kind == "new_widow",
    claims.KNOCKS: lambda c, v: is_enough(c, v) and c.a.after.last_turns,
    claims.KNOCKS_EARLY: lambda c, v: is_enough(c, v) and c.view.lap <= 2 and c.a.option.paying < 0.25,
    claims.HARD_TO_BEAT: lambda c, v: is_enough(c, v) and v.value >= 29,
    claims.WAITS_FOR_A_KNOCK: lambda c, v: nothing_raises(c, v) and c.view.rules.knock_penalty == 2 and not c.a.stopped,
    claims.NEARLY_AVERAGE: lambda c, v: 0.3 < fmean(each > v.value for each in dealt(c.view.rules)) < 0.55,
    claims.DENIES_AT_A_COST: lambda c, v: is_denied(c, v) and c.p.value == v.most > c.a.value and v.card in c.view.hand,
    claims.draws_to_raise(1): lambda c, v: (
        nothing_raises(c, v) and sum(each > v.value for each in c.a.draws()) == v.count
    ),
    claims.STANDS: lambda c, v: is_enough(c, v) and c.view.rules.pass_is_final,
    claims.MAKES_ENOUGH: is_enough,
    claims.OUT_OF_REACH: stays_below,
    claims.WAITING_IS_RISKIER: lambda c, v: (
        c.a.stopped and c.a.value == v.value and c.verdict.going.option.paying > c.a.option.paying
    ),
    claims.ENDS_WELL: lambda c, v: c.a.result and is_enough(c, v),
    claims.ENDS_ANYWAY: lambda c, v: c.a.result and nothing_raises(c, v),
    claims.KNOCK_IS_RISKY: lambda c, v: nothing_raises(c, v) and c.verdict.stopping.option.paying >= 0.25,
    claims.KNOCK_COSTS_DOUBLE: lambda c, v: (
        nothing_raises(c, v) and c.view.rules.knock_penalty == 2 <= c.view.lives[c.view.seat]
    ),
    claims.STAYS_IN: lambda c, v: risky_stop(c, v) and c.a.value == c.view.score.value,
    claims.STAYS_IN_WITH: lambda c, v: risky_stop(c, v) and c.a.value == v.after,
    claims.DENIES_SUIT: lambda c, v: (
        is_denied(c, v)
        and v.suit == suit_name(v.card)
        and any(card.suit == v.card.suit for card in c.view.known[c.a.others[v.name].seat])
    ),
    claims.RAISES_AND_DENIES: lambda c, v: is_denied(c, v) and c.a.value == v.value > c.view.score.value,
    claims.DENIES_VALUE: lambda c, v: is_denied(c, v) and c.a.best(*c.a.others[v.name].hand, v.card) >= v.value,
    claims.DENIES_HIGH_CARD: lambda c, v: (
        c.p.value == v.most and is_denied(c, v) and v.card.points > c.a.left[0].points
    ),
    claims.DENIES_WIDOW: lambda c, v: leaves_a_better_widow(c, v) and c.a.value == v.value,
    claims.MORE_LEAVES_WIDOW: lambda c, v: leaves_a_better_widow(c, v) and c.p.value == v.value > c.a.value,
    claims.SHOWS_THE_SUIT: lambda c, v: take_makes(c, v) and len(c.view.playing) == 2 and not c.view.known[c.a.seat],
    claims.STAYS_HIDDEN: lambda c, v: (
        c.a.value == v.value and len(c.a.after.known[c.a.seat]) < 3 == len(c.p.after.known[c.a.seat])
    ),
    claims.PLANS: lambda c, v: (
        v.card in c.a.left
        and not c.a.stopped
        and c.a.best(*c.a.hand, v.card) == v.value > max(c.p.best(*c.p.hand, card) for card in c.p.left)
    ),
    claims.AIMS_AT_THREE: lambda c, v: (
        c.a.value == v.value
        and c.view.rules.three_of_a_kind
        and c.a.can_make_three()
        and (c.view.phase == "opening" or not c.p.can_make_three())
    ),
    claims.BUILDS_ON: lambda c, v: (
        c.a.value == v.value and v.card in set(c.a.hand) - set(c.p.hand) and sum(c.a.draws()) > sum(c.p.draws())
    ),
    claims.BEATS_MOST: lambda c, v: c.a.value == v.value and is_above_average(c),
    claims.MOST_BEAT_IT: lambda c, v: c.view.score.value == v.value and not is_above_average(c),
    claims.KEEPS_HIDDEN: lambda c, v: v.card in c.a.hand and v.card in c.p.after.events[len(c.view.events)].laid,
    claims.TOO_LOW_TO_BUILD_ON: lambda c, v: all(card.points < 9 for card in c.view.hand),
    claims.EITHER_OPENING: lambda c, v: c.view.score.value == v.value and are_both_sound(c, *c.view.legal_moves),
    claims.KNOCK_OR_DRAW: lambda c, v: c.view.score.value == v.value and are_both_sound(c, KNOCK, DRAW),
    claims.KNOCK_OR_PASS: lambda c, v: c.view.score.value == v.value and are_both_sound(c, KNOCK, PASS),
    claims.TAKE_OR_DRAW: lambda c, v: line(c, TAKE).value == v.value and are_both_sound(c, TAKE, DRAW),
    claims.draw_makes_more(1): lambda c, v: (
        take_makes(c, v) and (sum(each > v.value for each in c.a.draws()), len(c.a.unseen)) == (v.count, v.unseen)
    ),
    claims.draws_for_31(1): lambda c, v: c.a.draws().count(31) == items(v.count) and KNOCK in c.view.legal_moves,
    claims.RISK: lambda c, v: v.chance == percent(c.a.option.paying),
    claims.WHAT_ABOUT: lambda c, v: v.move in [each.label for each in c.listed[1:] if each.featured],
    claims.IF_PLAYED: lambda c, v: c.o.value == v.value,
    claims.IF_DRAW: lambda c, v: (
        (sum(each > v.value for each in c.o.draws()), len(c.o.unseen), c.a.value) == (v.count, v.unseen, v.value)
    ),
    claims.LEAVES_CARD: lambda c, v: (
        c.o.offers(v.name, v.card) and set(items(v.cards)) == set(c.view.known[c.o.others[v.name].seat])
    ),
    claims.LEAVES_WIDOW: lambda c, v: c.o.worth(c.o.left) == v.value,
    claims.OTHER_RISK: lambda c, v: (v.chance, v.advised) == (percent(c.o.option.paying), percent(c.a.option.paying)),
    claims.SAME_RISK: lambda c, v: c.o.option.paying == c.a.option.paying,
    claims.EITHER_IS_FINE: lambda c, v: not c.verdict.beats(c.a.option, c.o.option),
    claims.COSTS_DOUBLE: lambda c, v: (
        c.o.option.knocks and v.lives == lives(c.view.rules, 2) and c.view.rules.knock_penalty == 2
    ),
    claims.LETS_OFF: lambda c, v: c.o.option.their_paying < c.a.option.their_paying,
    claims.ONLY_STALLS: lambda c, v: c.a.result and not c.o.result and c.o.value <= c.a.value,
    claims.NO_SIMPLE_REASON: lambda c, v: not c.verdict.beats(c.a.option, c.o.option),
}


def positions(games):
    rng = random.Random(31)
    for seed in range(games):
        rules = random_rules(rng) if seed % 2 else [*PRESETS.values()][seed // 2 % len(PRESETS)]
        game = Game(rules.replace(lives=2), NAMES[: rng.choice((2, 2, 3, 4, 6))], seed)
        bot = get_bot(rng.choice(["steady", "beginner", "greedy:30", "greedy:32"]), seed)
        for _ in range(30):
            if game.turn is not None:
                yield game
                game.play(bot(game.view(game.turn)))


def test_every_sentence_has_a_check():
    declared = [each for each in vars(claims).values() if isinstance(each, Entry)]
    declared += [
        each(1) for _, each in inspect.getmembers(claims, inspect.isfunction) if inspect.getmodule(each) is claims
    ]
    assert set(declared) == set(CHECKS)


def test_a_risk_of_nothing_or_of_everything_is_certain():
    found = Counter()
    for game in positions(100):
        if len(game.view(None).playing) - len(game.view(None).standing) <= 3 and game.rules.exchange == "widow":
            for option in (each for each in Verdict(game.view(game.turn)).options if each.paying in (0, 1)):
                for result in endings(after(game, option.move), len(game.results), 2):
                    assert result.void or (result.charges[game.turn] > 0) == option.paying, (option, game.record())
                    found[option.paying] += 1
    assert min(found[0], found[1]) > 20


def test_every_sentence_is_true_whenever_it_is_used():
    used, checks = Counter(), {entry_id(claim): check for claim, check in CHECKS.items()}
    for game in positions(150):
        verdict = Verdict(view := game.view(game.turn))
        advice, plain = advice_from(verdict), verdict.pick.plain or as_many_points(verdict)
        case = SimpleNamespace(game=game, view=view, verdict=verdict, listed=advice.choices + advice.other_takes)
        case.a, case.p = Line(game, verdict.advised), plain and Line(game, plain)
        said = [(None, [advice.summary, advice.reasons[0], *(items(each)[0] for each in advice.reasons[1:])])]
        said += [(Line(game, each), comparison(verdict, each)) for each in verdict.options if each != verdict.advised]
        for case.o, phrases in said:
            for entry in entries(phrases):
                assert checks[entry_id(entry)](case, SimpleNamespace(**values_of(entry))), (str(entry), game.record())
                used[entry_id(entry)] += 1
    # Which of the rarest come up depends on the nets.
    assert len(set(checks) - set(used)) <= 3, set(checks) - set(used)
