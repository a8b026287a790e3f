"""NTRU in plain Python, with schoolbook products and Euclid's algorithm: what the C must equal.

A polynomial is an array of n integers. The model shares no table with the library.
"""

from dataclasses import dataclass

import numpy as np

from tests.support.kem_model import hash_h, pack, unpack

REJECTION_KEY_BYTES = 32
SORT_KEY_BITS = 30
POWERS_OF_3 = 3 ** np.arange(5)


def trit(a):
    return (a + 1) % 3 - 1


def fold(a):
    """Reduces modulo 1 + x + ... + x^(n-1)."""
    return a - a[-1]


def diff(a):
    """(x - 1) * a"""
    return np.roll(a, 1) - a


def cyclic_product(a, b):
    # Every sum stays far below 2^53, so floating point is exact, and much quicker.
    plain = np.append(np.convolve(np.asarray(a, float), np.asarray(b, float)), 0)
    return plain.astype(np.int64).reshape(2, -1).sum(axis=0)


def inverse_mod_prime(a, prime):
    """Modulo 2 or 3, where a unit is its own inverse, and 1 + x + ... + x^(n-1). 0 gives 0."""
    n = len(a)
    # Each pair is a remainder, and the multiple of `a` that it equals.
    larger = np.array([np.ones(n, int), np.zeros(n, int)])
    smaller = np.array([fold(a) % prime, np.arange(n) == 0])
    high, low = n - 1, max(np.flatnonzero(smaller[0]), default=-1)
    while low > 0:
        larger -= larger[0, high] * smaller[0, low] * np.roll(smaller, high - low, axis=1)
        larger %= prime
        high = np.flatnonzero(larger[0])[-1]
        if high < low:
            larger, smaller, high, low = smaller, larger, low, high
    return fold(smaller[0, 0] * smaller[1]) % prime


def iid(data):
    return np.append(trit(np.frombuffer(data, np.uint8).astype(int)), 0)


def correlation(a):
    return int(a[:-1] @ a[1:])


def iid_plus(data):
    a = iid(data)
    if correlation(a) < 0:
        a[::2] *= -1
    return a


def pack_ternary(a):
    digits = np.append(a[:-1] % 3, np.zeros(-(len(a) - 1) % 5, int))
    return (digits.reshape(-1, 5) @ POWERS_OF_3).astype(np.uint8).tobytes()


