"""How an update's time and memory grow with the size of a file, with a toy in place of a model.

    python -m tests.benchmarks.growth [UNITS]

Each file is translated, and then a person edits half of its texts and the source changes a quarter.
"""

import os
import random
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from tests.formats.resources.filling import put, text, update
from tests.update.histories import DIALECTS, Entry

NAMES = "markdown", "html", "srt", "json", "json-list", "yaml-ids", "android", "po", "xliff"
_TIMED = """
import gc, re, time
from tests.formats.resources.filling import update
gc.set_threshold(200_000, 20, 20)  # as the command does
update("warm/en", "warm/fr")
start = time.process_time()
update("en", "fr")
print(time.process_time() - start,
      int(re.search(r"HWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024)
"""


def measure(name, size):
    """Return the processor seconds of the fastest of three updates, and its megabytes."""
    dialect, draw = DIALECTS[name], random.Random(1)

    def words(count):
        return " ".join("".join(draw.choices("abcdefghiklmnoprstu", k=6)) for _ in range(count))

    source, target = (f"{side}/a.{dialect.ending}" for side in ("en", "fr"))
    entries = [Entry(f"g{n // 20}.k{n}", f"The {words(9)}.", n % 6) for n in range(size)]
    put({source: dialect.write(entries, "en"), f"warm/{source}": dialect.write(entries[:9], "en")})
    update("en", "fr")
    edited = dialect.read(text(target))
    edited[::2] = [e._replace(text=f"{words(1)} {e.text}", is_fuzzy=False) for e in edited[::2]]
    entries[::4] = [e._replace(text=f"{e.text[:-1]} {words(1)}.") for e in entries[::4]]
    put({source: dialect.write(entries, "en"), target: dialect.write(edited, "fr")})
    files, runs = {path: path.read_bytes() for path in Path("fr").iterdir()}, []
    for _ in range(3):
        put(files)
        runs.append([*map(float, subprocess.check_output([sys.executable, "-c", _TIMED]).split())])
    return min(runs)


def main():
    size = int(sys.argv[1]) if sys.argv[1:] else 2000
    os.environ["PYTHONPATH"] = str(Path.cwd())
    for name in NAMES:
        found = []
        for units in size, 10 * size:
            with tempfile.TemporaryDirectory() as folder, chdir(folder):
                found += measure(name, units)
        a, b, c, d = found
        print(f"{name:10} {a:5.2f} s {b:4.0f} MB   {c:6.2f} s {d:4.0f} MB   time x{c / a:.1f}")


if __name__ == "__main__":
    main()
