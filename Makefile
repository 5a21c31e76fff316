# Each target installs what it needs. All it takes is Python 3.11+, Node.js and make.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 6

.PHONY: serve build quick test lint format bench browsers lock

serve: .venv/installed
	$(BIN)/mkdocs serve

build: .venv/installed
	$(BIN)/mkdocs build --strict

# The tests that need no browser and no built site, but for a few long random trials.
quick: .venv/installed-dev
	$(PYTEST) --dist worksteal --quiet -m "not slow" tests/unit $(ARGS)

# One worker takes a whole file, so that the sites which a file builds are built once.
test: .venv/installed-dev
	$(BIN)/python -m tests.support.install chromium nginx mosquitto
	$(PYTEST) --dist loadfile $(ARGS)

lint: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	npx biome ci --error-on-warnings

format: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff format .
	npx biome format --write

bench: .venv/installed-dev
	$(BIN)/python -m tests.support.install chromium mosquitto
	$(BIN)/python -m benchmarks $(ARGS)

# Run the widgets in Firefox and WebKit, from Debian's packages.
browsers: .venv/installed-dev
	$(PIP) 'pip>=25.1' && $(PIP) --group browsers
	$(BIN)/python -m tests.support.install chromium firefox webkit mosquitto
	xvfb-run --auto-servernum $(BIN)/python -m pytest tests/browser/runtime/other_browsers.py $(ARGS)

# Pin the dependencies again after changing them in pyproject.toml.
lock: $(BIN)/python
	$(PIP) uv
	$(BIN)/uv pip compile pyproject.toml --group dev --universal --python-version 3.11 \
		--quiet --no-header --no-annotate --output-file requirements-dev.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements-dev.txt | $(BIN)/python
	$(PIP) --constraint requirements-dev.txt --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(PIP) --requirement requirements-dev.txt
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --include=dev --no-audit --no-fund
