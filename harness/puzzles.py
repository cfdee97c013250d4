"""The answers to the daily puzzle, and the taps that give an answer on the board."""

from datetime import UTC, datetime, timedelta

from harness.browsers import slot
from thirtyone.coach.daily import daily_view
from thirtyone.rooms import jobs


def today(later=0):
    return datetime.now(UTC).date() + timedelta(days=later)


def daily_answers(day, preset="draw"):
    """Return a day's answers, the right one first."""
    return list(jobs.puzzle(daily_view(preset, day)).answers)


def give_answer(page, answer):
    page.locator(".puzzle.my-turn:not(:has(.judging))").wait_for()
    action, *cards = answer.split()
    if action in ("swap", "discard") and cards != ["all"]:
        taps = [slot(page, code) for code in cards]
    elif action == "take":
        taps = [page.locator("[data-place=pile]"), slot(page, cards[0])]
    else:
        taps = [page.locator(f".actions [data-key='{answer}']")]
    for tap in taps:
        tap.press("Enter")
