"""Linear formulas as graphs, so that one can be transposed and keep its shared sums."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

LANE_BITS = 16
MODULUS = 1 << LANE_BITS


@dataclass(frozen=True)
class Input:
    index: int


@dataclass(frozen=True)
class Sum:
    """Of values times weights. Equal sums are one sum, and are worked out once."""

    terms: tuple[tuple[int, Value], ...]


Value = Input | Sum


def weighted(*terms: tuple[int, Value]) -> Value:
    """Their sum modulo 2^16, in which each weight is the one nearest to zero."""
    half = MODULUS // 2
    kept = []
    for weight, value in terms:
        if isinstance(value, Sum) and [each for each, _ in value.terms] == [-1]:
            weight, value = -weight, value.terms[0][1]
        if weight:
            kept.append(((weight + half) % MODULUS - half, value))
    return kept[0][1] if len(kept) == 1 and kept[0][0] == 1 else Sum(tuple(kept))


def inputs(count: int) -> list[Value]:
    return [Input(index) for index in range(count)]


@dataclass(frozen=True)
class Formula:
    input_count: int
    outputs: tuple[Value, ...]

    def sums(self) -> list[Sum]:
        """Each after those that it uses."""
        found: dict[Sum, None] = {}

        def visit(value: Value) -> None:
            if isinstance(value, Sum) and value not in found:
                for _, term in value.terms:
                    visit(term)
                found[value] = None

        for output in self.outputs:
            visit(output)
        return list(found)

    def __call__(self, numbers: Sequence[int]) -> list[int]:
        known: dict[Value, int] = dict(zip(inputs(self.input_count), numbers, strict=True))
        for each in self.sums():
            known[each] = sum(weight * known[term] for weight, term in each.terms) % MODULUS
        return [known[output] % MODULUS for output in self.outputs]

    def transposed(self) -> Formula:
        """The same graph with every edge turned around."""
        users: dict[Value, list[tuple[int, Value]]] = defaultdict(list)
        for index, output in enumerate(self.outputs):
            users[output].append((1, Input(index)))
        for each in reversed(self.sums()):
            turned = weighted(*users[each])
            for weight, term in each.terms:
                users[term].append((weight, turned))
        outputs = (weighted(*users[each]) for each in inputs(self.input_count))
        return Formula(len(self.outputs), tuple(outputs))

    def with_outputs_reversed(self) -> Formula:
        return Formula(self.input_count, self.outputs[::-1])
