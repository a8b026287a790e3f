"""Compares a product cut into blocks, on each core, with the same product on NEON."""

import argparse
import itertools
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench import kernel_cost
from bench.arm.counting import Armv7
from bench.arm.figures import CPU_MHZ, CYCLES_PER_INSTRUCTION
from bench.arm.relay import simulated_core
from bench.arm.trip import trip_us
from bench.builds import BUILT_CORES, BuiltCore
from bench.library import ROOT, check, ffi, load, simulated_transport
from bench.report_tables import Report, Table
from spec import job_format as fmt
from spec.markdown import fill_tables
from spec.plan_table import USES

RECORDED = Path(__file__).with_suffix(".json")
PAGE = ROOT / "docs/products.md"

# The rings of spec/plan_table.py to compare, and the bound of each one's small operand.
BOUNDS = {
    **dict.fromkeys(("ntruhps2048509", "ntruhps2048677", "ntruhps4096821", "NTRU-HRSS"), 1),
    **{"NTRUEncrypt": 1, "RLizard": 1, "Kindi": 4, "Saber": 4},
}
BOARD_WAYS = {"compact": "multiply", "fast": "fast"}
CALLS = "cpu", "blocks", "control"  # in each round of arm/public_product.c


def public_ring(name: str) -> tuple[int, int, int]:
    product = USES[name].product
    kind = getattr(load(), f"SCABBARD_RING_{product.ring.kind.name}")
    return kind, product.ring.degree, product.bits


