"""Every sentence that a reason can use has a check here, which asks the engine whether it is true."""

import ast
import copy
import inspect
import random
from collections import Counter
from itertools import combinations
from statistics import fmean
from types import SimpleNamespace

import pytest

from harness.games import NAMES, random_rules
from thirtyone import Game, Rules, score
from thirtyone.bots import get_bot
from thirtyone.coach import comparison, reasons
from thirtyone.coach.verdict import Verdict
from thirtyone.engine.cards import DECKS
from thirtyone.engine.steps import KNOCK, PASS
from thirtyone.language import Entry, Spaced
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
    return listed._parts[0]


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
    "That makes three aces, and {name} pays.": lambda c, v: c.a.value == 32 and only_other_pays(c.a, v.name),
    "That makes 31, and {name} pays.": lambda c, v: c.a.value == 31 and only_other_pays(c.a, v.name),
    "That makes three aces, and everyone else pays.": lambda c, v: c.a.value == 32 and others_pay(c.a),
    "That makes 31, and everyone else pays.": lambda c, v: c.a.value == 31 and others_pay(c.a),
    "That makes 31, which ends the round, and the lowest hand pays.": lambda c, v: (
        c.a.value == 31 and c.a.result.losers
    ),
    "That keeps {value}.": lambda c, v: c.a.value == v.value,
    "That keeps {value}, the most that these cards allow.": lambda c, v: (
        c.a.value == v.value == max(c.a.worth(set(c.view.hand) - {move.give}) for move in c.view.legal_moves)
    ),
    "The hand is worth {value}, and three unseen cards beat that {chance} of the time.": lambda c, v: (
        c.view.score.value == v.value
        and v.chance == percent(fmean(c.a.worth(cards) > v.value for cards in combinations(c.a.unseen, 3)))
    ),
    "The hand is worth {value}.": lambda c, v: c.view.score.value == v.value,
    "Nothing in the widow raises the {value} in hand.": lambda c, v: most_now(c.a) == c.a.value == v.value,
    "The {card} adds nothing to the {value} in hand.": lambda c, v: (
        (v.card,) == c.view.face_up and most_now(c.a) == c.a.value == v.value
    ),
    "That raises the hand from {value} to {after}.": lambda c, v: c.view.score.value == v.value < v.after == c.a.value,
    "That lowers the hand from {value} to {after}.": lambda c, v: c.view.score.value == v.value > v.after == c.a.value,
    "That keeps the hand at {value}.": lambda c, v: c.view.score.value == v.value == c.a.value,
    "This pass ends the round, and the hands are shown.": lambda c, v: c.a.option.move == "pass" and c.a.result,
    "Nobody moves after this, so only the points count.": lambda c, v: c.a.result,
    "{name} has knocked, so this hand gets no further turn.": lambda c, v: (
        c.a.gets_no_turn() and c.a.others[v.name].seat == c.view.knocker
    ),
    "From here the round is lost {chance} of the time, mostly to someone else's 31.": lambda c, v: (
        v.chance == percent(c.a.option.paying)
        and c.a.option.their_31 > c.a.option.paying / 2
        and c.view.rules.blitz_charges == "all"
    ),
    "The {card} can be taken back, if it is left there.": lambda c, v: (
        v.card in set(c.view.hand) & set(c.a.after.widow) and not c.a.gets_no_turn()
    ),
    "The price is laying down the {card}, which may help {name}, who has picked up the {cards}.": lambda c, v: (
        v.card in set(c.view.hand) & set(c.a.after.face_up) and c.a.shows(v.name, v.cards)
    ),
    "With this widow, {name} can make at most {value} next turn.": lambda c, v: (
        c.a.game.turn == c.a.others[v.name].seat and most_now(c.a, c.a.game.view(c.a.game.turn)) <= v.value < c.a.value
    ),
    "The others get their turn either way, but after a pass this hand can answer a swap.": lambda c, v: (
        c.o.gets_no_turn() and c.a.option.move == "pass" and not c.a.gets_no_turn()
    ),
    "Everyone else has passed, so this brings a new widow.": lambda c, v: c.a.after.events[-1].kind == "new_widow",
    "A pass lays no new card in the widow.": lambda c, v: c.a.after.widow == c.view.widow,
    "Knocking on {value} leaves each of the others just one turn to catch up.": lambda c, v: (
        c.a.value == v.value and c.a.gets_no_turn() and len(c.a.others) > 1
    ),
    "Knocking on {value} leaves {name} just one turn to catch up.": lambda c, v: (
        c.a.value == v.value and c.a.gets_no_turn() and list(c.a.others) == [v.name]
    ),
    "No unseen card would raise it.": lambda c, v: not c.a.above(c.a.value),
    "Of the {unseen} unseen cards, one would raise it.": lambda c, v: (
        (len(c.a.unseen), c.a.above(c.a.value)) == (v.unseen, v.count)
    ),
    "The aim is 31, which one card makes: the {cards}.": lambda c, v: (
        c.a.making(31) == set(items(v.cards)) and items(v.count) == len(items(v.cards))
    ),
    "The aim is three aces, with the {cards}.": lambda c, v: c.a.making(32) == set(items(v.cards)),
    "In what is left of the round that comes off {chance} of the time, and then {name} pays.": lambda c, v: (
        aim_chance(c, v) and list(c.a.others) == [v.name]
    ),
    "In what is left of the round that comes off {chance} of the time, and then everyone else pays.": lambda c, v: (
        aim_chance(c, v) and (c.view.rules.blitz_charges == "all" or not c.a.making(31))
    ),
    "In what is left of the round that comes off {chance} of the time, and ends it at once.": aim_chance,
    "If the {card} is still there next turn, it makes {value}.": lambda c, v: (
        v.card in c.a.left and c.a.best((*c.a.hand, v.card)) == v.value > c.a.value and not c.a.gets_no_turn()
    ),
    "Even so, the open cards show that this hand will be the lowest.": lambda c, v: c.a.is_lowest(),
    "{name} has picked up the {cards}, so has exactly {least}.": lambda c, v: (
        c.a.shows(v.name, v.cards) and c.a.others[v.name].score.value == v.least
    ),
    "{name} has picked up the {cards}, so has from {least} to {most}.": lambda c, v: (
        c.a.shows(v.name, v.cards) and v.least <= c.a.others[v.name].score.value <= v.most
    ),
    "So this hand is safe.": lambda c, v: never_pays(c.a),
    "From here the round is lost {chance} of the time.": lambda c, v: v.chance == percent(c.a.option.paying),
    "That is about as good.": lambda c, v: not c.verdict.beats(c.a.option, c.o.option),
    "A knocker who is lowest pays {lives}.": lambda c, v: (
        c.a.gets_no_turn() and v.lives == lives(c.view.rules, c.view.rules.knock_penalty)
    ),
    "But one good card would take it to {value}.": lambda c, v: best_with_a_card(c) == v.value,
    "But no single card would bring it to 30 or more.": lambda c, v: best_with_a_card(c) < 30,
    "The round is all but lost. This only puts off the showdown, in case the widow changes.": lambda c, v: (
        puts_off_the_showdown(c, v) and c.a.option.paying >= 0.9
    ),
    "Whoever passes usually has a good hand, so this puts off a showdown that would probably be lost.": lambda c, v: (
        puts_off_the_showdown(c, v) and c.verdict.best_for(PASS).paying > 0.5
    ),
    "That leaves 31 in the widow for {name}, but only the lowest hand pays.": lambda c, v: (
        c.a.game.turn == c.a.others[v.name].seat
        and c.a.worth(c.a.after.widow) == 31
        and c.view.rules.blitz_charges == "lowest"
    ),
    "That is riskier, losing the round {chance} of the time, but for the whole game it is close.": lambda c, v: (
        close_call(c, v) and by_risk(c)[1] == c.o.option
    ),
    "The {cards} would make three of a kind, worth {value}.": lambda c, v: (
        set(items(v.cards)) == triplet_cards(c.a)
        and {c.a.best((*c.a.hand, card)) for card in items(v.cards)} >= {v.value}
    ),
    "But then no unseen card makes three of a kind.": lambda c, v: triplet_cards(c.a) and not triplet_cards(c.o),
    "It keeps the {card} from {name}, who has picked up the {cards}.": lambda c, v: (
        v.card in set(c.a.hand) & set(c.view.widow) and c.a.shows(v.name, v.cards) and not c.a.result
    ),
    "The risk is the {card}, with which {name} could make at least {value}.": lambda c, v: (
        v.card in c.a.after.widow
        and c.a.best((*c.a.others[v.name].hand, v.card)) >= v.value >= c.a.value
        and v.value < 31
    ),
    "The risk is the {card}, with which {name} would make {value}.": lambda c, v: (
        v.card in c.a.after.widow and c.a.best((*c.a.others[v.name].hand, v.card)) == v.value >= 31
    ),
    "The risk is that the widow is then worth {value}.": lambda c, v: (
        c.a.worth(c.a.after.widow) == v.value >= c.a.value
    ),
    "Whoever takes the whole widow then has only {value}.": lambda c, v: (
        c.a.worth(c.a.after.widow) == v.value < c.a.value
    ),
    "Passing would keep {value}, and bring a new widow.": lambda c, v: (
        c.o.value == v.value and c.o.after.events[-1].kind == "new_widow"
    ),
    "But it leaves a high card, the {card}, in the widow.": lambda c, v: (
        v.card in set(c.o.after.widow) - c.a.left and v.card.points >= 10
    ),
    "That way the round is lost {chance} of the time. As a failed knock costs double, it is close.": lambda c, v: (
        close_call(c, v) and by_risk(c)[0].knocks and c.view.rules.knock_penalty == 2
    ),
    "That way the round is lost {chance} of the time. But the others pay more often, so it is close.": lambda c, v: (
        close_call(c, v) and c.o.option.their_paying > c.a.option.their_paying and by_risk(c)[1] == c.o.option
    ),
    "That way the round is lost {chance} of the time. But the others pay less often, so it is close.": lambda c, v: (
        close_call(c, v) and c.o.option.their_paying < c.a.option.their_paying and by_risk(c)[0] == c.o.option
    ),
    "That way the round is lost {chance} of the time, which is too small a gain to give up points for.": lambda c, v: (
        close_call(c, v) and by_risk(c)[0] == c.o.option
    ),
    "A pass would bring the showdown now. This keeps the round going, for a better card.": puts_off_the_showdown,
    "That way the round is lost {chance} of the time. The coach cannot be sure which is better.": close_call,
    "But it shows the others the suit, and gives up a draw in which one card would make more than {value}.": (
        lambda c, v: c.a.option.move == "draw" and c.o.option.move == "take" and c.a.above(v.value) == v.count
    ),
    "Someone else then makes 31 in {chance} of rounds, against {advised}.": lambda c, v: (
        (v.chance, v.advised) == (percent(c.o.option.their_31), percent(c.a.option.their_31))
        and c.o.option.their_31 > c.a.option.their_31
    ),
    "That misses a hand which ends the round at once.": lambda c, v: (
        c.a.result and c.a.value >= 31 and c.o.value < c.a.value
    ),
    "The open cards show that this hand would be the lowest at a showdown.": lambda c, v: c.o.is_lowest(),
    "The other choice is to keep this hand.": lambda c, v: c.o.hand == c.view.hand,
    "The other choice is to take the widow unseen, which lays this hand face up for the others.": lambda c, v: (
        c.o.after.events[len(c.view.events)].laid == c.view.hand
    ),
    "Without the knock, the round would go on.": lambda c, v: c.o.hand == c.a.hand and not c.o.gets_no_turn(),
    "A knock would settle for {value}, and give up the chance of 31.": lambda c, v: (
        c.o.value == v.value and c.o.gets_no_turn() and c.a.making(31) and not c.a.gets_no_turn()
    ),
    "A knock would settle for {value}.": lambda c, v: c.o.value == v.value and c.o.gets_no_turn(),
    "A draw could not make more than {value}.": lambda c, v: not c.o.above(v.value),
    "A draw would make more than {value} with one of the {unseen} unseen cards.": lambda c, v: (
        (c.o.above(v.value), len(c.o.unseen), c.a.value) == (v.count, v.unseen, v.value)
    ),
    "Taking the {taken} and discarding the {given} would make {value}.": lambda c, v: (
        (v.taken,) == c.view.face_up and c.o.left == {v.given} and c.o.value == v.value
    ),
    "Swapping the {given} for the {taken} would make {value}.": lambda c, v: (
        v.taken in c.o.hand and v.given in c.o.left and c.o.value == v.value
    ),
    "Discarding the {given} would keep {value}.": lambda c, v: c.o.left == {v.given} and c.o.value == v.value,
    "Passing would end the round, with {value} to show.": lambda c, v: c.o.result and c.o.value == v.value,
    "Passing would keep {value}.": lambda c, v: c.o.hand == c.view.hand and c.o.value == v.value,
    "Swapping all three would make {value}.": lambda c, v: set(c.o.hand) == set(c.view.widow) and c.o.value == v.value,
    "But it leaves a widow worth {value}, against {advised}.": lambda c, v: (
        c.o.worth(c.o.left) == v.value > v.advised == c.a.worth(c.a.left) and not c.o.result
    ),
    "But it leaves a high card, the {card}, for {name}.": lambda c, v: (
        v.card in c.o.left - c.a.left and v.card.points >= 10 and c.o.game.turn == c.o.others[v.name].seat
    ),
    "But then no unseen card makes 31.": lambda c, v: c.a.making(31) and not c.o.making(31),
    "But fewer unseen cards would then take it above {value} points: {count}, against {advised}.": lambda c, v: (
        c.o.above(v.value) == v.count < v.advised == c.a.above(v.value)
    ),
    "But it leaves the {card} for {name}, who holds the {cards} and could make at least {value} with it.": (
        lambda c, v: is_a_gift(c, v) and v.value < 31
    ),
    "But it leaves the {card} for {name}, who holds the {cards} and would make {value} with it.": lambda c, v: (
        is_a_gift(c, v) and c.o.best((*c.o.others[v.name].hand, v.card)) == v.value >= 31
    ),
    "But it leaves the {card} for {name}, who has picked up the {cards}.": lambda c, v: (
        v.card in c.o.after.face_up
        and c.o.shows(v.name, v.cards)
        and {card.suit for card in items(v.cards)} == {v.card.suit}
    ),
    "That way the round is lost {chance} of the time, against {advised}.": lambda c, v: (
        own_odds(c, v) and v.advised == percent(c.a.option.paying) and c.o.option.paying > c.a.option.paying
    ),
    "It loses the round {chance} of the time, and a failed knock costs {lives}.": lambda c, v: (
        own_odds(c, v) and c.o.option.knocks and v.lives == lives(c.view.rules, 2) and c.view.rules.knock_penalty == 2
    ),
    "By waiting, this hand may catch someone else's knock, and make them pay double.": lambda c, v: (
        not c.a.gets_no_turn()
        and c.view.rules.knock_penalty == 2 <= max(c.view.lives[each.seat] for each in c.a.others.values())
    ),
    "With the showdown next, that can only do worse.": lambda c, v: (
        c.o.option.ends_round and (c.o.option.move == "draw" or c.o.value <= c.a.value)
    ),
    "It is safer, losing the round {chance} of the time, but it lets the others off more often: "
    "each pays {their_chance} of the time, against {their_advised}.": lambda c, v: (
        own_odds(c, v) and their_odds(c, v) and c.o.option.paying < c.a.option.paying
    ),
    "But it lets the others off more often: each pays {their_chance} of the time, against {their_advised}.": their_odds,
}


def entries(phrases):
    for phrase in phrases:
        yield from entries(items(phrase)) if isinstance(phrase, Spaced) else [phrase]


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
    trees = [ast.parse(inspect.getsource(module)) for module in (reasons, comparison)]
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]
    assert {call.args[0].value for call in calls if getattr(call.func, "id", "") in ("tr", "trn")} == set(CHECKS)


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
    used = Counter()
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
                _, text, _, _, values = entry._parts
                assert CHECKS[text](case, SimpleNamespace(**values)), (str(entry), game.record())
                used[text] += 1
    assert set(used) == set(CHECKS)
