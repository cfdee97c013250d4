"""Counts what the coach advises, and how rounds end, at tables where every other seat plays by the expert's net."""

from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor

from harness.games import NAMES
from thirtyone import Game, Rules
from thirtyone.bots.builtin import table_bot
from thirtyone.coach import facts
from thirtyone.coach.odds import Shape, shape_of
from thirtyone.coach.verdict import Verdict
from thirtyone.policies.packing import opponents

GAMES, SIZES = {"draw": 150, "widow": 60, "schwimmen": 40, "eenendertigen": 40}, (2, 4)


def counts_of_move(verdict):
    """Each count is a key, and whether the coach advised the thing."""
    view, advised = verdict.view, verdict.advised
    if view.phase == "opening":
        yield ("blind", view.score.value), advised.move == "swap all"
    elif view.last_turns or verdict.makes_31(advised):
        return
    elif view.phase == "discard":
        plain = verdict.plain.face_up[0]
        wanted = any(card.suit == plain.suit for card in view.known[opponents(view)[0]])
        yield ("withheld", wanted, plain.points >= 10), advised != verdict.plain
    else:
        value, most = view.score.value, max(facts.value_of(view, each.hand) for each in verdict.options)
        if view.widow and most > value:
            yield ("takes the most", len(view.playing) > 2), facts.value_of(view, advised.hand) == most
        elif view.widow and value >= 25:
            yield ("knocks when done", len(view.playing) > 2), facts.stops(view, advised)
        elif not view.widow and not advised.knocks:
            yield ("take", min(int(most - value + 1) // 2, 5)), advised.move == "take"


def counts_of_game(preset, players, seed):
    game, counts, near = Game(Rules.preset(preset), NAMES[:players], seed), [], set()
    expert = table_bot("expert", seed, search=False)
    while game.turn is not None and 0 not in (view := game.view(game.turn)).out:
        if game.turn:
            game.play(expert(view))
            continue
        verdict = Verdict(view)
        counts += counts_of_move(verdict)
        if verdict.advised.move == "draw" and not view.last_turns and shape_of(view.score) is Shape.ACE_AND_TEN:
            near.add(len(game.results))
        game.play(verdict.advised.move)
    for number, result in enumerate(game.results):
        shown = [(each, charge > 0) for each, charge in zip(result.scores, result.charges, strict=True) if each]
        counts += [("31 ends it", bool(result.holders)), ("triplet", any(each.three_of_a_kind for each, _ in shown))]
        counts += [("31 comes", 0 in result.holders)] if number in near else []
        counts += [("knock fails", result.charges[0] > 0)] if result.knocker == 0 else []
        counts += [] if result.holders else [(("showdown", len(shown), each.value), paid) for each, paid in shown]
    return counts


def count_all(preset):
    """Give, for each key, the list of what was seen."""
    games, counts = [(preset, players, seed) for players in SIZES for seed in range(GAMES[preset])], defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for found in pool.map(counts_of_game, *zip(*games, strict=True), chunksize=20):
            for key, done in found:
                counts[key].append(done)
    return counts
