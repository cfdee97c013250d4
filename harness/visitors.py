"""Reaches a server through a proxy on loopback. A `site` has a `root` folder, a `secure` port and its `authority`."""

import http.client
import json
import socket
import ssl
from contextlib import closing

from websockets.sync.client import connect

from harness.servers import Server

NAME = "cards.example.org"


class Visitor(Server):
    """The site as a browser at `address` reaches it. Its name is never looked up."""

    def __init__(self, site, address):
        super().__init__(site.root)
        self.site, self.address = site, address
        self.tls = ssl.create_default_context(cafile=site.authority)
        # The client reads and writes on two threads. With TLS 1.3, about one handshake in a thousand then hangs.
        self.tls.maximum_version = ssl.TLSVersion.TLSv1_2

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.hang_up()

    def _dial(self):
        raw = socket.create_connection(("127.0.0.1", self.site.secure), 30, (self.address, 0))
        raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return raw

    def http(self, path, body=None, headers=None):
        with closing(http.client.HTTPConnection("127.0.0.1")) as connection:
            connection.sock = self.tls.wrap_socket(self._dial(), server_hostname=NAME)
            headers = {"host": NAME, "origin": f"https://{NAME}", **(headers or {})}
            connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
            response = connection.getresponse()
            return response.status, response.headers, response.read()

    def socket(self, path, origin=f"https://{NAME}", **options):
        opening = connect(f"wss://{NAME}{path}", sock=self._dial(), ssl=self.tls, origin=origin, proxy=None, **options)
        return self._sockets.enter_context(opening)
