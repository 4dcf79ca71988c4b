"""What `check`, `accept`, the memory and every draft agree to be a sound translation."""

import pytest

from nmtkit.formats.gettext.message import MessageSyntax
from nmtkit.markup.detection import detect_syntax
from nmtkit.markup.format_strings import FormatString
from nmtkit.markup.placeholders import detect_message_syntax
from nmtkit.markup.segment import stack_syntaxes
from nmtkit.markup.xml import XML
from nmtkit.quality.meaning import find_meaning_issues
from nmtkit.quality.spans import find_faults
from nmtkit.segment.glossary import Glossary

FILES = "{n, plural, one {# file in {dir}} other {# files in {dir}}}"
RUSSIAN = "{n, plural, one {# а {dir}} few {# б {dir}} many {# в {dir}} other {# г {dir}}}"
LINK = 'See <a href="{url}">the <b>list</b></a>'


def choose_syntax(style, source):
    if style.endswith("-format") or style == "po":
        return MessageSyntax(source, frozenset({style} - {"po"}))
    if style == "java":
        return FormatString("java")
    if style == "xliff":
        return stack_syntaxes(XML, detect_message_syntax(source, "auto"))
    if style in ("markdown", "rst", "icu"):
        return detect_syntax(source, style)
    return detect_message_syntax(source, "auto", style, "java-printf" * (style == "android"))


def find_kinds(style, source, target, language="de"):
    return [
        issue.kind for issue in find_faults(source, target, choose_syntax(style, source), language)
    ]


@pytest.mark.parametrize(
    "style, source, target",
    [
        ("c-format", "%s has %d files", "%2$d Dateien hat %1$s"),
        ("c-format", "%5d%% of %i", "%3d %% von %d"),
        ("python-format", "%(a)s and %(b)s", "%(b)s, %(a)s und %(b)s"),
        ("python-brace-format", "{} of {}", "{1}: {0}"),
        ("no-c-format", "50% done", "%50 tamam"),
        ("po", "50% done", "%50'si tamam, 50%-os"),
        ("po", "%b %d, %Y", "%d.%m.%Y"),
        ("python-format", "%b %d, %Y", "%d.%m.%Y"),
        ("", '<a href="https://a.org">A</a>', '<a\nhref="https://a.org">B</a>'),
        ("po", "See <https://example.org/>.", "Siehe https://example.org/."),
        ("po", "Copy <file> to <dir>", "<Datei> nach <Ordner> kopieren"),
        ("", "Hi {{ name }}", "Hallo {{name}}, {{name}}"),
        ("", "{{count}} of {{total, number}}", "{{count, number}} von {{total}}"),
        ("", "In %s", "%sden"),
        ("", "The :attribute field", "字段:Attribute字"),
        ("", "Note: this", "EU:s anmärkning"),
        ("", "a<br>b", "a b"),
        ("qt-plural-format", "100%", "%100"),
        ("objc-format", "%arg files", "%arg個のファイル"),
        ("xliff", 'A <ph id="1" canDelete="yes"/>', 'B <ph id="2" copyOf="1"/>'),
        ("markdown", "Choose `_a.md` and *b*", "Wähle _a.md und *b*"),
        ("android", "Battery", "Akku 50%"),
        ("android", "%s of %s", "%s von %2$s"),
        ("vue-i18n", "no car | a car | {count} cars", "0 | {n} auto | {n} auta | {n} aut"),
        ("vue-i18n", "Close @:app", "@:{'app'}{'»'}."),
        ("laravel", "One :kind|:count :kind files", "Ein :kind|:count :kind"),
        ("java", "It is {0}", "C''est {0,number}"),
        ("", "Such as ^[A-Z]+$", "Etwa ^[A-Z]+$"),
        ("icu", FILES, "{dir}: {n, plural, one {eine Datei} other {{n} Dateien}}"),
        ("icu", FILES, "Dateien in {dir}: {n}"),
        ("icu", "{g, select, f {Her {x}} other {His {x}}}", "{x}"),
        ("xliff", 'A <g id="1">b</g> <x id="2"/>', '<x id="2" ctype="x"/> <g id="1">B</g>'),
        ("markdown", "A *b* `c` [d](e)", "A **b** c [D](e) 2 * 3"),
    ],
)
def test_what_a_format_allows_is_no_fault(style, source, target):
    assert find_kinds(style, source, target) == []


