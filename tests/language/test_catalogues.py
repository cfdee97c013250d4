"""Every catalogue has exactly the entries of the source, and the check that says so can fail."""

import ast
import io
import json

import pytest
from babel.messages import Catalog

from thirtyone.engine.rules import PRESETS
from tools import catalogues

SHIPPED = sorted(catalogues.SOURCES.glob("*.po"))


@pytest.fixture(scope="module")
def template():
    return catalogues.extract()


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.name)
def test_a_catalogue_is_complete_and_as_make_words_writes_it(path, template):
    catalogue, written = catalogues.read(path), io.BytesIO()
    assert list(catalogues.problems(catalogue, template)) == []
    catalogues.write(catalogues.updated(catalogue, template), written)
    assert written.getvalue().decode().splitlines() == path.read_text(encoding="utf-8").splitlines(), "run: make words"
    [start] = [each for each in catalogue if (each.context or "").startswith("the preset that a new visitor")]
    assert start.string in PRESETS


def catalogue_of(entries, locale=None):
    catalogue = Catalog(locale)
    for text, translation in entries.items():
        catalogue.add(text, translation, [("web/js/app.js", None)])
    return catalogue


DEALS, BOTS = "{name} deals.", ("one bot for {name}", "{count} bots for {name}")
SOUND = {DEALS: "{name} gibt.", BOTS: ("ein Bot für {name}", "{count} Bots für {name}")}


@pytest.mark.parametrize(
    ("entries", "problem"),
    [
        ({BOTS: SOUND[BOTS]}, "missing"),
        (SOUND | {DEALS: ""}, "missing"),
        (SOUND | {BOTS: ("ein Bot für {name}", "")}, "missing"),
        (SOUND | {"Gone": "Weg"}, "stale"),
        (SOUND | {DEALS: "Jemand gibt."}, "placeholders differ"),
        (SOUND | {DEALS: "{Name} gibt."}, "placeholders differ"),
        (SOUND | {DEALS: "{name} gibt {cards}."}, "placeholders differ"),
        (SOUND | {DEALS: "{name gibt."}, "placeholders differ"),
        (SOUND | {DEALS: "{name!r} gibt."}, "placeholders differ"),
        (SOUND | {BOTS: ("ein Bot", "{count} Bots für {name}")}, "placeholders differ"),
        (SOUND | {BOTS: ("ein Bot für {name}", "Bots für {name}")}, "placeholders differ"),
    ],
)
def test_each_kind_of_fault_is_found(entries, problem):
    template = catalogue_of(dict.fromkeys(SOUND))
    assert list(catalogues.problems(catalogue_of(SOUND, "de"), template)) == []
    [found] = catalogues.problems(catalogue_of(entries, "de"), template)
    assert found.startswith(problem)


def test_the_text_of_every_entry_in_python_is_written_out_and_found(template):
    calls = 0
    for path in catalogues.PACKAGE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", None) in catalogues.KEYWORDS:
                texts = [ast.literal_eval(each) for each in call.args[: 1 if call.func.id == "tr" else 2]]
                found = template.get(texts[1], texts[0]) if call.func.id == "trc" else template.get(texts[0])
                assert found and found.pluralizable == (call.func.id == "trn"), (path.name, texts)
                calls += 1
    assert calls > 300


def test_a_new_language_is_one_file_and_brings_its_own_plural_rule(tmp_path, template):
    polish = catalogues.updated(Catalog("pl"), template)
    assert all(len(message.string) == 3 for message in catalogues.entries(polish) if message.pluralizable)
    catalogues.compile_all({"pl": polish}, tmp_path)
    plurals = json.loads((tmp_path / "pl.json").read_text(encoding="utf-8"))["plurals"]
    assert [plurals[count] for count in (1, 2, 5, 12, 22, 112)] == list("012212")
    assert list(json.loads((tmp_path / "index.json").read_text(encoding="utf-8"))) == ["en", "pl"]
