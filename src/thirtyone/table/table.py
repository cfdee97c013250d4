"""The `Table` value. Each method returns a new table, which takes effect once a room has saved it."""

from collections.abc import Container, Iterable, Mapping
from copy import copy
from itertools import count
from typing import Any, NamedTuple

from msgspec.structs import replace

from thirtyone.engine.history import History
from thirtyone.engine.options import Value
from thirtyone.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from thirtyone.engine.settlement import placings
from thirtyone.engine.steps import Move
from thirtyone.game.game import Game, with_steps
from thirtyone.language import tr
from thirtyone.protocol.identity import new_id
from thirtyone.protocol.names import clean_name, look_of, reject_reserved_name
from thirtyone.protocol.table import SLOW_TIMER, GameResult
from thirtyone.protocol.wire import Refused
from thirtyone.table.roster import BOT_NAMES, MAX_MEMBERS, LostSeat, Member, Roster
from thirtyone.words.characters import PROFILES
from thirtyone.words.lessons import LESSONS, LessonStep
from thirtyone.words.rulebook import preset_among

# A table is found only by the kind of client that made it.
BROWSER, TERMINAL = "browser", "terminal"
# These are the cut and the deal of a prepared round.
_STEPS_BEFORE_PLAY = 2
MOST_STAMPS = 300


class Receipt(NamedTuple):
    """The id that a client gave the move which answered a position."""

    position: int
    move_id: str


class Stamp(NamedTuple):
    """The time by which a game had this many events."""

    events: int
    time: float


