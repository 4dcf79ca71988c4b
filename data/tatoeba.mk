# Tatoeba: everyday sentences, English with es or ko. Validation and test sets are split off.
SRC ?= es
TRG ?= en
OTHER := $(filter-out en,$(SRC) $(TRG))
$(if $(filter-out es ko,$(or $(OTHER),none))$(word 2,$(OTHER)),$(error tatoeba pairs en with es or ko))
TRAIN = $(DOWNLOADS)/tatoeba/$(if $(filter es,$(OTHER)),spa,kor).txt
TABLE_FLAGS = --columns 1,2
TABLE_DIRECTION = en-$(OTHER)
SCORE_LABEL = Tatoeba,
