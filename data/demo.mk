# Synthetic Spanish and English, from demo/generate.py.
SRC ?= es
TRG ?= en
TRAIN = data/demo/train.$(SRC) data/demo/train.$(TRG)
VALID = data/demo/valid.$(SRC) data/demo/valid.$(TRG)
TEST = data/demo/test.$(SRC) data/demo/test.$(TRG)
MERGES ?= 1000
MAX_SECONDS ?= 90
SCORE_LABEL = synthetic demo corpus,
