"""The NTT's constants, and the rings in which the search found it fastest, in C."""

from collections.abc import Iterable, Iterator

from spec import ntt, plan_table
from spec.ntt import PRIME, NttPlan
from spec.plans import Product
from spec.render.plans import c_plan
from spec.render.schemes import c_header, c_ring, for_each
from spec.schemes import SCHEMES


def c_factor(value: int) -> str:
    value = ntt.centred(value)
    return f"{{{value}, {((value << 32) + PRIME // 2) // PRIME}}}"


def c_groups(name: str, groups: Iterable[Iterable[int]]) -> Iterator[str]:
    yield f"\n#define {name} {{ \\"
    for group in groups:
        yield f"    {{{', '.join(map(c_factor, group))}}}, \\"
    yield "}"


def winners() -> dict[str, NttPlan]:
    named = plan_table.load()["m4"].named
    return {name: best.plan for name, (best, *_) in named.items() if isinstance(best.plan, NttPlan)}


def max_columns(plan: NttPlan) -> int:
    return ntt.MAX_COLUMNS if plan.counts[0] else 1


def is_served(product: Product) -> bool:
    return any(
        plan.product.ring == product.ring
        and product.columns <= max_columns(plan)
        and product.bits <= plan.product.bits
        and NttPlan.serves(
            Product(product.ring, plan.product.bits, 1, product.columns, product.secret_bound)
        )
        for plan in winners().values()
    )


def lines() -> Iterator[str]:
    yield f"#define SCB_NTT_PRIME {PRIME}"
    yield f"#define SCB_NTT_MINUS_INVERSE {-pow(PRIME, -1, 1 << 32) % (1 << 32)}U /* modulo 2^32 */"
    yield f"#define SCB_NTT_ONE {c_factor(1)}\n"
    rows = ((*c_ring(ring), each.passes) for ring, each in ntt.TRANSFORMS.items())
    yield for_each("TRANSFORM", "degree, kind, passes", rows)

    products = [Product(s.ring, s.q_bits, s.rank + 1, s.rank, s.eta) for s in SCHEMES]
    degrees = {each.ring.degree for each in products}
    degrees -= {each.ring.degree for each in products if not is_served(each)}
    yield "\n/* Whether it serves every scheme of that degree. */"
    tests = [f"(n) == {degree}" for degree in sorted(degrees)]
    yield f"#define SCB_NTT_SERVES(n) ({' || '.join(tests or ['0'])})"

    yield "\n/* ring, most columns, most columns times the secret's bound, plan */"
    yield "#define SCB_NTT_PLANS { \\"
    for name, plan in winners().items():
        ring, bits = plan.product.ring, plan.product.bits
        limits = f"{max_columns(plan)}, {ntt.max_weight(ring, bits)}"
        degree, kind = c_ring(ring)
        yield f"    {{{{{degree}, {kind}, {bits}}}, {limits}, {c_plan(plan)}}}, /* {name} */ \\"
    yield "}"

    for ring, transform in ntt.TRANSFORMS.items():
        yield f"\n#define SCB_NTT_SCALE_{ring.degree} {c_factor(transform.scale)}"
        yield from c_groups(f"SCB_NTT_ROOTS_{ring.degree}", transform.groups())
        yield from c_groups(f"SCB_NTT_INVERSE_ROOTS_{ring.degree}", transform.inverse_groups())


def files() -> dict[str, Iterator[str]]:
    header = c_header("SCB_POLY_NTT_TABLE_H", "spec/ntt.py and spec/plans.json", lines())
    return {"sw/libscabbard/src/poly/cortex-m4/ntt_table.h": header}


def tables() -> dict[str, str]:
    return {}
