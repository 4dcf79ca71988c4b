"""The check for ordinary words that a translation has copied from its source.

Names, code and what the team's own translations copy are right as they are. So is a word that both
languages have, such as `table` in French.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal

import regex

from nmtkit.markup.segment import Span
from nmtkit.models.profile import LexicalEntry, Profile, hash_word
from nmtkit.quality.concordance import Concordance
from nmtkit.segment.sentences import Sentence
from nmtkit.segment.words import Word
from nmtkit.text.patterns import SYLLABLE
from nmtkit.text.sentence_ends import LETTERS
from nmtkit.text.words import VITAL_WORDS

_COPIED_SHARE = 0.2  # of the team's translations of a word; fewer copies are slips, or code
_VITAL_COPIES = 3  # pairs, which show that a negation or a number is the same in both languages
_TELLING_PAIRS = 1000  # so many translations have most of the words that a team copies
_USUAL_TRANSLATIONS = 3  # of a word in a model's table
_FEW_LETTERS = 3  # as a unit of measure has, or a word that a heading leaves in lower case
_COPIED_RUN = 3  # so many ordinary words in a row are not the same in two languages by chance
_LATIN = regex.compile(r"\p{Latin}")
_UNPRONOUNCEABLE = regex.compile(r"^.{2,3}$|^[^AEIOUY]{3}|[^AEIOUY]{3}$|^[^AEIOUY]+$")  # as XLSX is
_AMOUNT = regex.compile(r"%\S*[dif]|\{.*\}")  # a placeholder that may stand for a number

# What a word's form and place make of it. A likely name is one unless the team translates it.
_Form = Literal["name", "likely name", "word"]


class CopyCheck:
    """Finds the copied words in one model's translations."""

    def __init__(self, profile: Profile, knows_language: bool) -> None:
        """A model that `knows_language` beyond its `profile` also copies words on purpose."""
        self._profile, self._knows_language = profile, knows_language

    def has_suspect(self, shared: Iterable[str], team: Concordance | None) -> bool:
        """Say quickly whether any word that a translation shares with its source may be a copy."""
        words = (word for word in shared if len(word) > 1 or not word.isascii())
        return any(
            SYLLABLE.match(w) or self._is_mistaken(w, "word", team) is not False for w in words
        )

    def find_copies(
        self, sentences: Sequence[Sentence], target: Collection[str], team: Concordance | None
    ) -> list[str]:
        """List the ordinary words of these sentences that are among the `target`'s words."""
        copies: dict[str, None] = {}
        # Where nothing is known of a word, and little of the team, the model may know better.
        is_believed = self._knows_language and not (team and team.size >= _TELLING_PAIRS)
        syllables = {word for word in target if SYLLABLE.match(word)}
        if syllables - {c for one in sentences for word in one.words for c in word.bare}:
            syllables = set()  # the two languages share a script, and so many characters
        for sentence in sentences:
            words = list(_list_words(sentence))
            copied = [_is_copied(word, target, syllables) for word, _ in words]
            verdicts = [
                is_copied and self._is_mistaken(word.lower(), form, team)
                for (word, form), is_copied in zip(words, copied, strict=True)
            ]
            is_suspect = None in verdicts and (
                not is_believed
                or all(copied)
                or _has_run(verdicts)
                or _has_other_script(words[verdicts.index(None)][0], target)
            )
            for (word, _), verdict in zip(words, verdicts, strict=True):
                if verdict or (verdict is None and is_suspect):
                    copies[word] = None
        return list(copies)

    def _is_mistaken(self, text: str, form: _Form, team: Concordance | None) -> bool | None:
        """Say whether a copied word should have been translated, or None if nothing tells."""
        if form == "name":
            return False
        profile = self._profile
        uses, target_uses = team.count_word(text) if team else (0, 0)
        if text in VITAL_WORDS:  # a chance copy in the corpus must not excuse one of these
            translations = profile.source_counterparts.get(text, LexicalEntry((), False)).words
            is_shared = text in translations[:1] or target_uses >= max(uses / 2, _VITAL_COPIES)
            return False if is_shared else (True if uses or translations else None)
        if target_uses >= max(_COPIED_SHARE * uses, 1):
            return False
        usual = profile.translations.get(text, ())
        is_copied = text in usual[:_USUAL_TRANSLATIONS] or profile.rare_copied.get(hash_word(text))
        if not uses and (is_copied or text in self._target_words):
            return False
        if form == "likely name":
            return uses > 1 or (bool(usual) and not is_copied and text in self._lower_case_words)
        return True if uses or usual else None

    @cached_property
    def _target_words(self) -> frozenset[str]:
        return frozenset(words[0] for words in self._profile.translations.values() if words)

    @cached_property
    def _lower_case_words(self) -> frozenset[str]:
        return frozenset(filter(str.islower, self._profile.words))


def _list_words(sentence: Sentence) -> Iterator[tuple[str, _Form]]:
    """Yield a sentence's words outside its spans, each with its form."""
    words = [word for word in sentence.words if word.letters]
    lower = [word for word in words if word.case == "lower"]
    is_shouted = not lower and all(word.case != "title" for word in words)
    # In `Sign Out` or `Terms of Use`, a capital says nothing.
    is_heading = len(words) - len(lower) > 1 and (
        all(len(word.letters) <= _FEW_LETTERS for word in lower)
        and not (lower and sentence.words[-1].stop)
    )
    is_syllabic = 2 * sum(bool(SYLLABLE.match(word.letters)) for word in words) > len(words)
    is_first, following = True, [*sentence.words[1:], None]
    for before, word, after in zip(
        [None, *sentence.words], sentence.words, following, strict=False
    ):
        # In `Ada Lovelace` or `Google Cloud`, each word vouches for the other.
        neighbours = (one for one in (before, after) if one and words and one is not words[0])
        is_in_name = any(one.case == "title" for one in neighbours)
        for text in LETTERS.findall(word.bare):
            form: _Form = "word"
            if SYLLABLE.match(text):  # in a sentence of another script, it is quoted
                form = "word" if is_syllabic else "name"
            elif text.isupper() and len(text) > 1:
                form = "likely name" if _UNPRONOUNCEABLE.search(text) or not is_shouted else form
            elif len(text) == 1 or text[1:] != text[1:].lower():
                form = "name"
            elif text.istitle() and not is_heading and (is_in_name or not is_first):
                form = "name" if is_in_name and not is_first else "likely name"
            elif len(text) <= _FEW_LETTERS and before and _is_amount(before):
                form = "likely name"
            yield text, form
            is_first = False


def _is_copied(word: str, target: Collection[str], syllables: set[str]) -> bool:
    """Say whether a translation has a word, or each of its syllables if those count as words."""
    return syllables.issuperset(word) if SYLLABLE.match(word) else word.lower() in target


def _is_amount(word: Word) -> bool:
    last = word.parts[-1] if word.parts else ""
    return isinstance(last, Span) and bool(last.kind == "number" or _AMOUNT.fullmatch(last.text))


def _has_run(verdicts: Sequence[bool | None]) -> bool:
    return "c" * _COPIED_RUN in "".join(["-" if one is False else "c" for one in verdicts])


def _has_other_script(word: str, target: Collection[str]) -> bool:
    """Say whether a translation has words in another script than a copied word's."""
    return any(
        one.isalpha() and bool(_LATIN.match(one)) != bool(_LATIN.match(word)) for one in target
    )
