PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint lint-page bench soak screenshots firmware

demo: .venv/installed
	@$(BIN)/companion demo

test: .venv/installed
	@$(BIN)/python -m compileall -q companion firmware_bridge hardware scoring
	$(BIN)/pytest -n auto

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

lint-page: .ci/page/node_modules
	npm --prefix .ci/page run --silent check

bench: .venv/installed
	$(BIN)/python -m tests.benchmarks $(PARTS)

soak: .venv/installed
	SOAK_CYCLES=200 $(BIN)/pytest -s --timeout=900 tests/companion/end_to_end/test_soak.py

screenshots: .venv/installed
	$(BIN)/python -m tests.screenshots
	$(BIN)/python -m tests.phone_pictures

firmware: .venv/installed
	$(BIN)/python -m tests.firmware_images

.ci/page/node_modules: .ci/page/package-lock.json
	npm --prefix .ci/page ci --silent
	@touch $@

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@
