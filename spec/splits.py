"""Karatsuba's and Toom's splits. Each is given by its points, and its formulas follow from them.

A split into k parts evaluates two polynomials at 2k - 1 points, multiplies there, and
interpolates. That is the Toom-Cook form. The Toeplitz form runs the same formulas transposed.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from spec.formulas import MODULUS, Formula, Value, inputs, weighted


class Point(NamedTuple):
    """A fraction. Polynomials are scaled by a power of its bottom, so that all stays whole."""

    top: int
    bottom: int = 1

    def __neg__(self) -> Point:
        return Point(-self.top, self.bottom)


ZERO, ONE, TWO, THREE = Point(0), Point(1), Point(2), Point(3)
HALF, INFINITY = Point(1, 2), Point(1, 0)


def horner(parts: Sequence[Value], top: int, bottom: int) -> Value:
    """The sum of parts[j] * top^j * bottom^(last - j), where top or bottom is 1."""
    if bottom != 1:
        return horner(parts[::-1], bottom, top)
    if len(parts) == 1 or top == 0:
        return parts[0]
    return weighted((1, parts[0]), (top, horner(parts[1:], top, bottom)))


def times(blocks: Sequence[Value], high: int, low: int, power: int) -> list[Value]:
    """If blocks[t] stands for x^t, the same for x^t * (high * x^power + low)."""
    return [weighted((high, up), (low, down)) for down, up in zip(blocks, blocks[power:])]  # noqa: B905


@dataclass(frozen=True)
class Split:
    """Points that come first are multiplied out first, so their order changes only the cost."""

    name: str
    points: tuple[Point, ...]

    @property
    def parts(self) -> int:
        return (len(self.points) + 1) // 2

    def is_paired(self, point: Point) -> bool:
        return point != ZERO and -point in self.points

    def divisor(self, point: Point) -> int:
        """The value at a point of the polynomial that vanishes at all the others."""
        others = (other for other in self.points if other != point)
        return math.prod(point.top * other.bottom - other.top * point.bottom for other in others)

    @cached_property
    def bits_lost(self) -> int:
        """Modulo 2^16 nothing divides by 2. So results come out times 2 to this power."""
        return max(math.gcd(self.divisor(point), MODULUS) for point in self.points).bit_length() - 1

    def value_at(self, point: Point) -> Value:
        parts = inputs(self.parts)
        if not self.is_paired(point):
            return horner(parts, *point)
        # A point and its negative share the sums of the even and of the odd parts.
        top, bottom = point
        even, odd = (horner(parts[first::2], top**2, bottom**2) for first in (0, 1))
        if self.parts % 2:
            return weighted((1, even), (top * bottom, odd))
        return weighted((bottom, even), (top, odd))

    def lagrange(self, point: Point, blocks: Sequence[Value]) -> Value:
        """The point's Lagrange polynomial, times 2^bits_lost, with blocks[t] in place of x^t."""
        sign = 1
        for other in self.points:
            if other == INFINITY != point:
                blocks, sign = blocks[:-1], -1
            elif other in (point, -point):
                continue
            elif not self.is_paired(other):
                blocks = times(blocks, other.bottom, -other.top, 1)
            elif other.top > 0:
                blocks = times(blocks, other.bottom**2, -(other.top**2), 2)
        if self.is_paired(point):
            blocks = times(blocks, point.bottom, point.top, 1)
        divisor = sign * self.divisor(point)
        twos = math.gcd(divisor, MODULUS)
        scale = (1 << self.bits_lost) // twos * pow(divisor // twos, -1, MODULUS)
        return weighted((scale, blocks[0]))

    def _lagranges(self, blocks: Sequence[Value]) -> Formula:
        return Formula(len(blocks), tuple(self.lagrange(point, blocks) for point in self.points))

    @cached_property
    def evaluate(self) -> Formula:
        """From an operand's parts to its values at the points."""
        return Formula(self.parts, tuple(map(self.value_at, self.points)))

    @cached_property
    def interpolate(self) -> Formula:
        """From the products at the points to the parts of the whole product."""
        return self._lagranges(inputs(len(self.points))).transposed()

    @cached_property
    def combine(self) -> Formula:
        """From a Toeplitz matrix's blocks, the top right one first, to a matrix for each point."""
        return self._lagranges(inputs(len(self.points))[::-1])

    @cached_property
    def join(self) -> Formula:
        """From those matrices' products to the parts of the result."""
        return self.evaluate.transposed().with_outputs_reversed()


KARATSUBA = Split("Karatsuba", (ONE, ZERO, INFINITY))
SPLITS = {
    split.parts: split
    for split in (
        KARATSUBA,
        Split("Toom-3", (TWO, ONE, -ONE, ZERO, INFINITY)),
        Split("Toom-4", (HALF, ONE, -ONE, TWO, -TWO, ZERO, INFINITY)),
        Split("Toom-5", (THREE, ONE, -ONE, TWO, -TWO, HALF, -HALF, ZERO, INFINITY)),
    )
}
