"""Lays the Cortex-M4's figures out as tables, and records them for the manual."""

import json
from collections.abc import Iterable

from bench.arm.counting import ROOT
from bench.arm.figures import Report
from bench.m4 import products
from bench.m4.figures import QUOTED, targets
from bench.m4.machine import HERE
from bench.report_tables import Table
from spec.markdown import fill_tables

RECORDED = HERE / "recorded.json"
PAGE = ROOT / "docs/cortex-m4.md"


def _triple(values: Iterable[int], unit: int = 1) -> str:
    return " / ".join(f"{value / unit:,.0f}" for value in values)


def beside_the_published(profile: str, figures: Report) -> Table:
    rows: list[tuple[object, ...]] = []
    for scheme, instructions in figures["instructions"].items():
        counts, stack = _triple(instructions.values(), 1000), figures["stack"][scheme].values()
        rows.append((scheme, "Ours", counts, "", _triple(stack), figures["code_bytes"][scheme]))
        for theirs in QUOTED[profile]:
            if theirs["scheme"] == scheme:
                keys = "kiloinstructions", "kilocycles", "stack"
                triples = [_triple(theirs.get(key, ())) for key in keys]
                rows.append(("", theirs["code"], *triples, theirs.get("code_bytes", "")))
    heads = "Scheme", "Whose", "Instructions, thousands", "Cycles, thousands", "Stack", "Code"
    return Table(f"The {profile} profile on an emulated Cortex-M4", heads, rows)


def beside_the_targets(report: Report) -> Table:
    rows: list[tuple[object, ...]] = [
        (
            f"{target.profile} {target.scheme}",
            _triple(target.instructions.values(), 1000),
            target.stack,
            "no" if any(target.misses(report)) else "yes",
        )
        for target in targets(report)
    ]
    heads = "Build", "Most instructions, thousands", "Most stack", "Met"
    return Table("Targets on the Cortex-M4", heads, rows)


def all_tables(report: Report) -> dict[str, Table]:
    profiles = report["cortex_m4"].items()
    tables = {profile: beside_the_published(profile, figures) for profile, figures in profiles}
    return tables | {
        "targets": beside_the_targets(report),
        "products": products.beside_theirs(report["cortex_m4_products"]),
    }


def page_for(report: Report) -> str:
    filled = {name: table.markdown() for name, table in all_tables(report).items()}
    return fill_tables(PAGE.read_text(), filled)


def record(report: Report) -> None:
    RECORDED.write_text(json.dumps(report, indent=1) + "\n")
    PAGE.write_text(page_for(report))
