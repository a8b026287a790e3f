"""Karatsuba's layers for the Cortex-M4, and the runs of poly/lean.c.

They only add and move, so what counts is loading and storing four words at a time. That leaves
registers for two values, A and B. poly/layers.h says what each layer does. In place, an operand's
results overlap its own parts in some way, and each order of loads and stores here suits every way.
"""

from collections.abc import Iterable, Iterator, Sequence

from spec.thumb import function, heading, listed

A = ("r4", "r5", "r6", "r7")
B = ("r8", "r9", "r10", "r11")
PART, LEFT, TO, FROM, ADDRESS, ZERO = "r0", "r1", "r2", "r3", "r12", "lr"  # PART is in bytes
STEP = 4 * len(A)

Value = Sequence[str]


def access(operation: str, value: Value, pointer: str, part: int) -> Iterator[str]:
    for bit in range(part.bit_length()):
        if part >> bit & 1:
            yield f"add {ADDRESS}, {pointer}, {PART}, lsl #{bit}"
            pointer = ADDRESS
    yield f"{operation} {pointer}, {listed(value)}"


def load(value: Value, part: int) -> Iterator[str]:
    return access("ldmia", value, FROM, part)


def store(value: Value, part: int, pointer: str = TO) -> Iterator[str]:
    return access("stmia", value, pointer, part)


def apply(operation: str, result: Value, first: Value, second: Value) -> Iterator[str]:
    for registers in zip(result, first, second, strict=True):
        yield f"{operation} {', '.join(registers)}"


def add(value: Value, other: Value) -> Iterator[str]:
    return apply("uadd16", value, value, other)


def subtract(value: Value, other: Value) -> Iterator[str]:
    return apply("usub16", value, value, other)


def layer(parts_in: int, parts_out: int, steps: Iterable[Iterable[str]]) -> Iterator[str]:
    """Takes (size, count, to, from), or without `from` if it can only work in place."""
    grows = parts_out > parts_in
    yield f"lsls {PART}, #1"
    if grows:  # from the last operand
        yield f"sub {ADDRESS}, {LEFT}, #1"
        yield f"mul {ADDRESS}, {PART}"
        for pointer, parts in (FROM, parts_in), (TO, parts_out):
            yield from (f"movs r4, #{parts}", f"mla {pointer}, r4, {ADDRESS}, {pointer}")
    yield from (f"mov {ZERO}, #0", "1:", f"push {{{LEFT}}}", f"mov {LEFT}, {PART}", "2:")
    for step in steps:
        yield from step
    yield from (f"adds {TO}, #{STEP}", f"adds {FROM}, #{STEP}", f"subs {LEFT}, #{STEP}", "bne 2b")
    for pointer, parts in (FROM, parts_in), (TO, parts_out):
        yield f"movs r4, #{parts + 1 if grows else parts - 1}"
        yield f"{'mls' if grows else 'mla'} {pointer}, r4, {PART}, {pointer}"
    yield from (f"pop {{{LEFT}}}", f"subs {LEFT}, #1", "bne 1b")


def in_place(body: Iterable[str]) -> Iterator[str]:
    yield f"mov {FROM}, {TO}"
    yield from body


def split_polynomials() -> Iterator[str]:
    """From (a0, a1) to (a0 + a1, a0, a1)."""
    return layer(2, 3, [load(A, 0), load(B, 1), store(A, 1), store(B, 2), add(A, B), store(A, 0)])


def split_matrices() -> Iterator[str]:
    """From (d0, d1, d2, d3) to (d1, d2), (d2 - d1, d3 - d2) and (d0 - d1, d1 - d2)."""
    steps = [
        *(load(A, 0), load(B, 1), subtract(A, B), store(A, 4)),
        *(load(A, 2), store(B, 0), subtract(B, A), store(B, 5)),
        *(apply("usub16", B, [ZERO] * len(B), B), store(B, 2)),
        *(load(B, 3), store(A, 1), subtract(B, A), store(B, 3)),
    ]
    return in_place(layer(4, 6, steps))


def join_results() -> Iterator[str]:
    """From (r0, r1, r2) to (r0 + r2, r0 + r1)."""
    steps = [load(A, 0), load(B, 2), add(B, A), store(B, 0), load(B, 1), add(B, A), store(B, 1)]
    return in_place(layer(3, 2, steps))


def join_products() -> Iterator[str]:
    """From halves p0 to p5 to (p2, p0 - p2 + d, p1 - p5 - d, p5), where d = p3 - p4."""
    steps = [
        *(load(A, 3), load(B, 4), subtract(A, B)),
        *(load(B, 0), add(B, A), store(B, 4, FROM)),  # set aside
        *(load(B, 1), subtract(B, A), load(A, 5), subtract(B, A), store(A, 3)),
        *(load(A, 2), store(B, 2), load(B, 4), subtract(B, A), store(A, 0), store(B, 1)),
    ]
    return in_place(layer(6, 4, steps))


def runs(operation: str) -> Iterator[str]:
    """Of arch/leaves.h."""
    yield "1:"
    for _ in range(4):
        yield from (f"ldmia r1!, {listed(A)}", f"ldmia r2!, {listed(B)}")
        yield from apply(operation, A, A, B)
        yield f"stmia r0!, {listed(A)}"
    yield from ("subs r3, #32", "bne 1b")


def lines() -> Iterator[str]:
    yield from heading(__name__)
    for body in split_polynomials, split_matrices, join_results, join_products:
        yield from function(f"scb_m4_{body.__name__}", body())
    yield from function("scb_add_runs", runs("uadd16"))
    yield from function("scb_subtract_runs", runs("usub16"))


def files() -> dict[str, Iterator[str]]:
    return {"sw/libscabbard/src/arch/cortex-m4/karatsuba.S": lines()}


def tables() -> dict[str, str]:
    return {}
