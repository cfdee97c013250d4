"""The examples in the README and the docs work as printed. `<!-- not run -->` above a block exempts it."""

import re
import shlex
from pathlib import Path

import pytest

from harness.checks import blocks

ROOT = Path(__file__).parent.parent


def pages(language):
    paths = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    found = {path.name: blocks(path.read_text(encoding="utf-8"), language) for path in paths}
    return [pytest.param(examples, id=name) for name, examples in found.items() if examples]


def trimmed(text):
    return [line.rstrip() for line in text.strip("\n").splitlines()]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("examples", pages("python"))
def test_python_examples_run(examples):
    """A page's blocks share their names, as they would for a reader who types them in order."""
    names = {"__name__": "example"}
    for example in examples:
        exec(example, names)


@pytest.mark.parametrize("examples", pages("console"))
def test_commands_print_what_the_page_shows(examples, command):
    for example in examples:
        before, *runs = re.split(r"^\$ ", example, flags=re.MULTILINE)
        assert not before, "a console block starts with a command"
        for run in runs:
            line, _, shown = run.partition("\n")
            program, *arguments = shlex.split(line, comments=True)
            assert program == "thirtyone", f"cannot run {line!r}: use an sh block, or mark it <!-- not run -->"
            outcome = command(*arguments)
            assert trimmed(outcome.out + outcome.err) == trimmed(shown), line


def test_only_marked_blocks_are_skipped():
    text = "<!-- not run -->\n```python\na\n```\n\n```sh\nb\n```\n\n```python\nc\n```\n"
    assert blocks(text, "python") == ["c\n"]


@pytest.mark.parametrize(
    "page", [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
