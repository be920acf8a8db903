PYTHON ?= python$(shell cat .python-version)
# A build of torch from PyTorch's own index, such as cpu or cu132, which uv knows. Without one, torch comes from PyPI.
TORCH ?=
BIN := .venv/bin

.PHONY: run test

run: .venv/installed
	$(BIN)/rockburst

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
ifneq ($(TORCH),)
	$(BIN)/pip install --quiet 'uv>=0.14,<0.15'
	$(BIN)/uv pip install --quiet --python $(BIN)/python --no-deps --torch-backend $(TORCH) $(shell grep '^torch==' requirements.txt)
endif
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/pip install --quiet -r requirements-dev.txt
	touch $@
