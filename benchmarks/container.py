"""Build the image, and play a game across an upgrade, a restart and a kill. Run as root: python -m benchmarks.container

It needs Linux, buildah, debootstrap, docker-compose, caddy and ip, but no container engine and no image registry.
debootstrap makes a stand-in for the base image. With `--work FOLDER`, that is kept for the next run.

The images are of the released commit and of this checkout. Buildah runs them in a chroot, with the command and the
environment that docker-compose reads from compose.yaml. This machine's Caddy runs with that file's configuration and
user, and signs its own certificate. All of it is in a network namespace with no route out, where Caddy reaches the game
at an address that is not loopback's.
"""

import argparse
import io
import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import psutil

from harness.clients import HELLO, eventually, in_turn, play_to_the_end, record_of, two_playing
from harness.devices import Device
from harness.visitors import NAME, Visitor
from thirtyone.rooms.limits import Limits

ROOT = Path(__file__).resolve().parents[1]
RELEASED = "c258fcb"
GAME_ADDRESS = "10.31.0.2"
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
PRECOMPILE = "python", "-c", "from thirtyone.expert.precompile import precompile; precompile()"


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", timeout=900, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
    return done.stdout.strip()


def buildah(work):
    return ["buildah", "--root", work / "images", "--runroot", work / "run", "--storage-driver", "vfs"]


def megabytes(folder):
    return int(run("du", "-sk", folder).split()[0]) / 1000


def build(work):
    tool, files = buildah(work), work / "rootfs"
    if not files.exists():
        packages = "python3,python3-venv,python-is-python3,ca-certificates"
        run("debootstrap", "--variant=minbase", f"--include={packages}", "bookworm", files)
    if "stand-in" not in run(*tool, "images"):
        base = run(*tool, "from", "scratch")
        run(*tool, "add", base, files, "/")
        # pip then trusts what this machine trusts.
        run(*tool, "add", base, CERTIFICATES, CERTIFICATES)
        run(*tool, "config", "--env", "PATH=/usr/sbin:/usr/bin:/sbin:/bin", "--env", f"PIP_CERT={CERTIFICATES}", base)
        run(*tool, "commit", "--rm", base, "stand-in")
    with tempfile.TemporaryDirectory() as released:
        archive = subprocess.run(["git", "archive", RELEASED], cwd=ROOT, capture_output=True, check=True)
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as source:
            source.extractall(released, filter="data")
        for image, context in {"today": ROOT, "released": released}.items():
            start = time.perf_counter()
            # Only Docker's format has a health check.
            options = "--format=docker", "--build-arg=BASE=localhost/stand-in", f"--file={ROOT / 'Containerfile'}"
            run(*tool, "build", *options, f"--tag={image}", context)
            print(f"{image}: built in {time.perf_counter() - start:.0f} s", flush=True)


class Container:
    def __init__(self, work, image, site, service):
        self.tool, self.image, self.site = buildah(work), image, site
        self.name = run(*self.tool, "from", f"localhost/{image}")
        # Buildah would mount a volume of its own over ours.
        run(*self.tool, "config", "--volume=/data-", self.name)
        self.files = Path(run(*self.tool, "mount", self.name))
        self.config = json.loads(run(*self.tool, "inspect", "--type=image", image))["Docker"]["config"]
        self.environment = [f"--env={name}={value}" for name, value in service["environment"].items()]

    def command(self, *arguments, options=()):
        volume = f"--volume={self.site.volume}:/data"
        return [*self.tool, "run", "--cap-drop=ALL", volume, *self.environment, *options, self.name, "--", *arguments]

    def is_healthy(self):
        check = self.command(*self.config["Healthcheck"]["Test"][1:])
        return subprocess.run(check, capture_output=True, timeout=60).returncode == 0

    def time_to_expert(self, *options):
        start = time.perf_counter()
        run(*self.command(*PRECOMPILE, options=options))
        return time.perf_counter() - start

    @contextmanager
    def serving(self, arguments, stop=signal.SIGTERM):
        command, log = self.command(*self.config["Entrypoint"], *arguments), self.site.root / "game.log"
        with log.open("w") as errors, subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors) as outer:
            assert outer.stdout.readline().startswith(b"Thirty-one is at"), log.read_text()
            server = next(each for each in psutil.Process(outer.pid).children(True) if each.name() == "thirtyone")
            try:
                assert 0 not in (*server.uids(), *server.gids())
                assert self.is_healthy()
                yield
            finally:
                start = time.perf_counter()
                server.send_signal(stop)
                status = outer.wait(10)
        print(f"  {stop.name}: status {status} after {time.perf_counter() - start:.2f} s", flush=True)
        # The released version ends by raising the signal again.
        if (stop, self.image) == (signal.SIGTERM, "today"):
            assert (status, log.read_text()) == (0, ""), log.read_text()
        assert not self.is_healthy()


@contextmanager
def caddy(site, compose):
    service, file = compose["services"]["caddy"], site.root / "Caddyfile"
    text = compose["configs"]["caddyfile"]["content"].replace("thirtyone:", f"{GAME_ADDRESS}:")
    file.write_text(text.replace("{\n", "{\nlocal_certs\nskip_install_trust\n", 1))
    for name, value in service["sysctls"].items():
        Path("/proc/sys", *name.split(".")).write_text(value)
    user, group = map(int, service["user"].split(":"))
    as_user = {"user": user, "group": group, "extra_groups": [], "cwd": site.root}
    env = {name: value.replace("/data", str(site.volume)) for name, value in service["environment"].items()}
    assert subprocess.run(["ls", site.volume / "games"], capture_output=True, **as_user).returncode
    with (site.root / "caddy.log").open("w") as log:
        process = subprocess.Popen([shutil.which("caddy"), "run"], env=env, stderr=log, **as_user)
    try:
        eventually(lambda: process.poll() is not None or status_of(site, "/") == 502)
        assert process.poll() is None, (site.root / "caddy.log").read_text()
        yield
    finally:
        process.terminate()
        process.wait(10)