class Table(NamedTuple):
    id: str
    kind: str
    roster: Roster
    game: Game | None = None  # copied before each move, never changed in place
    receipts: History[Receipt] = History()
    moved: float = 0  # when the latest step was made
    stamps: tuple[Stamp, ...] = ()  # of the latest moves, while the table is slow

    @classmethod
    def new(cls, kind: str, rules: Rules, seed: int | None = None) -> "Table":
        return cls(new_id(), kind, Roster(rules.to_dict(), seed=seed))

    @property
    def position(self) -> int:
        return len(self.game.log) if self.game else 0

    @property
    def rounds_played(self) -> int:
        return len(self.game.results) if self.game else 0

    @property
    def in_play(self) -> bool:
        return self.game is not None and self.game.turn is not None

    @property
    def is_slow(self) -> bool:
        """Whether the game goes on while nobody is connected."""
        return self.roster.settings.timer >= SLOW_TIMER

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
    def members_by_seat(self) -> list[Member]:
        """The members in the latest game."""
        return [self.member(each) for each in self.roster.seats]

    @property
    def people_still_in(self) -> list[Member]:
        """The people in the latest game who are not out, and have not left."""
        members, playing = self.members_by_seat, self.game.view(None).playing if self.game else ()
        return [members[seat] for seat in playing if not (members[seat].bot or members[seat].gone)]

    @property
    def has_a_free_seat(self) -> bool:
        return len(self.seated) < MAX_PLAYERS

    @property
    def hints_on(self) -> bool:
        if self.roster.settings.hints is not None:
            return self.roster.settings.hints
        players = self.members_by_seat if self.in_play else self.seated
        return sum(member.bot is None for member in players) == 1

    @property
    def lesson_step(self) -> LessonStep | None:
        """What comes next in a prepared round."""
        made = self.position - _STEPS_BEFORE_PLAY
        return self._lesson[made] if 0 <= made < len(self._lesson) else None

    @property
    def lesson_steps_made(self) -> tuple[LessonStep, ...]:
        return self._lesson[: self.position - _STEPS_BEFORE_PLAY]

    @property
    def _lesson(self) -> tuple[LessonStep, ...]:
        learner = self.roster.learner
        return LESSONS[learner.lesson].steps if learner and learner.lesson else ()

    @property
    def result(self) -> GameResult | None:
        """How the latest finished game ended."""
        if self.game is None or self.in_play:
            return self.roster.previous
        return GameResult(self.roster.game_number, self.roster.seats, placings(self.game.results))

    @property
    def mover(self) -> Member | None:
        turn = self.game.turn if self.game else None
        return None if turn is None else self.member(self.roster.seats[turn])

    def member(self, member_id: int) -> Member:
        for member in self.roster.members:
            if member.id == member_id:
                return member
        raise Refused("unknown", tr("That player is no longer at this table"))

    def person(self, member_id: int) -> Member:
        member = self.member(member_id)
        if member.bot or member.gone:
            raise Refused("not_a_person", tr("A bot plays {name}'s seat", name=member.name))
        return member

    def member_of(self, player: int | None) -> Member | None:
        return next((member for member in self.present if player and member.player == player), None)

    def have_played(self, one: Member, other: Member) -> bool:
        """Return whether two people have played together here, before either of them left and joined again too."""
        partners = {each for member in self.roster.members if member.is_same_as(one) for each in member.played_with}
        return any(member.id in partners for member in self.roster.members if member.is_same_as(other))

    def losses_of(self, player: int | None) -> list[LostSeat]:
        return [lost for lost in self.roster.lost if player and lost.player == player]

    def seat_of(self, member_id: int | None) -> int | None:
        return self.roster.seats.index(member_id) if member_id in self.roster.seats else None

    def on_device_of(self, member_id: int) -> list[Member]:
        return [member for member in self.present if member.holder == member_id]

    def with_rules(self, options: Mapping[str, Value]) -> "Table":
        return self.with_roster(rules=Rules.from_dict(options).to_dict(), preset=preset_among(options))

    def with_roster(self, **changes: Any) -> "Table":
        return self._replace(roster=replace(self.roster, **changes))

    def with_member(self, member_id: int, **changes: Any) -> "Table":
        changed = replace(self.member(member_id), **changes)
        return self.with_roster(members=tuple(changed if m.id == member_id else m for m in self.roster.members))

    def add_person(self, name: str, player: int | None = None, **details: Any) -> "Table":
        """Seat a person for the next game, or let them watch if the seats are taken. The first is the host."""
        reject_reserved_name(name := clean_name(name))
        person = Member(self.roster.next_id, name, player=player, seated=self.has_a_free_seat, **details)
        settled = [lost for lost in self.losses_of(player) if lost.deputy is None]
        table = self._make_way_for(name)._add(person)
        table = table.with_roster(lost=tuple(lost for lost in self.roster.lost if lost not in settled))
        return table.with_roster(host=person.id) if self.roster.host is None else table

    def add_bot(self, level: str, name: str | None = None) -> "Table":
        self._require_free_seat()
        free = next((each for each in BOT_NAMES if not self._is_taken(each)), f"Bot {self.roster.next_id}")
        return self._add(Member(self.roster.next_id, clean_name(name or free), level))

    def add_character(self, character: str) -> "Table":
        name = PROFILES[character].name
        if any(member.bot == character for member in self.present):
            raise Refused("name", tr("{name} is already at this table", name=name))
        return self.add_bot(character, self._numbered(name) if self._is_taken(name) else name)

    def rename(self, member_id: int, name: str) -> "Table":
        name = clean_name(name)
        table = self._make_way_for(name)
        if look_of(name) != look_of(self.member(member_id).name):
            reject_reserved_name(name)
            table._require_free_name(name)
        if self.in_play and self.seat_of(member_id) is not None and name != self.member(member_id).name:
            raise Refused("in_play", tr("You can change your name when this game is over"))
        return table.with_member(member_id, name=name)

    def sit(self, member_id: int, seated: bool) -> "Table":
        if seated and not self.member(member_id).seated:
            self._require_free_seat()
        return self.with_member(member_id, seated=seated, sat_out=False)

    def remove(self, member_id: int, here: Container[int | None] = ()) -> "Table":
        """Take someone off the table for good, with any who share their device. A host's role passes on."""
        table, still_in = self, self.game.view(None).playing if self.game and self.in_play else ()
        for member in {self.member(member_id), *self.on_device_of(member_id)}:
            quits = member.bot is None and self.seat_of(member.id) in still_in
            table = table.with_member(member.id, gone=True, absent=member.absent or quits)
        if member_id == self.roster.host:
            heirs = table.heirs(here)
            table = table.with_roster(host=heirs[0].id if heirs else None)
        return table._without_the_gone()

    def heirs(self, here: Container[int | None]) -> list[Member]:
        """Return the candidates for host: first those who have played with the host, then those who are connected."""
        known = () if self.roster.host is None else self.member(self.roster.host).played_with
        people = [member for member in self.present if member.bot is None and member.device_of is None]
        return sorted(people, key=lambda person: (person.id not in known, person.id not in here, not person.seated))

    def start(self, away: Container[int] = ()) -> "Table":
        """Begin the first game, or a rematch. Those who are `away` are absent from it until they move."""
        if self.in_play:
            raise Refused("in_play", tr("A game is already being played"))
        players = self.seated
        if len(players) < MIN_PLAYERS:
            raise Refused("too_few", tr("A game needs at least two players: invite someone or add a bot"))
        number, seats = self.roster.game_number + 1, tuple(member.id for member in players)
        table = self.with_roster(game_number=number, seats=seats, previous=self.result, timed_out=(), passed_round=())
        table = table.with_roster(missed=())
        for member in players:
            table = table.with_member(member.id, absent=member.id in away)
        game = Game(Rules.from_dict(self.roster.rules), [member.name for member in players], table.seed)
        return table._without_the_gone()._with_partners()._with_game(game, History())

    def attend(self, member_id: int) -> "Table":
        """Record that a person is playing their own seat."""
        member, table = self.member(member_id), self.with_roster(missed=()) if self.roster.missed else self
        if not (member.stand_in or member.absent):
            return table
        return table.with_member(member_id, stand_in=False, absent=False)._with_partners()

    def miss(self, member_id: int) -> "Table":
        """Record that a person's turn was played for them."""
        missed = self.roster.missed
        return self.with_roster(missed=(*missed, member_id)) if self.is_slow and member_id not in missed else self

    def _with_partners(self) -> "Table":
        playing = [each for each in self.members_by_seat if each.bot is None and not each.absent]
        table = self
        for member in playing:
            partners = {*member.played_with, *(each.id for each in playing)}
            table = table.with_member(member.id, played_with=tuple(sorted(partners)))
        return table

    def next_season(self) -> "Table":
        """Start the standings afresh. A game counts for the season in which it ends."""
        members = tuple(replace(member, wins=0) for member in self.roster.members)
        return self.with_roster(members=members, season=self.roster.season + 1, season_begun=False)

    @property
    def seed(self) -> int | None:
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
        """Apply steps that were played on a copy of this table, chance included."""
        assert self.game is not None
        return self._with_game(with_steps(self.game, steps), self.receipts)

    def has_played(self, position: int, move_id: str) -> bool:
        for receipt in reversed(self.receipts):
            if receipt.position <= position:
                return receipt == (position, move_id)
        return False

    def _with_game(self, game: Game, receipts: History[Receipt]) -> "Table":
        table = self._replace(game=game, receipts=receipts)
        if game.winner is None:
            return table
        winner = table.member(table.roster.seats[game.winner])
        return table.with_member(winner.id, wins=winner.wins + (not winner.absent)).with_roster(season_begun=True)

    def _add(self, member: Member) -> "Table":
        self._require_free_name(member.name)
        if len(self.present) >= MAX_MEMBERS:
            raise Refused("full", tr("This table is full: it holds {number} players and watchers", number=MAX_MEMBERS))
        # As in the league, someone who joins again has their wins again.
        table = self
        for former in self.roster.members:
            if former.gone and former.wins and former.is_same_as(member):
                table, member = table.with_member(former.id, wins=0), replace(member, wins=member.wins + former.wins)
        return table.with_roster(members=(*table.roster.members, member), next_id=member.id + 1)

    def _make_way_for(self, name: str) -> "Table":
        """A character gives its name up to a person, except during a game, whose names are fixed."""
        for member in () if self.in_play else self.present:
            if member.bot in PROFILES and look_of(member.name) == look_of(name):
                return self.with_member(member.id, name=self._numbered(PROFILES[member.bot].name))
        return self

    def _numbered(self, name: str) -> str:
        return next(each for number in count(2) if not self._is_taken(each := f"{name} {number}"))

    def _is_taken(self, name: str) -> bool:
        return look_of(name) in {look_of(member.name) for member in self.present}

    def _require_free_name(self, name: str) -> None:
        for member in self.present:
            if look_of(member.name) == look_of(name):
                raise Refused("name", tr("Someone at this table is already called {name}", name=member.name))

    def _require_free_seat(self) -> None:
        if not self.has_a_free_seat:
            raise Refused("full", tr("All {number} seats are taken", number=MAX_PLAYERS))

    def _without_the_gone(self) -> "Table":
        roster, named = self.roster, self.roster.in_last_two_games
        return self.with_roster(
            members=tuple(m for m in roster.members if not m.gone or m.wins or m.played_with or m.id in named)
        )
