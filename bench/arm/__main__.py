"""Counts what each KEM operation executes, prints that, and writes build/bench.json."""

import argparse
import json
import platform
import sys
from pathlib import Path

from bench.arm import figures, plot, tables
from bench.arm.counting import HERE, ROOT, Armv7, Count, host_operations, run, totals
from bench.arm.figures import OPERATIONS, Report
from bench.builds import FAST
from bench.kernel_cost import counting_board, prepared_batch, trips
from bench.m4 import figures as m4_figures
from bench.m4 import tables as m4_tables
from hw.sim.board.image import LINKS
from spec.markdown import fill_tables

RECORDED = HERE / "recorded.json"
PAGE = ROOT / "docs/performance.md"


def details(counts: list[Count]) -> Report:
    by_scheme: Report = {count.scheme: {} for count in counts}
    for count in counts:
        if count.operation.removeprefix("prepared_") in OPERATIONS:
            by_scheme[count.scheme][count.operation] = {
                "instructions": count.instructions,
                "split": count.shares,
                "jobs": count.jobs,
                "fabric_cycles": count.fabric_cycles,
                "bytes_moved": count.bytes_moved,
            }
    return by_scheme


def ways_offered() -> list[str]:
    """The simulated core may have been built with fewer engines, or without full offload."""
    info = json.loads(run(ROOT / "build/bin/scabbard", "info", "--json", "--backend", "sim"))
    if not all(scheme["engines"] for scheme in info["schemes"].values()):
        sys.exit("make bench needs a core with every engine: leave ENGINES unset")
    has = {"full": info["core"]["has_offload"], "fast": FAST.choice.offload}
    return [way for way in figures.ESTIMATED_WAYS if has.get(way, True)]


def on_the_virtual_board(offloads: list[str]) -> Report:
    report: Report = {"trips": {}}
    for link in LINKS:
        with counting_board(link) as board:
            report["trips"][link] = {way: trips(board, way) for way in offloads}
            if link == "direct":
                whole = [way for way in offloads if way != "multiply"]
                report["prepared_batch"] = {way: prepared_batch(board, way) for way in whole}

    encaps = {way: each["sable"]["encaps"] for way, each in report["trips"]["direct"].items()}
    report["kernel_instructions_per_job"] = encaps["multiply"]["kernel_instructions"]
    if "full" in encaps:
        report["trip"] = {count: encaps["full"][count] for count in figures.TRIP_LIMITS}
    return report


def measure() -> Report:
    ways = ways_offered()
    arm = Armv7(ROOT / "build/bench/armv7")
    counts = {way: arm.operations(way) for way in ways}
    debian = Path(run(ROOT / "hw/sim/board/prepare.sh", "hashes").strip())
    report: Report = {
        "armv7_instructions": {way: totals(counts[way]) for way in ways if way in figures.WAYS},
        **on_the_virtual_board([way for way in ways if way != "cpu"]),
        "armv7_compiler": run("arm-linux-gnueabihf-gcc", "--version").splitlines()[0],
        "armv7_details": {way: details(each) for way, each in counts.items()},
        "sha3_256_block_instructions": {
            library: arm.sha3_block(library, debian)
            for library in ("libscabbard", "OpenSSL", "libgcrypt", "Nettle")
        },
    }
    report["estimated_zedboard_us"] = {
        way: {
            scheme: {
                each: round(figures.total_us(report, way, scheme, each), 1) for each in OPERATIONS
            }
            for scheme in figures.listed(schemes)
        }
        for way, schemes in report["armv7_details"].items()
    }
    if platform.machine() == "x86_64":
        kernels, on_host = host_operations(ROOT / "build/bench/host")
        if kernels == "avx2":
            report["avx2_instructions"] = totals(on_host)
    return report


def missed_targets(report: Report) -> list[str]:
    counts = report["armv7_instructions"] | {"avx2": report.get("avx2_instructions", {})}
    missed = [miss for way, each in counts.items() for miss in figures.misses(way, each)]
    blocks = report["sha3_256_block_instructions"]
    if blocks["libscabbard"] > figures.KECCAK_MARGIN * min(blocks.values()):
        missed.append("Keccak is not within 10 % of the best")
    targets = [*figures.count_targets(report), *figures.time_targets(report)]
    return missed + [
        f"{target.name}: {target.ours:{target.form}}, where the target is {target.bound:,g}"
        for target in targets
        if not target.met
    ]


def page_for(report: Report) -> str:
    filled = {name: table.markdown() for name, table in tables.for_the_manual(report).items()}
    return fill_tables(PAGE.read_text(), filled)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true", help="also rewrite the manual's figures")
    record = parser.parse_args().record
    print("Building and counting; the first run also builds a kernel.", file=sys.stderr)
    try:
        report = measure()
        on_m4 = m4_figures.measure()
    except RuntimeError as error:
        sys.exit(str(error))

    (ROOT / "build/bench.json").write_text(json.dumps(report | on_m4, indent=1) + "\n")
    print("Triples are keygen / encaps / decaps. docs/performance.md has the methods.")
    for table in *tables.for_the_terminal(report), *m4_tables.all_tables(on_m4).values():
        print(f"\n{table.title}\n{table.text()}")
    if record:
        m4_tables.record(on_m4)
        RECORDED.write_text(json.dumps(report, indent=1) + "\n")
        PAGE.write_text(page_for(report))
        plot.draw(report, PAGE.with_name("zedboard-time.svg"))
    if missed := missed_targets(report) + m4_figures.missed_targets(on_m4):
        sys.exit("\nMissed targets:\n" + "\n".join(missed))
    print("\nEvery target is met. Wrote build/bench.json.")


if __name__ == "__main__":
    main()
