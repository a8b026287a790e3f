"""The engines, and the rings that each serves. `make generate` derives all that lists them.

Codes and slots are public for good. Add rows at the end; never renumber, and never lower a limit.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from spec import rings
from spec.codes import Code


class Ring(Code):
    """The code of a ring in spec/rings.py. Only a ring that an engine serves needs one."""

    N64 = 1, rings.N64
    N256 = 2, rings.N256
    N768 = 3, rings.N768

    def __init__(self, value: int, ring: rings.Ring) -> None:
        super().__init__(value, str(ring))
        self.ring = ring
        self.degree = ring.degree


@dataclass(frozen=True)
class Parameter:
    """A parameter of scb_core that it passes on to one engine."""

    name: str
    name_in_engine: str
    default: bool | int
    meaning: str
    needed_for: Ring | None = None  # while it is 0, the engine does not serve this ring
    values: Sequence[int] = (0, 1)  # the legal ones

    def note(self, engine: Engine) -> str:
        ring = f", for {self.needed_for.meaning}" if self.needed_for else ""
        return f"{engine.folder}: {self.meaning}{ring}"


@dataclass(frozen=True)
class Design:
    """The RTL is scb_NAME_engine in hw/rtl/NAME, and the HLS is NAME_engine in hw/hls/NAME.h."""

    meaning: str
    has_hls: bool
    parameters: tuple[Parameter, ...] = ()


class Engine(Code):
    SABLE = 1, Design("shift-and-add lanes for ternary secrets", has_hls=True)
    ESPADA = 2, Design(
        "twelve 64x64 multipliers",
        has_hls=True,
        parameters=(
            Parameter(
                "EspadaDsps", "DspsPerMultiplier", 4, "DSPs in each multiplier", values=(1, 2, 4)
            ),
            Parameter(
                "EspadaMultipliers", "Multipliers", 12, "64x64 multipliers", values=range(4, 13)
            ),
        ),
    )  # fmt: skip
    FLORETE = 3, Design(
        "Toom-3 around a compact Toom-4 core",
        has_hls=True,
        parameters=(
            Parameter("FloreteToom3", "Toom3", True, "the Toom-3 wrapper", Ring.N768),
            Parameter("FloreteTaps", "Taps", 5, "DSPs in each of seven units", values=range(2, 33)),
        ),
    )  # fmt: skip
    WIDE = 4, Design("nine banks of taps that take a word of the matrix a cycle", has_hls=False)

    def __init__(self, value: int, design: Design) -> None:
        super().__init__(value, design.meaning)
        self.design = design

    @property
    def folder(self) -> str:
        """Also its name in ENGINES, in --engine and in the library."""
        return self.name.lower()

    @property
    def module(self) -> str:
        return f"scb_{self.folder}_engine"


@dataclass(frozen=True)
class Service:
    """One ring on one engine. Results are exact modulo 2^exact_bits, and zero above."""

    engine: Engine
    ring: Ring
    max_rows: int
    max_columns: int
    exact_bits: int
    secret_bound: int

    @property
    def name(self) -> str:
        return f"{self.engine.name}_{self.ring.name}"


# In the order of identify's slots. Of two that can do a product, the earlier is the faster,
# whatever the engines' parameters.
SERVICES = (
    Service(Engine.SABLE, Ring.N256, max_rows=5, max_columns=4, exact_bits=11, secret_bound=1),
    Service(Engine.ESPADA, Ring.N64, max_rows=13, max_columns=12, exact_bits=15, secret_bound=7),
    Service(Engine.FLORETE, Ring.N256, max_rows=5, max_columns=4, exact_bits=13, secret_bound=5),
    Service(Engine.FLORETE, Ring.N768, max_rows=2, max_columns=1, exact_bits=12, secret_bound=5),
)

# Those that only describe lists. Each is faster than any above that can do the same product.
FURTHER_SERVICES = (
    Service(Engine.WIDE, Ring.N64, max_rows=13, max_columns=12, exact_bits=15, secret_bound=3),
    Service(Engine.WIDE, Ring.N256, max_rows=5, max_columns=4, exact_bits=13, secret_bound=5),
    Service(Engine.WIDE, Ring.N768, max_rows=2, max_columns=1, exact_bits=12, secret_bound=2),
)

# In the order of describe, which is the library's order of preference.
ALL_SERVICES = FURTHER_SERVICES + SERVICES


@dataclass(frozen=True)
class Pace:
    """Roughly the cycles of a matvec: these for the command, and for each row, column and entry."""

    command: int
    row: int
    column: int
    entry: int


# By these the library chooses where a product that it cuts into blocks runs. A service without a
# row takes no blocks. They hold for the parameters' defaults.
PACES = {
    (Engine.SABLE, Ring.N256): Pace(command=20, row=128, column=16, entry=128),
    (Engine.ESPADA, Ring.N64): Pace(command=500, row=0, column=4, entry=43),
    (Engine.FLORETE, Ring.N256): Pace(command=78, row=0, column=64, entry=897),
    (Engine.FLORETE, Ring.N768): Pace(command=386, row=0, column=320, entry=4485),
    (Engine.WIDE, Ring.N64): Pace(command=48, row=0, column=4, entry=16),
    (Engine.WIDE, Ring.N256): Pace(command=108, row=0, column=16, entry=64),
    (Engine.WIDE, Ring.N768): Pace(command=124, row=0, column=48, entry=576),
}

# A core that lacks the engine on the left and has the one on the right keeps the left one's
# services: the right one runs them, and its results are cut to their exact bits.
STAND_INS = {Engine.SABLE: Engine.WIDE}
