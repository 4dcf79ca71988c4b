"""Compares a translation's placeholders and choices with its source's, as a program reads them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from nmtkit.errors import quote
from nmtkit.markup.choices import Choice
from nmtkit.markup.format_strings import TAKES_ALL_ARGUMENTS, FormatString
from nmtkit.markup.icu import ICU_CHOICE
from nmtkit.markup.placeholders import Placeholders
from nmtkit.markup.plurals import precedes_word
from nmtkit.markup.segment import Syntax, list_layers
from nmtkit.quality.issues import Issue
from nmtkit.quality.outline import Outline, read_outline, strip_markup
from nmtkit.text.plurals import PluralForm
from nmtkit.text.records import CACHE_SIZE

_YEAR_OR_MINUTE = re.compile(r"(?<!%)%[-_]?[YyM]\b")  # to strftime, and nothing to any printf
_DATE_FORMAT = re.compile(r"%[-_]?[YyHMBbAa]\b|%d\W%m|%m\W%d")
# What only looks like a directive, where nothing says that the text is formatted: %50, 50%-os
_PERCENTAGE = re.compile(r"%\d+(?![\d$.]*[sdf]\b)[\d.,]*\w*|(?<=\d)\s?%[-'+]?(?![sd]\b)\w+")
_DATE_FIELD = re.compile(r"%[-_]?[A-Za-z]")
_INFLECTION = re.compile(
    r"\]\((?:inflect: ?true|(?:morphology|agreeWith\w+|inflectionAlternative):)"
)
_QUOTATION = re.compile(r"''|'[^']*+(?:''[^']*+)*+'?")  # in Java's MessageFormat
_VUE_COUNTS = {"{n", "{count"}  # vue-i18n gives the number under both names

_Branches = dict[str, Outline]

_read_source = lru_cache(CACHE_SIZE // 2)(read_outline)  # every language has the same sources


def find_placeholder_faults(
    source: str, translation: str, syntax: Syntax, language: str, optional: str = ""
) -> list[Issue]:
    """Report lost, added and misplaced placeholders, and broken choices.

    The translation need not have the placeholder `optional`, unless its formatter demands that.
    """
    syntax = strip_markup(syntax)
    layers = list_layers(syntax)
    grammars = {layer.language for layer in layers if isinstance(layer, FormatString)}
    is_undeclared = grammars <= {"likely", "qt-plural"}
    if (is_undeclared and "%" in source + translation) or _YEAR_OR_MINUTE.search(source):
        if _DATE_FORMAT.search(source):  # whose fields each language chooses and orders itself
            source, translation = (_DATE_FIELD.sub(" ", text) for text in (source, translation))
        elif not re.search(r"%L?\d", source):
            translation = _PERCENTAGE.sub(lambda m: m[0] if m[0] in source else " ", translation)
    wanted, found = _read_source(source, syntax), read_outline(translation, syntax)
    is_misread = any(outline.errors for outline in wanted.walk())
    errors = [error for outline in found.walk() for error in outline.errors]
    if errors and (not is_misread or ICU_CHOICE.search(translation)):
        return [Issue("syntax", errors[0])]
    if is_misread:  # the source is broken, or is in no such syntax
        return []
    if grammars.intersection(TAKES_ALL_ARGUMENTS) and not re.match(r"%[(<{]|\{|%L?n", optional):
        optional = ""
    detail = _compare_names(wanted, found, optional) or _compare_types(wanted, found, grammars)
    if detail:
        return [Issue("placeholder", detail)]
    issues = list(_compare_choices(wanted, found, set(), language))
    return issues + list(_find_stray_signs((source, translation), (wanted, found), layers))


def _compare_names(wanted: Outline, found: Outline, optional: str) -> str:
    """Name an argument that only one of two messages shows anywhere, or return ""."""
    shown = {name: argument.text for name, argument in found.list_shown().items()}
    known = {*wanted.list_shown(), *(f"{{{c.argument}" for c, _ in wanted.list_choices())}
    if any(choice.kind == "pipes" for choice, _ in wanted.choices):
        known |= _VUE_COUNTS
        shown |= dict.fromkeys(_VUE_COUNTS if _VUE_COUNTS & shown.keys() else (), "")
    lost = [a for a in wanted.list_needed().values() if a.name not in shown and a.text != optional]
    lost = [argument for argument in lost if 'canDelete="yes"' not in argument.text]
    added = [text for name, text in shown.items() if name not in known]
    added += [c.span.text for c, _ in found.list_choices() if f"{{{c.argument}" not in known]
    if not lost:
        return f"it adds {quote(added[0])}" if added else ""
    # If one of several goes, the others move up, and the last position is the one that is lost.
    gone = _count_texts(wanted) - _count_texts(found) if lost[0].is_positional else ()
    text = quote(next(iter(gone), lost[0].text))
    return f"it has {quote(added[0])} for {text}" if added else f"it lacks {text}"


def _compare_types(wanted: Outline, found: Outline, grammars: set[str]) -> str:
    """Say how a translation's format string would misread its arguments, or return ""."""
    known = wanted.list_shown()
    types = {(one.name, one.type) for outline in wanted.walk() for one in outline.arguments}
    for one in found.arguments:
        own = known.get(one.name, one)
        if one.type and own.type and (one.name, one.type) not in types:
            if _count_texts(wanted) == _count_texts(found):
                return "its placeholders have changed places"
            return f"it has {quote(one.text)} for {quote(own.text)}"
    if _mixes_numbering(found) and not _mixes_numbering(wanted) and "java-printf" not in grammars:
        return "it numbers only some of its placeholders"
    return ""


