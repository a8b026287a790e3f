"""A plan says how the CPU cuts a product into small ones. docs/plans.md explains the terms."""

from __future__ import annotations

import enum
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from spec.formulas import LANE_BITS
from spec.rings import Kind, Ring
from spec.splits import KARATSUBA, SPLITS

MAX_LAYERS = 6
MAX_SIDE = 32  # of a matrix

# The tiles that each target has kernels for.
TILES = {
    "neon": (8, 16, 24, 32, 40, 48),
    "avx2": (16, 32, 48),
    "portable": (8, 16, 24, 32),
    "m4": (16, 24, 32, 40),
}


class Form(enum.Enum):
    TOEPLITZ = "Toeplitz"
    TOOM_COOK = "Toom-Cook"
    NTT = "NTT"  # of spec/ntt.py, which has no splits


SPLIT_FORMS = Form.TOEPLITZ, Form.TOOM_COOK


@dataclass(frozen=True)
class Product:
    """A matrix of polynomials times a vector of them, modulo 2^bits."""

    ring: Ring
    bits: int
    rows: int = 1
    columns: int = 1
    secret_bound: int | None = None  # if its coefficients are small

    def __post_init__(self) -> None:
        if not 1 <= self.bits <= LANE_BITS:
            raise ValueError(f"a modulus has 1 to {LANE_BITS} bits, not {self.bits}")
        if not (1 <= self.rows <= MAX_SIDE and 1 <= self.columns <= MAX_SIDE):
            raise ValueError(f"a matrix has 1 to {MAX_SIDE} rows and columns")
        if self.secret_bound is not None and self.secret_bound < 1:
            raise ValueError(f"a secret's bound is at least 1, not {self.secret_bound}")

    def memory_bytes(self, counts: tuple[int, int, int]) -> int:
        entry, secret, sums = counts
        return (entry + self.columns * secret + self.rows * sums) * LANE_BITS // 8


class Layer(NamedTuple):
    """Cuts each of `count` operands into `parts` of `part_size` coefficients."""

    parts: int
    part_size: int
    count: int  # type: ignore[assignment]


@dataclass(frozen=True)
class Plan:
    """`splits` has each layer's parts, outermost first. It exists only if it is exact."""

    product: Product
    form: Form
    splits: tuple[int, ...]
    tile: int

    def __post_init__(self) -> None:
        if not set(self.splits) <= set(SPLITS):
            raise ValueError(f"a split has {min(SPLITS)} to {max(SPLITS)} parts: {self.splits}")
        ring, bits = self.product.ring, self.product.bits
        rules = {
            f"it has at most {MAX_LAYERS} layers": len(self.splits) <= MAX_LAYERS,
            "its form is Toeplitz or Toom-Cook": self.form in SPLIT_FORMS,
            "some target has its tile": any(self.tile in tiles for tiles in TILES.values()),
            "its last split is Karatsuba's": self.splits[-1:] == (KARATSUBA.parts,),
            f"its {self.size} coefficients hold the ring's {ring.degree}": self.size >= ring.degree,
            f"its {self.exact_bits} exact bits cover the {bits} needed": self.exact_bits >= bits,
            "a plain product is in Toom-Cook form": (
                ring.kind is not Kind.PLAIN or self.form is Form.TOOM_COOK
            ),
        }
        for rule, holds in rules.items():
            if not holds:
                raise ValueError(f"{self} breaks the rule: {rule}")

    def __str__(self) -> str:
        return f"{self.form.value} {'.'.join(map(str, (*self.splits, self.tile)))}"

    @classmethod
    def parse(cls, product: Product, text: str) -> Plan:
        form, _, numbers = text.partition(" ")
        *splits, tile = map(int, numbers.split("."))
        return cls(product, Form(form), tuple(splits), tile)

    @property
    def size(self) -> int:
        """Operands are padded with zeros to this."""
        return self.tile * math.prod(self.splits)

    @property
    def bits_lost(self) -> int:
        return sum(SPLITS[parts].bits_lost for parts in self.splits)

    @property
    def exact_bits(self) -> int:
        return LANE_BITS - self.bits_lost

    @property
    def layers(self) -> tuple[Layer, ...]:
        layers = []
        size, count = self.size, 1
        for parts in self.splits:
            size //= parts
            layers.append(Layer(parts, size, count))
            count *= len(SPLITS[parts].points)
        return tuple(layers)

    @property
    def leaves(self) -> int:
        """A leaf is the last layer's three tiles."""
        return math.prod(len(SPLITS[parts].points) for parts in self.splits[:-1])

    @property
    def counts(self) -> tuple[int, int, int]:
        """Coefficients in a split entry, in a split secret, and in a row's sums."""
        tiles = {Form.TOEPLITZ: (2, 6, 3), Form.TOOM_COOK: (2, 2, 6)}[self.form]
        entry, secret, sums = (self.leaves * each * self.tile for each in tiles)
        return entry, secret, sums

    @property
    def memory_bytes(self) -> int:
        return self.product.memory_bytes(self.counts)


def all_splits(max_parts: int) -> Iterator[tuple[int, ...]]:
    """Every order of splits that ends with Karatsuba's, and cuts into at most so many parts."""
    for depth in range(MAX_LAYERS):
        for outer in itertools.product(SPLITS, repeat=depth):
            if math.prod(outer) * KARATSUBA.parts <= max_parts:
                yield (*outer, KARATSUBA.parts)


def valid_plans(product: Product, target: str) -> Iterator[Plan]:
    """Those that pad by at most a half, or to at most the largest leaf."""
    tiles = TILES[target]
    max_size = max(product.ring.degree * 3 // 2, KARATSUBA.parts * max(tiles))
    for form, tile in itertools.product(SPLIT_FORMS, tiles):
        for splits in all_splits(max_size // tile):
            try:
                yield Plan(product, form, splits, tile)
            except ValueError:
                continue
