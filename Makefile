# Each target sets up what it needs, in .venv. All that it takes is Python 3.11 or later.
PYTHON ?= $(shell for p in python3 python3.13 python3.12 python3.11 python; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e
# Installing compiles the catalogues.
SETUP := pyproject.toml constraints.txt $(wildcard src/thirtyone/language/catalogues/*.po)

.PHONY: words play play-terminal test check types

play: .venv/.play
	@$(BIN)/thirtyone serve --open $(ARGS)

play-terminal: .venv/.play
	@$(BIN)/thirtyone play $(ARGS)

test: .venv/.test
	$(BIN)/python -m pytest -n 2 $(ARGS)

check: .venv/.check node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports
	npx --no-install tsc
	npx --no-install biome ci --error-on-warnings

types: .venv/.play
	$(BIN)/python -m thirtyone.protocol.typescript

words: .venv/.test
	$(BIN)/python tools/catalogues.py $(if $(NEW),--new $(NEW))

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@

.venv/.made:
	$(if $(PYTHON),,$(error thirtyone needs Python 3.11 or later: install it, or run make PYTHON=/path/to/python))
	$(PYTHON) -m venv .venv
	@touch $@

.venv/.play: .venv/.made $(SETUP)
	@echo "Installing into .venv. This is done once."
	@$(INSTALL) .
	@touch $@

.venv/.test: .venv/.made $(SETUP)
	$(INSTALL) '.[test]'
	@touch $@

.venv/.check: .venv/.made $(SETUP)
	$(INSTALL) '.[test,check]'
	@touch $@
