# The stages from raw text to a scored model.
# A work file's path holds the settings that made it, so runs never overwrite each other.

# `nmtkit make` gets these variables as project/settings.py describes them.
GIVEN := $(strip $(foreach name,$(.VARIABLES),$(if $(filter command,$(origin $(name))),$(name))))
SETTINGS := NMTKIT MAKE MAKECMDGOALS LETTERS GIVEN CHECKED CORPUS SRC TRG TRAIN VALID TEST EXTRA PAIR_FLAGS \
  TEACHER TEACHER_ENGINE TEACHER_FLAGS MONO \
  TABLE_FLAGS TABLE_DIRECTION HELD_OUT HELD_OUT_DIR MAX_LENGTH MARKUP MERGES ALIGNER FAST_ALIGN START_PADS \
  ARCH PRESET MAX_SECONDS MAX_STEPS BASE WARM START_DIR SEED THREADS DEVICE TUNE BEAM TRAIN_FLAGS \
  DECODE_FLAGS BLEU_FLAGS DATA PUBLISHED DIRECTIONS LANGUAGE_PAIRS PADS PCA_SENTENCES
settings = $(foreach name,$(SETTINGS),$(call quoted,$(name)=$($(name))))
step = $(NMTKIT) make

# The plan is a list of assignments, one a word. project/plan.py says what each means.
space := $() $()
hash := \#
PLAN := $(shell $(BEFORE_PLAN) NMTKIT_SETTINGS=$(call quoted,$(settings)) $(step) plan)
$(if $(PLAN),,$(error nothing was made; `make help` lists the variables))
$(foreach assignment,$(PLAN),$(eval override $(assignment)))
export NMTKIT_SETTINGS := $(settings)
# Work files are no more open than the corpus and the published model.
Q := $(Q)$(if $(UMASK),umask $(UMASK); )

# Names free-form options in a path.
digest = $(if $(strip $1),-$(firstword $(shell printf %s $(call quoted,$(strip $1)) | cksum)))
# Ends a pipe: the target appears only if every stage of it has succeeded.
into = > $@.$$$$.part && mv $@.$$$$.part $@ || { rm -f $@.$$$$.part; exit 1; }
compute = --threads $(THREADS) $(addprefix --device ,$(DEVICE))

START := $(addsuffix /start.model,$(START_DIR))
LONGEST_PARAGRAPH = 5000
VARIANT := $(addprefix -,$(filter-out auto,$(MARKUP)))$(addprefix -,$(TAUGHT))
MASKED := $(DATA)/masked$(VARIANT)
BPE := $(or $(START_DIR),$(DATA))/merges$(MERGES)$(addprefix -length,$(filter-out 100,$(MAX_LENGTH)))$(VARIANT)
LINKS := $(BPE)/$(BACKEND)
EAGER := $(LINKS)/pads$(START_PADS)
FEED.eager := $(EAGER)/%.eager
FEED.bpe := $(BPE)/%.bpe
FEED.masked := $(MASKED)/%.masked
FEED := $(FEED.$(TRAINS_ON))
FOCUS := $(if $(strip $(EXTRA)),$(subst %,focus,$(FEED)))
PRETRAINED := $(filter pretrained,$(ARCH))
RUN := $(if $(PRETRAINED),$(START_DIR)/$(notdir $(MASKED))/,$(dir $(FEED)))
RUN := $(RUN)$(ARCH)-$(PRESET)-$(BUDGET)-seed$(SEED)-threads$(THREADS)$(call digest,$(TRAIN_FLAGS))
MODEL := $(RUN)/$(MODEL_NAME)
OUTPUT := $(basename $(MODEL))-beam$(BEAM)$(call digest,$(DECODE_FLAGS))
BLEU := $(OUTPUT)$(call digest,$(BLEU_FLAGS)).bleu
USES_MEMORY := $(filter-out no,$(or $(strip $(MEMORY)),yes))
MEMORY_BLEU := $(if $(USES_MEMORY),$(OUTPUT)$(call digest,$(BLEU_FLAGS)).memory-bleu)
PAIRS := $(DATA)/$(if $(CORRECTED),corrected,all).tsv
# A teacher's translations replace people's, also where validation chooses the best step.
TAUGHT_DIR := $(addprefix $(DATA)/,$(TAUGHT))
TRAINING_PAIRS := $(if $(TAUGHT),$(TAUGHT_DIR)/train.tsv,$(PAIRS)) $(if $(strip $(EXTRA)),$(DATA)/extra.tsv)
TRAINING_PAIRS += $(if $(PLURAL_SETS),$(DATA)/plurals.tsv)
ROBUSTNESS := $(OUTPUT).robustness.tsv
RESULTS := $(DATA)/experiments-$(BUDGET)$(call digest,$(MERGES) $(PRESET) $(SEED) $(TUNE) $(TRAIN_FLAGS))

