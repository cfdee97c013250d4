import errno
import signal
import socket
import subprocess
import sys

import pytest

from harness import faults, launch
from thirtyone.server.networks import HomeAddress


@pytest.fixture(autouse=True)
def no_browser(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("webbrowser.open", lambda url: False)


@pytest.fixture
def started(monkeypatch):
    """Where the command asked to listen. No server is run."""
    calls = []

    def run_server(folder, host, port, ready, public_url, idle_days, tunnel, backup_days):
        calls.append((host, port))
        ready(f"http://127.0.0.1:{port}", f"http://192.0.2.7:{port}" if host == "0.0.0.0" else None)

    monkeypatch.setattr("thirtyone.server.running.run_server", run_server)
    monkeypatch.setattr("threading.Thread.start", lambda thread: thread.run())
    return calls


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a browser")
def test_with_no_browser_it_says_where_to_go_and_ctrl_c_stops_it(command):
    arguments = launch.python(faults.heeding_ctrl_c, launch.thirtyone("serve", "--open", "--port", 0))
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            assert url in next(line for line in process.stdout if "thirtyone play" in line)
            second = command("serve", "--port", 0)
            assert (second.status, second.err.count("\n")) == (1, 1)
            assert "already using" in second.err
            assert url in second.err
            again = command("serve", "--port", 0, "--open")
            assert (again.status, again.out.splitlines()[0]) == (0, f"Thirty-one is already running at {url}")
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=30)[1]
        finally:
            process.kill()


def test_the_bare_command_serves_on_loopback(command, started):
    outcome = command()
    assert (outcome.status, started) == (0, [("127.0.0.1", 3131)])
    assert "http://127.0.0.1:3131" in outcome.out
    assert "thirtyone play" in outcome.out


def test_lan_prints_the_link_and_its_code(command, started):
    outcome = command("serve", "--lan")
    assert started == [("0.0.0.0", 3131)]
    assert "http://192.0.2.7:3131" in outcome.out
    assert "█" in outcome.out
    assert command("serve", "--lan", "--host", "127.0.0.1").status == 2


def test_a_port_in_use(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = command("serve", "--port", taken.getsockname()[1])
    assert (outcome.status, outcome.out) == (1, "")
    assert "in use" in outcome.err
    assert "--port" in outcome.err


@pytest.mark.parametrize("option", ["--host", "--public-url"])
@pytest.mark.parametrize("value", ["http://a\udcff.example", "a\udcff", "é" * 70])
def test_an_address_that_is_not_text(command, option, value):
    outcome = command("serve", "--port", 0, option, value)
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)
    assert option in outcome.err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows locks with other calls")
@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS])
def test_a_disk_without_locks_is_not_taken_for_another_server(command, monkeypatch, code):
    def no_locks(*_):
        raise OSError(code, "no locks")

    monkeypatch.setattr("fcntl.flock", no_locks)
    monkeypatch.setattr("fcntl.lockf", no_locks)
    outcome = command("serve", "--port", 0)
    assert (outcome.status, "its disk cannot lock files" in outcome.err) == (1, True)


def test_lan_offers_the_other_addresses(command, started, monkeypatch):
    found = [HomeAddress("192.0.2.7", "wlan0"), HomeAddress("10.0.0.4", "eth0")]
    monkeypatch.setattr("thirtyone.server.networks.home_addresses", lambda: found)
    assert "--lan --public-url http://10.0.0.4:3131    (eth0)" in command("serve", "--lan").out
    found.clear()
    monkeypatch.setattr("platform.release", lambda: "6.6.87.2-microsoft-standard-WSL2")
    assert "Phones cannot reach into WSL" in command("serve", "--lan").out
