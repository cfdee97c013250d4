"""`join` and the proxies that the environment names. Each proxy is a port on loopback that nothing answers."""

import socket

import pytest

from harness.clients import HELLO
from harness.servers import Server
from thirtyone.language import ENGLISH
from thirtyone.terminal.connection import Connection, read_link


@pytest.fixture
def use_proxy(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        yield lambda name, scheme: monkeypatch.setenv(name, f"{scheme}://127.0.0.1:{closed.getsockname()[1]}")


def test_this_machine_is_reached_without_the_proxy(tmp_path, use_proxy):
    with Server(tmp_path / "data") as server:
        link = f"{server.url}/t/{server.new_table().table_id}"
        use_proxy("ws_proxy", "http")
        for each in (link, link.replace("127.0.0.1", "localhost")):
            connection = Connection(read_link(each)[0], HELLO["secret"], None, ENGLISH, print)
            assert connection.receive().members[0].name == "Ann"
            connection.close()


def test_a_socks_proxy_is_named(command, use_proxy, monkeypatch):
    def without_python_socks(*_, **__):
        raise ImportError("connecting through a SOCKS proxy requires python-socks")

    use_proxy("ws_proxy", "socks5h")
    monkeypatch.setattr("websockets.sync.client.connect_socks_proxy", without_python_socks)
    outcome = command("join", "http://cards.invalid/t/abc", "--name", "Ann")
    assert (outcome.status, outcome.err.count("\n"), "SOCKS" in outcome.err) == (2, 1, True)
