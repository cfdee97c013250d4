"""Advice is legal and in order, and each fact that a reason states is checked against the real cards."""

import random
import re
from collections import Counter
from itertools import combinations

import pytest

from harness.games import NAMES, random_rules
from thirtyone import Card, Game, score
from thirtyone.bots import get_bot
from thirtyone.coach.advice import advise
from thirtyone.engine.cards import DECKS
from thirtyone.expert import opinions

VALUE, CARD = r"(\d+½?)", r"(\d+.|[JQKA].)"


def number(text):
    return float(text.replace("½", ".5"))


def positions(exchange):
    rng = random.Random(exchange)
    for seed in range(12):
        game = Game(random_rules(rng).replace(exchange=exchange, lives=2), NAMES[: 2 + seed % 5], seed)
        bot = get_bot(rng.choice(["steady", "beginner", "greedy:28"]), seed)
        for _ in range(40):
            if game.turn is not None:
                view = game.view(game.turn)
                yield game, view, advise(view, opinions(view))
                game.play(bot(view))


def hand_after(view, choice):
    kind, *cards = choice.move.split()
    if choice.move == "swap all":
        return view.widow
    gained = view.face_up if kind == "take" else cards[1:]
    return [card for card in (*view.hand, *gained) if card not in (*cards[:1], choice.discard)]


def claims(game, view, best):
    """Each pattern, with whether what it matched is so."""

    def worth(cards):
        return score(cards, view.rules).value

    def most(*cards):
        return max(map(worth, combinations((*view.hand, *cards), 3)))

    def real(name):
        return game.view(game.players.index(name))

    def after():
        return worth(hand_after(view, best))

    def raising(count, total):
        seen = {*view.hand, *view.discards, *(card for cards in view.known for card in cards)}
        unseen = [card for card in DECKS[view.rules.deck] if card not in seen]
        return (sum(most(card) > worth(view.hand) for card in unseen), len(unseen)) == (count, total)

    return {
        rf"(\w+) took [^.]*, so has at least {VALUE}": lambda name, v: real(name).score.value >= number(v),
        rf"(\w+) took [^.]*, so has exactly {VALUE}": lambda name, v: real(name).score.value == number(v),
        rf"(\w+) took the {CARD} and still holds it": lambda name, card: Card(card) in real(name).hand,
        rf"(?:[Yy]our|You have|hand is worth) {VALUE}": lambda v: worth(view.hand) == number(v),
        rf"That (?:makes|keeps) {VALUE}": lambda v: after() == number(v),
        rf"from {VALUE} to {VALUE}": lambda a, b: (worth(view.hand), after()) == (number(a), number(b)),
        rf"could have {VALUE}, but only by leaving the {CARD}": lambda v, card: (
            after() < number(v) == worth({*hand_after(view, best), best.discard or best.move[-2:]} - {Card(card)})
        ),
        rf"The {CARD} adds nothing": lambda card: most(Card(card)) == worth(view.hand),
        rf"The {CARD} would lift your \S+ to {VALUE}": lambda card, v: most(Card(card)) == number(v),
        r"Of the (\d+) [^,]*, (\w+) would": lambda total, some: raising(int(some.replace("none", "0")), int(total)),
        r"(Nothing) on the table raises": lambda _: all(most(card) == worth(view.hand) for card in view.face_up),
        rf"leaves a widow worth {VALUE}": lambda v: (
            worth({*view.hand, *view.widow} - set(hand_after(view, best))) == number(v)
        ),
    }


@pytest.mark.parametrize(("exchange", "kinds"), [("pile", 9), ("widow", 7)])
def test_advice_is_complete_and_its_reasons_are_true(exchange, kinds):
    checked = Counter()
    for game, view, advice in positions(exchange):
        best, text = advice.choices[0], " ".join(map(str, advice.reasons))
        assert sorted(choice.move for choice in advice.choices) == sorted(view.legal_moves)
        assert best.move == get_bot("expert")(view)
        assert best.sound and best.cost == 0
        assert all(0 <= choice.paying <= 1 and choice.cost >= 0 for choice in advice.choices)
        for pattern, holds in claims(game, view, best).items():
            for match in re.finditer(pattern, text):
                assert holds(*match.groups()), (text, view.hand, view.face_up)
                checked[pattern] += 1
    assert len(checked) >= kinds
