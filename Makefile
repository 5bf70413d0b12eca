PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: run test check translations

run: $(READY)
	@$(BIN)/roundkeeper run

test: $(READY)
	$(BIN)/pytest -q -n auto

check: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q tests/locales

# Collect the sentences from the source and bring each language's catalogue in line with them.
translations: $(READY)
	$(BIN)/pybabel -q extract tgbot -o locales/messages.pot -k plural:1,2 -k phrase -k counted:1,2 \
		--add-location=file --omit-header --no-wrap
	$(BIN)/pybabel -q update -i locales/messages.pot -o locales/ru/messages.po -l ru \
		--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date --no-wrap

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q --disable-pip-version-check -c constraints.txt -e '.[dev]'
	touch $@
