"""The settings of a network, of its training and of its search. A model file stores all three.

A new field needs a default that describes the files stored without it.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

Size = Annotated[int, Meta(ge=2, le=65_536)]
Count = Annotated[int, Meta(ge=1)]
Amount = Annotated[int, Meta(ge=0, le=1_000_000)]
Rate = Annotated[float, Meta(ge=0, le=0.9)]
Share = Annotated[float, Meta(ge=0, le=0.5)]
Weight = Annotated[float, Meta(ge=0, le=1e300)]
Positive = Annotated[float, Meta(ge=1e-12, le=1e300)]


@dataclass(frozen=True)
class NetworkShape:
    """The architecture, and its sizes."""

    arch: str  # a name in the registry
    embedding: Size
    hidden: Size
    layers: Annotated[int, Meta(ge=1, le=64)]
    dropout: Rate = 0.0  # between and after the layers, one mask a sequence
    input_dropout: Rate = 0.0
    word_dropout: Rate = 0.0  # whole embedding rows
    residual: bool = True  # with layer normalisation and scaled embeddings
    tanh: bool = False  # before the output embedding
    tied: bool = True  # one matrix for source, target and output embeddings
    uniform: Rate = 0.0  # if set, all weights start uniform within ± this
    window: Size = 16  # eager-window: source positions kept
    keys: Size = 64  # models with attention: size of a key
    start_pads: Annotated[int, Meta(ge=0, le=1000)] = 0  # eager models: read from the data
    early_marker: bool = True  # eager models: the source's end marker precedes its ε
    reverse: bool = False  # seq2seq: the source is read backwards


@dataclass(frozen=True)
class Recipe:
    """The training."""

    optimizer: Literal["adamw", "sgd"] = "adamw"
    learning_rate: Positive = 4e-3
    schedule: Literal["budget", "plateau", "epochs"] = "budget"
    batch_size: Count = 32  # rows or sentences, in each process
    bptt: Count = 30  # eager models: steps in a batch
    accumulate: Count = 1  # batches in an update
    per_sentence: bool = False  # the loss is divided by sentences, not tokens
    clip: Positive = 1.0
    weight_decay: Weight = 0.1
    smoothing: Share = 0.1
    sampled: Share = 0.1  # share of the softmax drawn at each step; 0 uses all of it
    augment: Share = 0.0  # variants added to an epoch for each pair; 0 teaches no placeholders
    from_counts: bool = False  # the embeddings start from the corpus's counts, and not at random
    activation_penalty: Weight = 0.0
    change_penalty: Weight = 0.0
    hold_steps: Annotated[int, Meta(ge=0)] = 0  # plateau: no halving before this step
    valid_every: Count | None = None
    patience: Count | None = None  # validations without a gain before stopping
    max_steps: Count | None = None
    max_seconds: Positive | None = None
    max_epochs: Positive | None = None
    mixed_precision: bool = False
    seed: Annotated[int, Meta(ge=0)] = 1

    @property
    def budgeted(self) -> bool:
        return bool(self.max_steps or self.max_seconds or self.max_epochs)


@dataclass(frozen=True)
class Policy:
    """When a live search reads another word instead of writing.

    It reads while the log-odds that more words would change its mind, less `pull` for each word
    that the source is ahead of the translation, lie above `threshold`.
    """

    threshold: Annotated[float, Meta(ge=-1e300, le=1e300)]
    pull: Weight
    latency: Annotated[float, Meta(ge=-1e6, le=1e6)] = 0.0  # LAAL, as measured on validation pairs
    bleu: Weight = 0.0


@dataclass(frozen=True)
class Decoding:
    """The search."""

    beam: Annotated[int, Meta(ge=1, le=10_000)] = 5
    reward: Annotated[float, Meta(ge=-100, le=100)] = 0.0  # for each token but ε
    padding_limit: Amount | None = None  # eager models: most ε in a translation
    spi: Amount = 0  # eager models with the late marker: most ε injected into the source
    margin: Weight | None = None  # hypotheses this far behind the best are dropped
    rare_margin: Weight | None = None  # for int8's guess at rare tokens; without it, all are scored
    confidence: Annotated[float, Meta(ge=-100, le=0)] | None = None  # a lower score is in doubt
    pace: Annotated[float, Meta(gt=0, le=1000)] = 1.0  # adaptive: source words for a target word
    curve: tuple[Policy, ...] = ()  # adaptive: a policy for each lag, the shortest first


@dataclass(frozen=True)
class Preset:
    """All that `--preset` chooses."""

    shape: NetworkShape
    recipe: Recipe
    decoding: Decoding
