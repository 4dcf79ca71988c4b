# The settings. The including Makefile sets SRC, TRG and TRAIN, and RULES, the path of this file.
# stages.mk says what depends on what, and `nmtkit make` takes the decisions.
# Lines that start with ## are the text of `make help`.

## Targets
##   all          train, tune and score a model, and show a few translations (the default)
##   model        train and tune only
##   score        print the test set's BLEU alone
##   stats        how much ε this language pair needs
##   robustness   score the test set in capitals, with markup, as speech and so on
##   publish      copy the model to PUBLISHED unless it is worse, and add a line to HISTORY
##   memory       index TRAIN as the memory beside PUBLISHED; publish does this first
##   experiments  both papers' experiments; experiment-NAME runs one (see docs/research/papers.md)
##   print-NAME   show a variable, such as print-MODEL
##   clean        remove this corpus's work files; held-out sets and PUBLISHED stay
##
## Variables
##   SRC, TRG     the languages
##   TRAIN, VALID, TEST
##                each two text files, or any number of tables, TMX, PO or MO files or folders
##   EXTRA        more pairs, in the same forms, which only train: never held out or in the memory
##   TEACHER      a model file or project folder, whose translations of TRAIN replace people's
##   TEACHER_ENGINE
##                in place of TEACHER: a command or a URL, as for `translate --engine`
##   MONO         text files in the source language, which the teacher also translates
##   PAIR_FLAGS, TABLE_FLAGS
##                options for `pair`: for every set, and for those that are not two text files
##   TABLE_DIRECTION
##                the direction that TABLE_FLAGS gives, as in en-fr; the other swaps the sides
##   HELD_OUT     pairs set aside for a missing VALID or TEST (1000, or 5% of a small corpus)
##   MAX_LENGTH   most words in a side of a training sentence (100)
##   MARKUP       the syntax inside strings: auto, none, rst, markdown, html or icu (auto)
##   MERGES       BPE merges (the architecture's own number)
##   ALIGNER      auto, builtin or fast_align; auto keeps the one that the folder first used
##   START_PADS   tokens that an eager model reads before it writes (3)
##   ARCH         the architecture, such as adaptive; `make print-ARCHITECTURES` lists them
##   PRESET       default or paper
##   MAX_SECONDS  the training budget (900); empty trains until patience runs out
##   MAX_STEPS    a budget in steps, which replaces MAX_SECONDS and repeats exactly
##   BASE         a model to start from: a model file, or a name or folder for `nmtkit import`
##   WARM         yes or no: whether to go on from PUBLISHED, with its codes and ARCH (no)
##   SEED         of training (1)
##   THREADS      cores to use (1)
##   DEVICE       cpu, cuda or cuda:N (a GPU for training, and for a large model)
##   TUNE         yes or no: whether `nmtkit tune` picks the search settings (yes)
##   BEAM         the beam's width on the test set (5, or 2 for a pretrained model)
##   TRAIN_FLAGS, DECODE_FLAGS, BLEU_FLAGS, TEACHER_FLAGS
##                more options for `train`, `translate`, `bleu` and the teacher's `translate`
##   WORK         the folder for work files (work)
##   PUBLISHED, HISTORY
##                what `publish` writes (published.model, history.tsv)
##   MEMORY       no leaves out the memory and the score with it, as for a huge corpus (yes)
##   V            1 shows each stage's commands
##
## Variables of the experiments, whose models all train for MAX_SECONDS or MAX_STEPS
##   DIRECTIONS   for experiment-eager, as in "en-fr fr-en" (SRC-TRG)
##   LANGUAGE_PAIRS
##                for experiment-epsilon, each as CORPUS:SRC-TRG (this one)
##   PADS         the start pads for experiment-pads and experiment-latency (0 1 2 3 4 5)
##   PCA_SENTENCES
##                a file of source sentences for experiment-pca (English ones)

# Older versions ignore .SHELLFLAGS, and would take a failed stage's cut output for a result.
$(if $(filter 3.7% 3.80% 3.81%,$(MAKE_VERSION)),$(error GNU make $(MAKE_VERSION) is too old; \
  use 3.82 or later. On macOS, `brew install make` and run gmake))

# Clusters and compilers export these for their own purposes.
$(foreach name,WORK ARCH DEVICE,$(if $(filter environment,$(origin $(name))),$(eval undefine $(name))))

NMTKIT ?= nmtkit
CORPUS ?= own
MAX_LENGTH ?= 100
MARKUP ?= auto
ALIGNER ?= auto
START_PADS ?= 3
PRESET ?= default
MAX_SECONDS ?= 900
WARM ?= no
SEED ?= 1
THREADS ?= 1
TUNE ?= yes
WORK ?= work
PUBLISHED ?= published.model
HISTORY ?= history.tsv
HELD_OUT_DIR ?= held-out/$(SRC)-$(TRG)
TABLE_DIRECTION ?= $(SRC)-$(TRG)
DIRECTIONS ?= $(SRC)-$(TRG)
LANGUAGE_PAIRS ?= $(CORPUS):$(SRC)-$(TRG)
PADS ?= 0 1 2 3 4 5
PCA_SENTENCES ?= $(RULES:rules.mk=pca.en)

# A comment after a setting leaves spaces in its value.
$(foreach name,SRC TRG CORPUS MAX_LENGTH MARKUP ALIGNER START_PADS ARCH MERGES PRESET MAX_SECONDS MAX_STEPS \
  BASE TEACHER WARM SEED THREADS DEVICE TUNE BEAM WORK PUBLISHED HISTORY V,$(eval override $(name) := $$(strip $$($(name)))))

# Checked here, since `make clean` removes DATA and needs no nmtkit.
$(foreach name,WORK CORPUS SRC TRG,$(if $($(name)),,$(error $(name) is empty; give it a value)))
$(foreach name,WORK CORPUS SRC TRG,$(if $(word 2,$($(name))),$(error $(name) cannot hold a space; \
  for a folder, give a relative path or a link)))
DATA := $(WORK)/$(CORPUS)/$(SRC)-$(TRG)

# make's one-letter options, such as -n and -s.
LETTERS := $(firstword -$(MAKEFLAGS))
SHELL := bash
.SHELLFLAGS := -o pipefail -ec
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := all

quoted = '$(subst ','\'',$1)'
# Starts a command that only V=1 shows.
Q := $(if $(filter 1,$(V)),,@)
# Starts a recipe: makes the folder, and names the stage unless make has -s.
stage = @mkdir -p $(@D)$(if $(findstring s,$(LETTERS)),,; printf '%-15s %s\n' $1 $@)

.PHONY: clean help
clean:
	rm -rf $(DATA)

help:
	@sed -n 's/^## \{0,1\}//p' $(RULES)

ifneq ($(if $(strip $(TRAIN)),,$(BASE)),)
.PHONY: all publish memory
all publish memory:
	$(Q)$(NMTKIT) make publish-untuned $(call quoted,$(BASE)) $(call quoted,$(PUBLISHED))
	@echo 'TRAIN names no corpus, so there is nothing to tune BASE on'
# The other goals here need no nmtkit, which a checkout may not have installed yet.
else ifneq ($(filter-out clean help $(PLAIN_GOALS),$(or $(MAKECMDGOALS),all)),)
include $(RULES:rules.mk=stages.mk)
endif
