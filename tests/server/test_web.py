import gzip
import json
import socket
from urllib.parse import quote

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from harness import faults
from harness.clients import HELLO, first_answer
from harness.devices import Device
from harness.servers import Server
from thirtyone.server.addresses import read_public_url
from thirtyone.server.pages import STATIC

PUBLIC = "https://cards.example.org"


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("proxied"), public_url=PUBLIC, faults=[faults.scripts_taken_for_text]
    ) as server:
        yield server


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1", "http://127.0.0.1"])
def test_other_sites_pages_are_refused(still, origin):
    assert still.http("/api/tables", {"name": "Ann", "secret": "s" * 22}, {"origin": origin})[0] == 403
    with pytest.raises(InvalidStatus, match="403"):
        still.socket(f"/api/tables/{still.new_table().table_id}/socket", origin=origin)


def test_the_servers_own_pages_are_not(proxied):
    for origin in (proxied.url, PUBLIC):
        assert proxied.http("/api/catalogue", headers={"origin": origin})[0] == 200
        assert first_answer(proxied, proxied.new_table().table_id, origin=origin)["type"] == "table"


@pytest.mark.parametrize(
    ("hello", "code"),
    [
        (HELLO | {"protocol": 2}, "protocol"),
        ({"type": "greetings", "protocol": 2}, "protocol"),
        (HELLO | {"secret": "short"}, "bad_message"),
        ({"type": "ping"}, "bad_message"),
        (HELLO, "no_table"),
    ],
)
def test_a_connection_that_cannot_begin_is_told_why(still, hello, code):
    answer = first_answer(still, "nosuchtable", hello)
    assert (answer["code"], answer["final"]) == (code, True)


def test_a_link_is_long_and_works_in_capitals(still):
    table_id = still.new_table().table_id
    assert len(table_id) == 16
    assert first_answer(still, table_id.upper())["type"] == "table"


@pytest.mark.parametrize(
    ("host", "usable"),
    [
        *((host, False) for host in ("localhost", "LOCALHOST.", "a.localhost", "127.0.0.2", "0.0.0.0", "[::1]")),
        ("[::ffff:7f00:1]", False),
        *((host, True) for host in ("192.0.2.7", "den.example", "[2001:db8::1]")),
    ],
)
def test_an_invitation_is_the_address_in_use_unless_that_is_local(still, host, usable):
    table_id = still.new_table().table_id
    # The name goes only into the Host header.
    loopback = socket.create_connection(("127.0.0.1", still.port))
    with connect(f"ws://{host}:3131/api/tables/{table_id}/socket", sock=loopback, proxy=None) as link:
        link.send(json.dumps(HELLO))
        assert json.loads(link.recv(30))["invitation"] == (f"http://{host}:3131/t/{table_id}" if usable else None)


def test_a_public_url_comes_first(proxied):
    ann = proxied.new_table()
    assert ann.table["invitation"] == f"{PUBLIC}/t/{ann.table_id}"


@pytest.mark.parametrize(
    "url", ["http://localhost:3131", "http://127.0.0.1", "cards.example", "http://a.example/b", "http://["]
)
def test_a_public_url_that_guests_could_not_use(url):
    with pytest.raises(ValueError, match="--public-url"):
        read_public_url(url)


@pytest.mark.parametrize(("suffix", "kind"), [("js", "text/javascript"), ("css", "text/css"), ("svg", "image/svg+xml")])
def test_media_types_whatever_the_system_says(proxied, suffix, kind):
    for path in STATIC.rglob(f"*.{suffix}"):
        status, headers, _ = proxied.http(f"/static/{path.relative_to(STATIC).as_posix()}")
        assert (status, headers.get_content_type(), headers["x-content-type-options"]) == (200, kind, "nosniff")


@pytest.mark.parametrize("path", ["/", "/t/anything"])
def test_a_page_may_load_nothing_from_elsewhere(still, path):
    _, headers, body = still.http(path)
    policy = dict(part.strip().split(" ", 1) for part in headers["content-security-policy"].split(";"))
    own = still.url.removeprefix("http://")
    assert (policy["default-src"], policy["script-src"], policy["frame-ancestors"]) == ("'none'", "'self'", "'none'")
    assert set(" ".join(policy.values()).split()) <= {"'none'", "'self'", "data:", f"ws://{own}", f"wss://{own}"}
    assert gzip.decompress(still.http(path, headers={"accept-encoding": "gzip"})[2]) == body
    assert still.http(path, headers={"if-none-match": headers["etag"]})[0] == 304


@pytest.mark.parametrize("path", ["/static/../pages.py", "/static/%2e%2e/pages.py", "/static/", "/api/tables/x"])
def test_only_the_pages_files_are_served(still, path):
    assert still.http(path)[0] == 404


def test_a_qr_code(still):
    status, headers, _ = still.http("/api/qr", {"link": f"{PUBLIC}/t/abc"})
    assert (status, headers.get_content_type()) == (200, "image/svg+xml")
    assert still.http("/api/qr", {"link": "x" * 301})[0] == 400


def test_other_programs_cookies_on_the_same_host_keep_nobody_out(server):
    device = Device(server)
    table = device.new_table()
    device.headers["cookie"] = f'a={"x" * 4000}; b={{"odd": "value"}}; {device.headers["cookie"]}; c={"y" * 5000}'
    assert (len(device.rooms), device.visit(table.table_id).table["you"]) == (1, 0)


def test_a_link_to_a_file_can_change_nothing_and_a_request_that_is_not_http_is_not_logged(server):
    device = Device(server)
    device.new_table()
    assert device.http("/api/file?call=" + quote('{"type": "erase"}'))[1]["code"] == "bad_message"
    assert len(device.http("/api/file?call=" + quote('{"type": "my_data"}'))[1]["tables"]) == 1
    with socket.create_connection(("127.0.0.1", server.port), 30) as raw:
        raw.sendall(b"GET /t/secret link HTTP/9\r\n\r\n")
        assert b" 400 " in raw.recv(100)
    assert server.log.read_text() == ""
