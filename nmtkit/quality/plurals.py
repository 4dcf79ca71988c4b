"""The check that a draft's plural forms differ where the language has them differ."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Protocol

from nmtkit.markup.plurals import Counted, precedes_word
from nmtkit.markup.segment import Syntax
from nmtkit.quality.issues import Issue, Translation

_SHARED = Issue("plural-wording", "several plural forms have the same translation")


class _Source(Protocol):
    @property
    def source(self) -> str: ...
    @property
    def syntax(self) -> Syntax: ...


def flag_shared_forms(units: Sequence[_Source], found: list[Translation]) -> list[Translation]:
    """Add an issue to the forms of one source that got one text, as `2 files` and `5 files` may.

    People's own wording is trusted, and so is a count that no noun follows, as in `Files: %d`.
    """
    categories: dict[tuple[str, str], set[str]] = defaultdict(set)
    keys = [(unit.source, one.text) for unit, one in zip(units, found, strict=True)]
    for key, unit in zip(keys, units, strict=True):
        if isinstance(syntax := unit.syntax, Counted) and not syntax.form.is_rare:
            may_agree = not syntax.count or precedes_word(syntax.count, unit.source)
            categories[key] |= {syntax.form.category} if may_agree else set()
    return [
        one._replace(issues=(*one.issues, _SHARED))
        if len(categories[key]) > 1 and one.text and not one.is_exact
        else one
        for key, one in zip(keys, found, strict=True)
    ]
