import io
import os
from pathlib import Path
from typing import NamedTuple

import pytest

from tools import catalogues

NEED_COMPILED_CODE = {"bots", "coach", "env", "expert", "kernel", "lab"}


def pytest_configure(config):
    """No test depends on the locale, or meets old catalogues. Under xdist this runs before any worker starts."""
    if hasattr(config, "workerinput"):
        return
    # This outranks any locale but C, which is English anyway. Servers that outlive a test inherit it too.
    os.environ["LANGUAGE"] = "en"
    compiled = catalogues.COMPILED / "index.json"
    sources = [catalogues.SOURCES, *catalogues.SOURCES.glob("*.po"), Path(catalogues.__file__)]
    if not compiled.exists() or compiled.stat().st_mtime < max(source.stat().st_mtime for source in sources):
        catalogues.compile_all(catalogues.shipped(), catalogues.COMPILED)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    # The first worker is handed the first tests, so it compiles alone and the others do not repeat its work.
    items.sort(key=lambda item: item.path.parent.name not in NEED_COMPILED_CODE)
    # A test that needs a browser, or the built site, is slow.
    for item in items:
        if {"playwright", "site"} & {*item.fixturenames} or item.path.name == "test_other_browsers.py":
            item.add_marker("slow")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test touches the games of whoever runs it, or depends on their terminal."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("THIRTYONE_DATA", str(folder))
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def no_locale(monkeypatch):
    """Unset the locale, so that a test's own LANGUAGE counts even where the tests are run in the C locale."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def command(capsys, monkeypatch):
    """Run `thirtyone` in this process, which is many times quicker than starting one."""
    from thirtyone.cli import main

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Outcome(stopped.value.code, *capsys.readouterr())

    return run
