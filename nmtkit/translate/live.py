"""Raw text to raw text while the source is still arriving."""

import re
from collections.abc import Callable, Iterable

from nmtkit.errors import NmtkitError
from nmtkit.metrics.latency import Instance
from nmtkit.search.decoder import Decoder
from nmtkit.search.stream import SentenceStream, Written
from nmtkit.text.records import check_word
from nmtkit.text.tokenizer import words
from nmtkit.text.verbatim import GLUE, continues, unfinished
from nmtkit.translate.lines import Models, model_paths
from nmtkit.translate.preprocess import Sentence, SourceLine, TargetLine, Tools

MAX_LAG = 1
_WORD_END = re.compile(r"(\S*)(\s)")


class Session:
    """The state of a live translation. `report` is told each finished line's delays."""

    def __init__(
        self,
        decoder: Decoder,
        max_lag: int | None = None,
        protect: bool = True,
        report: Callable[[Instance], None] | None = None,
    ) -> None:
        if not decoder.card.architecture.streams:
            raise NmtkitError(
                f"a model of the {decoder.card.shape.arch} architecture reads a whole sentence "
                "before it writes, so it cannot stream; train with --arch eager-window or eager"
            )
        self.tools = Tools(decoder.card)
        self._decoder = decoder
        self._max_lag = MAX_LAG if max_lag is None else max_lag
        self._protect = protect
        self._report = report
        self._partial = ""
        self.lines = 0  # finished
        self._begin_line()

    def _begin_line(self) -> None:
        self._source = SourceLine(self.tools, True, self._protect)
        self._target = TargetLine(self.tools)
        self._search: SentenceStream | None = None
        self._held = ""  # a word that needs the next: to read its full stop, or to finish a number
        self._read = 0
        self._begun = False
        self._words: list[str] = []  # these two are kept only for `report`
        self._delays: list[int] = []

    def feed(self, text: str) -> str:
        text, end = self._partial + text, 0
        output: list[str] = []
        while match := _WORD_END.match(text, end):
            end = match.end()
            self._begun = True
            output += map(self._word, words(match[1]))
            if match[2] == "\n":
                output.append(self._end_line())
        self._partial = text[end:]
        check_word(self._partial)
        return "".join(output)

    def finish(self) -> str:
        return self.feed("\n") if self._begun or self._partial.strip("\ufeff") else ""

    def _word(self, word: str) -> str:
        self._read += 1
        if self._protect and continues(self._held, word):
            text, word = "", self._held + GLUE + word
        else:
            text = self._release(word)
            sentence = self._source.sentence
            if self._source.breaks_before(word):
                text += self._end_sentence(sentence)
        self._held = word
        waits = word.endswith(".") or (self._protect and unfinished(word))
        return text if waits else text + self._release("")

    def _release(self, following: str) -> str:
        word, self._held = self._held, ""
        if not word:
            return ""
        search = self._search = self._search or self._decoder.stream(self._max_lag)
        self._source.add(word, following)
        written = search.feed(self._source.sentence.ids, (), self._read)
        return self._spell(written, self._source.sentence)

    def _end_sentence(self, sentence: Sentence) -> str:
        search, self._search = self._search, None
        text = self._spell(search.finish(sentence.ids, ())[0], sentence) if search else ""
        return text + self._noted(self._target.close(sentence))

    def _end_line(self) -> str:
        text = self._release("") + self._end_sentence(self._source.sentence)
        if self._report:
            self._report(Instance(" ".join(self._words), self._delays, self._read))
        self.lines += 1
        self._begin_line()
        return text + "\n"

    def _spell(self, written: Iterable[Written], sentence: Sentence) -> str:
        return self._noted("".join(self._target.add(*w, sentence) for w in written))

    def _noted(self, text: str) -> str:
        """A word counts as written when its last character is, attached punctuation included."""
        if self._report and text:
            if self._words and not text.startswith(" "):
                self._delays.pop()
                fresh = (self._words.pop() + text).split()
            else:
                fresh = text.split()
            self._words += fresh
            self._delays += [self._read] * len(fresh)
        return text


class LiveTranslator:
    """Translates text as it arrives, as `nmtkit translate --stream` does.

    The arguments are those of `Translator`. With a beam, a token is given out when all
    hypotheses agree on it, or when the best is more than `max_lag` tokens ahead of the output.
    """

    def __init__(
        self,
        model: Models,
        *,
        beam: int | None = None,
        max_lag: int | None = None,
        device: str | None = None,
    ) -> None:
        self._session = Session(Decoder.load(model_paths(model), device, beam=beam), max_lag)

    def feed(self, text: str) -> str:
        """Take any piece of the source, and give the text to append to the translation.

        A word is read once white space follows it. A newline ends a line on both sides.
        """
        return self._session.feed(text)

    def finish(self) -> str:
        """End an unfinished line, and give the rest of its translation, with a newline."""
        return self._session.finish()
