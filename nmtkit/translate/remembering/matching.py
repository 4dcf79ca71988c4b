"""The `match` stage: what the memory has for each line. It needs no model."""

from collections.abc import Sequence

from nmtkit.markup.choice import syntax_for
from nmtkit.markup.segment import text_of
from nmtkit.memory.lookup import VERBATIM, Memory
from nmtkit.text.languages import GENERIC
from nmtkit.translate.remembering.memories import Memories
from nmtkit.translate.remembering.sentence_groups import joined
from nmtkit.translate.sentence_pairs import PairSplitter


class Matcher:
    def __init__(self, paths: Sequence[str], languages: Sequence[str]) -> None:
        self._memory = Memories(languages, paths=paths).current() or Memory([])
        self._splitter = PairSplitter(languages or (GENERIC, GENERIC))

    def __call__(self, line: str) -> str:
        if not line.strip():
            return ""
        similarity, source, target = self._answer(line)
        return f"{similarity}\t{_one_line(source)}\t{_one_line(target)}"

    def _answer(self, line: str) -> tuple[int, str, str]:
        memory = self._memory
        sentences = self._splitter.sentences(line, 0, syntax_for(line))
        whole = joined(sentences).segment if sentences else ()
        verbatim, exact = memory.verbatim(line), memory.exact(whole)
        if verbatim and (verbatim.corrects or not (exact and exact.corrects)):
            return VERBATIM, line, verbatim.target
        for found in [exact] if exact else memory.near(whole, least=1, most=1):
            return found.similarity, text_of(found.source), text_of(found.target)
        return 0, "", ""


def _one_line(text: str) -> str:
    return " ".join(text.replace("\t", " ").splitlines())
