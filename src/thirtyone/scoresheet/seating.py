"""Adding, removing and renaming players during a sheet's game."""

from collections.abc import Container, Iterable, Sequence

from msgspec.structs import replace

from thirtyone.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from thirtyone.language import tr
from thirtyone.protocol.names import clean_name, look_of
from thirtyone.protocol.sheet import Outcome
from thirtyone.protocol.wire import Refused
from thirtyone.scoresheet.game import LogEntry, Seating, SheetGame, replay
from thirtyone.scoresheet.rounds import check_in_play, check_playing, check_seat


def distinct_names(typed: Iterable[str], stored: Container[str] = ()) -> tuple[str, ...]:
    """Clean a game's names, and refuse two that look alike. Names already `stored` on the sheet are kept as is."""
    names: list[str] = []
    for name in (each if each in stored else clean_name(each) for each in typed):
        twins = [other for other in names if look_of(other) == look_of(name)]
        if any(other == name or other not in stored or name not in stored for other in twins):
            raise Refused("name", tr("Two players are called {name}: add a letter to tell them apart", name=name))
        names.append(name)
    return tuple(names)


def renamed(games: Sequence[SheetGame], seat: int, typed: str) -> tuple[SheetGame, ...]:
    """Rename a player in the last game, and in each earlier game that does not already have the new name."""
    check_seat(replay(games[-1]), seat)
    players = games[-1].setup.players
    old, new = players[seat].casefold(), distinct_names((*players[:seat], *players[seat + 1 :], typed), players)[-1]

    def corrected(game: SheetGame) -> SheetGame:
        names = tuple(new if name.casefold() == old else name for name in game.setup.players)
        if names == game.setup.players or sum(name.casefold() == new.casefold() for name in names) > 1:
            return game
        return replace(game, setup=replace(game.setup, players=names))

    return tuple(map(corrected, games))


def with_latecomer(game: SheetGame, typed: str, after: int, lives: int) -> SheetGame:
    ledger, players = replay(game), game.setup.players
    check_in_play(ledger)
    check_seat(ledger, after)
    if len(players) >= MAX_PLAYERS:
        raise Refused("full", tr("All {number} seats are taken", number=MAX_PLAYERS))
    if not 1 <= lives <= ledger.rules.lives:
        raise Refused("illegal", f"A latecomer starts with 1 to {ledger.rules.lives} lives")
    names: list[str] = [*players]
    names.insert(after + 1, distinct_names((*players, typed), players)[-1])
    return _joined(_with_players(game, names), Seating(after + 1, True, lives))


def with_departure(game: SheetGame, seat: int) -> SheetGame:
    """Return the game after a seat leaves. Someone who has played no round is removed entirely."""
    ledger = replay(game)
    check_in_play(ledger)
    check_playing(ledger, seat)
    came = _fresh_seating(game, seat)
    if game.begun and (came is None or came.lives is None):
        return _without(game, came) if came else replace(game, log=(*game.log, Seating(seat, comes=False)))
    if len(ledger.players) <= MIN_PLAYERS:
        raise Refused("too_few", tr("A game needs at least two players"))
    return _with_players(game, [name for at, name in enumerate(ledger.players) if at != seat])


def with_return(game: SheetGame, seat: int) -> SheetGame:
    if seat not in game.departed:
        raise Refused("illegal", "Only someone who has left can come back")
    if went := _fresh_seating(game, seat):
        return _without(game, went)
    check_in_play(replay(game))
    return _joined(game, Seating(seat, comes=True))


def _joined(game: SheetGame, entry: Seating) -> SheetGame:
    """Let someone in, unless the round limit has passed and they would be alone in the lead."""
    game = replace(game, log=(*game.log, entry))
    if replay(game).winner is not None:
        ahead = tr("The round limit has been reached, so {name} cannot join ahead of everyone else")
        raise Refused("illegal", ahead.given(name=game.setup.players[entry.seat]))
    return game


def _since_last_round(game: SheetGame) -> int:
    return max((at + 1 for at, entry in enumerate(game.log) if isinstance(entry, Outcome)), default=0)


def _fresh_seating(game: SheetGame, seat: int) -> Seating | None:
    fresh = game.log[_since_last_round(game) :]
    return next((entry for entry in reversed(fresh) if isinstance(entry, Seating) and entry.seat == seat), None)


def _without(game: SheetGame, fresh: Seating) -> SheetGame:
    """Undo an arrival or departure since the last round, and any later handing of the deal to that seat."""
    at = len(game.log) - 1 - game.log[::-1].index(fresh)
    return replace(game, log=(*game.log[:at], *(entry for entry in game.log[at + 1 :] if entry != fresh.seat)))


def _with_players(game: SheetGame, names: Sequence[str]) -> SheetGame:
    """Return the game with a seat added or removed, and its log renumbered. No round may name a removed seat."""
    old = game.setup.players
    moved = {seat: names.index(name) for seat, name in enumerate(old) if name in names}

    def renumbered(entry: LogEntry) -> LogEntry | None:
        if isinstance(entry, Seating):
            return entry._replace(seat=moved[entry.seat]) if entry.seat in moved else None
        if not isinstance(entry, Outcome):
            return moved.get(entry)
        hands = dict(zip(old, entry.hands, strict=False))
        return replace(
            entry,
            losers=tuple(moved[seat] for seat in entry.losers),
            highest=tuple(moved[seat] for seat in entry.highest),
            holders=tuple(moved[seat] for seat in entry.holders),
            knocker=None if entry.knocker is None else moved[entry.knocker],
            hands=tuple(hands.get(name, "") for name in names) if hands else (),
        )

    dealer = moved.get(game.setup.dealer, game.setup.dealer % len(names))
    log = tuple(entry for entry in map(renumbered, game.log) if entry is not None)
    return replace(game, setup=replace(game.setup, players=tuple(names), dealer=dealer), log=log)
