# Needs only Python 3.11 or later. uv installs the versions in uv.lock into .venv.
PYTHON ?= python3
UV := .tools/bin/uv
RUN := $(UV) run --locked --python $(PYTHON)

.PHONY: run test lint bench locales playthroughs preview screenshots

run: $(UV)
	@$(RUN) --no-dev starhost run --or-play

test: $(UV)
	$(RUN) pytest -n auto

lint: $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

bench: $(UV)
	$(RUN) --group bench python -m tests.bench

locales: $(UV)
	$(RUN) python -m tests.locales $(NEW)

playthroughs: $(UV)
	$(RUN) python -m tests.playthroughs

preview: $(UV)
	$(RUN) --group preview python -m tests.preview

screenshots: $(UV)
	$(RUN) --group preview python -m tests.preview.screenshots $(IN)

$(UV):
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet uv==0.13.15
