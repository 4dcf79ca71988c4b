# The stages from raw text to a scored model. The including Makefile sets SRC, TRG and TRAIN,
# and RULES, the path of this file.
# A work file's path holds the settings that made it, so runs never overwrite each other.
# Lines that start with ## are the text of `make help`.

## Targets
##   all          train, tune and score a model, and show a few translations (the default)
##   model        train and tune only
##   score        print the test set's BLEU alone
##   stats        how much ε this language pair needs
##   publish      copy the model to PUBLISHED unless it is worse, and add a line to HISTORY
##   experiments  both papers' experiments; experiment-NAME runs one (see docs/results.md)
##   print-NAME   show a variable, such as print-MODEL
##   clean        remove this corpus's work files; held-out sets and PUBLISHED stay
##
## Variables
##   SRC, TRG     the languages
##   TRAIN, VALID, TEST
##                each two text files, or one table, TMX or PO file
##   PAIR_FLAGS, TABLE_FLAGS
##                options for `pair`: for every set, and for those that are one file
##   TABLE_DIRECTION
##                the direction that TABLE_FLAGS gives, as in en-fr; the other swaps the sides
##   HELD_OUT     pairs set aside for a missing VALID or TEST (1000, or 5% of a small corpus)
##   MAX_LENGTH   most words a side in training (100)
##   MERGES       BPE merges (8000 for eager-window and attention, 4000 for the others)
##   ALIGNER      auto, builtin or fast_align; auto keeps the one that the folder first used
##   START_PADS   (3)
##   ARCH         eager, eager-window, seq2seq or attention
##   PRESET       default or paper
##   MAX_SECONDS  the training budget (900); empty trains until patience runs out
##   MAX_STEPS    a budget in steps, which replaces MAX_SECONDS and repeats exactly
##   SEED         (1)
##   THREADS      (1)
##   TUNE         yes or no: whether `nmtkit tune` picks the search settings (yes)
##   BEAM         (5)
##   TRAIN_FLAGS, DECODE_FLAGS, BLEU_FLAGS
##                more options for `train`, `translate` and `bleu`
##   WORK         the folder for work files (work)
##   PUBLISHED, HISTORY
##                (published.model, history.tsv)

# Clusters and compilers export these two for their own purposes.
$(foreach name,WORK ARCH,$(if $(filter environment,$(origin $(name))),$(eval undefine $(name))))

NMTKIT ?= nmtkit
CORPUS ?= own
MAX_LENGTH ?= 100
ALIGNER ?= auto
START_PADS ?= 3
ARCH ?= eager
MERGES ?= $(if $(filter eager-window attention,$(ARCH)),8000,4000)
PRESET ?= default
MAX_SECONDS ?= 900
SEED ?= 1
THREADS ?= 1
TUNE ?= yes
BEAM ?= 5
WORK ?= work
PUBLISHED ?= published.model
HISTORY ?= history.tsv
HELD_OUT_DIR ?= held-out/$(SRC)-$(TRG)
TABLE_DIRECTION ?= $(SRC)-$(TRG)

# A comment after a setting leaves spaces in its value.
$(foreach name,SRC TRG CORPUS MAX_LENGTH ALIGNER START_PADS ARCH MERGES PRESET MAX_SECONDS MAX_STEPS \
  SEED THREADS TUNE BEAM WORK PUBLISHED HISTORY,$(eval override $(name) := $$(strip $$($(name)))))

SHELL := bash
.SHELLFLAGS := -o pipefail -ec
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := all
.PHONY: all model score stats publish clean help FORCE

$(foreach name,SRC TRG TRAIN,$(if $($(name)),,$(error set $(name); see `make help`)))
one_of = $(if $(filter $2,$($1)),,$(error $1 is '$($1)', but must be one of: $2))
$(call one_of,ALIGNER,auto builtin fast_align)
$(call one_of,ARCH,eager eager-window seq2seq attention)
$(call one_of,PRESET,default paper)
$(call one_of,TUNE,yes no)
$(call one_of,TABLE_DIRECTION,$(SRC)-$(TRG) $(TRG)-$(SRC))
$(if $(word 2,$(WORK)),$(error WORK cannot hold a space; give a relative path or a link))

quoted = '$(subst ','\'',$1)'
# Names free-form options in a path.
digest = $(if $(strip $1),-$(firstword $(shell printf %s $(call quoted,$(strip $1)) | cksum)))
# Ends a pipe: the target appears only if every stage of it has succeeded.
into = > $@.$$$$.part && mv $@.$$$$.part $@ || { rm -f $@.$$$$.part; exit 1; }
# Starts a recipe: makes the folder, and clears what a killed run left.
ready = @mkdir -p $(@D); for part in $@.*.part; do \
  pid=$${part%.part}; kill -0 "$${pid\#\#*.}" 2> /dev/null || rm -rf "$$part"; done

