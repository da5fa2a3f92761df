PYTHON ?= python3
BIN := .venv/bin
# The work is spread over processes; threads inside each would only compete.
export OMP_NUM_THREADS := 1
export OPENBLAS_NUM_THREADS := 1

.PHONY: verify test docs docs-check lint bench

# The main job: derive and cross-check every claim, and meanwhile generate the evaluators anew.
verify: .venv/installed
	$(BIN)/haarlab generate --check >/dev/null & $(BIN)/haarlab verify && wait $$!
	@echo "The generated evaluators are up to date."

test: .venv/installed-test
	$(BIN)/pytest -n auto --dist loadscope -m "not docs" --nbval --nbval-current-env tests notebooks

docs: .venv/installed-docs
	$(BIN)/sphinx-build -q -W --keep-going -b html -c docs . build/site

# Needs Chromium and pdflatex.
docs-check: .venv/installed-test docs
	$(BIN)/pytest -n auto -m docs tests

lint: .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-test
	@set -e; for script in benchmarks/[a-z]*.py; do printf '\n## %s\n\n' $$script; $(BIN)/python $$script; done

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	touch .venv/installed $@
