"""`serving MODEL SENTENCES [REQUESTS]`: `serve` beside `translate` and the Python class.

With REQUESTS, it instead sends so many, watches the memory, and publishes the model meanwhile.
Times are by the clock, so run it on a quiet machine. It reads /proc, and so needs Linux.
"""

import asyncio
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import aiohttp

from nmtkit import Translator
from tests.benchmarks.inputs import NMTKIT

CLIENTS, ROUNDS, LONE_REQUESTS, PUBLISH_SECONDS = 16, 3, 300, 5
SIZES = 1, 2, 4, 20  # sentences in a request; Weblate sends 20


@contextmanager
def serving(model):
    command = [*NMTKIT, "serve", "-q", "-m", model, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield server.stderr.readline().split()[-1], server.pid
        finally:
            server.terminate()


async def send(url, requests, languages, clients):
    """Send each request from the next free client, and return the seconds and the failures."""
    pending, times, failures = iter(requests), [], []

    async def ask(session):
        for texts in pending:
            body = {"q": texts, "source": languages[0], "target": languages[1]}
            start = time.perf_counter()
            async with session.post(f"{url}/translate", json=body) as response:
                answer = await response.json()
            times.append(time.perf_counter() - start)
            if response.status != 200:
                failures.append(answer)

    async with aiohttp.ClientSession() as session:
        await asyncio.gather(*(ask(session) for _ in range(clients)))
    return times, failures


def clock(function, *arguments, **options):
    start = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - start


def measure_megabytes(pid):
    """The resident memory of a process and of its children."""
    children = [
        c for p in Path(f"/proc/{pid}/task").glob("*/children") for c in p.read_text().split()
    ]
    pages = (int(Path(f"/proc/{one}/statm").read_text().split()[1]) for one in (pid, *children))
    return [round(count * 4096 / 2**20) for count in pages]


def compare(model, sentences, lines, translator):
    languages = translator.backend.languages
    with serving(model) as (url, _):

        def load(requests, clients=CLIENTS):
            times, failures = asyncio.run(send(url, requests, languages, clients))
            assert not failures, failures[0]
            return times

        load(lines[:100])
        command = [*NMTKIT, "translate", "-m", model, sentences]
        batches = [[lines[n : n + size] for n in range(0, len(lines), size)] for size in SIZES]
        rounds = [
            (
                clock(subprocess.run, command, capture_output=True, check=True),
                *(clock(load, requests) for requests in batches),
            )
            for _ in range(ROUNDS)
        ]
        file, *served = (len(lines) / statistics.median(own) for own in zip(*rounds, strict=True))
        print(f"- translate: {file:.0f} sentences a second")
        for size, rate in zip(SIZES, served, strict=True):
            print(f"- {CLIENTS} clients, {size} in a request: {rate:.0f}, or {rate / file:.0%}")
        some = lines[:LONE_REQUESTS]
        translator.translate(some)
        direct = statistics.median(clock(translator.translate, [line]) for line in some)
        lone = statistics.median(load(some, clients=1))
        print(f"- a lone request: {1000 * lone:.1f} ms, and {1000 * direct:.1f} ms in Python")


async def soak(model, lines, languages, count):
    with tempfile.TemporaryDirectory() as folder:
        published, new = Path(folder, "published.model"), Path(folder, "new")
        shutil.copyfile(model, published)
        with serving(published) as (url, pid):
            for tenth in range(1, 11):
                # Numbers and made-up words keep any cache from being filled for good.
                numbers = range((tenth - 1) * count // 10, tenth * count // 10)
                texts = (f"{lines[n % len(lines)]} {n} q{n:x}z" for n in numbers)
                sending, swaps = asyncio.create_task(send(url, texts, languages, CLIENTS)), 0
                # A new worker would hide a leak, so only the last tenths have any.
                while not (await asyncio.wait([sending], timeout=PUBLISH_SECONDS))[0]:
                    if tenth > 8:
                        Path(shutil.copyfile(model, new)).replace(published)
                        swaps += 1
                times, failures = sending.result()
                print(
                    f"- {numbers.stop:,} requests: {measure_megabytes(pid)} MB, {swaps} published, "
                    f"{len(failures)} failed, the slowest in {1000 * max(times):.0f} ms",
                    flush=True,
                )


if __name__ == "__main__":
    model, sentences, *count = sys.argv[1:]
    lines, translator = Path(sentences).read_text("utf-8").splitlines(), Translator(model)
    if count:
        asyncio.run(soak(model, lines, translator.backend.languages, int(count[0])))
    else:
        compare(model, sentences, lines, translator)
