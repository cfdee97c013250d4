"""Holds a table as an immutable value. A change gives a new table, which counts only once it is stored."""

from collections.abc import Iterable
from copy import copy
from typing import Any, NamedTuple

from msgspec.structs import replace

from thirtyone.bots.builtin import read_bot
from thirtyone.engine.history import History
from thirtyone.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from thirtyone.engine.steps import Move
from thirtyone.game.game import Game, with_steps
from thirtyone.language import tr
from thirtyone.protocol.identity import clean_name, new_id
from thirtyone.protocol.wire import Refused
from thirtyone.table.roster import BOT_NAMES, MAX_MEMBERS, Member, Roster
from thirtyone.words.lessons import LESSONS, Step

# A table is found only by the kind of client that made it.
BROWSER, TERMINAL = "browser", "terminal"


class Receipt(NamedTuple):
    """The id that a client gave the move which answered a position."""

    position: int
    move_id: str


class Table(NamedTuple):
    id: str
    kind: str
    roster: Roster
    game: Game | None = None  # It is copied before each move, and never changed.
    receipts: History[Receipt] = History()

    @classmethod
    def new(cls, kind: str, rules: Rules, seed: int | None = None) -> "Table":
        return cls(new_id(), kind, Roster(rules.to_dict(), seed=seed))

    @property
    def position(self) -> int:
        """How many steps the game has had."""
        return len(self.game.log) if self.game else 0

    @property
    def in_play(self) -> bool:
        return self.game is not None and self.game.turn is not None

    @property
    def has_widow(self) -> bool:
        return self.game is not None and self.game.rules.exchange == "widow"

    @property
    def present(self) -> list[Member]:
        return [member for member in self.roster.members if not member.gone]

    @property
    def seated(self) -> list[Member]:
        """Who would play if a game started now."""
        return [member for member in self.present if member.seated]

    @property
    def hints_on(self) -> bool:
        if self.roster.settings.hints is not None:
            return self.roster.settings.hints
        players = map(self.member, self.roster.seats) if self.in_play else self.seated
        return sum(member.bot is None for member in players) == 1

    @property
    def lesson_step(self) -> Step | None:
        """What comes next in a prepared round. Its moves follow the cut and the deal."""
        learner = self.roster.learner
        if learner is None or learner.lesson is None:
            return None
        steps, made = LESSONS[learner.lesson].steps, self.position - 2
        return steps[made] if 0 <= made < len(steps) else None

    @property
    def mover(self) -> Member | None:
        turn = self.game.turn if self.game else None
        return None if turn is None else self.member(self.roster.seats[turn])

    def member(self, member_id: int) -> Member:
        for member in self.roster.members:
            if member.id == member_id:
                return member
        raise Refused("unknown", tr("That player is no longer at this table"))

    def seat_of(self, member_id: int | None) -> int | None:
        return self.roster.seats.index(member_id) if member_id in self.roster.seats else None

    def with_roster(self, **changes: Any) -> "Table":
        return self._replace(roster=replace(self.roster, **changes))

    def with_member(self, member_id: int, **changes: Any) -> "Table":
        changed = replace(self.member(member_id), **changes)
        return self.with_roster(members=tuple(changed if m.id == member_id else m for m in self.roster.members))

    def add_person(self, name: str, secret: str | None = None) -> "Table":
        """Seat a person for the next game, or let them watch if the seats are taken. The first is the host."""
        person = Member(self.roster.next_id, clean_name(name), secret=secret, seated=len(self.seated) < MAX_PLAYERS)
        table = self._add(person)
        return table.with_roster(host=person.id) if self.roster.host is None else table

    def add_bot(self, level: str, name: str | None = None) -> "Table":
        self._need_a_free_seat()
        free = next((each for each in BOT_NAMES if not self._is_taken(each)), f"Bot {self.roster.next_id}")
        return self._add(Member(self.roster.next_id, clean_name(name or free), read_bot(level).name))

    def rename(self, member_id: int, name: str) -> "Table":
        name = clean_name(name)
        if name.casefold() != self.member(member_id).name.casefold():
            self._need_a_free_name(name)
        if self.in_play and self.seat_of(member_id) is not None and name != self.member(member_id).name:
            raise Refused("in_play", tr("You can change your name when this game is over"))
        return self.with_member(member_id, name=name)

    def sit(self, member_id: int, seated: bool) -> "Table":
        if seated and not self.member(member_id).seated:
            self._need_a_free_seat()
        return self.with_member(member_id, seated=seated)

    def remove(self, member_id: int) -> "Table":
        """Take someone off the table for good. A bot plays out their game, and a host's role passes on."""
        table = self.with_member(member_id, gone=True, secret=None, claim=None)._without_the_gone()
        if member_id != self.roster.host:
            return table
        people = sorted((m for m in table.present if m.bot is None), key=lambda person: not person.seated)
        return table.with_roster(host=people[0].id if people else None)

    def start(self) -> "Table":
        """Begin the first game, or a rematch."""
        if self.in_play:
            raise Refused("in_play", tr("A game is already being played"))
        players = self.seated
        if len(players) < MIN_PLAYERS:
            raise Refused("too_few", tr("A game needs at least two players: invite someone or add a bot"))
        table = self.with_roster(game_number=self.roster.game_number + 1, seats=tuple(m.id for m in players))
        game = Game(Rules.from_dict(self.roster.rules), [member.name for member in players], table.seed)
        return table._without_the_gone()._with_game(game, History())

    def next_season(self) -> "Table":
        """Start the standings afresh. A game counts for the season in which it ends."""
        members = tuple(replace(member, wins=0) for member in self.roster.members)
        return self.with_roster(members=members, season=self.roster.season + 1, season_begun=False)

    @property
    def seed(self) -> int | None:
        """The seed of the latest game."""
        seed = self.roster.seed
        return None if seed is None else seed + self.roster.game_number - 1

    def play(self, *moves: Move | str, move_id: str | None = None) -> "Table":
        """Make moves for the seat whose turn it is: all of them, or none."""
        if self.game is None:
            raise Refused("not_started", tr("The game has not started"))
        game = copy(self.game)
        for move in moves:
            game.play(move)
        return self._with_game(game, self.receipts.then(Receipt(self.position, move_id)) if move_id else self.receipts)

    def with_steps(self, steps: Iterable[str]) -> "Table":
        """Take over steps that were played on a copy of this table, chance included."""
        assert self.game is not None
        return self._with_game(with_steps(self.game, steps), self.receipts)

    def has_played(self, position: int, move_id: str) -> bool:
        for receipt in reversed(self.receipts):
            if receipt.position <= position:
                return receipt == (position, move_id)
        return False

    def _with_game(self, game: Game, receipts: History[Receipt]) -> "Table":
        table = Table(self.id, self.kind, self.roster, game, receipts)
        if game.winner is None:
            return table
        winner = table.member(table.roster.seats[game.winner])
        return table.with_member(winner.id, wins=winner.wins + 1).with_roster(season_begun=True)

    def _add(self, member: Member) -> "Table":
        self._need_a_free_name(member.name)
        if len(self.present) >= MAX_MEMBERS:
            raise Refused("full", tr("This table is full: it holds {number} players and watchers", number=MAX_MEMBERS))
        return self.with_roster(members=(*self.roster.members, member), next_id=member.id + 1)

    def _is_taken(self, name: str) -> bool:
        return any(member.name.casefold() == name.casefold() for member in self.present)

    def _need_a_free_name(self, name: str) -> None:
        if self._is_taken(name):
            raise Refused("name", tr("Someone at this table is already called {name}", name=name))

    def _need_a_free_seat(self) -> None:
        if len(self.seated) >= MAX_PLAYERS:
            raise Refused("full", tr("All {number} seats are taken", number=MAX_PLAYERS))

    def _without_the_gone(self) -> "Table":
        roster = self.roster
        return self.with_roster(members=tuple(m for m in roster.members if not m.gone or m.id in roster.seats))
