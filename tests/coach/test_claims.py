"""Every sentence that a reason can use has a check here, which asks the engine whether it is true."""

import copy
import inspect
import random
from collections import Counter
from itertools import combinations
from statistics import fmean
from types import SimpleNamespace

import pytest

from harness.games import NAMES, random_rules
from harness.phrases import entries, entry_id, values_of
from thirtyone import Game, Rules, score
from thirtyone.bots import get_bot
from thirtyone.coach import comparison, reasons
from thirtyone.coach.verdict import Verdict
from thirtyone.engine.cards import DECKS
from thirtyone.engine.steps import KNOCK, PASS
from thirtyone.language import Entry
from thirtyone.words import claims
from thirtyone.words.coaching import percent
from thirtyone.words.phrases import lives

pytestmark = pytest.mark.slow


class Line:
    """One option, played in a copy of the real game."""

    def __init__(self, game, option):
        self.option, self.before, self.game = option, game.view(game.turn), copy.copy(game)
        self.game.play(option.move)
        if option.move == "take":
            self.game.play(f"discard {option.face_up[0]}{' knock' * option.knocks}")
        self.seat, self.rules, self.after = game.turn, game.rules, self.game.view(game.turn)
        self.result = self.game.results[len(game.results)] if len(self.game.results) > len(game.results) else None
        self.hand = self.result.hands[self.seat] if self.result else self.after.hand
        self.hand = self.before.hand if option.move == "draw" else self.hand
        self.left = {*self.before.hand, *self.before.face_up} - set(self.hand)
        self.left -= set(self.before.face_up) if option.move.action == "discard" else set()
        self.others = {game.players[seat]: game.view(seat) for seat in self.before.playing if seat != self.seat}

    def worth(self, cards):
        return score(cards, self.rules).value

    def best(self, cards):
        return max(map(self.worth, combinations(cards, 3)))

    @property
    def value(self):
        return self.worth(self.hand)

    @property
    def unseen(self):
        view = self.before
        seen = {*view.hand, *view.widow, *view.discards, *(card for cards in view.known for card in cards)}
        return [card for card in DECKS[self.rules.deck] if card not in seen]

    def above(self, value):
        return sum(self.best((*self.hand, card)) > value for card in self.unseen)

    def making(self, value):
        return {card for card in self.unseen if self.best((*self.hand, card)) == value}

    def shows(self, name, cards):
        other = self.others[name]
        return set(items(cards)) <= set(self.before.known[other.seat]) <= set(other.hand)

    def is_lowest(self):
        """The hand is below every other, given that the next player takes what lies face up if that helps."""
        tops = [max(view.score.value, self.best({*view.hand, *self.left})) for view in self.others.values()]
        return self.value < min(tops)

    def gets_no_turn(self):
        return bool(self.result) or self.after.knocker is not None


def items(listed):
    return listed.parts[0]


def others_pay(line):
    return all(line.result.charges[view.seat] == 1 for view in line.others.values())


def only_other_pays(line, name):
    return list(line.others) == [name] and line.result.charges[line.others[name].seat] > 0


def close_call(c, v):
    return own_odds(c, v) and not c.verdict.beats(c.a.option, c.o.option)


def by_risk(c):
    return sorted((c.a.option, c.o.option), key=lambda option: option.paying)


def aim_chance(c, v):
    outs = c.a.making(31) or c.a.making(32)
    last = c.a.before.knocker is not None or c.a.option.ends_round
    return v.chance == percent(len(outs) / len(c.a.unseen) if last else c.a.option.own_31)


def own_odds(c, v):
    return v.chance == percent(c.o.option.paying)


def their_odds(c, v):
    other, advised = c.o.option.their_paying, c.a.option.their_paying
    return (v.their_chance, v.their_advised) == (percent(other), percent(advised)) and other < advised


def is_a_gift(c, v):
    made = c.o.best((*c.o.others[v.name].hand, v.card))
    return v.card in c.o.after.face_up and c.o.shows(v.name, v.cards) and made >= v.value


def best_with_a_card(c):
    return max(c.a.best((*c.view.hand, card)) for card in c.a.unseen)


def triplet_cards(line):
    triplets = (kept for card in line.unseen for kept in combinations((*line.hand, card), 3))
    return {kept[-1] for kept in triplets if score(kept, line.rules).three_of_a_kind} - set(line.hand)