def _count_texts(outline: Outline) -> Counter[str]:
    return Counter(argument.text for argument in outline.arguments)


def _mixes_numbering(outline: Outline) -> bool:
    styles = {(a.name[0], a.is_positional) for a in outline.arguments if a.name[1:].isdigit()}
    return any((sign, not is_positional) in styles for sign, is_positional in styles)


def _compare_choices(
    wanted: Outline, found: Outline, outside: set[str], language: str
) -> Iterator[Issue]:
    """Compare each choice in a text with the source's, given the arguments shown `outside` it.

    People may move words into a choice or out of it, and nest choices in another order.
    """
    for choice, branches in found.choices:
        beside = found._replace(choices=[pair for pair in found.choices if pair[0] is not choice])
        around = outside | beside.list_shown().keys()
        originals = [pair for pair in wanted.list_choices() if pair[0].argument == choice.argument]
        forms = choice.list_forms(language) if language else {}
        yield from _compare_selectors([one for one, _ in originals] or [choice], choice, forms)
        for selector, branch in branches.items():
            form, shown = forms.get(choice.get_category(selector)), around | {*branch.list_shown()}
            lacking = [_find_lacking(*pair, choice, selector, form, shown) for pair in originals]
            if lacking and all(lacking):
                yield lacking[0][0]
            yield from _compare_choices(wanted, branch, around, language)


def _compare_selectors(
    originals: Sequence[Choice], choice: Choice, forms: dict[str, PluralForm]
) -> Iterator[Issue]:
    """Report a branch that a choice lacks, and one that the program would never take."""
    known = {one.get_category(branch.selector) for one in originals for branch in one.branches}
    own, kind = {choice.get_category(branch.selector) for branch in choice.branches}, choice.kind
    if (kind == "select") != (originals[0].kind == "select"):
        yield Issue("syntax", f"it has {kind} for {originals[0].kind}")
    elif kind == "select" and own - known and known - own:
        names = quote(min(own - known)), quote(min(known - own))
        yield Issue("syntax", "it has the branch {} for {}".format(*names))
    elif kind == "rule" and 1 < len(own) < len(forms):
        yield Issue("plural-form", f"it has {len(own)} plural forms, but needs {len(forms)}")
    elif any(
        re.match(r"[\[\]]\s*-?\d", branch.text) for branch in choice.branches if not choice.argument
    ):
        yield Issue("syntax", "one of its intervals is broken")
    elif kind == "plural" and (
        (known | own) & {"one", "=1"} or _needs_agreement(originals[0], forms)
    ):
        for category, form in forms.items():
            if category not in own and not form.is_rare and form.numbers != (0,):
                yield Issue("plural-form", form.describe_lack())


def _needs_agreement(original: Choice, forms: dict[str, PluralForm]) -> bool:
    """Tell whether a noun follows a plural's count, in a language with more than two forms."""
    is_inflected = sum(not (f.is_rare or name.startswith("=")) for name, f in forms.items()) > 2
    count = original.find_count()
    return is_inflected and bool(count) and precedes_word(count, original.find_branch().text)


