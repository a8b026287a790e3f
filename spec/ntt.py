"""The number-theoretic transform (NTT): a product with a small secret, done modulo a prime.

The prime is more than twice as large as any coefficient of the product over the integers, so that
product comes out exactly. The transform halves the ring's polynomial again and again, two layers to
a pass, and stops at factors x^m - z of degree 3 or 4, in which schoolbook multiplication is used.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from spec import rings
from spec.formulas import LANE_BITS
from spec.plans import Form, Layer, Product
from spec.rings import Kind, Ring

# It has the roots of unity of order 768 that the trinomial needs. Espada's products need more than
# 2^26.2, and the sums of MAX_COLUMNS products stay below 2^31 only up to about 2^26.5.
PRIME = 83_886_337
ORDER = 768
MAX_COLUMNS = 16

# The last multiplication gives the value nearest to zero, if that is within this of it.
MAX_COEFFICIENT = int(0.48 * PRIME)


def centred(value: int) -> int:
    return (value + PRIME // 2) % PRIME - PRIME // 2


def root_of_unity() -> int:
    candidates = (pow(base, (PRIME - 1) // ORDER, PRIME) for base in range(2, PRIME))
    return next(x for x in candidates if 1 not in (pow(x, ORDER // k, PRIME) for k in (2, 3)))


@dataclass(frozen=True)
class Transform:
    """A factor x^m - root^e is written as its e."""

    ring: Ring
    passes: int

    @property
    def base_size(self) -> int:
        return self.ring.degree >> 2 * self.passes

    @cached_property
    def first_halves(self) -> tuple[int, int]:
        return {
            Kind.NEGACYCLIC: (ORDER // 4, 3 * ORDER // 4),
            Kind.TRINOMIAL: (ORDER // 6, 5 * ORDER // 6),
        }[self.ring.kind]

    def groups(self) -> Iterator[tuple[int, int, int]]:
        """For each factor that each pass cuts in four: the root that halves it, and its halves'."""
        root = root_of_unity()
        halves = [self.first_halves]
        for _ in range(self.passes):
            for low, high in halves:
                yield pow(root, low, PRIME), pow(root, low // 2, PRIME), pow(root, high // 2, PRIME)
            quarters = [e // 2 + turn for pair in halves for e in pair for turn in (0, ORDER // 2)]
            halves = [(e // 2, e // 2 + ORDER // 2) for e in quarters]

    def inverse_groups(self) -> Iterator[tuple[int, ...]]:
        """The trinomial's first split has roots w and 1 - w, so it divides by their difference."""
        for index, (whole, low, high) in enumerate(self.groups()):
            is_special = index == 0 and self.ring.kind is Kind.TRINOMIAL
            roots = 2 * whole - 1 if is_special else whole, low, high
            yield tuple(pow(each, -1, PRIME) for each in roots)

    @property
    def scale(self) -> int:
        """Undoes the inverse's doubling in each layer, and Montgomery's division by 2^32."""
        return pow(2, 32 - 2 * self.passes, PRIME)


TRANSFORMS = {
    each.ring: each
    for each in (Transform(rings.N64, 2), Transform(rings.N256, 3), Transform(rings.N768, 4))
}


def max_weight(ring: Ring, bits: int) -> int:
    """The most that columns times the secret's bound may be. Entries are centred on zero."""
    terms = ring.degree * (2 if ring.kind is Kind.TRINOMIAL else 1)
    return MAX_COEFFICIENT // (terms << bits - 1)


@dataclass(frozen=True)
class NttPlan:
    """Stands beside Plan in the search and in the table. It exists only if it is exact."""

    product: Product
    form = Form.NTT
    bits_lost = 0
    layers: tuple[Layer, ...] = ()

    def __post_init__(self) -> None:
        if not self.serves(self.product):
            raise ValueError("the NTT needs one of its rings, and a secret that is small enough")

    def __str__(self) -> str:
        return self.form.value

    @staticmethod
    def serves(product: Product) -> bool:
        return (
            product.ring in TRANSFORMS
            and product.secret_bound is not None
            and product.columns <= MAX_COLUMNS
            and product.columns * product.secret_bound <= max_weight(product.ring, product.bits)
        )

    @property
    def size(self) -> int:
        return self.product.ring.degree

    @property
    def exact_bits(self) -> int:
        return self.product.bits

    @property
    def counts(self) -> tuple[int, int, int]:
        """As Plan's. With one column, an entry is transformed in the place of its row's sums."""
        each = self.size * 32 // LANE_BITS
        return each if self.product.columns > 1 else 0, each, each

    @property
    def memory_bytes(self) -> int:
        return self.product.memory_bytes(self.counts)
