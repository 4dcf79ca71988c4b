"""The check for ordinary words that a translation has copied from its source.

Names, code and what the team's own translations copy are right as they are. So is a word that both
languages have, such as `table` in French.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import regex

from nmtkit.markup.segment import Span
from nmtkit.models.profile import LexicalEntry, Profile, hash_word
from nmtkit.quality.concordance import Concordance
from nmtkit.segment.sentences import Sentence
from nmtkit.segment.words import Word
from nmtkit.text.patterns import UNSPACED
from nmtkit.text.sentence_ends import LETTERS
from nmtkit.text.words import VITAL_WORDS

_COPIED_SHARE = 0.2  # of the team's translations of a word; fewer copies are slips, or code
_VITAL_COPIES = 3  # pairs, which show that a negation or a number is the same in both languages
_TELLING_PAIRS = 1000  # so many translations have most of the words that a team copies
_LONGEST_ACRONYM = 5
_USUAL_TRANSLATIONS = 3  # of a word in a model's table
_SHORT_WORD = (
    3  # letters, as of a unit of measure, or of a word that a heading leaves in lower case
)
_COPIED_RUN = 3  # so many ordinary words in a row are not the same in two languages by chance
_LATIN, _WIDE = regex.compile(r"\p{Latin}"), regex.compile(rf"[{UNSPACED}\p{{Hangul}}]")


class _SourceWord(NamedTuple):
    text: str
    is_name: bool  # by its form alone, or as the unit of a number
    may_be_name: bool  # it has capitals that its place may not explain


class CopyCheck:
    """Finds the copied words in one model's translations."""

    def __init__(self, profile: Profile, knows_language: bool) -> None:
        """A model that `knows_language` beyond its `profile` also copies words on purpose."""
        self._profile, self._knows_language = profile, knows_language

    def find_copies(
        self, sentences: Sequence[Sentence], target: Collection[str], team: Concordance | None
    ) -> list[str]:
        """List the ordinary words of these sentences that are among the `target`'s words."""
        copies: dict[str, None] = {}
        # Where nothing is known of a word, and little of the team, the model may know better.
        is_believed = self._knows_language and not (team and team.size >= _TELLING_PAIRS)
        for sentence in sentences:
            words = list(_list_words(sentence))
            copied = [word.text.lower() in target for word in words]
            verdicts = [
                self._is_mistaken(word, team) if is_copied else False
                for word, is_copied in zip(words, copied, strict=True)
            ]
            is_suspect = None in verdicts and (
                not is_believed
                or all(copied)
                or _has_run(verdicts)
                or _has_other_script(words[verdicts.index(None)].text, target)
            )
            for word, verdict in zip(words, verdicts, strict=True):
                if verdict or (verdict is None and is_suspect):
                    copies[word.text] = None
        return list(copies)

    def _is_mistaken(self, word: _SourceWord, team: Concordance | None) -> bool | None:
        """Say whether a copied word should have been translated, or None if nothing tells."""
        if word.is_name:
            return False
        text, profile = word.text.lower(), self._profile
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
        if word.may_be_name:
            return uses > 1 or (bool(usual) and not is_copied and text in self._lower_case_words)
        return True if uses or usual else None

    @cached_property
    def _target_words(self) -> frozenset[str]:
        return frozenset(words[0] for words in self._profile.translations.values() if words)

    @cached_property
    def _lower_case_words(self) -> frozenset[str]:
        return frozenset(filter(str.islower, self._profile.words))


def _list_words(sentence: Sentence) -> Iterator[_SourceWord]:
    """Yield a sentence's words outside its spans, with what their form and place say of them."""
    words = sentence.words
    long = [word for word in words if len(word.letters) > _SHORT_WORD]
    is_shouted = all(word.case != "lower" and word.case != "title" for word in words) and bool(long)
    is_heading = len(long) > 2 and all(word.case != "lower" for word in long)
    is_heading &= not words[-1].stop
    is_first = True
    for place, word in enumerate(words):
        before, after = words[max(place - 1, 0) : place], words[place + 1 : place + 2]
        is_unit = len(word.letters) <= _SHORT_WORD and any(map(_is_amount, before))
        # In `Ada Lovelace` or `Google Cloud`, each word vouches for the other.
        neighbours = [*(before if place > 1 and not is_first else ()), *after]
        is_in_name = not is_heading and any(one.case == "title" for one in neighbours)
        for text in LETTERS.findall(word.bare):
            has_capitals = not text[1:].islower() and text.lower() != text and not is_shouted
            is_capitalised = text.istitle() and not is_heading
            is_name = (
                len(text) == 1
                or (is_unit and text not in VITAL_WORDS)
                or has_capitals
                or bool(_WIDE.match(text))
            )
            is_name |= is_capitalised and is_in_name and not is_first
            is_acronym = text.isupper() and len(long) == 1 and len(text) <= _LONGEST_ACRONYM
            may_be_name = is_acronym or (is_capitalised and (is_in_name or not is_first))
            yield _SourceWord(text, is_name, may_be_name)
            is_first = False


def _is_amount(word: Word) -> bool:
    """Say whether a word ends with a number, or with a placeholder that may stand for one."""
    last = word.parts[-1] if word.parts else ""
    return isinstance(last, Span) and (last.kind == "number" or last.text.startswith(("%", "{")))


def _has_run(verdicts: Sequence[bool | None]) -> bool:
    return "c" * _COPIED_RUN in "".join(["-" if one is False else "c" for one in verdicts])


def _has_other_script(word: str, target: Collection[str]) -> bool:
    """Say whether a translation has words in another script than a copied word's."""
    return any(
        one.isalpha() and bool(_LATIN.match(one)) != bool(_LATIN.match(word)) for one in target
    )
