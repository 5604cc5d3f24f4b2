PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint check

# Flags for the server go in ARGS: make run ARGS="--port 8080"
run: .venv/installed
	$(BIN)/battleship serve $(ARGS)

# Runs every test. A browser test often waits for the browser, so three processes suit two cores.
test: .venv/installed-for-tests
	$(BIN)/pytest --numprocesses=3 --dist=worksteal $(ARGS)

# Runs the linters and the tests that need no browser. Use it before each commit.
check: lint .venv/installed-for-tests
	$(BIN)/pytest --quiet --numprocesses=auto --dist=worksteal --ignore=tests/browser $(ARGS)

lint: .venv/installed-for-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.txt --editable .
	touch $@

.venv/installed-for-tests: .venv/installed
	$(BIN)/pip install --quiet --requirement requirements.txt
	$(BIN)/battleship check webapp/rules/battleship_functions.py >/dev/null # Builds the sandbox.
	touch $@

.venv/installed-for-lint: .venv/installed
	$(BIN)/pip install --quiet --constraint requirements.txt --editable '.[course,lint]'
	touch $@
