PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: chat run test lint bench soak train pins

chat: $(VENV)/has-bot
	@$(BIN)/empathybot chat

run: $(VENV)/has-bot
	@$(BIN)/empathybot run

test: $(VENV)/has-dev
	$(BIN)/pytest

lint: $(VENV)/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: $(VENV)/has-peers $(VENV)/wefe/has-wefe
	WEFE_PYTHON=$(VENV)/wefe/bin/python $(BIN)/python -m bench.speed

soak: $(VENV)/has-dev
	$(BIN)/python -m bench.soak

train: $(VENV)/has-train
	$(BIN)/python -m training.reader

# The versions that deploy/ installs: those of a new environment with nothing else in it.
pins:
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/pip install --quiet ".[postgres]"
	build/pins/bin/pip freeze --exclude empathybot > deploy/constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-bot: pyproject.toml | $(BIN)/pip
	@echo "Installing into $(VENV). This takes a minute or two, once."
	$(BIN)/pip install --quiet --editable .
	@touch $@

$(VENV)/has-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@ $(VENV)/has-bot

$(VENV)/has-train: $(VENV)/has-bot
	$(BIN)/pip install --quiet --editable ".[train]"
	@touch $@

$(VENV)/has-peers: $(VENV)/has-dev
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet --editable ".[bench]"
	@touch $@

# WEFE needs an older numpy.
$(VENV)/wefe/has-wefe: | $(BIN)/pip
	$(PYTHON) -m venv $(VENV)/wefe
	$(VENV)/wefe/bin/pip install --quiet wefe==1.0.1
	@touch $@
