"""A push service on loopback, and the browsers behind it. It checks each signature and decrypts each message."""

import json
import queue
import re
import secrets
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from harness.faults import setting

# The server only names itself by this.
PUBLIC_URL = "https://cards.test"


def _text(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def _bytes(text):
    return urlsafe_b64decode(text + "==")


def at_noon():
    """Return the fields of a `subscribe` from where it is now about noon."""
    return {"zone": "?", "utc_offset": 60 * (12 - time.gmtime().tm_hour)}


class Inbox:
    """One browser's subscription. The service answers with each of `statuses`, and then with 201."""

    def __init__(self, origin):
        self.endpoint, self.statuses = f"{origin}/{secrets.token_hex(16)}", []
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {"p256dh": _text(point), "auth": _text(self._auth)}
        self.requests = queue.Queue()
        self.answering = threading.Event()
        self.answering.set()
        self.server_key = None

    def subscribe(self, device, **changes):
        self.server_key = device.ask("subscribe", endpoint=self.endpoint, **self.keys | at_noon() | changes)["key"]
        return self

    def next(self):
        """Wait for a message, and return it. `headers` then has those of its request."""
        self.headers, body = self.requests.get(timeout=30)
        token, key = re.fullmatch(r"vapid t=(.+),\s*k=(.+)", self.headers["authorization"]).groups()
        signed, _, signature = token.rpartition(".")
        r, s = (int.from_bytes(half) for half in (_bytes(signature)[:32], _bytes(signature)[32:]))
        public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _bytes(self.server_key))
        public.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
        claims = json.loads(_bytes(signed.partition(".")[2]))
        assert (key, claims["aud"], claims["sub"]) == (self.server_key, self.endpoint.rpartition("/")[0], PUBLIC_URL)
        assert time.time() < claims["exp"] < time.time() + 86400
        version = self.headers["content-encoding"]
        return json.loads(http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth, version=version))


class PushService(ThreadingHTTPServer):
    """`step` makes a server take this for the only push service there is. A redirect leads to the first inbox."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin, self.inboxes = f"http://127.0.0.1:{self.server_port}", []
        self.step = setting("thirtyone.push.sender", "SERVICES", re.escape(self.origin))

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        for inbox in self.inboxes:
            inbox.answering.set()
        self.shutdown()
        self.server_close()

    def inbox(self):
        self.inboxes.append(Inbox(self.origin))
        return self.inboxes[-1]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        [inbox] = [each for each in self.server.inboxes if each.endpoint.endswith(self.path)]
        inbox.requests.put((self.headers, self.rfile.read(int(self.headers["content-length"]))))
        inbox.answering.wait()
        with suppress(ConnectionError):
            self.send_response(inbox.statuses.pop(0) if inbox.statuses else 201)
            self.send_header("location", self.server.inboxes[0].endpoint)
            self.end_headers()

    def log_message(self, *_):
        pass


def as_subscribing_to(inbox):
    """Return a script that gives a page this subscription, as the browser's own would need its maker's service."""
    return f"""{{
        const own = {{
            toJSON: () => ({json.dumps({"endpoint": inbox.endpoint, "keys": inbox.keys})}),
            unsubscribe: async () => delete localStorage.serverKey,
        }};
        PushManager.prototype.getSubscription = async () => (localStorage.serverKey ? own : null);
        PushManager.prototype.subscribe = async ({{ applicationServerKey }}) => {{
            localStorage.serverKey = applicationServerKey;
            return own;
        }};
    }}"""
