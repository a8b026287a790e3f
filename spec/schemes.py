"""The parameter sets. A new one is a row at the end of SCHEMES."""

import math
from dataclasses import dataclass

from spec import rings
from spec.formulas import LANE_BITS

SEED_BYTES = 32  # also a message, a key and a digest
MAX_RANK = 16
LEAST_MARGIN = 8
MAX_CPU_ETA = 7  # the core samples less widely


@dataclass(frozen=True)
class Scheme:
    title: str
    ring: rings.Ring
    rank: int  # l: polynomials in a vector
    q_bits: int  # in a coefficient of the matrix
    p_bits: int  # in a coefficient of a rounded vector
    c_bits: int  # in a coefficient of a ciphertext's second part
    message_bits: int  # B: carried by each of those coefficients
    copies: int  # rho: times that the message is sent
    eta: int  # secret coefficients lie between this and its negative
    secret_bits: int  # w: in a stored coefficient of the secret

    def __post_init__(self) -> None:
        rules = {
            "the title is a word": self.title.isalnum() and self.title[0].isalpha(),
            f"1 <= l <= {MAX_RANK}": 1 <= self.rank <= MAX_RANK,
            f"0 < B < c < p < q <= {LANE_BITS}": (
                0 < self.message_bits < self.c_bits < self.p_bits < self.q_bits <= LANE_BITS
            ),
            "n is a multiple of 64, and the ring is not plain": (
                self.ring.degree % 64 == 0 and self.ring.kind is not rings.Kind.PLAIN
            ),
            "the message is sent once or three times": self.copies in (1, 3),
            "B is 1, 2 or 4": self.message_bits in (1, 2, 4),
            "n * B = 256 * copies": (
                self.ring.degree * self.message_bits == 8 * SEED_BYTES * self.copies
            ),
            f"1 <= eta <= {MAX_CPU_ETA}": 1 <= self.eta <= MAX_CPU_ETA,
            "eta < 2^(w - 1), and w <= 16": 2 * self.eta < 1 << self.secret_bits <= 1 << 16,
            f"decryption bears {LEAST_MARGIN} times the usual noise": self.margin >= LEAST_MARGIN,
        }
        for rule, holds in rules.items():
            if not holds:
                raise ValueError(f"{self.title} breaks the rule: {rule}")

    @property
    def name(self) -> str:
        return self.title.lower()

    @property
    def margin(self) -> float:
        """The noise that spoils a coefficient, in rough standard deviations of the noise."""
        step = 2.0 ** (self.p_bits - self.message_bits) - 2.0 ** (self.p_bits - self.c_bits)
        return step / 2 / math.sqrt(max(1, self.rank * self.ring.degree * self.eta) / 12)

    def vector_bytes(self, bits: int) -> int:
        return self.rank * self.ring.degree * bits // 8

    @property
    def public_key_bytes(self) -> int:
        return self.vector_bytes(self.p_bits) + SEED_BYTES

    @property
    def secret_key_bytes(self) -> int:
        return self.vector_bytes(self.secret_bits) + self.public_key_bytes + 2 * SEED_BYTES

    @property
    def ciphertext_bytes(self) -> int:
        return self.vector_bytes(self.p_bits) + self.ring.degree * self.c_bits // 8

    @property
    def keygen_coins_bytes(self) -> int:
        return 3 * SEED_BYTES

    @property
    def encaps_coins_bytes(self) -> int:
        return SEED_BYTES


# fmt: off
SCHEMES = (
    #      title         ring         l   q   p  c  B rho eta  w
    Scheme("Florete",    rings.N768,  1, 10,  9, 4, 1,  3,  1,  2),
    Scheme("Espada",     rings.N64,  12, 15, 13, 7, 4,  1,  3,  4),
    Scheme("LightSable", rings.N256,  2, 11,  9, 3, 1,  1,  1,  2),
    Scheme("Sable",      rings.N256,  3, 11,  9, 5, 1,  1,  1,  2),
    Scheme("FireSable",  rings.N256,  4, 11, 10, 3, 1,  1,  1,  2),
    Scheme("LightSaber", rings.N256,  2, 13, 10, 3, 1,  1,  5, 13),
    Scheme("Saber",      rings.N256,  3, 13, 10, 4, 1,  1,  4, 13),
    Scheme("FireSaber",  rings.N256,  4, 13, 10, 6, 1,  1,  3, 13),
)
# fmt: on
