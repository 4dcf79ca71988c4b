"""Plays a recording in real time through the caption pipeline, and measures delay and BLEU.

    python -m tests.benchmarks.talk MODEL AUDIO REFERENCE 'python docs/examples/hear.py' FOLDER

AUDIO is raw 16 kHz mono 16-bit speech, and FOLDER gets each stage's output. A word of a caption is
matched to the spoken word that stands equally far through its utterance. Its delay runs from the
end of that word to the page's event that shows it.
"""

import json
import re
import shlex
import subprocess
import sys
import threading
import time
from pathlib import Path
from urllib.request import urlopen

import numpy as np
import sacrebleu

from nmtkit import Translator

NMTKIT = shlex.join([sys.executable, "-m", "nmtkit"])
BYTES_PER_SECOND, BLOCK = 32_000, 960


def watch_page(url, times):
    """Note when each character that is not a space first appears on the page."""
    sizes = {}
    with urlopen(f"{url}events") as events:
        for event in (line for line in events if line.startswith(b"data:")):
            for line in json.loads(event[5:])["lines"]:
                sizes[line["number"]] = len("".join(line["text"].split()))
            times += [time.monotonic()] * (sum(sizes.values()) - len(times))


def play(model, audio, recogniser, folder):
    """Run the pipeline, and return the time of each character, counted from the audio's start."""
    stages = (
        f"{recogniser} | tee heard.jsonl | {NMTKIT} stabilize | tee stable.txt | "
        f"{NMTKIT} translate -q -m {shlex.quote(model)} --stream --flush-after 0.8 | "
        f"tee live.txt | {NMTKIT} captions --port 0 -o talk.vtt"
    )
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(["bash", "-c", stages], cwd=folder, **pipes) as process:
        url, times = re.search(r"http\S+", process.stderr.readline().decode())[0], []
        threading.Thread(target=watch_page, args=(url, times), daemon=True).start()
        time.sleep(5)  # for the models to load
        began = time.monotonic()
        for start in range(0, len(audio), BLOCK):
            time.sleep(max(began + (start + BLOCK) / BYTES_PER_SECOND - time.monotonic(), 0))
            process.stdin.write(audio[start : start + BLOCK])
        process.stdin.close()
        sys.stderr.buffer.write(process.stderr.read())
    return np.array(times) - began


def measure_delays(finals, lines, times):
    """Yield each written word's delay in seconds."""
    shown = 0
    for final, line in zip(finals, lines, strict=True):
        spoken = np.cumsum([len(word) for word in final["text"].split()])
        written = np.cumsum([len(word) for word in line.split()])
        for end in written:
            word = np.abs(spoken / spoken[-1] - end / written[-1]).argmin()
            yield times[shown + end - 1] - final["ends"][word]
        shown += written[-1]


def main(model, audio, reference, recogniser, folder):
    (folder := Path(folder)).mkdir()
    times = play(str(Path(model).absolute()), Path(audio).read_bytes(), recogniser, folder)
    results = map(json.loads, (folder / "heard.jsonl").read_text().splitlines())
    finals = [result for result in results if result.get("text")]
    live = (folder / "live.txt").read_text().splitlines()
    delays = np.array(list(measure_delays(finals, live, times)))
    print(f"median delay {np.median(delays):.2f} s, 90% within {np.quantile(delays, 0.9):.2f} s")
    print("by fifths of the talk:", *(f"{np.median(p):.2f}" for p in np.array_split(delays, 5)))
    whole = Translator(model).translate(f"{final['text'].capitalize()}." for final in finals)
    for name, lines in ("live", live), ("finished transcript", whole):
        # Utterances are not the reference's sentences, so the talk is scored as one text.
        talk, wanted = " ".join(lines), " ".join(Path(reference).read_text().split())
        print(f"{name}: BLEU {sacrebleu.corpus_bleu([talk], [[wanted]], lowercase=True).score:.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