@dataclass(frozen=True)
class Scheme:
    name: str
    n: int
    q_bits: int
    is_hrss: bool = False

    @property
    def title(self):
        return self.name

    @property
    def q(self):
        return 1 << self.q_bits

    @property
    def weight(self):
        """How many coefficients of an HPS message are +1, and how many are -1."""
        return self.q // 16 - 1

    @property
    def ternary_bytes(self):
        return -(-(self.n - 1) // 5)

    @property
    def pk_bytes(self):
        return -(-(self.n - 1) * self.q_bits // 8)

    ct_bytes = pk_bytes

    @property
    def sk_bytes(self):
        return 2 * self.ternary_bytes + self.pk_bytes + REJECTION_KEY_BYTES

    @property
    def padding_bits(self):
        return 8 * self.pk_bytes - (self.n - 1) * self.q_bits

    @property
    def encaps_coins_bytes(self):
        return (self.n - 1) * (8 + (8 if self.is_hrss else SORT_KEY_BITS)) // 8

    @property
    def keygen_coins_bytes(self):
        return self.encaps_coins_bytes + REJECTION_KEY_BYTES

    @property
    def requests(self):
        """The sizes that key generation, and then encapsulation, ask of NIST's generator."""
        return (self.encaps_coins_bytes, REJECTION_KEY_BYTES), self.encaps_coins_bytes

    def centre(self, a):
        return (a + self.q // 2) % self.q - self.q // 2

    def product(self, first, *others):
        for other in others:
            first = cyclic_product(first, other) % self.q
        return first

    def inverse_mod_q(self, a):
        inverse = inverse_mod_prime(a, 2)
        for _ in range(4):
            inverse = (2 * inverse - self.product(a, inverse, inverse)) % self.q
        return fold(inverse) % self.q

    def lift(self, m):
        if not self.is_hrss:
            return m
        return diff(trit(-np.arange(1, self.n + 1) * m.sum() - m.cumsum()))

    def fixed_weight(self, data):
        tags = np.repeat([1, 2, 0], [self.weight, self.weight, self.n - 1 - 2 * self.weight])
        words = (4 * unpack(data, SORT_KEY_BITS) + tags).astype(np.uint32).view(np.int32)
        return np.append(trit(np.sort(words).astype(int) % 4), 0)

    def sample(self, coins, hrss_sampler):
        first, second = coins[: self.n - 1], coins[self.n - 1 : self.encaps_coins_bytes]
        if self.is_hrss:
            return hrss_sampler(first), hrss_sampler(second)
        return iid(first), self.fixed_weight(second)

    def unpack_ternary(self, data):
        digits = np.frombuffer(data, np.uint8)[:, None] // POWERS_OF_3
        return np.append(trit(digits.ravel()[: self.n - 1]), 0)

    def pack_q(self, a):
        return pack(a[:-1], self.q_bits)

    def unpack_q(self, data):
        whole_coefficients = data + bytes(-len(data) % self.q_bits)
        return np.append(unpack(whole_coefficients, self.q_bits)[: self.n - 1], 0)

    def unpack_sum_zero(self, data):
        a = self.unpack_q(data)
        a[-1] = -a.sum() % self.q
        return a

    def keygen(self, coins):
        """Returns (pk, sk)."""
        f, g = self.sample(coins, iid_plus)
        g = 3 * (diff(g) if self.is_hrss else g)
        inverse = self.inverse_mod_q(self.product(g, f))
        ternary = pack_ternary(f) + pack_ternary(inverse_mod_prime(f, 3))
        h_inverse = self.pack_q(fold(self.product(inverse, f, f)))
        pk = self.pack_q(self.product(inverse, g, g))
        return pk, ternary + h_inverse + coins[self.encaps_coins_bytes :]

    def encrypt(self, pk, r, m):
        return self.pack_q(self.product(r, self.unpack_sum_zero(pk)) + self.lift(m))

    def encaps(self, pk, coins):
        """Returns (ct, ss)."""
        r, m = self.sample(coins, iid)
        return self.encrypt(pk, r, m), self.accepted_secret(r, m)

    def decrypt(self, sk, ct):
        """Returns (r, m), valid or not."""
        size = self.ternary_bytes
        f, f_inverse = self.unpack_ternary(sk[:size]), self.unpack_ternary(sk[size : 2 * size])
        h_inverse = self.unpack_q(sk[2 * size : -REJECTION_KEY_BYTES])
        c = self.unpack_sum_zero(ct)
        a = trit(fold(self.centre(self.product(c, f))))
        m = trit(fold(cyclic_product(a, f_inverse)))
        return self.centre(fold(self.product(c - self.lift(m), h_inverse))), m

    def failed_tests(self, sk, ct):
        """Which of the three tests of validity a ciphertext fails."""
        r, m = self.decrypt(sk, ct)
        passes = {
            "padding": ct[-1] >> (8 - self.padding_bits) == 0,
            "weight": self.is_hrss or (m == 1).sum() == (m == -1).sum() == self.weight,
            "range": abs(r).max() <= 1,
        }
        return {test for test, passed in passes.items() if not passed}

    def decaps(self, sk, ct):
        if self.failed_tests(sk, ct):
            return self.rejection_secret(sk, ct)
        return self.accepted_secret(*self.decrypt(sk, ct))

    @staticmethod
    def accepted_secret(r, m):
        return hash_h(pack_ternary(r) + pack_ternary(m))

    @staticmethod
    def rejection_secret(sk, ct):
        return hash_h(sk[-REJECTION_KEY_BYTES:] + ct)


SCHEMES = {
    scheme.name: scheme
    for scheme in (
        Scheme("ntruhps2048509", 509, 11),
        Scheme("ntruhps2048677", 677, 11),
        Scheme("ntruhps4096821", 821, 12),
        Scheme("ntruhrss701", 701, 13, is_hrss=True),
    )
}
