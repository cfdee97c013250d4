import pytest

from harness.walk import ENLARGEMENTS, Walk


@pytest.fixture
def speed():
    """Keep the bots from moving, so that each screen stands still."""
    return 0.001


@pytest.fixture
def faults(made_up_language):
    return [made_up_language]


@pytest.fixture
def look(request, home):
    """Return a function that checks a screen."""
    if any(each.way == "zoom" for each in ENLARGEMENTS):
        home.options["device_scale_factor"] = 2
    walk = Walk(request.node.name.removeprefix("test_"))
    yield walk.look
    lines = [f"{screen}: {fault}" for screen, faults in walk.problems.items() for fault in faults]
    assert not lines, "\n".join(lines)
