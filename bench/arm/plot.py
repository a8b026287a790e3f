"""Draws the estimated time of an encapsulation in each way."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from bench.arm.figures import Report, estimate_us, listed

PARTS = {
    "hashing": ("CPU: hashing", "#0072B2"),
    "multiplying": ("CPU: multiplying", "#56B4E9"),
    "rest": ("CPU: the rest", "#999999"),
    "fabric": ("Fabric", "#009E73"),
    "trips": ("Trip through the driver", "#D55E00"),
}


def draw(report: Report, path: Path) -> None:
    ways = list(report["armv7_details"])
    schemes = listed(report["armv7_details"]["cpu"])
    bars = [(scheme, way) for scheme in schemes for way in ways]
    places = [schemes.index(scheme) * (len(ways) + 1) + ways.index(way) for scheme, way in bars]
    estimates = [estimate_us(report, way, scheme, "encaps") for scheme, way in bars]

    figure = Figure(figsize=(7.5, 7.6), layout="constrained")
    axes = figure.subplots()
    ends = [0.0] * len(bars)
    for part, (label, colour) in PARTS.items():
        widths = [estimate[part] for estimate in estimates]
        axes.barh(places, widths, left=ends, height=0.85, color=colour, label=label)
        ends = [end + width for end, width in zip(ends, widths, strict=True)]
    for place, end in zip(places, ends, strict=True):
        axes.text(end + 8, place, f"{end:,.0f}", va="center", fontsize=8)

    labels = [f"{scheme}, {way}" if way == "cpu" else way for scheme, way in bars]
    axes.set_yticks(places, labels, fontsize=8)
    axes.set(xlim=(0, 1.08 * max(ends)), ylim=(places[-1] + 1, -1))
    axes.set_xlabel("Microseconds for one encapsulation on a ZedBoard: estimated, not measured")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="center right", frameon=False)
    # The same figures give the same file.
    with matplotlib.rc_context({"svg.hashsalt": "scabbard", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)
