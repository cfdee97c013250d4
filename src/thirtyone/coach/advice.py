"""Hints: the advised move with its reason, and the odds of the others."""

from thirtyone.coach.comparison import comparison, rivals
from thirtyone.coach.summary import summary
from thirtyone.coach.verdict import Verdict
from thirtyone.engine.steps import TAKE
from thirtyone.engine.view import View
from thirtyone.expert import Opinion
from thirtyone.language import Phrase, Spaced
from thirtyone.protocol.advice import Advice, Choice
from thirtyone.words import claims
from thirtyone.words.coaching import percent


def advise(view: View) -> Advice:
    """Return a hint for the player to move."""
    return advice_from(Verdict(view))


def advice_from(verdict: Verdict, played: Opinion | None = None) -> Advice:
    """Build the hint for a verdict. The `played` option is listed too, but the caller explains it."""
    view, advised, others = verdict.view, verdict.advised, rivals(verdict)
    options = [advised if move is advised.move else verdict.best_for(move) for move in view.legal_moves]
    options.sort(key=lambda each: (each != advised, verdict.beats(advised, each), -each.worth))
    other_takes = [each for each in dict.fromkeys((*others, played)) if each and each not in options]
    reasons: list[Phrase] = [claims.RISK.given(chance=percent(advised.paying))]
    for other in (each for each in others if each != played):
        reasons.append(Spaced([claims.WHAT_ABOUT.given(move=verdict.label(other)), *comparison(verdict, other)]))
    return Advice(
        summary=summary(verdict),
        choices=[_choice(verdict, each, each in (advised, played, *others)) for each in options],
        reasons=reasons,
        other_takes=[_choice(verdict, each, True) for each in other_takes],
    )


def answers(verdict: Verdict) -> dict[str, Choice]:
    """Return the opinion of each way to make the decision, the advised one first. A take comes with its discard."""
    found = {}
    for option in verdict.advised, *verdict.options:
        choice = _choice(verdict, option, False)
        if option.move is not TAKE:
            found[choice.move] = choice
            continue
        found[f"take {choice.discard}{' knock' * option.knocks}"] = choice
        # A knock after a 31 changes nothing, so it has no option of its own.
        if verdict.view.rules.knock_after_move and verdict.makes_31(option):
            found.setdefault(f"take {choice.discard} knock", choice)
    return found


def _choice(verdict: Verdict, option: Opinion, featured: bool) -> Choice:
    return Choice(
        move=str(option.move),
        discard=str(option.face_up[0]) if option.move is TAKE else None,
        label=verdict.label(option),
        paying=option.paying,
        cost=round(verdict.cost(option), 4),
        sound=not verdict.beats(verdict.advised, option),
        knocks=option.knocks,
        featured=featured,
    )