.PHONY: all model score stats robustness memory publish experiments FORCE

score_in = sed -n '1s/^[^ ]* = \([0-9.]*\).*/\1/p'

all: $(BLEU) $(MEMORY_BLEU)
	@paste $(DATA)/test.source $(OUTPUT).txt | awk -F'\t' 'NR <= 3 { print $$1; print "  -> " $$2 }'
	@echo "model: $(MODEL)"
	$(if $(USES_MEMORY),@echo "with the memory: $$($(score_in) $(MEMORY_BLEU))")
	@echo $(call quoted,$(strip $(SCORE_LABEL) $(SRC)-$(TRG)):) "$$(cat $<)"
	@$(step) check-test-size $(DATA)/test.tsv

model: $(MODEL)

score: $(BLEU)
	@$(score_in) $<

stats: $(LINKS)/train.aligned
	$(Q)$(NMTKIT) epsilon-insert --stats $<

robustness: $(ROBUSTNESS)
	@cat $<

memory: | $(INPUT_FILES)
	$(Q)$(step) memory

# The memory comes first, so that it is new even if the training fails or is rejected.
publish: $(if $(USES_MEMORY),memory) $(MODEL) $(DATA)/valid.tsv $(DATA)/test.tsv $(PAIRS)
	$(Q)$(NMTKIT) publish $(MODEL) --valid $(DATA)/valid.tsv --test $(DATA)/test.tsv $(compute) \
	  $(if $(filter base-%,$(notdir $(START_DIR))),--base $(START)) $(if $(USES_MEMORY),--memory $(PAIRS)) \
	  -o $(call quoted,$(PUBLISHED)) --history $(call quoted,$(HISTORY))
	$(Q)$(step) record-run

# Every model of an experiment is an ordinary run of these rules, so none is trained twice.
# With -n, the + line still runs, and says what the others would cost.
estimate = $(if $(findstring n,$(LETTERS)),+@$(step) estimate $1)

experiments:
	$(call estimate)
	$(Q)$(step) experiments -o $(RESULTS)

experiment-%: FORCE
	$(call estimate,$*)
	$(Q)$(step) experiments $* -o $(RESULTS)

print-%: FORCE
	@echo $(call quoted,$($*))

$(DATA)/inputs: $(NEW_DATA) | $(INPUT_FILES)
	$(call stage,checksum)
	$(Q)$(step) checksums $(into)

# Reads one set, and fails unless that is the content whose checksum `inputs` holds.
read = { stamp=$$($(step) stamp $1) && $(NMTKIT) pair $($1_PAIRING) && $(step) confirm $1 $$stamp; }
held_out = $(step) held-out $<

$(DATA)/all.tsv: $(DATA)/inputs
	$(call stage,pair)
	$(Q)$(call read,TRAIN) $(into)

$(DATA)/extra.tsv: $(DATA)/inputs
	$(call stage,pair)
	$(Q)$(call read,EXTRA) $(into)

$(DATA)/corrected.tsv: $(DATA)/all.tsv
	$(call stage,correct)
	$(Q)$(step) correct $< $(into)

# Drawn once and never again, so that scores stay comparable while the corpus grows.
$(HELD_OUT_DIR)/valid.tsv $(HELD_OUT_DIR)/test.tsv: | $(DATA)/all.tsv
	$(call stage,split)
	$(Q)printf '%s\n' $(call quoted,$(READING)) > $@.flags
	$(Q)size=$$($(step) held-out-size $(DATA)/all.tsv); \
	$(NMTKIT) clean -q --max-length $(MAX_LENGTH) $(DATA)/all.tsv | \
	  $(NMTKIT) split --valid $$size --test $$size -o $@.$$$$.part; \
	mv $@.$$$$.part/$(@F) $@; rm -r $@.$$$$.part

$(DATA)/valid.tsv: $(if $(VALID),,$(HELD_OUT_DIR)/valid.tsv) $(DATA)/inputs
	$(call stage,pair)
	$(Q)$(if $(VALID),$(call read,VALID),$(held_out)) $(into)

$(DATA)/test.tsv: $(if $(TEST),,$(HELD_OUT_DIR)/test.tsv) $(DATA)/inputs
	$(call stage,pair)
	$(Q)$(if $(TEST),$(call read,TEST),$(held_out)) $(into)

