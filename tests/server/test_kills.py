import asyncio
import random

import pytest

from harness.databases import run_sql
from harness.kills import audit, kill_under_load
from harness.servers import Server


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("killed")) as server:
        return server, asyncio.run(kill_under_load(server, 5, 4, random.Random(1)))


def test_no_move_is_lost_or_doubled_and_everyone_plays_on(killed):
    server, parties = killed
    found = audit(server.folder, parties)
    assert (found.lost, found.doubled, found.unanswered) == ([], [], [])
    assert found.acknowledged >= 50
    assert found.resent
    assert [refusal for party in parties for refusal in party.refusals] == []
    assert server.log.read_text() == ""


def test_the_audit_finds_a_planted_fault(killed, tmp_path):
    server, parties = killed
    run_sql(server.folder, "VACUUM INTO ?", str(tmp_path / "thirtyone.db"))
    first, second = (move["id"] for move in parties[0].acknowledged[:2])
    run_sql(tmp_path, "UPDATE steps SET move_id = ? WHERE move_id = ?", first, second)
    found = audit(tmp_path, parties)
    assert ([row[-1] for row in found.lost], found.doubled) == ([second], [first])
