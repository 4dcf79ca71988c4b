"""Raw text to raw text while the source is still arriving."""

import math

from nmtkit.errors import NmtkitError
from nmtkit.models.settings import Policy
from nmtkit.search import policies
from nmtkit.search.decoder import Decoder
from nmtkit.translate.lines import Models, model_paths
from nmtkit.translate.preprocess import Preprocessor
from nmtkit.translate.review import Report, Review
from nmtkit.translate.session import Session
from nmtkit.translate.source.glossary import Terms


def choose_policy(decoder: Decoder, latency: float | None, wait_k: int | None) -> Policy | None:
    """The policy for that lag, or None for a model whose lag was fixed when it was trained."""
    arch, architecture = decoder.config.shape.arch, decoder.config.architecture
    if not architecture.streams:
        raise NmtkitError(
            f"a model of the {arch} architecture reads a whole sentence before it writes, so it "
            "cannot stream; train with --arch adaptive, eager-window or eager"
        )
    if latency is not None and not (isinstance(latency, int | float) and 0 < latency < math.inf):
        raise NmtkitError(f"the latency is a number of words above 0, not {latency!r}")
    if architecture.has_policy:
        return (
            policies.wait_k(wait_k) if wait_k else policies.for_latency(decoder.settings, latency)
        )
    if latency or wait_k:
        raise NmtkitError(
            f"the lag of an {arch} model is fixed when it is trained; train with --arch adaptive "
            "to choose it when translating"
        )
    return None


class LiveTranslator:
    """Translates text as it arrives, as `nmtkit translate --stream` does.

    The arguments are those of `Translator`, and these. `latency` is the mean lag in words that an
    adaptive model should keep. With an eager model and a beam, a token is given out when all
    hypotheses agree on it, or when the best is more than `max_lag` tokens ahead of the output.
    """

    def __init__(
        self,
        model: Models,
        *,
        beam: int | None = None,
        max_lag: int | None = None,
        device: str | None = None,
        latency: float | None = None,
        glossary: Terms | None = None,
        review: Report | None = None,
    ) -> None:
        if max_lag is not None and not (isinstance(max_lag, int) and max_lag >= 0):
            raise NmtkitError(f"max_lag is a number of tokens, 0 or more, not {max_lag!r}")
        decoder = Decoder.load(model_paths(model), device, beam=beam)
        policy = choose_policy(decoder, latency, None)
        preprocessor = Preprocessor(decoder.config, glossary=glossary)
        self._session = Session(decoder, preprocessor, policy, max_lag, review=Review(review))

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