# From `2 files` and `5 files`, a model learns which form of a noun follows which number.
$(DATA)/plurals.tsv: $(DATA)/inputs $(DATA)/valid.tsv $(DATA)/test.tsv
	$(call stage,pair)
	$(Q)($(foreach set,$(PLURAL_SETS),$(NMTKIT) pair -q --plurals $($(set)_PAIRING) &&) true) | \
	  $(step) drop-held-out $(DATA)/valid.tsv $(DATA)/test.tsv $(into)

ifdef TAUGHT
$(TAUGHT_DIR)/inputs: $(NEW_TEACHING) | $(INPUT_FILES)
	$(call stage,checksum)
	$(Q)$(step) teaching-checksums $(into)

$(TAUGHT_DIR)/train.tsv: $(PAIRS) $(TAUGHT_DIR)/inputs
	$(call stage,teach)
	$(Q)$(step) teach $< --mono $(into)

$(addprefix $(TAUGHT_DIR)/,valid.tsv $(notdir $(PAIRS))): $(TAUGHT_DIR)/%: $(DATA)/% $(TAUGHT_DIR)/inputs \
  | $(TAUGHT_DIR)/train.tsv
	$(call stage,teach)
	$(Q)$(step) teach $< $(into)
endif

$(DATA)/test.source: $(DATA)/test.tsv
	$(Q)cut -f1 $< $(into)

$(DATA)/test.reference: $(DATA)/test.tsv
	$(Q)cut -f2 $< $(into)

clean_pairs = $(NMTKIT) clean --max-length $(MAX_LENGTH)
tokenize = $(NMTKIT) tokenize -l $(SRC),$(TRG) --threads $(THREADS)

# Overlong pairs are dropped only once they have been cut into sentences.
mask = $(NMTKIT) mask -l $(SRC),$(TRG) --markup $(MARKUP)
clean_paragraphs = $(NMTKIT) clean --max-length $(LONGEST_PARAGRAPH)
without_held_out = --exclude $(DATA)/valid.tsv --exclude $(DATA)/test.tsv

# The conventions are written first, so they are there whenever the pairs are.
# A paragraph of MONO may hold a held-out sentence, which shows only once it has been cut.
$(MASKED)/train.masked: $(TRAINING_PAIRS) $(DATA)/valid.tsv $(DATA)/test.tsv
	$(call stage,mask)
	$(Q)cat $(TRAINING_PAIRS) | $(clean_paragraphs) $(without_held_out) | \
	  $(mask) --conventions $(MASKED)/conventions $(if $(TAUGHT),| $(clean_paragraphs) -q $(without_held_out)) $(into)

$(MASKED)/valid.masked: $(or $(TAUGHT_DIR),$(DATA))/valid.tsv
	$(call stage,mask)
	$(Q)$(clean_paragraphs) -q $< | $(mask) -q $(into)

# Among EXTRA's pairs, training must know those of TRAIN.
$(MASKED)/focus.masked: $(or $(TAUGHT_DIR),$(DATA))/$(notdir $(PAIRS)) $(DATA)/valid.tsv $(DATA)/test.tsv
	$(call stage,mask)
	$(Q)$(clean_paragraphs) -q $(without_held_out) $< | $(mask) -q $(into)

$(BPE)/train.tok $(BPE)/valid.tok $(BPE)/focus.tok: $(BPE)/%.tok: $(MASKED)/%.masked
	$(call stage,tokenize)
	$(Q)$(clean_pairs) $(if $(filter-out train,$*),-q) $< | $(tokenize) $(into)

# `tune` translates these as `translate` would.
$(BPE)/valid.raw: $(DATA)/valid.tsv
	$(call stage,clean)
	$(Q)$(clean_pairs) -q $< $(into)

ifdef START_DIR
# A copy, since `publish` or the user may replace the original.
$(START):
	$(call stage,copy)
	$(Q)$(step) copy-start

$(BPE)/codes: $(START)
	$(call stage,copy)
	$(Q)$(step) codes $< $(into)
else
$(BPE)/codes: $(BPE)/train.tok
	$(call stage,'bpe learn')
	$(Q)$(NMTKIT) bpe learn --merges $(MERGES) $< $(into)
endif

