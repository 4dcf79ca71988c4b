"""The plots of `nmtkit plot`, each drawn from the text output of another stage."""

import json
import textwrap
import warnings
from collections.abc import Callable, Sequence
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from nmtkit.align.links import insert_epsilons, parse_aligned
from nmtkit.errors import LineError, NmtkitError
from nmtkit.io.reader import Reader, zip_lines
from nmtkit.io.writer import open_atomic
from nmtkit.report import log
from nmtkit.text.records import EPSILON, START

Series = Sequence[tuple[str, Reader]]  # each with its name in the legend

_STYLE: Any = {
    "text.parse_math": False,  # a $ in a sentence is a $
    "svg.hashsalt": "nmtkit",  # the same bytes every time
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


def save_plot(draw: Callable[[Axes], None], path: str, title: str | None) -> None:
    """Call `draw` on new axes, and write the figure as PNG or SVG, as the path's suffix says."""
    kind = Path(path).suffix.lower()[1:]
    with (
        matplotlib.rc_context(_STYLE),
        warnings.catch_warnings(record=True) as caught,
        open_atomic(path) as file,
    ):
        figure = Figure(figsize=(7.5, 4.5), layout="constrained")
        axes = figure.add_subplot(title=title or "")
        draw(axes)
        figure.savefig(file, format=kind, dpi=120, metadata={"Date": None} if kind == "svg" else {})
    notes = dict.fromkeys(str(warning.message) for warning in caught)
    glyphs = [note for note in notes if note.startswith(("Glyph ", "Matplotlib currently"))]
    if glyphs and kind == "png":  # an SVG file holds text, for which its viewer finds a font
        log.warning("%s shows boxes for characters that the font lacks; an .svg shows them", path)
    for note in notes:
        if note not in glyphs:
            log.warning("%s: %s", path, note)


def _add_legend(axes: Axes) -> None:
    """Add a legend that names every line, even one that matplotlib hides for its leading `_`."""
    lines = axes.get_lines()
    legend = axes.legend(lines, ["?"] * len(lines), loc="best")
    for text, line in zip(legend.get_texts(), lines, strict=True):
        text.set_text(line.get_label())


def _read_table(reader: Reader, columns: Sequence[str], command: str) -> list[dict[str, str]]:
    """Return the rows of the tab-separated table that has these columns, by column name.

    If there is none, the error says that `command` writes one.
    """
    lines = (line.split("\t") for line in reader if line)
    header = next((cells for cells in lines if set(columns) <= set(cells)), None)
    rows = [dict(zip(header, cells, strict=False)) for cells in lines] if header else []
    if not rows or any(set(columns) - set(row) for row in rows):
        raise NmtkitError(
            f"{reader.name} has no table of {', '.join(columns)}; {command} writes one"
        )
    return rows


def _parse_number(text: str, reader: Reader) -> float:
    try:
        return float(text)
    except ValueError:
        raise NmtkitError(f"{reader.name} has {text[:40]!r} where a number should be") from None


def draw_loss_curves(axes: Axes, series: Series) -> None:
    """Draw the training and validation loss over time, from each training log."""

    def parse(line: str) -> tuple[str, float, float]:
        try:
            record = json.loads(line)
            return record["event"], float(record["seconds"]), float(record["loss"])
        except (LookupError, RecursionError, TypeError, ValueError):
            raise LineError("not a training record; `nmtkit train --log` writes them") from None

    ceiling = 0.0
    for i, (name, reader) in enumerate(series):
        records = list(reader.parse_lines(parse))
        if not records:
            raise NmtkitError(f"{reader.name} is empty; `nmtkit train --log` writes the log")
        for event, style, alpha in (("train", "-", 0.45), ("valid", "o--", 1.0)):
            x, y = ([r[k] for r in records if r[0] == event] for k in (1, 2))
            axes.plot(x, y, style, color=f"C{i}", alpha=alpha, label=f"{name}, {event}")
        ceiling = max(ceiling, *(loss for *_, loss in records[len(records) // 30 :]))
    axes.set(xlabel="seconds", ylabel="loss per token", ylim=(0, 1.05 * ceiling))
    _add_legend(axes)


def draw_bleu_by_length(axes: Axes, series: Series) -> None:
    """Draw BLEU against source length, from each table of `nmtkit bleu --by-length`."""
    labels: dict[float, str] = {}
    for name, reader in series:
        rows = _read_table(reader, ("words", "sentences", "bleu"), "`nmtkit bleu --by-length`")
        x = [_parse_number(row["words"].partition("-")[0], reader) for row in rows]
        axes.plot(x, [_parse_number(row["bleu"], reader) for row in rows], "o-", label=name)
        labels |= {at: f"{r['words']}\n({r['sentences']})" for at, r in zip(x, rows, strict=True)}
    axes.set_xticks(list(labels), list(labels.values()))
    axes.set(xlabel="source words (sentences)", ylabel="BLEU")
    _add_legend(axes)


def draw_latency(axes: Axes, reader: Reader) -> None:
    """Draw BLEU against latency for each system. A system without a latency is a level line."""
    rows = _read_table(reader, ("system", "bleu"), "`make experiment-latency`")
    lag, mark = ("LAAL", "setting") if "LAAL" in rows[0] else ("AL", "start_pads")
    for i, system in enumerate(dict.fromkeys(row["system"] for row in rows)):
        own = [row for row in rows if row["system"] == system]
        y = [_parse_number(row["bleu"], reader) for row in own]
        if own[0].get(lag) == "-":
            axes.axhline(y[0], color=f"C{i}", linestyle="--", label=system)
            continue
        x = [_parse_number(row.get(lag, ""), reader) for row in own]
        axes.plot(x, y, "o-", color=f"C{i}", label=system)
        for row, point in zip(own, zip(x, y, strict=True), strict=True):
            axes.annotate(row.get(mark, ""), point, (3, -12), textcoords="offset points")
    axes.set_xlabel(f"{lag} in words (numbers give each point's {mark.replace('_', ' ')})")
    axes.set_ylabel("BLEU")
    axes.legend(loc="lower right")


def draw_pca(axes: Axes, reader: Reader, labels: Reader | None) -> None:
    """Draw the points of `nmtkit embed --pca 2`, each with its label if there are labels."""
    inputs = [(r.name, r) for r in (reader, labels) if r]
    points = []
    for line, *label in zip_lines(*inputs):
        if cells := line.split():
            if len(cells) != 2:
                raise NmtkitError(f"{reader.name} is not two numbers a line; use `embed --pca 2`")
            first, second = (_parse_number(cell, reader) for cell in cells)
            points.append((first, second, "".join(label)))
    if not points:
        raise NmtkitError(f"{reader.name} is empty; `nmtkit embed --pca 2` writes the points")
    x, y, _ = zip(*points, strict=True)
    axes.scatter(x, y)
    axes.margins(0.08)
    # Labels point inwards, and move up where they would print over a neighbour.
    middle, gap = (min(x) + max(x)) / 2, (max(y) - min(y)) / 26
    floors = dict.fromkeys((True, False), min(y) - gap)
    for across, height, text in sorted(points, key=itemgetter(1, 0, 2)):
        left = across > middle
        floors[left] = max(height, floors[left] + gap)
        at = across + (max(x) - min(x)) * (-0.025 if left else 0.025), floors[left]
        line_style = {"arrowstyle": "-", "color": "0.7", "relpos": (1.0 if left else 0.0, 0.5)}
        if text:
            axes.annotate(
                textwrap.shorten(text, 60), (across, height), at, fontsize=8, va="center",
                ha="right" if left else "left", arrowprops=line_style,
            )  # fmt: skip
    axes.set(xlabel="first component", ylabel="second component")


def draw_alignment(axes: Axes, reader: Reader, line: int, start_pads: int) -> None:
    """Draw the aligned pair on that line step by step, with its ε, start pads and links."""
    pair = next(islice(reader.parse_lines(parse_aligned), line - 1, None), None)
    if pair is None or not (pair.source and pair.target):
        raise NmtkitError(f"{reader.name} has no pair on line {line}")
    source, target = insert_epsilons(pair, start_pads)
    places = [j for j, token in enumerate(target) if token not in (EPSILON, START)]
    for i, j in pair.links:
        axes.plot([i, places[j]], [1, 0], "o-", color="C0", markersize=3)
    for height, side in ((1.06, source), (-0.06, target)):
        for step, token in enumerate(side):
            pad = {EPSILON: "ε", START: "start"}.get(token)
            axes.text(
                step, height, pad or token, color="C3" if pad else "black", rotation=45,
                rotation_mode="anchor", va="center", ha="left" if height > 0 else "right",
            )  # fmt: skip
    axes.set(xlim=(-1, len(source) + 0.5), ylim=(-0.8, 1.8), xlabel="step")
    axes.set_xticks(range(0, len(source), 1 + len(source) // 30))
    axes.set_yticks([0, 1], ["written", "read"])
    axes.spines["left"].set_visible(False)
    figure = axes.get_figure(root=True)
    assert figure
    figure.set_size_inches(min(max(5, 1.5 + 0.4 * len(source)), 60), 3.5)