def status_of(site, path):
    with suppress(OSError):
        return Visitor(site, "127.0.0.2").http(path)[0]
    return None


def slowly(client):
    """Keep a client within the limit on messages."""
    send = client.send
    client.send = lambda *kind, **fields: time.sleep(0.06) or send(*kind, **fields)
    return client


def move(players):
    mover = in_turn(*players)[0]
    assert mover.move(next(each for each in mover.view["legal_moves"] if each != "knock")) is None


def hands(players):
    in_turn(*players)
    return [(each.view["position"], each.view["hand"]) for each in players]


def come_back(players, expected):
    for each in players:
        each.connect()
    assert hands(players) == expected


def check_addresses(site):
    """One address uses up its tables whatever it claims to be, and another still gets one."""
    new, greedy = {"name": "Ann", "secret": HELLO["secret"]}, Visitor(site, "127.0.0.3")
    claims = [{"x-forwarded-for": f"192.0.2.{n}"} for n in range(Limits.new_tables_an_hour + 3)]
    statuses = [greedy.http("/api/tables", new, claim)[0] for claim in claims]
    assert (statuses[0], statuses[-1], Visitor(site, "127.0.0.4").http("/api/tables", new)[0]) == (201, 429, 201)


def play(site, released, today, arguments):
    backups = site.volume / "games" / "backups"
    with Visitor(site, "127.0.0.2") as visitor:
        print("The released version starts a game.")
        with released.serving([each for each in arguments if "--keep-backups" not in each]):
            players = list(map(slowly, two_playing(visitor, rules={"lives": 1, "lap_limit": 6})))
            move(players)
            upgraded = hands(players)
        table = players[0].table_id
        assert status_of(site, f"/t/{table}") == 502
        print("Today's takes it over, and makes a backup.")
        with today.serving(arguments):
            come_back(players, upgraded)
            assert players[0].table["invitation"] == f"https://{NAME}/t/{table}"
            eventually(lambda: list(backups.glob("*.db")))
            move(players)
            before = hands(players)
        [backup] = backups.iterdir()
        made = backup.stat().st_mtime_ns
        print("It goes on after a restart.")
        with today.serving(arguments, signal.SIGKILL):
            come_back(players, before)
            move(players)
            before = hands(players)
        print("It is finished after a kill, and each visitor has limits of their own.")
        with today.serving(arguments):
            come_back(players, before)
            play_to_the_end(players, random.Random(1))
            assert record_of(players[0])[0] == 200
            assert Device(visitor).ask("names")["backup_days"] == 7
            assert f"https://{NAME}/t/{table}" in run(*today.command("thirtyone", "recover", "Ann"))
            # The server imports the libraries for notifications only when it first needs them.
            assert Device(visitor).ask("notifications")["key"]
            run(*today.command("python", "-c", "import pywebpush"))
            check_addresses(site)
        assert [each.stat().st_mtime_ns for each in backups.iterdir()] == [made]
        print("The backup is restored, and served by the image's own command.")
        with backup.open("rb") as file:
            run(*today.command("thirtyone", "restore", "-"), stdin=file)
        with today.serving(today.config["Cmd"]):
            come_back(players, upgraded)
    assert not re.search(f"{table}|/api/", (site.root / "caddy.log").read_text())


def check(work, root):
    run("ip", "link", "set", "lo", "up")
    run("ip", "address", "add", GAME_ADDRESS, "dev", "lo")
    compose = json.loads(run("docker-compose", "config", "--format=json", cwd=ROOT, env=os.environ | {"DOMAIN": NAME}))
    service, volume = compose["services"]["thirtyone"], root / "volume"
    site = SimpleNamespace(root=root, volume=volume, secure=443)
    site.authority = volume / "caddy" / "pki" / "authorities" / "local" / "root.crt"
    root.chmod(0o755)
    released, today = (Container(work, image, site, service) for image in ("released", "today"))
    # An engine fills a new volume from the image in this way.
    run("cp", "-a", released.files / "data", volume)
    with caddy(site, compose):
        play(site, released, today, service["command"])
    print(f"The image adds {megabytes(today.files / 'opt'):.0f} MB to its base.", flush=True)
    first, again = today.time_to_expert(), today.time_to_expert()
    print(
        f"The expert's search: {first:.1f} s at first, {again:.1f} s from {megabytes(volume / 'cache'):.1f} MB of cache"
    )
    # Buildah cannot make the image read-only, as compose.yaml does.
    assert not run("find", today.files, "-uid", today.config["User"].split(":")[0], "-type", "f")
    print(f"With that cache and another CPU: {today.time_to_expert('--env=NUMBA_CPU_NAME=generic'):.1f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--work", type=Path, help="a folder in which to keep the images")
    parser.add_argument("--built", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    os.environ["BUILDAH_ISOLATION"] = "chroot"
    with tempfile.TemporaryDirectory() as folder:
        work = (arguments.work or Path(folder)).resolve()
        if arguments.built:
            assert not run("ip", "route"), "this needs its own network"
            try:
                check(work, Path(folder))
            finally:
                run(*buildah(work), "rm", "--all")
        else:
            work.mkdir(exist_ok=True)
            build(work)
            again = [sys.executable, "-m", "benchmarks.container", "--built", f"--work={work}"]
            sys.exit(subprocess.run(["unshare", "--net", *again], cwd=ROOT).returncode)


if __name__ == "__main__":
    main()
