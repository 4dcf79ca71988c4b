# A team's next release: the French Python documentation for 3.9, and the messages new in 3.12.
SRC ?= en
TRG ?= fr
$(if $(filter-out en-fr,$(SRC)-$(TRG)),$(error pydocs is en-fr))
SCORE_LABEL = pydocs,

ifdef MIRROR
# The draw of held-out messages on which the docs' figures were measured.
TRAIN = $(DOWNLOADS)/pydocs/old.po.gz
VALID = $(DOWNLOADS)/pydocs/valid.po.gz
TEST = $(DOWNLOADS)/pydocs/test.po.gz
else
TRAIN = $(DOWNLOADS)/pydocs/3.9
VALID = $(DOWNLOADS)/pydocs/new/valid.tsv
TEST = $(DOWNLOADS)/pydocs/new/test.tsv
endif

PYDOCS_REPOSITORY ?= https://github.com/python/python-docs-fr
# A commit's name is the checksum of its files.
pydocs.3.9 = b0067c82ff08882a4ec1d22c9f5c894f0694e183
pydocs.3.12 = fead8ebe335414904218a2f1e82cdf379ab4ff83

$(DOWNLOADS)/pydocs/3.9 $(DOWNLOADS)/pydocs/3.12:
	$(call stage,download)
	$(Q)rm -rf $@.git $@.part; git init -q --bare $@.git; mkdir $@.part
	$(Q)git -C $@.git fetch -q --depth 1 $(call quoted,$(PYDOCS_REPOSITORY)) $(pydocs.$(@F))
	$(Q)git -C $@.git archive $(pydocs.$(@F)) '*.po' | tar -xC $@.part
	$(Q)rm -rf $@.git; mv $@.part $@

$(DOWNLOADS)/pydocs/new/valid.tsv: | $(DOWNLOADS)/pydocs/3.9 $(DOWNLOADS)/pydocs/3.12
	$(call stage,split)
	$(Q)$(NMTKIT) pair -q -l en,fr $(DOWNLOADS)/pydocs/3.12 | \
	  $(NMTKIT) clean -q --exclude <($(NMTKIT) pair -q -l en,fr $(DOWNLOADS)/pydocs/3.9) | \
	  $(NMTKIT) split --valid 500 --test 1000 -o $(@D)

$(DOWNLOADS)/pydocs/new/test.tsv: | $(DOWNLOADS)/pydocs/new/valid.tsv ;
