"""The stages before a backend: a segment's words, and then its layout and its sentences."""

from nmtkit.markup.segment import Segment
from nmtkit.text.lexicon import Lexicon
from nmtkit.text.sentence_ends import SentenceEnds
from nmtkit.translate.glossary import Glossary
from nmtkit.translate.scanner import Scanner
from nmtkit.translate.sentences import Piece, Splitter


class Frontend:
    """Whole lines, live ones, the memory and training pairs are all read by one of these."""

    def __init__(
        self,
        language: str,
        lexicon: Lexicon | None = None,
        glossary: Glossary | None = None,
        protect: bool = True,
        split: bool = True,
    ) -> None:
        self._lexicon, self._split = lexicon or Lexicon(), split
        self._ends = SentenceEnds(language, self._lexicon)
        self.scanner = Scanner(self._lexicon, glossary, protect, split)

    def pieces(self, segment: Segment, foresee: bool = True) -> list[Piece]:
        """Without `foresee`, the end of the line is not used to read its start."""
        words = self.scanner(segment, foresee)
        splitter = Splitter(self._ends, self._lexicon, self._split, words if foresee else ())
        return splitter.feed(words, complete=True)

    def splitter(self) -> Splitter:
        """For a line that is still arriving."""
        return Splitter(self._ends, self._lexicon, self._split)
