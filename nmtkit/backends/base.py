"""What the translator asks of a model. Nothing above a backend knows of ids or subwords."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Origin
from nmtkit.markup.segment import Segment
from nmtkit.memory.repair import FuzzyMatch
from nmtkit.quality.issues import Issue
from nmtkit.segment.sentences import Sentence
from nmtkit.text.lexicon import Lexicon


class Request(NamedTuple):
    sentence: Sentence
    matches: tuple[FuzzyMatch, ...] = ()  # from the memory, the best first

    @property
    def segment(self) -> Segment:
        return self.sentence.segment


class Result(NamedTuple):
    """A sentence's translation. It holds each of the request's spans once."""

    segment: Segment
    score: float = 0.0  # the mean log-probability of its tokens
    issues: tuple[Issue, ...] = ()
    origin: Origin = "model"


class DecodeOptions(NamedTuple):
    """The options of one call that concern the backend. None leaves a choice to the model."""

    beam: int | None = None
    protect: bool = True  # whether names and unseen characters are copied
    split: bool = True  # whether an overlong sentence may be cut


class LagOptions(NamedTuple):
    """How far a live translation stays behind: the options of `--stream`."""

    latency: float | None = None
    wait_k: int | None = None
    max_lag: int | None = None


class BackendStream(ABC):
    """Translates the sentences of a live text, one after another."""

    @abstractmethod
    def feed(self, request: Sentence, ahead: int) -> Result:
        """What these further words add to the translation. `ahead` more have been heard."""


class Backend(ABC):
    """A loaded model. Several threads may use it at once."""

    languages: tuple[str, str]
    lexicon = Lexicon()
    folder: Path | None = None  # from `init`, if it was loaded as one
    translations: Mapping[str, Sequence[str]] = MappingProxyType({})  # of words, in lower case
    foresees = True  # if not, whole lines are read as live ones are, and so give the same text
    window = 4096  # lines that are worth translating together

    @abstractmethod
    def translate(self, requests: Sequence[Request], search: DecodeOptions) -> list[Result]:
        """One result for each request."""

    def glosses(self, words: Collection[str]) -> Mapping[str, Sequence[str]]:
        """In place of `translations`, for a model that has none: these words, each by itself."""
        return {}

    def nbest(
        self, requests: Sequence[Sentence], search: DecodeOptions, count: int
    ) -> list[list[tuple[Segment, float, float]]]:
        """Each request's best translations, with their log-probabilities and their totals."""
        raise NmtkitError("this model gives no n-best lists; leave out --nbest")

    def stream(self, search: DecodeOptions, lag: LagOptions) -> BackendStream:
        raise NmtkitError(
            "this model reads a whole sentence before it writes, so it cannot stream; "
            "train with --arch adaptive, eager-window or eager"
        )

    def check(self, request: Sentence) -> None:  # noqa: B027
        """Raise LineError for a sentence that is too long for the model."""
