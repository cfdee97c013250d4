"""Hints: the advised move, the odds of the others, and the reasons."""

from thirtyone.coach.reasons import reasons
from thirtyone.coach.rivals import SMALL_GAIN, obvious_others
from thirtyone.coach.verdict import Verdict
from thirtyone.engine.steps import TAKE
from thirtyone.engine.view import View
from thirtyone.expert import Opinion
from thirtyone.protocol.coach import Advice, Choice
from thirtyone.words.coaching import label

FEATURED = 3


def advise(view: View) -> Advice:
    """Return a hint for the player to move."""
    return advice_from(Verdict(view))


def advice_from(verdict: Verdict, played: Opinion | None = None) -> Advice:
    """Build the hint for a verdict. The `played` option is listed too, but the caller explains it."""
    advised, rivals = verdict.advised, obvious_others(verdict)
    options = [advised if move is advised.move else verdict.best_for(move) for move in verdict.view.legal_moves]
    options.sort(key=lambda each: (each != advised, verdict.beats(advised, each), -each.worth))
    other_takes = [each for each in dict.fromkeys((*rivals, played)) if each and each not in options]
    featured = [each for each in (*options, *other_takes) if each in (advised, played, *rivals)]
    # A move that breaks the hand up is not featured, even if it does no harm.
    sound = [each for each in options if each not in featured and not verdict.beats(advised, each)]
    sound = [each for each in sound if verdict.points(each) >= verdict.points(advised) - SMALL_GAIN]
    featured += sound[: max(0, FEATURED - len(featured))]
    featured = featured if len(featured) > 1 else options[:2]
    return Advice(
        choices=[choice_of(verdict, each, each in featured) for each in options],
        reasons=reasons(verdict, played),
        other_takes=[choice_of(verdict, each, True) for each in other_takes],
    )


def choice_of(verdict: Verdict, option: Opinion, featured: bool = False) -> Choice:
    discard = option.face_up[0] if option.move is TAKE else None
    return Choice(
        move=str(option.move),
        discard=str(discard) if discard else None,
        label=label(option.move, verdict.view, discard, option.knocks),
        paying=round(option.paying, 4),
        cost=round(verdict.cost(option), 4),
        sound=not verdict.beats(verdict.advised, option),
        knocks=option.knocks,
        featured=featured,
    )
