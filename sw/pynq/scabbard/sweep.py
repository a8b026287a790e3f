"""Plots the area-against-cycles front that `make sweep` measures. It needs matplotlib."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, Sequence

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D

__all__ = ["front", "plot", "recorded"]

_RESOURCES = {"lut": "LUTs", "dsp": "DSPs"}
_COLOURS = {"sable": "#0072B2", "espada": "#D55E00", "florete": "#009E73", "wide": "#CC79A7"}
_OTHER_COLOUR = "0.25"
_FRONT: dict[str, Any] = {"color": "0.75", "linewidth": 2}
_CAPACITY: dict[str, Any] = {"color": "#B00020", "linewidth": 1, "linestyle": "--"}
_MARKERS = {"engine": "o", "core": "s", "paper": "D", "too large": "X"}

# Where a label may go, in order of preference: its offset in points, and its alignments.
_PLACES = [
    (x * distance, y * distance, across, down)
    for distance in (5, 14)
    for x, y, across, down in (
        (1, 0.6, "left", "bottom"),
        (0, 1.2, "center", "bottom"),
        (0, -1.4, "center", "top"),
        (1.4, 0, "left", "center"),
        (-1.4, 0, "right", "center"),
        (-1, -0.8, "right", "top"),
        (1, -0.8, "left", "top"),
        (-1, 0.6, "right", "bottom"),
    )
]


def recorded() -> Any:
    """The results of the default grid, as in build/sweep.json."""
    return json.loads((Path(__file__).parent / "_figures/sweep.json").read_bytes())


def front(points: Sequence[Any], scheme: str, resource: str = "lut") -> list[Any]:
    """The points that no other beats in both a scheme's cycles and a resource, fastest first."""
    able = [point for point in points if scheme in point["product_cycles"]]
    best: list[Any] = []
    for point in sorted(able, key=lambda point: _place(point, scheme, resource)):
        if not best or point[resource] < best[-1][resource]:
            best.append(point)
    return best


def plot(sweep: Any = None, schemes: Sequence[str] | None = None) -> Figure:
    """A new pyplot figure: a row for each scheme, with LUTs on the left and DSPs on the right.

    `sweep` is the content of a sweep.json, and by default recorded(). `schemes` are by default all
    that it has measured.
    """
    from matplotlib import pyplot

    sweep = recorded() if sweep is None else sweep
    measured = list({name: 0 for point in sweep["points"] for name in point["product_cycles"]})
    schemes = measured if schemes is None else schemes
    if not schemes or not set(schemes) <= set(measured):
        raise ValueError(f"schemes is {schemes!r}; it takes a list of any of {', '.join(measured)}")

    legend_height, row_height = 1.1, 3.3  # inches
    figure = pyplot.figure(
        figsize=(11, legend_height + row_height * len(schemes)), layout="constrained"
    )
    figure.suptitle("Yosys area against simulated cycles, with transfers. Lower left is better.")
    grid = figure.add_gridspec(
        1 + len(schemes), 2, height_ratios=[legend_height] + [row_height] * len(schemes)
    )
    _draw_legend(figure.add_subplot(grid[0, :]), sweep)
    panels = [
        (figure.add_subplot(grid[1 + row, column]), scheme, resource)
        for row, scheme in enumerate(schemes)
        for column, resource in enumerate(_RESOURCES)
    ]
    for axes, scheme, resource in panels:
        _draw_panel(axes, sweep, scheme, resource)
    figure.draw_without_rendering()  # labels are placed in the final layout
    for axes, scheme, resource in panels:
        _label_points(axes, _shown(sweep, scheme), scheme, resource)
    return figure


def _place(point: Any, scheme: str, resource: str) -> tuple[int, int]:
    return point["product_cycles"][scheme], point[resource]


def _colour(point: Any) -> str:
    return _COLOURS.get(point["design"], _OTHER_COLOUR)


def _fits(point: Any, sweep: Any) -> bool:
    """In every resource that it has a figure for."""
    return all(point[key] <= most for key, most in sweep["xc7z020"].items() if key in point)


def _shown(sweep: Any, scheme: str) -> list[Any]:
    papers = [{**point, "kind": "paper"} for point in sweep["paper"]]
    return [point for point in sweep["points"] + papers if scheme in point["product_cycles"]]


