"""The text of a notification. It is made from names and times alone, so it cannot name a card."""

from datetime import datetime, tzinfo
from math import inf

from thirtyone.language import AllOf, Phrase, Spaced, Verbatim, tr, trn
from thirtyone.push.planning import News
from thirtyone.rooms.notifier import Snapshot
from thirtyone.table.table import Table


def title(table: Table, member: int) -> Phrase:
    if table.roster.title:
        return Verbatim(table.roster.title)
    others = [each for each in table.present if each.holder != member and each.id in table.roster.seats]
    names = [each.name for each in others if not each.bot] or [each.name for each in others]
    return tr("Thirty-one with {names}", names=AllOf(names)) if names else tr("Thirty-one")


def body(snapshot: Snapshot, member: int, news: News, zone: tzinfo, now: float) -> Phrase:
    table, _, deadline = snapshot
    if table.game and table.game.winner is not None:
        winner = table.member(table.roster.seats[table.game.winner])
        return tr("You win the game!") if winner.id == member else tr("{name} wins the game!", name=winner.name)
    sentences: list[Phrase] = [tr("The game has started.")] if news.started else []
    if (mover := table.mover) and (news.turn or news.warning):
        sentences.append(tr("It is your turn.") if mover.id == member else tr("It is {name}'s turn.", name=mover.name))
        if news.warning and deadline < inf:
            sentences.append(tr("Time is running out."))
        if table.is_slow and deadline < inf:
            sentences.append(_time_left(deadline, zone, now))
    return Spaced(sentences)


def _time_left(deadline: float, zone: tzinfo, now: float) -> Phrase:
    ends = datetime.fromtimestamp(deadline, zone)
    days, time = (ends.date() - datetime.fromtimestamp(now, zone).date()).days, f"{ends:%H:%M}"
    if days > 1:
        return trn("Move by {time} in {count} day.", "Move by {time} in {count} days.", days, time=time)
    return tr("Move by {time} tomorrow.", time=time) if days else tr("Move by {time} today.", time=time)
