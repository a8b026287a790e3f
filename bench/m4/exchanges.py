"""Runs key exchanges on the emulated Cortex-M4, through operations.c."""

import io
import random
import tempfile
from dataclasses import dataclass
from pathlib import Path

from bench.arm.counting import Stretch
from bench.m4.machine import HERE, CortexM4
from spec import schemes
from spec.ntru import NTRU_SETS, NtruSet

SCHEMES: dict[str, schemes.Scheme | NtruSet] = {row.name: row for row in schemes.SCHEMES}
SCHEMES |= {row.name: row for row in NTRU_SETS}
SHARED_SECRET_BYTES = 32


@dataclass(frozen=True)
class Case:
    keygen_coins: bytes
    encaps_coins: bytes
    flips: bytes  # what forging adds to the ciphertext

    @classmethod
    def seeded(cls, scheme: str, seed: int) -> "Case":
        row, draw = SCHEMES[scheme], random.Random(seed).randbytes
        lengths = row.keygen_coins_bytes, row.encaps_coins_bytes, row.ciphertext_bytes
        return cls(*map(draw, lengths))


@dataclass(frozen=True)
class Call:
    results: list[bytes]
    stack: bytes  # all that it touched, as it left it
    stretch: Stretch


def read_stack(output: io.BytesIO) -> bytes:
    """What board_measure() wrote."""
    return output.read(int.from_bytes(output.read(4), "little"))


class Exchanges:
    def __init__(self, build: CortexM4) -> None:
        self.build = build
        self.image = build.link(HERE / "operations.c")

    def run(
        self, scheme: str, cases: list[Case], trace: bool = False, offset: int = 0
    ) -> list[dict[str, Call]]:
        """Each case's "keygen", "encaps", "decaps" and "forged". `offset` misaligns buffers."""
        with tempfile.TemporaryDirectory() as folder:
            given, written = Path(folder, "in"), Path(folder, "out")
            given.write_bytes(b"".join(c.keygen_coins + c.encaps_coins + c.flips for c in cases))
            _, stretches = self.build.stretches(
                self.image, scheme, given, written, offset, trace=trace
            )
            output = io.BytesIO(written.read_bytes())

        def call(*lengths: int) -> Call:
            stack = read_stack(output)
            return Call([output.read(length) for length in lengths], stack, stretches.pop(0))

        row = SCHEMES[scheme]
        return [
            {
                "keygen": call(row.public_key_bytes, row.secret_key_bytes),
                "encaps": call(row.ciphertext_bytes, SHARED_SECRET_BYTES),
                "decaps": call(SHARED_SECRET_BYTES),
                "forged": call(SHARED_SECRET_BYTES),
            }
            for _ in cases
        ]

    def one(self, scheme: str, seed: int = 0, trace: bool = False) -> dict[str, Call]:
        (calls,) = self.run(scheme, [Case.seeded(scheme, seed)], trace)
        if calls["decaps"].results[0] != calls["encaps"].results[1]:
            raise RuntimeError(f"the two sides of a {scheme} exchange disagree")
        return calls