def _label(point: Any) -> str:
    """The colour names an engine, so FloreteTaps=8 is only "Taps=8"."""
    if point["kind"] == "paper":
        return "paper"
    changes = [f"{name}={value}" for name, value in point["changes"].items()]
    if point["kind"] == "core":
        return "\n".join([point["design"], *changes])
    return "\n".join(re.sub("^[A-Z][a-z]+", "", change) for change in changes) or point["design"]


def _draw_legend(axes: Axes, sweep: Any) -> None:
    from matplotlib.lines import Line2D

    def mark(label: str, kind: str, colour: str, face: str) -> Line2D:
        return Line2D([], [], label=label, marker=_MARKERS[kind], ls="", mec=colour, mfc=face)

    designs = {point["design"] for point in sweep["points"] + sweep["paper"]}
    engines = [(name, colour) for name, colour in _COLOURS.items() if name in designs]
    handles = [
        *(mark(f"{name} engine alone", "engine", colour, colour) for name, colour in engines),
        mark("whole core", "core", _OTHER_COLOUR, _OTHER_COLOUR),
        mark("paper: quoted, Vivado area, no transfers", "paper", _OTHER_COLOUR, "white"),
        mark("too large for the XC7Z020", "too large", _OTHER_COLOUR, _OTHER_COLOUR),
        Line2D([], [], label="front of our engines that fit", **_FRONT),
        Line2D([], [], label="capacity of the XC7Z020", **_CAPACITY),
    ]
    axes.legend(handles=handles, loc="center", ncol=3, frameon=False)
    axes.axis("off")


def _draw_panel(axes: Axes, sweep: Any, scheme: str, resource: str) -> None:
    from matplotlib import ticker

    points, capacity = _shown(sweep, scheme), sweep["xc7z020"][resource]
    engines = [point for point in points if point["kind"] == "engine" and _fits(point, sweep)]
    best = front(engines, scheme, resource)
    if best:
        cycles, areas = zip(*(_place(point, scheme, resource) for point in best))
        axes.step(cycles, areas, where="post", **_FRONT)
    axes.axhline(capacity, **_CAPACITY)
    for point in points:
        is_quoted = point["kind"] == "paper"
        axes.plot(
            *_place(point, scheme, resource),
            marker=_MARKERS[point["kind"] if _fits(point, sweep) else "too large"],
            color=_colour(point),
            markerfacecolor="white" if is_quoted else _colour(point),
            zorder=2 if is_quoted else 3,
        )

    cycles, areas = zip(*(_place(point, scheme, resource) for point in points))
    axes.set(xscale="log", xlim=(min(cycles) / 1.6, max(cycles) * 1.9))
    logarithmic: list[Axis] = [axes.xaxis]
    if resource == "lut":
        axes.set(yscale="log", ylim=(min(areas) / 1.7, max(capacity, *areas) * 1.3))
        logarithmic.append(axes.yaxis)
    else:  # an engine may have no DSP
        axes.set_ylim(-15, max(capacity, *areas) * 1.15)
    for axis in logarithmic:
        axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
        axis.set_major_formatter("{x:,.0f}")
        axis.set_minor_locator(ticker.NullLocator())
    axes.set_title(f"{scheme.capitalize()}: {_RESOURCES[resource]}", loc="left", weight="bold")
    axes.set(xlabel="Cycles of key generation's product", ylabel=_RESOURCES[resource])
    axes.grid(alpha=0.2)
    axes.spines[["top", "right"]].set_visible(False)


def _label_points(axes: Axes, points: list[Any], scheme: str, resource: str) -> None:
    """Puts each label in the first place where it covers the fewest markers and other labels."""
    from matplotlib.transforms import Bbox

    places = [_place(point, scheme, resource) for point in points]
    centres = axes.transData.transform(places)
    taken = [Bbox([centre, centre]).padded(axes.figure.dpi / 20) for centre in centres]
    for point, place in zip(points, places):
        label = axes.annotate(_label(point), place, (0, 0), textcoords="offset points")
        label.set(color=_colour(point), fontsize=8.5, in_layout=False)
        boxes = []
        for x, y, across, down in _PLACES:
            label.set(position=(x, y), ha=across, va=down)
            boxes.append(label.get_window_extent())
        covered = [box.count_overlaps(taken) for box in boxes]
        chosen = covered.index(min(covered))
        x, y, across, down = _PLACES[chosen]
        label.set(position=(x, y), ha=across, va=down)
        taken.append(boxes[chosen])
