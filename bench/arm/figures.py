"""What others measured, our targets, and the estimate of time on a ZedBoard."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.arm.trip import COUNTS, Counts, trip_us
from spec import job_format
from spec.ntru import NTRU_SETS

Report = dict[str, Any]

QUOTED: Report = json.loads(Path(__file__).with_name("quoted.json").read_text())
OPERATIONS = ("keygen", "encaps", "decaps")
WAYS = {"cpu": "CPU only", "multiply": "Multiplier in the fabric", "full": "Full offload"}
ESTIMATED_WAYS = WAYS | {"fast": "Full offload, fast core"}
NTRU = [each.name for each in NTRU_SETS]

TIMES_FEWER = {"cpu": 4, "multiply": 5}
FULL_OFFLOAD_LIMIT = 15_000
ESPADA_AVX2_LIMIT = 850_000  # the designers' AVX2 code for it gives wrong results
# In thousands, on the ARM alone. NTRU's other counts are only held to their record.
NTRU_LIMITS = {
    "ntruhps2048509": [1230, 91, 158],
    "ntruhps2048677": [1800, 110, 195],
    "ntruhps4096821": [3000, 165, 284],
    "ntruhrss701": [1900, 85, 220],
}
KECCAK_MARGIN = 1.1
# For Sable on the direct link. The first two are of one fully offloaded encapsulation.
TRIP_LIMITS = {"kernel_instructions": 4000, "register_accesses": 8, "interrupts": 0}
FAST_ENCAPS_LIMIT_US = 50
LEAST_MULTIPLIER_GAIN = 1.3
LEAST_BATCH_RATE = 40_000

CPU_MHZ = 667
SHA3_256_RATE = 136
# Assumed. The multiplier's 128-bit multiplications take two cycles, and its loads three.
CYCLES_PER_INSTRUCTION = {"multiplying": 2.0, "rest": 1.5}


def listed(schemes: Iterable[str]) -> list[str]:
    """Those that run in every way, and whose trips are counted."""
    return [scheme for scheme in schemes if scheme not in NTRU]


def _from_thousands(triples: dict[str, list[int]], scheme: str, operation: str) -> int | None:
    return 1000 * triples[scheme][OPERATIONS.index(operation)] if scheme in triples else None


def designers(machine: str, scheme: str, operation: str) -> int | None:
    return _from_thousands(QUOTED["designers"][machine], scheme, operation)


def ntru_peer(code: str, scheme: str, operation: str) -> int | None:
    return _from_thousands(QUOTED["ntru"][code], scheme, operation)


def limit(way: str, scheme: str, operation: str) -> int | None:
    """The most instructions that we allow ourselves, if any. `way` may also be "avx2"."""
    if scheme in NTRU:
        return _from_thousands(NTRU_LIMITS, scheme, operation) if way == "cpu" else None
    if way == "full":
        return FULL_OFFLOAD_LIMIT
    if way == "avx2":
        return designers("x86_avx2", scheme, operation) or ESPADA_AVX2_LIMIT
    return (designers("armv7_portable_c", scheme, operation) or 0) // TIMES_FEWER[way]


def misses(way: str, instructions: dict[str, dict[str, int]]) -> Iterator[str]:
    for scheme, counts in instructions.items():
        for operation in OPERATIONS:
            most = limit(way, scheme, operation)
            if most is not None and counts[operation] > most:
                yield f"{way} {scheme} {operation}: {counts[operation]:,} is past {most:,}"


def computing_us(report: Report, way: str, scheme: str, operation: str) -> dict[str, float]:
    """The parts of an operation's time but for its trips. docs/performance.md has the formula."""
    detail = report["armv7_details"][way][scheme][operation]
    block_cycles = SHA3_256_RATE * QUOTED["openssl_sha3_256_cycles_per_byte_on_cortex_a9"]
    pace = CYCLES_PER_INSTRUCTION | {
        "hashing": block_cycles / report["sha3_256_block_instructions"]["libscabbard"]
    }
    counts = {share: detail["split"][share] for share in ("hashing", "multiplying")}
    counts["rest"] = detail["instructions"] - sum(counts.values())
    cpu = {share: count * pace[share] / CPU_MHZ for share, count in counts.items()}
    return cpu | {"fabric": detail["fabric_cycles"] / job_format.DESIGN_MHZ}


def estimate_us(
    report: Report, way: str, scheme: str, operation: str, link: str = "direct"
) -> dict[str, float]:
    trips = trip_us(report["trips"][link][way][scheme][operation]) if way != "cpu" else 0
    return computing_us(report, way, scheme, operation) | {"trips": trips}


def total_us(report: Report, way: str, scheme: str, operation: str, link: str = "direct") -> float:
    return sum(estimate_us(report, way, scheme, operation, link).values())


def batch_us(batch: Counts) -> dict[str, float]:
    """The parts of each item's time. They are added up, although two jobs are in flight."""
    whole = {
        "user space": batch["user_instructions"] * CYCLES_PER_INSTRUCTION["rest"] / CPU_MHZ,
        "trips": trip_us(batch),
        "fabric": batch["fabric_cycles"] / job_format.DESIGN_MHZ,
    }
    return {part: us / batch["items"] for part, us in whole.items()}


@dataclass(frozen=True)
class Target:
    name: str
    bound: float
    ours: float
    at_least: bool = False
    form: str = ",.0f"

    @property
    def met(self) -> bool:
        return self.ours >= self.bound if self.at_least else self.ours <= self.bound


def count_targets(report: Report) -> Iterator[Target]:
    for count, most in TRIP_LIMITS.items() if "trip" in report else ():
        yield Target(f"{COUNTS[count]} of a full encapsulation", most, report["trip"][count])


def time_targets(report: Report, trip_factor: float = 1) -> Iterator[Target]:
    """With every price of a trip multiplied by that factor."""

    def total(parts: dict[str, float]) -> float:
        return sum(parts.values()) + (trip_factor - 1) * parts["trips"]

    def us(way: str, operation: str) -> float:
        return total(estimate_us(report, way, "sable", operation))

    for each in OPERATIONS:
        gain = us("cpu", each) / us("multiply", each)
        name = f"Speed-up of {each} with the multiplier alone"
        yield Target(name, LEAST_MULTIPLIER_GAIN, gain, at_least=True, form=".2f")
    if "fast" in report["armv7_details"]:
        name = "Microseconds for an encapsulation on the fast core"
        yield Target(name, FAST_ENCAPS_LIMIT_US, us("fast", "encaps"), form=".1f")
        rate = 1e6 / total(batch_us(report["prepared_batch"]["fast"]["later"]))
        name = "Decapsulations a second there, in a prepared key's later batches"
        yield Target(name, LEAST_BATCH_RATE, rate, at_least=True)
