"""The settings of a network, of its training and of its search.

Model files store all three under these field names. A new field needs a default that describes the
files stored without it.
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
    """A network's architecture, sizes and dropout rates."""

    arch: str  # a name in the registry
    embedding: Size
    hidden: Size
    layers: Annotated[int, Meta(ge=1, le=64)]
    dropout: Rate = 0.0  # between and after the layers, with one mask for a whole sequence
    input_dropout: Rate = 0.0
    word_dropout: Rate = 0.0  # drops whole rows of the embeddings
    residual: bool = True  # residual connections, with layer normalisation and scaled embeddings
    tanh: bool = False  # whether tanh is applied before the output embedding
    tied: bool = True  # one matrix for source, target and output embeddings
    uniform: Rate = 0.0  # if set, all weights start uniform within ± this
    window: Size = 16  # eager-window: how many of the latest source positions it attends to
    keys: Size = 64  # models with attention: the size of a key
    start_pads: Annotated[int, Meta(ge=0, le=1000)] = 0  # eager models: from the data
    early_marker: bool = True  # eager models: the source's end marker comes before its padding ε
    reverse: bool = False  # seq2seq: the source is read backwards


@dataclass(frozen=True)
class Recipe:
    """The settings of a training run."""

    optimizer: Literal["adamw", "sgd"] = "adamw"
    learning_rate: Positive = 4e-3
    schedule: Literal["budget", "plateau", "epochs"] = "budget"
    batch_size: Count = 32  # rows or sentences, in each process
    bptt: Count = 30  # eager models: time steps in a batch (truncated backpropagation)
    accumulate: Count = 1  # batches in an update
    per_sentence: bool = False  # the loss is divided by sentences, not tokens
    clip: Positive = 1.0  # the largest norm of the gradient
    weight_decay: Weight = 0.1
    smoothing: Share = 0.1  # label smoothing
    sampled: Share = 0.1  # the share of the vocabulary in the sampled softmax; 0 uses all of it
    augment: Share = 0.0  # augmented pairs added for each real one; 0 teaches no placeholders
    from_counts: bool = False  # the embeddings start from the corpus's counts, and not at random
    activation_penalty: Weight = 0.0  # on the squares of the last layer's outputs
    change_penalty: Weight = 0.0  # on the squares of their changes from step to step
    hold_steps: Annotated[int, Meta(ge=0)] = 0  # plateau schedule: no halving before this step
    valid_every: Count | None = None
    patience: Count | None = None  # validations without a gain before stopping
    max_steps: Count | None = None
    max_seconds: Positive | None = None
    max_epochs: Positive | None = None
    mixed_precision: bool = False
    seed: Annotated[int, Meta(ge=0)] = 1

    @property
    def has_budget(self) -> bool:
        """Whether the run has a limit in steps, seconds or epochs."""
        return bool(self.max_steps or self.max_seconds or self.max_epochs)


@dataclass(frozen=True)
class Policy:
    """A read/write policy, which says when a live search reads another word instead of writing.

    The model gives the log-odds that more source would change its next token. `pull` is subtracted
    for each word by which the source is ahead of the translation, and the search reads while the
    result lies above `threshold`.
    """

    threshold: Annotated[float, Meta(ge=-1e300, le=1e300)]
    pull: Weight
    latency: Annotated[float, Meta(ge=-1e6, le=1e6)] = 0.0  # LAAL, as measured on validation pairs
    bleu: Weight = 0.0  # as measured on the same pairs


@dataclass(frozen=True)
class Decoding:
    """The settings of the search."""

    beam: Annotated[int, Meta(ge=1, le=10_000)] = 5
    reward: Annotated[float, Meta(ge=-100, le=100)] = 0.0  # added to the score for each token but ε
    padding_limit: Amount | None = None  # eager models: the most ε in a translation
    spi: Amount = 0  # source padding injection: the most ε before a late end marker
    margin: Weight | None = None  # hypotheses this far behind the best are dropped
    # The widest beam of the second search for a lost word; None is that of the first search.
    retry_beam: Annotated[int, Meta(ge=1, le=10_000)] | None = None
    # The safety margin of int8's vocabulary shortlist; None turns the shortlist off.
    rare_margin: Weight | None = None
    pace: Annotated[float, Meta(gt=0, le=1000)] = 1.0  # adaptive: source words for a target word
    curve: tuple[Policy, ...] = ()  # adaptive: a policy for each lag, the shortest first


@dataclass(frozen=True)
class Preset:
    """The shape, training and search settings that `--preset` chooses together."""

    shape: NetworkShape
    recipe: Recipe
    decoding: Decoding
