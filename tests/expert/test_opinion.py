import subprocess
import sys
from itertools import islice

import pytest

from harness.games import NAMES, views_of
from thirtyone import Game, Rules
from thirtyone.bots import get_bot
from thirtyone.bots.builtin import table_bot
from thirtyone.coach.advice import advise
from thirtyone.engine.rules import PRESETS
from thirtyone.expert import move_log, opinions
from thirtyone.expert.position import write_log
from thirtyone.expert.precompile import precompile
from thirtyone.expert.recent import recent_part
from thirtyone.policies.primitives import scoring_of


def played(rules, names, seed):
    game = Game(rules, NAMES[: len(names)], seed)
    list(views_of(game, [get_bot(name, seed) for name in names]))
    return game


def modules_loaded_by(program):
    command = [sys.executable, "-c", f"{program}; import sys; print(*sys.modules)"]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


@pytest.mark.parametrize("preset", PRESETS)
def test_experts_among_themselves_never_reach_the_lap_limit(preset):
    for seed in range(6):
        game = played(PRESETS[preset], ["expert"] * (2 + seed % 2), seed)
        assert "lap_limit" not in {result.ending for result in game.results}


def test_the_move_log_shows_who_plays_greedily_and_where_they_knock():
    rules = Rules.preset("widow", lives=12)
    entries = write_log(played(rules, ["greedy:23", "random", "greedy:32"], 4).view(None))
    habits = [[0] * move_log.HABIT_COLUMNS for _ in range(3)]
    move_log.read_habits(entries, len(entries), scoring_of(rules), habits)
    early, careless, never = habits
    assert early[move_log.SEEN] > 10 and early[move_log.ODD] == never[move_log.ODD] == 0
    low, high = move_log.knock_range(early)
    assert low <= 23 <= high <= low + 2
    assert move_log.knock_range(never)[1] == move_log.NEVER
    assert move_log.unpredictability(careless) > 0.5 > 0.05 > move_log.unpredictability(early)


def test_a_tables_expert_searches_only_when_it_is_told_to():
    views = views_of(Game(Rules.preset("widow"), NAMES[:2], 1), [get_bot("greedy")] * 2)
    view = next(view for view in views if opinions(view, False)[0].move != opinions(view, True)[0].move)
    for search in (False, True):
        assert table_bot("expert", 0, search)(view) == opinions(view, search)[0].move


def test_importing_loads_neither_numpy_nor_numba():
    names = ["bots", "protocol.coach", "table.table", "expert.precompile", "expert.recent"]
    assert modules_loaded_by("; ".join(f"import thirtyone.{name}" for name in names)).isdisjoint({"numpy", "numba"})


def test_the_net_alone_loads_no_numba():
    loaded = modules_loaded_by(
        "from thirtyone import Game, Rules; from thirtyone.expert import opinions;"
        "game = Game(Rules.preset('widow', opening='none'), ['Ann', 'Bo'], 1); opinions(game.view(game.turn), False)"
    )
    assert "numpy" in loaded and "numba" not in loaded


def test_after_precompiling_no_search_needs_the_compiler():
    from thirtyone.expert.compiled.search import look_ahead

    precompile()
    ready = list(look_ahead.signatures)
    played(Rules.preset("schwimmen", lives=1), ["expert", "greedy", "random"], 2)
    assert ready and look_ahead.signatures == ready


@pytest.mark.parametrize("preset", PRESETS)
def test_the_recent_part_of_a_view_gives_the_same_opinions_and_advice(preset):
    game = Game(Rules.preset(preset, lives=20), NAMES[:6], 3)
    bots = [get_bot(name, 3) for name in ("greedy", "random", "steady", "greedy:29", "beginner", "timing")]
    views = list(views_of(game, bots))
    for view in (*views[:8], *islice(views, 8, None, len(views) // 25)):
        recent = recent_part(view)
        assert recent._replace(events=view.events) == view
        assert recent.events == view.events[len(view.events) - len(recent.events) :]
        for search in (False, True):
            assert opinions(recent, search) == opinions(view, search)
        assert advise(recent) == advise(view)
    assert len(recent_part(views[-1]).events) < 3 * move_log.MAX_LOG < len(views[-1].events)