DATA := $(WORK)/$(CORPUS)/$(SRC)-$(TRG)
BPE := $(DATA)/merges$(MERGES)$(addprefix -length,$(filter-out 100,$(MAX_LENGTH)))
FOUND_ALIGNER = $(if $(FAST_ALIGN)$(shell command -v fast_align),fast_align,builtin)
BACKEND := $(or $(filter-out auto,$(ALIGNER)),$(shell head -n 1 $(DATA)/aligner 2>/dev/null),$(FOUND_ALIGNER))
LINKS := $(BPE)/$(BACKEND)
EAGER := $(LINKS)/pads$(START_PADS)
FEED := $(if $(filter eager%,$(ARCH)),$(EAGER)/%.eager,$(BPE)/%.bpe)
BUDGET := $(if $(MAX_STEPS),$(MAX_STEPS)steps,$(if $(MAX_SECONDS),$(MAX_SECONDS)s,patience))
RUN := $(dir $(FEED))$(ARCH)-$(PRESET)-$(BUDGET)-seed$(SEED)-threads$(THREADS)$(call digest,$(TRAIN_FLAGS))
MODEL := $(RUN)/$(if $(filter yes,$(TUNE)),tuned,trained).model
OUTPUT := $(basename $(MODEL))-beam$(BEAM)$(call digest,$(DECODE_FLAGS))
BLEU := $(OUTPUT)$(call digest,$(BLEU_FLAGS)).bleu

all: $(BLEU)
	@paste $(DATA)/test.source $(OUTPUT).txt | awk -F'\t' 'NR <= 3 { print $$1; print "  -> " $$2 }'
	@echo "model: $(MODEL)"
	@echo $(call quoted,$(strip $(SCORE_LABEL) $(SRC)-$(TRG)):) "$$(cat $<)"

model: $(MODEL)

score: $(BLEU)
	@sed -n '1s/^[^ ]* = \([0-9.]*\).*/\1/p' $<

stats: $(LINKS)/train.aligned
	@$(NMTKIT) epsilon-insert --stats $<

publish: $(MODEL) $(DATA)/valid.tsv
	$(NMTKIT) publish $< --valid $(DATA)/valid.tsv --threads $(THREADS) \
	  -o $(call quoted,$(PUBLISHED)) --history $(call quoted,$(HISTORY))

clean:
	rm -rf $(DATA)

help:
	@sed -n 's/^## \{0,1\}//p' $(RULES) $(EXPERIMENT_RULES)

print-%: FORCE
	@echo $(call quoted,$($*))

# New data is other content, or another way to read it. A file's time proves nothing: mv, unzip
# and rsync keep an old one.
READING := $(strip $(PAIR_FLAGS) $(TABLE_FLAGS))
describe_inputs = echo train: $(TRAIN) valid: $(VALID) test: $(TEST) $(call quoted,$(READING)); \
  cksum $(TRAIN) $(VALID) $(TEST)
ifneq ($(shell { $(describe_inputs); } 2> /dev/null),$(shell cat $(DATA)/inputs 2> /dev/null))
$(DATA)/inputs: FORCE
endif
$(DATA)/inputs: | $(TRAIN) $(VALID) $(TEST)
	$(ready)
	@{ $(describe_inputs); } $(into)

swap = | awk -F'\t' -v OFS='\t' '{ print $$2, $$1 }'
table_flags = $(TABLE_FLAGS) $(if $(filter $(SRC)-$(TRG),$(TABLE_DIRECTION)),,$(swap))
pair = $(NMTKIT) pair $1 --langs $(SRC),$(TRG) $(PAIR_FLAGS) $(if $(word 2,$1),,$(table_flags))

$(DATA)/all.tsv: $(DATA)/inputs | $(INSTALLED)
	$(ready)
	$(call pair,$(TRAIN)) $(into)

# Drawn once and never again, so that scores stay comparable while the corpus grows.
$(HELD_OUT_DIR)/valid.tsv $(HELD_OUT_DIR)/test.tsv: | $(DATA)/all.tsv
	$(ready)
	@printf '%s\n' $(call quoted,$(READING)) > $@.flags
	size=$(or $(HELD_OUT),$$(awk 'END { n = int(NR / 20); print (n > 1000 ? 1000 : n ? n : 1) }' $(DATA)/all.tsv)); \
	$(NMTKIT) clean -q --max-length $(MAX_LENGTH) $(DATA)/all.tsv | \
	  $(NMTKIT) split --valid $$size --test $$size -o $@.$$$$.part; \
	mv $@.$$$$.part/$(@F) $@; rm -r $@.$$$$.part

