"""Compiled code is cached for exactly its sources, and only those who need it pay for it."""

import inspect
import shutil
import subprocess
import sys
from pathlib import Path

import thirtyone
from thirtyone.kernel import compiling


def python(code, *arguments, **options):
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done


def test_the_cache_is_named_after_the_sources(tmp_path, monkeypatch):
    package = shutil.copytree(
        Path(thirtyone.__file__).parent, tmp_path / "thirtyone", ignore=shutil.ignore_patterns("web", "__pycache__")
    )
    monkeypatch.setattr(compiling, "__file__", str(package / "kernel" / "compiling.py"))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    uncached = inspect.unwrap(compiling.cache_folder)

    def folders_after_editing(name):
        with (package / name).open("a") as source:
            source.write("# edited\n")
        return uncached("kernel"), uncached("expert")

    first = folders_after_editing("cli/main.py")
    assert {folder.parent for folder in first} == {tmp_path / "cache"}
    assert folders_after_editing("terminal/screen.py") == first
    seen = set(first)
    for name in ("expert/features.py", "expert/compiled/search.py"):
        kernel, expert = folders_after_editing(name)
        assert kernel == first[0] and expert not in seen
        seen.add(expert)
    for name in ("policies/greedy.py", "engine/scoring.py", "game/shuffle.py", "kernel/play.py"):
        folders = folders_after_editing(name)
        assert seen.isdisjoint(folders)
        seen.update(folders)


def test_each_entry_point_is_cached_with_its_own_package():
    from thirtyone.expert.compiled.search import look_ahead
    from thirtyone.kernel.match import play_deals

    assert Path(look_ahead.stats.cache_path).parent == compiling.cache_folder("expert")
    assert Path(play_deals.stats.cache_path).parent == compiling.cache_folder("kernel")


def test_only_the_first_run_compiles_and_it_shows_progress(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    (tmp_path / "tiny.py").write_text(
        "from thirtyone.kernel import compiling\n"
        "__name__, compiling.PROGRESS_SECONDS = 'thirtyone.kernel', -1\n"
        "@compiling.compiled\ndef same(number): return number\n"
        "@compiling.entry_point\ndef double(number): return 2 * same(number)\n"
    )
    code = "import tiny; assert tiny.double(2) == 4"
    assert len(python(code, cwd=tmp_path).stderr.splitlines()) == 2
    assert python(code, cwd=tmp_path).stderr == ""
