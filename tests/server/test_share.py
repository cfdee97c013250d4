"""`serve --share`, with stand-ins that print what the real tunnels do. The PATH holds nothing else."""

import json
import os
import signal
import socket
import sys
from contextlib import ExitStack

import psutil
import pytest

from harness import faults, launch
from harness.clients import HELLO, eventually
from harness.servers import Launched
from thirtyone.rooms.limits import Limits
from thirtyone.server import tunnel

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the real Tailscale could be found"),
]

FUNNEL, QUICK = "https://den.tail1234.ts.net", "https://four-odd-little-words.trycloudflare.com"
APPROVAL = "https://login.tailscale.com/f/funnel?node=abc"
SAYS = {
    "tailscale": f"""Funnel is not enabled on your tailnet.\nTo enable, visit:\n\n    {APPROVAL}\n\nSuccess.
Available on the internet:\n\n{FUNNEL}/\n|-- proxy http://127.0.0.1:3131\n\nPress Ctrl+C to exit.""",
    "cloudflared": f"""12:00 INF Terms of Use (https://www.cloudflare.com/website-terms/)
12:00 INF |  {QUICK}      |\n12:00 INF Registered tunnel connection connIndex=0
12:01 ERR Request failed dest={QUICK}/t/secretlink""",
}


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Return a function that puts a stand-in on the PATH. It ignores a polite request to stop."""
    (folder := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(folder))

    def install(name, says=None, then="time.sleep(600)"):
        (folder / name).write_text(
            f"#!{sys.executable}\nimport json, os, signal, sys, time\nsignal.signal(signal.SIGTERM, signal.SIG_IGN)\n"
            f"with open({str(tmp_path / 'ran')!r}, 'w') as ran: json.dump([os.getpid(), *sys.argv], ran)\n"
            f"print({says or SAYS[name]!r}, flush=True)\n{then}"
        )
        (folder / name).chmod(0o755)

    return install


class Sharing(Launched):
    def __init__(self, folder, *more, **options):
        line = launch.thirtyone("serve", "--share", *more, "--port", 0, "--data", folder / "data")
        super().__init__(folder / "data", launch.python(faults.heeding_ctrl_c, line), **options)

    def start(self):
        super().start()
        self.said = "".join(iter(self.process.stdout.readline, "Every move is saved. Press Ctrl-C to stop.\n"))
        pid, _, *self.arguments = json.loads((self.folder.parent / "ran").read_text())
        self.tunnel = psutil.Process(pid)
        return self


def test_with_no_tunnel_it_says_how_to_get_one(command, install):
    outcome = command("serve", "--share")
    assert (outcome.status, "tailscale.com/download" in outcome.err, "cloudflared" in outcome.err) == (1, True, True)
    install("tailscale")
    assert "install cloudflared" in command("serve", "--share", "Cloudflare").err
    assert command("serve", "--share", "--public-url", FUNNEL).status == 2


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_tailscale_comes_first_and_ends_with_the_server(tmp_path, install, ending):
    install("cloudflared")
    install("tailscale")
    with Sharing(tmp_path, start_new_session=True) as server:
        assert server.arguments == ["funnel", server.url]
        for words in (f"reach it at {FUNNEL}\n", "Tailscale carries", "same each time", "a stranger again", "█"):
            assert words in server.said
        host = server.new_table()
        assert host.table["invitation"] == f"{FUNNEL}/t/{host.table_id}"
        os.killpg(server.process.pid, ending)
        eventually(lambda: not server.tunnel.is_running())
    assert APPROVAL in server.log.read_text()
    assert "has stopped" not in server.log.read_text()


def test_a_tunnel_that_dies_is_reported_and_play_goes_on(tmp_path, install):
    install("cloudflared")
    with Sharing(tmp_path) as server:
        assert server.arguments == ["tunnel", "--no-autoupdate", "--protocol", "http2", "--url", server.url]
        assert tunnel.KINDS["cloudflare"].delay in server.said
        assert QUICK in server.said and tunnel.KINDS["cloudflare"].about in server.said
        server.tunnel.kill()
        eventually(lambda: "No game is lost" in server.log.read_text())
        assert server.new_table().table["invitation"] is None
    assert "Request failed" in server.log.read_text() and "secretlink" not in server.log.read_text()


@pytest.mark.parametrize(
    ("name", "says", "then"),
    [
        ("tailscale", "Access denied: serve config denied", "sys.exit(1)"),
        ("cloudflared", 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel"', "sys.exit(1)"),
        ("cloudflared", f"INF |  {QUICK}  |\nERR Failed to dial", "time.sleep(600)"),
    ],
)
def test_a_tunnel_that_does_not_start(command, install, monkeypatch, name, says, then):
    monkeypatch.setattr(tunnel, "START_SECONDS", 2 if "sleep" in then else 60)
    install(name, says, then)
    outcome = command("serve", "--share", "--port", 0)
    assert (outcome.status, outcome.out) == (1, "")
    assert "did not start" in outcome.err and says.splitlines()[-1] in outcome.err


def test_each_visitor_is_counted_although_all_come_from_loopback(tmp_path, install, monkeypatch):
    def through_the_tunnel(address, claimed="127.0.0.1"):
        return {
            "host": QUICK[8:],
            "origin": QUICK,
            "x-forwarded-for": f"{claimed},{address}",
            "x-forwarded-proto": "https",
        }

    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "*")
    install("cloudflared")
    with Sharing(tmp_path) as server, ExitStack() as slow:
        new, tries = {"name": "Ann", "secret": HELLO["secret"]}, range(Limits.new_tables_an_hour + 3)
        made = [server.http("/api/tables", new, through_the_tunnel("192.0.2.1", f"10.0.0.{n}"))[0] for n in tries]
        assert (made[0], made[-1]) == (201, 429)
        for _ in range(4 * Limits.connections_per_address):
            raw = slow.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            raw.sendall(b"POST /api/me HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: 192.0.2.1\r\nContent-Length: 9\r\n\r\n")
        with socket.create_connection(("127.0.0.1", server.port)) as unhurried:
            assert server.http("/api/tables", new, through_the_tunnel("192.0.2.2"))[0] == 201
            unhurried.settimeout(1)
            with pytest.raises(TimeoutError):
                unhurried.recv(1)
        assert "Secure" in server.http("/", None, through_the_tunnel("192.0.2.2"))[1]["set-cookie"]
