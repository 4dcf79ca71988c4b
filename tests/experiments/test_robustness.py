import regex

from nmtkit.experiments.robustness import build_robustness_table
from tests.project.making import make, rows

LINES = ['A child\'s "yellow" bicycle stands by the door.', "The 2 dogs run, and then they sleep."]
PAIRS = [(line, line) for line in LINES * 5]


def score_forms(translate, unprotected=list):
    return {
        row["form"]: row
        for row in rows("\n".join(build_robustness_table(PAIRS, translate, unprotected)))
    }


def test_each_form_rewrites_the_text_differently():
    seen = []
    score_forms(lambda lines: seen.extend(lines) or lines)
    spoken = [
        "a child's yellow bicycle stands by the door",
        "the 2 dogs run and then they sleep",
    ]
    assert {
        'A CHILD\'S "YELLOW" BICYCLE STANDS BY THE DOOR.',
        'A Child\'s "Yellow" Bicycle Stands By The Door.',
        "A child’s “yel\xadlow” bic\xadycle sta\xadnds by the door.",
        f"[00:01:02.000 --> 00:01:05.500] {LINES[0]}",
        f"• {LINES[0]} 🙂",
        f"<p><b>{LINES[0]}</b></p>",
        " ".join((spoken * 3)[:5]),
    } <= set(seen)


def test_a_perfect_translator_loses_nothing_in_any_form():
    found = score_forms(list)
    assert len(found) == 11 and {row["bleu"] for row in found.values()} == {"100.0"}
    assert [found[form]["lines"] for form in ("clean", "speech", "digits")] == ["10", "2", "5"]


def test_layout_neither_raises_nor_lowers_a_score():
    def faulty(lines):
        return [line.replace(" by the", "").replace("dogs", "cats") for line in lines]

    kept = score_forms(faulty)
    dropped = score_forms(lambda lines: faulty(regex.sub(r"<.*?>", "", line) for line in lines))
    forms = "clean", "timestamp", "bullet, emoji", "tags"
    assert {kept[form]["bleu"] for form in forms} == {dropped["tags"]["bleu"]} != {"100.0"}
    assert (kept["tags"]["layout_kept"], dropped["tags"]["layout_kept"]) == ("100.0%", "0.0%")


def test_a_weakness_shows_in_its_own_row():
    found = score_forms(
        lambda lines: ["?" if line.isupper() else line for line in lines],
        lambda lines: [line.replace("2", "3") for line in lines],
    )
    weak = {form for form, row in found.items() if row["bleu"] != "100.0"}
    assert weak == {"capitals", "digits, --no-protect"}


def test_make_scores_its_model(project):
    found = rows(make("-s", "robustness"))
    assert [row["lines"] for row in found] == ["10"] * 7 + ["2", "2", "0", "0"]
    assert float(found[0]["bleu"]) >= 0 and found[-1]["bleu"] == "-"
