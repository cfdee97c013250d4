"""Only those who need compiled code pay for it."""

from functools import partial
from importlib import import_module

import pytest

from harness import faults, launch
from harness.servers import Server
from thirtyone import Rules
from thirtyone.lab.entrants import read_entrant
from thirtyone.lab.match import Match
from thirtyone.lab.playing import through_engine

NO_NUMBA = faults.without("numba")


@pytest.mark.parametrize("line", ["--help", "arena --help", "join --help", "score AH KH 2C", "rules", "games", "play"])
def test_other_commands(line):
    done = launch.run(NO_NUMBA, launch.thirtyone(*line.split()), input="")
    assert done.returncode == 0, done.stderr


def test_a_bots_own_match_and_join():
    imports = [partial(import_module, f"thirtyone.{name}") for name in ("terminal.remote", "lab.report", "lab.workers")]
    done = launch.run(
        NO_NUMBA, *imports, partial(through_engine, Match(Rules(), 2, (read_entrant("steady"),), 1, 1), 0, 1)
    )
    assert done.returncode == 0, done.stderr


def test_a_server_loads_neither_numba_nor_numpy_in_the_process_of_its_tables(tmp_path):
    with Server(tmp_path / "data", faults=[faults.without("numba", "numpy")]) as server:
        host = server.new_table(bots=["steady", "expert"], start=True, rules={"lives": 1})
        host.ask("stand_in", member=host.table["you"], on=True)
        # A dealt 31 ends the round before the request, and later frames only count that result.
        host.wait_for(lambda: host.view["results"] or host.view["results_from"])
    assert server.log.read_text() == ""
