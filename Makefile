PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The matrices are small, and threads only slow them.
export OPENBLAS_NUM_THREADS := 1
PEERS := $(VENV)/peers/bin/python

.PHONY: help demo test lint wheel models figures bench soak lock

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-8s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

demo: $(VENV)/with-base ## Crawl the example site on loopback and print its lexicon
	@$(BIN)/python examples/demo.py

test: $(VENV)/with-test ## Run the tests
	$(BIN)/python -m pytest --numprocesses auto --dist loadfile $(TESTS)

lint: $(VENV)/with-test $(VENV)/with-train $(VENV)/with-lint ## Check style, types and import order
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: | $(BIN)/python ## Build the wheel, and run the demo from it in a clean environment
	rm -rf build dist
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir dist .
	$(PYTHON) -m venv build/venv
	build/venv/bin/python -m pip install --quiet --constraint requirements.lock dist/*.whl
	build/venv/bin/python -I examples/demo.py

# Needs Debian's unicode-data, libhangul-data and wamerican.
models: $(VENV)/with-models ## Rebuild every shipped model from ../shared/data
	$(BIN)/python -m yinyi.training.readings
	$(BIN)/python -m yinyi.training.letter_to_sound
	$(BIN)/python -m yinyi.training.matrices
	$(BIN)/python -m yinyi.training.aligner
	$(BIN)/python -m yinyi.training.miner.shipped
	$(BIN)/python -m yinyi.training.aligner combiner
	$(BIN)/python -m yinyi.training.established
	$(BIN)/python -m yinyi.training.recognition
	$(BIN)/python -m yinyi.training.whole_names | $(BIN)/python ../shared/tools/score_whole.py ../shared/gold/whole-dev.jsonl
	$(BIN)/python -m yinyi.training.bilingual
	$(BIN)/python -m yinyi.training.speller.han_name_tables
	$(BIN)/python -m yinyi.training.speller.shipped
	$(BIN)/python -m yinyi.training.korean.hanja /usr/share/libhangul/hanja/hanja.txt
	$(BIN)/python -m yinyi.training.korean.loanwords /usr/share/dict/american-english
	$(BIN)/python -m yinyi.training.ordinary_words /usr/share/dict/scowl

figures: $(VENV)/with-train ## Measure the miner's accuracy on ../shared
	$(BIN)/python -m yinyi.training.miner.shipped --onward --measuring
	$(BIN)/python -m yinyi.training.miner.figures

bench: $(VENV)/with-bench $(PEERS) ## Time every job beside its baseline, on ../shared
	for name in mining reading storing crawl incremental oversized importing align stories interfaces; do $(BIN)/python -m benchmarks.$$name || exit; done
	for name in lexicon count review; do $(BIN)/python -m benchmarks.$$name $(VENV)/million.db || exit; done
	for name in speller korean bilingual; do $(BIN)/python -m benchmarks.$$name $(PEERS) || exit; done

soak: $(VENV)/with-test ## Kill commands at random moments, 50 times on each database
	$(BIN)/python -m tests.soak

lock: ## Pin every dependency afresh (needs uv)
	uv pip compile pyproject.toml --quiet --universal --all-extras --python-version 3.11 \
		--no-header --no-annotate --output-file requirements.lock

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(PEERS):
	$(PYTHON) -m venv $(VENV)/peers
	$@ -m pip install --quiet phonetisaurus g2pk2==0.0.3 python-mecab-ko eflomal jieba

# An empty file marks each extra that is installed.
$(VENV)/with-%: pyproject.toml requirements.lock | $(BIN)/python
	@echo "Installing into $(VENV) ($*)" >&2
	@$(BIN)/python -m pip install --quiet --constraint requirements.lock --editable ".$(if $(filter base,$*),,[$*])"
	@touch $@
