"""What each scheme costs on the Cortex-M4, in a build of its own, and what it may cost."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from bench.arm.counting import run
from bench.arm.figures import OPERATIONS, Report
from bench.m4 import products
from bench.m4.exchanges import SCHEMES, Exchanges
from bench.m4.machine import COMPILER, HERE, PROFILES, CortexM4

QUOTED: Report = json.loads((HERE / "quoted.json").read_text())

Triple = dict[str, int]


def measure_scheme(build: CortexM4, scheme: str) -> Report:
    calls, footprint = Exchanges(build).one(scheme), build.footprint(scheme)
    return {
        "instructions": {each: calls[each].stretch.instructions for each in OPERATIONS},
        "stack": {each: len(calls[each].stack) + footprint.static_bytes for each in OPERATIONS},
        "code_bytes": footprint.code_bytes,
    }


def measure_profile(profile: str, schemes: list[str]) -> Report:
    """By figure, and then by scheme."""
    figures: Report = {}
    for scheme in schemes:
        for figure, value in measure_scheme(CortexM4(profile, scheme), scheme).items():
            figures.setdefault(figure, {})[scheme] = value
    return figures


def compiler() -> str:
    return run(COMPILER[0], "-dumpfullversion").strip()


def measure() -> Report:
    """The Cortex-M4's keys of bench.json."""
    return {
        "cortex_m4": {profile: measure_profile(profile, list(SCHEMES)) for profile in PROFILES},
        "cortex_m4_products": products.measure(CortexM4()),
        "cortex_m4_compiler": compiler(),
    }


@dataclass(frozen=True)
class Target:
    profile: str
    scheme: str
    instructions: Triple
    stack: int

    def misses(self, report: Report) -> Iterator[str]:
        ours = report["cortex_m4"][self.profile]
        for each in OPERATIONS:
            for figure, most in ("instructions", self.instructions[each]), ("stack", self.stack):
                if (found := ours[figure][self.scheme][each]) > most:
                    what = f"{self.profile} {self.scheme} {each} {figure}"
                    yield f"{what}: {found:,} is past {most:,}"


def targets(report: Report) -> list[Target]:
    def thousands(*counts: int) -> Triple:
        return {each: 1000 * count for each, count in zip(OPERATIONS, counts, strict=True)}

    fast, small = (report["cortex_m4"][profile]["instructions"] for profile in PROFILES)
    below_saber = {each: count - 1 for each, count in small["saber"].items()}
    a_tenth_over_fast = {each: count + count // 10 for each, count in fast["espada"].items()}
    return [
        Target("fast", "sable", thousands(490, 660, 680), 16_384),
        Target("fast", "saber", thousands(556, 711, 678), 16_384),
        Target("fast", "florete", thousands(350, 650, 760), 16_384),
        Target("fast", "espada", thousands(1650, 1800, 1750), 16_384),
        Target("small", "saber", thousands(725, 941, 934), 3700),
        Target("small", "sable", below_saber, 3700),
        Target("small", "espada", a_tenth_over_fast, 2800),
    ]


def missed_targets(report: Report) -> list[str]:
    misses = [miss for target in targets(report) for miss in target.misses(report)]
    misses += products.missed_targets(report["cortex_m4_products"])
    return [f"Cortex-M4, {miss}" for miss in misses]
