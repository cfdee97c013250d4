"""Applying clients' changes to a sheet, and building the frames that they are sent."""

from thirtyone.engine.cards import DECKS
from thirtyone.engine.settlement import RoundResult, score_hands
from thirtyone.engine.state import Ledger
from thirtyone.language import phrase_of
from thirtyone.protocol import sheet as messages
from thirtyone.protocol.common import Showdown
from thirtyone.protocol.sheet import NOTHING, AnyChange, Preview, SheetFrame, Wins
from thirtyone.protocol.views import hand_values, rulebook, showdown
from thirtyone.scoresheet import seating
from thirtyone.scoresheet.game import places, winner_without
from thirtyone.scoresheet.rounds import Unfinished, kinds, read_hands
from thirtyone.scoresheet.sheet import Sheet
from thirtyone.words.phrases import Voice
from thirtyone.words.sheet import explain_undo, round_headline, tie_advice
from thirtyone.words.showdown import announce_winner


def changed(sheet: Sheet, change: AnyChange) -> Sheet:
    if isinstance(change, messages.Enter):
        return sheet.enter(change.outcome)
    if isinstance(change, messages.Undo):
        return sheet.undo(change.round)[0]
    if isinstance(change, messages.Deal):
        return sheet.hand_deal_to(change.seat)
    if isinstance(change, messages.Rename):
        return sheet.with_games(seating.renamed(sheet.games, change.seat, change.name))
    if isinstance(change, messages.Arrive):
        return sheet.with_last_game(seating.with_latecomer(sheet.games[-1], change.name, change.after, change.lives))
    if isinstance(change, messages.Depart):
        reseat = seating.with_return if change.back else seating.with_departure
        return sheet.with_last_game(reseat(sheet.games[-1], change.seat))
    if isinstance(change, messages.NextSeason):
        return sheet.next_season()
    return sheet.start(change.setup) if isinstance(change, messages.NewGame) else sheet.go_back()


def preview(sheet: Sheet, change: AnyChange) -> Preview:
    ledger = sheet.ledger
    if isinstance(change, messages.Undo):
        undone, dropped = sheet.undo(change.round)
        return Preview(change.id, tuple(explain_undo(ledger, undone.ledger, dropped)))
    if not isinstance(change, messages.Enter):
        changed(sheet, change)
        return Preview(change.id)
    scores = hand_values(score_hands(ledger.rules, read_hands(ledger, change.outcome)))
    try:
        result = sheet.enter(change.outcome).ledger.results[-1]
    except Unfinished as unfinished:
        return Preview(change.id, question=phrase_of(unfinished), scores=scores)
    voice = _voice(ledger)
    shown = _showdown(result, voice)
    return Preview(change.id, (*shown.lines, *tie_advice(result, voice)), NOTHING, scores, shown)


def frame_sheet(sheet: Sheet) -> SheetFrame:
    """Return the part of the frame that all readers share. It omits the sheet's secret id."""
    ledger, voice = sheet.ledger, _voice(sheet.ledger)
    rules, winner, game = ledger.rules, ledger.winner, sheet.games[-1]
    return SheetFrame(
        position=sheet.position,
        game=len(sheet.games),
        players=ledger.players,
        rules=rulebook(rules, len(ledger.players), game.preset),
        kinds=kinds(rules),
        deck=DECKS[rules.deck],
        lives=ledger.lives,
        out=ledger.out,
        dealer=ledger.dealer,
        winner=winner,
        announcement=NOTHING if winner is None else announce_winner(winner, voice),
        rounds=[_showdown(result, voice) for result in ledger.results],
        tally=[Wins(*entry) for entry in sheet.tally()],
        board=sheet.board,
        season=sheet.season,
        departed=game.departed,
        just_left=game.just_left,
        places=() if winner is None else places(game),
        rematch=sheet.rematch,
        table=sheet.table,
        winner_without=tuple(winner_without(ledger, seat) for seat in range(len(ledger.players))),
    )


def _voice(ledger: Ledger) -> Voice:
    return Voice(ledger.rules, ledger.players)


def _showdown(result: RoundResult, voice: Voice) -> Showdown:
    return showdown(result, voice, round_headline(result, voice))
