# Each target first makes the environment in .venv, if it is not there yet.
FITS := import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))
PYTHON ?= $(firstword $(foreach name,python3 python3.14 python3.13 python3.12 python3.11 python, \
	$(shell $(name) -c '$(FITS)' 2>/dev/null && echo $(name))))
BIN := .venv/bin
PYTEST := -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

.PHONY: python demo install test test-lowest lint clean

demo: install
	for mode in catch escape lovers; do $(BIN)/bandida solve --seed 1 --mode $$mode || exit; echo; done

install: .venv/installed

test: .venv/installed-dev
	$(BIN)/python $(PYTEST)

# The same tests, with each dependency at the lowest version that pyproject.toml allows.
test-lowest: python
	$(PYTHON) -m venv --clear build/lowest
	$(PYTHON) .ci/lowest.py > build/lowest.txt
	build/lowest/bin/python -m pip install --quiet --disable-pip-version-check -c build/lowest.txt -e '.[dev,dask]'
	build/lowest/bin/python $(PYTEST)

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npm run --silent lint

clean:
	rm -rf .venv node_modules build dist *.egg-info

python:
	@$(or $(PYTHON),false) -c '$(FITS)' || { echo "bandida needs Python 3.11, 3.12, 3.13 or 3.14. Install one of them," \
		"or name it: make PYTHON=/path/to/python3.13" >&2; exit 1; }

$(BIN)/python:
	@$(MAKE) --no-print-directory python
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

node_modules/installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[dev,dask]'
	touch $@ .venv/installed
