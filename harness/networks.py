"""A small internet in Linux network namespaces, with no route out: homes behind routers, relays, and coturn."""

import ctypes
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from harness.checks import unavailable

# These addresses are reserved for documentation. STUN and TURN need no second one.
PUBLIC = "198.51.100"
SERVICES = f"{PUBLIC}.1"
RELAY_PORTS = 7001, 7002, 7003
RELAYS = [f"ws://{SERVICES}:{port}" for port in RELAY_PORTS]
ICE = [f"stun:{SERVICES}:3478", f"turn:family:secret@{SERVICES}:3478"]
ROUTER = """table ip router {
    chain out { type nat hook postrouting priority 100; oifname "wan" masquerade %s; }
    chain in { type filter hook input priority 0; iifname "wan" ct state new drop; }
    chain through { type filter hook forward priority 0; iifname "wan" ct state new drop; }
}"""
_names = count()


def run(command, text=None):
    subprocess.run(command.split(), input=text, text=True, check=True, capture_output=True)


class Internet(ExitStack):
    def __init__(self, folder):
        super().__init__()
        for program in "ip", "nft", "turnserver", "node":
            if not shutil.which(program):
                unavailable(f"no {program}: install Node.js and Debian's iproute2, nftables and coturn")
        self.folder, self._numbers = folder, count(10)
        self.relay_log = folder / "relays.log"
        self.relay_log.touch()
        try:
            self.core = self._namespace()
        except subprocess.CalledProcessError:
            unavailable("no right to make network namespaces")
        self._bridge(self.core, SERVICES)

    def _namespace(self):
        name = f"thirtyone-{os.getpid()}-{next(_names)}"
        run(f"ip netns add {name}")
        self.callback(run, f"ip netns del {name}")
        run(f"ip -n {name} link set lo up")
        return name

    @staticmethod
    def _bridge(space, address):
        # Without an address of its own, a bridge changes it when a device is unplugged.
        run(f"ip -n {space} link add lan address 02:31:00:00:00:01 type bridge mcast_snooping 0")
        run(f"ip -n {space} addr add {address}/24 dev lan")
        run(f"ip -n {space} link set lan up")

    def _plug(self, space, into, network):
        """Give a namespace an interface, `wan`, on another's bridge."""
        number = next(self._numbers)
        run(f"ip -n {into} link add port{number} type veth peer name wan netns {space}")
        run(f"ip -n {into} link set port{number} master lan up")
        run(f"ip -n {space} addr add {network}.{number}/24 dev wan")
        # With IPv6, an address would come a moment later, and a browser would take that for a change of network.
        run(f"ip -n {space} link set wan addrgenmode none")
        run(f"ip -n {space} link set wan up")
        run(f"ip -n {space} route add default via {network}.1")

    def home(self, strict=False):
        """Return a network behind a router. A strict one gives each connection a random port, as many carriers do."""
        router, network = self._namespace(), f"192.168.{next(self._numbers)}"
        self._bridge(router, f"{network}.1")
        self._plug(router, self.core, PUBLIC)
        with self.inside(router):
            Path("/proc/sys/net/ipv4/ip_forward").write_text("1")
        run(f"ip netns exec {router} nft -f -", ROUTER % ("fully-random" if strict else ""))
        return router, network

    def device(self, home):
        self._plug(space := self._namespace(), *home)
        return space

    def unplug(self, device):
        run(f"ip -n {device} link del wan")

    def plug(self, device, home):
        self._plug(device, *home)

    @staticmethod
    def signal(device, number, having=b""):
        """Send a signal to all that runs on a device, or only to what has this in its command line."""
        for pid in subprocess.check_output(["ip", "netns", "pids", device]).split():
            with suppress(ProcessLookupError, FileNotFoundError):
                if having in Path("/proc", pid.decode(), "cmdline").read_bytes():
                    os.kill(int(pid), number)

    @contextmanager
    def inside(self, space):
        """Sockets and processes that this thread makes meanwhile belong to the namespace."""
        libc = ctypes.CDLL(None, use_errno=True)
        with Path("/proc/thread-self/ns/net").open() as own, Path("/run/netns", space).open() as other:
            assert libc.setns(other.fileno(), 0) == 0, os.strerror(ctypes.get_errno())
            try:
                yield
            finally:
                libc.setns(own.fileno(), 0)

    def _start(self, *command, output=subprocess.DEVNULL):
        inside = ["ip", "netns", "exec", self.core, *command]
        process = self.enter_context(subprocess.Popen(inside, stdout=output, stderr=subprocess.DEVNULL))
        self.callback(process.kill)
        return process

    def start_relay(self, port=RELAY_PORTS[-1]):
        relay = self._start(
            "node", Path(__file__).with_name("relay.mjs"), str(port), self.relay_log, output=subprocess.PIPE
        )
        assert relay.stdout.readline() == b"listening\n"
        return relay

    def start_coturn(self, turn):
        files = [f"--{name}={self.folder}/turn.{name}" for name in ("pidfile", "userdb")]
        relaying = ["--lt-cred-mech", "--user=family:secret", "--realm=test"] if turn else ["--stun-only"]
        quiet = ["-n", "--no-cli", "--no-tls", "--no-dtls", "--log-file=stdout"]
        return self._start("turnserver", *quiet, f"--listening-ip={SERVICES}", *files, *relaying)

    def launcher(self, device, program):
        """Return a script that starts a program on a device."""
        script = self.folder / f"{device}.sh"
        script.write_text(f'#!/bin/sh\nexec ip netns exec {device} {program} "$@"\n')
        script.chmod(0o700)
        return script
