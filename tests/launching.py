"""A server started as its user would start it."""

import subprocess

from tests.serving import Server


class Launched(Server):
    """`command` runs `thirtyone serve`, and `options` are Popen's."""

    def __init__(self, folder, command, **options):
        super().__init__(folder)
        self._command, self._options = list(map(str, command)), options

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self._command, stdout=subprocess.PIPE, stderr=log, encoding="utf-8", **self._options
            )
        line = self.process.stdout.readline()
        assert line.startswith("Thirty-one is at "), self.log.read_text()
        self.url = line.split()[-1]
        self.port = int(self.url.rpartition(":")[2])
        return self