@pytest.mark.parametrize(
    "kind, style, source, target",
    [
        ("placeholder", "", "Size: {size}", "Taille : {taille}"),
        ("placeholder", "", "Enter {pin}", "Entrez {pin"),
        ("placeholder", "", "Hi {{name}}", "Hallo {name}"),
        ("placeholder", "", "Hi", "Hallo %s"),
        ("placeholder", "", "Delete :name", "Eliminar :nombre"),
        ("placeholder", "", "Open %file_name%", "Abrir %archivo%"),
        ("placeholder", "", "%lu of %zd", "%lu"),
        ("placeholder", "", "See $t(app.name)", "Siehe $t(app.titel)"),
        ("placeholder", "c-format", "%s has %d", "%d hat %s"),
        ("placeholder", "c-format", "%s and %s", "%s und %2$s"),
        ("placeholder", "c-format", "%lu bytes", "%u Bytes"),
        ("placeholder", "c-format", "{done}% of {total}", "{fertig}% oder {total}"),
        ("placeholder", "python-format", "%(a)s", "%(a)d"),
        ("placeholder", "python-format", "%(a)s", "%(a) s %(b)s"),
        ("placeholder", "po", "<b>{}</b> left", "<b></b> übrig"),
        ("placeholder", "android", "%d done", "%d % fertig"),
        ("syntax", "java", "The {0}", "L'{0}"),
        ("placeholder", "icu", "The {x}", "L'{x}"),
        ("placeholder", "icu", FILES, FILES.replace("file in {dir}", "Datei")),
        ("placeholder", "icu", FILES, FILES.replace("# files", "Dateien")),
        ("placeholder", "icu", FILES, FILES.replace("{n,", "{zahl,")),
        ("placeholder", "xliff", 'A <x id="1"/>', 'A <x id="2"/>'),
        ("placeholder", "xliff", "%s has %d", "%d hat %s"),
        ("placeholder", "", LINK, LINK.replace("{url}", "{adresse}")),
        ("placeholder", "", "%dmin and %g km", "%dmin und km"),
        ("placeholder", "", "%dmin left", "übrig"),
        ("placeholder", "", "{} of {}", "{}"),
        ("placeholder", "", "Hi {name}, use %d-%m-%Y", "Hallo {nom}, %Y"),
        ("placeholder", "android", "%1$s left", "%1$ s übrig"),
        ("placeholder", "android", "%d in ${app}", "%d in ${x}"),
        ("placeholder", "xliff", 'A <ph id="1">%s</ph>', 'B <ph id="1">%d</ph>'),
        ("syntax", "xliff", '<sc id="1"/>A<ec startRef="1"/>', '<ec startRef="1"/>B<sc id="1"/>'),
        ("placeholder", "c-format", "Use %%Y in %s", "Nimm %%Y"),
        ("syntax", "", "Hi {{name}}", "Hallo {{name}}}"),
        ("syntax", "", "^[%d cat](inflect: true)", "^[%d Katze](inflect: wahr)"),
        ("syntax", "java", "{0,number}", "{0,nombre}"),
        ("syntax", "java", "{0,choice,0#a|1#b}", "{0,choice,0 a|1#b}"),
        ("syntax", "vue-i18n", "Hi", "Hallo | du"),
        ("syntax", "vue-i18n", "a | b", "a | "),
        ("syntax", "laravel", "{0} No|[1,*] :count a", "{0} Kein|[1,* :count b"),
        ("syntax", "icu", FILES[:-1], FILES[:20]),
        ("markup", "icu", "<link>a</link>", "<Link>a</Link>"),
        ("markup", "icu", "<b>a</b>", "<i>a</i>"),
        ("markup", "icu", "Hi {x}", "Hallo <b>{x}"),
        ("syntax", "c-format", "%d done", "%d fertig zu 100%"),
        ("syntax", "", "{a} or {a}", "{a} oder {a"),
        ("syntax", "java", "User {0}", "L'utilisateur {0}"),
        ("syntax", "vue-i18n", "a{'@'}b.org", "a@b.org"),
        ("syntax", "icu", FILES, FILES[:-1]),
        ("syntax", "icu", FILES, FILES + "}"),
        ("syntax", "icu", FILES, FILES.replace("plural", "Mehrzahl")),
        ("syntax", "icu", FILES, FILES.replace("other", "andere")),
        ("syntax", "icu", FILES, FILES.replace("other", "few")),
        ("syntax", "icu", FILES, FILES.replace("one", "other")),
        ("syntax", "icu", "{g, select, f {a} other {b}}", "{g, select, w {a} other {b}}"),
        ("plural-form", "icu", FILES, "{n, plural, other {# in {dir}}}"),
        ("markup", "", LINK, LINK.replace("</b>", "")),
        ("markup", "", LINK, LINK.replace("</b>", "</ b>")),
        ("markup", "", LINK, LINK.replace("</b></a>", "</a></b>")),
        ("markup", "", LINK, LINK.replace("href", "lien")),
        ("markup", "", LINK, LINK.replace('"{url}"', "„{url}“")),
        ("markup", "", LINK, LINK.replace('}">', "}>")),
        ("markup", "", "Read <0>this</0>", "Lies das"),
        ("markup", "", "Read <link>this</link>", "Lies <Link2>das</Link2>"),
        ("markup", "", "<code>a</code> b", "<code>a b"),
        ("markup", "markdown", "See [this](a.md)", "Siehe [das] (a.md)"),
        ("markup", "markdown", "**Never** do", "**Nie tun"),
        ("markup", "rst", "Call :func:`open`", "Rufe :func:`open auf"),
        ("formatting", "", "A <b>big</b> one", "Ein großes"),
        ("formatting", "markdown", "See [this](a.md)", "Siehe das"),
        ("formatting", "java", "{0} is it", "{0} l'est"),
    ],
)
def test_a_fault_is_found_by_its_kind(kind, style, source, target):
    assert find_kinds(style, source, target) == [kind]


