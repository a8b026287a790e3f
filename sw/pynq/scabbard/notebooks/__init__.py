"""The notebooks, and what several of them need. Users' copies import these names."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from matplotlib.axes import Axes

    from .._accelerator import Accelerator

# For pyplot.style.use(). Colour-blind readers can tell these colours apart.
STYLE = {
    "axes.prop_cycle": "cycler(color=['#0072B2', '#E69F00', '#009E73', '#CC79A7', '#D55E00'])",
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
    "figure.constrained_layout.use": True,
    "legend.frameon": False,
}


def figures(name: str) -> Any:
    """The "paper"'s, those "recorded" by `make report`, or those of the "arm" from `make bench`."""
    return json.loads((Path(__file__).parent.parent / "_figures" / f"{name}.json").read_bytes())


def whereabouts(accelerator: Accelerator | None) -> str:
    """Says in a line where the multiplications are running."""
    if accelerator is None:
        return "Running on the CPU alone: there is no accelerator or simulator here."
    place = "in simulation" if accelerator.simulated else "on the board"
    core = accelerator.core.implementation.upper()
    return f"Running {place}: the {core} core, through the backend {accelerator.backend!r}."


def open_nearest() -> Accelerator | None:
    """The board's core, or else a simulated one, or else None."""
    from .. import backends, open_accelerator

    nearest = backends()[0]
    return None if nearest == "cpu" else open_accelerator(nearest)


def counting_cores(nearest: Accelerator | None) -> dict[str, Accelerator]:
    """By title: `nearest` if it counts cycles, and the RTL simulators that this machine has."""
    from .. import backends, open_accelerator

    found = [nearest] if nearest and nearest.core.has_counter else []
    wanted = {"sim", "sim-fast"} - {each.backend for each in found}
    found += [open_accelerator(name) for name in backends() if name in wanted]
    titled: dict[str, Accelerator] = {}
    for each in found:
        core = "fast" if "wide" in each.core.engines else "compact"
        titled.setdefault(f"{core} core ({'simulated' if each.simulated else 'measured'})", each)
    return titled


def bars(axes: Axes, labels: Sequence[str], series: Mapping[str, Sequence[float]]) -> None:
    """A group of bars for each label, with their values. The first series is the grey baseline."""
    height = 0.8 / len(series)
    for place, (name, values) in enumerate(series.items()):
        rows = [row - 0.4 + (place + 0.5) * height for row in range(len(labels))]
        colour = f"C{place - 1}" if place else "0.7"
        drawn = axes.barh(rows, values, height, label=name, color=colour)
        axes.bar_label(drawn, [f"{value:,.0f}" for value in values], padding=3, fontsize=8)
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.margins(x=0.18)
