PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
NEEDS := PYTHON="$(PYTHON)" bash scripts/system-packages.sh
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
ASSIGNMENTS := $(patsubst %/assignment.yaml,%,$(wildcard keys/*/assignment.yaml))
OUT ?= out
OLDEST_PYTHON := $(shell sed -n 's/^requires-python = ">=\(.*\)"/\1/p' pyproject.toml)

# Homebrew's libraries are not where macOS looks. Its shell drops this variable, so it goes on each command.
WITH_LIBRARIES := $(if $(shell command -v brew),DYLD_FALLBACK_LIBRARY_PATH="$(shell brew --prefix)/lib")
GRADER := $(WITH_LIBRARIES) $(BIN)/python -m grader

.PHONY: help grade review course keys check test lint pins peers bench fairness documents

help: ## List these commands
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-8s %s\n", $$1, $$2}' Makefile

grade: $(VENV)/.installed documents ## Grade the samples into out/, or your class: ASSIGNMENT=... SUBMISSIONS=... [ROSTER=...] [OUT=...]
ifeq ($(ASSIGNMENT)$(SUBMISSIONS),)
	@for key in $(ASSIGNMENTS); do name=$${key#keys/}; [ ! -d "submissions/$$name" ] || \
		$(GRADER) grade "$$key" "submissions/$$name" -o "$(OUT)/$$name" || exit; done
else
	@[ -n "$(ASSIGNMENT)" ] && [ -n "$(SUBMISSIONS)" ] || { echo "Give both ASSIGNMENT=... and SUBMISSIONS=..."; exit 2; }
	@assignment="$(ASSIGNMENT)"; name=$$(basename "$${assignment%/assignment.yaml}" .yaml); \
		$(GRADER) grade "$$assignment" "$(SUBMISSIONS)" $(if $(ROSTER),--roster "$(ROSTER)") \
		-o "$(OUT)$(if $(filter file,$(origin OUT)),/$$name)"
endif

review: $(VENV)/.installed documents ## Open the marking desk on a sample class, or yours: ASSIGNMENT=... SUBMISSIONS=... [ROSTER=...] [OUT=...]
	@[ "$(if $(ASSIGNMENT),1)" = "$(if $(SUBMISSIONS),1)" ] || { echo "Give both ASSIGNMENT=... and SUBMISSIONS=..."; exit 2; }
	@assignment="$(or $(ASSIGNMENT),keys/nim-and-a-proof)"; name=$$(basename "$${assignment%/assignment.yaml}" .yaml); \
		$(GRADER) review "$$assignment" "$(or $(SUBMISSIONS),submissions/nim-and-a-proof)" $(if $(ROSTER),--roster "$(ROSTER)") \
		-o "$(OUT)$(if $(filter file,$(origin OUT)),/$$name)"

course: $(VENV)/.installed documents ## Serve a course with a synthetic class from out/, or yours: COURSE=...
	@$(GRADER) course $(if $(COURSE),"$(COURSE)","$(OUT)/sample-course" --sample)

keys: $(VENV)/.installed documents ## Write key.pdf and key.json beside each assignment in keys/
	@for key in $(ASSIGNMENTS); do $(GRADER) key "$$key" -o "$$key" || exit; done

check: $(VENV)/.installed ## Check one answer file: FILE=... [ASSIGNMENT=...]
	@[ -n "$(FILE)" ] || { echo "Give the answers to check: make check FILE=..."; exit 2; }
	@assignment="$(ASSIGNMENT)"; folder=$$(basename "$$(dirname "$(FILE)")"); \
		[ -n "$$assignment" ] || [ ! -f "keys/$$folder/assignment.yaml" ] || assignment="keys/$$folder"; \
		$(GRADER) check "$${assignment:-keys/adversarial-search}" "$(FILE)"

test: $(VENV)/.dev node_modules/.installed documents ## Run the tests
	@$(NEEDS) browser postgres
	@$(BIN)/python -m compileall -q grader fairness tests/support
	$(WITH_LIBRARIES) $(BIN)/python -m pytest -q -n auto

lint: $(VENV)/.dev node_modules/.installed ## Run ruff and ESLint on everything; strict mypy, tsc and import-linter on the source
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	node_modules/.bin/eslint .
	node_modules/.bin/prettier --check --log-level warn "{templates,tests}/**/*.js"
	node_modules/.bin/tsc

pins: $(VENV)/.dev ## Check that the pinned versions can be installed on the oldest Python that grader supports
	$(BIN)/uv pip compile pyproject.toml --extra dev --extra bench --constraint constraints.txt \
		--python $(BIN)/python --python-version $(OLDEST_PYTHON) --system-certs --quiet >/dev/null
	@# Users have no compiler, so all that they install must come as a wheel.
	$(BIN)/uv pip compile pyproject.toml --only-binary :all: --constraint constraints.txt \
		--python $(BIN)/python --python-version $(OLDEST_PYTHON) --system-certs --quiet >/dev/null

peers: $(VENV)/.peers ## Compile Gambit, for the tests that compare with it

bench: $(VENV)/.bench documents ## Measure the speed ratios in docs/speed.md
	$(WITH_LIBRARIES) $(BIN)/python -m benchmarks.run

fairness: $(VENV)/.installed ## Mark synthetic students, and measure the targets in docs/fairness.md
	@$(BIN)/python -m fairness

documents: | $(VENV)/.installed
	@$(NEEDS) documents

$(VENV)/.installed: pyproject.toml constraints.txt
	@$(NEEDS) python
	@echo "Installing grader and its Python packages into $(VENV)"
	@$(PYTHON) -m venv $(VENV)
	@$(INSTALL) --editable .
	@touch $@

$(VENV)/.dev: $(VENV)/.installed
	@echo "Installing the test tools into $(VENV)"
	@$(INSTALL) --editable ".[dev]"
	@touch $@

$(VENV)/.bench: $(VENV)/.dev
	@echo "Installing check50 into $(VENV)"
	@$(INSTALL) --editable ".[bench]"
	@touch $@

$(VENV)/.peers: $(VENV)/.dev
	@$(NEEDS) compiler
	@echo "Installing Gambit into $(VENV). It may take ten minutes to compile."
	@$(INSTALL) --editable ".[peers]"
	@touch $@

node_modules/.installed: package.json
	@$(NEEDS) node
	@echo "Installing the tools that check the pages' scripts into node_modules"
	@npm install --silent --no-audit --no-fund
	@touch $@