def _find_lacking(
    original: Choice,
    sources: _Branches,
    choice: Choice,
    selector: str,
    form: PluralForm | None,
    shown: set[str],
) -> list[Issue]:
    """Report what a branch of a translated choice does not show, by one of the source's choices."""
    plural, count = sources[original.find_branch().selector], original.find_count()
    singular = (
        ("one", "=1", "0") if selector in ("one", "=1") or (form and form.is_singular) else ()
    )
    own = sources[original.find_branch(*[selector] * bool(choice.argument), *singular).selector]
    needed = list(own.list_needed().values())
    if not choice.argument or (selector.startswith("=") and selector not in sources):
        # Nothing says which of the source's branches it translates.
        needed = [a for a in needed if all(a.name in one.list_shown() for one in sources.values())]
    where = f" in the branch {selector}" if choice.argument else ""
    number = next((argument.name for argument in plural.arguments if argument.text == count), "")
    for argument in needed:
        if argument.name not in {*shown, number, f"{{{choice.argument}"}:
            return [Issue("placeholder", f"it lacks {quote(argument.text)}{where}")]
    if not number or number in shown or (choice.kind == "pipes" and shown & _VUE_COUNTS):
        return []
    if selector == choice.find_branch().selector:
        return [Issue("placeholder", f"it lacks {quote(count)}{where}")]
    is_by_rule = form and choice.kind in ("plural", "rule")
    return (
        find_missing_count(count, form, number in own.list_shown()) if form and is_by_rule else []
    )


def find_missing_count(count: str, form: PluralForm, is_in_source: bool) -> list[Issue]:
    """Report that a plural form has no count, unless only one number takes it.

    It is only a warning for a rare form, and for 0 where the source spells out its own singular.
    """
    if form.is_for_one_number:
        return []
    detail = f"it lacks {quote(count)}, though this plural form is for {form.describe()}"
    is_mild = form.is_rare or (form.numbers == (0, 1) and not is_in_source)
    return [Issue("plural-wording" if is_mild else "placeholder", detail)]


def _find_stray_signs(
    texts: tuple[str, str], outlines: tuple[Outline, Outline], layers: Sequence[Syntax]
) -> Iterator[Issue]:
    """Report the signs that a program would take for syntax, where only the translation has any."""
    is_vue = any(isinstance(layer, Placeholders) and "vue" in layer.styles for layer in layers)
    has_braces = any("{" in argument.text for argument in outlines[0].list_shown().values())
    sides = zip(texts, outlines, strict=True)
    wanted, found = (_list_strays(text, outline, is_vue, has_braces) for text, outline in sides)
    for sign in sorted(found - wanted):
        advice = f"; vue-i18n needs {{'{sign}'}}" * is_vue
        yield Issue("syntax", f"it has a stray {quote(sign)}{advice}")
    if is_vue and (detail := _explain_stray_pipe(texts, outlines[0])):
        yield Issue("syntax", detail)
    if _INFLECTION.search(texts[0]) and texts[1].count("^[") != len(_INFLECTION.findall(texts[1])):
        yield Issue("syntax", "its ^[…](inflect: true) is broken")
    if FormatString("java", bare=True) in layers:
        usual, quoted = (
            [found for found in _QUOTATION.findall(text) if not re.fullmatch(r"''|'\{.*'", found)]
            for text in texts
        )
        if quoted and not usual:
            detail = "MessageFormat needs each apostrophe written twice"
            yield Issue("syntax" if "{" in "".join(quoted) else "formatting", detail)


def _explain_stray_pipe(texts: tuple[str, str], source: Outline) -> str:
    """Say why vue-i18n would cut a translation short or refuse it, or return ""."""
    usual, branches = (re.sub(r"\{'.*?'\}", "x", text).split("|") for text in texts)
    if len(branches) > 1 and not all(map(str.strip, branches)) and all(map(str.strip, usual)):
        return "one of its branches is empty"
    has_no_count = len(usual) == 1 and not source.arguments
    return "it has a stray '|'; vue-i18n needs {'|'}" if has_no_count and branches[1:] else ""


def _list_strays(text: str, outline: Outline, is_vue: bool, has_braces: bool) -> set[str]:
    """Return the signs that begin no placeholder: to a formatter, or as an unbalanced brace."""
    if is_vue:  # its compiler refuses them even in pairs
        return set(re.findall("[@{}]", re.sub(r"\{'.*?'\}|\{[\w\s-]+\}|@[\w.]*:(?=\S)", "", text)))
    braces = sum((one.braces for one in outline.walk()), Counter())
    strays = {sign for one in outline.walk() for sign in one.strays}
    is_unbalanced = has_braces and braces["{"] != braces["}"]
    return strays | ({max(braces, key=braces.__getitem__)} if is_unbalanced else set())
