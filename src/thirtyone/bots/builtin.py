"""The registry of built-in bots."""

import os
from collections.abc import Callable
from functools import partial
from itertools import count
from operator import index
from typing import TYPE_CHECKING, NamedTuple

from thirtyone.bots.characters import CHARACTERS, Style
from thirtyone.engine.errors import quoted, unknown
from thirtyone.engine.steps import Move
from thirtyone.engine.view import View
from thirtyone.expert import opinions
from thirtyone.game.shuffle import branch
from thirtyone.language import Problem, tr
from thirtyone.policies import choose
from thirtyone.policies.packing import pack_view, unpack_move
from thirtyone.policies.steady import steady_with

if TYPE_CHECKING:
    from thirtyone.expert.net import Weights

Bot = Callable[[View], Move | str]


class BuiltinBot(NamedTuple):
    """The record of a built-in bot. The last four fields are the parameters of its policy."""

    id: str  # as typed and as stored, such as "greedy:27"
    policy: int  # a constant of `policies.choose`
    slow: bool = False  # a move takes longer than sending it to a worker process does
    knock_at: int = 25
    weights: "Weights | None" = None  # None for the nets that come with the package
    searches: bool = False
    style: Style | None = None  # a character's own weights for `steady`

    @property
    def uses_net(self) -> bool:
        return self.policy == choose.EXTERNAL

    def make(self, seed: int | None, search: bool = True) -> Callable[[View], Move]:
        """Return a function that plays as this bot."""
        start = int.from_bytes(os.urandom(8)) if seed is None else index(seed)
        if self.uses_net:
            # Unlike a closure, a partial can be pickled for a worker.
            return partial(_net_move, search=search and self.searches, weights=self.weights, seed=start)
        if self.style:
            return partial(_styled_move, style=self.style)
        decisions = count()

        def bot(view: View) -> Move:
            rand = branch(start, next(decisions)) >> 33
            return unpack_move(choose.choose(self.policy, self.knock_at, pack_view(view), rand))

        return bot


BOTS = {
    bot.id: bot
    for bot in (
        BuiltinBot("random", choose.RANDOM),
        BuiltinBot("greedy", choose.GREEDY),
        BuiltinBot("timing", choose.TIMING),
        BuiltinBot("beginner", choose.BEGINNER),
        BuiltinBot("steady", choose.STEADY),
        BuiltinBot("expert", choose.EXTERNAL, slow=True, searches=True),
        BuiltinBot("expert-net", choose.EXTERNAL, slow=True),
    )
}


def is_slow(bot_id: str | None) -> bool:
    """Return whether a seat's bot should think in a worker process. A person's seat has None."""
    name = CHARACTERS[bot_id].bot if bot_id in CHARACTERS else bot_id or ""
    bot = BOTS.get(name.partition(":")[0])
    return bot is not None and bot.slow


def read_bot(name: str, folders: bool = False) -> BuiltinBot:
    """Parse a name such as "steady" or "greedy:27". "expert:FOLDER" needs `folders`, as no table may store it."""
    kind, colon, setting = str(name).partition(":")
    if (kind := kind.strip().lower()) not in BOTS:
        raise Problem(unknown("bot", kind, BOTS))
    bot = BOTS[kind]
    if not colon:
        return bot
    if bot.uses_net:
        return _with_weights(bot, setting, folders)
    if bot.policy != choose.GREEDY:
        raise Problem(tr("the bot {bot} takes no setting; only greedy does, as in greedy:27", bot=kind))
    setting = setting.strip()
    if not (setting.isdecimal() and len(setting) <= 2 and int(setting) <= 32):
        raise Problem(tr("greedy knocks at a whole number from 0 to 32, not {given}", given=quoted(setting)))
    return bot._replace(id=f"{kind}:{int(setting)}", knock_at=int(setting))


def _with_weights(bot: BuiltinBot, folder: str, allowed: bool) -> BuiltinBot:
    if not allowed:
        raise Problem(tr("expert:FOLDER plays only in the arena, with join --bot and from get_bot: here, write expert"))
    if not folder.strip():
        raise Problem(tr("name a folder of weights after the colon, as in expert:runs/2"))
    # NumPy is loaded only for a bot that needs it.
    from thirtyone.expert.net import read_weights

    return bot._replace(id=f"{bot.id}:{folder}", weights=read_weights(folder))


def _net_move(view: View, search: bool, weights: "Weights | None", seed: int) -> Move:
    return opinions(view, search, weights, seed)[0].move


def _styled_move(view: View, style: Style) -> Move:
    return unpack_move(steady_with(pack_view(view), style.widow if view.rules.exchange == "widow" else style.pile))


def get_bot(name: str, seed: int | None = None) -> Callable[[View], Move]:
    """Return a built-in bot. With a seed, it makes the same moves when shown the same views in the same order.

    >>> from thirtyone import Game, Rules
    >>> game, bot = Game(Rules(), ["Ann", "Bo"], seed=1), get_bot("greedy:27")
    >>> while game.turn is not None:
    ...     _ = game.play(bot(game.view(game.turn)))
    >>> game.players[game.winner]
    'Ann'
    """
    return read_bot(name, folders=True).make(seed)


def table_bot(name: str, seed: int | None, search: bool) -> Callable[[View], Move]:
    """Return a bot or a character for a table. It reads no folder, and `expert` searches only if `search` is true."""
    if character := CHARACTERS.get(name):
        return BOTS[character.bot]._replace(style=character.style).make(seed, search)
    return read_bot(name).make(seed, search)
