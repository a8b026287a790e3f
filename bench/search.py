"""Counts the instructions of every valid plan for a ring, or finds the library's table of plans."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator

from bench.arm.counting import ROOT, Armv7, build, host_stretches
from bench.m4.machine import CortexM4
from spec import generate, plan_table
from spec.markdown import table
from spec.ntt import NttPlan
from spec.plan_table import AnyPlan, Counted, Use, Winners
from spec.plans import TILES, Form, Plan, Product, valid_plans
from spec.rings import MAX_DEGREE, Kind, Ring

BUILDS = ROOT / "build/bench"

# A general plan gets a row only if it saves this much on the next that would take its rings.
LEAST_SAVING = 0.03


def case_line(plan: AnyPlan) -> str:
    """For bench/arm/products.c."""
    product = plan.product
    numbers = (
        *(product.ring.degree, list(Kind).index(product.ring.kind), product.bits),
        *(product.rows, product.columns, product.secret_bound or 0),
        *(list(Form).index(plan.form), plan.bits_lost, len(plan.layers), plan.size, *plan.counts),
        *(number for layer in plan.layers for number in layer),
    )
    return " ".join(map(str, numbers)) + "\n"


def counter_for(target: str) -> Callable[[str], list[int]]:
    """Builds the counting program, and gives what runs a file of cases with it."""
    if target == "avx2":
        build(BUILDS / "host")
        return lambda cases: host_stretches(BUILDS / "host/products", "vector", cases)[1]
    machine: Armv7 | CortexM4
    if target == "m4":
        machine = CortexM4()
        program = machine.link(ROOT / "bench/arm/products.c")
    else:
        machine = Armv7(BUILDS / "armv7")
        program = machine.folder / "products"
    kernels = {"neon": "vector", "m4": "vector", "portable": "portable"}[target]
    return lambda cases: [
        each.instructions for each in machine.stretches(program, kernels, cases)[1]
    ]


def count(target: str, plans: Iterable[AnyPlan]) -> list[Counted]:
    """Fewest instructions first. Each plan's product is also checked."""
    by_ring = sorted(plans, key=lambda plan: str(plan.product))
    with tempfile.NamedTemporaryFile("w") as cases:
        cases.writelines(map(case_line, by_ring))
        cases.flush()
        counts = counter_for(target)(cases.name)
    counted = (Counted(*each) for each in zip(by_ring, counts, strict=True))
    return sorted(counted, key=lambda each: (each.instructions, each.plan.memory_bytes))


def all_plans(product: Product, target: str) -> Iterator[AnyPlan]:
    yield from valid_plans(product, target)
    if target == "m4" and NttPlan.serves(product):
        yield NttPlan(product)


def candidates(use: Use, target: str) -> Iterator[AnyPlan]:
    return (plan for plan in all_plans(use.product, target) if plan.memory_bytes <= use.max_bytes)


def best_of_each_form(counted: list[Counted]) -> list[Counted]:
    best: dict[Form, Counted] = {}
    for each in counted:
        best.setdefault(each.plan.form, each)
    return list(best.values())


def general_candidates(target: str) -> set[Plan]:
    uses = (Use(Product(Ring(n, Kind.CYCLIC), 1)) for n in range(1, MAX_DEGREE + 1, 64))
    plans = (plan for use in uses for plan in candidates(use, target))
    return {plan_table.most_for(plan) for plan in plans if isinstance(plan, Plan)}


def covers(plan: AnyPlan, other: AnyPlan) -> bool:
    """Whether it fits every ring that the other does."""
    return (
        plan.product.ring.degree >= other.product.ring.degree
        and plan.exact_bits >= other.exact_bits
        and (plan.form is Form.TOOM_COOK or other.form is Form.TOEPLITZ)
    )


def general_rows(counted: list[Counted]) -> list[Counted]:
    """Those that are fastest for some ring, and by enough."""
    fastest: list[Counted] = []
    for each in counted:
        if not any(covers(kept.plan, each.plan) for kept in fastest):
            fastest.append(each)
    rows: list[Counted] = []
    for each in reversed(fastest):
        close = (row for row in rows if row.instructions * (1 - LEAST_SAVING) < each.instructions)
        if not any(covers(row.plan, each.plan) for row in close):
            rows.insert(0, each)
    return rows


def winners(target: str) -> Winners:
    uses = plan_table.USES
    named = count(target, (plan for use in uses.values() for plan in candidates(use, target)))
    general = sorted(general_candidates(target), key=str)
    return Winners(
        {
            name: best_of_each_form([each for each in named if each.plan.product == use.product])
            for name, use in uses.items()
        },
        general_rows(count(target, general)),
    )


def listing(counted: Iterable[Counted], names: Iterable[object]) -> str:
    return table(
        ("", "Plan", "Padded to", "Exact bits", "Bytes", "Instructions"),
        (
            (name, plan, plan.size, plan.exact_bits, plan.memory_bytes, each.instructions)
            for name, each in zip(names, counted, strict=True)
            for plan in [each.plan]
        ),
    )


def parse_product(text: str) -> Product:
    kinds = {kind.name.lower(): kind for kind in Kind}
    kind, *numbers = text.split(",")
    if kind not in kinds or len(numbers) not in (2, 4, 5) or not all(map(str.isdecimal, numbers)):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not KIND,N,BITS[,ROWS,COLUMNS[,BOUND]]. Kinds: {', '.join(kinds)}"
        )
    degree, bits, *shape = map(int, numbers)
    try:
        return Product(Ring(degree, kinds[kind]), bits, *shape)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", choices=TILES, help="default: neon for a ring, else all")
    one = parser.add_mutually_exclusive_group()
    one.add_argument("--ring", type=parse_product, help="list its plans; such as cyclic,743,11")
    one.add_argument("--record", action="store_true", help="write the winners into the library")
    options = parser.parse_args()

    if options.ring:
        target = options.target or "neon"
        counted = count(target, all_plans(options.ring, target))
        print(listing(counted, range(1, len(counted) + 1)), end="")
        return
    recorded = plan_table.load()
    for target in [options.target] if options.target else TILES:
        found = recorded[target] = winners(target)
        print(f"{target}, and {len(found.general)} plans for any other ring:\n")
        print(listing((best for best, *_ in found.named.values()), found.named))
    if options.record:
        plan_table.save(recorded)
        generate.write_stale_files()


if __name__ == "__main__":
    try:
        main()
    except RuntimeError as error:
        sys.exit(str(error))
