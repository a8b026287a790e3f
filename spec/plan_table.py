"""The plans that the library uses: the winners that `make search RECORD=1` wrote to plans.json."""

import json
from dataclasses import dataclass
from pathlib import Path

from spec import rings
from spec.ntt import NttPlan
from spec.plans import Form, Plan, Product
from spec.rings import Kind, Ring

FILE = Path(__file__).with_name("plans.json")

AnyPlan = Plan | NttPlan


@dataclass(frozen=True)
class Use:
    """A product that is searched by itself. The limit is on its plan's memory."""

    product: Product
    max_bytes: int = 64 * 1024


# Of two that fit a ring, the library takes the earlier. The products of Scabbard and Saber are
# those of encapsulation, and their limits keep the stack that programs already allow them.
USES = {
    "Sable": Use(Product(rings.N256, 11, rows=4, columns=3, secret_bound=1), max_bytes=14336),
    "Saber": Use(Product(rings.N256, 13, rows=4, columns=3, secret_bound=4), max_bytes=14336),
    "Florete": Use(Product(rings.N768, 10, rows=2, columns=1, secret_bound=1), max_bytes=31360),
    "Espada": Use(Product(rings.N64, 15, rows=13, columns=12, secret_bound=3), max_bytes=7232),
    "ntruhps2048509": Use(Product(Ring(509, Kind.CYCLIC), 11)),
    "ntruhps2048677": Use(Product(Ring(677, Kind.CYCLIC), 11)),
    "ntruhps4096821": Use(Product(Ring(821, Kind.CYCLIC), 12)),
    "NTRU-HRSS": Use(Product(Ring(701, Kind.CYCLIC), 13)),
    "NTRUEncrypt": Use(Product(Ring(743, Kind.CYCLIC), 11)),
    "RLizard": Use(Product(Ring(1024, Kind.NEGACYCLIC), 11)),
    "Kindi": Use(Product(rings.N256, 14)),
}


LEAST = Product(Ring(1, Kind.CYCLIC), 1)  # every plan can do this


def most_for(plan: Plan) -> Plan:
    """The plan, for the most that it can do: its full size and bits, and plain if it can."""
    kind = Kind.PLAIN if plan.form is Form.TOOM_COOK else Kind.NEGACYCLIC
    most = Product(Ring(min(plan.size, rings.MAX_DEGREE), kind), plan.exact_bits)
    return Plan(most, plan.form, plan.splits, plan.tile)


@dataclass(frozen=True)
class Counted:
    plan: AnyPlan
    instructions: int


@dataclass(frozen=True)
class Winners:
    """Of one target."""

    named: dict[str, list[Counted]]  # for each use, the best plan of each form, the best first
    general: list[Counted]  # for any other ring, of which the first that fits is taken


def _counted(product: Product, row: str) -> Counted:
    text, instructions = row.split(": ")
    plan = NttPlan(product) if text == Form.NTT.value else Plan.parse(product, text)
    return Counted(plan, int(instructions))


def _general(row: str) -> Counted:
    return _counted(most_for(Plan.parse(LEAST, row.split(": ")[0])).product, row)


def _row(counted: Counted) -> str:
    return f"{counted.plan}: {counted.instructions}"


def load() -> dict[str, Winners]:
    return {
        target: Winners(
            {
                name: [_counted(USES[name].product, row) for row in rows]
                for name, rows in saved["named"].items()
                if name in USES
            },
            list(map(_general, saved["general"])),
        )
        for target, saved in json.loads(FILE.read_text()).items()
    }


def save(table: dict[str, Winners]) -> None:
    rows = {
        target: {
            "named": {name: list(map(_row, best)) for name, best in winners.named.items()},
            "general": list(map(_row, winners.general)),
        }
        for target, winners in table.items()
    }
    FILE.write_text(json.dumps(rows, indent=1) + "\n")
