PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
TYPES := $(shell find astar_cli -name '*.pxd')
REMOVE_COMPILED := find astar_cli \( -name '*.so' -o -name '*.c' \) -delete

.PHONY: demo install test lint bench picture test-bounds clean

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
	$(BIN)/python tests/benchmarks/processes.py
	$(BIN)/python tests/benchmarks/scaling.py
	$(BIN)/python tests/benchmarks/pictures.py
	$(BIN)/python tests/benchmarks/searches.py --interpreted $(MAPS)

picture: install
	$(BIN)/python docs/make_picture.py

# The suite, in a copy of the tree, on a build that checks every index.
test-bounds:
	rm -rf build/bounds && mkdir -p build/bounds
	git ls-files | tar -cf - -T - | tar -xf - -C build/bounds
	sed -i.bak 's/boundscheck=False/boundscheck=True/' $(addprefix build/bounds/,$(TYPES:.pxd=.py))
	$(MAKE) -C build/bounds test

clean:
	rm -rf $(VENV) build *.egg-info
	$(REMOVE_COMPILED)

$(VENV)/.created:
	$(PYTHON) -m venv $(VENV)
	$(PIP) install 'pip>=25.1'
	touch $@

# A compiled module shadows its source, so an edit to the source must rebuild it.
$(VENV)/.installed: $(VENV)/.created pyproject.toml setup.py $(TYPES) $(TYPES:.pxd=.py)
	$(REMOVE_COMPILED)
	$(PIP) install --editable '.[images,maps]'
	$(BIN)/python -m compileall -q astar_cli
	touch $@

$(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: $(VENV)/.created pyproject.toml
	$(PIP) install --group $*
	touch $@