@pytest.mark.parametrize(
    "style, source, target, language, kinds",
    [
        ("icu", FILES, RUSSIAN, "ru", []),
        ("icu", FILES, FILES, "ru", ["plural-form"] * 2),
        ("icu", FILES, FILES, "fr", []),
        ("icu", "{n} in {dir}", FILES, "ru", ["plural-form"] * 2),
        ("icu", "{n, plural, other {# a}}", "{n, plural, other {# б}}", "ru", ["plural-form"] * 3),
        ("icu", "{n, plural, other {A: #}}", "{n, plural, other {Б: #}}", "ru", []),
        ("icu", FILES, RUSSIAN.replace("one {# а", "one {один"), "ru", ["placeholder"]),
        ("icu", FILES, RUSSIAN.replace("one {# а", "=1 {один"), "ru", ["plural-form"]),
        ("icu", FILES, "{n, plural, other {#{dir}}}", "ja", []),
        ("symfony", "%count% day|%count% days", "%count% день|%count% дня", "ru", ["plural-form"]),
        ("symfony", "%count% day|%count% days", "%count% gün", "tr", []),
        ("laravel", "{0} None|[1,*] :count days", "{0} Нет|[1,*] Дней: :count", "ru", []),
    ],
)
def test_a_choice_needs_its_languages_forms(style, source, target, language, kinds):
    assert find_kinds(style, source, target, language) == kinds


@pytest.mark.parametrize(
    "source, target, kinds",
    [
        ("At least 8 signs", "Mindestens 6 Zeichen", ["number"]),
        ("1,000.5 MB in 3 days as UTF-8", "١٬٠٠٠٫٥ MB in drei Tagen als UTF-16", []),
        ("%1$s of %2$s", "%2$s: %1$s", []),
        ("See https://a.org/en/help.", "Siehe https://a.org/de/help", []),
        ("See https://a.org/help", "Siehe https://a.org/hilfe", ["address"]),
        ("Write to ann@shop.org", "Schreiben Sie uns", ["address"]),
        ("In 1.5 s", "In 15 s", ["number"]),
        ("XLIFF 1.2 file", "XLIFF-1.2-Datei", []),
        ("At 6 p.m.", "Um 18:00", []),
        ("ISO-8859-15", "ISO 8859-15", []),
        ("Open the cart", "Öffnen des Warenkorbs", []),
        ("Open the cart", "Wagen öffnen", ["glossary"]),
        ("Open {cart}", "{cart} öffnen", []),
    ],
)
def test_a_likely_mistake_of_meaning_is_a_warning(source, target, kinds):
    glossary, syntax = Glossary({"cart": "Warenkorb"}), choose_syntax("", source)
    issues = list(find_meaning_issues(source, target, syntax, glossary))
    assert [(issue.kind, issue.severity) for issue in issues] == [(k, "warning") for k in kinds]
