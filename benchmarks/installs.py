"""Install the package as its users do, and use it. Run: python -m benchmarks.installs

For each of Python 3.11, 3.12 and 3.13, found on the PATH or in pyenv, a new environment in a temporary
folder gets the wheel and its newest dependencies. Then the package is taken out and installed again
from this checkout's git URL, which means its last commit. Nothing is on the PATH but the environment
and git. Each install is made read-only and used with an empty home; root uses it as `nobody`, since
root can write anywhere. It plays a terminal game, a browser game (every file of the page, then the
real protocol) and an arena match. The wheel's match is of built-in bots, which compiles the kernel,
and git's is of a bot's file, in worker processes.

`--help` is the median of 11 runs. The page's time runs from starting `thirtyone serve` until the page
and all its files have been fetched. Its first time is the install's first run of any kind.

Last, the README's `uvx` line is run on the same git URL, with an empty home, and a browser game is
played. `--uvx` does only that. It needs uv on the PATH.
"""

import json
import os
import random
import re
import shlex
import shutil
import stat
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.clients import play_to_the_end
from harness.servers import Launched

ROOT = Path(__file__).resolve().parents[1]
VERSIONS = ("3.11", "3.12", "3.13")
NOBODY = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", timeout=900, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
    return done


def find_python(version):
    pyenv = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser()
    for python in filter(None, [shutil.which(f"python{version}"), *pyenv.glob(f"versions/{version}.*/bin/python")]):
        asked = subprocess.run([python, "-c", "import sys; print(sys.base_prefix)"], capture_output=True, text=True)
        if asked.returncode == 0:
            return Path(asked.stdout.strip())
    raise SystemExit(f"Python {version} is neither on the PATH nor in pyenv")


def play_the_expert(server):
    rules = {"lives": 1, "lap_limit": 2}
    ann = server.new_table(bots=["expert"], rules=rules, settings={"pace": "fast"}, start=True)
    send = ann.send
    ann.send = lambda *kind, **fields: time.sleep(0.06) or send(*kind, **fields)  # within the limit
    play_to_the_end([ann], random.Random(1))
    assert b'"review"' in server.http(f"/api/tables/{ann.table_id}/games/1/review/0")[2]


def try_uvx(root):
    line = re.search(r"^uvx .*", (ROOT / "README.md").read_text(encoding="utf-8"), re.M)[0]
    command = [*shlex.split(re.sub(r"git\+\S+", f"git+{ROOT.as_uri()}", line), comments=True), "--port", 0]
    (home := root / "home of uvx").mkdir()
    env = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "XDG_", "THIRTYONE_"))}
    # The line opens a browser, for which `true` stands in.
    env |= {"HOME": str(home), "BROWSER": "true", "UV_PYTHON": str(find_python(VERSIONS[0]) / "bin" / "python3")}
    for when in ("at first", "again"):
        start = time.perf_counter()
        with Launched(root / "uvx", command, env=env, cwd=home) as server:
            assert server.http("/")[0] == server.http("/static/words/de.json")[0] == 200
            print(f"uvx from git: the page {time.perf_counter() - start:.1f} s {when}", flush=True)
            play_the_expert(server)
        assert "Traceback" not in server.log.read_text(), server.log.read_text()


