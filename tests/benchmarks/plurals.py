"""How well a model's plural forms agree with their numbers, beside people's translations.

Usage: python -m tests.benchmarks.plurals MODEL CATALOGUE, with a PO file that it has not seen.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import polib
import sacrebleu


def list_forms(catalogue):
    entries = (entry for entry in catalogue if entry.msgid_plural and not entry.obsolete)
    return [[text for _, text in sorted(entry.msgstr_plural.items())] for entry in entries]


def main(model, path):
    catalogue = polib.pofile(path)
    catalogue[:] = [entry for entry in catalogue.translated_entries() if entry.msgid_plural]
    references = list_forms(catalogue)
    for entry in catalogue:
        entry.msgstr_plural = dict.fromkeys(entry.msgstr_plural, "")
    with tempfile.TemporaryDirectory() as folder:
        empty, filled = Path(folder, "empty.po"), Path(folder, "filled.po")
        catalogue.save(empty)
        command = ["nmtkit", "translate", "-q", "-m", model, empty, "-o", filled]
        subprocess.run([sys.executable, "-m", *command], check=True)
        drafts = list_forms(polib.pofile(filled))
    pairs, right = [], []
    for wanted, found in zip(references, drafts, strict=True):
        shared = set.intersection(*(set(form.split()) for form in wanted))
        for reference, draft in zip(wanted, found, strict=True):
            pairs.append((draft, reference))
            if inflected := set(reference.split()) - shared:
                right.append(inflected <= set(draft.split()))
    texts, truths = zip(*pairs, strict=True)
    print(f"{len(drafts)} entries: chrF {sacrebleu.corpus_chrf(texts, [truths]).score:.1f}")
    print(f"{sum(right)} of {len(right)} forms have the translator's inflected words")


if __name__ == "__main__":
    main(*sys.argv[1:])
