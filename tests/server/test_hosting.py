"""The hosting page's own commands and configuration, with a real Caddy and nginx on loopback."""

import http.client
import json
import re
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from harness.checks import blocks, unavailable
from harness.clients import HELLO, eventually, finish_round, first_answer, in_turn, record_of, two_playing
from harness.servers import Launched
from harness.visitors import NAME, Visitor
from thirtyone.rooms.limits import Limits

pytestmark = pytest.mark.slow
PAGE = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text(encoding="utf-8")
SURROUNDINGS = """daemon off; master_process off; pid nginx.pid; error_log proxy.log; events {}
http { access_log proxy.log; include site.conf;
client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t; }
"""

# Caddy signs with an authority of its own, which it keeps in the folder and does not install.
CADDY_ON_LOOPBACK = """admin off
default_bind 127.0.0.1
http_port {plain}
https_port {secure}
local_certs
skip_install_trust
storage file_system {root}/caddy
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Site:
    def __init__(self, root):
        self.root, self.plain, self.secure, self.port = root, free_port(), free_port(), free_port()
        [unit], [configuration] = blocks(PAGE, "ini"), blocks(PAGE, "nginx")
        (root / "site.conf").write_text(self.here(configuration))
        (root / "nginx.conf").write_text(SURROUNDINGS)
        [caddyfile] = blocks(PAGE, "caddyfile")
        (root / "Caddyfile").write_text(
            self.here(caddyfile).replace("{\n", "{\n" + CADDY_ON_LOOPBACK.format(**vars(self)), 1)
        )
        self.server = Launched(root / "lib", shlex.split(self.here(re.search("ExecStart=(.*)", unit)[1])))

    def here(self, text):
        for theirs, ours in {
            "/opt/thirtyone/bin/thirtyone": f"{shlex.quote(sys.executable)} -m thirtyone",
            "/var/lib/thirtyone": f"{self.root}/lib",
            "/var/backups": str(self.root),
            "/etc/ssl/thirtyone": str(self.root),
            "listen 80;": f"listen 127.0.0.1:{self.plain};",
            "listen 443 ": f"listen 127.0.0.1:{self.secure} ",
            "--port 3131": f"--port {self.port}",
            "127.0.0.1:3131": f"127.0.0.1:{self.port}",
        }.items():
            text = text.replace(theirs, ours)
        return text

    def follow(self, heading):
        """Run the commands under a heading, standing in for systemd and its user."""
        [script] = blocks(PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0], "sh")
        service = {"systemctl stop thirtyone": self.server.stop, "systemctl start thirtyone": self.server.start}
        for line in script.splitlines():
            if line in service:
                service[line]()
            elif not line.startswith("chown"):
                subprocess.run(shlex.split(self.here(line)), check=True, capture_output=True)


def nginx(site):
    certify = f"""openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN={NAME}
        -addext subjectAltName=DNS:{NAME} -keyout privkey.pem -out fullchain.pem"""
    subprocess.run(certify.split(), cwd=site.root, check=True, capture_output=True)
    site.authority = site.root / "fullchain.pem"
    return subprocess.Popen(["nginx", "-p", site.root, "-c", "nginx.conf", "-e", "stderr"])


def caddy(site):
    site.authority = site.root / "caddy" / "pki" / "authorities" / "local" / "root.crt"
    with (site.root / "proxy.log").open("w") as log:
        return subprocess.Popen([shutil.which("caddy"), "run"], cwd=site.root, env={"HOME": site.root}, stderr=log)


def answers(site):
    with suppress(OSError), Visitor(site, "127.0.0.1") as visitor:
        return visitor.http("/")[0] == 200


@pytest.fixture(scope="module", params=[caddy, nginx])
def site(request, tmp_path_factory):
    if sys.platform != "linux" or not all(map(shutil.which, ("caddy", "nginx", "openssl"))):
        unavailable("the hosting page is tried on Linux, with caddy, nginx and openssl on the PATH")
    site = Site(tmp_path_factory.mktemp("site"))
    with site.server, request.param(site) as proxy:
        try:
            eventually(lambda: proxy.poll() is not None or answers(site))
            assert proxy.poll() is None, "the proxy refused the configuration"
            yield site
        finally:
            proxy.kill()
    assert site.server.log.read_text() == ""


def test_the_page_and_a_whole_game_over_tls(site):
    with Visitor(site, "127.0.0.2") as visitor:
        status, headers, _ = visitor.http("/")
        assert (status, f"wss://{NAME}" in headers["content-security-policy"]) == (200, True)
        ann, ben = two_playing(visitor, rules={"lives": 1})
        assert ann.table["invitation"] == f"https://{NAME}/t/{ann.table_id}"
        while ann.view["winner"] is None:
            finish_round(ann, ben)
        assert record_of(ann)[0] == 200
        with pytest.raises(InvalidStatus, match="403"):
            first_answer(visitor, ann.table_id, origin="https://other.example")


def test_plain_http_is_sent_to_https(site):
    with closing(http.client.HTTPConnection("127.0.0.1", site.plain)) as connection:
        connection.request("GET", "/t/abc", headers={"host": NAME})
        assert connection.getresponse().headers["location"].replace(f":{site.secure}", "") == f"https://{NAME}/t/abc"


def test_limits_are_for_each_visitors_own_address_whatever_it_claims(site):
    new, forged = {"name": "Ann", "secret": HELLO["secret"]}, lambda n: {"x-forwarded-for": f"192.0.2.{n}"}
    with Visitor(site, "127.0.0.3") as greedy, Visitor(site, "127.0.0.4") as other:
        made = [greedy.http("/api/tables", new, forged(n)) for n in range(Limits.new_tables_an_hour + 3)]
        assert (made[Limits.new_tables_an_hour - 1][0], made[-1][0]) == (201, 429)
        ids = [json.loads(body)["id"] for _, _, body in made[: Limits.connections_per_address]]
        for n, table_id in enumerate(ids):
            assert first_answer(greedy, table_id, additional_headers=forged(n))["type"] == "table"
        assert "Your address has 100 connections" in first_answer(greedy, ids[0], None)["message"]
        assert other.new_table().table["you"] == 0


def test_backup_during_play_and_restore(site):
    with Visitor(site, "127.0.0.5") as visitor:
        mover, _ = in_turn(*two_playing(visitor))
        assert mover.move("draw") is None
        backed_up = mover.view
        site.follow("Backup")
        assert mover.move(mover.view["legal_moves"][0]) is None
        site.follow("Restore")
        mover.connect()
        assert (mover.view["position"], mover.view["hand"]) == (backed_up["position"], backed_up["hand"])
        assert mover.move(mover.view["legal_moves"][0]) is None


def test_no_link_is_logged_even_while_the_server_is_down(site):
    with Visitor(site, "127.0.0.6") as visitor:
        link = f"/t/{visitor.new_table().table_id}"
        assert visitor.http(link)[0] == 200
        site.server.stop()
        assert visitor.http(link)[0] == 502
        site.server.start()
    assert link[3:] not in (site.root / "proxy.log").read_text()


def test_the_service_has_a_cache_that_outlasts_a_restart():
    [unit] = blocks(PAGE, "ini")
    folder = re.search("CacheDirectory=(.*)", unit)[1]
    assert f"Environment=NUMBA_CACHE_DIR=/var/cache/{folder}\n" in unit
