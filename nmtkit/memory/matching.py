"""The `match` stage: what the memory has for each line. It needs no model."""

from collections.abc import Sequence

from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.segment import flatten_segment
from nmtkit.memory.loader import MemoryLoader
from nmtkit.memory.lookup import VERBATIM_SIMILARITY, TranslationMemory
from nmtkit.segment.pairs import SentenceAligner, join_sentences
from nmtkit.text.languages import GENERIC


class LineMatcher:
    def __init__(self, paths: Sequence[str], languages: Sequence[str]) -> None:
        self._memory = MemoryLoader(languages, paths=paths).current() or TranslationMemory([])
        self._splitter = SentenceAligner(languages or (GENERIC, GENERIC))

    def __call__(self, line: str) -> str:
        if not line.strip():
            return ""
        similarity, source, target = self._answer(line)
        return f"{similarity}\t{_one_line(source)}\t{_one_line(target)}"

    def _answer(self, line: str) -> tuple[int, str, str]:
        memory = self._memory
        sentences = self._splitter.sentences(line, 0, detect_syntax(line))
        whole = join_sentences(sentences).segment if sentences else ()
        verbatim, exact = memory.verbatim(line), memory.exact(whole)
        if verbatim and (verbatim.corrects or not (exact and exact.corrects)):
            return VERBATIM_SIMILARITY, line, verbatim.target
        for found in [exact] if exact else memory.near(whole, least=1, most=1):
            return found.similarity, flatten_segment(found.source), flatten_segment(found.target)
        return 0, "", ""


def _one_line(text: str) -> str:
    return " ".join(text.replace("\t", " ").splitlines())
