"""Plays at a browser table from the terminal, by hand or through a bot."""

import secrets
import time

from thirtyone.bots.builtin import Bot
from thirtyone.engine.errors import quote
from thirtyone.engine.rules import Rules
from thirtyone.engine.view import View
from thirtyone.lab.entrants import Entrant
from thirtyone.lab.errors import BotError, BotFailure
from thirtyone.lab.failures import ask
from thirtyone.lab.running import load
from thirtyone.language import Problem, tr
from thirtyone.protocol.common import RefusedFrame
from thirtyone.protocol.table import Join, Play, Read, TableFrame, ViewFrame
from thirtyone.protocol.views import view_from_frame
from thirtyone.table.pacing import PACES
from thirtyone.terminal.connection import Connection
from thirtyone.terminal.narrator import Narrator
from thirtyone.terminal.screen import Screen
from thirtyone.terminal.turn import ask_move, show_turn
from thirtyone.terminal.wording import as_sentence
from thirtyone.words.phrases import Voice
from thirtyone.words.showdown import announce_winner

BOT_PAUSE = 0.8

REMOVED = tr("the host has taken you off the table, or handed your seat to another device")


class RemoteSeat:
    def __init__(self, screen: Screen, connection: Connection, name: str, entrant: Entrant | None) -> None:
        self.screen, self.connection, self.name, self.entrant = screen, connection, name, entrant
        self.bot: Bot | None = None
        self.table: TableFrame | None = None
        self.view: View | None = None
        self.unfinished: View | None = None  # while a long game's history comes in pages
        self.narrator: Narrator | None = None
        self.game = self.position = self.finished = 0
        self.answered: int | None = None  # the position for which a move is on its way
        self.refused = False  # then the view that follows asks for the move again
        self.lobby = self.move = ""

    def play(self, games: int | None) -> None:
        """Play until `games` have been seen to their end, or else until the player quits."""
        while games is None or self.finished < games:
            # Catch up before moving: the timer or a stand-in may have played the turn already.
            due = self.view if self.view and self.view.legal_moves and self.answered != self.position else None
            frame = self.connection.receive(wait=due is None)
            if frame is None and due:
                self.answered = self.position
                self.connection.send(Play(secrets.token_hex(8), self.game, self.position, self._choose(due)))
            elif isinstance(frame, TableFrame):
                self._table(frame)
            elif isinstance(frame, ViewFrame):
                self._view(frame)
            elif isinstance(frame, RefusedFrame):
                self._refused(frame)

    def _table(self, table: TableFrame) -> None:
        try:
            Rules.from_dict(table.rules.options)
        except ValueError:
            raise Problem(
                tr("this table has a house rule that is too new for this program: upgrade thirtyone")
            ) from None
        for news in table.news:
            self.screen.say(news, "dim")
        for reaction in table.reactions:
            name = next((member.name for member in table.members if member.id == reaction.member), "")
            self.screen.say(tr("{name}: {reaction}", name=name, reaction=reaction.text), "dim")
        if table.you is None:
            if self.table and self.table.you is not None:
                raise Problem(REMOVED)
            self.connection.send(Join(self.name))
        elif not table.in_play:
            names = ", ".join(member.name for member in table.members if not member.gone)
            if names != self.lobby:
                self.lobby = names
                waiting = tr("At the table: {names}. The host starts each game from the browser.", names=names)
                self.screen.say(waiting, "dim")
        self.table = table

    def _refused(self, refusal: RefusedFrame) -> None:
        if refusal.code == "name":
            # Translators: {refusal} is a sentence without its full stop, which says why a name cannot be used.
            raise Problem(tr("{refusal}. Choose another with --name", refusal=refusal.message))
        if refusal.code in ("full", "claim"):
            raise Problem(refusal.message)
        if self.entrant and refusal.id and refusal.code in ("illegal", "bad_message"):
            raise BotFailure(f"{self.entrant.name} played {quote(self.move)}: {refusal.message!s}", "", None)
        self.screen.say(as_sentence(refusal.message), "red")
        self.refused = refusal.id is not None

    def _view(self, frame: ViewFrame) -> None:
        before, view = self.view, view_from_frame(frame, self.unfinished or self.view)
        self.unfinished, first = view if frame.more else None, self.unfinished is not None or not frame.events_from
        if frame.more:
            return
        self.view, self.position, voice = view, frame.position, Voice(view.rules, view.players, view.seat)
        if self.narrator is None or frame.game != self.game:
            self.game, self.narrator, before = frame.game, Narrator(self.screen, voice), None
            self.bot = load(self.entrant, secrets.randbits(64)) if self.entrant else None
            if view.winner is not None:
                self.narrator = None
                return
            if view.seat is None:
                seated = self.table and any(each.seated for each in self.table.members if each.id == self.table.you)
                next_too = tr("A game is on. You are watching it, and can play in the next.")
                self.screen.say(next_too if seated else tr("You are watching this game."))
            if view.results or view.turns:
                self.narrator.skip_to_this_round(view)
        while self.narrator.tell(view):
            pass
        if frame.results or first:
            self.connection.send(Read(frame.game, len(view.results)))
        if self.refused or first:
            self.answered, self.refused = None, False
        if view.winner is not None and before and before.winner is None:
            self.screen.heading(announce_winner(view.winner, voice))
            self.finished += 1

    def _choose(self, view: View) -> str:
        if self.bot is None or self.entrant is None:
            shown = view if not self.table or self.table.settings.known_cards else _without_known_cards(view)
            show_turn(self.screen, shown, with_players=view.picked is None)
            return ask_move(self.screen, view, bool(self.table and self.table.hints))
        try:
            self.move = str(ask(self.bot, view))
        except BotError as error:
            raise error.of(self.entrant.name) from None
        time.sleep(BOT_PAUSE * PACES[self.table.settings.pace if self.table else "normal"])
        return self.move


def _without_known_cards(view: View) -> View:
    return view._replace(known=((),) * len(view.players))
