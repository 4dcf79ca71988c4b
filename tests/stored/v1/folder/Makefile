# `make` trains and scores a model. `make help` lists the other targets and the variables.
SRC = es
TRG = en

# Each is two text files or one table. Without VALID or TEST, a sample is held out for good.
TRAIN = corpus/train.1
VALID =
TEST =
PAIR_FLAGS =
TABLE_FLAGS = --langs es,en --columns 2,1
TABLE_DIRECTION = es-en

ARCH = eager-window
MAX_SECONDS = 900

NMTKIT = python3 -P -m nmtkit
RULES := $(shell $(NMTKIT) init --print-rules)
include $(or $(RULES),$(error cannot run nmtkit; correct NMTKIT above))