def never_pays(line):
    """Play the rest of the round in every way that there is."""

    def pays(game):
        if len(game.results) > len(line.before.results):
            return game.results[len(line.before.results)].charges[line.seat] > 0
        return any(pays(after(game, move)) for move in game.view(game.turn).legal_moves)

    return not pays(line.game)


def after(game, move):
    game = copy.copy(game)
    game.play(move)
    return game


def puts_off_the_showdown(c, v):
    return not c.a.result and len(after(c.game, "pass").results) > len(c.view.results)


def most_now(line, view=None):
    view = view or line.before
    reached = [line.best((*view.hand, card)) for card in view.face_up]
    return max(*reached, line.worth(view.widow) if view.widow else 0)


# In each check, `c.a` is the advised option, `c.o` the one compared with it, and `v` has the sentence's values.
CHECKS = {
    claims.ACES_BEAT_ONE: lambda c, v: c.a.value == 32 and only_other_pays(c.a, v.name),
    claims.BLITZ_BEATS_ONE: lambda c, v: c.a.value == 31 and only_other_pays(c.a, v.name),
    claims.ACES_BEAT_ALL: lambda c, v: c.a.value == 32 and others_pay(c.a),
    claims.BLITZ_BEATS_ALL: lambda c, v: c.a.value == 31 and others_pay(c.a),
    claims.BLITZ_BEATS_LOWEST: lambda c, v: c.a.value == 31 and c.a.result.losers,
    claims.KEEPS: lambda c, v: c.a.value == v.value,
    claims.KEEPS_THE_MOST: lambda c, v: (
        c.a.value == v.value == max(c.a.worth(set(c.view.hand) - {move.give}) for move in c.view.legal_moves)
    ),
    claims.AGAINST_UNSEEN_WIDOW: lambda c, v: (
        c.view.score.value == v.value
        and v.chance == percent(fmean(c.a.worth(cards) > v.value for cards in combinations(c.a.unseen, 3)))
    ),
    claims.WORTH: lambda c, v: c.view.score.value == v.value,
    claims.WIDOW_ADDS_NOTHING: lambda c, v: most_now(c.a) == c.a.value == v.value,
    claims.DISCARD_ADDS_NOTHING: lambda c, v: (v.card,) == c.view.face_up and most_now(c.a) == c.a.value == v.value,
    claims.RAISES: lambda c, v: c.view.score.value == v.value < v.after == c.a.value,
    claims.LOWERS: lambda c, v: c.view.score.value == v.value > v.after == c.a.value,
    claims.KEEPS_THE_VALUE: lambda c, v: c.view.score.value == v.value == c.a.value,
    claims.PASS_ENDS_ROUND: lambda c, v: c.a.option.move == "pass" and c.a.result,
    claims.LAST_MOVE: lambda c, v: c.a.result,
    claims.NO_FURTHER_TURN: lambda c, v: c.a.gets_no_turn() and c.a.others[v.name].seat == c.view.knocker,
    claims.RISK_MOSTLY_FROM_31: lambda c, v: (
        v.chance == percent(c.a.option.paying)
        and c.a.option.their_31 > c.a.option.paying / 2
        and c.view.rules.blitz_charges == "all"
    ),
    claims.CAN_BE_TAKEN_BACK: lambda c, v: v.card in set(c.view.hand) & set(c.a.after.widow) and not c.a.gets_no_turn(),
    claims.PRICE_IS_A_GIFT: lambda c, v: (
        v.card in set(c.view.hand) & set(c.a.after.face_up) and c.a.shows(v.name, v.cards)
    ),
    claims.OPPONENT_AT_MOST: lambda c, v: (
        c.a.game.turn == c.a.others[v.name].seat and most_now(c.a, c.a.game.view(c.a.game.turn)) <= v.value < c.a.value
    ),
    claims.PASS_CAN_ANSWER: lambda c, v: c.o.gets_no_turn() and c.a.option.move == "pass" and not c.a.gets_no_turn(),
    claims.PASS_BRINGS_NEW_WIDOW: lambda c, v: c.a.after.events[-1].kind == "new_widow",
    claims.PASS_LAYS_NOTHING: lambda c, v: c.a.after.widow == c.view.widow,
    claims.KNOCK_AGAINST_SEVERAL: lambda c, v: c.a.value == v.value and c.a.gets_no_turn() and len(c.a.others) > 1,
    claims.KNOCK_AGAINST_ONE: lambda c, v: c.a.value == v.value and c.a.gets_no_turn() and list(c.a.others) == [v.name],
    claims.NO_CARD_RAISES: lambda c, v: not c.a.above(c.a.value),
    claims.cards_that_raise(1): lambda c, v: (len(c.a.unseen), c.a.above(c.a.value)) == (v.unseen, v.count),
    claims.aim_is_31(1): lambda c, v: c.a.making(31) == set(items(v.cards)) and items(v.count) == len(items(v.cards)),
    claims.AIM_IS_ACES: lambda c, v: c.a.making(32) == set(items(v.cards)),
    claims.AIM_BEATS_ONE: lambda c, v: aim_chance(c, v) and list(c.a.others) == [v.name],
    claims.AIM_BEATS_ALL: lambda c, v: aim_chance(c, v) and (c.view.rules.blitz_charges == "all" or not c.a.making(31)),
    claims.AIM_ENDS_ROUND: aim_chance,
    claims.NEXT_SWAP: lambda c, v: (
        v.card in c.a.left and c.a.best((*c.a.hand, v.card)) == v.value > c.a.value and not c.a.gets_no_turn()
    ),
    claims.WILL_BE_LOWEST: lambda c, v: c.a.is_lowest(),
    claims.HOLDS_EXACTLY: lambda c, v: c.a.shows(v.name, v.cards) and c.a.others[v.name].score.value == v.least,
    claims.HOLDS_BETWEEN: lambda c, v: (
        c.a.shows(v.name, v.cards) and v.least <= c.a.others[v.name].score.value <= v.most
    ),
    claims.SAFE: lambda c, v: never_pays(c.a),
    claims.RISK: lambda c, v: v.chance == percent(c.a.option.paying),
    claims.ABOUT_AS_GOOD: lambda c, v: not c.verdict.beats(c.a.option, c.o.option),
    claims.KNOCK_PENALTY: lambda c, v: (
        c.a.gets_no_turn() and v.lives == lives(c.view.rules, c.view.rules.knock_penalty)
    ),
    claims.ONE_CARD_WOULD_DO: lambda c, v: best_with_a_card(c) == v.value,
    claims.NO_CARD_WOULD_DO: lambda c, v: best_with_a_card(c) < 30,
    claims.STALLS_HOPELESSLY: lambda c, v: puts_off_the_showdown(c, v) and c.a.option.paying >= 0.9,
    claims.STALLS_A_LOSS: lambda c, v: puts_off_the_showdown(c, v) and c.verdict.best_for(PASS).paying > 0.5,
    claims.LEAVES_31: lambda c, v: (
        c.a.game.turn == c.a.others[v.name].seat
        and c.a.worth(c.a.after.widow) == 31
        and c.view.rules.blitz_charges == "lowest"
    ),
    claims.CLOSE_BUT_RISKIER: lambda c, v: close_call(c, v) and by_risk(c)[1] == c.o.option,
    claims.CARDS_FOR_TRIPLET: lambda c, v: (
        set(items(v.cards)) == triplet_cards(c.a)
        and {c.a.best((*c.a.hand, card)) for card in items(v.cards)} >= {v.value}
    ),
    claims.LOSES_THE_TRIPLET: lambda c, v: triplet_cards(c.a) and not triplet_cards(c.o),
    claims.BLOCKS: lambda c, v: (
        v.card in set(c.a.hand) & set(c.view.widow) and c.a.shows(v.name, v.cards) and not c.a.result
    ),
    claims.RISKS_A_GIFT: lambda c, v: (
        v.card in c.a.after.widow
        and c.a.best((*c.a.others[v.name].hand, v.card)) >= v.value >= c.a.value
        and v.value < 31
    ),
    claims.RISKS_A_WINNING_GIFT: lambda c, v: (
        v.card in c.a.after.widow and c.a.best((*c.a.others[v.name].hand, v.card)) == v.value >= 31
    ),
    claims.RISKS_THE_WIDOW: lambda c, v: c.a.worth(c.a.after.widow) == v.value >= c.a.value,
    claims.WIDOW_IS_LOWER: lambda c, v: c.a.worth(c.a.after.widow) == v.value < c.a.value,
    claims.IF_PASS_FOR_NEW_WIDOW: lambda c, v: c.o.value == v.value and c.o.after.events[-1].kind == "new_widow",
    claims.HIGH_CARD_IN_WIDOW: lambda c, v: v.card in set(c.o.after.widow) - c.a.left and v.card.points >= 10,
    claims.CLOSE_AS_KNOCK_COSTS_DOUBLE: lambda c, v: (
        close_call(c, v) and by_risk(c)[0].knocks and c.view.rules.knock_penalty == 2
    ),
    claims.CLOSE_AS_OTHERS_PAY_MORE: lambda c, v: (
        close_call(c, v) and c.o.option.their_paying > c.a.option.their_paying and by_risk(c)[1] == c.o.option
    ),
    claims.CLOSE_AS_OTHERS_PAY_LESS: lambda c, v: (
        close_call(c, v) and c.o.option.their_paying < c.a.option.their_paying and by_risk(c)[0] == c.o.option
    ),
    claims.CLOSE_BUT_COSTS_POINTS: lambda c, v: close_call(c, v) and by_risk(c)[0] == c.o.option,
    claims.STALLS_FOR_A_CARD: puts_off_the_showdown,
    claims.CLOSE_AND_UNSURE: close_call,
    claims.gives_up_the_draw(1): (
        lambda c, v: c.a.option.move == "draw" and c.o.option.move == "take" and c.a.above(v.value) == v.count
    ),
    claims.HELPS_THEIR_31: lambda c, v: (
        (v.chance, v.advised) == (percent(c.o.option.their_31), percent(c.a.option.their_31))
        and c.o.option.their_31 > c.a.option.their_31
    ),
    claims.MISSES_THE_WIN: lambda c, v: c.a.result and c.a.value >= 31 and c.o.value < c.a.value,
    claims.WOULD_BE_LOWEST: lambda c, v: c.o.is_lowest(),
    claims.IF_KEEP: lambda c, v: c.o.hand == c.view.hand,
    claims.IF_SWAP_BLIND: lambda c, v: c.o.after.events[len(c.view.events)].laid == c.view.hand,
    claims.IF_NO_KNOCK: lambda c, v: c.o.hand == c.a.hand and not c.o.gets_no_turn(),
    claims.IF_KNOCK_WITHOUT_31: lambda c, v: (
        c.o.value == v.value and c.o.gets_no_turn() and c.a.making(31) and not c.a.gets_no_turn()
    ),
    claims.IF_KNOCK: lambda c, v: c.o.value == v.value and c.o.gets_no_turn(),
    claims.DRAW_CANNOT_BEAT: lambda c, v: not c.o.above(v.value),
    claims.draws_that_beat(1): lambda c, v: (
        (c.o.above(v.value), len(c.o.unseen), c.a.value) == (v.count, v.unseen, v.value)
    ),
    claims.IF_TAKE: lambda c, v: (v.taken,) == c.view.face_up and c.o.left == {v.given} and c.o.value == v.value,
    claims.IF_SWAP: lambda c, v: v.taken in c.o.hand and v.given in c.o.left and c.o.value == v.value,
    claims.IF_DISCARD: lambda c, v: c.o.left == {v.given} and c.o.value == v.value,
    claims.IF_PASS_TO_END: lambda c, v: c.o.result and c.o.value == v.value,
    claims.IF_PASS: lambda c, v: c.o.hand == c.view.hand and c.o.value == v.value,
    claims.IF_SWAP_ALL: lambda c, v: set(c.o.hand) == set(c.view.widow) and c.o.value == v.value,
    claims.LEAVES_BETTER_WIDOW: lambda c, v: (
        c.o.worth(c.o.left) == v.value > v.advised == c.a.worth(c.a.left) and not c.o.result
    ),
    claims.HIGH_CARD_FOR_OPPONENT: lambda c, v: (
        v.card in c.o.left - c.a.left and v.card.points >= 10 and c.o.game.turn == c.o.others[v.name].seat
    ),
    claims.LOSES_THE_31: lambda c, v: c.a.making(31) and not c.o.making(31),
    claims.FEWER_CARDS_RAISE: lambda c, v: c.o.above(v.value) == v.count < v.advised == c.a.above(v.value),
    claims.LEAVES_A_GIFT: (lambda c, v: is_a_gift(c, v) and v.value < 31),
    claims.LEAVES_A_WINNING_GIFT: lambda c, v: (
        is_a_gift(c, v) and c.o.best((*c.o.others[v.name].hand, v.card)) == v.value >= 31
    ),
    claims.LEAVES_THEIR_SUIT: lambda c, v: (
        v.card in c.o.after.face_up
        and c.o.shows(v.name, v.cards)
        and {card.suit for card in items(v.cards)} == {v.card.suit}
    ),
    claims.RISKIER: lambda c, v: (
        own_odds(c, v) and v.advised == percent(c.a.option.paying) and c.o.option.paying > c.a.option.paying
    ),
    claims.KNOCK_MAY_COST_DOUBLE: lambda c, v: (
        own_odds(c, v) and c.o.option.knocks and v.lives == lives(c.view.rules, 2) and c.view.rules.knock_penalty == 2
    ),
    claims.MAY_CATCH_A_KNOCK: lambda c, v: (
        not c.a.gets_no_turn()
        and c.view.rules.knock_penalty == 2 <= max(c.view.lives[each.seat] for each in c.a.others.values())
    ),
    claims.ONLY_WORSE: lambda c, v: c.o.option.ends_round and (c.o.option.move == "draw" or c.o.value <= c.a.value),
    claims.SAFER_BUT_LETS_OFF: lambda c, v: (
        own_odds(c, v) and their_odds(c, v) and c.o.option.paying < c.a.option.paying
    ),
    claims.LETS_OFF: their_odds,
}


