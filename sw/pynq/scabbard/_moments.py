"""The moment generating function of the difference between the two sides of an exchange.

Rounding the public key adds an error e to it, and rounding the ciphertext adds e'. The two sides
then hold polynomials that differ by D = e' s - e s', in steps of the modulus p. Each error's
coefficients are taken as uniform and independent, and each secret's are binomial.

A coefficient of D is a sum of many small terms. They are independent once they are cut into
*blocks*: with y = x^(n / m), a polynomial is n / m elements of the same kind of ring of degree m.
The smallest m that will do is 1 for x^n + 1, twice that for a trinomial, and three times as much
to follow the copies of a message bit together.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ._schemes import Scheme

_MOST_VALUES_AT_ONCE = 1 << 18
# The work grows as the count of values to the power of the block's degree.
_MOST_VALUES_IN_LARGE_BLOCKS = 7
_CONDENSED_VALUES = 6  # which stand in for more than that


def block_degree(scheme: Scheme, copies: int) -> int:
    return copies * (2 if scheme.ring == "trinomial" else 1)


def _powers_of_y(ring: str | None, degree: int) -> Any:
    """Row k has the coefficients of y^k, for k under 2 * degree."""
    top = np.zeros(degree)  # y^degree
    top[0] = 1 if ring == "cyclic" else -1
    if ring == "trinomial":
        top[degree // 2] = 1
    powers = list(np.eye(degree))
    for _ in range(degree):
        powers.append(np.append(0, powers[-1][:-1]) + powers[-1][-1] * top)
    return np.array(powers)


def _condensed(values: Any, chances: Any, count: int) -> tuple[Any, Any]:
    """Gauss's quadrature: `count` values, and chances, with the same first 2 count - 1 moments."""
    basis = np.linalg.qr(np.sqrt(chances)[:, None] * np.vander(values, count, increasing=True))[0]
    nodes, vectors = np.linalg.eigh(basis.T @ (values[:, None] * basis))
    return nodes, vectors[0] ** 2


class Moments:
    """Of some `components` of a block of D, at a place in D that is chosen at random."""

    def __init__(self, scheme: Scheme, degree: int, components: Sequence[int]) -> None:
        self._degree = degree
        self._blocks = scheme.degree // degree
        self._products = 2 * scheme.rank
        self._eta = scheme.secret_bound
        self._levels = 1 << (scheme.q_bits - scheme.p_bits)  # of a rounding error
        self._powers = _powers_of_y(scheme.ring, degree)[:, list(components)]
        # A product is the same either way round, so the shorter list of values is the one summed.
        # If both are too long, it is the errors: being flat, they lose far less when condensed.
        secrets = 2 * self._eta + 1
        self._condenses = degree > 2 and min(secrets, self._levels) > _MOST_VALUES_IN_LARGE_BLOCKS
        self._sums_over_secrets = secrets <= self._levels and not self._condenses

    def log(self, points: Any) -> Any:
        """log E[exp(z . D)] for each complex row z of `points`."""
        plain, wrapped = (np.log(self._of_term(points, wraps) + 1e-300) for wraps in (0, 1))
        # Block k of a product has k + 1 plain terms. The others wrap around, and gain a factor y.
        counts = np.arange(1, self._blocks + 1)[:, None]
        each = self._products * (counts * plain + (self._blocks - counts) * wrapped)
        largest = each.real.max(axis=0)
        return largest + np.log(np.exp(each - largest).mean(axis=0) + 1e-300)

    def deviation(self, direction: Sequence[float]) -> float:
        """The standard deviation of direction . D"""
        small = 1e-3
        return math.sqrt(2 * self.log(small * np.array([direction], complex))[0].real) / small

    def _of_secret(self, z: Any) -> Any:
        return np.cosh(z / 2) ** (2 * self._eta)

    def _of_error(self, z: Any) -> Any:
        """An error is one of `levels` values, evenly spaced in (-1/2, 1/2]: a sum of fair bits."""
        result = np.exp(z / (2 * self._levels))
        for bit in range(1, self._levels.bit_length()):
            result = result * np.cosh(z / (2 << bit))
        return result

    def _summed_values(self) -> tuple[Any, Any]:
        """The values of a coefficient of the operand that is summed over, and their chances."""
        if self._sums_over_secrets:
            bits = 2 * self._eta
            ways = np.array([math.comb(bits, ones) for ones in range(bits + 1)])
            return np.arange(bits + 1) - self._eta, ways / 2**bits
        steps = np.arange(1, self._levels + 1) / self._levels
        errors = steps - 0.5, np.full(self._levels, 1 / self._levels)
        return _condensed(*errors, _CONDENSED_VALUES) if self._condenses else errors

    def _of_term(self, points: Any, wraps: int) -> Any:
        """E[exp(z . y^wraps a b)] for blocks a and b. Given a, those of b are independent."""
        values, chances = self._summed_values()
        of_other = self._of_error if self._sums_over_secrets else self._of_secret
        at_once = max(1, _MOST_VALUES_AT_ONCE // len(values) ** min(self._degree, 4))
        point = self._degree  # einsum's label for the axis of the points
        results = []
        for z in np.array_split(points, math.ceil(len(points) / at_once)):
            operands: list[Any] = []
            for j in range(self._degree):
                weights = self._powers[wraps + j :][: self._degree]  # of a_i b_j, for each i
                used = [i for i in range(self._degree) if weights[i].any()]
                exponent = np.zeros(len(z))
                for axis, i in enumerate(used):
                    factor = (z @ weights[i]).reshape(-1, *[1] * (axis + 1))
                    exponent = exponent[..., None] + factor * values
                operands += [of_other(exponent), [point, *used], chances, [j]]
            results.append(np.einsum(*operands, [point], optimize="greedy"))
        return np.concatenate(results)