def matvec_commands(request: bytes) -> Iterator[dict[str, int]]:
    """Those between a job's identify and its seal."""
    words = memoryview(request).cast("Q")
    at = 1
    while (command := fmt.MATVEC.unpack(words[at]))["opcode"] == fmt.Opcode.MATVEC:
        degree = next(ring.degree for ring in fmt.Ring if ring == command["ring"])
        entries = command["rows"] * degree // fmt.COEFFICIENTS_PER_WORD
        at += 1 + command["columns"] * (degree // fmt.SECRETS_PER_WORD + entries)
        yield command | {"degree": degree}


def simulated_job(core: BuiltCore, name: str) -> Report:
    """Operands are zero: cycles depend on sizes only."""
    lib, simulator, seen = load(), simulated_transport(core), []

    def watch(_: Any, job: Any) -> Any:
        status = simulator.run(simulator.context, job)
        seen.append((ffi.buffer(job.commands, job.commands_len)[:], job.results_len, job.cycles))
        return status

    watcher = ffi.callback(ffi.typeof(simulator.run), watch)
    opened, ring = ffi.new("scabbard_accelerator **"), public_ring(name)
    n = ring[1]
    arrays = [x for kind in ("uint16", "uint16", "int8") for x in (ffi.new(f"{kind}_t[]", n), n)]
    try:
        check(
            lib.scabbard_accelerator_open(opened, ffi.new(ffi.typeof(simulator), {"run": watcher}))
        )
        check(lib.scabbard_multiply_small(opened[0], ffi.NULL, ring, *arrays, BOUNDS[name]))
    finally:
        lib.scabbard_accelerator_close(opened[0])
        simulator.close(simulator.context)

    request, results_len, cycles = seen[-1]
    commands = list(matvec_commands(request))
    return {
        "engine": next(each.folder for each in fmt.Engine if each == commands[0]["engine"]),
        "degree": commands[0]["degree"],
        "blocks": sum(command["rows"] * command["columns"] for command in commands),
        "fabric_cycles": cycles,
        "bytes_moved": len(request) + results_len,
    }


def emulated_calls(
    arm: Armv7, core: BuiltCore, *numbers: int, rounds: int = 1, trace: bool = False
) -> dict[str, list[tuple[int, int]]]:
    """Each round's instructions and trace digest. The numbers are a scabbard_ring and the bound."""
    with simulated_core(core) as link:
        program = arm.folder / "public_product"
        _, stretches = arm.stretches(program, rounds, *numbers, trace=trace, stdin=link)
    found = [(stretch.instructions, stretch.trace) for stretch in stretches]
    return {call: found[i :: len(CALLS)] for i, call in enumerate(CALLS)}


def without_trips(arm: Armv7, name: str) -> Report:
    found: Report = {}
    for core in BOARD_WAYS:
        calls = emulated_calls(arm, BUILT_CORES[core], *public_ring(name), BOUNDS[name])
        found["neon_instructions"] = calls["cpu"][0][0]
        job = simulated_job(BUILT_CORES[core], name)
        found[core] = {"job": job, "instructions": calls["blocks"][0][0]}
    return found


def measure(recorded: Report) -> Report:
    """A trip is counted on the virtual board, unless `recorded` has that of the same job."""
    arm = Armv7(ROOT / "build/bench/armv7")
    report = {name: without_trips(arm, name) for name in BOUNDS}
    uncounted = []
    for name, core in itertools.product(BOUNDS, BOARD_WAYS):
        before = recorded.get(name, {}).get(core)
        if before and before["job"] == report[name][core]["job"]:
            report[name][core]["trip"] = before["trip"]
        else:
            uncounted.append((name, core))
    if uncounted:
        with kernel_cost.counting_board("direct") as board:
            for name, core in uncounted:
                numbers = *public_ring(name), BOUNDS[name]
                report[name][core]["trip"] = kernel_cost.product(board, BOARD_WAYS[core], *numbers)
    return report


@dataclass(frozen=True)
class Estimate:
    """Microseconds, by the formula of docs/performance.md."""

    cpu: float
    trip: float
    fabric: float

    @classmethod
    def of(cls, blocks: Report) -> "Estimate":
        return cls(
            blocks["instructions"] * CYCLES_PER_INSTRUCTION["rest"] / CPU_MHZ,
            trip_us(blocks["trip"]),
            blocks["job"]["fabric_cycles"] / fmt.DESIGN_MHZ,
        )

    @property
    def total(self) -> float:
        return self.cpu + self.trip + self.fabric

    def __str__(self) -> str:
        return f"{self.total:.0f} = {self.cpu:.0f} + {self.trip:.0f} + {self.fabric:.0f}"


def neon_us(found: Report) -> float:
    return float(found["neon_instructions"] * CYCLES_PER_INSTRUCTION["multiplying"] / CPU_MHZ)


def fastest(found: Report) -> str:
    times = {f"{core} core": Estimate.of(found[core]).total for core in BOARD_WAYS}
    best = min(times, key=times.__getitem__)
    return best if times[best] < neon_us(found) else "NEON"


def tables(report: Report) -> dict[str, Table]:
    rings: list[tuple[object, ...]] = [
        (name, str(product.ring), f"2^{product.bits}", BOUNDS[name])
        for name in report
        for product in [USES[name].product]
    ]
    jobs: list[tuple[object, ...]] = [
        (
            *(name, core, f"{job['engine']}, {job['degree']}"),
            *(job["blocks"], job["fabric_cycles"], job["bytes_moved"]),
            found[core]["instructions"],
        )
        for name, found in report.items()
        for core in BOARD_WAYS
        for job in [found[core]["job"]]
    ]
    times: list[tuple[object, ...]] = [
        (
            *(name, found["neon_instructions"], round(neon_us(found))),
            *(str(Estimate.of(found[core])) for core in BOARD_WAYS),
            fastest(found),
        )
        for name, found in report.items()
    ]
    job_heads = "Core", "Engine, degree", "Blocks", "Cycles", "Bytes moved", "CPU instructions"
    time_heads = "NEON instructions", "NEON, µs", "Compact core, µs", "Fast core, µs", "Fastest"
    return {
        "block-rings": Table("The rings", ("Ring of", "Polynomial", "Modulus", "Bound"), rings),
        "block-jobs": Table("Each product's job", ("Ring of", *job_heads), jobs),
        "block-times": Table(
            "Estimated time: CPU + trip + fabric", ("Ring of", *time_heads), times
        ),
    }


def page_for(report: Report) -> str:
    filled = {name: table.markdown() for name, table in tables(report).items()}
    return fill_tables(PAGE.read_text(), filled)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true", help="also rewrite the manual's figures")
    parser.add_argument("--trips", action="store_true", help="count every trip afresh")
    options = parser.parse_args()
    try:
        report = measure({} if options.trips else json.loads(RECORDED.read_text()))
    except (OSError, RuntimeError) as error:
        sys.exit(f"blocks: {error}\nIt needs both default cores: run `make board-tools all`.")
    for table in tables(report).values():
        print(f"\n{table.title}\n{table.text()}")
    if options.record:
        RECORDED.write_text(json.dumps(report, indent=1) + "\n")
        PAGE.write_text(page_for(report))


if __name__ == "__main__":
    main()
