"""The `match` stage, which prints what the translation memory has for each line."""

from collections.abc import Sequence

from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.segment import flatten_segment
from nmtkit.memory.loader import MemoryLoader
from nmtkit.memory.lookup import VERBATIM_SIMILARITY, TranslationMemory
from nmtkit.segment.pairs import SentenceAligner, join_sentences
from nmtkit.text.languages import GENERIC


class LineMatcher:
    """The `match` stage, which looks lines up in a translation memory and needs no model."""

    def __init__(self, paths: Sequence[str], languages: Sequence[str]) -> None:
        self._memory = MemoryLoader(languages, paths=paths).current() or TranslationMemory([])
        self._aligner = SentenceAligner(languages or (GENERIC, GENERIC))

    def __call__(self, line: str) -> str:
        """Return the similarity, source and target of a line's best match, separated by tabs."""
        if not line.strip():
            return ""
        similarity, source, target = self._find_best_match(line)
        return f"{similarity}\t{_to_one_column(source)}\t{_to_one_column(target)}"

    def _find_best_match(self, line: str) -> tuple[int, str, str]:
        """Return the similarity, source and target of a line's best match, or 0 and no text."""
        sentences = self._aligner.split_sentences(detect_syntax(line).parse(line), 0)
        segment = join_sentences(sentences).segment if sentences else ()
        verbatim, exact = self._memory.verbatim(line), self._memory.exact(segment)
        if verbatim and (verbatim.corrects or not (exact and exact.corrects)):
            return VERBATIM_SIMILARITY, line, verbatim.target
        for match in [exact] if exact else self._memory.near(segment, min_similarity=1, limit=1):
            return match.similarity, flatten_segment(match.source), flatten_segment(match.target)
        return 0, "", ""


def _to_one_column(text: str) -> str:
    """Replace the tabs and line breaks in a text with spaces."""
    return " ".join(text.replace("\t", " ").splitlines())
