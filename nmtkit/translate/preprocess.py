"""The one way between raw text and a model's ids. `source` leads in, and `target` back out."""

from nmtkit.errors import NmtkitError
from nmtkit.models.config import ModelConfig
from nmtkit.text.records import tokens
from nmtkit.text.speech import Boundaries
from nmtkit.text.tokenizer import Tokenizer
from nmtkit.translate.segmented import SubwordEncoder
from nmtkit.translate.source.chunks import Chunker
from nmtkit.translate.source.ends import SentenceEnds
from nmtkit.translate.source.glossary import Glossary, Terms
from nmtkit.translate.source.pieces import Analyser, Style
from nmtkit.translate.source.placeholders import Placeholders
from nmtkit.translate.source.things import clean
from nmtkit.translate.target.units import Speller

_SHORTEST_CUT = 64  # subwords


class Preprocessor:
    """The text stages of one model, with their caches. All its lines share them."""

    def __init__(
        self, config: ModelConfig, protect: bool = True, glossary: Terms | None = None
    ) -> None:
        if config.languages is None or config.codes is None:
            raise NmtkitError(
                "the model was trained without --langs or --codes, so it cannot prepare raw text; "
                "pipe through `tokenize` and `bpe apply` and use `decode`, or train with both"
            )
        self.config, self.protect = config, protect
        self.languages = config.languages[0], config.languages[1]
        self.glossary = None if glossary is None else Glossary(glossary)
        self.longest = max(config.longest_source, _SHORTEST_CUT)
        self.encoder = SubwordEncoder(config)
        self._tokenizers = {0: Tokenizer(config.languages[0])}
        terms = self.glossary.terms if self.glossary else []
        merged = config.codes.replace(" ", "").split("\n")
        self.chunker = Chunker(self.encoder.alphabet, [*merged, *terms])
        self.analyser = Analyser(config, self._tokenizers[0], self.encoder, self.glossary, protect)
        self.ends = SentenceEnds(self._tokenizers[0], self.analyser.casing)
        self.boundaries = Boundaries(config.profile.boundaries)
        self.placeholders = Placeholders(config)
        self.speller = Speller(config.languages[1])

    def warm_up(self) -> None:
        """Load the libraries and the patterns that are otherwise left until a word needs them."""
        self.analyser.pieces("(qz'%s)", Style())
        self.speller.is_machine_text("%s")

    def encode(self, text: str, side: int) -> list[int]:
        """A source (0) or a target (1) as it stands, for scoring: nothing is taken out of it."""
        if side not in self._tokenizers:
            self._tokenizers[side] = Tokenizer(self.languages[side])
        text = clean(text) if side else self.analyser.normalised(clean(text))
        return [
            i for token in tokens(self._tokenizers[side](text)) for i in self.encoder.word(token)
        ]
