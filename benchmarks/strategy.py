"""Writes docs/strategy.md and its plots, from games that `expert` plays against `steady` bots."""

from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, product
from statistics import fmean

from plotting import DOCS, panels, save

from thirtyone import Game, Rules, score
from thirtyone.bots import get_bot

GAMES = {"draw": 2500, "widow": 700}
SIZES, LAPS, FEWEST = (2, 4), range(1, 6), 20

PAGE = """# How to win at 31

What the `expert` bot does, counted over {games:,} games against `steady` bots, with two players and with four.
`python benchmarks/strategy.py` writes this page. For other rules or table sizes, ask [`thirtyone odds`](coach.md).

## Draw

**Knock early.** Each lap improves the other hands, so the same value is worth less. This is the lowest
value on which the expert knocks more often than not; a dash means that there is none.

{knocks}

![How often the expert knocks, by value and lap](images/knocking.svg)

Its knocks fail {failed} of the time. With 29 or 30 and four players it still plays on in {playing_on} of its turns:
a 31 makes everyone pay, and a knock only one. It seldom knocks on 21, which is mostly one card short of 31.

**Leave small gains on the pile.** A draw may bring more, and shows nobody your suit. Before a knock, the expert takes
the discard this often:

{takes}

**Mind the next player.** When the card that leaves it the best hand is of a suit that the next player has picked up,
the expert throws another {withheld} of the time, against {withheld_otherwise} otherwise.

## Widow

**Take the widow unseen only with a poor hand.** The expert does so {blind_low} of the time with 10 or less,
{blind_middle} with 11 to 15, and {blind_high} with more.

**Pass rather than knock.** When all pass there is a showdown anyway, and losing it costs one life, not two. Holding
25 or more, and free to knock, the expert passes {passes} of the time and knocks {widow_knocks}.

**What you leave counts.** In {declined} of the turns on which it could raise its hand, the expert settles for less
than the most.

## What is enough

How often each value lost a life at a showdown, counting every player's hand:

![The chance of losing a life at a showdown, by value](images/showdown.svg)
"""


def best_value(view, card):
    return max(score(hand, view.rules).value for hand in combinations((*view.hand, card), 3))


def facts_of_move(view, move):
    """Each fact is a key, and whether the expert did the thing."""
    players, pile = len(view.playing), view.rules.exchange == "pile"
    if view.phase == "opening":
        yield ("blind", (view.score.value > 10) + (view.score.value > 15)), move == "swap all"
    elif view.phase == "discard" and view.knocker is None:
        kept = {card: score([other for other in view.hand if other != card], view.rules).value for card in view.hand}
        plain, following = max(kept, key=kept.get), view.playing[(view.playing.index(0) + 1) % players]
        yield ("withheld", any(card.suit == plain.suit for card in view.known[following])), move.give != plain
    elif view.phase == "turn" and view.knocker is None:
        value = view.score.value
        most = max(best_value(view, card) for card in view.face_up)
        if pile:
            yield ("knock", players, view.lap, value), move == "knock"
            if value >= 29 and players == 4:
                yield "playing on", move != "knock"
            if move != "knock" and most < 31:
                yield ("take", min(int(most - value + 1) // 2, 5)), move == "take"
            return
        if value >= 25:
            yield from (("passes", move == "pass"), ("widow knocks", move == "knock"))
        if (most := max(most, score(view.widow, view.rules).value)) > value:
            hand = view.widow if move == "swap all" else [move.take if c == move.give else c for c in view.hand]
            yield "declined", score(hand, view.rules).value < most


def facts_of_game(preset, players, seed):
    game, facts = Game(Rules.preset(preset), [f"Seat {seat}" for seat in range(players)], seed), []
    expert, steady = get_bot("expert"), get_bot("steady")
    while game.turn is not None and 0 not in (view := game.view(game.turn)).out:
        move = (steady if game.turn else expert)(view)
        facts += [] if game.turn else facts_of_move(view, move)
        game.play(move)
    for result in game.results:
        shown = [(each.value, charge > 0) for each, charge in zip(result.scores, result.charges, strict=True) if each]
        if not result.holders:
            facts += [(("showdown", preset, len(shown), value), paid) for value, paid in shown]
            facts += [("failed", result.charges[0] > 0)] if result.knocker == 0 and preset == "draw" else []
    return facts


def curve(facts, *key):
    """Per cent by value, where there are enough cases."""
    return {value: 100 * fmean(seen) for value in range(12, 31) if len(seen := facts[(*key, value)]) >= FEWEST}


def table(*rows):
    head, *rest = (f"| {' | '.join(map(str, row))} |" for row in rows)
    return "\n".join([head, "|---" * len(rows[0]) + "|", *rest])


def draw_plots(facts):
    figure, axes = panels([f"{players} players" for players in SIZES])
    for (players, panel), lap in product(zip(SIZES, axes, strict=True), LAPS[:4]):
        panel.plot(*zip(*curve(facts, "knock", players, lap).items(), strict=True), marker=".", label=f"lap {lap}")
        panel.set(xlabel="value of the hand", xticks=range(12, 31, 2))
    axes[0].set_ylabel("knocks, %")
    axes[0].legend()
    save(figure, "knocking.svg")
    figure, axes = panels([preset.capitalize() for preset in GAMES])
    for (preset, panel), players in product(zip(GAMES, axes, strict=True), SIZES):
        points = zip(*curve(facts, "showdown", preset, players).items(), strict=True)
        panel.plot(*points, marker=".", label=f"{players} players")
        panel.set(xlabel="value at the showdown", xticks=range(12, 31, 2))
    axes[0].set_ylabel("lost a life, %")
    axes[0].legend()
    save(figure, "showdown.svg")


def write_page(facts, games):
    def share(*key):
        return f"{fmean(facts[key if len(key) > 1 else key[0]]):.0%}"

    def knocks_from(players, lap):
        return next((value for value, rate in curve(facts, "knock", players, lap).items() if rate > 50), "-")

    knocks = [(players, *(knocks_from(players, lap) for lap in LAPS)) for players in SIZES]
    page = PAGE.format(
        games=games,
        knocks=table(("players", *(f"lap {lap}" for lap in LAPS)), *knocks),
        takes=table(
            ("it would add", "nothing", "1 or 2", "3 or 4", "5 or 6", "7 or 8", "9 or more"),
            ("taken", *(share("take", step) for step in range(6))),
        ),
        withheld=share("withheld", True),
        withheld_otherwise=share("withheld", False),
        **{f"blind_{name}": share("blind", step) for step, name in enumerate(("low", "middle", "high"))},
        **{key.replace(" ", "_"): share(key) for key in ("failed", "playing on", "passes", "widow knocks", "declined")},
    )
    (DOCS / "strategy.md").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    games = [(preset, players, seed) for preset in GAMES for players in SIZES for seed in range(GAMES[preset])]
    facts = defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for found in pool.map(facts_of_game, *zip(*games, strict=True), chunksize=50):
            for key, done in found:
                facts[key].append(done)
    draw_plots(facts)
    write_page(facts, len(games))
