"""Gives the best move from a View, the odds of each other one, and the reasons."""

from thirtyone.coach.shapes import Advice, Choice
from thirtyone.engine.scoring import BLITZ, score_hand
from thirtyone.engine.steps import KNOCK, TAKE
from thirtyone.engine.view import View
from thirtyone.expert import Opinion, opinions
from thirtyone.expert.equity import one_life, strength
from thirtyone.expert.position import full_lives
from thirtyone.words.coaching import compared, label, reason

# Nets trained apart seldom disagree by more than this share of a life; docs/coach.md has the measurement.
NOISE = 0.06


def stake(view: View) -> float:
    """Give how much of the seat's chance of winning goes with one life."""
    lives, seat = full_lives(view), view.seat or 0
    return one_life(lives[seat], sum(map(strength, lives)) - strength(lives[seat]), 1.0)


def distinct(found: list[Opinion]) -> list[Opinion]:
    """Keep one opinion for each legal move, so that a take goes with its best discard."""
    best: dict[str, Opinion] = {}
    for opinion in found:
        best.setdefault(opinion.move, opinion)
    return list(best.values())


def advise(view: View, found: list[Opinion] | None = None, *, search: bool = False) -> Advice:
    """Advise the player to move. `found` saves asking the expert again, and only `search` needs compiled code."""
    ranked = distinct(found or opinions(view, search))
    best, unit = ranked[0], stake(view)
    choices = [_choice(view, opinion, unit) for opinion in ranked]
    reasons = reason(view, best.move, best.hand, best.face_up)
    # The choice that a player most wants explained is whether to knock.
    rivals = [choice for choice in choices[1:] if best.move is KNOCK or choice.move == KNOCK]
    if rivals and view.score and (best.move is KNOCK or view.score.value >= 21) and choices[0].paying:
        reasons.append(compared(view, best.move is KNOCK, rivals[0].paying, choices[0].paying))
    return Advice(choices, reasons)


def _choice(view: View, opinion: Opinion, unit: float) -> Choice:
    discard = opinion.face_up[0] if opinion.move is TAKE else None
    safe = opinion.hand and score_hand(opinion.hand, view.rules).value >= BLITZ
    return Choice(
        str(opinion.move),
        str(discard) if discard else None,
        label(opinion.move, view, discard),
        0.0 if safe else round(opinion.paying, 4),
        round(opinion.behind * unit, 4),
        opinion.close or opinion.behind < NOISE,
    )
