"""Per cent of games won by a bot that follows only the course's five rules, with 95% intervals.

Each deal is played from every seat. The rules were tuned on other seeds. Name parts to run only those: draw, widow,
tables, rules, steady.
"""

import sys
from statistics import fmean, stdev

from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.coach import course_rules
from thirtyone.coach.course_rules import Student, value_of, with_discard
from thirtyone.engine.rules import PRESETS
from thirtyone.engine.steps import PASS

SEED = 20270101
DEALS = {"draw": 6000, "widow": 6000, "tables": 200, "rules": 600, "steady": 500}


class NoBuilding(Student):
    """Keeps the highest cards, whatever their suits."""

    @staticmethod
    def best(view, exchanges):
        return min(exchanges, key=lambda each: (sum(card.points for card in each.left), each.move is not PASS))


class NoTaking(Student):
    """Takes any discard that adds a point, and never the unseen widow."""

    @staticmethod
    def takes(view):
        return view.rules.exchange == "pile" and with_discard(view) > value_of(view, view.hand)


class NoKnocking(Student):
    """Knocks at 25, as its opponent does."""

    @staticmethod
    def knocks(view):
        return value_of(view, view.hand) >= 25


class NoWithholding(Student):
    feeds = staticmethod(lambda view, exchange: False)


class NoReading(Student):
    waits = staticmethod(lambda view: False)
    leaves_more = staticmethod(lambda view, exchange: False)


WITHOUT = {"build": NoBuilding, "take": NoTaking, "knock": NoKnocking, "withhold": NoWithholding, "read": NoReading}


def wins(bot, preset, players, opponent, deals, seed=SEED):
    """Return the share of its seats from which the bot wins each deal."""
    rules, other, shares = Rules.preset(preset), get_bot(opponent, seed), []
    for deal in range(deals):
        won = 0
        for seat in range(players):
            game = Game(rules, [f"P{each}" for each in range(players)], seed + deal)
            while (turn := game.turn) is not None:
                game.play((bot if turn == seat else other)(game.view(turn)))
            won += game.winner == seat
        shares.append(won / players)
    return shares


def interval(values, sign=""):
    return f"{100 * fmean(values):{sign}.1f} ± {196 * stdev(values) / len(values) ** 0.5:.1f}"


def report(preset, players, opponent, deals):
    shares = wins(Student(), preset, players, opponent, deals)
    print(f"{preset:14}{players} {opponent:10}{interval(shares)} of {deals * players} games", flush=True)
    return shares


def main(parts):
    for preset in (part for part in parts if part in PRESETS):
        report(preset, 2, "greedy:25", DEALS[preset])
    for preset in PRESETS if "tables" in parts else ():
        for players in 2, 4:
            report(preset, players, "greedy:25", DEALS["tables"] * 4 // players)
    for preset in ("draw", "widow") if "rules" in parts else ():
        whole = report(preset, 2, "greedy:25", DEALS["rules"])
        for skill, maxim in course_rules.maxims(PRESETS[preset]).items():
            less = wins(WITHOUT[skill](), preset, 2, "greedy:25", DEALS["rules"])
            print(f"  without {maxim.name!s:24}", interval([a - b for a, b in zip(less, whole, strict=True)], "+"))
    for preset in PRESETS if "steady" in parts else ():
        report(preset, 2, "steady", DEALS["steady"])


if __name__ == "__main__":
    main(sys.argv[1:] or DEALS)
