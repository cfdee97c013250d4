import pytest

from harness.games import SEED
from harness.servers import Server


def _shared(folder, speed):
    with Server(folder, speed, seed=SEED) as server:
        yield server
    assert server.log.read_text() == ""


@pytest.fixture(scope="session")
def _fast(tmp_path_factory):
    yield from _shared(tmp_path_factory.mktemp("fast"), 500)


@pytest.fixture(scope="session")
def _still(tmp_path_factory):
    yield from _shared(tmp_path_factory.mktemp("still"), 0.01)


@pytest.fixture
def server(_fast):
    """Its waits pass in a moment."""
    yield _fast
    _fast.hang_up()


@pytest.fixture
def still(_still):
    """None of its waits ends during a test."""
    yield _still
    _still.hang_up()
