PYTHON ?= python3
BIN := .venv/bin

.PHONY: generate editor test lint

# Regenerate generated/ from defs/, by the jobs in pyproject.toml.
generate: .venv/.has-tdgen
	$(BIN)/python tools/index_hooks.py
	$(BIN)/tdgen

# Let LLVM's TableGen language server follow the includes of defs/.
editor: .venv/.has-tdgen
	$(BIN)/tdgen --compile-commands tablegen_compile_commands.yml

test: .venv/.has-test
	$(BIN)/pytest -q -n auto

lint: .venv/.has-lint
	$(BIN)/ruff check .
	$(BIN)/black --check -q .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python tools/index_hooks.py --check
	$(BIN)/tdgen --check --strict

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.has-tdgen: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e .
	@touch $@

.venv/.has-%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e '.[test,$*]'
	@touch $@ .venv/.has-tdgen .venv/.has-test
