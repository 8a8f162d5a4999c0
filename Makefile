# Every target sets up what it needs, in .venv or build/.
PYTHON ?= python3
NEWEST_PYTHON ?= python3.14
BIN := .venv/bin
MM := $(BIN)/mm
WHEELS := build/site-wheels
PORT ?= 8000
CPP := $(wildcard mm_constraints/*/cpp/*.cpp)

.PHONY: core demo site serve test lint test-wheel test-sanitizers test-versions results

demo: core
	@mkdir -p build
	@printf '\n== The classroom game: which codes are left after three rows?\n\n'
	@printf '566 0 0\n113 0 1\n423 0 3\n' | $(MM) codes - --preset cemc
	@printf '\n== Has the code-maker lied?\n\n'
	@printf '1111 0 0\n2222 1 0\n2333 2 0\n2344 0 2\n' | $(MM) check - --preset classic; test $$? = 1
	@printf '\n== How many guesses does Mastermind need? And against one lie?\n\n'
	@$(MM) prove -o build/honest.json.gz
	@$(MM) prove --lies 1 -o build/one-lie.json.gz
	@printf '\n== Check that proof, trusting nothing in the search.\n\n'
	@$(MM) verify build/one-lie.json.gz
	@printf '\n== Draw the strategies.\n\n'
	@$(MM) tree build/honest.json.gz -o build/tree.svg
	@$(MM) tree build/one-lie.json.gz -o build/one-lie.html

# Compiles only the libraries whose sources have changed.
core: .venv/.installed
	@$(BIN)/python -P mm_constraints/support/compile_cpp.py

site: core node_modules/.installed $(WHEELS)/.fetched
	$(BIN)/python site/assemble.py

serve: site
	$(BIN)/python -m http.server --bind 127.0.0.1 --directory build/site $(PORT)

test: lint site
	$(BIN)/pytest -n auto --dist loadgroup

lint: .venv/.dev node_modules/.installed build/tidy/compile_commands.json
	npm run --silent lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/clang-format --dry-run --Werror mm_constraints/*/cpp/*
	$(BIN)/clang-tidy --quiet -p build/tidy --extra-arg=-Wno-unused-command-line-argument $(CPP)

# clang-tidy finds the standard headers by the command that Zig would run on one of the files.
build/tidy/compile_commands.json: .venv/.dev
	@mkdir -p $(@D)
	$(BIN)/python -m ziglang c++ -std=c++20 -MJ $@.entry -E $(firstword $(CPP)) > /dev/null
	@echo "[$$(sed 's/,$$//' $@.entry)]" > $@

# The core's property tests, on a copy built by the system's compiler with the sanitizers.
test-sanitizers: .venv/.dev
	rm -rf build/sanitized && mkdir -p build/sanitized
	cp -R mm_constraints tests pyproject.toml build/sanitized
	cd build/sanitized && PYTHON=$(CURDIR)/$(BIN)/python bash tests/sanitized.sh

# Installs a wheel outside the checkout, and does each main job with it.
test-wheel: .venv/.installed
	rm -rf build/wheel
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir build/wheel .
	PYTHON=$(PYTHON) bash tests/installed.sh "$$PWD"/build/wheel/*.whl

# The oldest Python with every dependency at its floor, then the newest of everything.
test-versions: .venv/.installed site
	$(BIN)/pip install --quiet uv
	$(BIN)/uv venv --quiet --clear --python 3.11 build/oldest
	$(BIN)/uv pip install --quiet --python build/oldest --resolution lowest-direct --editable ".[dev]"
	build/oldest/bin/pytest -n auto --dist loadgroup
	$(BIN)/uv venv --quiet --clear --python $(NEWEST_PYTHON) build/newest
	$(BIN)/uv pip install --quiet --python build/newest --editable ".[dev]"
	build/newest/bin/pytest -n auto --dist loadgroup

results: .venv/.dev core
	$(BIN)/python -m experiments

.venv/.installed: pyproject.toml
	@echo "Installing into .venv. This downloads a compiler and builds the C++ core, which takes minutes."
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[compiler]"
	@$(BIN)/python -m compileall -q mm_constraints
	@touch $@

.venv/.dev: .venv/.installed
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund --loglevel=error
	@touch $@

# The platform and the Python version are those of the Pyodide in package.json.
$(WHEELS)/.fetched: site/requirements.txt | .venv/.installed
	rm -rf $(WHEELS)
	$(BIN)/pip download --quiet --disable-pip-version-check --no-deps --only-binary :all: \
		--platform pyemscripten_2026_0_wasm32 --python-version 3.14 --dest $(WHEELS) --requirement $<
	@touch $@
