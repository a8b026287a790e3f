"""The KEMs in plain Python, with hashlib and schoolbook products: what the C must equal."""

from dataclasses import dataclass
from hashlib import sha3_256, sha3_512, shake_128

import numpy as np

from spec import schemes
from spec.rings import Kind
from tests.support.known_answers import DIGESTS


def hash_h(data):
    return sha3_256(data).digest()


def pack(values, bits):
    columns = (np.ravel(values).astype(np.int64)[:, None] >> np.arange(bits)) & 1
    return np.packbits(columns.astype(np.uint8), bitorder="little").tobytes()


def unpack(data, bits):
    stream = np.unpackbits(np.frombuffer(data, np.uint8), bitorder="little")
    return stream.reshape(-1, bits).astype(np.int64) @ (1 << np.arange(bits))


def ring_product(kind, a, b):
    n = len(a)
    # Every sum stays far below 2^53, so floating point is exact, and much quicker.
    t = np.append(np.convolve(np.asarray(a, float), np.asarray(b, float)), 0).astype(np.int64)
    t0, t1, t2, t3 = t.reshape(4, n // 2)
    halves = {Kind.NEGACYCLIC: [t0 - t2, t1 - t3], Kind.TRINOMIAL: [t0 - t2 - t3, t1 + t2]}
    return np.concatenate(halves[kind])


@dataclass(frozen=True)
class Scheme:
    title: str
    kind: Kind
    n: int
    rank: int
    q_bits: int
    p_bits: int
    c_bits: int
    message_bits: int
    copies: int
    eta: int
    secret_bits: int
    h1: int
    h2: int
    pk_bytes: int
    sk_bytes: int
    ct_bytes: int
    keygen_coins_bytes = 96

    @classmethod
    def of(cls, row):
        """The model of a row of spec/schemes.py."""
        q, p, c = row.q_bits, row.p_bits, row.c_bits
        h1 = 2 ** (q - p - 1)
        h2 = 2 ** (p - row.message_bits - 1) - 2 ** (p - c - 1) + h1
        return cls(
            *(row.title, row.ring.kind, row.ring.degree, row.rank, q, p, c, row.message_bits),
            *(row.copies, row.eta, row.secret_bits, h1, h2),
            *(row.public_key_bytes, row.secret_key_bytes, row.ciphertext_bytes),
        )

    @property
    def name(self):
        return self.title.lower()

    @property
    def vector_bytes(self):
        return self.rank * self.n * self.p_bits // 8

    @property
    def secret_bytes(self):
        return self.rank * self.n * self.secret_bits // 8

    def matvec(self, matrix, secret):
        products = (
            [ring_product(self.kind, a, s) for a, s in zip(row, secret, strict=True)]
            for row in matrix
        )
        return np.array([sum(row) for row in products])

    def matrix(self, seed):
        stream = shake_128(seed).digest(self.rank**2 * self.n * self.q_bits // 8)
        return unpack(stream, self.q_bits).reshape(self.rank, self.rank, self.n)

    def secret(self, seed):
        stream = shake_128(seed).digest(self.rank * self.n * self.eta // 4)
        weights = unpack(stream, 1).reshape(self.rank, self.n, 2, self.eta).sum(axis=3)
        return weights[..., 0] - weights[..., 1]

    def stored_secret(self, sk):
        codes = unpack(sk[: self.secret_bytes], self.secret_bits).reshape(self.rank, self.n)
        return codes - (codes >> (self.secret_bits - 1) << self.secret_bits)

    def vector(self, data):
        return unpack(data[: self.vector_bytes], self.p_bits).reshape(self.rank, self.n)

    def pack_rounded(self, vector):
        rounded = (vector + self.h1) % (1 << self.q_bits) >> (self.q_bits - self.p_bits)
        return pack(rounded, self.p_bits)

    def encrypt(self, pk, message, seed):
        secret = self.secret(seed)
        first = self.pack_rounded(self.matvec(self.matrix(pk[-32:]), secret))
        v = self.matvec([self.vector(pk)], secret)[0]
        spread = unpack(message * self.copies, self.message_bits)
        masked = (v + self.h1 - (spread << (self.p_bits - self.message_bits))) % (1 << self.p_bits)
        return first + pack(masked >> (self.p_bits - self.c_bits), self.c_bits)

    def symbols(self, secret, ct):
        v = self.matvec([self.vector(ct)], secret)[0]
        c = unpack(ct[self.vector_bytes :], self.c_bits)
        noisy = (v + self.h2 - (c << (self.p_bits - self.c_bits))) % (1 << self.p_bits)
        return noisy >> (self.p_bits - self.message_bits)

    def decrypt(self, secret, ct):
        symbols = self.symbols(secret, ct)
        if self.copies == 3:
            first, second, third = symbols.reshape(3, -1)
            symbols = first & second | first & third | second & third
        return pack(symbols, self.message_bits)

    def keygen(self, coins):
        """Returns (pk, sk) for 96 bytes of coins."""
        seed = shake_128(coins[:32]).digest(32)
        secret = self.secret(coins[32:64])
        pk = self.pack_rounded(self.matvec(self.matrix(seed).swapaxes(0, 1), secret)) + seed
        return pk, pack(secret, self.secret_bits) + pk + hash_h(pk) + coins[64:]

    def encaps(self, pk, coins):
        """Returns (ct, ss) for 32 bytes of coins."""
        message = hash_h(coins)
        derived = sha3_512(message + hash_h(pk)).digest()
        ct = self.encrypt(pk, message, derived[32:])
        return ct, hash_h(derived[:32] + hash_h(ct))

    def decaps(self, sk, ct):
        message = self.decrypt(self.stored_secret(sk), ct)
        derived = sha3_512(message + sk[-64:-32]).digest()
        if self.encrypt(sk[self.secret_bytes : -64], message, derived[32:]) != ct:
            return self.rejection_secret(sk, ct)
        return hash_h(derived[:32] + hash_h(ct))

    @staticmethod
    def rejection_secret(sk, ct):
        return hash_h(sk[-32:] + hash_h(ct))


# The sets that have known answers, whose digests vouch for their rows.
SCHEMES = {row.name: Scheme.of(row) for row in schemes.SCHEMES if row.name in DIGESTS}
