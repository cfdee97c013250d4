import signal
import socket
import subprocess
import sys

import pytest

from harness import faults, launch


@pytest.fixture(autouse=True)
def no_browser(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("webbrowser.open", lambda url: False)


@pytest.fixture
def started(monkeypatch):
    """Where the command asked to listen. No server is run."""
    calls = []

    def run_server(folder, host, port, ready, public_url, idle_days):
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
