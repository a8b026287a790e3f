"""Schoolbook products in any ring, and the calls of <scabbard/multiply.h>."""

import numpy as np

from bench.library import load
from spec.rings import Kind
from tests.support.library import Buffer, PublicRing, call, results_of


def schoolbook(kind, a, b):
    """Over the integers, dividing by the ring's polynomial one term at a time."""
    n, product = len(a), np.convolve(np.asarray(a, np.int64), np.asarray(b, np.int64)).tolist()
    if kind is Kind.PLAIN:
        return np.array(product)
    x_to_the_n = {
        Kind.CYCLIC: [(0, 1)],
        Kind.NEGACYCLIC: [(0, -1)],
        Kind.TRINOMIAL: [(0, -1), (n // 2, 1)],
    }[kind]
    while len(product) > n:
        top = product.pop()
        for power, sign in x_to_the_n:
            product[len(product) - n + power] += sign * top
    return np.array(product)


def exists(kind, n):
    return kind is not Kind.TRINOMIAL or n % 2 == 0


def public_ring(kind, n, q_bits):
    return PublicRing(getattr(load(), f"SCABBARD_RING_{kind.name}"), n, q_bits)


def _array(values, dtype):
    return Buffer(np.asarray(values).astype(dtype).tobytes()), len(values)


def _product(name, where, ring, *operands):
    count = call("product_count", ring)
    result = Buffer(2 * count)
    status = call(name, *where, ring, result, count, *operands)
    return np.frombuffer(results_of(status, [result])[0], np.uint16)


def multiply(kind, q_bits, a, b):
    ring = public_ring(kind, len(a), q_bits)
    return _product("multiply", (), ring, *_array(a, np.uint16), *_array(b, np.uint16))


def multiply_small(accelerator, kind, q_bits, a, b, bound=1, engine=None):
    where, ring = (accelerator, engine and engine.encode()), public_ring(kind, len(a), q_bits)
    operands = *_array(a, np.uint16), *_array(b, np.int8), bound
    return _product("multiply_small", where, ring, *operands)
