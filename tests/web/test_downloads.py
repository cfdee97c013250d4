"""Downloads that fail."""

import socket

from harness.browsers import expect
from harness.databases import run_sql
from harness.devices import Device


def raw_answer(device, path):
    request = (
        f"GET {path} HTTP/1.1\r\nhost: 127.0.0.1\r\nconnection: close\r\ncookie: thirtyone={device.cookie}\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", device.server.port), 30) as connection:
        connection.sendall(request.encode())
        return b"".join(iter(lambda: connection.recv(65536), b""))


def test_a_download_that_fails_says_so_and_saves_nothing(home):
    device = Device(home.server)
    device.play_bots()
    page, saved = home.browser_of(device), []
    page.on("download", lambda download: saved.append(download))
    page.goto(f"{home.url}/me")
    page.locator(".past li").wait_for()
    link, toast = page.get_by_role("link", name="Download my data"), page.locator("#toast")
    assert raw_answer(device, "/api/me/data").endswith(b"\r\n0\r\n\r\n")

    # Only the games' records need this table, and they come after the first piece.
    run_sql(home.folder, "ALTER TABLE steps RENAME TO hidden")
    assert raw_answer(device, "/api/me/data").endswith(b'"games":[\r\n')
    assert "damaged" in home.server.log.read_text()
    link.press("Enter")
    expect(toast).to_contain_text("broke off")

    run_sql(home.folder, "ALTER TABLE players RENAME TO absent")
    link.press("Enter")
    expect(toast).to_contain_text("damaged")
    assert saved == []