# Few words can still be too many subwords for `align`, and one such line must not stop a night.
$(BPE)/train.bpe $(BPE)/valid.bpe $(BPE)/focus.bpe: %.bpe: %.tok $(BPE)/codes
	$(call stage,'bpe apply')
	$(Q)$(NMTKIT) bpe apply --codes $(BPE)/codes $< | $(NMTKIT) clean -q --max-length 1024 --max-ratio inf $(into)

align = $(ALIGN_ENVIRONMENT) $(NMTKIT) align

$(LINKS)/train.aligned: $(BPE)/train.bpe
	$(call stage,align)
	$(Q)$(align) --backend $(BACKEND) --save-model $(LINKS)/table $< $(into)

# The first aligner that worked, and where fast_align was, since cron's PATH may not have it.
$(DATA)/aligner: | $(LINKS)/train.aligned
	$(Q)printf '%s\n' $(BACKEND) $(ALIGN_PROGRAM) $(into)

$(LINKS)/valid.aligned $(LINKS)/focus.aligned: $(LINKS)/%.aligned: $(BPE)/%.bpe $(LINKS)/train.aligned | $(DATA)/aligner
	$(call stage,align)
	$(Q)$(align) --model $(LINKS)/table $< $(into)

$(EAGER)/train.eager $(EAGER)/valid.eager $(EAGER)/focus.eager: $(EAGER)/%.eager: $(LINKS)/%.aligned
	$(call stage,epsilon-insert)
	$(Q)$(NMTKIT) epsilon-insert --start-pads $(START_PADS) $< $(into)

# A pretrained model brings its own tokenizer and architecture.
CODES := $(if $(PRETRAINED),,$(BPE)/codes)
# Ends a recipe that writes a model. A pretrained one keeps only what tuning has changed.
shrink = $(if $(PRETRAINED),$(Q)$(step) shrink $@)

$(RUN)/trained.model: $(subst %,train,$(FEED)) $(subst %,valid,$(FEED)) $(FOCUS) $(CODES) $(START)
	$(call stage,train)
	$(Q)$(NMTKIT) train $< --valid $(word 2,$^) $(if $(CODES),--codes $(CODES) --arch $(ARCH)) \
	  --langs $(SRC),$(TRG) --preset $(PRESET) --seed $(SEED) $(compute) --log $(RUN)/train.log \
	  --conventions $(MASKED)/conventions $(addprefix --init-from ,$(START)) $(addprefix --focus ,$(FOCUS)) \
	  $(BUDGET_FLAGS) $(TRAIN_FLAGS) -o $@
	$(shrink)

# A warm run would hold a pretrained model's adapter three times. Only the tuned model needs this copy.
SUPERSEDED := $(if $(and $(PRETRAINED),$(filter warm-%,$(notdir $(START_DIR)))),$(RUN)/trained.model)
ifdef SUPERSEDED
.SECONDARY: $(SUPERSEDED)
endif

# At one width, so that changing BEAM redoes the translation alone.
$(RUN)/tuned.model: $(RUN)/trained.model $(if $(PRETRAINED),$(DATA)/valid.tsv,$(BPE)/valid.raw) \
  $(if $(USES_MEMORY),$(PAIRS) $(DATA)/test.tsv)
	$(call stage,tune)
	$(Q)$(NMTKIT) tune -m $< --beam $(USUAL_BEAM) $(compute) --raw $(word 2,$^) -o $@ \
	  $(if $(USES_MEMORY),--memory <($(clean_paragraphs) -q --exclude $(DATA)/test.tsv $(PAIRS)))
	$(shrink)
	$(if $(SUPERSEDED),$(Q)rm $(SUPERSEDED))

$(OUTPUT).txt: $(MODEL) $(DATA)/test.source
	$(call stage,translate)
	$(Q)$(NMTKIT) translate -m $< --beam $(BEAM) --markup $(MARKUP) $(compute) \
	  $(DECODE_FLAGS) $(DATA)/test.source -o $@

$(BLEU): $(OUTPUT).txt $(DATA)/test.reference
	$(call stage,bleu)
	$(Q)$(NMTKIT) bleu $(BLEU_FLAGS) -i $< $(DATA)/test.reference -o $@

$(MEMORY_BLEU): $(MODEL) $(PAIRS) $(DATA)/valid.tsv $(DATA)/test.tsv $(DATA)/test.reference
	$(call stage,memory)
	$(Q)$(step) translate-with-memory $(wordlist 1,4,$^) | $(NMTKIT) bleu $(BLEU_FLAGS) $(lastword $^) $(into)

$(ROBUSTNESS): $(MODEL) $(DATA)/test.tsv
	$(call stage,robustness)
	$(Q)$(step) robustness $^ $(into)
