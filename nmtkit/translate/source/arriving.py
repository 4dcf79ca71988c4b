"""A line that is read live, with the counts of words by which a lag is kept and measured."""

from collections.abc import Iterator

from nmtkit.translate.preprocess import Preprocessor
from nmtkit.translate.sentence import Sentence
from nmtkit.translate.source.chunks import Chunk
from nmtkit.translate.source.line import SourceLine


class ArrivingLine:
    def __init__(self, preprocessor: Preprocessor) -> None:
        self._source = SourceLine(preprocessor, True)
        self.read = 0  # words of the line
        self.before = 0  # words of the sentences before the one that `add` last gave

    def add(self, chunks: list[Chunk], complete: bool) -> Iterator[Sentence]:
        """Gives each sentence that these chunks close, and then the one that is still open."""
        self.read += sum([chunk.size for chunk in chunks])
        self._source.add(chunks, complete)
        sentences = self._source.sentences
        while sentences[0].closed:
            yield (sentence := sentences.popleft())
            self.before += sentence.size
        yield sentences[0]
