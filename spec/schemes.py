"""The parameter sets. A new one is a row at the end of SCHEMES."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from spec import rings
from spec.formulas import LANE_BITS

SEED_BYTES = 32  # also a message, a key and a digest
MAX_RANK = 16
LEAST_MARGIN = 8
MAX_CPU_ETA = 7  # the core samples less widely

# What every set keeps to, here or named at run time. Each condition is both Python and C, and may
# count on those before it.
RULES = {
    f"l must be from 1 to {MAX_RANK}": f"1 <= l and l <= {MAX_RANK}",
    f"q must be at most {LANE_BITS} bits": f"q <= {LANE_BITS}",
    "p must be less than q": "p < q",
    "c must be less than p": "c < p",
    "B must be 1, 2 or 4": "B == 1 or B == 2 or B == 4",
    "B must be less than c": "B < c",
    "n * B must be 256, or 768 to send the message three times": "n * B == 256 or n * B == 768",
    f"eta must be from 1 to {MAX_CPU_ETA}": f"1 <= eta and eta <= {MAX_CPU_ETA}",
    f"w must be at most {LANE_BITS} bits": f"w <= {LANE_BITS}",
    "eta must be less than 2^(w - 1), to fit in w bits": "(2 * eta) >> w == 0",
}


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
        if rule := next(self._broken_rules(), None):
            raise ValueError(f"{self.title} breaks a rule: {rule}")

    def _broken_rules(self) -> Iterator[str]:
        letters = self.letters
        yield from (rule for rule, holds in RULES.items() if not eval(holds, {}, letters))
        row_rules = {
            "the title must be a word": self.title.isalnum() and self.title[0].isalpha(),
            "the ring must not be plain": self.ring.kind is not rings.Kind.PLAIN,
            "n * B must be 256 * copies": (
                self.ring.degree * self.message_bits == 8 * SEED_BYTES * self.copies
            ),
            f"decryption must bear {LEAST_MARGIN} times the usual noise": (
                self.margin >= LEAST_MARGIN
            ),
        }
        yield from (rule for rule, holds in row_rules.items() if not holds)

    @property
    def letters(self) -> dict[str, int]:
        """The numbers that a name may change."""
        return {
            **{"n": self.ring.degree, "l": self.rank},
            **{"q": self.q_bits, "p": self.p_bits, "c": self.c_bits, "B": self.message_bits},
            **{"eta": self.eta, "w": self.secret_bits},
        }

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
