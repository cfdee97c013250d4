"""The examples in docstrings run. They may use the names that `thirtyone` exports without importing them."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

import thirtyone

PACKAGE = Path(thirtyone.__file__).parent
PUBLIC = {name: getattr(thirtyone, name) for name in thirtyone.__all__}
# Only modules with examples are imported, because some of the others are slow to load.
MODULES = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(PACKAGE.rglob("*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_examples_run(name):
    module = import_module(name)
    failed, attempted = doctest.testmod(module, globs=PUBLIC | vars(module), optionflags=doctest.ELLIPSIS)
    assert attempted and not failed


@pytest.mark.parametrize("name", PUBLIC)
def test_each_public_name_has_an_example(name):
    assert ">>> " in PUBLIC[name].__doc__
