"""What the translator asks of a model. Nothing above a backend knows of ids or subwords."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import NamedTuple

from nmtkit.align.lexical import LexicalTable
from nmtkit.errors import NmtkitError
from nmtkit.formats.document import Origin
from nmtkit.markup.segment import Segment
from nmtkit.models.profile import Profile, QualityFit
from nmtkit.quality.estimate import QualityEstimator
from nmtkit.quality.issues import Issue, has_issue
from nmtkit.report import log
from nmtkit.segment.sentences import ParsedUnit, Sentence
from nmtkit.text.lexicon import Lexicon


class FuzzyMatch(NamedTuple):
    """An old translation of a similar sentence, cut wherever the source has changed.

    The first piece opens the sentence and the last one ends it, so these two may be empty. Pieces
    have no tags, and no spans but the request's own.
    """

    similarity: float  # from 0 to 1
    pieces: tuple[Segment, ...]
    source: Segment = ()  # the similar sentence
    target: Segment = ()  # its whole translation


class Request(NamedTuple):
    """One sentence to translate, with the fuzzy matches that a backend may lean on."""

    sentence: Sentence
    matches: Sequence[FuzzyMatch] = ()  # the best first
    parent: ParsedUnit | None = None  # the text that it is a sentence of
    terms: Mapping[str, str] = {}  # the memory's usual translations of its words

    @property
    def segment(self) -> Segment:
        return self.sentence.segment


class Result(NamedTuple):
    """A sentence's translation. It holds each of the sentence's spans once."""

    segment: Segment
    score: float | None = None  # the mean log-probability of its tokens, if the model gives any
    issues: tuple[Issue, ...] = ()
    origin: Origin = "model"

    @classmethod
    def from_failure(cls, source: Segment, reason: str) -> "Result":
        """Make the result for a sentence that got no translation, so that its unit gets none."""
        return cls(source, None, (Issue("untranslated", reason),), "source")

    @property
    def has_failed(self) -> bool:
        return has_issue(self.issues, "untranslated")

    @property
    def is_translated(self) -> bool:
        """False where the sentence had no words or has failed, and so was copied."""
        return self.origin != "source"


class RankedTranslation(NamedTuple):
    """An entry of an n-best list."""

    segment: Segment
    log_probability: float = 0.0
    total: float = 0.0  # by which the search ranked it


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

    def check(self, has_policy: bool) -> None:
        """Refuse a value out of range, and warn of `max_lag` for a model that `has_policy`."""
        latency, _, max_lag = self
        if latency is not None and not (
            isinstance(latency, int | float) and 0 < latency < math.inf
        ):
            raise NmtkitError(f"the latency is a number of words above 0, not {latency!r}")
        if max_lag is not None and not (isinstance(max_lag, int) and max_lag >= 0):
            raise NmtkitError(f"max_lag is a number of tokens, 0 or more, not {max_lag!r}")
        if max_lag is not None and has_policy:
            log.warning("--max-lag is for eager models; --latency sets this model's lag")


class BackendStream(ABC):
    """Translates the sentences of a live text, one after another."""

    is_slow = False  # it may fall behind a speaker, but reads several words in the time of one

    @abstractmethod
    def feed(self, sentence: Sentence, ahead: int) -> Result:
        """Read the next words of a sentence, and return what they add to its translation.

        `ahead` counts the later words that have arrived, which the lag must allow for.
        """


class Backend(ABC):
    """A loaded model, or an outside engine. Several threads may use it at once."""

    languages: tuple[str, str]
    lexicon = Lexicon()
    profile = Profile()  # of the corpus that nmtkit has trained it on, if any
    knows_language = True  # it has learned from more than that corpus
    quality = QualityFit()
    folder: Path | None = None  # from `init`, if the model was loaded as one
    looks_ahead = True  # if not, whole lines are segmented as live ones are, and give the same text
    window = 4096  # lines that are worth translating together
    reads_context = False  # a unit's key and its comment may change its translation
    reads_terms = False  # it has a use for a request's terms, which take time to find

    @property
    def lexical_table(self) -> LexicalTable:
        return self.profile.translations

    @property
    def live_lexicon(self) -> Lexicon:
        """The lexicon by which live text is cut into words."""
        return self.lexicon

    @abstractmethod
    def translate(self, requests: Sequence[Request], options: DecodeOptions) -> list[Result]:
        """Return one result for each request, in order."""

    def open_run(self) -> AbstractContextManager[None]:
        """Surround one command's work, so that a slow engine can resume it if it stops."""
        return nullcontext()

    def defer_outage(self) -> AbstractContextManager[None]:
        """Surround the update of a file that may be written with gaps.

        If an engine stops halfway, the other sentences fail, and its error is raised at the end.
        """
        return nullcontext()

    def build_estimator(self) -> QualityEstimator:
        return QualityEstimator(self.profile, self.quality, self.knows_language)

    def build_lexical_table(self, words: Collection[str]) -> LexicalTable:
        """Translate these words one by one, for a model that has no `lexical_table`."""
        return {}

    def find_unwritable(self, word: str) -> set[str]:
        """Return the letters of a word that the model would drop, if it knows of any."""
        return set()

    def translate_nbest(
        self, sentences: Sequence[Sentence], options: DecodeOptions, count: int
    ) -> list[list[RankedTranslation]]:
        """Return the `count` best translations of each sentence."""
        raise NmtkitError("this model gives no n-best lists; leave out --nbest")

    def open_stream(self, options: DecodeOptions, lag: LagOptions) -> BackendStream:
        """Begin a live translation, or refuse if the model cannot stream."""
        raise NmtkitError(
            "this model reads a whole sentence before it writes, so it cannot stream; "
            "train with --arch adaptive, eager-window or eager"
        )

    def check_length(self, sentence: Sentence) -> None:  # noqa: B027
        """Raise LineError for a sentence that is too long for the model to read whole."""
