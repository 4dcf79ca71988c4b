# `make` installs nmtkit into .venv and runs every stage on the demo corpus.
# `make help` lists the other targets and the variables.

## In this checkout
##   install      only create .venv
##   test         lint, types and tests
##   bench        time nmtkit beside its peers (see docs/research/speed.md)
##   CORPUS       demo, multi30k, pydocs, tatoeba, or another data/NAME.mk (demo)
##   MIRROR       a folder or URL to take the public corpora from
##   PYTHON       what creates .venv (python3)
##

PYTHON ?= python3
CORPUS ?= demo
WORK = work
NMTKIT ?= bin/nmtkit
INSTALLED ?= .venv/installed
HELD_OUT_DIR = $(WORK)/held-out/$(CORPUS)/$(SRC)-$(TRG)
DOWNLOADS = $(WORK)/downloads

$(if $(wildcard data/$(CORPUS).mk),,$(error no corpus is called $(CORPUS); see data/README.md))
include data/$(CORPUS).mk

# The rules ask nmtkit about the settings, so every other goal installs it first, unless make has -n.
PLAIN_GOALS = install test $(INSTALLED)
BEFORE_PLAN = $(if $(findstring n,$(LETTERS)),,\
  $(MAKE) -s install PYTHON=$(call quoted,$(PYTHON)) INSTALLED=$(INSTALLED) >&2 &&)
RULES := nmtkit/project/make/rules.mk
include $(RULES)

.PHONY: install test bench help-checkout
install: $(INSTALLED)

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit("nmtkit needs Python 3.11+; set PYTHON" * (sys.version_info < (3, 11)) or 0)'
	@echo 'installing nmtkit into .venv'
	$(Q)$(PYTHON) -m venv .venv
	$(Q).venv/bin/python -m pip install --quiet --constraint constraints.txt --editable '.[dev,pretrained,serve]'
	@touch $@

test: $(INSTALLED)
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/python -m pytest -q -n 2 --dist loadgroup

bench: $(MODEL) $(DATA)/test.source $(DATA)/test.reference
	@.venv/bin/python -m tests.benchmarks --data $(DATA) --codes $(BPE)/codes --model $(MODEL) \
	  --langs $(SRC),$(TRG) $(BENCH_FLAGS)

help: help-checkout
help-checkout:
	@sed -n 's/^## \{0,1\}//p' Makefile

$(DOWNLOADS)/%:
	$(call stage,download)
	$(Q)$(step) fetch $* --table data/checksums --mirror $(call quoted,$(MIRROR)) -o $@
.PRECIOUS: $(DOWNLOADS)/%
