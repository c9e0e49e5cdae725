PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check
TYPES := $(shell find astar_cli -name '*.pxd')
REMOVE_COMPILED := find astar_cli \( -name '*.so' -o -name '*.c' \) -delete

.PHONY: demo install test lint bench picture wheel test-bounds clean

demo: install
	$(BIN)/astar solve mazes/wall.txt

install: $(VENV)/.installed

test: install $(VENV)/.dev
	$(BIN)/pytest --kernel=compiled
	$(BIN)/pytest --kernel=interpreted tests/search

lint: install $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# MAPS is a folder of Moving AI .map and .scen files. Without it, mazes are generated.
bench: install $(VENV)/.bench
	$(BIN)/python tests/benchmarks/searches.py $(MAPS)
	$(BIN)/python tests/benchmarks/terrain.py
	$(BIN)/python tests/benchmarks/routes.py
	$(BIN)/python tests/benchmarks/rules.py
	$(BIN)/python tests/benchmarks/queries.py
	$(BIN)/python tests/benchmarks/scaling.py
	$(BIN)/python tests/benchmarks/pictures.py
	$(BIN)/python tests/benchmarks/exploring.py
	$(BIN)/python tests/benchmarks/searches.py --interpreted $(MAPS)
	$(BIN)/python tests/benchmarks/processes.py

picture: install
	$(BIN)/python docs/make_picture.py

# An sdist and, built from it, one Linux wheel for this Python (3.11 at least) and all later ones.
wheel: $(VENV)/.wheel
	rm -rf build/wheel
	ASTAR_ABI3=1 $(BIN)/python -m build --outdir build/wheel
	PATH="$(abspath $(BIN)):$$PATH" auditwheel repair --wheel-dir dist build/wheel/*.whl
	cp build/wheel/*.tar.gz dist

# The suite, in a copy of the tree, on a build that checks every index.
test-bounds:
	rm -rf build/bounds && mkdir -p build/bounds
	git ls-files | tar -cf - -T - | tar -xf - -C build/bounds
	sed -i.bak 's/boundscheck=False/boundscheck=True/' $(addprefix build/bounds/,$(TYPES:.pxd=.py))
	$(MAKE) -C build/bounds test

clean:
	rm -rf $(VENV) build dist *.egg-info
	$(REMOVE_COMPILED)

# PYTHON=... replaces the environment's Python if it is another. venv alone would keep the old one.
version_of = $(shell $(1) --version 2>&1 || true)
ifeq ($(origin PYTHON),command line)
ifneq ($(call version_of,$(PYTHON)),$(call version_of,$(BIN)/python))
.PHONY: $(VENV)/.created
REMOVE_OLD_PYTHON := rm -f $(VENV)/.created $(BIN)/python*
endif
endif

$(VENV)/.created:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 10))' || { \
		echo "astar needs Python 3.10 or later; name one, as in: make demo PYTHON=python3.12" >&2; \
		exit 1; }
	$(REMOVE_OLD_PYTHON)
	$(PYTHON) -m venv $(VENV)
	$(PIP) install --quiet 'pip>=25.1'
	touch $@

# A compiled module shadows its source, so an edit to the source must rebuild it.
$(VENV)/.installed: $(VENV)/.created pyproject.toml setup.py $(TYPES) $(TYPES:.pxd=.py)
	$(REMOVE_COMPILED)
	@echo "Installing astar. Compiling its search takes a minute or two."
	$(PIP) install --editable '.[images,maps]'
	$(BIN)/python -m compileall -q astar_cli
	$(BIN)/astar --version
	touch $@

$(VENV)/.dev $(VENV)/.bench $(VENV)/.wheel: $(VENV)/.%: $(VENV)/.created pyproject.toml
	$(PIP) install --quiet --group $*
	touch $@
