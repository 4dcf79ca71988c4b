"""Which form a noun takes after a number: the plural rules of CLDR, gettext and Qt."""

import gettext
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from nmtkit.text.languages import GENERIC, to_base_code

PLURAL_CATEGORIES = ("zero", "one", "two", "few", "many", "other")

_MILLION = 1_000_000
_TRIED = (*range(200), 1000, _MILLION)  # no rule tells other whole numbers apart
_LARGEST_SAMPLE = 29
_FRACTION = "1.5"
_ENGLISH = 2, "n != 1"
# Where the rules of Laravel and Symfony are older than those of gettext.
_PHP_RULES = {
    **dict.fromkeys(("bn", "fa", "gu", "he", "is", "oc", "pa", "pt", "zu"), _ENGLISH),
    **dict.fromkeys(("az", "ka", "kk", "kn", "tr", "uz"), (1, "0")),
    **dict.fromkeys(("br", "fil"), (2, "n > 1")),
    "cy": (4, "n == 1 ? 0 : n == 2 ? 1 : n == 8 || n == 11 ? 2 : 3"),
    "ga": (3, "n == 1 ? 0 : n == 2 ? 1 : 2"),
    "lv": (3, "n == 0 ? 0 : n % 10 == 1 && n % 100 != 11 ? 1 : 2"),
}


class PluralForm(NamedTuple):
    """One of the texts that a message with a count has in a language."""

    category: str  # CLDR's name for it
    numbers: tuple[int, ...]  # the first whole numbers that take it, or none if only fractions do

    @property
    def is_for_one_number(self) -> bool:
        """Whether its text can spell the number out, as `One file` can in German."""
        return len(self.numbers) == 1 and not self.is_rare

    @property
    def is_rare(self) -> bool:
        """Whether only fractions or millions take it."""
        return not self.numbers or self.numbers[0] >= _MILLION

    @property
    def samples(self) -> tuple[str, ...]:
        """The numbers that a model may be shown in place of the count, the smallest first."""
        numbers = [n for n in self.numbers if 0 < n <= _LARGEST_SAMPLE]
        numbers = numbers or [n for n in self.numbers if n][:1] or list(self.numbers)
        return tuple(map(str, numbers)) or (_FRACTION,)

    @property
    def is_singular(self) -> bool:
        """Whether it translates the source's singular. A language's only form does not."""
        return 1 in self.numbers and not {2, 3, 4, 5} <= set(self.numbers)

    @property
    def is_main(self) -> bool:
        """Whether it is the singular or the form for 3, which stand for all in a corpus."""
        return self.is_singular or 3 in self.numbers

    def without(self, *numbers: int) -> "PluralForm":
        """Return this form for a message that has texts of their own for these numbers."""
        return self._replace(numbers=tuple(n for n in self.numbers if n not in numbers))

    def describe(self) -> str:
        """Name a few of its numbers, as in `2, 3, 4, 22`."""
        return ", ".join(map(str, self.numbers[:4])) or _FRACTION

    def describe_lack(self) -> str:
        """Say that a translation does not have this form."""
        return f"it lacks the plural form {self.category}, for {self.describe()}"


@dataclass(frozen=True)
class PluralRule:
    """A rule that numbers a language's forms: how many it has, and which of them a number takes."""

    count: int
    choose_form: Callable[[int], int]

    @cached_property
    def numbers(self) -> list[tuple[int, ...]]:
        """The first numbers that take each form."""
        chosen = {n: self.choose_form(n) for n in _TRIED}
        return [tuple(n for n in chosen if chosen[n] == form) for form in range(self.count)]

    def list_forms(self, language: str) -> list[PluralForm]:
        """Return the forms in the rule's order, each named as CLDR names its first number."""
        firsts = (next(filter(None, numbers), 0) for numbers in self.numbers)
        categories = (choose_category(number, language) for number in firsts)
        return list(map(PluralForm, categories, self.numbers))


