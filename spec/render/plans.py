"""The splits' formulas and the table of plans, in C and Markdown."""

import math
from collections.abc import Iterator

from spec import plan_table, plans
from spec.formulas import MODULUS, Formula, Input, Sum, Value, inputs
from spec.markdown import table
from spec.plan_table import AnyPlan, Counted
from spec.plans import Form
from spec.render.neon_tiles import Tile
from spec.render.schemes import c_header, c_ring
from spec.splits import SPLITS, Point

FORMULAS = ("evaluate", "interpolate", "combine", "join")


def c_term(weight: int, name: str) -> tuple[bool, str]:
    """Whether to subtract it, and what."""
    if abs(weight).bit_count() > 1:
        return False, f"TIMES({name}, {weight % MODULUS})"
    return weight < 0, f"UP({name}, {abs(weight).bit_length() - 1})" if abs(weight) > 1 else name


def c_sum(each: Sum, names: dict[Value, str]) -> str:
    terms = sorted(c_term(weight, names[value]) for weight, value in each.terms)
    text = "vec_all(0)" if terms[0][0] else terms.pop(0)[1]
    for is_subtracted, term in terms:
        text = f"{'SUB' if is_subtracted else 'ADD'}({text}, {term})"
    return text


def c_function(name: str, formula: Formula) -> Iterator[str]:
    names: dict[Value, str] = {
        each: f"in[{each.index}]" for each in inputs(formula.input_count) if isinstance(each, Input)
    }
    yield f"\nSCB_INLINE void {name}(vec *out, const vec *in)\n{{"
    for number, each in enumerate(formula.sums()):
        text = c_sum(each, names)
        if each in formula.outputs:
            names[each] = f"out[{formula.outputs.index(each)}]"
            yield f"    {names[each]} = {text};"
        else:
            names[each] = f"t{number}"
            yield f"    const vec t{number} = {text};"
    for index, output in enumerate(formula.outputs):
        if names[output] != f"out[{index}]":
            yield f"    out[{index}] = {names[output]};"
    yield "}"


def split_lines() -> Iterator[str]:
    yield f"#define SCB_MAX_PARTS {max(SPLITS)}"
    yield f"#define SCB_FOR_EACH_SPLIT(X) {' '.join(f'X({parts})' for parts in SPLITS)}"
    for parts, split in SPLITS.items():
        yield f"\n/* ---- {split.name} ---- */"
        for name in FORMULAS:
            yield from c_function(f"{name}_{parts}", getattr(split, name))


def tile_lines() -> Iterator[str]:
    every = sorted(set().union(*plans.TILES.values()))
    yield f"#define SCB_TILE_STEP {math.gcd(*every)}"
    yield f"#define SCB_MAX_TILE {max(every)}"
    by_target = {f"{target.upper()}_": tiles for target, tiles in plans.TILES.items()}
    long = (size for size in plans.TILES["neon"] if not Tile(size, is_plain=False).holds_vector)
    by_target["LONG_NEON_"] = tuple(long)
    for name, tiles in {"": tuple(every), **by_target}.items():
        yield f"#define SCB_FOR_EACH_{name}TILE(X) {' '.join(f'X({tile})' for tile in tiles)}"


def c_plan(plan: AnyPlan) -> str:
    numbers = (plan.bits_lost, len(plan.layers), plan.size, *plan.counts)
    layers = ", ".join(f"{{{', '.join(map(str, layer))}}}" for layer in plan.layers) or "{0}"
    return f"{{SCB_{plan.form.name}, {', '.join(map(str, numbers))}, {{{layers}}}}}"


def table_lines() -> Iterator[str]:
    for target, winners in plan_table.load().items():
        yield f"\n#define SCB_{target.upper()}_NAMED_PLANS {{ \\"
        for name, by_form in winners.named.items():
            best = next(each for each in by_form if each.plan.form is not Form.NTT)
            degree, kind = c_ring(best.plan.product.ring)
            ring = f"{{{degree}, {kind}, {best.plan.product.bits}}}"
            yield f"    {{{ring}, {c_plan(best.plan)}}}, /* {name} */ \\"
        yield f"}}\n\n#define SCB_{target.upper()}_GENERAL_PLANS {{ \\"
        for each in winners.general:
            yield f"    {c_plan(each.plan)}, \\"
        yield "}"


def files() -> dict[str, Iterator[str]]:
    folder = "sw/libscabbard/src"
    return {
        f"{folder}/arch/tiles.h": c_header("SCB_ARCH_TILES_H", "spec/plans.py", tile_lines()),
        f"{folder}/poly/splits.h": c_header("SCB_POLY_SPLITS_H", "spec/splits.py", split_lines()),
        f"{folder}/poly/plan_table.h": c_header(
            "SCB_POLY_PLAN_TABLE_H", "spec/plans.json", table_lines()
        ),
    }


def point_text(point: Point) -> str:
    return {0: "∞", 1: f"{point.top}"}.get(point.bottom, f"{point.top}/{point.bottom}")


def winner_row(name: str, best: list[Counted]) -> tuple[object, ...]:
    plan, product = best[0].plan, best[0].plan.product
    return (
        *(name, product.ring, product.bits, f"{product.rows} × {product.columns}"),  # noqa: RUF001
        *(plan, plan.size, f"{plan.memory_bytes:,}", f"{best[0].instructions:,}"),
        f"{best[1].instructions:,}" if best[1:] else "too large",
    )


def tables() -> dict[str, str]:
    recorded = plan_table.load()
    others = [target for target in recorded if target != "neon"]
    return {
        "splits": table(
            ("Split", "Parts", "Products", "Points", "Bits lost"),
            (
                (s.name, s.parts, len(s.points), ", ".join(map(point_text, s.points)), s.bits_lost)
                for s in SPLITS.values()
            ),
        ),
        "tiles": table(
            ("Target", "Tiles"),
            ((f"`{target}`", ", ".join(map(str, tiles))) for target, tiles in plans.TILES.items()),
        ),
        "neon-winners": table(
            (
                *("Use", "Ring", "Bits", "Matrix", "Plan", "Padded to", "Bytes"),
                *("Instructions", "In the other form"),
            ),
            (winner_row(name, best) for name, best in recorded["neon"].named.items()),
        ),
        "other-winners": table(
            ("Use", *(head for target in others for head in (f"`{target}`", "Instructions"))),
            (
                (name, *(cell for each in best for cell in (each.plan, f"{each.instructions:,}")))
                for name in recorded["neon"].named
                for best in [[recorded[target].named[name][0] for target in others]]
            ),
        ),
    }
