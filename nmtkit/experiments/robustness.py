"""`make robustness`, which scores a model on its test set rewritten as messy real text."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

import regex

from nmtkit.experiments.runs import ExperimentRunner
from nmtkit.io.reader import Reader
from nmtkit.metrics.bleu import build_bleu_metric
from nmtkit.project.publishing import read_scoring_pairs
from nmtkit.project.settings import MakeSettings

Translate = Callable[[Sequence[str]], list[str]]

_PLAIN_TYPE = str.maketrans("‘’“”", "''\"\"", "\N{SOFT HYPHEN}")


def _to_title_case(text: str) -> str:
    """Capitalise each word. Unlike `str.title`, leave the letter after an apostrophe alone."""
    return str(regex.sub(r"(?<![\w'’])\w", lambda letter: letter[0].title(), text))


def _typeset(text: str) -> str:
    """Make a text's quotes curly, and put a soft hyphen into each word of six letters or more."""
    text = regex.sub(r'(?<!\S)"', "“", regex.sub(r"(?<!\S)'", "‘", text))
    text = text.replace('"', "”").replace("'", "’")
    return str(regex.sub(r"\b(\p{L}{3})(?=\p{L}{3})", "\\1\N{SOFT HYPHEN}", text))


def _to_speech(text: str) -> str:
    """Rewrite a text as a speech recogniser would: lower case, punctuation only inside words."""
    return " ".join(regex.sub(r"(?<!\w)\p{P}+|\p{P}+(?!\w)", " ", text.lower()).split())


def _fold_case(text: str) -> str:
    """Fold case and typography for scoring, since an output may rightly follow its source's."""
    return text.translate(_PLAIN_TYPE).casefold()


def _fold_punctuation(text: str) -> str:
    """Fold case and typography and remove all punctuation, for scoring translations of speech."""
    return str(regex.sub(r"\p{P}", " ", _fold_case(text)))


@dataclass(frozen=True)
class TextForm:
    """One row of the robustness table: how to rewrite the test set, and how to score the output."""

    name: str
    rewrite: Callable[[str], str] = str
    before: str = ""  # layout around each line, which must come through unchanged
    after: str = ""
    sentences: int = 1  # in a line
    normalize: Callable[[str], str] = _fold_case

    def _join_sentences(self, lines: Sequence[str]) -> list[str]:
        """Join consecutive sentences, so that each line has as many as this form asks for."""
        size = self.sentences
        return [" ".join(lines[i : i + size]) for i in range(0, len(lines), size)]

    def rewrite_sources(self, sources: Sequence[str]) -> list[str]:
        """Return the test sources in this form, as the lines to translate."""
        lines = map(self.rewrite, self._join_sentences(sources))
        return [self.before + line + self.after for line in lines]

    def score_outputs(self, outputs: Sequence[str], references: Sequence[str]) -> str:
        """Return the table's row: the name, the lines, BLEU, and the share that kept its layout."""
        expected = list(map(self.normalize, self._join_sentences(references)))
        texts = outputs
        for piece in regex.findall(r"<.*?>|\S+", f"{self.before} {self.after}"):
            texts = [text.replace(piece, " ") for text in texts]  # so that BLEU does not count it
        bleu = "-"
        if texts:
            found = build_bleu_metric(expected).corpus_score(list(map(self.normalize, texts)), None)
            bleu = f"{found.score:.1f}"
        kept = sum(text.startswith(self.before) and text.endswith(self.after) for text in outputs)
        share = f"{kept / len(outputs):.1%}" if self.before or self.after else "-"
        return f"{self.name}\t{len(outputs)}\t{bleu}\t{share}"


FORMS = (
    TextForm("clean"),
    TextForm("capitals", str.upper),
    TextForm("title case", _to_title_case),
    TextForm("curly quotes, soft hyphens", _typeset),
    TextForm("timestamp", before="[00:01:02.000 --> 00:01:05.500] "),
    TextForm("bullet, emoji", before="• ", after=" 🙂"),
    TextForm("tags", before="<p><b>", after="</b></p>"),
    TextForm("clean, scored as speech", sentences=5, normalize=_fold_punctuation),
    TextForm("speech", _to_speech, sentences=5, normalize=_fold_punctuation),
)


def build_robustness_table(
    pairs: Sequence[Sequence[str]], translate: Translate, unprotected: Translate
) -> Iterator[str]:
    """Yield the table's heading, a row for each text form, and two rows for lines with digits.

    The last row is translated by `unprotected`, which does not protect numbers. BLEU ignores case.
    """
    sources, references = zip(*pairs, strict=True)
    texts = [form.rewrite_sources(sources) for form in FORMS]
    translations = iter(translate([line for lines in texts for line in lines]))
    outputs = [list(islice(translations, len(lines))) for lines in texts]
    yield "form\tlines\tbleu\tlayout_kept"
    for form, lines in zip(FORMS, outputs, strict=True):
        yield form.score_outputs(lines, references)
    with_digits = [i for i, source in enumerate(sources) if regex.search(r"\d", source)]
    expected = [references[i] for i in with_digits]
    yield TextForm("digits").score_outputs([outputs[0][i] for i in with_digits], expected)
    unmasked = unprotected([sources[i] for i in with_digits])
    yield TextForm("digits, --no-protect").score_outputs(unmasked, expected)


def measure_robustness(settings: MakeSettings, model: Path, pairs: Path) -> Iterator[str]:
    """Translate the test pairs in every form with `nmtkit translate`, and return the table."""
    runner = ExperimentRunner(settings)
    search = "--beam", settings.beam, *settings.compute, *shlex.split(settings.decode_flags)

    def translate(lines: Sequence[str], flags: Sequence[str] = ()) -> list[str]:
        if not lines:
            return []
        text = "".join(f"{line}\n" for line in lines)
        output = runner.run_nmtkit("translate", "-q", "-m", model, *search, *flags, stdin=text)
        return output.split("\n")[:-1]

    unprotected = partial(translate, flags=["--no-protect"])
    return build_robustness_table(read_scoring_pairs(Reader(pairs)), translate, unprotected)
