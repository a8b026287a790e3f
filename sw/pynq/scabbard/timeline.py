"""Reads and draws the timeline that a simulated core writes. Drawing needs matplotlib."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

__all__ = ["Job", "Slice", "last_job", "plot", "recorded"]

_RECORDED = ("sim", "sim-fast")
_COLOURS = {"engine": "#0072B2", "sponge": "#D55E00", "decoder": "0.75"}
_OTHER_COLOUR = "#009E73"


@dataclass(frozen=True)
class Slice:
    name: str
    start: int  # cycles after the job's first
    cycles: int


@dataclass(frozen=True)
class Job:
    cycles: int
    tracks: dict[str, list[Slice]]  # only those that it used

    def share(self, track: str) -> float:
        """The part of the job for which a track was busy, from 0 to 1."""
        return sum(piece.cycles for piece in self.tracks[track]) / self.cycles


def last_job(path: str | os.PathLike[str]) -> Job:
    """The latest job in the file that open_accelerator() was given as `timeline`."""
    try:
        events = json.loads(Path(path).read_bytes())["traceEvents"]
        names = {e["tid"]: e["args"]["name"] for e in events if e["name"] == "thread_name"}
        slices = [each for each in events if each["ph"] == "X"]
        job = [each["args"] for each in slices if each["name"] == "job"][-1]
        tracks: dict[str, list[Slice]] = {name: [] for name in names.values()}
        for each in slices:
            track, start = names[each["tid"]], each["args"]["cycle"] - job["cycle"]
            if track != "job" and start >= 0:
                tracks[track].append(Slice(each["name"], start, each["args"]["cycles"]))
        return Job(job["cycles"], {name: pieces for name, pieces in tracks.items() if pieces})
    except (LookupError, TypeError, ValueError) as error:
        raise ValueError(f"{path} is not a simulated core's timeline of a job") from error


def recorded(backend: str) -> Job:
    """Sable's key generation in full offload on "sim" or "sim-fast", for where neither is built."""
    if backend not in _RECORDED:
        raise ValueError(f"backend must be one of {', '.join(_RECORDED)}; not {backend!r}")
    return last_job(Path(__file__).parent / f"_figures/timelines/{backend}.json")


def plot(jobs: Mapping[str, Job]) -> Figure:
    """A new pyplot figure, with a panel for each title and job. All have the same scale."""
    from matplotlib import pyplot

    if not jobs:
        raise ValueError("jobs is empty")
    heights = [0.5 + 0.25 * len(job.tracks) for job in jobs.values()]  # inches
    figure = pyplot.figure(figsize=(10, 0.5 + sum(heights)), layout="constrained")
    grid = figure.add_gridspec(len(jobs), height_ratios=heights)
    longest = max(job.cycles for job in jobs.values())
    for row, (title, job) in enumerate(jobs.items()):
        axes = figure.add_subplot(grid[row])
        _draw(axes, job, longest)
        axes.set_title(f"{title}: {job.cycles:,} cycles", loc="left")
    axes.set_xlabel("simulated clock cycles")
    return figure


def _draw(axes: Axes, job: Job, longest: int) -> None:
    letter = longest / 125  # the cycles that a letter of a label covers
    for row, (track, pieces) in enumerate(job.tracks.items()):
        spans = [(piece.start, piece.cycles) for piece in pieces]
        colour = _COLOURS.get(track, _OTHER_COLOUR)
        axes.broken_barh(spans, (row - 0.4, 0.8), facecolor=colour, edgecolor="white", lw=0.3)
        ink = "black" if track == "decoder" else "white"
        for piece in pieces:
            if piece.cycles > letter * len(piece.name):
                middle = piece.start + piece.cycles / 2
                axes.text(middle, row, piece.name, ha="center", va="center", color=ink, size=8)
    axes.axvline(job.cycles, color="0.3", linewidth=1, linestyle=":")
    axes.set_yticks(range(len(job.tracks)), list(job.tracks))
    axes.set(xlim=(0, 1.01 * longest), ylim=(len(job.tracks) - 0.4, -0.6))
    axes.spines[["top", "right"]].set_visible(False)