class Install:
    def __init__(self, root, version):
        self.version, self.folder = version, root / version
        self.bin, prefix = self.folder / "env" / "bin", find_python(version)
        self.env = {"PATH": f"{self.bin}{os.pathsep}{root / 'tools'}"}
        if NOBODY and not all(folder.stat().st_mode & stat.S_IXOTH for folder in (prefix, *prefix.parents)):
            # This Python is in root's home, where nobody else may run it.
            unneeded = shutil.ignore_patterns("site-packages", "test", "*.opt-?.pyc", "*.a")
            prefix = shutil.copytree(prefix, self.folder / "python", symlinks=True, ignore=unneeded)
            self.env["LD_LIBRARY_PATH"] = str(prefix / "lib")
        run(prefix / "bin" / f"python{version}", "-m", "venv", self.bin.parent, env=self.env)
        self.package = self.bin.parent / "lib" / f"python{version}" / "site-packages" / "thirtyone"

    def pip(self, *arguments):
        run(self.bin / "python", "-m", "pip", *arguments, env=os.environ | self.env, cwd=self.folder)

    def install(self, kind, source):
        if self.package.exists():
            run("chmod", "-R", "u+w", self.package)
            self.pip("uninstall", "--yes", "thirtyone")
        self.pip("install", source)
        run("chmod", "-R", "a-w", self.package)
        self.kind, self.home = kind, self.folder / f"home of {kind}"
        self.home.mkdir()
        self.home.chmod(0o777)
        self.as_user = {"env": self.env | {"HOME": str(self.home)}, "cwd": self.home, **NOBODY}
        check = "import os, shutil, sys; assert not os.access(sys.argv[1], os.W_OK) and not shutil.which('node')"
        run(self.bin / "python", "-c", check, self.package, **self.as_user)

    def thirtyone(self, *arguments):
        return run(self.bin / "thirtyone", *arguments, input="", **self.as_user)

    def server(self):
        return Launched(self.folder / "server", [self.bin / "thirtyone", "serve", "--port", 0], **self.as_user)

    def time_to_page(self):
        static = self.package / "web"
        files = [path for path in static.rglob("*.*") if path.suffix != ".ts"]
        start = time.perf_counter()
        with self.server() as server:
            assert server.http("/")[2] == (static / "index.html").read_bytes()
            for path in files:
                assert server.http(f"/static/{path.relative_to(static).as_posix()}")[2] == path.read_bytes(), path
            assert server.http("/api/catalogue")[0] == 200
            return time.perf_counter() - start

    def time_to_help(self):
        start = time.perf_counter()
        assert "arena" in self.thirtyone("--help").stdout
        return time.perf_counter() - start

    def play_in_the_terminal(self):
        assert "Saved" in run(self.bin / "thirtyone", "play", "Ann", input="d\n1\n", **self.as_user).stdout
        played = self.thirtyone("play", "bot:expert", "bot:steady", "bot:beginner")
        assert not played.stderr, played.stderr
        assert json.loads(self.thirtyone("games", "--json").stdout)[0]["winner"] is not None

    def play_in_the_browser(self):
        with self.server() as server:
            play_the_expert(server)
        assert not server.log.read_text(), server.log.read_text()

    def play_in_the_arena(self):
        shutil.copy(ROOT / "examples" / "early_knocker.py", self.home)
        bot = "steady" if self.kind == "wheel" else "early_knocker.py:play"
        assert json.loads(self.thirtyone("arena", bot, "greedy", "--games", 200, "--json").stdout)["games"] == 200

    def play(self):
        self.play_in_the_terminal()
        self.play_in_the_browser()
        self.play_in_the_arena()
        print(f"{self.version} from {self.kind}: a terminal game, a browser game and an arena match", flush=True)


def main(root, pool):
    root.chmod(0o755)
    (root / "tools").mkdir()
    (root / "tools" / "git").symlink_to(shutil.which("git"))
    building = pool.submit(run, sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", root, ROOT)
    installs = list(pool.map(lambda version: Install(root, version), VERSIONS))
    building.result()
    [wheel] = root.glob("*.whl")
    print(f"{wheel.name}: {wheel.stat().st_size / 1e3:,.0f} KB", flush=True)
    for kind, source in (("wheel", wheel), ("git", f"git+{ROOT.as_uri()}")):
        list(pool.map(Install.install, installs, [kind] * len(installs), [source] * len(installs)))
        for each in installs:
            first, again = each.time_to_page(), each.time_to_page()
            helped = statistics.median(each.time_to_help() for _ in range(11))
            print(
                f"{each.version} from {kind}: --help {helped:.3f} s; the page {first:.2f} s at first, then {again:.2f}"
            )
        list(pool.map(Install.play, installs))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(4) as pool:
        if "--uvx" not in sys.argv:
            main(Path(folder), pool)
        try_uvx(Path(folder))