held_out = @if [ -e $<.flags ] && [ "$$(cat $<.flags)" != $(call quoted,$(READING)) ]; then \
  echo "$< was drawn with other options for pair; remove $(<D) to draw it again, or $<.flags to keep it" >&2; \
  exit 1; fi; cat $<

$(DATA)/valid.tsv: $(if $(VALID),,$(HELD_OUT_DIR)/valid.tsv) $(DATA)/inputs | $(INSTALLED)
	$(ready)
	$(if $(VALID),$(call pair,$(VALID)),$(held_out)) $(into)

$(DATA)/test.tsv: $(if $(TEST),,$(HELD_OUT_DIR)/test.tsv) $(DATA)/inputs | $(INSTALLED)
	$(ready)
	$(if $(TEST),$(call pair,$(TEST)),$(held_out)) $(into)

$(DATA)/test.source $(DATA)/test.reference: $(DATA)/test.tsv
	$(ready)
	cut -f$(if $(filter %.source,$@),1,2) $< $(into)

clean_pairs = $(NMTKIT) clean --max-length $(MAX_LENGTH)
tokenize = $(NMTKIT) tokenize -l $(SRC),$(TRG) --threads $(THREADS)

$(BPE)/train.tok: $(DATA)/all.tsv $(DATA)/valid.tsv $(DATA)/test.tsv
	$(ready)
	$(clean_pairs) --exclude $(DATA)/valid.tsv --exclude $(DATA)/test.tsv $< | $(tokenize) $(into)

$(BPE)/valid.tok: $(DATA)/valid.tsv
	$(ready)
	$(clean_pairs) -q $< | $(tokenize) $(into)

$(BPE)/codes: $(BPE)/train.tok
	$(ready)
	$(NMTKIT) bpe learn --merges $(MERGES) $< $(into)

# Few words can still be too many subwords for `align`, and one such line must not stop a night.
$(BPE)/train.bpe $(BPE)/valid.bpe: %.bpe: %.tok $(BPE)/codes
	$(ready)
	$(NMTKIT) bpe apply --codes $(BPE)/codes $< | $(NMTKIT) clean -q --max-length 1024 --max-ratio inf $(into)

recorded_program = FAST_ALIGN="$${FAST_ALIGN:-$$(sed -n 2p $(DATA)/aligner 2> /dev/null)}"
align = $(if $(filter fast_align,$(BACKEND)),$(recorded_program) )$(NMTKIT) align

$(LINKS)/train.aligned: $(BPE)/train.bpe
	$(ready)
	$(align) --backend $(BACKEND) --save-model $(LINKS)/table $< $(into)

# The first back end that worked, and where fast_align was, since cron's PATH may not have it.
$(DATA)/aligner: | $(LINKS)/train.aligned
	$(ready)
	@{ echo $(BACKEND); ! found=$$(command -v "$${FAST_ALIGN:-fast_align}") || realpath "$$found"; } $(into)

$(LINKS)/valid.aligned: $(BPE)/valid.bpe $(LINKS)/train.aligned | $(DATA)/aligner
	$(ready)
	$(align) --model $(LINKS)/table $< $(into)

$(EAGER)/train.eager $(EAGER)/valid.eager: $(EAGER)/%.eager: $(LINKS)/%.aligned
	$(ready)
	$(NMTKIT) epsilon-insert --start-pads $(START_PADS) $< $(into)

$(RUN)/trained.model: $(subst %,train,$(FEED)) $(subst %,valid,$(FEED)) $(BPE)/codes
	$(ready)
	$(NMTKIT) train $< --valid $(word 2,$^) --codes $(BPE)/codes --langs $(SRC),$(TRG) \
	  --arch $(ARCH) --preset $(PRESET) --seed $(SEED) --threads $(THREADS) --log $(RUN)/train.log \
	  $(if $(MAX_STEPS),--max-steps $(MAX_STEPS),$(addprefix --max-seconds ,$(MAX_SECONDS))) $(TRAIN_FLAGS) -o $@

# At one width, so that changing BEAM redoes the translation alone.
$(RUN)/tuned.model: $(RUN)/trained.model $(BPE)/valid.bpe
	$(NMTKIT) tune -m $< --beam 5 --threads $(THREADS) $(BPE)/valid.bpe -o $@

$(OUTPUT).txt: $(MODEL) $(DATA)/test.source
	$(NMTKIT) translate -m $< --beam $(BEAM) --threads $(THREADS) $(DECODE_FLAGS) $(DATA)/test.source -o $@

$(BLEU): $(OUTPUT).txt $(DATA)/test.reference
	$(NMTKIT) bleu $(if $(filter zh ja yue th,$(TRG)),--tokenize char) $(BLEU_FLAGS) -i $< $(DATA)/test.reference -o $@

EXPERIMENT_RULES := $(RULES:rules.mk=experiments.mk)
include $(EXPERIMENT_RULES)
