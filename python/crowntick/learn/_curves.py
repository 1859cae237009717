"""The curves of a run, as CSV and as a picture."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from matplotlib.figure import Figure

Row = dict[str, float]
_COLOURS = ("#2f6fde", "#d9453d", "#e09a1b", "#2e9e6b", "#8657c9", "#6b7280")


class Panel(NamedTuple):
    """One plot: its title, and the label of each of its columns."""

    title: str
    lines: Mapping[str, str]
    shares: bool = False


def as_csv(rows: Sequence[Row]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(name for row in rows for name in row)), lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: round(value, 5) for name, value in row.items()} for row in rows)
    return text.getvalue().encode()


def as_png(rows: Sequence[Row], panels: Sequence[Panel]) -> bytes:
    figure = Figure(figsize=(4 * len(panels), 3.4), dpi=110, layout="constrained")
    for axes, panel in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True):
        for index, (name, label) in enumerate(panel.lines.items()):
            points = [(row["cpu_seconds"] / 60, row[name]) for row in rows if name in row]
            if points:
                colour, marker = _COLOURS[index % len(_COLOURS)], "o" if len(points) == 1 else ""
                axes.plot(*zip(*points, strict=True), label=label, color=colour, marker=marker, linewidth=1.6)
        axes.set_title(panel.title, loc="left", fontweight="bold", fontsize=11)
        axes.set_xlabel("CPU minutes")
        axes.set_xlim(left=0)
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
        if panel.shares:
            axes.set_ylim(0, 1.02)
            axes.yaxis.set_major_formatter("{x:.0%}")
        if axes.lines:
            axes.legend(frameon=False, fontsize=9)
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()
