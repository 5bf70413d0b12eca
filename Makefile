PYTHON ?= python3
BIN := .venv/bin
RUNNABLE := .venv/.runnable
READY := .venv/.ready
INSTALL := $(BIN)/pip install -q --disable-pip-version-check -c constraints.txt
TOKEN_LINE := ^ *(export +)?TELEGRAM_BOT_TOKEN *= *[\"']?[[:alnum:]$$]

.PHONY: run quick test test-long test-postgres check translations docs screenshots bench kills

run: $(RUNNABLE)
	@if [ -n "$$TELEGRAM_BOT_TOKEN" ] || grep -Eiqs "$(TOKEN_LINE)" .env; \
	then exec $(BIN)/roundkeeper run; else exec $(BIN)/roundkeeper playground; fi

quick: $(READY)
	$(BIN)/pytest -q -n auto -m "not long" tests/core tests/locales tests/end_to_end/fights/test_first_fight.py

test: $(READY)
	$(BIN)/pytest -q -n auto -m "not long"

test-long: $(READY)
	$(BIN)/pytest -q -n auto -m long

test-postgres: $(READY)
	.ci/with-postgres $(BIN)/pytest -q -n auto -m engine tests/end_to_end

check: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q tests/locales

bench: $(READY)
	$(BIN)/python -m tests.benchmarks.speed

kills: $(READY)
	ROUNDKEEPER_TEST_KILLS=120 $(BIN)/pytest -q -rP tests/end_to_end/delivery/test_kills.py

# Collect the sentences from the source and bring each language's catalogue in line with them.
translations: $(READY)
	$(BIN)/pybabel -q extract tgbot -o locales/messages.pot -k plural:1,2 -k phrase -k counted:1,2 \
		--add-location=file --omit-header --no-wrap
	$(BIN)/pybabel -q update -i locales/messages.pot -o locales/ru/messages.po -l ru \
		--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date --no-wrap

# Rewrite the rules pages' tables from the rules' data.
docs: $(READY)
	$(BIN)/python -m tests.manual.tables

# With SCREENS=folder, every screen of the tour goes there too. Labels measure as on Android if Roboto is installed.
screenshots: $(READY)
	$(BIN)/python -m tests.browser.screenshots $(SCREENS)

# The development tools are most of the download, so a first `make run` does not wait for them.
$(RUNNABLE): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) -e .
	touch $@

$(READY): $(RUNNABLE)
	$(INSTALL) -e '.[dev]'
	touch $@
