PYTHON ?= python3
BIN := .venv/bin
TRANSLATIONS := webapp/translations
CATALOGUES := $(patsubst %.po,%.mo,$(wildcard $(TRANSLATIONS)/*/LC_MESSAGES/messages.po))
override NEW := $(subst -,_,$(NEW))

.PHONY: run test lint check messages

# Flags for the server go in ARGS: make run ARGS="--port 8080"
run: .venv/installed $(CATALOGUES)
	$(BIN)/battleship serve $(ARGS)

# Runs every test. A browser test often waits for the browser, so three processes suit two cores.
test: .venv/installed-for-tests $(CATALOGUES)
	$(BIN)/pytest --numprocesses=3 --dist=worksteal $(ARGS)

# Runs the linters and the tests that need no browser. Use it before each commit.
check: lint .venv/installed-for-tests $(CATALOGUES)
	$(BIN)/pytest --quiet --numprocesses=auto --dist=worksteal --ignore=tests/browser $(ARGS)

lint: .venv/installed-for-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Puts the site's current messages into every catalogue. To start one: make messages NEW=it
messages: .venv/installed
	$(BIN)/pybabel -q extract --mapping-file=pyproject.toml --add-location=file --project=Battleship \
		--output-file=messages.pot .
ifdef NEW
	@test ! -e $(TRANSLATIONS)/$(NEW) || { echo "$(NEW) already has a catalogue."; exit 1; }
	$(BIN)/pybabel init --input-file=messages.pot --output-dir=$(TRANSLATIONS) --locale=$(NEW)
endif
	$(BIN)/pybabel -q update --input-file=messages.pot --output-dir=$(TRANSLATIONS) \
		--ignore-obsolete --ignore-pot-creation-date

%.mo: %.po | .venv/installed
	$(BIN)/python $(TRANSLATIONS)/compile_catalogues.py

.venv/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.txt --editable .
	touch $@

# The tests start Python many times, and it is often told not to save bytecode. So compile it here.
.venv/installed-for-tests: .venv/installed
	$(BIN)/pip install --quiet --requirement requirements.txt
	$(BIN)/python -m compileall -q -x starter-files webapp
	$(BIN)/battleship check webapp/rules/battleship_functions.py >/dev/null # Builds the sandbox.
	touch $@

.venv/installed-for-lint: .venv/installed
	$(BIN)/pip install --quiet --constraint requirements.txt --editable '.[course,lint]'
	touch $@
