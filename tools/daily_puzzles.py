"""Find the daily puzzle's positions anew: python tools/daily_puzzles.py [PRESET...]

Run it for a new preset, or when the coach has changed so much that tests/coach/test_daily.py fails.
"""

import random
import sys
from collections import defaultdict

from thirtyone.bots.builtin import table_bot
from thirtyone.coach.advice import answers
from thirtyone.coach.course_rules import Student
from thirtyone.coach.daily import FOLDER, new_game
from thirtyone.coach.verdict import Verdict, ahead
from thirtyone.engine.rules import PRESETS
from thirtyone.engine.state import Phase
from thirtyone.players.streak import TRIES

DAYS, GAMES = 180, 3400
# The best move must lead every other by this fraction of a life, which is twice the net's error.
CLEAR = 0.1
# It must lose the round this much less often than the tempting move, so that the answer convinces at a glance.
SAFER = 0.08
# Someone who has used up their tries must still have had a choice left.
FEWEST_ANSWERS = TRIES + 2


def is_a_puzzle(verdict, usual):
    """Return whether one answer is clearly best, and the obvious move or else the `usual` one is another."""
    best = verdict.advised
    trap = verdict.best_for(usual) if verdict.plain == best else verdict.plain
    return trap.paying - best.paying >= SAFER and all(
        best.worth - each.worth >= CLEAR and ahead(each.paying, best.paying) and verdict.beats(best, each)
        for each in verdict.options
        if each != best
    )


def kind_of(verdict):
    """Name the answer's kind. To keep fewer points than the same kind of move could is a kind of its own."""
    best = verdict.advised
    alike = [each for each in verdict.options if each.move.action is best.move.action]
    return best.move.action.name, verdict.points(best) < max(map(verdict.points, alike))


def puzzles_of(preset, seed):
    """Yield the kind and the position of each puzzle in a game's first round."""
    game, bot, moves = new_game(preset, seed), table_bot("steady", seed, search=False), []
    while not game.results:
        view = game.view(game.turn)
        move = bot(view)
        if view.phase is Phase.TURN:
            verdict = Verdict(view)
            # The puzzle must not punish someone who follows the course.
            agrees = Student()(view) is verdict.advised.move
            if agrees and is_a_puzzle(verdict, move) and len(answers(verdict)) >= FEWEST_ANSWERS:
                yield kind_of(verdict), ",".join([str(seed), *moves])
        game.play(move)
        moves.append(str(move))


def positions_of(preset):
    """Return the days' positions, from different games and as evenly as possible of each kind."""
    by_kind = defaultdict(list)
    for seed in range(GAMES):
        if found := list(puzzles_of(preset, seed)):
            kind, position = min(found, key=lambda each: len(by_kind[each[0]]))
            by_kind[kind].append(position)
    print(preset, {kind: len(found) for kind, found in by_kind.items()})
    ranked = sorted((rank, position) for found in by_kind.values() for rank, position in enumerate(found))
    days = [position for _, position in ranked[:DAYS]]
    # In any fixed order, yesterday's answer would give today's away.
    random.Random(preset).shuffle(days)
    return days


if __name__ == "__main__":
    for name in sys.argv[1:] or PRESETS:
        (FOLDER / f"{name}.txt").write_text("\n".join(positions_of(name)) + "\n", encoding="ascii")
