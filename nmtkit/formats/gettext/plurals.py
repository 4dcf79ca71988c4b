"""A catalogue's plural rule."""

import gettext
import re
from collections.abc import Callable
from dataclasses import dataclass

from nmtkit.errors import NmtkitError, quote
from nmtkit.text.languages import GENERIC

MAX_FORMS = 10


@dataclass(frozen=True)
class PluralForms:
    """How many forms a language has, and which of them a number takes."""

    count: int
    form: Callable[[int], int]

    @property
    def singular(self) -> int:
        """The form that translates `msgid`."""
        return self.form(1)

    @property
    def plural(self) -> int:
        """The form that translates `msgid_plural`: that of 3, since 2 may take a dual."""
        return self.form(3)

    @property
    def is_only_for_one(self) -> bool:
        """Whether no other number takes the form of 1."""
        return all(self.form(n) != self.singular for n in range(200) if n != 1)


def usual_plural_forms(language: str) -> str | None:
    """The Plural-Forms header that a language's catalogues have."""
    from weblate_language_data.aliases import ALIASES
    from weblate_language_data.languages import LANGUAGES

    rules = {code: f"nplurals={count}; plural=({rule});" for code, _, count, rule in LANGUAGES}
    rules.pop(GENERIC, None)
    return rules.get(language) or rules.get(ALIASES.get(language, ""))


def plural_forms(header: str, name: str) -> PluralForms:
    """The rule of a `Plural-Forms` header. gettext.c2py accepts nothing but arithmetic on n."""
    count = re.search(r"nplurals\s*=\s*(\d{1,3})\b", header)
    rule = re.search(r"\bplural\s*=([^;]+)", header)
    try:
        if count and rule and int(count[1]) <= MAX_FORMS:
            form = gettext.c2py(" ".join(rule[1].split()))
            if all(0 <= form(n) < int(count[1]) for n in range(200)):
                return PluralForms(int(count[1]), lambda n: int(form(n)))
    except (ValueError, SyntaxError, ZeroDivisionError):
        pass
    raise NmtkitError(
        f"{name} has no valid Plural-Forms header, but {quote(header, 60)}; "
        "`msginit` writes the one for its language"
    )
