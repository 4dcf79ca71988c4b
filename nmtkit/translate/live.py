"""Raw text to raw text while the source is still arriving."""

from nmtkit.errors import NmtkitError
from nmtkit.translate.backend import Backend, Lag
from nmtkit.translate.glossary import Terms
from nmtkit.translate.loading import Models
from nmtkit.translate.remembering.memories import Paths
from nmtkit.translate.review import Report
from nmtkit.translate.session import open_session
from nmtkit.translate.translator import Translator


class LiveTranslator:
    """Translates text as it arrives, as `nmtkit translate --stream` does.

    The arguments are those of `Translator`, and these. `latency` is the mean lag in words that an
    adaptive model should keep. With an eager model and a beam, a token is given out when all
    hypotheses agree on it, or when the best is more than `max_lag` tokens ahead of the output.
    """

    def __init__(
        self,
        model: Models | Backend,
        *,
        beam: int | None = None,
        max_lag: int | None = None,
        device: str | None = None,
        latency: float | None = None,
        glossary: Terms | None = None,
        memory: Paths | None = None,
        review: Report | None = None,
    ) -> None:
        translator = Translator(
            model, beam=beam, device=device, glossary=glossary, memory=memory, review=review
        )
        lag = Lag(latency, max_lag=max_lag)
        self._session = open_session(translator, translator.options, lag, translator.review)

    def feed(self, text: str) -> str:
        """Take any piece of the source, and give the text to append to the translation.

        A word is read once white space follows it. A newline ends a line on both sides. After an
        error, the rest of the faulty line is left out, and the next call gives what was settled.
        """
        if not isinstance(text, str):
            raise NmtkitError(f"feed() takes a string, not {type(text).__name__}")
        return self._session.feed(text)

    def flush(self) -> str:
        """Finish the sentence, as when a speaker pauses, and give the rest of its translation."""
        return self._session.flush()

    def finish(self) -> str:
        """End an unfinished line, and give the rest of its translation, with a newline."""
        return self._session.finish()