def positions():
    rng = random.Random(31)
    for seed in range(150):
        rules = random_rules(rng) if seed % 2 else Rules.preset(("draw", "widow", "schwimmen")[seed // 2 % 3])
        game = Game(rules.replace(lives=2), NAMES[: rng.choice((2, 2, 3, 4, 6))], seed)
        bot = get_bot(rng.choice(["steady", "beginner", "greedy:30", "greedy:32"]), seed)
        for _ in range(30):
            if game.turn is not None:
                view = game.view(game.turn)
                # Counting every face-down widow of 52 cards is slow, so few such openings are taken.
                if view.phase != "opening" or seed < 10 or rules.deck == 32:
                    yield game
                game.play(bot(view))


def test_every_sentence_has_a_check():
    declared = [each for each in vars(claims).values() if isinstance(each, Entry)]
    declared += [
        each(1) for _, each in inspect.getmembers(claims, inspect.isfunction) if inspect.getmodule(each) is claims
    ]
    assert set(declared) == set(CHECKS)


def test_a_knock_that_cannot_be_answered_is_advised_and_never_fails():
    found = 0
    for seed in range(40):
        game, bot = Game(Rules.preset("widow"), NAMES[:2], seed), get_bot("greedy:32", seed)
        while game.turn is not None and len(game.log) < 60:
            view = game.view(game.turn)
            if len(view.known[1 - game.turn]) > 1:
                verdict = Verdict(view)
                if any(map(verdict.wins_for_sure, verdict.options)):
                    assert verdict.advised.paying < 0.02
                    assert never_pays(Line(game, verdict.best_for(KNOCK)))
                    found += 1
            game.play(bot(view))
    assert found > 5


def test_every_sentence_is_true_whenever_it_is_used():
    used, checks = Counter(), {entry_id(claim): check for claim, check in CHECKS.items()}
    for game in positions():
        verdict = Verdict(view := game.view(game.turn))
        advised = Line(game, verdict.advised)
        said = [(None, reasons.reasons(verdict)[:1])]
        said += [
            (Line(game, each), comparison.comparison(verdict, each))
            for each in verdict.options
            if each != verdict.advised
        ]
        for other, phrases in said:
            case = SimpleNamespace(game=game, view=view, verdict=verdict, a=advised, o=other)
            for entry in entries(phrases):
                assert isinstance(entry, Entry)
                assert checks[entry_id(entry)](case, SimpleNamespace(**values_of(entry))), (str(entry), game.record())
                used[entry_id(entry)] += 1
    assert set(used) == set(checks)
