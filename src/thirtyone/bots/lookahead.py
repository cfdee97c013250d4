"""`expert`'s search, from the engine's View. Importing this loads Numba. Run as a program, it fills the cache."""

import numpy as np

from thirtyone.engine.rules import Rules
from thirtyone.engine.view import View
from thirtyone.game.game import Game
from thirtyone.kernel.search import look_ahead, new_search
from thirtyone.policies.expert.diary import ENTRY_COLUMNS
from thirtyone.policies.expert.packing import pack_setting, take_notes, write_diary
from thirtyone.policies.packed import PASS
from thirtyone.policies.packing import pack_view


def verdicts(view: View, moves: list[int], ranks: list[float]) -> tuple[int, list[list[float]]]:
    """The place of the best move, and for each one the columns of `kernel.search`'s verdict."""
    search, notes = new_search(view.rules), np.array(take_notes(view), np.int64)
    diary = np.array(write_diary(view), np.int64).reshape(-1, ENTRY_COLUMNS)
    best = look_ahead(
        search, pack_view(view), pack_setting(view), notes, diary, np.array(moves, np.int64), np.array(ranks)
    )
    return best, search.verdicts[: len(moves)].tolist()


def warm_up() -> None:
    game = Game(Rules.preset("widow", opening="none"), ["Ann", "Bo"], seed=1)
    verdicts(game.view(game.turn), [PASS], [0.0])


if __name__ == "__main__":
    warm_up()
