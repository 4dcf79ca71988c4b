"""The read/write policy for a pretrained model, which was never trained to translate a prefix.

After each source word, the model drafts a few words beyond those that are written. A draft's word
is written if the model is sure of it and the last draft had it too (Liu et al. 2020), or if the
translation has fallen behind.
"""

from collections.abc import Sequence
from typing import NamedTuple

from nmtkit.backends.base import LagOptions
from nmtkit.metrics.latency import measure_sentence_latency
from nmtkit.text.patterns import UNSPACED_LANGUAGES

DEFAULT_LATENCY = 3.0  # words

# The log-odds that a word would stay as it is, as fitted to t5-small's drafts of news.
_CERTAINTY = 0.7  # for its log-probability
_DISAGREEMENT = -2.2  # the last draft had another word in its place, or none
_OPENING = -1.0  # more of that for the first word, on which the whole sentence is built
_CLAUSE_END = 1.0  # the source has come to a comma
_IN_NAME = -0.8  # the source has come to a capital, so a name or a noun phrase goes on

# These spend the lag where it buys the most.
_PULL = 0.4  # for each word of lag
_CAUTION = -0.06  # for each word read, since the end of a sentence reorders more than its start
_MAX_CAUTIOUS_WORDS = 20
_THRESHOLD = -2.9  # for a word at exactly the lag that is asked for

_PRIOR_WORDS = 40  # the weight of the assumed lengths, until the talk has shown its own
_WORD_LENGTH, _UNSPACED_WORD_LENGTH = 6.0, 1.8  # characters
_REFERENCE_LENGTH = 1.04  # people's translations are longer, which adds to the measured lag
_GAIN, _MAX_CORRECTION = 0.05, 2.0  # of the feedback on the lag; the second is in words


class DraftWord(NamedTuple):
    """A word that the model proposes next."""

    text: str  # with the space before it
    log_probability: float

    @property
    def letters(self) -> str:
        """The word without its punctuation, in which drafts differ at random."""
        return "".join(filter(str.isalnum, self.text)) or self.text


class LivePosition(NamedTuple):
    """How far a sentence has been read and written."""

    words: int  # of the source
    characters: int  # of the source
    written: int  # characters
    at_clause_end: bool = False
    at_capital: bool = False


class AgreementPolicy:
    """Decides how many of a draft's words to write, and keeps the mean lag of a whole talk.

    Models and languages differ in how sure their drafts are. So the lag of each finished sentence
    corrects the threshold for those after it.
    """

    def __init__(self, lag: LagOptions, languages: tuple[str, str]) -> None:
        self._latency, self._wait_k = lag.latency or DEFAULT_LATENCY, lag.wait_k
        self._correction = 0.0  # words
        # The lag is measured in characters, whose ratio varies much less than that of words.
        self._characters, self._written = (
            _PRIOR_WORDS * (_UNSPACED_WORD_LENGTH if name in UNSPACED_LANGUAGES else _WORD_LENGTH)
            for name in languages
        )
        self._words = self._characters if languages[0] in UNSPACED_LANGUAGES else _PRIOR_WORDS

    def count_ready(
        self, draft: Sequence[DraftWord], last_draft: Sequence[DraftWord], at: LivePosition
    ) -> int:
        """Count the first words of a draft that are to be written now.

        Its last word never is, since it may be unfinished, or the model's guess at the next one.
        """
        agrees = True
        for count, word in enumerate(draft[:-1]):
            agrees &= count < len(last_draft) and last_draft[count].letters == word.letters
            if not self._is_ready(word, agrees, at):
                return count
            at = at._replace(written=at.written + len(word.text))
        return max(len(draft) - 1, 0)

    def _is_ready(self, word: DraftWord, agrees: bool, at: LivePosition) -> bool:
        translated = at.written / self._written * self._words
        if self._wait_k:
            return at.words - translated >= self._wait_k
        lag = at.characters / self._characters * self._words - translated
        odds = (
            _CERTAINTY * word.log_probability
            + (0 if agrees else _DISAGREEMENT)
            + (0 if agrees or at.written else _OPENING)
            + (_CLAUSE_END if at.at_clause_end else 0)
            + (_IN_NAME if at.at_capital else 0)
            + _CAUTION * min(at.words, _MAX_CAUTIOUS_WORDS)
        )
        return odds + _PULL * (lag - self._latency - self._correction) >= _THRESHOLD

    def record_sentence(self, end: LivePosition, delays: Sequence[int]) -> None:
        """Learn from a finished sentence's lengths, and from the delay of each written word."""
        self._words += end.words
        self._characters += end.characters
        self._written += end.written
        lag = measure_sentence_latency(delays, end.words, _REFERENCE_LENGTH * len(delays))["LAAL"]
        correction = self._correction + _GAIN * (self._latency - lag)
        self._correction = max(-_MAX_CORRECTION, min(correction, _MAX_CORRECTION))
