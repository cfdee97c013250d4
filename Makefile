# Each target sets up what it needs, in .venv. All that it takes is Python 3.11 or later.
PYTHON ?= $(shell for p in python3 python3.13 python3.12 python3.11 python; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
SCRIPTS := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN := .venv/$(SCRIPTS)
PIP := $(BIN)/python -m pip --disable-pip-version-check
INSTALL := $(PIP) install --quiet -c constraints.txt -e
# Installing compiles the catalogues.
SETUP := pyproject.toml constraints.txt $(wildcard src/thirtyone/language/catalogues/*.po)

.PHONY: site screens words play play-terminal test test-slow test-lowest check types

play: .venv/.play
	@$(BIN)/thirtyone serve --open $(ARGS)

play-terminal: .venv/.play
	@$(BIN)/thirtyone play $(ARGS)

# The tests spend much of their time waiting for other processes, so three workers keep two cores busy.
test: .venv/.test
	$(BIN)/python -m pytest -n 3 --dist worksteal -m "not slow" $(ARGS)

test-slow: .venv/.test .venv/.browser-wheels
	$(BIN)/python -m pytest -n 3 -m slow $(ARGS)

# These tests use what is most likely to be missing from an old library.
QUICK := tests/env/test_batch.py::test_bad_actions_move_no_game tests/cli/test_play.py tests/cli/test_commands.py tests/protocol tests/server/test_timeouts.py \
	tests/server/test_serve.py tests/server/test_web.py tests/server/test_networks.py tests/terminal/test_proxies.py

test-lowest: .venv/.lowest
	.venv/lowest/$(SCRIPTS)/python -m pytest -n 2 $(QUICK) $(ARGS)

site: .venv/.play .venv/.browser-wheels node_modules
	$(BIN)/python tools/build_site.py $(or $(SITE),site) $(ARGS)

check: .venv/.check node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports
	npx --no-install tsc
	npx --no-install tsc -p tsconfig.workers.json
	npx --no-install biome ci --error-on-warnings

types: .venv/.play
	$(BIN)/python tools/typescript.py

words: .venv/.test
	$(BIN)/python tools/catalogues.py $(if $(NEW),--new $(NEW))

screens: .venv/.test
	THIRTYONE_SCREENS=$(or $(IN),en) THIRTYONE_TEXT="$(TEXT)" THIRTYONE_ZOOM="$(ZOOM)" THIRTYONE_WINDOW="$(WINDOW)" \
		$(BIN)/python -m pytest -n 2 tests/web/walk $(ARGS)

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@

.venv/.made:
	$(if $(PYTHON),,$(error thirtyone needs Python 3.11 or later: install it, or run make PYTHON=/path/to/python))
	$(PYTHON) -m venv .venv
	@touch $@

# The development pins are left out, because they have no wheels for some machines.
.venv/.play: .venv/.made $(SETUP)
	@echo "Installing into .venv. This is done once."
	@$(PIP) install --quiet -e .
	@touch $@

# The platform is that of the Pyodide in package.json.
.venv/.browser-wheels: .venv/.made constraints.txt Makefile
	rm -rf .venv/browser-wheels
	$(PIP) download --quiet --no-deps --only-binary :all: --dest .venv/browser-wheels \
		--platform pyemscripten_2026_0_wasm32 --python-version 3.14 -c constraints.txt msgspec
	@touch $@

.venv/.test: .venv/.made $(SETUP)
	$(INSTALL) '.[test]'
	@touch $@

.venv/.check: .venv/.made $(SETUP)
	$(INSTALL) '.[test,check]'
	@touch $@

.venv/.lowest: .venv/.made $(SETUP)
	$(PYTHON) -m venv --clear .venv/lowest
	$(PYTHON) tools/lowest_versions.py > .venv/lowest/versions.txt
	.venv/lowest/$(SCRIPTS)/python -m pip install --quiet --no-compile -c .venv/lowest/versions.txt -e . \
		babel hypothesis pytest pytest-timeout pytest-xdist
	@touch $@
