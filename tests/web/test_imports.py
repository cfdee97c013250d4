"""The client's imports run one way, and only its connection reaches the network. No browser is needed."""

import posixpath
import re

import pytest

from harness.browsers import WEB

JS = WEB / "js"
MODULES = sorted(path.relative_to(JS).as_posix() for path in JS.rglob("*.js"))

EVERYWHERE = ("protocol.js", "types.js", "words.js")
DRAWING = ("art/", "shared/dom.js", "shared/widgets.js")
PAGE_PARTS = ("art/", "shared/", "connection/types.js")
# What each folder may import, types included, besides its own modules and EVERYWHERE.
MAY_IMPORT = {
    "main.js": ("app.js", "connection/server.js", "offline-page.js", "push/", "shared/notifications.js"),
    "push": PAGE_PARTS,
    "offline-page.js": ("shared/dom.js",),
    "site": (
        *PAGE_PARTS,
        "app.js",
        "screens/",
        "me/",
        "evening/page.js",
        "sheet/page.js",
        "table/voices.js",
        "phones/",
        "../workers/messages.js",
    ),
    "phones": ("shared/", "screens/invitation.js", "site/program.js", "site/requests.js", "../workers/messages.js"),
    "app.js": (*PAGE_PARTS, "screens/", "table/page.js", "sheet/page.js", "me/page.js", "evening/page.js"),
    "me": (*PAGE_PARTS, "screens/", "coach/"),
    "table": (*PAGE_PARTS, "session/", "screens/", "coach/", "board/", "input/"),
    "sheet": (*PAGE_PARTS, "session/", "screens/"),
    "evening": (*PAGE_PARTS, "session/", "screens/"),
    "session": PAGE_PARTS,
    "screens": PAGE_PARTS,
    "coach": (*PAGE_PARTS, "board/", "input/", "screens/rulebook.js"),
    "input": (*PAGE_PARTS, "board/"),
    "board": (*DRAWING, "shared/page-life.js"),
    "shared": ("art/", "connection/types.js"),
    "art": ("shared/dom.js",),
    "connection": (),
    "words.js": (),
}


def source(module):
    return (JS / module).read_text(encoding="utf-8")


@pytest.mark.parametrize("module", MODULES)
def test_imports_run_one_way(module):
    folder = module.partition("/")[0]
    paths = re.findall(r'(?:from |import\(?\s*)"([^"]+\.js)"', source(module))
    imported = [posixpath.normpath(posixpath.join(posixpath.dirname(module), path)) for path in paths]
    assert [name for name in imported if not name.startswith((f"{folder}/", *EVERYWHERE, *MAY_IMPORT[folder]))] == []


def test_only_the_connections_and_their_starts_reach_the_network_or_know_a_path():
    network = r"\b(fetch|WebSocket|XMLHttpRequest|EventSource|sendBeacon)\b|/api\b|/static\b|\.pathname|href: [\"`]/"
    reaching = [module for module in MODULES if re.search(network, source(module))]
    assert reaching == [
        "connection/server.js",
        "connection/socket.js",
        "offline-page.js",
        "phones/relays.js",
        "site/addresses.js",
        "site/calls.js",
        "site/main.js",
        "site/program.js",
    ]
