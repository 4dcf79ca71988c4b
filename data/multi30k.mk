# Multi30k: image captions in en, fr and de.
SRC ?= en
TRG ?= fr
multi30k = $(DOWNLOADS)/multi30k/$1.$(SRC).gz $(DOWNLOADS)/multi30k/$1.$(TRG).gz
TRAIN = $(call multi30k,train)
VALID = $(call multi30k,val)
TEST = $(call multi30k,test_2016_flickr)
# For MONO: all five English descriptions of each training image, of which TRAIN has one.
DESCRIPTIONS = $(foreach number,1 2 3 4 5,$(DOWNLOADS)/multi30k/train.$(number).en.gz)
SCORE_LABEL = Multi30k test2016,
DIRECTIONS ?= en-fr fr-en en-de de-en
LANGUAGE_PAIRS ?= multi30k:en-fr multi30k:en-de tatoeba:es-en tatoeba:ko-en
