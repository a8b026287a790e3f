"""The parameter sets of NTRU, as submitted to round 3 of NIST's process."""

import enum
from dataclasses import dataclass

from spec.schemes import SEED_BYTES

MAX_DEGREE = 1024
TRITS_PER_BYTE = 5
SORT_KEY_BITS = 30


class Variant(enum.Enum):
    HPS = enum.auto()  # g and m have a fixed weight
    HRSS = enum.auto()


def has_full_order(base: int, n: int) -> bool:
    """Whether 1 + x + ... + x^(n-1) is irreducible modulo the prime `base`."""
    return len({pow(base, power, n) for power in range(n - 1)} - {0}) == n - 1


@dataclass(frozen=True)
class NtruSet:
    variant: Variant
    degree: int  # n
    q_bits: int

    def __post_init__(self) -> None:
        n, q = self.degree, 1 << self.q_bits
        rules = {
            f"n <= {MAX_DEGREE}, and q <= 2^13": n <= MAX_DEGREE and self.q_bits <= 13,
            "2 and 3 have order n - 1 modulo n": has_full_order(2, n) and has_full_order(3, n),
            "n = 5 modulo 12, for whole bytes of coins and for Lift": n % 12 == 5,
            "a product of ternary polynomials is exact modulo q": n - 1 < q // 2,
            "at least 8 coefficients of a fixed weight are 0": 2 * self.weight + 8 < n,
        }
        for rule, holds in rules.items():
            if not holds:
                raise ValueError(f"{self.name} breaks the rule: {rule}")

    @property
    def name(self) -> str:
        q = 1 << self.q_bits if self.variant is Variant.HPS else ""
        return f"ntru{self.variant.name.lower()}{q}{self.degree}"

    @property
    def title(self) -> str:
        return self.name

    @property
    def weight(self) -> int:
        """d: how many coefficients of g and m are 1, and how many -1. It is 0 if they are free."""
        return (1 << self.q_bits) // 16 - 1 if self.variant is Variant.HPS else 0

    @property
    def ternary_bytes(self) -> int:
        return -(-(self.degree - 1) // TRITS_PER_BYTE)

    @property
    def public_key_bytes(self) -> int:
        return -(-(self.degree - 1) * self.q_bits // 8)

    @property
    def secret_key_bytes(self) -> int:
        return 2 * self.ternary_bytes + self.public_key_bytes + SEED_BYTES

    @property
    def ciphertext_bytes(self) -> int:
        return self.public_key_bytes

    @property
    def encaps_coins_bytes(self) -> int:
        second_bits = SORT_KEY_BITS if self.variant is Variant.HPS else 8
        return (self.degree - 1) * (8 + second_bits) // 8

    @property
    def keygen_coins_bytes(self) -> int:
        return self.encaps_coins_bytes + SEED_BYTES


NTRU_SETS = (
    NtruSet(Variant.HPS, 509, q_bits=11),
    NtruSet(Variant.HPS, 677, q_bits=11),
    NtruSet(Variant.HPS, 821, q_bits=12),
    NtruSet(Variant.HRSS, 701, q_bits=13),
)
