"""Single plain products on the Cortex-M4, beside those of Kannwischer, Rijneveld and Schwabe."""

import io
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bench.arm.figures import Report
from bench.m4.exchanges import Call, read_stack
from bench.m4.machine import HERE, CortexM4
from bench.report_tables import Table

MOST_OF_THEIR_CYCLES = 0.9


class Quoted(NamedTuple):
    degree: int
    bits: int
    cycles: int
    stack: int


# The fastest of each row in Table 3 of their paper.
THEIRS = {
    "Saber": Quoted(256, 13, 39_124, 3_800),
    "Kindi": Quoted(256, 14, 41_121, 2_020),
    "NTRU-HRSS": Quoted(701, 13, 182_129, 10_596),
    "NTRUEncrypt": Quoted(743, 11, 196_940, 11_208),
    "RLizard": Quoted(1024, 11, 313_744, 15_344),
}


class Products:
    def __init__(self, build: CortexM4) -> None:
        self.build = build
        self.image = build.link(HERE / "product.c")

    def one(self, degree: int, bits: int, seed: int = 0, trace: bool = False) -> dict[str, Call]:
        """The public "call" and the "multiplier" alone. Raises RuntimeError if either is wrong."""
        operands = np.random.default_rng(seed).integers(1 << 16, size=(2, degree), dtype="<u2")
        with tempfile.TemporaryDirectory() as folder:
            given, written = Path(folder, "in"), Path(folder, "out")
            operands.tofile(given)
            _, stretches = self.build.stretches(
                self.image, degree, bits, given, written, trace=trace
            )
            output = io.BytesIO(written.read_bytes())

        wanted = np.convolve(*operands)
        calls = {}
        for name, stretch in zip(("call", "multiplier"), stretches, strict=True):
            stack, product = read_stack(output), output.read(wanted.nbytes)
            if np.any((np.frombuffer(product, "<u2") ^ wanted) & (1 << bits) - 1):
                raise RuntimeError(f"the {name}'s product of degree {degree} is wrong")
            calls[name] = Call([product], stack, stretch)
        return calls


def measure(build: CortexM4) -> Report:
    products = Products(build)
    return {
        name: {
            way: {"instructions": call.stretch.instructions, "stack": len(call.stack)}
            for way, call in products.one(theirs.degree, theirs.bits).items()
        }
        for name, theirs in THEIRS.items()
    }


def missed_targets(figures: Report) -> Iterator[str]:
    for name, theirs in THEIRS.items():
        ours = figures[name]["multiplier"]["instructions"]
        most = MOST_OF_THEIR_CYCLES * theirs.cycles
        if ours >= most:
            yield f"{name}'s product: {ours:,} instructions is not below {most:,.0f}"


def beside_theirs(figures: Report) -> Table:
    rows: list[tuple[object, ...]] = [
        (
            *(name, theirs.degree, theirs.bits, ours["instructions"], theirs.cycles),
            f"{ours['instructions'] / theirs.cycles:.2f}",
            *(ours["stack"], theirs.stack, figures[name]["call"]["instructions"]),
        )
        for name, theirs in THEIRS.items()
        for ours in [figures[name]["multiplier"]]
    ]
    heads = (
        *("Ring of", "n", "Bits", "Our instructions", "Their cycles", "Ratio"),
        *("Our stack", "Their stack", "Instructions of the public call"),
    )
    return Table("One plain product on an emulated Cortex-M4", heads, rows)
