"""Lays a sweep out as tables for the terminal and the manual, and as CSV."""

import csv
from pathlib import Path

from bench.arm.figures import OPERATIONS
from bench.report_tables import Report, Table, triple
from bench.sweep.cycles import SCHEMES
from spec.cores import PARAMETERS

AREA = {"lut": "LUT", "ff": "FF", "dsp": "DSP", "bram": "BRAM", "logic_ns": "Logic delay, ns"}


def products_table(sweep: Report) -> Table:
    def row(point: Report) -> tuple[object, ...]:
        area = (f"{point[key]:.2f}" if key == "logic_ns" else point[key] for key in AREA)
        return point["name"], *area, *(point["product_cycles"].get(name, "") for name in SCHEMES)

    return Table(
        "Yosys area, and simulated cycles of one product of key-generation size.",
        ("Point", *AREA.values(), *(scheme.capitalize() for scheme in SCHEMES)),
        [row(point) for point in sweep["points"]],
    )


def operations_table(sweep: Report) -> Table:
    def row(name: str, cycles: Report) -> tuple[object, ...]:
        return name, *(triple(cycles.get(scheme, {})) for scheme in SCHEMES)

    offloaded = [point for point in sweep["points"] if point["full_offload_cycles"]]
    return Table(
        "Simulated cycles of full offload: keygen / encaps / decaps.",
        ("Point", *(scheme.capitalize() for scheme in SCHEMES)),
        [row(point["name"], point["full_offload_cycles"]) for point in offloaded],
    )


def write_csv(sweep: Report, path: Path) -> None:
    """A row for each point. A cell is empty where its column does not apply."""
    plain = "name", "kind", "design", *AREA
    cycles = [f"{name}_{job}_cycles" for job in ("product", *OPERATIONS) for name in SCHEMES]
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, [*plain, *cycles, *PARAMETERS])
        writer.writeheader()
        for point in sweep["points"]:
            row = {key: point[key] for key in plain} | point["parameters"]
            for scheme, product in point["product_cycles"].items():
                jobs = {"product": product, **point["full_offload_cycles"].get(scheme, {})}
                row |= {f"{scheme}_{job}_cycles": count for job, count in jobs.items()}
            writer.writerow(row)
