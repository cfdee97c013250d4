"""The game loop for players at one keyboard."""

from functools import partial

from thirtyone.bots.builtin import is_slow
from thirtyone.engine.legality import IllegalMove
from thirtyone.engine.settlement import RoundResult
from thirtyone.engine.state import Phase
from thirtyone.engine.steps import Move
from thirtyone.engine.view import View
from thirtyone.game.game import Game
from thirtyone.lab.entrants import is_builtin
from thirtyone.language import Phrase, phrase_of, tr
from thirtyone.storage import changes
from thirtyone.storage.changes import Change
from thirtyone.storage.store import Store
from thirtyone.table.bot_moves import BotTurn, decide, play_for_mover
from thirtyone.table.table import Table
from thirtyone.terminal.keywords import SKIP
from thirtyone.terminal.narrator import Narrator, since_last_turn, tell_events
from thirtyone.terminal.own_bots import OwnBots
from thirtyone.terminal.screen import Screen
from thirtyone.terminal.turn import ask_move, show_turn
from thirtyone.terminal.wording import Listed, as_sentence
from thirtyone.words.phrases import Voice
from thirtyone.words.prompts import round_title
from thirtyone.words.rulebook import title, warnings
from thirtyone.words.showdown import announce_winner, winner_after
from thirtyone.worker_process import WorkerProcess

BOT_PAUSE = 0.6


class Session:
    def __init__(self, screen: Screen, store: Store, worker: WorkerProcess, table: Table) -> None:
        self.screen, self.store, self.table = screen, store, table
        self.bot_move, self.own_bots = partial(_bot_move, worker), OwnBots(table)
        members = [table.member(member) for member in table.roster.seats]
        self.people = [seat for seat, member in enumerate(members) if member.bot is None]
        self.alone = self.people[0] if len(self.people) == 1 else None
        self.voice = Voice(self.game.rules, self.game.players, self.alone)
        self.narrator = Narrator(screen, self.voice)
        self.watching = not self.people
        self.showing: int | None = None  # the seat whose hand is on the screen, when several people share it
        self.players_shown = False  # whether the players have been shown, which a resumed discard would skip
        self.introductions = Listed(*(_introduced(member.name, member.bot) for member in members))

    @property
    def game(self) -> Game:
        assert self.table.game is not None
        return self.table.game

    def play(self, resumed: bool) -> None:
        self.screen.heading(tr("Thirty-one"), title(self.game.rules))
        self.screen.say(tr("At the table: {names}.", names=self.introductions))
        for warning in warnings(self.game.rules, len(self.game.players)):
            self.screen.say(warning, "bold")
        if self.people:
            self.screen.say(tr("Type a key and press Enter. Every move is saved."), "dim")
        if self.table.hints_on and len(self.people) > 1:
            self.screen.say(tr("Hints are on for everyone."), "bold")
        if resumed:
            self.narrator.skip_to_this_round(self.game.view(self.alone))
        else:
            self.screen.say()
        try:
            self._play_out()
        finally:
            # However the game stops, the next person at the keyboard must not find a hand on the screen.
            self._hide_hand()

    def _play_out(self) -> None:
        while True:
            while result := self.narrator.tell(self.game.view(None)):
                self._after_showdown(result)
            if (winner := self.game.winner) is not None:
                self.screen.heading(announce_winner(winner, self.voice))
                return
            if self.game.turn in self.people:
                self._persons_move()
            else:
                if self.game.view(None).phase is not Phase.DISCARD:
                    self.screen.wait(BOT_PAUSE)
                self._commit(self._after_bots_move(self.table))

    def _after_bots_move(self, table: Table) -> Table:
        return self.own_bots.play(table) or play_for_mover(table, self.bot_move)

    def _commit(self, table: Table) -> None:
        self.store.write(changes.save, [Change(self.table, table)])
        self.table = table

    def _persons_move(self) -> None:
        view = self.game.view(self.game.turn)
        if self.showing != view.seat and sum(seat not in view.out for seat in self.people) > 1:
            self._hand_over(view)
        show_turn(self.screen, view, with_players=view.phase is not Phase.DISCARD or not self.players_shown)
        self.players_shown = True
        while True:
            try:
                self._commit(self.table.play(ask_move(self.screen, view, self.table.hints_on)))
                break
            except IllegalMove as refusal:
                self.screen.say(as_sentence(phrase_of(refusal)), "red")
        if self.game.view(None).phase is not Phase.DISCARD:
            self._hide_hand()
            self.screen.say()

    def _hide_hand(self) -> None:
        if self.showing is not None:
            self.screen.hide()
            self.showing = None

    def _hand_over(self, view: View) -> None:
        name = view.players[view.seat or 0]
        self.screen.say()
        self.screen.ask(tr("{name}'s turn. Press Enter when only {name} is looking.", name=name))
        self.screen.hide()
        self.showing = view.seat
        self.screen.heading(name, round_title(view.rules, len(view.results) + 1))
        missed = since_last_turn(view)
        tell_events(self.screen, missed, self.voice._replace(you=view.seat), view.events[-len(missed) - 1])

    def _after_showdown(self, result: RoundResult) -> None:
        if winner_after(result, self.game.rules) is not None:
            return
        self.screen.say()
        if self.watching:
            self.screen.wait(4 * BOT_PAUSE)
        elif any(seat not in result.out for seat in self.people):
            self.screen.ask(tr("Press Enter for the next round."))
        elif self._wants_to_skip():
            table = self.table
            while table.in_play:
                table = self._after_bots_move(table)
            self._commit(table)
            self.narrator.skip_to_last_showdown(self.game.view(None))
        else:
            self.watching = True

    def _wants_to_skip(self) -> bool:
        # Translators: The key s is the same in every language.
        answer = self.screen.ask(tr("Press Enter to watch the rest, or s to skip to the result."))
        return SKIP.matches(answer, self.screen.language)


def _bot_move(worker: WorkerProcess, decision: BotTurn) -> Move:
    """Decide a bot's move, without waiting for the expert's search to compile."""
    if not is_slow(decision.level) or decision.seed is not None or decision.view.rules.exchange == "pile":
        # A seeded game must be the same on every run, so its expert does wait for the search.
        return decide(decision, search=True)
    return worker.with_search(partial(decide, decision))


def _introduced(name: str, bot: str | None) -> Phrase | str:
    match bot:
        case None:
            return name
        case "beginner":
            return tr("{name} (beginner bot)", name=name)
        case "steady":
            return tr("{name} (steady bot)", name=name)
        case "expert":
            return tr("{name} (expert bot)", name=name)
    if not is_builtin(bot):
        return tr("{name} (your own bot)", name=name)
    # Translators: {level} is a bot's name as it is typed, such as "greedy:27".
    return tr("{name} ({level} bot)", name=name, level=bot)
