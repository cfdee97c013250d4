"""Runs the command in its arguments until its own input closes, which happens however the server ends."""

import os
import subprocess
import sys
import threading

GRACE_SECONDS = 2


def _stop_with_the_server(tunnel: subprocess.Popen[bytes]) -> None:
    sys.stdin.buffer.read()
    tunnel.terminate()
    threading.Timer(GRACE_SECONDS, tunnel.kill).start()


if __name__ == "__main__":
    try:
        started = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(error.strerror)
    threading.Thread(target=_stop_with_the_server, args=[started]).start()
    # An ordinary exit would wait for the threads.
    os._exit(started.wait())
