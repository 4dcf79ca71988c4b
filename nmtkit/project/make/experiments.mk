# The experiments of Sutskever et al. (2014) and of Press and Smith (2018), and quality against
# latency. Every model is an ordinary run of rules.mk, so a finished one is never trained again.

##
## Variables of the experiments, whose models all train for MAX_SECONDS or MAX_STEPS
##   DIRECTIONS   for experiment-eager, as in "en-fr fr-en" (SRC-TRG)
##   LANGUAGE_PAIRS
##                for experiment-epsilon, each as CORPUS:SRC-TRG (this one)
##   PCA_SENTENCES
##                a file of source sentences for experiment-pca (English ones)

DIRECTIONS ?= $(SRC)-$(TRG)
LANGUAGE_PAIRS ?= $(CORPUS):$(SRC)-$(TRG)
PCA_SENTENCES ?= $(patsubst %rules.mk,%pca.en,$(RULES))
PADS := 0 1 2 3 4 5
RESULTS := $(DATA)/experiments-$(BUDGET)$(call digest,$(MERGES) $(PRESET) $(SEED) $(TUNE) $(TRAIN_FLAGS))
EXPERIMENTS := reversal depth ensemble rescoring lengths pca eager pads search epsilon latency

.PHONY: experiments $(EXPERIMENTS:%=experiment-%)

# One after another even under -j: they share models, and a time budget needs a core to itself.
experiments:
	@for name in $(EXPERIMENTS); do $(MAKE) experiment-$$name; done
	@echo "tables and plots: $(RESULTS)"

# Shell functions. Each takes make variables, and builds the run that they describe.
# All get the same MERGES, so that architectures are compared on the same subwords.
functions = \
  run() { $(MAKE) -s MERGES=$(MERGES) "$$@"; }; \
  bleu() { run "$$@" score; }; \
  model() { run "$$@" model >&2 && run "$$@" print-MODEL; }; \
  output() { bleu "$$@" > /dev/null && echo "$$(run "$$@" print-OUTPUT).txt"; }; \
  measure() { $(NMTKIT) bleu --score-only $(BLEU_FLAGS) $(DATA)/test.reference; }; \
  by_length() { \
    text=$$(output "$$@") && data=$$(run "$$@" print-DATA) && \
    $(NMTKIT) bleu $(BLEU_FLAGS) -i $$text --by-length $$data/test.source $$data/test.reference; }; \
  row() { local IFS=$$'\t'; echo "$$*"; }; \
  mkdir -p $(RESULTS)
table = $(RESULTS)/$(@:experiment-%=%)
# A failure inside $$(...) goes unseen in an argument, so every result is assigned first.
begin = @$(functions); trap 'rm -f $(table).part' EXIT; exec 3>&1 > $(table).part
end = mv $(table).part $(table).tsv; { echo "$(table).tsv"; cat $(table).tsv; } >&3
flags = TRAIN_FLAGS=$(call quoted,$(TRAIN_FLAGS) )

experiment-reversal:
	$(begin); row source bleu; \
	b=$$(bleu ARCH=seq2seq); row reversed $$b; \
	b=$$(bleu ARCH=seq2seq $(flags)--no-reverse); row forward $$b; $(end)

experiment-depth:
	$(begin); row layers bleu; \
	for n in 1 2 4; do \
	  more="--layers $$n"; if [ $(PRESET)$$n = default2 ]; then more=; fi; \
	  b=$$(bleu ARCH=seq2seq $(flags)"$$more"); row $$n $$b; \
	done; $(end)

experiment-ensemble:
	$(begin); row models beam bleu; \
	second=$$(model ARCH=seq2seq SEED=$$(($(SEED) + 1))); \
	third=$$(model ARCH=seq2seq SEED=$$(($(SEED) + 2))); \
	for beam in 1 2 12; do b=$$(bleu ARCH=seq2seq BEAM=$$beam); row 1 $$beam $$b; done; \
	for beam in 1 2 12; do \
	  b=$$(bleu ARCH=seq2seq BEAM=$$beam DECODE_FLAGS="-m $$second -m $$third"); row 3 $$beam $$b; \
	done; $(end)