@cache
def compile_rule(count: int, formula: str) -> PluralRule:
    """Return the rule for a formula in gettext's syntax, which allows only arithmetic on `n`."""
    return PluralRule(count, gettext.c2py(formula))


def find_gettext_rule(language: str) -> tuple[int, str] | None:
    """Return the count of forms and the formula that a language's catalogues usually have."""
    from weblate_language_data.aliases import ALIASES

    rules = _load_formulas("gettext")
    codes = language.replace("-", "_"), to_base_code(language)
    names = (name for code in codes for name in (code, ALIASES.get(code, "")))
    return next((rules[name] for name in names if name in rules), None)


def load_gettext_rule(language: str) -> PluralRule:
    """Return a language's usual rule in gettext. An unknown language has that of English."""
    return compile_rule(*(find_gettext_rule(language) or _ENGLISH))


@cache
def list_gettext_forms(language: str) -> list[PluralForm]:
    return load_gettext_rule(language).list_forms(language)


@cache
def list_php_forms(language: str) -> list[PluralForm]:
    """Return the forms in the order in which Laravel and Symfony take them."""
    rule = _PHP_RULES.get(language if language == "pt-BR" else to_base_code(language))
    return compile_rule(*rule).list_forms(language) if rule else list_gettext_forms(language)


@cache
def list_qt_forms(language: str) -> list[PluralForm]:
    rules = _load_formulas("qt")
    rule = rules.get(language.replace("-", "_")) or rules.get(to_base_code(language))
    return compile_rule(*rule).list_forms(language) if rule else list_gettext_forms(language)


@cache
def list_cldr_forms(language: str, has_zero: bool = False) -> dict[str, PluralForm]:
    """Return a language's forms by their categories, in CLDR's order. One of them is `other`.

    With `has_zero`, a message has a form `zero` that its framework takes for 0 in any language.
    """
    from weblate_language_data.plural_tags import DECIMAL_PLURAL_TAGS, PLURAL_TAGS

    base, rules = to_base_code(language), _load_formulas("cldr")
    formula = rules.get(language.replace("-", "_")) or rules.get(base) or find_gettext_rule(base)
    rule, whole = compile_rule(*(formula or _ENGLISH)), PLURAL_TAGS.get(base, [])
    if len(whole) != rule.count:  # CLDR does not have the language
        rule = rule if rule.count == 1 else compile_rule(*_ENGLISH)
        whole = ["one", "other"][-rule.count :]
    numbers = dict(zip(whole, rule.numbers, strict=True))
    categories = {*whole, *DECIMAL_PLURAL_TAGS.get(base, ()), "other"}
    forms = {c: PluralForm(c, numbers.get(c, ())) for c in PLURAL_CATEGORIES if c in categories}
    if has_zero and "zero" not in forms:
        return {"zero": PluralForm("zero", (0,))} | {c: f.without(0) for c, f in forms.items()}
    return forms


def count_usual_forms(language: str) -> int:
    """Count a language's forms, without those for fractions and millions."""
    return sum(not form.is_rare for form in list_cldr_forms(language).values())


def has_several_plurals(language: str) -> bool:
    """Tell whether a noun's plural depends on which number it follows, as in Polish."""
    return count_usual_forms(language) > 2


def choose_category(number: int, language: str) -> str:
    """Return the CLDR category of a whole number below 200."""
    forms = list_cldr_forms(language).values()
    return next((form.category for form in forms if number in form.numbers), "other")


@cache
def _load_formulas(kind: str) -> dict[str, tuple[int, str]]:
    """Return gettext's rules by locale, or those of Qt, or those in which CLDR differs."""
    from weblate_language_data.languages import LANGUAGES
    from weblate_language_data.plurals import CLDRPLURALS, QTPLURALS

    table = {"gettext": LANGUAGES, "cldr": CLDRPLURALS, "qt": QTPLURALS}[kind]
    return {code: (count, formula) for code, _, count, formula in table if code != GENERIC}