# The paper rescores a phrase-based system's lists; here the eager model stands in for it.
experiment-rescoring: $(DATA)/test.source $(DATA)/test.reference
	$(begin); row system bleu; \
	base=$$(model ARCH=eager); judge=$$(model ARCH=seq2seq); \
	$(NMTKIT) translate -m $$base --nbest 10 $< -o $(table).nbest; \
	for weight in 0 0.5 1; do \
	  b=$$($(NMTKIT) rescore --raw --best -m $$judge --weight $$weight --source $< $(table).nbest | measure); \
	  row "eager 10-best, seq2seq weight $$weight" $$b; \
	done; $(end)

experiment-lengths:
	@$(functions); \
	by_length ARCH=seq2seq > $(table)-reversed.txt; \
	by_length ARCH=seq2seq $(flags)--no-reverse > $(table)-forward.txt; \
	by_length ARCH=attention > $(table)-attention.txt; \
	$(NMTKIT) plot lengths $(foreach n,reversed forward attention,$(table)-$n.txt) \
	  --names "seq2seq reversed,seq2seq forward,attention" -o $(table).png; echo $(table).png

experiment-pca:
	@$(functions); m=$$(model ARCH=seq2seq); \
	$(NMTKIT) embed --raw --pca 2 -m $$m $(PCA_SENTENCES) -o $(table).txt; \
	$(NMTKIT) plot pca $(table).txt --labels $(PCA_SENTENCES) -o $(table).png; echo $(table).png

experiment-eager:
	$(begin); row direction eager attention; \
	for pair in $(DIRECTIONS); do \
	  set -- SRC=$${pair%-*} TRG=$${pair#*-}; \
	  e=$$(bleu "$$@" ARCH=eager); a=$$(bleu "$$@" ARCH=attention); row $$pair $$e $$a; \
	  for arch in eager attention; do by_length "$$@" ARCH=$$arch > $(table)-$$pair-$$arch.txt; done; \
	  $(NMTKIT) plot lengths $(table)-$$pair-{eager,attention}.txt --names eager,attention \
	    --title $$pair -o $(table)-$$pair.png; \
	done; $(end)

experiment-pads:
	$(begin); row start_pads eager eager-window; \
	for n in $(PADS); do \
	  e=$$(bleu ARCH=eager START_PADS=$$n); w=$$(bleu ARCH=eager-window START_PADS=$$n); row $$n $$e $$w; \
	done; $(end)

# The paper's search needs a model with the paper's late end marker.
experiment-search:
	$(begin); row padding_limit spi bleu; \
	for setting in "3 0" "3 2" "3 4" "3 8" "3 12" "0 8" "1 8" "1000 8"; do \
	  set -- $$setting; \
	  b=$$(bleu ARCH=eager TUNE=no $(flags)"--set early_marker=false" \
	    DECODE_FLAGS="--reward 0 --padding-limit $$1 --spi $$2"); row $$1 $$2 $$b; \
	done; $(end)

experiment-epsilon:
	$(begin); row corpus pair $(PADS:%=pads_%); \
	for item in $(LANGUAGE_PAIRS); do \
	  pair=$${item#*:}; \
	  waits=$$(run CORPUS=$${item%:*} SRC=$${pair%-*} TRG=$${pair#*-} START_PADS=0 stats | sed 1d | cut -f2); \
	  row $${item%:*} $$pair $$waits; \
	done; $(end)

experiment-latency: $(DATA)/test.source $(DATA)/test.reference
	$(begin); row system start_pads AL bleu; \
	for search in "--beam 1" "--beam 5 --max-lag 1"; do for n in $(PADS); do \
	  m=$$(model ARCH=eager-window START_PADS=$$n); \
	  b=$$($(NMTKIT) translate -m $$m --stream $$search --delays $(table).delays $< | measure); \
	  lag=$$($(NMTKIT) latency $(table).delays $(DATA)/test.reference | cut -d' ' -f3); \
	  row "eager-window $$search" $$n $$lag $$b; \
	done; done; \
	b=$$(bleu ARCH=attention); row "attention, whole sentences" - - $$b; $(end); \
	$(NMTKIT) plot latency $(table).tsv -o $(table).png
